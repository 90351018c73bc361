"""A short puzzle, as drills and Rush pose it."""

from dataclasses import dataclass

from minewise.engine.grid import Setup, Square, turned, turned_square


@dataclass(frozen=True)
class Question:
    setup: Setup  # Its flags are all right, and are given.
    pattern: str
    goal: tuple[Square, ...] = ()  # Squares to open or flag. With none, any one certain move will do.

    def turned(self, way: int) -> "Question":
        layout, position = self.setup
        goal = tuple(turned_square(square, len(layout), len(layout[0]), way) for square in self.goal)
        return Question(Setup(turned(layout, way), turned(position, way)), self.pattern, goal)
