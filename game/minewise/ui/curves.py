"""A smooth line for a graph."""

from collections.abc import Sequence
from itertools import pairwise

import pygame

_OVERSAMPLE = 2


def curve_image(
    size: tuple[int, int], points: Sequence[tuple[float, float]], colour: str, width: int, dots: int, rim: int
) -> pygame.Surface:
    """Draw a filled curve large and scale it down, since pygame has no smooth thick line.

    The points run from (0, 0) at the bottom left to (1, 1). The last `dots` of them get a dot, for which
    the `rim` is left clear.
    """
    size, rgb = (max(size[0], 1), max(size[1], 1)), pygame.Color(colour)[:3]
    big = pygame.Surface((size[0] * _OVERSAMPLE, size[1] * _OVERSAMPLE), pygame.SRCALPHA)
    big.fill((*rgb, 0))
    width *= _OVERSAMPLE
    plot = big.get_rect().inflate(-2 * rim * _OVERSAMPLE, -max(2 * rim * _OVERSAMPLE, width))
    spots = [(plot.x + plot.w * x, plot.bottom - plot.h * y) for x, y in points]
    pygame.draw.polygon(big, (*rgb, 44), [(spots[0][0], plot.bottom), *spots, (spots[-1][0], plot.bottom)])
    for start, end in pairwise(spots):
        pygame.draw.line(big, colour, start, end, width)
    for place, spot in enumerate(spots):
        pygame.draw.circle(big, colour, spot, width * (1.5 if len(spots) - place <= dots else 0.5))
    return pygame.transform.smoothscale(big, size)
