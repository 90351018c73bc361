"""Tries at each skill, as they are stored and read back."""

from collections.abc import Iterator
from typing import NamedTuple

from minewise.coach.events import Event, is_count

GAME = "game-skills"
ANSWER = "drill-answer"  # To a card, which it also schedules.
PUZZLE = "puzzle"  # A fresh one in Train.
RUSH = "rush"
LESSON_BOARD = "lesson-board"
KINDS = (GAME, ANSWER, PUZZLE, RUSH, LESSON_BOARD)
TIMED = "timed-round"  # Its puzzles are events of their own.
LONGEST_MS = 30_000  # One cup of tea must not spoil an average.

StoredTries = dict[str, list[int]]  # For each skill: right, wrong, and the time over the right ones.


class Tries(NamedTuple):
    """At one skill, on one occasion."""

    right: int
    wrong: int
    ms: int


def tally(figures: StoredTries, skill: str, right: bool, ms: int) -> None:
    counts = figures.setdefault(skill, [0, 0, 0])
    counts[0 if right else 1] += 1
    counts[2] += min(ms, LONGEST_MS) if right else 0


def tries_in(event: Event) -> Iterator[tuple[str, Tries]]:
    figures = event.get("figures")
    if event["kind"] in (ANSWER, PUZZLE):
        figures = {}
        if isinstance(event.get("pattern"), str) and is_count(event.get("ms")):
            tally(figures, event["pattern"], event.get("right") is True, event["ms"])
    for skill, counts in figures.items() if isinstance(figures, dict) else ():
        if isinstance(counts, list) and len(counts) == 3 and all(map(is_count, counts)) and any(counts[:2]):
            yield skill, Tries(*counts)
