"""Words that float over a screen: tips and passing notices."""

from typing import NamedTuple

import pygame

from minewise.solver.explanation import Span
from minewise.ui import text
from minewise.ui.inputs import Point
from minewise.ui.look import SMALL, Look
from minewise.ui.sprites import rounded_box
from minewise.ui.theme import DARKEST, WHITE, YELLOW

_MOST_WAITING = 8


class Place(NamedTuple):
    """At the top of some room, or at its foot."""

    room: pygame.Rect
    low: bool = False


def room_in(window: pygame.Rect, look: Look) -> pygame.Rect:
    return window.inflate(-look.px(16), -look.px(8))


def _bubble(
    surface: pygame.Surface, look: Look, words: str, size: int, edge: str, width: int, **anchor: Point
) -> pygame.Rect:
    pad, size = look.px(10), look.text_px(size)
    lines = text.wrap((Span(words),), size, False, max(min(width, look.text_px(560)) - 3 * pad, 1))
    widest = max(text.line_width(line, size, False) for line in lines)
    box = pygame.Rect(0, 0, widest + 3 * pad, len(lines) * text.line_height(size) + pad * 3 // 2)
    box = box.move_to(**anchor).clamp(room_in(surface.get_rect(), look))
    rounded_box(surface, DARKEST, box, pad)
    rounded_box(surface, edge, box, pad, look.px(2))
    text.draw_lines(surface, lines, box, size, WHITE, align="centre")
    return box


def draw_tip(surface: pygame.Surface, look: Look, words: str, beside: pygame.Rect) -> None:
    room, clear = room_in(surface.get_rect(), look), beside.inflate(0, look.px(12))
    anchor = {"midbottom": clear.midtop} if beside.centery > room.centery else {"midtop": clear.midbottom}
    _bubble(surface, look, words, SMALL, look.theme.edge, room.w, **anchor)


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

    def draw(self, surface: pygame.Surface, look: Look, place: Place) -> None:
        if self.waiting:
            anchor = {"midbottom": place.room.midbottom} if place.low else {"midtop": place.room.midtop}
            self.rect = _bubble(surface, look, self.waiting[0], 16, YELLOW, place.room.w, **anchor)
