"""The parts of a beat's sentences. One sentence is written for both the eye and the ear."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from minewise.base.i18n import tr
from minewise.engine.grid import Square, square_name
from minewise.solver.explanation import Beat, Mark, Span, Tally

MOST_NAMED = 8

# A phrase travels through translation between control characters: its tone, how it reads, how it is spoken.
_PHRASE = re.compile("\x02(\\d?)\x1f(.*?)\x1f(.*?)\x03")


def _phrase(shown: str, spoken: str, tone: int | None = None) -> str:
    return f"\x02{'' if tone is None else tone}\x1f{shown}\x1f{spoken}\x03"


def pointing(words: str, squares: Sequence[Square], tone: int | None = None, figure: str = "") -> str:
    """Words that point at marks, such as "that zone". Speech adds their squares, and any figure on them."""
    names = listed([square_name(square) for square in squares[:MOST_NAMED]])
    if len(squares) > MOST_NAMED:
        names = tr("{n} squares, such as {square}", n=len(squares), square=square_name(squares[0]))
    return _phrase(words, f"{words} ({names}, {figure})" if figure else f"{words} ({names})", tone)


def number_phrase(digit: str, square: Square) -> str:
    if digit == "0":
        spoken = tr("the blank square at {square}", square=square_name(square))
        return _phrase(tr("this blank square"), spoken)
    spoken = tr("the {digit} at {square}", digit=digit, square=square_name(square))
    return _phrase(tr("this {digit}", digit=digit), spoken)


def spelt(n: int) -> str:
    """A quantity in words, since a digit in a beat always means a number on the board."""
    words = tr(
        "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
        "sixteen seventeen eighteen nineteen twenty many"
    ).split()
    return words[min(n, len(words)) - 1]


def listed(items: Sequence[str]) -> str:
    if len(items) < 2:
        return "".join(items)
    return tr("{others} and {last}", others=", ".join(items[:-1]), last=items[-1])


def percent_text(chance: float) -> str:
    """Word a chance as a percentage, keeping 0% and 100% for certain squares."""
    if 0 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 else f"{round(chance * 100)}%"


def beat_of(
    sentences: Iterable[str], marks: Iterable[Mark], clue: Square | None = None, tally: Tally | None = None
) -> Beat:
    first, *rest = _PHRASE.split(" ".join(map(with_capital, sentences)))
    spans, aloud = [Span(first)], first
    for tone, shown, spoken, after in zip(rest[::4], rest[1::4], rest[2::4], rest[3::4], strict=True):
        if tone:
            spans += [Span(shown, int(tone)), Span(after)]
        else:
            spans[-1] = Span(spans[-1].text + shown + after)
        aloud += spoken + after
    drawn = tuple(mark for mark in marks if mark.squares)
    return Beat(tuple(span for span in spans if span.text), drawn, bool(drawn), aloud, clue, tally)


def staged(beats: Sequence[Beat], also: Iterable[Square] = ()) -> tuple[Beat, ...]:
    """Give the beats of one reason a shared stage, so that the view holds still between them."""
    # The mines that a count starts from may be all over the board, and are left out.
    told = [beat for beat in beats if beat.clue or beat.tally] or beats
    stage = tuple(sorted({square for beat in told for square in beat.focus}.union(also)))
    return tuple(replace(beat, stage=stage, close_up=True) for beat in beats)


def with_capital(sentence: str) -> str:
    if opening := _PHRASE.match(sentence):
        tone, shown, spoken = opening.groups()
        phrase = _phrase(with_capital(shown), with_capital(spoken), int(tone) if tone else None)
        return phrase + sentence[opening.end() :]
    return sentence[:1].upper() + sentence[1:]
