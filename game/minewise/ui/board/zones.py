"""A zone of covered squares: one tinted outline round it, and a label with the mines that it holds."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations, product

import pygame

from minewise.base.i18n import tr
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
    theme: Theme, mark: Mark, patch: Sequence[pygame.Rect], *, inner: bool, whole: bool
) -> tuple[pygame.Surface, Point]:
    """A patch's picture and its centre. An `inner` one leaves room for another zone's outline."""
    area, size = patch[0].unionall(patch), patch[0].w
    places = frozenset(((square.x - area.x) // size, (square.y - area.y) // size) for square in patch)
    # The tokens of a long zone are beads on a rail through all its squares, so they seem to pick none.
    railed = whole and len(patch) > 2 and mark.mines > 0
    return _outline(theme, size, mark.tone, places, inner, 235 if mark.mines else 150, railed), area.center


@lru_cache(maxsize=32)
def _outline(
    theme: Theme, size: int, tone: int, places: frozenset[Point], inner: bool, alpha: int, railed: bool
) -> pygame.Surface:
    across, down = (max(line) + 1 for line in zip(*places, strict=True))
    colour, side = theme.tones[tone], size * _OVERSAMPLE
    image = pygame.Surface((across * side, down * side), pygame.SRCALPHA)
    blocks = [
        pygame.Rect(x * side, y * side, wide * side, high * side)
        for (x, y), wide, high in product(places, (1, 2), (1, 2))
        if places.issuperset(product(range(x, x + wide), range(y, y + high)))
    ]
    start, edge, width = side // (7 if inner else 32), max(2, side // 40), max(3, side // 16)
    tint = (*pygame.Color(mix(colour, theme.light, 0.2))[:3], alpha // 2 if inner else alpha)
    for inset, ink in ((start, theme.shade), (start + edge, colour), (start + edge + width, tint)):
        for block in blocks:
            pygame.draw.rect(image, ink, block.inflate(-2 * inset, -2 * inset), 0, max(2, side // 4 - inset))
    dark = mix(colour, theme.shade, 0.45)
    for block in (block for block in blocks if block.w != block.h):
        # The seam lets its squares be counted.
        seam = pygame.Rect(0, 0, *(edge if long > side else side - 2 * inset for long in block.size))
        image.fill(dark, seam.move_to(center=block.center))
        if railed:
            rail = block.inflate(-side, -side)
            pygame.draw.line(image, dark, rail.topleft, rail.bottomright, width)
            for end in (rail.topleft, rail.bottomright):
                pygame.draw.circle(image, dark, end, side // 10)
    return pygame.transform.smoothscale(image, (across * size, down * size))


@lru_cache(maxsize=16)
def token(theme: Theme, side: int, tone: int) -> pygame.Surface:
    """One mine of a zone, on the shape that tells that zone from the others."""
    image = sprite(f"marks/badge-{tone}", side, tint=theme.tones[tone]).copy()
    blit_centred(image, sprite(theme.picture("mine"), side * 7 // 8), image.get_rect().center)
    return image


def labels(
    theme: Theme, mark: Mark, patches: Sequence[Sequence[pygame.Rect]]
) -> list[tuple[pygame.Surface, Point]]:
    """A zone's tokens and its limit, with their centres. They keep to the zone's own squares."""
    squares, size = [square for patch in patches for square in patch], patches[0][0].w
    if not mark.mines:
        return []
    if len(patches) > 1:  # No one place lies between its squares, so each shows that it may be a mine.
        image, places = _maybe(theme, size, mark.tone), [square.center for square in squares]
    else:
        image, places = token(theme, round(size * 0.62), mark.tone), _seams(squares, mark.mines)
    if mark.role != "at_most":
        return [(image, place) for place in places]
    (x, y), limit = places[0], _limit(theme, size, tr("max {n}", n=mark.mines))
    return [*((image, (left, top - size // 8)) for left, top in places), (limit, (x, y + size // 4))]


def _seams(squares: Sequence[pygame.Rect], count: int) -> list[Point]:
    """So many of the places where two squares meet, from the middle outwards."""
    pairs = (one.union(other) for one, other in combinations(squares, 2))
    seams = [pair.center for pair in pairs if pair.w * pair.h == 2 * squares[0].w ** 2]
    middle = sum(map(pygame.Vector2, seams), pygame.Vector2()) / len(seams)
    return sorted(seams, key=middle.distance_to)[:count]


@lru_cache(maxsize=8)
def _maybe(theme: Theme, size: int, tone: int) -> pygame.Surface:
    """A faint token with a question mark."""
    faint = token(theme, round(size * 0.5), tone).copy()
    faint.set_alpha(150)
    question = text.label("?", text.rounded_size(size * 0.46), theme.shade, True)
    image = pygame.Surface((faint.width + question.width, question.height), pygame.SRCALPHA)
    image.blit(faint, faint.get_rect(midleft=image.get_rect().midleft))
    image.blit(question, (faint.width, 0))
    return image


@lru_cache(maxsize=8)
def _limit(theme: Theme, size: int, limit: str) -> pygame.Surface:
    words = text.label(limit, text.rounded_size(size * 0.28), theme.light, True)
    image = pygame.Surface((words.get_width() + size // 5, round(size * 0.34)), pygame.SRCALPHA)
    rounded_box(image, theme.shade, image.get_rect(), size // 6)
    blit_centred(image, words, image.get_rect().move(0, -(size // 64)).center)
    return image
