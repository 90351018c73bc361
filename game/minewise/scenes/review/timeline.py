"""The bar that scrubs through a replay, with a marker at each stop of a tour."""

from collections.abc import Callable, Sequence

import pygame

from minewise.base.i18n import tr
from minewise.coach.analysis.playback import Playback
from minewise.coach.analysis.study import TourStop
from minewise.coach.analysis.words import clock
from minewise.ui import text
from minewise.ui.inputs import DRAG, Key, Pointer, Wheel
from minewise.ui.sprites import blit_centred, focus_ring, rounded_box, sprite
from minewise.ui.theme import Ink
from minewise.ui.widgets import Widget

# Each kind of stop has its own colour and shape. Later kinds are drawn on top.
INKS: dict[str, Ink] = {
    "hand": "muted",
    "pause": "muted",
    "forced_guess": "info",
    "needless_guess": "accent",
    "mistake": "bad",
}
_MARKER = 20


class Timeline(Widget):
    key = "timeline"
    focusable = takes_pointer = keeps_focus = live = True

    def __init__(
        self,
        playback: Playback,
        seek: Callable[[float], object],
        step: Callable[[int], None],
        choose: Callable[[TourStop], None],
    ) -> None:
        self.stops: Sequence[TourStop] = ()
        self._playback, self._seek, self._step, self._choose = playback, seek, step, choose
        self._held_at: int | None = None
        self._on_marker = False
        self._drawn: object = None

    def height_for(self, width: int) -> int:
        return self.look.px(56)

    def spoken(self) -> str:
        playback = self._playback
        return tr(
            "Timeline: move {number} of {total}, at {time}.",
            number=playback.number,
            total=len(playback.replay.moves),
            time=clock(playback.ms),
        )

    def on_key(self, key: Key) -> bool:
        far, whole = 10 if key.shift else 1, len(self._playback.replay.moves)
        moves = {"left": -far, "right": far, "home": -whole, "end": whole}.get(key.action or key.name)
        if moves is not None:
            self._step(moves)
        return moves is not None

    def on_wheel(self, wheel: Wheel) -> bool:
        self._step(1 if wheel.dx + wheel.dy > 0 else -1)
        return True

    def on_pointer(self, pointer: Pointer) -> None:
        x, track = pointer.pos[0], self.track()
        if pointer.phase == "down":
            stop = self._marker_near(pointer.pos)
            self._held_at, self._on_marker = x, stop is not None
            if stop:
                self._choose(stop)
        if self._held_at is None:
            return
        self._on_marker &= abs(x - self._held_at) < self.look.px(DRAG)
        if not self._on_marker:
            self._seek((x - track.x) / max(track.w, 1) * self._playback.length)
        if pointer.phase == "up":
            self.cancel()

    def cancel(self) -> None:
        self._held_at = None

    def track(self) -> pygame.Rect:
        px = self.look.px
        side = self._time(self._playback.replay.time_ms, "muted").get_width() + px(26)
        return pygame.Rect(
            self.rect.x + side, self.rect.bottom - px(21), max(self.rect.w - 2 * side, 1), px(8)
        )

    def marker_centre(self, stop: TourStop) -> tuple[int, int]:
        start, end = map(self._playback.place_of, (stop.move, stop.move + 1))
        return self._x((start + end) / 2 if stop.kind == "pause" else end), self.track().y - self.look.px(19)

    def changed(self) -> bool:
        playback = self._playback
        drawn, self._drawn = self._drawn, (self._x(playback.at), playback.ms // 1000, self.stops)
        return drawn != self._drawn

    def draw(self, surface: pygame.Surface) -> None:
        theme, px, playback, track = self.look.theme, self.look.px, self._playback, self.track()
        rounded_box(surface, theme.panel, self.rect, px(12))
        rounded_box(surface, theme.edge, self.rect, px(12), px(1))
        now, whole = self._time(playback.ms, "text"), self._time(playback.replay.time_ms, "muted")
        surface.blit(now, now.get_rect(midleft=(self.rect.x + px(12), track.centery)))
        surface.blit(whole, whole.get_rect(midright=(self.rect.right - px(12), track.centery)))
        rounded_box(surface, theme.edge, track, px(4), px(1) if theme.outline else 0)
        x = self._x(playback.at)
        rounded_box(surface, theme.accent, pygame.Rect(track.topleft, (x - track.x, track.h)), px(4))
        crowded = len(self.stops) * px(_MARKER) > track.w // 2
        for kind, ink in INKS.items():
            image = sprite(f"moments/{kind}", px(_MARKER), tint=theme.ink(ink))
            for centre in {self.marker_centre(stop) for stop in self.stops if stop.kind == kind}:
                surface.fill(theme.ink(ink), (centre[0] - px(1), track.y - px(7), px(2), px(7)))
                if crowded and ink == "muted":
                    continue
                surface.fill(theme.panel, image.get_rect(center=centre).inflate(-px(8), -px(6)))
                blit_centred(surface, image, centre)
        knob = pygame.Rect(0, 0, px(20), px(20))
        knob.center = x, track.centery
        rounded_box(surface, theme.shade, knob, px(10))
        rounded_box(surface, theme.highlight, knob.inflate(-px(4), -px(4)), px(8))
        if self.focused:
            focus_ring(surface, self.rect.inflate(-px(6), -px(6)), px(9), px(3), theme.focus)

    def _time(self, ms: int, ink: Ink) -> pygame.Surface:
        size = self.look.px(self.look.grown(14))
        return text.label(clock(ms), size, self.look.theme.ink(ink), True)

    def _x(self, at: float) -> int:
        track = self.track()
        return track.x + round(track.w * at / self._playback.length)

    def _marker_near(self, pos: tuple[int, int]) -> TourStop | None:
        if not self.look.px(4) <= self.track().y - pos[1] <= self.look.px(36):
            return None
        gaps = [(abs(self.marker_centre(stop)[0] - pos[0]), stop) for stop in reversed(self.stops)]
        gap, stop = min(gaps, key=lambda pair: pair[0], default=(0, None))
        return stop if gap <= self.look.px(_MARKER) else None
