"""Groups of covered squares: one outline round each, and the count of its mines."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations, product

import pygame

from minewise.engine.game import EIGHT, ZERO
from minewise.engine.grid import Square
from minewise.solver.explanation import Mark
from minewise.ui import text
from minewise.ui.board.camera import Camera
from minewise.ui.sprites import rounded_box, sprite
from minewise.ui.theme import Theme

_BOUNDS = {"≤": "at_most", "≥": "at_least"}  # The font has neither sign.
_SIDES = ((-1, 0), (1, 0), (0, -1), (0, 1))
_Point = tuple[float, float]  # A row and a column, which need not be whole.


def draw_group(
    surface: pygame.Surface, camera: Camera, theme: Theme, mark: Mark, cells: Sequence[int], inner: bool
) -> None:
    """An `inner` outline leaves room for another group's. A counted group's runs on past a number."""
    size, tone = camera.size, mark.tone % len(theme.tones)
    gaps = [at for at in _gaps(mark) if ZERO <= cells[at[0] * camera.cols + at[1]] <= EIGHT]
    places = {camera.rect_of(square).topleft: square not in gaps for square in (*mark.squares, *gaps)}
    for (x, y), filled in places.items():
        joined = tuple((x + dx * size, y + dy * size) in places for dy in (-1, 0, 1) for dx in (-1, 0, 1))
        alpha = 0 if not filled else 60 if inner or not mark.label else 165
        surface.blit(_piece(theme, size, tone, joined, inner, alpha), (x, y))


def _gaps(mark: Mark) -> list[Square]:
    """The squares that lie straight between two pieces of a counted group."""
    pieces = _pieces(mark.squares) if mark.label else []
    return [
        ((a[0] + b[0]) // 2, (a[1] + b[1]) // 2)
        for one, other in combinations(pieces, 2)
        for a, b in product(one, other)
        if _apart(a, b) == 4
    ]


@lru_cache(maxsize=64)
def _piece(
    theme: Theme, size: int, tone: int, joined: tuple[bool, ...], inner: bool, alpha: int
) -> pygame.Surface:
    """One square of a group. `joined` says which of the nine squares around it are in the group too."""
    colour, width = theme.tones[tone], max(2, size // 13)
    edge, start = max(1, width // 3), width * 3 // 2 if inner else 0
    image = pygame.Surface((size, size), pygame.SRCALPHA)
    bands = ((start, theme.shade), (start + edge, colour), (start + edge + width, theme.shade))
    for inset, ink in (*bands, (start + 2 * edge + width, (*pygame.Color(colour)[:3], alpha))):
        spans = ((0, inset), (inset, size - 2 * inset), (size - inset, inset))
        for place, ((y, high), (x, wide)) in enumerate(product(spans, spans)):
            if joined[place] and joined[place // 3 * 3 + 1] and joined[3 + place % 3]:
                image.fill(ink, (x, y, wide, high))
    if not (joined[1] or joined[3]):
        image.blit(sprite(f"marks/badge-{tone}", max(6, size // 3), tint=colour), (start, start))
    return image


def draw_counts(surface: pygame.Surface, camera: Camera, theme: Theme, marks: Sequence[Mark]) -> None:
    busy = {square for mark in marks if mark.role != "lit" for square in mark.squares}
    taken: set[_Point] = set()
    for role, squares, tone, label in marks:
        if label and role == "group":
            places = _places(squares, busy, camera)
            taken.add(place := next((place for place in places if place not in taken), places[0]))
            down, across = place[::-1] if camera.turned else place
            count = _count(theme, camera.size, tone % len(theme.tones), label)
            centre = camera.rect_of((0, 0)).move(across * camera.size, down * camera.size).center
            surface.blit(count, count.get_rect(center=centre).clamp(camera.board))


def _places(squares: Sequence[Square], busy: set[Square], camera: Camera) -> list[_Point]:
    """Where a count may stand, best first. On one square, it would seem to put a mine there."""
    pieces = _pieces(squares)
    middle = tuple(sum(line) / len(squares) for line in zip(*squares, strict=True))
    if len(pieces) == 1:
        pairs = [(a, b) for a, b in combinations(squares, 2) if _apart(a, b) == 1]
    else:  # The corner at which two pieces meet.
        across = (pair for one, other in combinations(pieces, 2) for pair in product(one, other))
        pairs = [(a, b) for a, b in across if _apart(a, b) == 2]
    seams = [((a[0] + b[0]) / 2, (a[1] + b[1]) / 2) for a, b in pairs]
    edges = [
        (row + down * 0.62, col + right * 0.62)
        for (down, right), (row, col) in product(_SIDES, squares)
        if (row + down, col + right) not in busy
        and 0 <= row + down < camera.rows
        and 0 <= col + right < camera.cols
    ]
    seams.sort(key=lambda seam: _apart(seam, (middle[0], middle[1])))
    return [*seams, *edges, *squares]


def _apart(one: _Point, other: _Point) -> float:
    """The square of the distance."""
    return (one[0] - other[0]) ** 2 + (one[1] - other[1]) ** 2


def _pieces(squares: Sequence[Square]) -> list[list[Square]]:
    """The runs of squares that share a side."""
    pieces: list[list[Square]] = []
    for square in squares:
        met = [piece for piece in pieces if any(_apart(square, other) == 1 for other in piece)]
        pieces = [piece for piece in pieces if piece not in met]
        pieces.append([square, *(other for piece in met for other in piece)])
    return pieces


@lru_cache(maxsize=32)
def _count(theme: Theme, size: int, tone: int, label: str) -> pygame.Surface:
    """Such as "at most 1 mine", in signs."""
    high = round(size * (0.56 if size >= 40 else 0.68))
    digits = text.label(label.lstrip("≤≥"), text.rounded_size(high * 0.9), theme.shade, True)
    parts = [digits, sprite("marks/pip", high * 3 // 5, tint=theme.shade)]
    if sign := _BOUNDS.get(label[0]):
        parts.insert(0, sprite(f"marks/{sign}", high * 3 // 7, high * 4 // 7, tint=theme.shade))
    gap, pad = max(1, high // 16), high // 5
    image = pygame.Surface(
        (sum(part.get_width() + gap for part in parts) + 2 * pad - gap, high), pygame.SRCALPHA
    )
    rounded_box(image, theme.shade, image.get_rect(), high // 2)
    rounded_box(image, theme.tones[tone], image.get_rect().inflate(-2 * gap, -2 * gap), high // 2)
    x = pad
    for part in parts:
        image.blit(part, part.get_rect(midleft=(x, high // 2)))
        x += part.get_width() + gap
    return image
