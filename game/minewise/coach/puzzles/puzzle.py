"""A position that needs one skill. Lessons, tests, Train and Rush all pose this one type."""

from dataclasses import dataclass, replace

from minewise.engine.grid import Setup, Square, turned, turned_square
from minewise.engine.moves import Move


@dataclass(frozen=True)
class Puzzle:
    setup: Setup  # The flags are all on proved mines, except in a puzzle about a wrong flag.
    skill: str
    goal: tuple[
        Square, ...
    ] = ()  # These squares are to be opened or flagged. With none, any right move will do.
    par: tuple[Move, ...] = ()  # A puzzle about saving moves must be done in as few moves as these.
    habit: str = ""  # A puzzle for a habit of the hand is cleared whole, and judged on how it was played.

    @property
    def mines(self) -> tuple[Square, ...]:
        return tuple((row, col) for row, col in self.goal if self.setup.layout[row][col] == "*")

    @property
    def safe(self) -> tuple[Square, ...]:
        return tuple(square for square in self.goal if square not in self.mines)

    def turned(self, way: int) -> "Puzzle":
        layout, position = self.setup
        goal = tuple(turned_square(square, len(layout), len(layout[0]), way) for square in self.goal)
        return replace(self, setup=Setup(turned(layout, way), turned(position, way)), goal=goal)
