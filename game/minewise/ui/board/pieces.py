"""A beat's marks as small pictures, each with its place on the board and its turn to arrive."""

from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import pygame

from minewise.engine.game import COVERED, FLAG
from minewise.engine.grid import Square
from minewise.solver.explanation import ZONES, Beat, Mark
from minewise.ui import text
from minewise.ui.board import zones
from minewise.ui.board.camera import Camera
from minewise.ui.inputs import Point
from minewise.ui.sprites import blit_centred, rounded_box, sprite
from minewise.ui.theme import Theme

_SMALLEST_LABELLED = 20  # On squares smaller than this, a zone's label could not be read.


class Piece(NamedTuple):
    key: Hashable  # A piece with the same key as one in the beat before is already there.
    image: pygame.Surface
    centre: Point
    layer: int
    starts: float = 0.0  # The piece starts to arrive at this share of the beat's motion.
    scale: float = 1.0  # The piece starts to arrive at this size.
    origin: Point | None = None  # The piece flies in from this point.
    pale: bool = False


def pieces_of(beat: Beat, camera: Camera, theme: Theme, cells: Sequence[int]) -> list[Piece]:
    """List a beat's pieces, the lowest first. `cells` are the game's, row after row."""
    pieces = list(_zones(beat, camera, theme))
    focus = beat.focus
    broken = {square for mark in beat.marks if mark.role == "clash" for square in mark.squares}
    for mark in beat.marks:
        for square in mark.squares if mark.role not in (*ZONES, "lit") else ():
            if not (mark.role == "clue" and square in broken):  # A broken number's red frame is ring enough.
                own = _on_square(mark, square, cells[square[0] * camera.cols + square[1]], camera, theme)
                pieces += (piece._replace(pale=beat.dim and square not in focus) for piece in own)
    return sorted(pieces, key=lambda piece: piece.layer)


def _on_square(mark: Mark, square: Square, shown: int, camera: Camera, theme: Theme) -> Iterator[Piece]:
    role, size, rect = mark.role, camera.size, camera.rect_of(square)
    key, tone = (role, square, mark.tone), theme.tones[mark.tone]
    if role == "clue":
        yield Piece(key, sprite("marks/ring", size, tint=tone), rect.center, 2, scale=1.8)
        if mark.label:
            tag = _tag(theme, size, tone, mark.label)
            yield Piece(key, tag, tag.get_rect(center=rect.topright).clamp(camera.board).center, 5, 0.3)
    elif role == "known" and shown == FLAG:
        yield Piece(key, sprite("marks/glow", size, tint=theme.light), rect.center, 1, 0.15)
    elif role == "clash" and shown == COVERED:  # A supposition is struck out.
        yield Piece(key, sprite("marks/cross", size * 3 // 5), rect.center, 4, 0.2, 2.0)
    elif role == "look":
        yield Piece(key, sprite("marks/frame", size, tint=theme.highlight), rect.center, 2, scale=1.4)
    elif role == "odds":
        yield Piece(key, _figure(theme, size, mark.label, better=bool(mark.tone)), rect.center, 3, 0.2, 0.4)
    else:
        image = sprite(theme.picture(f"marks/{'mine' if role == 'known' else role}"), size)
        yield Piece(key, image, rect.center, 4 if role in ("clash", "doubt") else 3, 0.4, 0.2)


def _zones(beat: Beat, camera: Camera, theme: Theme) -> Iterator[Piece]:
    size, room, outlined = camera.size, camera.board.clip(camera.window), set[Square]()
    source = camera.rect_of(beat.clue).center if beat.clue else None
    for mark in (mark for mark in beat.marks if mark.role in ZONES):
        squares, key = list(map(camera.rect_of, mark.squares)), (mark.role, mark.squares)
        inner = not outlined.isdisjoint(mark.squares)
        outlined.update(mark.squares)
        for patch in zones.patches(squares):
            yield Piece(key, *zones.outline(theme, mark, patch, inner=inner), 0, 0.2)
        for label, centre in (
            zones.labels(theme, mark, squares) if mark.mines and size >= _SMALLEST_LABELLED else ()
        ):
            yield Piece(key, label, label.get_rect(center=centre).clamp(room).center, 5, 0.45, 0.4, source)


@lru_cache(maxsize=16)
def _tag(theme: Theme, size: int, colour: str, need: str) -> pygame.Surface:
    """An arrow to the mines that a number still needs."""
    image = pygame.Surface((round(size * 0.62), round(size * 0.42)), pygame.SRCALPHA)
    box = image.get_rect()
    rounded_box(image, theme.shade, box, size // 6)
    rounded_box(image, colour, box.inflate(-2, -2), size // 6)
    blit_centred(image, sprite("marks/arrow", size // 4, tint=theme.shade), (box.w * 3 // 10, box.centery))
    digit = text.label(need, text.rounded_size(size * 0.38), theme.shade, True)
    blit_centred(image, digit, (box.w * 7 // 10, box.centery))
    return image


@lru_cache(maxsize=8)
def _figure(theme: Theme, size: int, label: str, better: bool) -> pygame.Surface:
    """A percentage, on a pill that no number of the board looks like. The better of two is bright."""
    ink, face = (theme.shade, theme.lamp) if better else (theme.light, theme.shade)
    words = text.label(label, max(10, text.rounded_size(size * 0.33)), ink, True)
    image = pygame.Surface((words.get_width() + size // 6, words.get_height() + size // 12), pygame.SRCALPHA)
    rounded_box(image, face, image.get_rect(), size // 5)
    blit_centred(image, words, image.get_rect().center)
    return image
