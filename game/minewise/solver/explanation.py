"""A reason as the screen shows it: words, and the marks on the board that they name."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from minewise.engine.grid import Square

TONES = 4  # Each tone has its own colour and shape.

Role = Literal[
    "look",  # A spotlight: where to look.
    "clue",  # An open number that the words name.
    "group",  # Covered squares that the words name together.
    "mine",  # Proved to be a mine.
    "safe",  # Proved to be safe.
    "if_mine",  # A mine, if the supposition holds.
    "if_safe",  # Safe, if the supposition holds.
    "clash",  # A number that cannot be satisfied.
    "doubt",  # A flag that the numbers do not prove.
]


class Mark(NamedTuple):
    role: Role
    squares: tuple[Square, ...]
    tone: int = 0  # For clues and groups. One square may be in several groups.


class Span(NamedTuple):
    text: str
    tone: int | None = None  # Shown in the colour, and with the shape, of that tone's marks.


@dataclass(frozen=True)
class Page:
    """One step of an explanation: a sentence or two."""

    spans: tuple[Span, ...]
    marks: tuple[Mark, ...] = ()

    @classmethod
    def plain(cls, text: str, *marks: Mark) -> "Page":
        return cls((Span(text),), marks)

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.spans)
