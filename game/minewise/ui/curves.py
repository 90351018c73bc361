"""Smooth lines for graphs."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import pygame

_OVERSAMPLE = 2


class Curve(NamedTuple):
    points: Sequence[tuple[float, float]]  # From (0, 0) at the bottom left to (1, 1).
    colour: str
    filled: bool = False
    dashed: bool = False
    dots: int = 0  # On so many of its last points.


def curves_image(size: tuple[int, int], curves: Sequence[Curve], width: int, rim: int) -> pygame.Surface:
    """Drawn large and scaled down, since pygame has no smooth thick line. `rim` is left clear for dots."""
    size = max(size[0], 1), max(size[1], 1)
    big = pygame.Surface((size[0] * _OVERSAMPLE, size[1] * _OVERSAMPLE), pygame.SRCALPHA)
    big.fill((*pygame.Color(curves[-1].colour)[:3], 0))
    width *= _OVERSAMPLE
    plot = big.get_rect().inflate(-2 * rim * _OVERSAMPLE, -max(2 * rim * _OVERSAMPLE, width))
    lines = [[(plot.x + plot.w * x, plot.bottom - plot.h * y) for x, y in curve.points] for curve in curves]
    for curve, spots in zip(curves, lines, strict=True):
        if curve.filled:
            under = [(spots[0][0], plot.bottom), *spots, (spots[-1][0], plot.bottom)]
            pygame.draw.polygon(big, (*pygame.Color(curve.colour)[:3], 44), under)
    for curve, spots in zip(curves, lines, strict=True):
        for start, end in pairwise(spots):
            if not (curve.dashed and start[0] // (4 * width) % 2):
                pygame.draw.line(big, curve.colour, start, end, width)
        for place, spot in enumerate(() if curve.dashed else spots):
            pygame.draw.circle(
                big, curve.colour, spot, width * (1.5 if len(spots) - place <= curve.dots else 0.5)
            )
    return pygame.transform.smoothscale(big, size)
