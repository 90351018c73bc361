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
    key = ""  # The key names the widget across rebuilds. Any widget that takes input has one.
    grow = 0  # The widget takes this share of the spare room in a Row or Column.
    children: Sequence["Widget"] = ()
    focusable = False
    takes_pointer = False  # The widget gets raw pointer events, instead of `press`.
    takes_text = False  # The system's text input is on while this widget has the focus.
    keeps_focus = False  # A click elsewhere leaves the keyboard focus here.
    live = False  # The widget is redrawn by itself whenever `changed`, over the rest of the screen.
    ticks = False  # The widget's `tick` is called at every step.
    repeats = True  # A double click presses the widget twice.
    anchored = False  # The widget stays under the pointer, even if pressing it changes the layout.
    tip = ""  # The tip shows while the widget is pointed at or focused.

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
        """Return the width that the widget would like. Like all measures here, it is in real pixels."""
        return 0

    def least_width(self) -> int:
        """Return the width below which the widget's words must shrink."""
        return max((child.least_width() for child in self.children), default=0)

    def height_for(self, width: int) -> int:
        return 0

    def place(self, rect: pygame.Rect) -> None:
        self.rect = rect

    def draw(self, surface: pygame.Surface) -> None:
        """Draw the widget. Its children are drawn after it."""

    def changed(self) -> bool:
        return False

    def tick(self, seconds: float) -> bool:
        """Advance by one fixed step, and return whether the screen must be drawn again."""
        return False

    def spoken(self) -> str:
        """Return what a screen reader says for the widget."""
        return ""

    def press(self) -> None:
        """Called for a click, a tap, Enter or Space."""

    def on_pointer(self, pointer: Pointer) -> None:
        """Handle a press, all that follows it, and the mouse passing over, if `takes_pointer` is set."""

    def part_at(self, pos: Point) -> object:
        """Return the part of the widget that a press there would land on, if it has parts."""
        return None

    def on_wheel(self, wheel: Wheel) -> bool:
        return False

    def on_key(self, key: Key) -> bool:
        """Handle a key while the widget has the focus, and return whether it was used."""
        return False

    def on_text(self, text: str) -> None:
        """Handle characters that are typed while the widget has the focus."""

    def cancel(self) -> None:
        """Forget any press that is under way."""


Child = Widget | None
