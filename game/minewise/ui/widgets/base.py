"""What every widget can do."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import pygame

from minewise.ui.inputs import Key, Point, Pointer, Wheel
from minewise.ui.look import Look


@dataclass
class Attention:
    """What outlives a rebuild of a screen, by widget key."""

    focus: str = ""
    focus_shown: bool = False
    hover: str = ""
    held: set[str] = field(default_factory=set)
    scrolled: dict[str, int] = field(default_factory=dict)
    dirty: bool = True  # The screen must be drawn again.


class Widget:
    key = ""  # Names it across rebuilds. Anything that takes input has one.
    grow = 0  # Its share of the spare room in a Row or Column.
    children: Sequence["Widget"] = ()
    focusable = False
    takes_pointer = False  # It gets raw pointer events, instead of `press`.
    takes_text = False  # The system's text input is on while this widget has the focus.
    keeps_focus = False  # A click elsewhere leaves the keyboard focus here.
    live = False  # It is drawn again by itself whenever `changed`, over the rest of the screen.
    ticks = False  # It gets `tick`.
    repeats = True  # A double click presses it twice.
    anchored = False  # It stays under the pointer, even if pressing it lays the screen out anew.
    tip = ""  # Shown beside it while it is pointed at or focused.

    # A Form sets these before it measures anything.
    look: Look
    attention: Attention
    rect: pygame.Rect

    @property
    def focused(self) -> bool:
        return self.attention.focus_shown and self.attention.focus == self.key

    @property
    def in_play(self) -> bool:
        """Whether this is a board whose game is not over, which keeps the screen awake."""
        return False

    def natural_width(self) -> int:
        """In real pixels, as are all measures."""
        return 0

    def least_width(self) -> int:
        """Any narrower, and its words must shrink."""
        return max((child.least_width() for child in self.children), default=0)

    def height_for(self, width: int) -> int:
        return 0

    def place(self, rect: pygame.Rect) -> None:
        self.rect = rect

    def draw(self, surface: pygame.Surface) -> None:
        """Draw itself. Its children are drawn after it."""

    def changed(self) -> bool:
        return False

    def tick(self, seconds: float) -> bool:
        """One fixed step. Return whether the screen must be drawn again."""
        return False

    def spoken(self) -> str:
        """What a screen reader says for it."""
        return ""

    def press(self) -> None:
        """A click, a tap, Enter or Space."""

    def on_pointer(self, pointer: Pointer) -> None:
        """Where it `takes_pointer`: a press on it, all that follows, and the mouse passing over."""

    def part_at(self, pos: Point) -> object:
        """Which of its parts a press there would land on, if it has any."""
        return None

    def on_wheel(self, wheel: Wheel) -> bool:
        return False

    def on_key(self, key: Key) -> bool:
        """A key while it has the focus. Return whether it was used."""
        return False

    def on_text(self, text: str) -> None:
        """Characters typed while it has the focus."""

    def cancel(self) -> None:
        """Forget any press that is under way."""


Child = Widget | None
