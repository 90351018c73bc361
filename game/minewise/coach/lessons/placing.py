"""The tests as "I already play" sets them."""

from dataclasses import replace

from minewise.coach.lessons.catalogue import Listing
from minewise.coach.lessons.model import FreshPuzzle
from minewise.skills import TEACHING_ORDER

_TIMES = 2  # Each idea is asked twice, since one right answer may be a lucky guess.


def for_placing(listing: Listing) -> Listing:
    """Ask each idea twice, in teaching order, so that the test stops at the first one that is lacking."""
    lesson = listing.lesson
    if not (lesson and isinstance((first := lesson.boards[0]).start, FreshPuzzle)):
        return listing
    ideas = sorted(lesson.patterns, key=TEACHING_ORDER.index)
    # Each idea is asked with no flags to subtract, so that a miss points to that idea alone.
    starts = (FreshPuzzle((idea,), reduced=False) for idea in ideas for _ in range(_TIMES))
    boards = tuple(replace(first, start=start) for start in starts)
    return replace(listing, lesson=replace(lesson, boards=boards))
