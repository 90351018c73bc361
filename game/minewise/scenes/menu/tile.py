"""The menu's large buttons, whose icons lie on open squares like the letters of the logo."""

from collections.abc import Callable, Sequence

import pygame

from minewise.ui.inputs import Point
from minewise.ui.look import Look
from minewise.ui.sprites import blit_centred, rounded_box, sprite
from minewise.ui.theme import Style
from minewise.ui.widgets.buttons import Button, ButtonShape

Lamp = Callable[[pygame.Surface, pygame.Rect, Look], None]  # A Lamp draws one picture of a tile's row.

_LATE, _TWO_LINES = ("next", "rank"), 80
_LEAST_FOR_WORDS = 380  # Lamps stand beside the words only if they leave them this much width.


class Tile(Button):
    def __init__(
        self,
        look: Look,
        label: str,
        action: Callable[[], object],
        *,
        key: str,
        icon: str,
        number: int = 0,
        detail: str = "",
        lamps: Sequence[Lamp] = (),
        lamp_size: int = 0,
        shape: ButtonShape = "beside",
        style: Style = "quiet",
    ) -> None:
        """The icon takes the colour of that `number`. With no number, `icon` names a whole picture."""
        super().__init__(label, action, key=key, icon=icon, shape=shape, style=style, detail=detail)
        self._number, self._lamps, self._lamp_size = number, lamps, look.px(lamp_size)
        self.label_size = look.size("bar") + (0 if look.compact else 2 if shape == "above" else 5)
        self.icon_size, self.icon_gap = (36, 10) if look.compact else (52, 16)
        self.padding, self.inset = (12, 10) if look.compact else (24, 16)

    def height_for(self, width: int) -> int:
        beside, below = self._lamp_room(width)
        # Next and the rank get their words late. Room for a second line keeps the tiles below from moving.
        least = self.look.px(self.look.grown(_TWO_LINES)) if self.look.compact and self.key in _LATE else 0
        return max(super().height_for(width - beside) + below, least)

    def draw_content(self, surface: pygame.Surface, face: pygame.Rect, colour: str) -> None:
        beside, below = self._lamp_room(face.w)
        words = pygame.Rect(face.topleft, (face.w - beside, face.h - below))
        super().draw_content(surface, words, colour)
        inset = self.look.px(self.inset)
        row = pygame.Rect(face.x + inset, words.bottom, face.w - 2 * inset, self._lamp_size)
        if beside:
            row = pygame.Rect(words.right, face.centery - row.h // 2, beside - inset, row.h)
        for place, lamp in enumerate(self._lamps):
            step = row.w / len(self._lamps)
            lamp(surface, pygame.Rect(row.x + place * step, row.y, step, row.h), self.look)

    def draw_icon(self, surface: pygame.Surface, centre: Point, colour: str) -> None:
        theme, side = self.look.theme, self.look.px(self.icon_size)
        if not self._number:
            blit_centred(surface, sprite(theme.picture(self.icon), side * 5 // 4), centre)
            return
        square = pygame.Rect(0, 0, side, side).move_to(center=centre)
        rounded_box(surface, theme.grid_line, square, side // 5)
        square = square.inflate(-2, -side // 10).move_to(top=square.top + 1)
        rounded_box(surface, theme.open_square, square, side // 5)
        icon = sprite(f"icons/{self.icon}", side * 5 // 8, tint=theme.numbers[self._number - 1])
        blit_centred(surface, icon, square.center)

    def _lamp_room(self, width: int) -> tuple[int, int]:
        """Return the width that the lamps take beside the words, and the height that they take below."""
        if not self._lamps:
            return 0, 0
        beside = len(self._lamps) * self._lamp_size + self.look.px(self.inset)
        if width - beside >= self.look.text_px(_LEAST_FOR_WORDS):
            return beside, 0
        return 0, self._lamp_size + self.look.px(self.padding // 2)
