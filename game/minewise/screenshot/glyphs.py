"""The shapes of digits, flags and mines, drawn from strokes so that no font or program is favoured."""

from functools import cache
from itertools import pairwise, product
from math import dist, hypot

import pygame

Shape = tuple[float, ...]

NUMBERS, MINE, QUESTION = "12345678", "*", "?"
LABELS = ("0", *NUMBERS, "F", QUESTION, MINE)
_SHAPE_SIZE = 8, 10
_NARROWEST = 0.5  # A glyph is widened to fill its box, unless it is narrower than this for its height.
_THINNEST = 0.36  # A glyph with less of its box inked is thickened, since thin strokes seldom overlap.
# A point is two figures, x and y, from 0 to 8. A comma lifts the pen, and a closed stroke is filled.
_STROKES = {
    "0": ["40 11 03 05 17 48 77 85 83 71 40 30"],
    "1": ["40 48", "22 50 58", "21 40 50 58", "02 40 50 58", "01 50 58",
          "12 40 48, 18 78", "11 30 40 48, 08 88", "20 40 48, 18 78"],
    "2": ["02 11 30 50 71 82 73 17 08 88", "01 20 60 81 83 25 07 08 88", "00 80 84 04 08 88",
          "01 30 50 71 72 64 08 88 87"],
    "3": ["01 30 50 71 72 63 34 64 85 86 77 58 38 07", "00 70 81 83 74 34, 74 85 87 78 08",
          "00 80 33 63 85 86 77 58 38 07", "11 30 50 71 72 44 74 86 77 48 18 07"],
    "4": ["68 60 50 05 06 86", "20 04 05 85, 60 68", "00 04 84, 80 88", "40 06 86, 63 68", "68 60 06 86"],
    "5": ["70 10 04 33 53 74 85 86 77 58 38 07", "80 00 04 74 85 87 78 08", "80 20 13 53 85 86 67 48 08"],
    "6": ["71 50 30 11 03 06 17 38 58 77 86 85 74 53 33 05", "70 10 01 07 18 78 87 85 74 04",
          "60 31 13 05 06 17 38 58 77 86 85 74 53 13"],
    "7": ["00 80 81 38", "00 80 82 45 48", "00 80 88", "02 00 80 28"],
    "8": ["44 13 02 11 30 50 71 82 73 44 15 06 17 38 58 77 86 75 44 34",
          "14 03 01 10 70 81 83 74 14 05 07 18 78 87 85 74"],
    "F": ["10 82 14 10, 10 18", "10 83 15 10, 10 18", "50 02 54 50, 50 57, 08 88 66 26 08",
          "20 82 24 20, 20 28, 08 58", "00 80 85 05 00, 00 08", "70 02 75 70, 70 78",
          "00 40 41 81 86 46 45 05 00, 00 08", "60 00 04 64 60, 60 68, 28 88", "40 82 44 40, 40 48, 08 88"],
    QUESTION: ["12 11 30 50 71 72 44 45, 48 48", "01 30 50 71 82 73 34 35, 38 38", "01 30 50 71 83 74 36 38"],
    MINE: ["40 71 84 77 48 17 04 11 40", "41 62 74 66 47 26 14 22 41, 40 48, 04 84, 11 77, 17 71",
           "00 88, 08 80"],
}  # fmt: skip


def shape_of(ink: pygame.Surface) -> Shape:
    """Describe a glyph, light on black and cut to its bounds, whatever its size and contrast."""
    fullest = max(pygame.image.tobytes(ink, "RGBA")[::4])
    for _ in range(2):
        if pygame.transform.average_color(ink)[0] < _THINNEST * fullest:
            ink = _thickened(ink)
    width, height = ink.get_size()
    padded = pygame.Surface((max(width, round(height * _NARROWEST)), height), depth=32)
    padded.blit(ink, ((padded.width - width) // 2, 0))
    values = pygame.image.tobytes(pygame.transform.smoothscale(padded, _SHAPE_SIZE), "RGBA")[::4]
    mean = sum(values) / len(values) * 0.9
    centred = [value - mean for value in values]
    length = hypot(*centred) or 1
    return tuple([value / length for value in centred])


def _thickened(ink: pygame.Surface) -> pygame.Surface:
    step = max(1, round(ink.height / 14))
    thick = pygame.Surface((ink.width + step, ink.height + step), depth=32)
    for offset in product((0, step), repeat=2):
        thick.blit(ink, offset, special_flags=pygame.BLEND_RGB_MAX)
    return thick


def unlikeness(shape: Shape, label: str) -> float:
    """How far a shape is from the nearest way of drawing a label, from 0 to 2."""
    return min(dist(shape, model) for strokes in _STROKES[label] for model in _models(strokes))


@cache
def _models(strokes: str) -> list[Shape]:
    models = []
    for pen in (2, 3, 5, 7, 9):
        page = pygame.Surface((64, 80), pygame.SRCALPHA)
        for stroke in strokes.split(","):
            points = [
                (10 + int(x) * (34 - pen) / 8, 10 + int(y) * (52 - pen) / 8)
                for x, y in map(tuple, stroke.split())
            ]
            if points[0] == points[-1] and len(points) > 2:
                pygame.draw.polygon(page, "white", points)
            for start, end in pairwise(points):
                for step in range(13):
                    pygame.draw.circle(page, "white", pygame.Vector2(start).lerp(end, step / 12), pen * 0.8)
        models.append(shape_of(page.subsurface(page.get_bounding_rect())))
    return models
