"""Parts of lists and tables."""

from collections.abc import Callable

import pygame

from minewise.base.i18n import tr
from minewise.ui.look import CONTROL, CORNER, HEADING
from minewise.ui.sprites import focus_ring, rounded_box
from minewise.ui.theme import Ink
from minewise.ui.widgets.base import Child, Widget
from minewise.ui.widgets.boxes import Centred, Row, Sized
from minewise.ui.widgets.buttons import Button
from minewise.ui.widgets.labels import Text

_PROGRESS_EVERY = 0.1  # Seconds. Drawing takes time from the job.


def closable_heading(title: str, close: Callable[[], object], key: str = "no") -> Widget:
    button = Button(tr("Close"), close, key=key, icon="close", shape="icon", style="quiet")
    button.tip = ""
    return Row(Text(title, size=HEADING, bold=True, grow=1), Centred(button))


class ListRow(Sized):
    """A row of any widgets, pressed as a whole."""

    focusable = True

    def __init__(
        self, *cells: Child, key: str, says: str, action: Callable[[], object], selected: bool = False
    ) -> None:
        super().__init__(Row(*cells, gap=10), pad=10)
        self.key, self.selected = key, selected
        self._says, self._action = says, action

    def spoken(self) -> str:
        return self._says

    def press(self) -> None:
        self._action()

    def height_for(self, width: int) -> int:
        return max(super().height_for(width), self.look.px(CONTROL))

    def draw(self, surface: pygame.Surface) -> None:
        theme, px = self.look.theme, self.look.px
        lit = self.key in (self.attention.hover, *self.attention.held)
        rounded_box(surface, theme.keys["quiet"].face if lit else theme.panel, self.rect, px(CORNER))
        edge = theme.accent if self.selected else theme.muted if lit else theme.edge
        rounded_box(surface, edge, self.rect, px(CORNER), px(2 if self.selected else 1))
        if self.focused:
            focus_ring(surface, self.rect, px(CORNER), px(3), theme.focus)


class Meter(Widget):
    """A bar, filled to a share from 0 to 1. It needs its figure in words beside it."""

    def __init__(self, share: float, ink: Ink) -> None:
        self._share = share
        self._ink: Ink = ink

    def height_for(self, width: int) -> int:
        return self.look.px(10)

    def draw(self, surface: pygame.Surface) -> None:
        theme = self.look.theme
        bar = pygame.Rect(0, 0, self.rect.w, self.height_for(0))
        bar.center = self.rect.center
        rounded_box(surface, theme.edge, bar, bar.h // 2, self.look.px(1) if theme.outline else 0)
        if self._share:
            bar.w = max(round(bar.w * self._share), bar.h)
            rounded_box(surface, theme.ink(self._ink), bar, bar.h // 2)


class ProgressBar(Meter):
    """It follows `share()`, from 0 to 1. While that is None, it sweeps."""

    ticks = True

    def __init__(self, share: Callable[[], float | None]) -> None:
        super().__init__(0.0, "accent")
        self._ask, self._age, self._next_look = share, 0.0, 0.0

    def spoken(self) -> str:
        return "" if (share := self._ask()) is None else f"{share:.0%}"

    def tick(self, seconds: float) -> bool:
        self._age += seconds
        if self._age < self._next_look:
            return False
        self._next_look = self._age + _PROGRESS_EVERY
        if (share := self._ask()) is None:
            share = self._age / 2 % 1 if self.look.motion else 0.5
        before, self._share = self._share, round(max(0.0, min(share, 1.0)), 2)
        return self._share != before
