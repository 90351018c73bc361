"""SVG sprites, rasterised at the size in use, and smooth rounded boxes."""

from functools import lru_cache
from pathlib import Path

import pygame

from minewise.base.resources import ASSETS, DEFAULT_SKIN, SKINS

_OVERSAMPLE = 4


@lru_cache(maxsize=256)
def sprite(name: str, width: int, height: int | None = None, tint: str | None = None) -> pygame.Surface:
    """A `Theme.picture` or an icon, with its white turned to `tint`. It is shared: do not draw on it."""
    size = max(width, 1), max(height or width, 1)
    image = pygame.image.load_sized_svg(str(_file(name)), size).convert_alpha()
    if tint:
        image.fill(tint, special_flags=pygame.BLEND_RGBA_MULT)
    return image


def _file(name: str) -> Path:
    skin, _, name = name.rpartition(":")
    shared = ASSETS / "sprites" / f"{name}.svg"
    return shared if not skin and shared.exists() else SKINS / (skin or DEFAULT_SKIN) / f"{name}.svg"


def blit_centred(surface: pygame.Surface, image: pygame.Surface, centre: tuple[int, int]) -> None:
    surface.blit(image, image.get_rect(center=centre))


@lru_cache(maxsize=128)
def _disc(colour: str, radius: int, width: int) -> pygame.Surface:
    big = pygame.Surface((2 * radius * _OVERSAMPLE,) * 2, pygame.SRCALPHA)
    big.fill((*pygame.Color(colour)[:3], 0))
    pygame.draw.circle(big, colour, big.get_rect().center, radius * _OVERSAMPLE, width * _OVERSAMPLE)
    return pygame.transform.smoothscale(big, (2 * radius, 2 * radius))


def rounded_box(surface: pygame.Surface, colour: str, rect: pygame.Rect, radius: int, width: int = 0) -> None:
    """Filled, or an outline `width` thick. pygame's own has jagged corners."""
    if rect.w < 2 or rect.h < 2:
        return
    r = max(1, min(radius, rect.w // 2, rect.h // 2))
    disc = _disc(colour, r, min(width, r))
    for x, from_x in ((rect.left, 0), (rect.right - r, r)):
        for y, from_y in ((rect.top, 0), (rect.bottom - r, r)):
            surface.blit(disc, (x, y), (from_x, from_y, r, r))
    band = width or r
    strips = [
        (rect.x + r, rect.y, rect.w - 2 * r, band),
        (rect.x + r, rect.bottom - band, rect.w - 2 * r, band),
        (rect.x, rect.y + r, width or rect.w, rect.h - 2 * r),
        (rect.right - width, rect.y + r, width, rect.h - 2 * r),
    ]
    for strip in strips:
        # `fill` moves a rectangle that starts off the surface, instead of cutting it.
        surface.fill(colour, surface.get_clip().clip(strip))


def dim(surface: pygame.Surface, rect: pygame.Rect) -> None:
    # Much quicker than a fill that multiplies.
    strip = pygame.Surface((rect.w, 64)).convert()
    strip.set_alpha(150)
    for y in range(rect.top, rect.bottom, 64):
        surface.blit(strip, (rect.x, y), (0, 0, rect.w, rect.bottom - y))


def focus_ring(surface: pygame.Surface, rect: pygame.Rect, radius: int, width: int, tones: list[str]) -> None:
    dark, light = tones
    rounded_box(surface, dark, rect.inflate(2 * width, 2 * width), radius + width, 2 * width + width // 2)
    rounded_box(
        surface, light, rect.inflate(width - width % 2, width - width % 2), radius + width // 2, width
    )
