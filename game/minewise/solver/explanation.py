"""A reason as the screen tells it: beats, each with a few words and the marks that they point to."""

import math
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from minewise.engine.grid import Square

TONES = 4  # Each tone has its own colour and shape.

Role = Literal[
    "look",  # A frame: where to look, or where to play.
    "lit",  # Left bright while the squares around it fade.
    "clue",  # The open number that the words are about.
    "zone",  # Covered squares that the words name together. They hold exactly `mines`, if that is given.
    "at_most",  # A zone that holds no more than `mines`.
    "at_least",  # A zone that holds no fewer than `mines`.
    "ask",  # What about this square? The next beat decides it.
    "mine",  # Proved to be a mine.
    "safe",  # Proved to be safe.
    "known",  # A mine that the reason takes as found, whether or not the player has flagged it.
    "if_mine",  # A mine, if the supposition holds.
    "if_safe",  # Safe, if the supposition holds.
    "odds",  # A covered square, with its risk or chance of winning as the label.
    "clash",  # A number that cannot be satisfied.
    "doubt",  # A flag that the numbers do not prove.
]
ZONES: tuple[Role, ...] = ("zone", "at_most", "at_least")
_DECIDED: tuple[Role, ...] = ("mine", "safe", "known", "if_mine", "if_safe")


class Mark(NamedTuple):
    role: Role
    squares: tuple[Square, ...]
    tone: int = 0  # Of a clue or a zone. For odds, 1 marks the better of two squares.
    label: str = ""  # A percentage, or the mines that a clue still needs.
    mines: int = 0


class Span(NamedTuple):
    text: str
    tone: int | None = None  # Shown in the colour, and with the shape, of that tone's zone.


class Tally(NamedTuple):
    """The mines left to find, and the tone of the zone that holds each of those counted so far."""

    left: int
    counted: tuple[int, ...] = ()


@dataclass(frozen=True, repr=False)
class Beat:
    """One step of an explanation."""

    spans: tuple[Span, ...]
    marks: tuple[Mark, ...] = ()
    dim: bool = False  # The squares around the marks fade.
    aloud: str = ""  # The words with their squares named, for a player who cannot see the marks.
    clue: Square | None = None  # The one number that the beat is about.
    tally: Tally | None = None
    # The squares of the whole reason. All are kept in view, so that nothing shifts from beat to beat.
    stage: tuple[Square, ...] = field(default=(), compare=False)
    close_up: bool = False  # The stage is enlarged if the board's squares are small.

    def __repr__(self) -> str:
        return f"Beat(text={self.text!r}, clue={self.clue})"

    @classmethod
    def plain(cls, text: str, *marks: Mark) -> "Beat":
        return cls((Span(text),), marks)

    def with_marks(self, *marks: Mark) -> "Beat":
        return replace(self, marks=(*self.marks, *(mark for mark in marks if mark.squares)))

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.spans)

    @property
    def spoken(self) -> str:
        return self.aloud or self.text

    @property
    def squares(self) -> tuple[Square, ...]:
        """All that must be in view, the framed squares first."""
        marks = sorted(self.marks, key=lambda mark: mark.role != "look")
        return tuple(dict.fromkeys(square for mark in marks for square in mark.squares))

    @property
    def focus(self) -> set[Square]:
        """The squares that its words are about. Others may still show what earlier beats have decided."""
        if not (self.clue or self.tally):
            return set(self.squares)
        return {
            square
            for mark in self.marks
            for square in mark.squares
            if mark.role not in _DECIDED or (self.clue and math.dist(square, self.clue) < 2)
        }
