"""What is drawn over the squares: a reason's marks, the odds, and the long-press ring."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import cos, pi, sin

import pygame

from minewise.engine.game import FLAG
from minewise.engine.grid import Square
from minewise.solver.explanation import Mark
from minewise.ui import text
from minewise.ui.board.camera import Camera
from minewise.ui.sprites import blit_centred, rounded_box, sprite
from minewise.ui.theme import DARKEST, TONE_COLOURS, WHITE, YELLOW, mix

Odds = Sequence[Sequence[float | None]]

_LAYERS = {"look": 0, "group": 1}  # The others go on top.


def whole_percent(chance: float) -> int:
    """0 and 100 are kept for what is certain."""
    return round(chance * 100) if chance in (0.0, 1.0) else max(1, min(round(chance * 100), 99))


def stamp(surface: pygame.Surface, camera: Camera, image: pygame.Surface, squares: Iterable[Square]) -> None:
    surface.fblits([(image, camera.rect_of(square).topleft) for square in squares])


@lru_cache(maxsize=32)
def wash(size: int, colour: str, alpha: int) -> pygame.Surface:
    image = pygame.Surface((size, size), pygame.SRCALPHA)
    image.fill((*pygame.Color(colour)[:3], alpha))
    return image


@lru_cache(maxsize=32)
def _group_image(size: int, tone: int) -> pygame.Surface:
    """Each tone has its own corner and inset, so a square in several groups shows them all."""
    colour, width = TONE_COLOURS[tone], max(2, size // 16)
    image = wash(size, mix(colour, WHITE, 0.6), 56).copy()
    rounded_box(
        image, colour, image.get_rect().inflate(-2 * tone * width, -2 * tone * width), size // 8, width
    )
    badge = sprite(f"marks/badge-{tone}", size * 2 // 5, tint=colour)
    far = size - badge.get_width() - width // 2
    image.blit(badge, (far if tone in (1, 2) else width // 2, far if tone in (1, 3) else width // 2))
    return image


def draw_marks(surface: pygame.Surface, camera: Camera, marks: Iterable[Mark]) -> None:
    size = camera.size
    for role, squares, tone, _ in sorted(marks, key=lambda mark: _LAYERS.get(mark.role, 2)):
        tone %= len(TONE_COLOURS)
        if role in ("lit", "known"):
            continue
        if role == "look":
            stamp(surface, camera, wash(size, WHITE, 48), squares)
            image = sprite("marks/frame", size, tint=YELLOW)
        elif role == "clue":
            image = sprite(f"marks/ring-{tone}", size, tint=TONE_COLOURS[tone])
        else:
            image = _group_image(size, tone) if role == "group" else sprite(f"marks/{role}", size)
        stamp(surface, camera, image, squares)


@lru_cache(maxsize=128)
def _odds_image(size: int, percent: int, flagged: bool = False) -> pygame.Surface:
    if flagged:  # The odds hide the flag beneath, so it is drawn again.
        image = _odds_image(size, percent).copy()
        rounded_box(image, YELLOW, image.get_rect(), size // 8, max(1, size // 20))
        image.blit(sprite("flag", size * 2 // 5), (size * 3 // 5, 0))
        return image
    if percent in (0, 100):
        return sprite("marks/mine" if percent else "marks/safe", size)
    risk = pygame.Color("#0E2A55").lerp("#A0121A", min(1.0, percent / 65))
    image = pygame.Surface((size, size), pygame.SRCALPHA)
    pygame.draw.rect(image, (*risk[:3], 190), image.get_rect().inflate(-size // 8, -size // 8), 0, size // 8)
    words, share = (f"{percent}%", 0.33) if size >= 44 else (str(percent), 0.48)
    blit_centred(
        image, text.label(words, text.rounded_size(size * share), WHITE, True), image.get_rect().center
    )
    return image


def draw_odds(surface: pygame.Surface, camera: Camera, odds: Odds, cells: Sequence[int]) -> None:
    """A flag on a certain mine is left alone, as the odds have nothing to add."""
    across, down = camera.in_view()
    board, size = camera.board, camera.size
    images = []
    for y in down:
        for x in across:
            row, col = (x, y) if camera.turned else (y, x)
            chance = odds[row][col]
            flagged = cells[row * camera.cols + col] == FLAG
            if chance is not None and not (flagged and chance == 1):
                image = _odds_image(size, whole_percent(chance), flagged)
                images.append((image, (board.x + x * size, board.y + y * size)))
    surface.fblits(images)


def draw_press_ring(surface: pygame.Surface, centre: tuple[int, int], radius: int, share: float) -> None:
    """Wide enough to be seen around a finger."""
    width = max(4, radius // 6)
    pygame.draw.circle(surface, DARKEST, centre, radius + width // 3, width + 2 * (width // 3))
    angles = [2 * pi * min(share, 1.0) * step / 40 for step in range(41)]
    outline = [
        (centre[0] + reach * sin(angle), centre[1] - reach * cos(angle))
        for reach, order in ((radius, angles), (radius - width, angles[::-1]))
        for angle in order
    ]
    pygame.draw.polygon(surface, YELLOW, outline)
