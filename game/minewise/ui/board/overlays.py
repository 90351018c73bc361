"""What is drawn over the squares: the odds, and the long-press ring."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import cos, pi, sin

import pygame

from minewise.engine.game import FLAG
from minewise.engine.grid import Square
from minewise.solver.odds import Odds
from minewise.ui import text
from minewise.ui.board.camera import Camera
from minewise.ui.sprites import blit_centred, rounded_box, sprite
from minewise.ui.theme import Theme


def whole_percent(chance: float) -> int:
    """Round a chance to a percentage, keeping 0 and 100 for what is certain."""
    return round(chance * 100) if chance in (0.0, 1.0) else max(1, min(round(chance * 100), 99))


def stamp(surface: pygame.Surface, camera: Camera, image: pygame.Surface, squares: Iterable[Square]) -> None:
    surface.fblits([(image, camera.rect_of(square).topleft) for square in squares])


@lru_cache(maxsize=32)
def wash(size: int, colour: str, alpha: int) -> pygame.Surface:
    image = pygame.Surface((size, size), pygame.SRCALPHA)
    image.fill((*pygame.Color(colour)[:3], alpha))
    return image


@lru_cache(maxsize=128)
def _odds_image(theme: Theme, size: int, percent: int, flagged: bool = False) -> pygame.Surface:
    if flagged:  # The odds hide the flag beneath, so it is drawn again.
        image = _odds_image(theme, size, percent).copy()
        rounded_box(image, theme.highlight, image.get_rect(), size // 8, max(1, size // 20))
        image.blit(sprite(theme.picture("flag"), size * 2 // 5), (size * 3 // 5, 0))
        return image
    if percent in (0, 100):
        return sprite(theme.picture("marks/mine" if percent else "marks/safe"), size)
    risk = pygame.Color(theme.low_risk).lerp(theme.high_risk, min(1.0, percent / 65))
    image = pygame.Surface((size, size), pygame.SRCALPHA)
    pygame.draw.rect(image, (*risk[:3], 190), image.get_rect().inflate(-size // 8, -size // 8), 0, size // 8)
    words, share = (f"{percent}%", 0.33) if size >= 44 else (str(percent), 0.48)
    blit_centred(
        image, text.label(words, text.rounded_size(size * share), theme.light, True), image.get_rect().center
    )
    return image


def draw_odds(
    surface: pygame.Surface, camera: Camera, theme: Theme, odds: Odds, cells: Sequence[int]
) -> None:
    """Draw the odds. A flag on a certain mine is left alone, as the odds have nothing to add."""
    across, down = camera.in_view(surface.get_clip())
    board, size = camera.board, camera.size
    images = []
    for y in down:
        for x in across:
            row, col = (x, y) if camera.turned else (y, x)
            chance = odds[row][col]
            flagged = cells[row * camera.cols + col] == FLAG
            if chance is not None and not (flagged and chance == 1):
                image = _odds_image(theme, size, whole_percent(chance), flagged)
                images.append((image, (board.x + x * size, board.y + y * size)))
    surface.fblits(images)


def draw_press_ring(
    surface: pygame.Surface, theme: Theme, centre: tuple[int, int], radius: int, share: float
) -> None:
    """Draw how far a long press has got, as a ring wide enough to be seen around a finger."""
    width = max(4, radius // 6)
    pygame.draw.circle(surface, theme.shade, centre, radius + width // 3, width + 2 * (width // 3))
    angles = [2 * pi * min(share, 1.0) * step / 40 for step in range(41)]
    outline = [
        (centre[0] + reach * sin(angle), centre[1] - reach * cos(angle))
        for reach, order in ((radius, angles), (radius - width, angles[::-1]))
        for angle in order
    ]
    pygame.draw.polygon(surface, theme.highlight, outline)
