"""A chapter as a winding trail of stops."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Literal

import pygame

from minewise.base.i18n import tr
from minewise.coach.events import MAX_STARS
from minewise.coach.lessons.catalogue import Listing
from minewise.coach.outline import Stop
from minewise.scenes.course.glimpse import glimpse, round_picture
from minewise.solver.explanation import Span
from minewise.ui import text
from minewise.ui.look import SMALL
from minewise.ui.sprites import blit_centred, focus_ring, rounded_box, sprite
from minewise.ui.widgets import Button, Widget

StopState = Literal["ahead", "next", "begun", "credited", "finished"]

_DISC, _STAR, _LEAST_WIDTH, _ROAD, _MOST_LINES = 76, 20, 104, 8, 3
_PICTURES = {"test": "trophy", "games": "faces/cool"}
# These lessons have no drawn board to show.
_ICONS = {"reviewing": "review", "restart-and-records": "number"}


def spoken_state(stars: int, state: StopState) -> str:
    earned = tr("{n} of {most} stars", n=stars, most=MAX_STARS)
    more = {"next": tr("Up next"), "begun": tr("Under way"), "credited": tr("Credited by a test")}.get(state)
    return f"{earned}, {more}" if more else earned


class StopButton(Button):
    """A round key with a glimpse of the lesson, its stars across the rim, and its name below."""

    def __init__(
        self, stop: Stop, listing: Listing, stars: int, state: StopState, action: Callable[[], object]
    ) -> None:
        super().__init__(listing.title, action, key=f"lesson:{stop.id}", icon=_ICONS.get(stop.id, "peek"))
        self._kind, self._lesson, self._stars, self.state = stop.kind, listing.lesson, stars, state

    @property
    def disc(self) -> pygame.Rect:
        side = self.look.px(_DISC)
        return pygame.Rect(self.rect.centerx - side // 2, self.rect.y + self.look.px(6), side, side)

    def spoken(self) -> str:
        return f"{self.label}, {spoken_state(self._stars, self.state)}"

    def height_for(self, width: int) -> int:
        size, lines = self._title(width)
        return self.look.px(_DISC + _STAR + 8) + len(lines) * text.line_height(size)

    def draw(self, surface: pygame.Surface) -> None:
        px, theme, disc = self.look.px, self.look.theme, self.disc
        done = self.state in ("credited", "finished")
        rim = theme.accent if self.state in ("next", "begun") else theme.good if done else theme.edge
        if self.state == "next":
            halo = disc.inflate(px(12), px(12))
            rounded_box(surface, theme.accent, halo, halo.w // 2, px(2))
        rounded_box(surface, theme.shade, disc.move(0, px(4)), disc.w // 2)
        disc = disc.move(0, px(3) if self.key in self.attention.held else 0)
        rounded_box(surface, rim, disc, disc.w // 2)
        rounded_box(surface, theme.well, disc.inflate(-px(8), -px(8)), disc.w // 2)
        if self._lesson and self._kind not in _PICTURES and (rows := glimpse(self._lesson)):
            blit_centred(surface, round_picture(rows, theme, disc.w - px(10)), disc.center)
        elif self._kind in _PICTURES:
            blit_centred(surface, sprite(_PICTURES[self._kind], px(46)), disc.center)
        else:
            blit_centred(surface, sprite(f"icons/{self.icon}", px(36), tint=theme.text), disc.center)
        self._draw_state(surface, self.disc)
        size, lines = self._title(self.rect.w)
        below = pygame.Rect(
            self.rect.x, self.rect.y + px(_DISC + _STAR + 4), self.rect.w, len(lines) * text.line_height(size)
        )
        text.draw_lines(
            surface, lines, below, size, theme.accent if self.state == "next" else theme.text, True, "centre"
        )
        if self.focused:
            focus_ring(surface, self.rect, px(12), px(3), theme.focus)

    def _draw_state(self, surface: pygame.Surface, disc: pygame.Rect) -> None:
        px, theme = self.look.px, self.look.theme
        if self._stars:
            for place in range(MAX_STARS):
                centre = disc.centerx + (place - 1) * px(_STAR + 2), disc.bottom + px(4 if place == 1 else -1)
                blit_centred(
                    surface, sprite("star" if place < self._stars else "star-empty", px(_STAR + 4)), centre
                )
        elif icon := {"next": "play", "begun": "pause", "credited": "check"}.get(self.state):
            badge = pygame.Rect(0, 0, px(28), px(28)).move_to(center=disc.midbottom)
            rounded_box(
                surface, theme.good if self.state == "credited" else theme.accent, badge, badge.w // 2
            )
            blit_centred(surface, sprite(f"icons/{icon}", px(18), tint=theme.panel), badge.center)

    def _title(self, width: int) -> tuple[int, tuple[text.Line, ...]]:
        room = max(width - self.look.px(20), 1)
        size = text.size_to_fit(self.label, self.look.text_px(SMALL), True, room)
        return size, text.wrap((Span(self.label),), size, True, room)[:_MOST_LINES]


class Trail(Widget):
    """Rows of stops that wind to and fro, joined by a road that is green as far as the player has come."""

    def __init__(self, stops: Sequence[StopButton]) -> None:
        self._stops = list(stops)
        self.children = [*stops]

    def natural_width(self) -> int:
        return len(self._stops) * self.look.text_px(_LEAST_WIDTH)

    def height_for(self, width: int) -> int:
        return max(cell.bottom for cell in self._cells(width))

    def place(self, rect: pygame.Rect) -> None:
        self.rect = rect
        for stop, cell in zip(self._stops, self._cells(rect.w), strict=True):
            stop.place(cell.move(rect.topleft))

    def draw(self, surface: pygame.Surface) -> None:
        theme, thick = self.look.theme, self.look.px(_ROAD)
        for stop, after in pairwise(self._stops):
            colour = theme.good if stop.state in ("credited", "finished") else theme.edge
            (x, y), (to_x, to_y) = stop.disc.center, after.disc.center
            if y == to_y:
                rounded_box(
                    surface, colour, pygame.Rect(min(x, to_x), y - thick // 2, abs(to_x - x), thick), 0
                )
                continue
            # The road bends round the stop's name, as half of a rounded frame.
            reach, outer = stop.rect.w // 2 + thick // 2, surface.get_clip()
            frame = pygame.Rect(x - reach, y - thick // 2, 2 * reach, to_y - y + thick)
            half = frame.move(reach if x > self.rect.centerx else -reach, 0).clip(frame)
            surface.set_clip(half.clip(outer))
            rounded_box(surface, colour, frame, min(reach, self.look.px(28)), thick)
            surface.set_clip(outer)

    def _cells(self, width: int) -> list[pygame.Rect]:
        count, edge = len(self._stops), self.look.px(_ROAD)
        columns = max(2, min(count, (width - 2 * edge) // self.look.text_px(_LEAST_WIDTH - 8)))
        columns = -(-count // -(-count // columns))
        pitch, y, cells = (width - 2 * edge) // columns, 0, []
        for number, start in enumerate(range(0, count, columns)):
            row = self._stops[start : start + columns]
            height = max(stop.height_for(pitch) for stop in row)
            places = range(columns)[:: -1 if number % 2 else 1]
            cells += [pygame.Rect(edge + place * pitch, y, pitch, height) for place in places[: len(row)]]
            y += height + self.look.px(8)
        return cells
