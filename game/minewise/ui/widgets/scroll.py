"""A window onto something taller."""

import pygame

from minewise.ui.inputs import Wheel
from minewise.ui.sprites import rounded_box
from minewise.ui.widgets.base import Widget

_BAR = 14
_NOTCH = 56
_RING_ROOM = 4  # A focus ring lies just outside its widget.


class Scroll(Widget):
    grow = 1

    def __init__(self, child: Widget, *, key: str = "scroll") -> None:
        self.children, self.key = [child], key
        self._content = 0
        self._child_width = 0

    @property
    def offset(self) -> int:
        return self.attention.scrolled.get(self.key, 0)

    @property
    def reach(self) -> int:
        """How far it can scroll."""
        return max(self._content - self.rect.h, 0)

    @property
    def window(self) -> pygame.Rect:
        return self.rect.inflate(2 * self.look.px(_RING_ROOM), 2 * self.look.px(_RING_ROOM))

    def natural_width(self) -> int:
        return self.children[0].natural_width()

    def least_width(self) -> int:
        return super().least_width() + self.look.px(_BAR)

    def height_for(self, width: int) -> int:
        return self.children[0].height_for(width)

    def place(self, rect: pygame.Rect) -> None:
        self.rect, self._child_width = rect, rect.w
        self._content = self.children[0].height_for(rect.w)
        if self._content > rect.h:
            self._child_width = max(rect.w - self.look.px(_BAR), 0)
            self._content = self.children[0].height_for(self._child_width)
        self.scroll_to(self.offset)

    def scroll_to(self, offset: float) -> None:
        self.attention.scrolled[self.key] = max(0, min(round(offset), self.reach))
        height = max(self._content, self.rect.h)
        self.children[0].place(pygame.Rect(self.rect.x, self.rect.y - self.offset, self._child_width, height))

    def bring_in(self, rect: pygame.Rect) -> None:
        rect = rect.inflate(0, min(self.look.px(64), max(self.rect.h - rect.h, 0)))
        shift = min(max(rect.bottom - self.rect.bottom, 0), rect.top - self.rect.top)
        self.scroll_to(self.offset + shift)

    def on_bar(self, x: int) -> bool:
        return self.reach > 0 and x >= self.rect.x + self._child_width

    def drag_bar(self, y: int) -> None:
        self.scroll_to((y - self.rect.y) * self._content / max(self.rect.h, 1) - self.rect.h / 2)

    def on_wheel(self, wheel: Wheel) -> bool:
        self.scroll_to(self.offset + wheel.dy * self.look.px(_NOTCH))
        return self.reach > 0

    def draw(self, surface: pygame.Surface) -> None:
        if self.reach:
            px, theme = self.look.px, self.look.theme
            track = pygame.Rect(self.rect.right - px(6), self.rect.y, px(6), self.rect.h)
            height = min(max(px(24), track.h * track.h // self._content), track.h)
            top = track.y + (track.h - height) * self.offset // self.reach
            rounded_box(surface, theme.edge, track, px(3), px(1) if theme.outline else 0)
            rounded_box(surface, theme.muted, pygame.Rect(track.x, top, track.w, height), px(3))
