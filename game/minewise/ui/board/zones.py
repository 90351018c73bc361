"""A zone of covered squares: one tinted outline round it, and a label with the mines that it holds."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product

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
    theme: Theme, mark: Mark, patch: Sequence[pygame.Rect], *, inner: bool, unsure: bool
) -> tuple[pygame.Surface, Point]:
    """A patch's picture and its centre. An `inner` one leaves room for another zone's outline.

    The squares of an `unsure` one get question marks, lest its label seem to pick one of them.
    """
    area, size = patch[0].unionall(patch), patch[0].w
    places = frozenset(((square.x - area.x) // size, (square.y - area.y) // size) for square in patch)
    return _outline(theme, size, mark.tone, places, inner, 235 if mark.mines else 70, unsure), area.center


@lru_cache(maxsize=32)
def _outline(
    theme: Theme, size: int, tone: int, places: frozenset[Point], inner: bool, alpha: int, unsure: bool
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
    for block in blocks:  # The seams, so that its squares can still be counted.
        if block.w != block.h:
            seam = pygame.Rect(0, 0, *(edge if long > side else side - 2 * inset for long in block.size))
            image.fill(mix(colour, theme.shade, 0.3), seam.move_to(center=block.center))
    image = pygame.transform.smoothscale(image, (across * size, down * size))
    question = text.label("?", text.rounded_size(size * 0.4), mix(colour, theme.shade, 0.7), True)
    for x, y in places if unsure else ():
        blit_centred(image, question, (x * size + size // 2, y * size + size // 2))
    return image


@lru_cache(maxsize=16)
def token(theme: Theme, side: int, tone: int) -> pygame.Surface:
    """One mine of a zone, on the shape that tells that zone from the others."""
    image = sprite(f"marks/badge-{tone}", side, tint=theme.tones[tone]).copy()
    blit_centred(image, sprite(theme.picture("mine"), side * 7 // 8), image.get_rect().center)
    return image


def label(theme: Theme, size: int, mark: Mark, *, split: bool) -> pygame.Surface:
    """A `split` zone's label is slim, as it has to fit between two numbers."""
    words = {"at_most": tr("max {n}", n=mark.mines), "at_least": tr("min {n}", n=mark.mines)}
    limit = words.get(mark.role, "")
    if split and limit:
        return _limit(theme, size, limit)
    side = round(size * (0.64 if mark.mines == 1 and not (split or limit) else 0.53))
    tokens = _tokens(theme, side, mark.tone, mark.mines)
    return _stacked(tokens, _limit(theme, size, limit)) if limit else tokens


@lru_cache(maxsize=16)
def _tokens(theme: Theme, side: int, tone: int, mines: int) -> pygame.Surface:
    step = side * 7 // 8
    image = pygame.Surface((side + step * (mines - 1), side), pygame.SRCALPHA)
    image.fblits([(token(theme, side, tone), (place * step, 0)) for place in range(mines)])
    return image


@lru_cache(maxsize=8)
def _limit(theme: Theme, size: int, limit: str) -> pygame.Surface:
    words = text.label(limit, text.rounded_size(size * 0.28), theme.light, True)
    image = pygame.Surface((words.get_width() + size // 5, round(size * 0.34)), pygame.SRCALPHA)
    rounded_box(image, theme.shade, image.get_rect(), size // 6)
    blit_centred(image, words, image.get_rect().move(0, -(size // 64)).center)
    return image


def _stacked(top: pygame.Surface, foot: pygame.Surface) -> pygame.Surface:
    image = pygame.Surface((max(top.width, foot.width), top.height + foot.height * 5 // 6), pygame.SRCALPHA)
    image.blit(top, top.get_rect(midtop=image.get_rect().midtop))
    image.blit(foot, foot.get_rect(midbottom=image.get_rect().midbottom))
    return image


def label_place(
    image: pygame.Surface,
    squares: Sequence[pygame.Rect],
    taken: Sequence[pygame.Rect],
    others: Sequence[pygame.Rect],
    board: pygame.Rect,
) -> pygame.Rect:
    """On a grid line near the zone's middle, and clear of all that is `taken`.

    On just one of the zone's squares, or on `others` that are covered, it would seem to put a mine there.
    """
    area, size = squares[0].unionall(squares), squares[0].w
    points = [
        (area.x + x * size // 2, area.y + y * size // 2)
        for x, y in product(range(2 * area.w // size + 1), range(2 * area.h // size + 1))
        if not (x % 2 and y % 2)
    ]
    middle = sum((pygame.Vector2(square.center) for square in squares), pygame.Vector2()) / len(squares)

    def cost(rect: pygame.Rect) -> tuple[int, float]:
        covered = sum(clip.w * clip.h for other in taken if (clip := rect.clip(other)))
        centre = pygame.Rect(rect.center, (0, 0)).inflate(4, 4)
        picks = (len(centre.collidelistall(squares)) == 1) + (centre.collidelist(others) >= 0)
        return covered * 40 // size**2, middle.distance_to(rect.center) + picks * size * 0.7

    return min((image.get_rect(center=point).clamp(board) for point in points), key=cost)
