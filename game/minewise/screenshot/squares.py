"""What one square of a picture looks like: its tile, and the glyph that is drawn on it."""

from dataclasses import dataclass
from itertools import product
from math import dist, sqrt
from operator import itemgetter

import pygame

from minewise.screenshot.glyphs import Shape, shape_of

Place = tuple[int, int]  # A row and a column of a grid.
Look = tuple[float, ...]  # A look is colours, scaled so that distances are in shades of 255.

_SIDE = 40
_FACE = pygame.Rect(3, 3, 34, 34)
_MIDDLE = pygame.Rect(9, 9, 16, 19)  # Each part of a glyph has ink here, even the dot of a "?".
_FAINTEST_INK = 20


_RIM = itemgetter(*(y * 8 + x for y, x in product(range(8), repeat=2) if {x, y} & {0, 7}))
# Glyphs are taller than they are wide, so the tile shows best at their sides.
_BESIDE_GLYPH = itemgetter(*(y * _SIDE + x for y in range(6, 35, 2) for x in (5, 7, 9, 30, 32, 34)))
_MIDDLE_MASK = pygame.Mask(_MIDDLE.size, fill=True)
_OUTER_LINES = [
    (pygame.Mask(size, fill=True), place)
    for at in (*range(5), *range(_FACE.w - 5, _FACE.w))
    for size, place in (((_FACE.w, 1), (0, at)), ((1, _FACE.h), (at, 0)))
]


@dataclass(frozen=True)
class Glyph:
    shape: Shape
    colour: Look
    height: float  # The height is a share of the square's.
    contrast: int
    centred: bool


@dataclass(frozen=True)
class Square:
    tile: Look
    ground: Look
    flat: bool  # A flat square's rim is mostly the colour of its ground, with no bevel, gap or line.
    glyph: Glyph | None


def opaque(picture: pygame.Surface, area: pygame.Rect) -> pygame.Surface:
    """Copy part of a picture of any depth into the one format that the reader works in."""
    part = pygame.Surface(area.size, depth=32)
    if picture.get_flags() & pygame.SRCALPHA:
        part.fill("white")
    part.blit(picture, (0, 0), area)
    return part


def describe(image: pygame.Surface) -> Square:
    image = pygame.transform.smoothscale(image, (_SIDE, _SIDE))
    ground = _ground(image)
    rim = [
        value for channel in _channels(pygame.transform.smoothscale(image, (8, 8))) for value in _RIM(channel)
    ]
    weight = 1 / sqrt(2 * len(rim))
    tile = [value * weight for value in rim] + [value / sqrt(6) for value in ground]
    steps = sorted(abs(value - ground[3 * at // len(rim)]) for at, value in enumerate(rim))
    colour = tuple(value / sqrt(3) for value in ground)
    return Square(
        tuple(tile), colour, steps[len(steps) * 3 // 5] < 6, _glyph(image.subsurface(_FACE), ground)
    )


def nearest(look: Look, others: list[Look], otherwise: float = 255) -> float:
    return min([dist(look, other) for other in others], default=otherwise)


def _channels(image: pygame.Surface) -> list[bytes]:
    data = pygame.image.tobytes(image, "RGBA")
    return [data[channel::4] for channel in range(3)]


def _ground(image: pygame.Surface) -> list[int]:
    """The commonest colour beside the glyph: the middle of the third of those pixels that are most alike."""
    pixels = sorted(zip(*map(_BESIDE_GLYPH, _channels(image)), strict=True), key=sum)
    sums, third = list(map(sum, pixels)), len(pixels) // 3
    start = min(range(2 * third), key=lambda at: sums[at + third] - sums[at])
    return [sorted(channel)[third // 2] for channel in zip(*pixels[start : start + third], strict=True)]


def _glyph(face: pygame.Surface, ground: list[int]) -> Glyph | None:
    lighter, darker = face.copy(), face.copy()
    darker.fill(ground)
    lighter.blit(darker, (0, 0), special_flags=pygame.BLEND_RGB_SUB)
    darker.blit(face, (0, 0), special_flags=pygame.BLEND_RGB_SUB)
    lighter.blit(darker, (0, 0), special_flags=pygame.BLEND_RGB_ADD)
    ink = pygame.transform.grayscale(lighter)
    contrast = max(_channels(ink.subsurface(_MIDDLE))[0])
    if contrast < _FAINTEST_INK:
        return None
    inked = pygame.mask.from_threshold(ink, "black", [round(contrast * 0.4)] * 3)
    inked.invert()
    # A bevel or a grid line may touch the glyph, and is told from it by running the length of a side.
    for line, place in [side for side in _OUTER_LINES if inked.overlap_area(*side) > 0.8 * _FACE.w]:
        inked.erase(line, place)
    kept = pygame.Mask(_FACE.size)
    for part in inked.connected_components(3):
        if part.overlap(_MIDDLE_MASK, _MIDDLE.topleft):
            kept.draw(part, (0, 0))
    if not (parts := kept.get_bounding_rects()):
        return None
    bounds = parts[0].unionall(parts)
    colour = pygame.transform.average_color(kept.to_surface(face.copy(), setcolor=None))[:3]
    share = kept.count() / (_FACE.w * _FACE.h)
    mean = tuple(value / share / sqrt(3) for value in colour)
    centred = dist(bounds.center, face.get_rect().center) < _SIDE / 6 and max(bounds.size) < _FACE.w
    return Glyph(shape_of(ink.subsurface(bounds)), mean, bounds.h / _SIDE, contrast, centred)
