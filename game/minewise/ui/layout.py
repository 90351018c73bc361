"""Where the widgets of a screen are."""

from collections.abc import Iterator
from math import dist
from typing import NamedTuple

import pygame

from minewise.ui.inputs import Point
from minewise.ui.look import Look
from minewise.ui.widgets import Scroll, Widget
from minewise.ui.widgets.base import Attention


class Placed(NamedTuple):
    widget: Widget
    scroll: Scroll | None  # The nearest one around it.
    in_control: bool  # Part of something that speaks for it.

    def visible(self) -> pygame.Rect:
        return self.widget.rect.clip(self.scroll.window) if self.scroll else self.widget.rect


class Layout:
    def __init__(self) -> None:
        self.placed: list[Placed] = []
        self.by_key: dict[str, Placed] = {}

    def fill(self, root: Widget, look: Look, attention: Attention, rect: pygame.Rect) -> None:
        self.placed, self.by_key = [], {}
        self._adopt(Placed(root, None, False), look, attention)
        root.place(rect)

    def find(self, key: str) -> Widget | None:
        return self.by_key[key].widget if key in self.by_key else None

    def controls(self) -> list[Widget]:
        return [placed.widget for placed in self.placed if placed.widget.focusable]

    def under(self, pos: Point) -> list[Widget]:
        """Innermost first."""
        return [
            placed.widget for placed in reversed(self.by_key.values()) if placed.visible().collidepoint(pos)
        ]

    def pressable(self) -> Iterator[Placed]:
        """Innermost first."""
        return (p for p in reversed(self.by_key.values()) if p.widget.focusable or p.widget.takes_pointer)

    def nearest(self, start: Placed, dx: int, dy: int) -> Placed | None:
        """The control that an arrow key leads to."""
        here, options = start.widget.rect, []
        for widget in self.controls():
            rect = widget.rect
            gap_x = max(rect.left - here.right, here.left - rect.right)
            gap_y = max(rect.top - here.bottom, here.top - rect.bottom)
            ahead, aside = (gap_x, gap_y) if dx else (gap_y, gap_x)
            onward = (rect.centerx - here.centerx) * dx + (rect.centery - here.centery) * dy > 0
            if ahead >= 0 and onward and (dy or aside < here.h):
                leaves = bool(dy and start.scroll) and self.by_key[widget.key].scroll is not start.scroll
                cost = ahead + (max(aside, 0) * 3 if dx else min(max(aside, 0), here.h))
                options.append((leaves, cost, dist(rect.center, here.center), widget.key))
        return self.by_key[min(options)[-1]] if options else None

    def _adopt(self, placed: Placed, look: Look, attention: Attention) -> None:
        widget = placed.widget
        widget.look, widget.attention = look, attention
        self.placed.append(placed)
        if widget.key:
            while widget.key in self.by_key:
                widget.key += "+"
            self.by_key[widget.key] = placed
        scroll = widget if isinstance(widget, Scroll) else placed.scroll
        for child in widget.children:
            self._adopt(Placed(child, scroll, placed.in_control or widget.focusable), look, attention)
