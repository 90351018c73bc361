"""A panel that floats over the board: a reason's squares at a readable size, and a count's tally."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import pygame

from minewise.base.i18n import tr_n
from minewise.solver.explanation import Beat, Tally
from minewise.ui import text
from minewise.ui.board.camera import Camera
from minewise.ui.board.zones import token
from minewise.ui.look import CONTROL, Look
from minewise.ui.sprites import blit_centred, rounded_box, sprite

# These sizes are in design pixels.
_SIZES = (64, 56, CONTROL)  # A square takes the first of these sizes that fits.
_READABLE = 36
_PAD, _GAP, _SHADOW = 8, 24, 20
_TALLY_HEIGHT, _READING, _SLOT = 44, 136, 30
_CORNERS = ("topleft", "topright", "bottomleft", "bottomright")
_MOST_SLOTS = 5  # The panel grows no wider for more mines than these, and their slots overlap.


class CloseUp(NamedTuple):
    panel: pygame.Rect
    source: pygame.Rect | None = None  # The close-up shows this part of the board, if any.
    size: int = 0

    def camera(self, board: Camera, look: Look) -> Camera:
        """A camera on the squares in the panel."""
        assert self.source
        seen, size = self.source.move(-board.board.x, -board.board.y), board.size
        across, down = range(seen.x // size, seen.right // size), range(seen.y // size, seen.bottom // size)
        camera = board.onto(across, down, self.size)
        camera.window.midtop = self.panel.centerx, self.panel.y + look.px(_PAD)
        return camera


def close_up_of(beat: Beat, camera: Camera, look: Look) -> CloseUp | None:
    """Place a beat's close-up: the whole reason if there is room, or else the squares round its number."""
    if not (beat.close_up and beat.stage):
        return None
    pad, tally = 2 * look.px(_PAD), _tally_size(beat.tally, look)
    involved = list(map(camera.rect_of, beat.stage))
    for source in _sources(beat, camera, look):
        ways = []
        for size in map(look.px, _SIZES):
            wide, high = (side // camera.size * size for side in source.size)
            panel = pygame.Rect(0, 0, max(wide, tally[0]) + pad, high + tally[1] + pad)
            if panel.w <= camera.window.w and panel.h <= camera.window.h:
                ways += [CloseUp(place, source, size) for place in _places(panel, source, camera, look)]
        # A close-up that is hardly larger than its squares would look like a second board.
        if clear := [
            way for way in ways if not way.panel.colliderect(source) and way.size > 1.5 * camera.size
        ]:
            return min(clear, key=lambda way: len(way.panel.collidelistall(involved)))
        if ways:  # With no clear place, the close-up lies over its squares like a lens.
            return ways[0]._replace(panel=ways[0].panel.move_to(center=source.center).clamp(camera.window))
    if not beat.tally:
        return None
    panel = pygame.Rect(0, 0, tally[0] + pad, tally[1] + pad)
    places = _places(panel, camera.around(beat.stage), camera, look)
    places += [panel.move_to(**{corner: getattr(camera.window, corner)}) for corner in _CORNERS]
    told = list(map(camera.rect_of, beat.focus))
    return CloseUp(
        min(places, key=lambda place: (place.collidelist(told) >= 0, len(place.collidelistall(involved))))
    )


def _sources(beat: Beat, camera: Camera, look: Look) -> Iterator[pygame.Rect]:
    """The parts of the board to show, the best first."""
    if camera.size < look.px(CONTROL):
        yield camera.around(beat.stage)
    # A close-up that jumps from number to number is worth it only where the squares are far too small.
    # It never suits a count, whose zones must be seen together.
    if camera.size < look.px(_READABLE) and not beat.tally and (squares := beat.squares):
        middle = camera.rect_of(beat.clue or squares[0])
        for side in (5, 3):
            yield middle.scale_by(side).clamp(camera.board).clip(camera.board)


def _places(panel: pygame.Rect, source: pygame.Rect, camera: Camera, look: Look) -> list[pygame.Rect]:
    """List the panel's places on each side of the source and within the window, the roomiest first."""
    near, window = source.inflate(2 * look.px(_GAP), 2 * look.px(_GAP)), camera.window
    sides = (
        (window.right - near.right, panel.move_to(midleft=near.midright)),
        (near.left - window.left, panel.move_to(midright=near.midleft)),
        (near.top - window.top, panel.move_to(midbottom=near.midtop)),
        (window.bottom - near.bottom, panel.move_to(midtop=near.midbottom)),
    )
    return [place.clamp(window) for _, place in sorted(sides, key=lambda side: -side[0])]


def _tally_size(tally: Tally | None, look: Look) -> tuple[int, int]:
    if tally is None:
        return 0, 0
    return look.px(_READING + _SLOT * min(tally.left, _MOST_SLOTS) + 4), look.px(_TALLY_HEIGHT)


def draw_panel(surface: pygame.Surface, close_up: CloseUp, tally: Tally | None, look: Look) -> None:
    """Draw the panel without its squares: the frame that ties it to its place, its own, and the tally."""
    theme, (panel, source, _), line = look.theme, close_up, look.px(2)
    if source and not panel.colliderect(source):
        _draw_beam(surface, source, panel, theme.shade)
        rounded_box(surface, theme.shade, source.inflate(5 * line, 5 * line), 4 * line, 5 * line // 2)
        rounded_box(surface, theme.highlight, source.inflate(3 * line, 3 * line), 3 * line, line)
    shadow = _shadow(panel.size, look.px(_SHADOW))
    blit_centred(surface, shadow, panel.move(0, line).center)
    rounded_box(surface, theme.shade, panel, look.px(12))
    rounded_box(surface, theme.highlight, panel.inflate(-2 * line, -2 * line), look.px(10), line)
    if tally:
        room = pygame.Rect((0, 0), _tally_size(tally, look))
        _draw_tally(surface, room.move_to(midbottom=(panel.centerx, panel.bottom - look.px(4))), tally, look)


@lru_cache(maxsize=2)
def _shadow(size: tuple[int, int], reach: int) -> pygame.Surface:
    """Make a shadow by stretching a small dark box until its edges blur."""
    small = pygame.Surface([side // reach + 3 for side in size], pygame.SRCALPHA)
    small.fill((0, 0, 0, 170), small.get_rect().inflate(-2, -2))
    return pygame.transform.smoothscale(small, [side + 2 * reach for side in size])


def _draw_beam(surface: pygame.Surface, source: pygame.Rect, panel: pygame.Rect, colour: str) -> None:
    area = source.union(panel)
    one, other = source.move(-area.x, -area.y), panel.move(-area.x, -area.y).inflate(-8, -8)
    if one.right <= other.left or other.right <= one.left:
        one, other = sorted((one, other), key=lambda rect: rect.x)
        corners = one.topright, other.topleft, other.bottomleft, one.bottomright
    else:
        one, other = sorted((one, other), key=lambda rect: rect.y)
        corners = one.bottomleft, other.topleft, other.topright, one.bottomright
    beam = pygame.Surface(area.size, pygame.SRCALPHA)
    pygame.draw.polygon(beam, (*pygame.Color(colour)[:3], 130), corners)
    surface.blit(beam, area)


def _draw_tally(surface: pygame.Surface, room: pygame.Rect, tally: Tally, look: Look) -> None:
    """The mines left to find, and a slot for each that the zones fill."""
    theme, slot, start = look.theme, look.px(_SLOT), room.x + look.px(_READING)
    reading = text.label(
        tr_n("{found} of {n} mine", "{found} of {n} mines", tally.left, found=len(tally.counted)),
        look.px(17),
        theme.light,
        True,
    )
    surface.blit(reading, reading.get_rect(midright=(start - look.px(6), room.centery)))
    step = slot * (min(tally.left, _MOST_SLOTS) - 1) / max(tally.left - 1, 1)
    empty = sprite("marks/ring", slot * 3 // 4, tint=theme.ruler)
    for place in reversed(range(tally.left)):
        image = token(theme, slot, tally.counted[place]) if place < len(tally.counted) else empty
        blit_centred(surface, image, (start + slot // 2 + round(place * step), room.centery))
