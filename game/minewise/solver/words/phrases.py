"""The nouns of an explanation, and pages made of whole translated sentences."""

import re
from collections.abc import Iterable

from minewise.base.i18n import tr, tr_n
from minewise.engine.grid import Square, square_name
from minewise.solver.explanation import Mark, Page, Span

MOST_NAMED = 8

# A toned phrase travels through translation between two control characters.
_TONED = re.compile("\x02(\\d)(.*?)\x03")
_FIRST_LETTER = re.compile("^(\x02\\d)?(?![a-z]+\\d)([^\\W\\d])")


def toned(text: str, tone: int | None) -> str:
    return text if tone is None else f"\x02{tone}{text}\x03"


def page(sentences: Iterable[str], marks: Iterable[Mark] = (), dim: bool = False) -> Page:
    """Each sentence gets a capital, unless it starts with a square's name."""
    text = " ".join(_FIRST_LETTER.sub(lambda m: (m[1] or "") + m[2].upper(), each) for each in sentences)
    first, *rest = _TONED.split(text)
    spans = [Span(first)]
    for tone, phrase, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        spans += [Span(phrase, int(tone)), Span(after)]
    shown = dict.fromkeys(mark for mark in marks if mark.squares)
    return Page(tuple(span for span in spans if span.text), tuple(shown), dim)


def listed(items: list[str], either: bool = False) -> str:
    if len(items) == 1:
        return items[0]
    if either:
        return tr("{others} or {last}", others=", ".join(items[:-1]), last=items[-1])
    return tr("{others} and {last}", others=", ".join(items[:-1]), last=items[-1])


def squares_phrase(squares: Iterable[Square], tone: int | None = None, either: bool = False) -> str:
    order = sorted(squares)
    if len(order) > MOST_NAMED:
        return toned(tr("the {n} marked squares", n=len(order)), tone)
    return toned(listed([square_name(square) for square in order], either), tone)


def number_phrase(digit: str, square: Square, tone: int | None = None) -> str:
    if digit == "0":
        return toned(tr("the blank square at {square}", square=square_name(square)), tone)
    return toned(tr("the {digit} at {square}", digit=digit, square=square_name(square)), tone)


def mines_phrase(n: int) -> str:
    return tr_n("{n} mine", "{n} mines", n)


def percent_text(chance: float) -> str:
    """Only a certain square is 0% or 100%."""
    if 0 < chance < 0.01:
        return "<1%"
    return ">99%" if 0.99 < chance < 1 else f"{round(chance * 100)}%"
