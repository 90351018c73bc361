"""A zone of covered squares: one tinted outline round it, and a label with the mines that it holds."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations_with_replacement, product

import pygame

from minewise.base.i18n import tr, tr_n
from minewise.solver.explanation import Mark
from minewise.ui import text
from minewise.ui.inputs import Point
from minewise.ui.sprites import blit_centred, rounded_box, sprite
from minewise.ui.theme import Theme, mix

_OVERSAMPLE = 2


def patches(squares: Sequence[pygame.Rect]) -> list[list[pygame.Rect]]:
    """Split a zone into runs of squares that share a side."""
    found: list[list[pygame.Rect]] = []
    for square in squares:
        cross = square.inflate(2, 0), square.inflate(0, 2)
        met = [patch for patch in found if any(other.collidelist(cross) >= 0 for other in patch)]
        found = [patch for patch in found if patch not in met]
        found.append([square, *(other for patch in met for other in patch)])
    return found


def outline(
    theme: Theme, mark: Mark, squares: Sequence[pygame.Rect], *, inner: bool
) -> tuple[pygame.Surface, Point]:
    """Return a zone's outline and its centre. An `inner` outline leaves room for another zone's."""
    area, size = squares[0].unionall(squares), squares[0].w
    places = frozenset(((square.x - area.x) // size, (square.y - area.y) // size) for square in squares)
    return _outline(theme, size, mark.tone, places, inner, 235 if mark.mines else 110), area.center


def _blocks(places: frozenset[Point], side: int) -> list[pygame.Rect]:
    """The squares, and each pair or four of them that make a rectangle."""
    return [
        pygame.Rect(x * side, y * side, wide * side, high * side)
        for (x, y), wide, high in product(places, (1, 2), (1, 2))
        if places.issuperset(product(range(x, x + wide), range(y, y + high)))
    ]


@lru_cache(maxsize=32)
def _outline(
    theme: Theme, size: int, tone: int, places: frozenset[Point], inner: bool, alpha: int
) -> pygame.Surface:
    across, down = (max(line) + 1 for line in zip(*places, strict=True))
    colour, side = theme.tones[tone], size * _OVERSAMPLE
    image = pygame.Surface((across * side, down * side), pygame.SRCALPHA)
    start, edge, width = side // (7 if inner else 32), max(2, side // 40), max(3, side // 14)
    inside, tint = start + edge + width, pygame.Color(mix(colour, theme.light, 0.2))[:3]
    for inset, ink in ((start, theme.shade), (start + edge, colour), (inside, (*tint, alpha // (1 + inner)))):
        for block in _blocks(places, side):
            pygame.draw.rect(image, ink, block.inflate(-2 * inset, -2 * inset), 0, max(2, side // 4 - inset))
    for block in _blocks(places, side):  # The seams let the zone's squares be counted.
        if block.w != block.h:
            seam = pygame.Rect(0, 0, *(edge if long > side else side - 2 * inside for long in block.size))
            image.fill(mix(colour, theme.shade, 0.45), seam.move_to(center=block.center))
    return pygame.transform.smoothscale(image, (across * size, down * size))


@lru_cache(maxsize=16)
def token(theme: Theme, side: int, tone: int) -> pygame.Surface:
    """One mine of a zone, on the shape that tells that zone from the others."""
    image = sprite(f"marks/badge-{tone}", side, tint=theme.tones[tone]).copy()
    blit_centred(image, sprite("mine", side * 7 // 8), image.get_rect().center)
    return image


def labels(theme: Theme, mark: Mark, squares: Sequence[pygame.Rect]) -> list[tuple[pygame.Surface, Point]]:
    """A zone's labels, with their centres. They keep to its own squares, and must seem to pick none."""
    size, area, mines, tone = squares[0].w, squares[0].unionall(squares), mark.mines, mark.tone
    places, limited = (
        sorted((square.center for square in squares), key=lambda at: at[::-1]),
        mark.role == "at_most",
    )
    words = tr("max {n}", n=mines) if limited else tr_n("{n} mine", "{n} mines", mines)
    if mines == len(squares):  # Every square could be a mine.
        return [(_written(theme, size, tone, tr("fits"), "1"), place) for place in places]
    if len(patches(squares)) > 1:  # No one place lies between its squares, so each is labelled.
        lines = [(words, tr("in total"))] * len(places)
        if mines == 1 and not limited:
            lines = [(tr("maybe"), tr("here")), *[(tr("or"), tr("here"))] * (len(places) - 1)]
        return [(_written(theme, size, tone, *own), place) for own, place in zip(lines, places, strict=True)]
    if len(squares) == 2 and not limited:
        return [(token(theme, round(size * 0.62), tone), area.center)]
    blocks = (one.union(other) for one, other in combinations_with_replacement(squares, 2))
    places = [block.center for block in blocks if block.w * block.h <= 2 * size**2]
    return [
        (_worded(theme, size, tone, mines, words), min(places, key=pygame.Vector2(area.center).distance_to))
    ]


def _letters(words: str, height: float, widest: float, colour: str) -> pygame.Surface:
    width = text.label(words, text.rounded_size(height), colour, True).width
    return text.label(words, text.rounded_size(height * min(1, widest / width)), colour, True)


@lru_cache(maxsize=16)
def _written(theme: Theme, size: int, tone: int, first: str, second: str) -> pygame.Surface:
    """Two lines of words on one square."""
    image = pygame.Surface((size, size), pygame.SRCALPHA)
    for line, down in ((first, 0.35), (second, 0.63)):
        blit_centred(
            image, _letters(line, size * 0.3, size * 0.8, theme.shade), (size // 2, round(size * down))
        )
    if tone:  # The first zone needs no shape to tell it from the others.
        image.blit(sprite(f"marks/badge-{tone}", size // 4, tint=theme.tones[tone]), (0, 0))
    return image


@lru_cache(maxsize=16)
def _caption(theme: Theme, size: int, words: str) -> pygame.Surface:
    letters = _letters(words, size * 0.27, size, theme.light)
    image = pygame.Surface((letters.width + size // 7, round(size * 0.33)), pygame.SRCALPHA)
    rounded_box(image, theme.shade, image.get_rect(), size // 6)
    blit_centred(image, letters, image.get_rect().move(0, -(size // 64)).center)
    return image


@lru_cache(maxsize=16)
def _worded(theme: Theme, size: int, tone: int, mines: int, words: str) -> pygame.Surface:
    """A token for each mine, over a caption."""
    caption, side = _caption(theme, size, words), round(size * 0.44)
    step = min(side * 7 // 8, (max(caption.width, size) - side) // max(mines - 1, 1))
    row = side + step * (mines - 1)
    image = pygame.Surface((max(caption.width, row), side * 7 // 8 + caption.height), pygame.SRCALPHA)
    image.fblits([(token(theme, side, tone), ((image.width - row) // 2 + n * step, 0)) for n in range(mines)])
    image.blit(caption, caption.get_rect(midbottom=image.get_rect().midbottom))
    return image
