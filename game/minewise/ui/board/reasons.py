"""A beat drawn on the board: what does not matter fades, and its marks arrive in turn."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import pygame

from minewise.engine.game import EIGHT, ZERO
from minewise.solver.explanation import Beat
from minewise.ui.board.camera import Camera
from minewise.ui.board.overlays import wash
from minewise.ui.board.pieces import Piece, pieces_of
from minewise.ui.theme import Theme

MOTION_SECONDS = 0.6
_ARRIVAL = 0.45  # One piece takes this share of the motion.
_PALE = 120  # An earlier beat's conclusion has this opacity while the present beat does not need it.
_FADES = (1.0, 1.0, 0.65, 0.3)  # The fade depends on the distance from the reason, in squares.


class Motion(NamedTuple):
    """How far a beat has come, from 0 to 1, in taking the place of the one `before` it."""

    share: float = 1.0
    before: Beat | None = None


def draw_beat(
    surface: pygame.Surface, camera: Camera, theme: Theme, beat: Beat, cells: Sequence[int], motion: Motion
) -> None:
    """Draw a beat's marks on the board. `cells` are the game's, row after row."""
    if beat.dim and beat.marks:
        _fade_around(surface, camera, theme, beat, cells)
    pieces, moving = pieces_of(beat, camera, theme, cells), motion.share < 1
    old = pieces_of(motion.before, camera, theme, cells) if moving and motion.before else []
    were, are = ({piece.key for piece in some} for some in (old, pieces))
    for piece in old:
        if piece.key not in are:  # Pencil marks are rubbed out, and a finished zone goes.
            _draw_piece(surface, piece._replace(scale=0.6, origin=None), 1 - motion.share / _ARRIVAL)
    for piece in pieces:
        arriving = moving and piece.key not in were
        _draw_piece(surface, piece, (motion.share - piece.starts) / _ARRIVAL if arriving else 1)


def _draw_piece(surface: pygame.Surface, piece: Piece, share: float) -> None:
    image, centre = piece.image, pygame.Vector2(piece.centre)
    if share <= 0:
        return
    if share < 1 or piece.pale:
        share = min(share, 1)
        eased = 1 - (1 - share) ** 3
        image = pygame.transform.smoothscale_by(image, piece.scale + (1 - piece.scale) * eased)
        image.set_alpha(round((_PALE if piece.pale else 255) * min(1, 2 * share)))
        centre = centre.lerp(piece.origin or centre, 1 - eased)
    surface.blit(image, image.get_rect(center=centre))


def _fade_around(
    surface: pygame.Surface, camera: Camera, theme: Theme, beat: Beat, cells: Sequence[int]
) -> None:
    bright = beat.focus
    rows, cols = zip(*(beat.stage or beat.squares), strict=True)
    top, bottom, left, right = min(rows), max(rows), min(cols), max(cols)
    across, down = camera.in_view(surface.get_clip())
    washes = [
        (
            wash(camera.size, theme.shade, round(115 * fade)),
            wash(camera.size, theme.open_square, round(170 * fade)),
        )
        for fade in _FADES
    ]
    faded = []
    for row, col in product(across, down) if camera.turned else product(down, across):
        distance = max(top - row, row - bottom, left - col, col - right, 0)
        if distance < len(_FADES) and (row, col) not in bright:
            opened = ZERO <= cells[row * camera.cols + col] <= EIGHT
            faded.append((washes[distance][opened], camera.rect_of((row, col)).topleft))
    surface.fblits(faded)
