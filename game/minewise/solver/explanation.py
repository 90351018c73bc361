"""A reason as the screen tells it: beats, each with a few words and the marks that they point to."""

import math
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from minewise.engine.grid import Square

TONES = 4  # Each tone has its own colour and shape.

Role = Literal[
    "look",  # A frame shows where to look, or where to play.
    "lit",  # These squares stay bright while those around them fade.
    "clue",  # The words are about this open number.
    "zone",  # The words name these covers together. They hold exactly `mines`, if that is given.
    "at_most",  # The zone holds no more than `mines`.
    "at_least",  # The zone holds no fewer than `mines`.
    "ask",  # The next beat decides this square.
    "mine",  # The square is proved to be a mine.
    "safe",  # The square is proved to be safe.
    "known",  # The reason takes this mine as found, whether or not the player has flagged it.
    "if_mine",  # The square is a mine if the supposition holds.
    "if_safe",  # The square is safe if the supposition holds.
    "odds",  # The square is labelled with its risk or its chance of winning.
    "clash",  # The number cannot be satisfied.
    "doubt",  # The numbers do not prove this flag.
]
ZONES: tuple[Role, ...] = ("zone", "at_most", "at_least")
_DECIDED: tuple[Role, ...] = ("mine", "safe", "known", "if_mine", "if_safe")


class Mark(NamedTuple):
    role: Role
    squares: tuple[Square, ...]
    tone: int = 0  # The tone colours a clue or a zone. For odds, 1 marks the better of two squares.
    label: str = ""  # The label is a percentage, or the mines that a clue still needs.
    mines: int = 0


class Span(NamedTuple):
    text: str
    tone: int | None = None  # Toned words take the colour and shape of that tone's zone.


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
    aloud: str = ""  # These words name their squares, for a player who cannot see the marks.
    clue: Square | None = None  # The beat is about this one number.
    tally: Tally | None = None
    # The stage is the squares of the whole reason. All stay in view, so nothing shifts from beat to beat.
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
        """The squares that must be in view, the framed ones first."""
        marks = sorted(self.marks, key=lambda mark: mark.role != "look")
        return tuple(dict.fromkeys(square for mark in marks for square in mark.squares))

    @property
    def focus(self) -> set[Square]:
        """The squares that the beat's words are about. Other marks may show what earlier beats decided."""
        if not (self.clue or self.tally):
            return set(self.squares)
        return {
            square
            for mark in self.marks
            for square in mark.squares
            if mark.role not in _DECIDED or (self.clue and math.dist(square, self.clue) < 2)
        }
