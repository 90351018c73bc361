"""The status bar's parts: seven-segment counters and the face."""

from collections.abc import Callable
from functools import lru_cache
from typing import Literal

import pygame

from minewise.ui.sprites import blit_centred, focus_ring, rounded_box, sprite
from minewise.ui.widgets import Widget

Mood = Literal["smile", "clock", "dead", "cool", "pirate"]

# Segments go clockwise from the top, and the middle one is last.
_LIT = dict(
    zip("0123456789-", (0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F, 0x40), strict=True)
)
_ENDS = ((0, 0, 1, 0), (1, 0, 1, 1), (1, 1, 1, 2), (0, 2, 1, 2), (0, 1, 0, 2), (0, 0, 0, 1), (0, 1, 1, 1))


@lru_cache(maxsize=64)
def _digit(character: str, height: int, colour: str, ground: str) -> pygame.Surface:
    width, unit = height * 5 // 8, height / 8  # `unit` is at four times the size, for smooth edges.
    big = pygame.Surface((width * 4, height * 4)).convert()
    big.fill(ground)
    unlit = pygame.Color(ground).lerp(colour, 0.11)
    for place, (x1, y1, x2, y2) in enumerate(_ENDS):
        start, end = (
            pygame.Vector2(4.4 + x * 11.2 + (1 - y) * 0.7, 4.4 + y * 11.6) * unit
            for x, y in ((x1, y1), (x2, y2))
        )
        along = (end - start).normalize() * unit
        aside = along.rotate(90) * 1.65
        start, end = start + along * 0.35, end - along * 0.35
        shoulders = start + along * 1.65, end - along * 1.65
        outline = [
            start,
            shoulders[0] + aside,
            shoulders[1] + aside,
            end,
            shoulders[1] - aside,
            shoulders[0] - aside,
        ]
        pygame.draw.polygon(big, colour if _LIT[character] >> place & 1 else unlit, outline)
    digit = pygame.transform.smoothscale(big, (width, height))
    glow = pygame.transform.box_blur(digit, max(1, height // 14))
    glow.fill((150, 150, 150), special_flags=pygame.BLEND_RGB_MULT)
    digit.blit(glow, (0, 0), special_flags=pygame.BLEND_RGB_MAX)
    return digit


class _Dial(Widget):
    """Shows a reading that is asked for at every frame. With an action, it is a button too."""

    live = True

    def __init__(
        self, key: str, says: Callable[[], str], action: Callable[[], object] | None, height: int
    ) -> None:
        self.key, self.focusable = key, action is not None
        self._says, self._action, self._height = says, action, height
        self._drawn: object = None

    def reading(self) -> object:
        raise NotImplementedError

    def spoken(self) -> str:
        return self._says()

    def press(self) -> None:
        if self._action:
            self._action()

    def height_for(self, width: int) -> int:
        return self.look.px(self._height)

    def changed(self) -> bool:
        drawn, self._drawn = self._drawn, (self.reading(), self.attention.hover == self.key)
        return drawn != self._drawn


class Counter(_Dial):
    def __init__(
        self,
        read: Callable[[], tuple[int, bool]],
        says: Callable[[], str],
        *,
        key: str,
        action: Callable[[], object] | None = None,
        digits: int = 3,
        height: int = 56,
    ) -> None:
        """`read` gives the number, and whether it is blue."""
        super().__init__(key, says, action, height)
        self._read, self._digits = read, digits

    def reading(self) -> tuple[str, bool]:
        number, blue = self._read()
        number = max(1 - 10 ** (self._digits - 1), min(number, 10**self._digits - 1))
        return f"{number:0{self._digits}}", blue

    def natural_width(self) -> int:
        return self.look.px(self._digits * (self._height - 12) * 5 / 8 + 16)

    def draw(self, surface: pygame.Surface) -> None:
        px, theme = self.look.px, self.look.theme
        characters, blue = self.reading()
        box = pygame.Rect(0, 0, self.rect.w, self.height_for(0))
        box.center = self.rect.center
        rounded_box(surface, theme.shade, box, px(12))
        # Blue also has an outline, so that it is not told by colour alone.
        rounded_box(surface, theme.counter_ready if blue else theme.edge, box, px(12), px(3 if blue else 1))
        height = max(8, min(box.h - px(12), (box.w - px(12)) * 8 // (5 * len(characters))))
        colour = theme.counter_ready if blue else theme.counter
        digits = [_digit(character, height, colour, theme.shade) for character in characters]
        left = box.centerx - digits[0].get_width() * len(digits) // 2
        for place, digit in enumerate(digits):
            surface.blit(digit, (left + place * digit.get_width(), box.centery - height // 2))
        if self.focused:
            focus_ring(surface, box.inflate(-px(6), -px(6)), px(9), px(3), theme.focus)


class Face(_Dial):
    def __init__(
        self,
        mood: Callable[[], Mood],
        says: Callable[[], str],
        *,
        action: Callable[[], object] | None = None,
        height: int = 56,
    ) -> None:
        super().__init__("face", says, action, height)
        self._mood = mood

    def reading(self) -> Mood:
        return self._mood()

    def natural_width(self) -> int:
        return self.look.px(self._height)

    def draw(self, surface: pygame.Surface) -> None:
        side, px = min(self.rect.w, self.height_for(0)), self.look.px
        inset = 8 if self.key in self.attention.held else 0 if self.attention.hover == self.key else 2
        face = sprite(self.look.theme.picture(f"faces/{self.reading()}"), side - px(inset))
        blit_centred(surface, face, self.rect.center)
        if self.focused:
            ring = pygame.Rect(0, 0, side - px(6), side - px(6))
            ring.center = self.rect.center
            focus_ring(surface, ring, side // 2, px(3), self.look.theme.focus)
