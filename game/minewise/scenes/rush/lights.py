"""Rush's lights: the lamps of the combo, the glow round the board, and points that fly to the score."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import pygame

from minewise.coach.modes.rush import COMBO_A_STEP, DURATION_MS, LIVES, TOP_MULTIPLIER
from minewise.ui import text
from minewise.ui.sprites import blit_centred, rounded_box, sprite
from minewise.ui.theme import Theme, mix
from minewise.ui.widgets import Widget

LAST_MS = 10_000
_LAMPS = COMBO_A_STEP * (TOP_MULTIPLIER - 1)
_FLIGHT_SECONDS, _BURST = 0.7, 0.35  # The points swell over their square for this share of the flight.
_SPARKS = 10
_BEATS = 12  # A pulse has this many frames in each second.


class Readout(NamedTuple):
    """All that the lights show."""

    lives: int = LIVES
    combo: int = 0
    multiplier: int = 1
    left_ms: int = DURATION_MS

    @property
    def urgent(self) -> bool:
        return self.left_ms <= LAST_MS

    def beat(self, moving: bool) -> int:
        """Return the pulse's frame, which counts down within each second while a light is pulsing."""
        pulsing = moving and (self.urgent or self.multiplier == TOP_MULTIPLIER)
        return self.left_ms % 1000 * _BEATS // 1000 if pulsing else _BEATS


def heat(theme: Theme, multiplier: int) -> str:
    """Return a multiplier's colour, from cool to hot. Each colour shows on the theme's shade."""
    warm = mix(theme.highlight, theme.counter, 0.5)
    return (theme.counter_ready, theme.lamp, theme.highlight, warm, theme.confetti[-1])[multiplier - 1]


class Marquee(Widget):
    """The lives, a lamp for each right move in a row, the multiplier, and a bar of the time left."""

    live = True

    def __init__(self, read: Callable[[], Readout], says: Callable[[], str]) -> None:
        self._read, self._says = read, says
        self._drawn: object = None

    def spoken(self) -> str:
        return self._says()

    def height_for(self, width: int) -> int:
        return self.look.px(40 if self.look.compact else 52)

    def changed(self) -> bool:
        now = self._read()
        drawn, self._drawn = self._drawn, (now[:3], self._time_width(now), now.beat(self.look.motion))
        return drawn != self._drawn

    def draw(self, surface: pygame.Surface) -> None:
        now, theme, px = self._read(), self.look.theme, self.look.px
        rounded_box(surface, theme.shade, self.rect, px(12))
        rounded_box(surface, theme.counter if now.urgent else theme.edge, self.rect, px(12), px(2))
        row = self.rect.inflate(-px(20), -px(8))
        bar = row.move_to(h=px(4), bottom=row.bottom - px(1))
        row.h -= px(7)
        side = min(row.h * 3 // 4, row.w // 13)
        for life in range(LIVES):
            heart = sprite("heart" if life < now.lives else "heart-empty", side)
            blit_centred(surface, heart, (row.x + side // 2 + life * (side + px(2)), row.centery))
        times = text.label(f"×{now.multiplier}", row.h * 3 // 4, heat(theme, now.multiplier), True)
        surface.blit(times, times.get_rect(midright=row.midright))
        left = row.x + LIVES * (side + px(2)) + px(8)
        self._draw_lamps(surface, row.move_to(x=left, w=row.right - left - row.h * 5 // 4), now)
        rounded_box(surface, mix(theme.shade, theme.light, 0.15), bar, px(2))
        colour = theme.counter if now.urgent else theme.counter_ready
        rounded_box(surface, colour, bar.move_to(w=self._time_width(now)), px(2))

    def _time_width(self, now: Readout) -> int:
        """Return the time bar's width. For the last seconds the bar fills again, and runs out quickly."""
        return (self.rect.w - self.look.px(20)) * now.left_ms // (LAST_MS if now.urgent else DURATION_MS)

    def _draw_lamps(self, surface: pygame.Surface, row: pygame.Rect, now: Readout) -> None:
        theme, pitch = self.look.theme, min(row.w / (_LAMPS + 1.5), row.h)
        size, beat = max(round(pitch * 0.62), 2), now.beat(self.look.motion)
        for lamp in range(_LAMPS):
            step = lamp // COMBO_A_STEP
            colour, disc = heat(theme, step + 2), pygame.Rect(0, 0, size, size)
            disc.center = round(row.centerx + (lamp + step / 2 - (_LAMPS + 0.5) / 2) * pitch), row.centery
            if lamp >= now.combo:
                rounded_box(surface, mix(theme.shade, colour, 0.35), disc, size, max(size // 8, 1))
                continue
            chased = now.multiplier == TOP_MULTIPLIER and (_LAMPS - 1 - lamp) == beat
            rounded_box(surface, mix(theme.shade, colour, 0.3), disc.inflate(size // 2, size // 2), size)
            rounded_box(surface, theme.light if chased else colour, disc, size)


@dataclass
class _Flight:
    points: int
    start: tuple[int, int]
    colour: str
    age: float = 0.0


class RushEffects(Widget):
    """The glow and the flying points, drawn over the whole screen but repainted only where they change."""

    live = True

    def __init__(
        self, read: Callable[[], Readout], frame: Callable[[], pygame.Rect], score: Callable[[], pygame.Rect]
    ) -> None:
        """`frame` gives the board's outer edge, and `score` where the points land."""
        self._read, self._frame, self._score = read, frame, score
        self.flights: list[_Flight] = []
        self._glow: object = None
        self._flown: list[pygame.Rect] = []
        self._areas: list[pygame.Rect] = []

    @property
    def in_flight(self) -> int:
        """The points that are still flying, which the score does not show yet."""
        return sum(flight.points for flight in self.flights) if self.flights and self.look.motion else 0

    def launch(self, points: int, start: tuple[int, int], multiplier: int) -> None:
        self.flights.append(_Flight(points, start, heat(self.look.theme, multiplier)))

    def update(self, seconds: float) -> None:
        for flight in self.flights:
            flight.age += seconds / _FLIGHT_SECONDS
        # Points that do not fly away must not lie over the next board.
        self.flights = [flight for flight in self.flights if flight.age < (1 if self.look.motion else 0.55)]

    def changed(self) -> bool:
        flown, self._flown = self._flown, [self._reach(flight) for flight in self.flights]
        self._areas = flown + self._flown if self.look.motion or flown != self._flown else []
        glow, self._glow = self._glow, (self._colour(), self._frame())
        if glow != self._glow:
            outer, band = self._frame().inflate((self.look.px(16),) * 2), self.look.px(28)
            across, down = (
                outer.move_to(h=band),
                outer.move_to(y=outer.y + band, w=band, h=outer.h - 2 * band),
            )
            self._areas += across, across.move_to(bottom=outer.bottom), down, down.move_to(right=outer.right)
        return bool(self._areas)

    def changed_areas(self) -> list[pygame.Rect]:
        return self._areas

    def draw(self, surface: pygame.Surface) -> None:
        px, theme = self.look.px, self.look.theme
        if colour := self._colour():
            width = 4 if self._read().urgent else min(self._read().multiplier, 4)
            for spread, share in ((6, 0.75), (3, 0.45)):
                halo = self._frame().inflate(2 * px(spread), 2 * px(spread))
                rounded_box(surface, mix(colour, theme.background, share), halo, px(14 + spread), px(4))
            rounded_box(surface, colour, self._frame(), px(14), px(width))
        for flight in self.flights:
            self._draw_flight(surface, flight)

    def _colour(self) -> str | None:
        now, theme = self._read(), self.look.theme
        if not now.urgent and now.multiplier == 1:
            return None
        colour = theme.counter if now.urgent else heat(theme, now.multiplier)
        return mix(theme.shade, colour, 0.45 + 0.55 * now.beat(self.look.motion) / _BEATS)

    def _place(self, flight: _Flight) -> pygame.Vector2:
        way = max(flight.age - _BURST, 0) / (1 - _BURST) if self.look.motion else 0
        return pygame.Vector2(flight.start).lerp(self._score().center, way * way)

    def _reach(self, flight: _Flight) -> pygame.Rect:
        return pygame.Rect(0, 0, self.look.px(180), self.look.px(150)).move_to(center=self._place(flight))

    def _draw_flight(self, surface: pygame.Surface, flight: _Flight) -> None:
        px, theme, centre = self.look.px, self.look.theme, self._place(flight)
        burst = flight.age / _BURST if self.look.motion else 1
        for spark in range(_SPARKS if burst < 1 else 0):
            dot = pygame.Rect(0, 0, *(px(3 + 8 * (1 - burst)),) * 2)
            dot.center = centre + pygame.Vector2(px(16 + 48 * burst**0.5), 0).rotate(360 * spark / _SPARKS)
            rounded_box(surface, flight.colour, dot, dot.w)
        words = text.label(f"+{flight.points}", px(30 if burst < 1 else 24), theme.shade, True)
        pill = words.get_rect(center=centre).inflate(px(20), 0)
        rounded_box(surface, theme.shade, pill.inflate(px(4), px(4)), pill.h)
        rounded_box(surface, flight.colour, pill, pill.h)
        blit_centred(surface, words, pill.center)


class Layers(Widget):
    """A stack of children that each fill the whole place, with later ones drawn on top."""

    def __init__(self, *children: Widget) -> None:
        self.children = children

    def place(self, rect: pygame.Rect) -> None:
        self.rect = rect
        for child in self.children:
            child.place(rect)
