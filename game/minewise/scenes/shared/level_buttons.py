"""The three levels, each pictured as a board of its shape."""

from collections.abc import Callable
from functools import partial

import pygame

from minewise.base.i18n import tr_n
from minewise.engine.levels import LEVELS, Level
from minewise.scenes.shared.boards import level_label
from minewise.scenes.shared.services import Services
from minewise.ui.board.tiles import tiles_at
from minewise.ui.inputs import Point
from minewise.ui.sprites import rounded_box
from minewise.ui.widgets import Button, GridBox, Widget

_PICTURES = {
    "beginner": (b"1.", b"1F"),
    "intermediate": (b"12.", b"1F.", b"12."),
    "expert": (b"2F3...", b"2F4...", b"23F...", b"F22..."),
}


class _LevelButton(Button):
    def __init__(self, services: Services, level: Level, start: Callable[[Level], object]) -> None:
        look, mines = services.look, tr_n("{n} mine", "{n} mines", level.mines)
        pictured = services.has_room(height=480)
        super().__init__(
            level_label(level),
            partial(start, level),
            key=f"level:{level.name}",
            icon="play" if pictured else "",
            shape="above",
            detail=f"{level.rows}×{level.cols}, {mines.replace(' ', chr(0xA0))}",
        )
        self._picture = _PICTURES[level.name]
        self.label_size = look.size("bar") - 2 * look.compact
        self.icon_size, self.icon_gap, self.padding = (48, 12, 20) if look.compact else (80, 16, 32)

    def draw_icon(self, surface: pygame.Surface, centre: Point, colour: str) -> None:
        px, rows, cols = self.look.px, len(self._picture), len(self._picture[0])
        size = max(px(self.icon_size) // 4 + (4 - rows) * px(self.icon_size) // 20, 1)
        board = pygame.Rect(0, 0, cols * size, rows * size).move_to(center=centre)
        rounded_box(surface, self.look.theme.well, board.inflate(px(6), px(6)), px(5))
        tiles = tiles_at(self.look.theme, size)
        for row, line in enumerate(self._picture):
            for col, cell in enumerate(line):
                surface.blit(tiles[cell], board.move(col * size, row * size))


def level_buttons(services: Services, start: Callable[[Level], object]) -> Widget:
    return GridBox(*(_LevelButton(services, level, start) for level in LEVELS.values()), least=88, most=3)
