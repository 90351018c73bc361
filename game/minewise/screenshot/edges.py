"""A picture's long upright edges, and the spacings at which they repeat.

Level edges are the upright edges of the transposed picture. A line of pixels is held as the bits of
one integer, so that Python works on a whole line at once.
"""

import cmath
from dataclasses import dataclass
from functools import reduce
from math import ceil, tau
from operator import and_
from statistics import median

import pygame

from minewise.base.jobs import Job

_BAND = 3  # This many lines of pixels are averaged into one band, which calms JPEG noise.
_STRIP = 16 * _BAND
_FAINTEST = 3  # The step is tiny because a chequered board's two shades may be hardly further apart.
_BITS = b"0" * _FAINTEST + b"1" * (256 - _FAINTEST)
SMALLEST_SQUARE = 8
# Each row gives the length of edge that counts as a wall, for a range of spacings.
_WALL_LENGTHS = (6, SMALLEST_SQUARE, 14), (9, 14, 24), (15, 24, 44), (27, 44, 80), (48, 80, 260)


@dataclass(frozen=True)
class Ruling:
    """Evenly spaced lines across one axis."""

    origin: float
    spacing: float

    def at(self, line: float) -> float:
        return self.origin + line * self.spacing


@dataclass(frozen=True)
class Edges:
    width: int
    rising: list[int]  # For each band, bit x is set where the picture grows lighter at x.
    falling: list[int]

    def spanning(self, top: float, bottom: float) -> int:
        """The edges that run unbroken from one height to another."""
        first = min(max(0, round(top / _BAND)), len(self.rising) - 1)
        bands = slice(first, max(first + 1, round(bottom / _BAND)))
        return reduce(and_, self.rising[bands]) | reduce(and_, self.falling[bands])

    def spacings_job(self) -> Job[dict[int, float]]:
        """The distances at which edges repeat, each with how much it stands out from those near it."""
        found = {}
        for length, least, most in _WALL_LENGTHS:
            tops = range(0, len(self.rising) * _BAND - length, length // 2)
            lines = [line for top in tops if (line := self.spanning(top, top + length))]
            repeats = {}
            for distance in range(least * 2 // 3, most * 4 // 3 + 1):
                repeats[distance] = sum((line & line >> distance).bit_count() for line in lines)
                yield
            for distance in range(least, min(most, self.width // 3)):
                before = [repeats[at] for at in range(distance * 2 // 3, distance)]
                after = [repeats[at] for at in range(distance, distance * 4 // 3 + 1)]
                if after[0] >= max(before[-2:] + after[:3]):
                    found[distance] = float(after[0] - max(median(before), median(after))) * length
        return {distance: height for distance, height in found.items() if height > 0}

    def ruling_job(
        self, spacing: float, across: tuple[float, float], down: tuple[float, float]
    ) -> Job[Ruling]:
        """Fit lines of about this spacing to the edges in a part of the picture."""
        left, right = max(0, int(across[0] - spacing / 5)), min(self.width, int(across[1] + spacing / 5))
        tops = range(int(down[0]), int(down[1]), ceil(spacing / 4))
        lines = "".join(f"{self.spanning(top, top + spacing * 0.6):0{self.width}b}"[::-1] for top in tops)
        yield
        # Squaring lets the lines that cross the whole board outweigh the strokes of digits.
        weights = [(x + 0.5, n * n) for x in range(left, right) if (n := lines[x :: self.width].count("1"))]

        def wave(spacing: float) -> complex:
            return sum(cmath.rect(weight, tau * x / spacing) for x, weight in weights)

        step = spacing * spacing / (right - left) / 5
        for reach in (ceil(max(1, spacing / 30) / step), 2, 2):
            fits = {}
            for tried in (spacing + step * steps for steps in range(-reach, reach + 1)):
                fits[tried] = abs(wave(tried)) + abs(wave(tried / 2))
                yield
            spacing, step = max(fits, key=fits.__getitem__), step / 4
        return Ruling(cmath.phase(wave(spacing)) / tau * spacing, spacing)


def edges_job(picture: pygame.Surface, transposed: bool) -> Job[Edges]:
    width, height = picture.get_size()[:: -1 if transposed else 1]
    edges = Edges(width, [], [])
    for top in range(0, height - _BAND + 1, _STRIP):
        bands = min(_STRIP, height - top) // _BAND
        if transposed:
            strip = pygame.transform.rotate(picture.subsurface(top, 0, bands * _BAND, width), 90)
            strip = pygame.transform.flip(strip, False, True)
        else:
            strip = picture.subsurface(0, top, width, bands * _BAND)
        grey = pygame.transform.grayscale(pygame.transform.smoothscale(strip, (width, bands)))
        for found, lighter, darker in ((edges.rising, 2, 0), (edges.falling, 0, 2)):
            change = grey.subsurface(lighter, 0, width - 2, bands).copy()
            change.blit(grey, (-darker, 0), special_flags=pygame.BLEND_RGB_SUB)
            _sharpen(change)
            bits = pygame.image.tobytes(change, "RGBA")[::4].translate(_BITS)
            found += (int(bits[at : at + width - 2][::-1], 2) << 1 for at in range(0, len(bits), width - 2))
        yield
    return edges


def _sharpen(change: pygame.Surface) -> None:
    """Take away a gradient, which is as steep on both sides of a pixel, and the blur beside a strong edge."""
    gradient, blur = change.copy(), change.copy()
    for around, reach, keep in ((gradient, 3, pygame.BLEND_RGB_MIN), (blur, 1, pygame.BLEND_RGB_MAX)):
        around.scroll(reach)
        around.blit(change, (-reach, 0), special_flags=keep)
    blur.fill((10, 10, 10), special_flags=pygame.BLEND_RGB_SUB)  # Faint edges are left whole.
    blur.fill((128, 128, 128), special_flags=pygame.BLEND_RGB_MULT)
    gradient.blit(blur, (0, 0), special_flags=pygame.BLEND_RGB_MAX)
    change.blit(gradient, (0, 0), special_flags=pygame.BLEND_RGB_SUB)


def any_between(line: int, left: float, right: float) -> bool:
    start = max(0, round(left))
    return bool(line >> start & (1 << max(0, round(right) - start)) - 1)
