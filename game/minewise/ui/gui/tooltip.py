"""The words beside an icon button."""

import html
from functools import lru_cache

import pygame
from pygame_gui.elements import UITooltip

from minewise.solver.explanation import Span
from minewise.ui import text
from minewise.ui.gui.sheet import GuiSheet
from minewise.ui.look import SMALL, Look

_PADDING = 28  # Around the words, with the border and the corners.

_sheet = lru_cache(maxsize=1)(GuiSheet)


@lru_cache(maxsize=1)
def _tooltip(sheet: GuiSheet, words: str, room: int) -> UITooltip:
    sheet.clear()
    width = text.widest((Span(words),), sheet.look.text_px(SMALL), False) + sheet.look.px(_PADDING)
    tooltip = UITooltip(html.escape(words, quote=False), (0, 0), sheet, wrap_width=min(width, room))
    tooltip.set_position((0, 0))
    return tooltip


def draw_tooltip(
    surface: pygame.Surface, look: Look, words: str, beside: pygame.Rect, room: pygame.Rect
) -> None:
    sheet, clear = _sheet(look), beside.inflate(0, look.px(12))
    anchor = {"midbottom": clear.midtop} if beside.centery > room.centery else {"midtop": clear.midbottom}
    box = pygame.Rect(_tooltip(sheet, words, room.w).rect)
    sheet.draw_at(surface, box.move_to(**anchor).clamp(room))
