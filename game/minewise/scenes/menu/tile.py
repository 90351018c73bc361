"""The menu's large buttons, whose icons lie on open squares like the letters of the logo."""

from collections.abc import Callable

import pygame

from minewise.ui.inputs import Point
from minewise.ui.look import Look
from minewise.ui.sprites import blit_centred, rounded_box, sprite
from minewise.ui.theme import Style
from minewise.ui.widgets.buttons import Button, ButtonShape


class Tile(Button):
    def __init__(
        self,
        look: Look,
        label: str,
        action: Callable[[], object],
        *,
        key: str,
        icon: str,
        number: int,
        detail: str = "",
        badge: str = "",
        shape: ButtonShape = "beside",
        style: Style = "quiet",
    ) -> None:
        """The icon takes the colour of that `number`."""
        super().__init__(
            label, action, key=key, icon=icon, shape=shape, style=style, detail=detail, badge=badge
        )
        self._number = number
        self.label_size = look.size("bar") + (0 if look.compact else 2 if shape == "above" else 5)
        self.icon_size, self.icon_gap = (36, 10) if look.compact else (52, 16)
        self.padding, self.inset = (16, 10) if look.compact else (32, 16)

    def draw_icon(self, surface: pygame.Surface, centre: Point, colour: str) -> None:
        theme, side = self.look.theme, self.look.px(self.icon_size)
        square = pygame.Rect(0, 0, side, side).move_to(center=centre)
        rounded_box(surface, theme.grid_line, square, side // 5)
        square = square.inflate(-2, -side // 10).move_to(top=square.top + 1)
        rounded_box(surface, theme.open_square, square, side // 5)
        icon = sprite(f"icons/{self.icon}", side * 5 // 8, tint=theme.numbers[self._number - 1])
        blit_centred(surface, icon, square.center)
