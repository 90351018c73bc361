"""A short puzzle, as Train and Rush pose it."""

from dataclasses import dataclass, replace

from minewise.engine.grid import Setup, Square, turned, turned_square


@dataclass(frozen=True)
class Question:
    setup: Setup  # Its flags are all right, and are given.
    pattern: str  # The skill that it asks for.
    goal: tuple[Square, ...] = ()  # Squares to open or flag. With none, any one right move will do.
    habit: str = ""  # A habit of the hand. Then the whole board is to be cleared, and the way is judged.

    def turned(self, way: int) -> "Question":
        layout, position = self.setup
        goal = tuple(turned_square(square, len(layout), len(layout[0]), way) for square in self.goal)
        return replace(self, setup=Setup(turned(layout, way), turned(position, way)), goal=goal)
