"""Play games by hints, with and without flags, and check that each beat follows from those before it."""

import argparse
import math
import random
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress

import minewise
from beat_check.reader import Reader, marked
from beat_check.words import limit_faults
from minewise.base.i18n import LANGUAGES, set_language
from minewise.base.jobs import finish
from minewise.engine.levels import LEVELS
from minewise.engine.moves import Move
from minewise.solver.advice import Advice, advice_job
from minewise.solver.explanation import Beat
from minewise.solver.hints import Hint, hint_job, onward_job
from selfplay import start

# With "known mines" the flags are passed on as mines that were not flagged, as a review does.
STYLES = ("flags", "no flags", "known mines", "wrong flags")
_LEVELS = ("expert", "intermediate", "beginner")


def beat_faults(
    position: Sequence[str], mines: int, beats: Sequence[Beat], *, doubting: bool = False
) -> Iterator[str]:
    reader = Reader(position, mines, doubting=doubting)
    for beat in beats:
        yield from (f"{fault}: {beat.text}" for fault in reader.faults(beat))
    if reader.supposing:
        yield "a supposition is never given up"


def wording_faults(position: Sequence[str], beats: Sequence[Beat]) -> Iterator[str]:
    for beat in beats:
        digit = position[beat.clue[0]][beat.clue[1]] if beat.clue else ""
        yield from (f"{fault}: {beat.text}" for fault in limit_faults(beat.text, digit))


def hint_faults(position: Sequence[str], mines: int, hint: Hint) -> Iterator[str]:
    beats = hint.beats
    if "too many ways" in beats[0].text:
        return
    yield from beat_faults(position, mines, beats)
    if hint.square not in marked(beats[-1], "mine" if hint.action == "flag" else "safe"):
        yield "the last beat does not show the move"
    summed_up = any(beat.text.startswith("The numbers have already settled") for beat in beats)
    if not summed_up and {beat.clue for beat in beats} - {None} != set(hint.clues):
        yield "the beats are not about the proof's numbers"
    # A count that needs a second step or a supposition reasons from the counter too.
    direct = hint.pattern != "count" or all(beat.tally for beat in beats)
    if direct and len(hint.clues) <= 2 and len(beats) > len(hint.clues) + 1:
        yield f"{len(hint.clues)} numbers take {len(beats)} beats"


def advice_faults(position: Sequence[str], layout: Sequence[str], advice: Advice) -> Iterator[str]:
    """For a guess or a wrong flag. The risks are compared with the odds, which have tests of their own."""
    mines = "".join(layout).count("*")
    if advice.kind == "clash":
        *argument, blame = advice.beats
        yield from beat_faults(position, mines, argument, doubting=True)
        if argument and not argument[-1].text.endswith("!"):
            yield "the flags break nothing"
        if all(layout[row][col] == "*" for row, col in marked(blame, "doubt")):
            yield "none of the blamed flags is wrong"
        return
    odds = minewise.probabilities(position, mines)
    least = min(risk for line in odds for risk in line if risk is not None)
    for beat in advice.beats:
        for mark in beat.marks:
            risk = odds[mark.squares[0][0]][mark.squares[0][1]] or 0
            if mark.role == "odds" and abs(int(mark.label.strip("<>%")) - 100 * risk) > 1:
                yield f"the risk is not {mark.label}"
            if mark.role == "look" and ("safest" in beat.text or "safer" in beat.text) and risk > least:
                yield f"another square is safer: {beat.text}"
            if mark.role == "odds" and "It is a coin toss" in beat.text and risk != 0.5:
                yield "it is no coin toss"


def game_faults(number: int, counts: Counter[str]) -> Iterator[str]:
    """The board's number picks its level and the style of play."""
    style, rng = STYLES[number % len(STYLES)], random.Random(number)
    game, last = start(LEVELS[_LEVELS[number % len(_LEVELS)]], number)
    while not game.finished and game.layout:
        position = [line.replace("F", "*") if style == "known mines" else line for line in game.position()]
        covered = [(r, c) for r, line in enumerate(position) for c, shown in enumerate(line) if shown == "."]
        if style == "wrong flags" and rng.random() < 0.2:
            row, col = min(rng.sample(covered, min(20, len(covered))), key=lambda at: math.dist(at, last))
            position[row] = f"{position[row][:col]}F{position[row][col + 1 :]}"
        for language in sorted(LANGUAGES, key="en".__eq__):  # English is last, and stays.
            set_language(language)
            advice, hint = _ask(position, game.mines, last, flags=style != "no flags")
            yield from wording_faults(position, [advice.look, *advice.beats, *([hint.gist] if hint else [])])
        counts[advice.pattern or advice.kind] += 1
        counts["beats"] += len(advice.beats)
        if hint:
            yield from hint_faults(position, game.mines, hint)
        elif advice.move:
            yield from advice_faults(position, game.layout, advice)
        if "".join(position).count("F") > game.cells.count(b"F"):
            continue  # The planted flag was never on the board, so the hint's move is not played.
        assert advice.move
        game.play(advice.move)
        last = advice.move.square


def _ask(
    position: list[str], mines: int, near: tuple[int, int], *, flags: bool
) -> tuple[Advice, Hint | None]:
    with suppress(minewise.Contradiction):
        if hint := finish((hint_job if flags else onward_job)(position, mines, near)):
            return Advice(
                "certain", hint.look, hint.beats, Move(hint.action, *hint.square), hint.pattern
            ), hint
    return finish(advice_job(position, mines, near)), None


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000, help="how many boards (default: 1000)")
    parser.add_argument("--first", type=int, default=1, help="the first board's number (default: 1)")
    args = parser.parse_args(argv)
    counts: Counter[str] = Counter()
    faults = 0
    for number in range(args.first, args.first + args.games):
        for fault in game_faults(number, counts):
            faults += 1
            print(f"board {number}: {fault}")
    beats = counts.pop("beats", 0)
    print(f"{args.games} games, {counts.total()} reasons, {beats} beats, {faults} faults")
    print(", ".join(f"{kind} {count}" for kind, count in counts.most_common()))
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
