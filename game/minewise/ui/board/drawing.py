"""Drawing a board from a plain value, and finding where two such values look different."""

from itertools import repeat
from typing import NamedTuple

import pygame

from minewise.engine.game import ZERO
from minewise.engine.grid import Square
from minewise.session.decorations import Decorations
from minewise.ui.board import bezel, overlays
from minewise.ui.board.camera import Camera
from minewise.ui.board.close_up import CloseUp, draw_panel
from minewise.ui.board.ghost import draw_ghost, ghost_area
from minewise.ui.board.reasons import Motion, draw_beat
from minewise.ui.board.tiles import tiles_at
from minewise.ui.look import Look
from minewise.ui.sprites import dim, focus_ring, sprite

_MOST_AREAS = 6  # Drawing an area has a fixed cost, so more than this many are drawn as one.


class PointedSquares(NamedTuple):
    """What shows where the player's hand is."""

    hovered: Square | None = None
    pressed: tuple[Square, ...] = ()
    ringed: Square | None = None
    held: tuple[Square, float] | None = None  # A long press has its square, and how far it has got.


class BoardLook(NamedTuple):
    """All that decides a board's pixels, but for the camera."""

    look: Look
    decorations: Decorations
    rulers: bool
    cells: bytes
    tiles: bytes
    stages: bytes
    pointing: PointedSquares = PointedSquares()
    motion: Motion = Motion()
    close_up: CloseUp | None = None


def draw_framed(surface: pygame.Surface, camera: Camera, sight: BoardLook) -> None:
    look, clip = sight.look, surface.get_clip()
    if not clip:
        return
    at_the_edge = not camera.board.clip(camera.window).contains(clip)
    if at_the_edge:
        bezel.draw(surface, camera, look)
    surface.set_clip(clip.clip(camera.window))
    draw_squares(surface, camera, sight._replace(motion=Motion()) if camera.enlarged else sight)
    surface.set_clip(clip)
    if sight.rulers and (at_the_edge or bezel.is_thin(camera, look)):
        bezel.draw_rulers(surface, camera, look)
    _draw_focus(surface, camera, sight)
    if (close_up := sight.close_up) and (beat := sight.decorations.beat):
        surface.set_clip(clip.clip(camera.window))
        draw_panel(surface, close_up, beat.tally, look)
        if close_up.source:
            enlarged = close_up.camera(camera, look)
            surface.set_clip(clip.clip(enlarged.window))
            draw_squares(surface, enlarged, sight)
            _draw_focus(surface, enlarged, sight)
        surface.set_clip(clip)
    if held := sight.pointing.held:
        overlays.draw_press_ring(
            surface, look.theme, camera.rect_of(held[0]).center, _ring_radius(camera, look), held[1]
        )


def _draw_focus(surface: pygame.Surface, camera: Camera, sight: BoardLook) -> None:
    look, clip = sight.look, surface.get_clip()
    if ringed := sight.pointing.ringed:
        surface.set_clip(clip.clip(camera.window.inflate(look.px(8), look.px(8))))
        width = look.px(3 if camera.size > 24 else 2)
        focus_ring(surface, camera.rect_of(ringed), camera.size // 8, width, look.theme.focus)
        surface.set_clip(clip)


def draw_squares(surface: pygame.Surface, camera: Camera, sight: BoardLook) -> None:
    """Draw the squares within the surface's clip, with all that lies on them."""
    theme, size, shown = sight.look.theme, camera.size, sight.decorations
    tiles, board = tiles_at(theme, size), camera.board
    across, down = camera.in_view(surface.get_clip())
    xs = [board.x + place * size for place in across]
    along, between = (camera.cols, 1) if camera.turned else (1, camera.cols)
    for place in down:
        first = place * between + across.start * along
        line = slice(first, first + len(across) * along, along)
        if any(stages := sight.stages[line]):
            images = map(tiles.staged.__getitem__, zip(sight.tiles[line], stages, strict=True))
        else:
            images = map(tiles.__getitem__, sight.tiles[line])
        surface.fblits(list(zip(images, zip(xs, repeat(board.y + place * size)), strict=False)))
    if shown.veiled:
        dim(surface, board.clip(surface.get_clip()))
        return
    if shown.odds:
        overlays.draw_odds(surface, camera, theme, shown.odds, sight.cells)
    overlays.stamp(surface, camera, tiles[ZERO], sight.pointing.pressed)
    if hovered := sight.pointing.hovered:
        overlays.stamp(surface, camera, overlays.wash(size, theme.light, 44), [hovered])
    if shown.peeked:
        overlays.stamp(surface, camera, tiles[shown.peeked[1]], [shown.peeked[0]])
    if shown.start:
        overlays.stamp(surface, camera, sprite(theme.picture("marks/start"), size), [shown.start])
    if shown.satisfied:
        overlays.stamp(surface, camera, sprite(theme.picture("marks/content"), size), shown.satisfied)
    if shown.beat:
        draw_beat(surface, camera, theme, shown.beat, sight.cells, sight.motion)
    if shown.ghost:
        draw_ghost(surface, camera, theme, shown.ghost)


def differences(camera: Camera, before: BoardLook | None, after: BoardLook) -> list[pygame.Rect] | None:
    """Return the areas where `after` must be drawn over `before`, or None if that is everywhere."""
    if before is None or before[:3] != after[:3] or len(before.tiles) != len(after.tiles):
        return None
    if before.cells != after.cells and after.decorations.marks:  # A reason is drawn around the flags.
        return None
    areas = []
    if (before.tiles, before.stages) != (after.tiles, after.stages):
        areas += _changed_squares(camera, before, after)
    if before.pointing != after.pointing:
        was, now = (_pointed_areas(camera, sight) for sight in (before, after))
        areas += [area for key, area in (was | now).items() if (key in was) != (key in now)]
    if (ghosts := (before.decorations.ghost, after.decorations.ghost))[0] != ghosts[1]:
        areas += [ghost_area(camera, ghost) for ghost in ghosts if ghost]
    if before.motion != after.motion and camera.enlarged:  # A beat then moves only in its close-up.
        areas.append(camera.enlarged.window)
    elif before.motion != after.motion:
        beats = (beat for beat in (before.motion.before, after.decorations.beat) if beat)
        moving = camera.around(square for beat in beats for square in beat.squares)
        areas.append(moving.inflate(2 * camera.size, 2 * camera.size).clip(camera.window))
    if after.close_up and before._replace(motion=after.motion) != after:
        areas.append(after.close_up.panel)
    if len(areas) > _MOST_AREAS:
        return [areas[0].unionall(areas)]
    return areas


def _changed_squares(camera: Camera, before: BoardLook, after: BoardLook) -> list[pygame.Rect]:
    """A rectangle for each run of rows that differ."""
    bits = int.from_bytes(before.tiles) ^ int.from_bytes(after.tiles)
    bits |= int.from_bytes(before.stages) ^ int.from_bytes(after.stages)
    changes, cols = bits.to_bytes(len(after.tiles)), camera.cols  # An unchanged square's byte is zero.
    first, last = _span(changes)
    runs: list[pygame.Rect] = []  # The runs are measured in squares.
    for row in range(first // cols, last // cols + 1):
        left, right = _span(changes[row * cols : (row + 1) * cols])
        if left <= right:
            run = pygame.Rect(left, row, right + 1 - left, 1)
            runs.append(run.union(runs.pop()) if runs and runs[-1].bottom == row else run)
    corners = (((run.top, run.left), (run.bottom - 1, run.right - 1)) for run in runs)
    areas = (camera.rect_of(one).union(camera.rect_of(other)).clip(camera.window) for one, other in corners)
    return [area for area in areas if area]


def _span(changes: bytes) -> tuple[int, int]:
    """The first and last places that are not zero."""
    return len(changes) - len(changes.lstrip(b"\0")), len(changes.rstrip(b"\0")) - 1


def _pointed_areas(camera: Camera, sight: BoardLook) -> dict[object, pygame.Rect]:
    (hovered, pressed, ringed, held), look = sight.pointing, sight.look
    areas: dict[object, pygame.Rect] = {}
    if hovered:
        areas["hovered", hovered] = camera.rect_of(hovered)
    if pressed:
        areas["pressed", pressed] = camera.rect_of(pressed[0]).unionall([*map(camera.rect_of, pressed)])
    if ringed:
        areas["ringed", ringed] = camera.rect_of(ringed).inflate(look.px(8), look.px(8))
    if held:
        grown = _ring_radius(camera, look) * 9 // 4 - camera.size + 4
        areas["held", held] = camera.rect_of(held[0]).inflate(grown, grown)
    return areas


def _ring_radius(camera: Camera, look: Look) -> int:
    return max(look.px(48), camera.size * 4 // 5)
