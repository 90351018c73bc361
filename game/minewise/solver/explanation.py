"""A reason as the screen shows it: words, and the marks on the board that they name."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from minewise.engine.grid import Square

TONES = 4  # Each tone has its own colour and shape.
_NEAR = (-1, 0, 1)

Role = Literal[
    "look",  # A spotlight: where to look.
    "lit",  # Left bright, and no more.
    "clue",  # An open number that the words name.
    "group",  # Covered squares that the words name together.
    "mine",  # Proved to be a mine.
    "safe",  # Proved to be safe.
    "known",  # A mine that the reason takes as found: a flag, or one that the player did not set.
    "if_mine",  # A mine, if the supposition holds.
    "if_safe",  # Safe, if the supposition holds.
    "odds",  # A covered square, with its risk or chance of winning as the label.
    "clash",  # A number that cannot be satisfied.
    "doubt",  # A flag that the numbers do not prove.
]


class Mark(NamedTuple):
    role: Role
    squares: tuple[Square, ...]
    tone: int = 0  # For clues and groups. One square may be in several groups.
    label: str = (
        ""  # The mines that a clue still needs or a group holds ("1", "≤1"), a ghost's turn, or odds.
    )


class Span(NamedTuple):
    text: str
    tone: int | None = None  # Shown in the colour, and with the shape, of that tone's marks.


@dataclass(frozen=True)
class Page:
    """One step of an explanation: a sentence or two."""

    spans: tuple[Span, ...]
    marks: tuple[Mark, ...] = ()
    dim: bool = False  # The rest of the board is darkened.
    aloud: str = ""  # For speech, where the words alone point into the picture.

    @classmethod
    def plain(cls, text: str, *marks: Mark) -> "Page":
        return cls((Span(text),), marks)

    def led_by(self, words: str, *marks: Mark, aloud: str = "") -> "Page":
        """With a sentence before its own, and more marks."""
        spans, spoken = (Span(f"{words} "), *self.spans), f"{aloud or words} {self.spoken}"
        return Page(spans, (*self.marks, *marks), self.dim, spoken)

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.spans)

    @property
    def spoken(self) -> str:
        return self.aloud or self.text

    @property
    def squares(self) -> tuple[Square, ...]:
        """All that must be in view, the spotlight first. Known mines count only beside a clue."""
        marks = sorted(self.marks, key=lambda mark: mark.role != "look")
        clues = [square for mark in marks if mark.role == "clue" for square in mark.squares]
        beside = {(row + down, col + across) for row, col in clues for down in _NEAR for across in _NEAR}
        shown = (at for mark in marks for at in mark.squares if mark.role != "known" or at in beside)
        return tuple(dict.fromkeys(shown))
