"""The wall behind a scene: faint covers, fading into the dark."""

from functools import lru_cache

import pygame

from minewise.ui.look import Look
from minewise.ui.sprites import rounded_box
from minewise.ui.theme import mix

_SQUARE = 56


@lru_cache(maxsize=1)
def backdrop(look: Look, size: tuple[int, int]) -> pygame.Surface:
    theme, side = look.theme, look.px(_SQUARE)
    wall = pygame.Surface(size).convert()
    tile = pygame.Surface((side, side)).convert()
    for y in range(0, size[1], side):
        depth = y / size[1]
        tile.fill(ground := mix(theme.background, theme.background_low, depth))
        if theme.pattern:
            cover = mix(ground, theme.keys["plain"].face, theme.pattern * (0.3 * (1 - depth) + 0.05))
            rounded_box(tile, cover, tile.get_rect().inflate(-side // 12, -side // 12), side // 7)
        wall.fblits([(tile, (x, y)) for x in range(size[0] // 2 % side - side, size[0], side)])
    return wall
