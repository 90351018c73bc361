"""The game's icon as PNG, which home screens and desktops ask for."""

import io

import pygame

from minewise.base.resources import ASSETS, DEFAULT_SKIN
from minewise.ui.theme import load_skin

ICON = ASSETS / "sprites" / "icon.svg"
BACKGROUND = load_skin(DEFAULT_SKIN).background_low
_SAFE_SHARE = 0.7  # A home screen may cut a filled icon to a circle.


def icon_png(size: int, *, filled: bool = False) -> bytes:
    side = round(size * _SAFE_SHARE) if filled else size
    image = pygame.Surface((size, size), pygame.SRCALPHA)
    if filled:
        image.fill(BACKGROUND)
    icon = pygame.image.load_sized_svg(ICON, (side, side))
    image.blit(icon, icon.get_rect(center=image.get_rect().center))
    file = io.BytesIO()
    pygame.image.save(image, file, "icon.png")
    return file.getvalue()
