"""The frame around the squares, with its rulers and scroll bars."""

import pygame

from minewise.engine.grid import column_name
from minewise.ui import text
from minewise.ui.board.camera import Camera
from minewise.ui.inputs import Point
from minewise.ui.look import Look
from minewise.ui.sprites import blit_centred, rounded_box
from minewise.ui.theme import mix

WIDTH = 16


def inside(camera: Camera) -> pygame.Rect:
    """What the frame encloses: the board, or the whole window along a side that scrolls."""
    board, window = camera.board, camera.window
    x, w = (board.x, board.w) if window.x <= board.x and board.right <= window.right else (window.x, window.w)
    y, h = (
        (board.y, board.h) if window.y <= board.y and board.bottom <= window.bottom else (window.y, window.h)
    )
    return pygame.Rect(x, y, w, h)


def outside(camera: Camera, look: Look) -> pygame.Rect:
    return inside(camera).inflate(2 * look.px(WIDTH), 2 * look.px(WIDTH))


def draw(surface: pygame.Surface, camera: Camera, look: Look) -> None:
    rect = outside(camera, look)
    # The squares cover the middle, unless an edge is pulled in.
    filled = camera.board.contains(inside(camera))
    rounded_box(surface, look.theme.well, rect, look.px(WIDTH), look.px(WIDTH) if filled else 0)
    rounded_box(surface, look.theme.edge, rect, look.px(WIDTH), look.px(1))
    board = camera.board
    for axis, track in _tracks(camera, look).items():
        seen = board.clip(camera.window)
        thumb = track.copy()
        thumb[axis + 2] = max(track.size[axis] * seen.size[axis] // board.size[axis], look.px(16))
        thumb[axis] += track.size[axis] * (seen[axis] - board[axis]) // board.size[axis]
        rounded_box(surface, mix(look.theme.well, look.theme.ruler, 0.2), track, look.px(3))
        rounded_box(surface, look.theme.ruler, thumb.clamp(track), look.px(3))


def draw_rulers(surface: pygame.Surface, camera: Camera, look: Look) -> None:
    inner, board, size = inside(camera), camera.board, camera.size
    for axis, places in enumerate(camera.in_view()):
        edge = inner[1 - axis] - look.px(WIDTH // 2)
        for place in places[:: -(-look.px(16) // size)]:
            middle = board[axis] + place * size + size // 2
            if inner[axis] <= middle <= inner[axis] + inner.size[axis]:
                name = column_name(place) if bool(axis) == camera.turned else str(place + 1)
                image = text.label(
                    "ℓ" if name == "l" else name, look.px(11 if len(name) < 3 else 8), look.theme.ruler, True
                )
                blit_centred(surface, image, (edge, middle) if axis else (middle, edge))


def bar_at(camera: Camera, look: Look, pos: Point) -> int | None:
    """The axis of the scroll bar at a point."""
    grown = look.px(10)
    tracks = _tracks(camera, look).items()
    return next((axis for axis, track in tracks if track.inflate(grown, grown).collidepoint(pos)), None)


def _tracks(camera: Camera, look: Look) -> dict[int, pygame.Rect]:
    inner, seen = inside(camera), camera.board.clip(camera.window)
    gap, width = look.px(5), look.px(6)
    tracks = (
        pygame.Rect(inner.x, inner.bottom + gap, inner.w, width),
        pygame.Rect(inner.right + gap, inner.y, width, inner.h),
    )
    return {axis: tracks[axis] for axis in (0, 1) if seen.size[axis] < camera.board.size[axis]}
