"""A button that shows a skin: a corner of a board on that skin's own background."""

from collections.abc import Callable
from functools import lru_cache

import pygame

from minewise.base.i18n import tr
from minewise.solver.explanation import Span
from minewise.ui import text
from minewise.ui.board.tiles import Tiles
from minewise.ui.look import SMALL
from minewise.ui.sprites import blit_centred, focus_ring, rounded_box, sprite
from minewise.ui.theme import Theme, load_skin
from minewise.ui.widgets import Widget

_BOARD = (b"01F.", b"023.", b"01F.")
_SQUARE, _PAD, _CORNER = 22, 10, 12


@lru_cache(maxsize=8)
def _board(skin: Theme, size: int) -> pygame.Surface:
    tiles = Tiles(skin, size)
    image = pygame.Surface((len(_BOARD[0]) * size, len(_BOARD) * size)).convert()
    for row, line in enumerate(_BOARD):
        image.fblits([(tiles[cell], (col * size, row * size)) for col, cell in enumerate(line)])
    return image


class SkinButton(Widget):
    focusable = True

    def __init__(self, name: str, selected: bool, action: Callable[[], object], *, key: str) -> None:
        self.key, self.selected = key, selected
        self._skin, self._action = load_skin(name), action

    def press(self) -> None:
        self._action()

    def spoken(self) -> str:
        return f"{self._skin.title}, {tr('selected')}" if self.selected else self._skin.title

    def natural_width(self) -> int:
        return self.look.px(len(_BOARD[0]) * _SQUARE + 2 * _PAD)

    def height_for(self, width: int) -> int:
        lines, size = self._title(width)
        return self.look.px(len(_BOARD) * _SQUARE + 2 * _PAD + 4) + len(lines) * text.line_height(size)

    def draw(self, surface: pygame.Surface) -> None:
        skin, theme, px, rect = self._skin, self.look.theme, self.look.px, self.rect
        rounded_box(surface, skin.background, rect, px(_CORNER))
        board = _board(skin, max(1, min(px(_SQUARE), (rect.w - px(2 * _PAD)) // len(_BOARD[0]))))
        place = board.get_rect(midtop=(rect.centerx, rect.y + px(_PAD + 2)))
        rounded_box(surface, skin.well, place.inflate(px(6), px(6)), px(5))
        surface.blit(board, place)
        lines, size = self._title(rect.w)
        below = pygame.Rect(rect.x, place.bottom, rect.w, rect.bottom - place.bottom)
        text.draw_lines(surface, lines, below, size, skin.text, True, "centre")
        lit = self.attention.hover == self.key or self.key in self.attention.held
        edge = theme.accent if self.selected else theme.muted if lit else theme.edge
        rounded_box(surface, edge, rect, px(_CORNER), px(3 if self.selected or lit else 1))
        if self.selected:
            badge = pygame.Rect(rect.right - px(26), rect.y, px(26), px(26))
            rounded_box(surface, theme.accent, badge, px(_CORNER))
            blit_centred(surface, sprite("icons/check", px(18), tint=theme.panel), badge.center)
        if self.focused:
            focus_ring(surface, rect, px(_CORNER), px(3), theme.focus)

    def _title(self, width: int) -> tuple[tuple[text.Line, ...], int]:
        title, room = self._skin.title, max(width - self.look.px(_PAD), 1)
        size = text.size_to_fit(title, self.look.text_px(SMALL), True, room)
        return text.wrap((Span(title),), size, True, room), size
