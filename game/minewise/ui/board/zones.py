"""A zone of covered squares: one tinted outline round it, and a label with the mines that it holds."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations, combinations_with_replacement, product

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
    """A picture and its centre. An `inner` outline leaves room for another zone's."""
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


def _joints(squares: Sequence[pygame.Rect]) -> tuple[list[pygame.Rect], list[Point]]:
    """Where a zone's patches come close: rows of three with a gap in the middle, and shared corners."""
    side, parts = squares[0].w, patches(squares)
    pairs = [one.union(other) for some, more in combinations(parts, 2) for one, other in product(some, more)]
    gaps = [pair for pair in pairs if pair.w * pair.h == 3 * side**2]
    return gaps, [pair.center for pair in pairs if pair.w == pair.h == 2 * side]


@lru_cache(maxsize=32)
def _outline(
    theme: Theme, size: int, tone: int, places: frozenset[Point], inner: bool, alpha: int
) -> pygame.Surface:
    """Squares that share no side are joined too: through a corner, or by running on round a number."""
    across, down = (max(line) + 1 for line in zip(*places, strict=True))
    colour, side = theme.tones[tone], size * _OVERSAMPLE
    image = pygame.Surface((across * side, down * side), pygame.SRCALPHA)
    gaps, corners = _joints([pygame.Rect(x * side, y * side, side, side) for x, y in places])
    joined = places.union((gap.centerx // side, gap.centery // side) for gap in gaps)
    start, edge, width = side // (7 if inner else 32), max(2, side // 40), max(3, side // 14)
    inside, tint = start + edge + width, pygame.Color(mix(colour, theme.light, 0.2))[:3]
    for inset, ink in ((start, theme.shade), (start + edge, colour), (inside, (*tint, alpha // (1 + inner)))):
        for block in _blocks(joined, side):
            pygame.draw.rect(image, ink, block.inflate(-2 * inset, -2 * inset), 0, max(2, side // 4 - inset))
        for corner in corners:
            pygame.draw.circle(image, ink, corner, side // 4 - inset)
    for gap in gaps:  # The number between two of its squares shows through.
        shrunk = (side - 2 * inside if length == side else side for length in gap.size)
        image.fill((*tint, 40), pygame.Rect(0, 0, *shrunk).move_to(center=gap.center))
    for block in _blocks(places, side):  # The seams let its squares be counted.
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


def label(
    theme: Theme, mark: Mark, squares: Sequence[pygame.Rect], room: pygame.Rect
) -> tuple[pygame.Surface, Point]:
    """A zone's label and its centre. Only between just two squares can a bare token seem to pick neither."""
    size, area, whole = squares[0].w, squares[0].unionall(squares), len(patches(squares)) == 1
    words = tr_n("{n} mine", "{n} mines", mark.mines)
    if mark.role == "at_most":
        words = tr("max {n}", n=mark.mines)
    elif whole and len(squares) == 2:
        return token(theme, round(size * 0.62), mark.tone), area.center
    gaps, corners = _joints(squares)
    if gaps or corners:  # A token would pick one patch, so the words alone go on the line that joins them.
        joint = corners[0] if corners else gaps[0].center
        if not corners:  # Below the number, unless that is the edge of the room.
            joint = joint[0], joint[1] + (size if joint[1] + size < room.bottom else -size) // 2
        return _caption(theme, size, words), joint
    image = _worded(theme, size, mark.tone, mark.mines, words)
    # It sits on the square or the seam that is nearest the zone's middle.
    blocks = (one.union(other) for one, other in combinations_with_replacement(squares, 2))
    places = [block.center for block in blocks if block.w * block.h <= 2 * size**2]
    return image, min(places, key=pygame.Vector2(area.center).distance_to)


@lru_cache(maxsize=16)
def _caption(theme: Theme, size: int, words: str) -> pygame.Surface:
    letters = text.label(words, text.rounded_size(size * 0.27), theme.light, True)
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
