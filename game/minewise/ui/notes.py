"""Words that float over a screen: tips and passing notices."""

from typing import NamedTuple

import pygame

from minewise.solver.explanation import Span
from minewise.ui import text
from minewise.ui.look import Look
from minewise.ui.sprites import rounded_box

_MOST_WAITING = 8


class NoticePlace(NamedTuple):
    """At the top of some room, or at its foot."""

    room: pygame.Rect
    low: bool = False


def room_in(window: pygame.Rect, look: Look) -> pygame.Rect:
    return window.inflate(-look.px(16), -look.px(8))


def draw_tip(surface: pygame.Surface, look: Look, words: str, beside: pygame.Rect) -> None:
    from minewise.ui.gui.tooltip import draw_tooltip

    draw_tooltip(surface, look, words, beside, room_in(surface.get_rect(), look))


class Notices:
    """One at a time, for long enough to read. They block nothing, and a press on one dismisses it."""

    def __init__(self) -> None:
        self.waiting: list[str] = []
        self.rect = pygame.Rect()
        self._shown_for = 0.0

    def add(self, words: str) -> None:
        if words not in self.waiting:
            self.waiting = [*self.waiting[: _MOST_WAITING - 1], words]

    def dismiss(self) -> None:
        del self.waiting[:1]
        self._shown_for, self.rect = 0.0, pygame.Rect()

    def update(self, seconds: float) -> None:
        if self.waiting:
            self._shown_for += seconds
            if self._shown_for > 2 + len(self.waiting[0]) / 14:
                self.dismiss()

    def draw(self, surface: pygame.Surface, look: Look, place: NoticePlace) -> None:
        if not self.waiting:
            return
        theme, room, pad, size = look.theme, place.room, look.px(10), look.text_px(16)
        lines = text.wrap(
            (Span(self.waiting[0]),), size, False, max(min(room.w, look.text_px(560)) - 3 * pad, 1)
        )
        widest = max(text.line_width(line, size, False) for line in lines)
        box = pygame.Rect(0, 0, widest + 3 * pad, len(lines) * text.line_height(size) + pad * 3 // 2)
        box = box.move_to(midbottom=room.midbottom) if place.low else box.move_to(midtop=room.midtop)
        self.rect = box = box.clamp(room_in(surface.get_rect(), look))
        rounded_box(surface, theme.shade, box, pad)
        rounded_box(surface, theme.highlight, box, pad, look.px(2))
        text.draw_lines(surface, lines, box, size, theme.light, align="centre")
