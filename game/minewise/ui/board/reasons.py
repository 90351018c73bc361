"""A reason drawn on the board: the dimming, ringed numbers, counted groups and ghosts."""

from collections.abc import Sequence
from functools import lru_cache

import pygame

from minewise.engine.game import EIGHT, FLAG, ZERO
from minewise.engine.grid import Square
from minewise.solver.explanation import Page
from minewise.ui import text
from minewise.ui.board.camera import Camera
from minewise.ui.board.groups import draw_counts, draw_group
from minewise.ui.board.overlays import stamp
from minewise.ui.sprites import blit_centred, dim, rounded_box, sprite
from minewise.ui.theme import Theme

_LAYERS = {"group": 0, "known": 1, "odds": 1, "look": 2, "clash": 4, "doubt": 4}  # The others are at 3.
_SMALLEST_LABELLED = 16  # Under so many pixels a square, no label could be read.


def draw_page(
    surface: pygame.Surface, camera: Camera, theme: Theme, page: Page, cells: Sequence[int]
) -> None:
    """`cells` are the game's, row after row."""
    if page.dim and page.marks:
        _dim_around(surface, camera, {square for mark in page.marks for square in mark.squares})
    size, marks = camera.size, sorted(page.marks, key=lambda mark: _LAYERS.get(mark.role, 3))
    ringed = {square for mark in marks if mark.role == "clue" for square in mark.squares}
    outlined: set[Square] = set()
    for mark in marks:
        role, squares, tone, label = mark
        tone %= len(theme.tones)
        if role == "group":
            draw_group(surface, camera, theme, mark, cells, inner=not outlined.isdisjoint(squares))
            outlined.update(squares)
        elif role == "clue":
            for row, col in squares:
                shown = cells[row * camera.cols + col]
                digit = shown - ZERO if label and ZERO < shown <= EIGHT else 0
                stamp(surface, camera, _clue(theme, size, tone, digit, label), [(row, col)])
        elif role == "known":
            unset = [(row, col) for row, col in squares if cells[row * camera.cols + col] != FLAG]
            stamp(surface, camera, _pale_flag(theme, size), unset)
        elif role == "odds":
            stamp(surface, camera, _figure(theme, size, label, better=bool(tone)), squares)
        elif role == "look":
            stamp(surface, camera, sprite("marks/frame", size, tint=theme.highlight), squares)
        elif role == "clash":  # A number that the words name keeps its own colour.
            stamp(surface, camera, sprite(theme.picture("marks/clash"), size), set(squares) - ringed)
            stamp(surface, camera, _cross(size), ringed.intersection(squares))
        elif role != "lit":
            stamp(surface, camera, sprite(theme.picture(f"marks/{role}"), size), squares)
            if label and size >= _SMALLEST_LABELLED:
                stamp(surface, camera, _turn(theme, size, label), squares)
    if size >= _SMALLEST_LABELLED:
        draw_counts(surface, camera, theme, marks)


def _dim_around(surface: pygame.Surface, camera: Camera, squares: set[Square]) -> None:
    area = camera.board.clip(surface.get_clip())
    places = [place for square in squares if (place := camera.rect_of(square).clip(area))]
    bright = [(surface.subsurface(place).copy(), place) for place in places]
    dim(surface, area)
    surface.blits(bright, False)


@lru_cache(maxsize=48)
def _clue(theme: Theme, size: int, tone: int, digit: int, need: str) -> pygame.Surface:
    """A ring or, for a reduced number, its own digit made small and pointing at what it still needs."""
    ring = sprite(f"marks/ring-{tone}", size, tint=theme.tones[tone])
    if not digit or size < _SMALLEST_LABELLED:
        return ring
    image = pygame.Surface((size, size), pygame.SRCALPHA)
    image.fill(theme.open_square, image.get_rect().inflate(-2, -2))
    image.blit(ring, (0, 0))
    left = text.label(need, text.rounded_size(size * 0.56), theme.numbers[int(need) - 1], True)
    blit_centred(image, left, (round(size * 0.54), round(size * 0.6)))
    tag = pygame.Rect(0, 0, round(size * 0.58), round(size * 0.38))
    rounded_box(image, theme.shade, tag, size // 8)
    rounded_box(image, theme.tones[tone], tag.inflate(-2, -2), size // 8)
    was = text.label(str(digit), text.rounded_size(size * 0.38), theme.shade, True)
    blit_centred(image, was, (round(size * 0.16), tag.centery))
    blit_centred(image, sprite("marks/arrow", size // 4, tint=theme.shade), (round(size * 0.41), tag.centery))
    return image


@lru_cache(maxsize=8)
def _figure(theme: Theme, size: int, label: str, better: bool) -> pygame.Surface:
    """A percentage on a covered square. The better of two is bright."""
    image = pygame.Surface((size, size), pygame.SRCALPHA)
    box = image.get_rect().inflate(-size // 10, -size // 10)
    rounded_box(image, theme.shade, box, size // 6)
    if better:
        rounded_box(image, theme.lamp, box.inflate(-4, -4), size // 7)
    words, share = (label, 0.32) if size >= 40 else (label.rstrip("%"), 0.46)
    ink = theme.shade if better else theme.light
    blit_centred(image, text.label(words, text.rounded_size(size * share), ink, True), box.center)
    return image


@lru_cache(maxsize=4)
def _pale_flag(theme: Theme, size: int) -> pygame.Surface:
    image = sprite(theme.picture("flag"), size).copy()
    image.set_alpha(170)
    return image


@lru_cache(maxsize=4)
def _cross(size: int) -> pygame.Surface:
    image = pygame.Surface((size, size), pygame.SRCALPHA)
    cross = sprite("marks/cross", size // 2)
    image.blit(cross, cross.get_rect(topright=(size, 0)))
    return image


@lru_cache(maxsize=32)
def _turn(theme: Theme, size: int, label: str) -> pygame.Surface:
    """A ghost's place in the order of the argument."""
    image, side = pygame.Surface((size, size), pygame.SRCALPHA), round(size * 0.46)
    disc = pygame.Rect(size - side, size - side, side, side)
    rounded_box(image, theme.shade, disc, side)
    rounded_box(image, theme.light, disc.inflate(-2, -2), side)
    height = text.rounded_size(size * (0.38 if len(label) == 1 else 0.28))
    blit_centred(image, text.label(label, height, theme.shade, True), disc.center)
    return image
