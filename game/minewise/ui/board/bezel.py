"""The frame around the squares, with its rulers and scroll bars."""

import pygame

from minewise.engine.grid import column_name
from minewise.ui import text
from minewise.ui.board.camera import BORDER, Camera
from minewise.ui.inputs import Point
from minewise.ui.look import Look
from minewise.ui.sprites import blit_centred, rounded_box
from minewise.ui.theme import mix


def inside(camera: Camera) -> pygame.Rect:
    """What the frame encloses: the board, or the whole window along a side that scrolls."""
    board, window = camera.board, camera.window
    x, w = (board.x, board.w) if window.x <= board.x and board.right <= window.right else (window.x, window.w)
    y, h = (
        (board.y, board.h) if window.y <= board.y and board.bottom <= window.bottom else (window.y, window.h)
    )
    return pygame.Rect(x, y, w, h)


def outside(camera: Camera) -> pygame.Rect:
    return inside(camera).inflate(2 * camera.border, 2 * camera.border)


def is_thin(camera: Camera, look: Look) -> bool:
    return camera.border < look.px(BORDER)


def draw(surface: pygame.Surface, camera: Camera, look: Look) -> None:
    rect, border = outside(camera), camera.border
    # The squares cover the middle, unless an edge is pulled in.
    rounded_box(
        surface, look.theme.well, rect, border, border if camera.board.contains(inside(camera)) else 0
    )
    rounded_box(surface, look.theme.edge, rect, border, look.px(1))
    board = camera.board
    for axis, track in _tracks(camera, look).items():
        seen = board.clip(camera.window)
        thumb = track.copy()
        thumb[axis + 2] = max(track.size[axis] * seen.size[axis] // board.size[axis], look.px(16))
        thumb[axis] += track.size[axis] * (seen[axis] - board[axis]) // board.size[axis]
        rounded_box(surface, mix(look.theme.well, look.theme.ruler, 0.2), track, look.px(3))
        rounded_box(surface, look.theme.ruler, thumb.clamp(track), look.px(3))


def draw_rulers(surface: pygame.Surface, camera: Camera, look: Look) -> None:
    """A thin frame has no room for them, so there they are small tabs that overlap the squares."""
    inner, board, size, thin = inside(camera), camera.board, camera.size, is_thin(camera, look)
    for axis, places in enumerate(camera.in_view()):
        edge = inner[1 - axis] - (-look.px(1) if thin else camera.border // 2)
        for place in places[:: -(-look.px(16) // size)]:
            middle = board[axis] + place * size + size // 2
            if inner[axis] <= middle <= inner[axis] + inner.size[axis]:
                name = column_name(place) if bool(axis) == camera.turned else str(place + 1)
                height = look.px(11 if len(name) < 3 and not thin else 8)
                image = text.label(name, height, look.theme.ruler, True)
                centre = (edge, middle) if axis else (middle, edge)
                if thin:
                    tab = pygame.Rect(0, 0, look.px(10 if axis else 14), look.px(14 if axis else 10))
                    tab.center = centre
                    rounded_box(surface, look.theme.well, tab, look.px(3))
                blit_centred(surface, image, centre)


def bar_at(camera: Camera, look: Look, pos: Point) -> int | None:
    """The axis of the scroll bar at a point."""
    grown = look.px(10)
    tracks = _tracks(camera, look).items()
    return next((axis for axis, track in tracks if track.inflate(grown, grown).collidepoint(pos)), None)


def _tracks(camera: Camera, look: Look) -> dict[int, pygame.Rect]:
    inner, seen = inside(camera), camera.board.clip(camera.window)
    gap, width = (look.px(1), look.px(2)) if is_thin(camera, look) else (look.px(5), look.px(6))
    tracks = (
        pygame.Rect(inner.x, inner.bottom + gap, inner.w, width),
        pygame.Rect(inner.right + gap, inner.y, width, inner.h),
    )
    return {axis: tracks[axis] for axis in (0, 1) if seen.size[axis] < camera.board.size[axis]}
