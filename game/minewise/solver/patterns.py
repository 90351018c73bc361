"""The kinds of reasoning that a hint can use, easiest first."""

from typing import NamedTuple

from minewise.base.i18n import translatable


class Pattern(NamedTuple):
    grade: str  # The easiest grade of board that may need it.
    title: str  # Pass it to `tr`.
    tier: int  # Patterns of one tier are equally easy, so the nearest of them is hinted.


PATTERNS = {
    "all-safe": Pattern("easy", translatable("One number: all safe"), 0),
    "all-mines": Pattern("easy", translatable("One number: all mines"), 0),
    "1-1": Pattern("patterns", translatable("The 1-1 pattern"), 1),
    "1-2": Pattern("patterns", translatable("The 1-2 pattern"), 1),
    "1-4": Pattern("patterns", translatable("The 1-4 pattern"), 1),
    "overlap": Pattern("patterns", translatable("Two overlapping numbers"), 1),
    "1-2-1": Pattern("patterns", translatable("The 1-2-1 pattern"), 1),
    "1-2-2-1": Pattern("patterns", translatable("The 1-2-2-1 pattern"), 1),
    "hole": Pattern("patterns", translatable("The hole"), 1),
    "triangle": Pattern("patterns", translatable("The triangle"), 1),
    "1-3-1 corner": Pattern("patterns", translatable("The 1-3-1 corner"), 2),
    "2-2-2 corner": Pattern("patterns", translatable("The 2-2-2 corner"), 2),
    "chain": Pattern("hard", translatable("A chain of numbers"), 3),
    "suppose": Pattern("hard", translatable("Suppose and see"), 4),
    "count": Pattern("hard", translatable("Counting mines"), 5),
}
ORDER = {name: place for place, name in enumerate(PATTERNS)}
