"""A line chart of one measure over time."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from math import ceil, floor, log10

import pygame

from minewise.base.i18n import tr
from minewise.career.standings import ChartPoint
from minewise.coach.analysis.words import day
from minewise.ui import text
from minewise.ui.theme import Ink
from minewise.ui.widgets import Widget

_MOST_DOTS = 24
_OVERSAMPLE = 2


def ticks(low: float, high: float) -> list[float]:
    """Return a few round numbers, evenly spaced, that span from `low` to `high`."""
    spread = max(high - low, high / 5, 0.1)
    unit = 10.0 ** floor(log10(spread / 3))
    step = next(unit * factor for factor in (1, 2, 5, 10) if unit * factor * 3 >= spread)
    first = floor(low / step + 1e-9)
    return [step * count for count in range(first, max(ceil(high / step - 1e-9), first + 1) + 1)]


class Chart(Widget):
    def __init__(
        self,
        points: Sequence[ChartPoint],
        ink: Ink,
        word: Callable[[float], str],
        scale: Sequence[float] = (),
    ) -> None:
        values = [point.value for point in points]
        self._points, self._word = points, word
        self._ink: Ink = ink
        self._ticks = scale or ticks(min(values), max(values))
        self._line: pygame.Surface | None = None

    def spoken(self) -> str:
        first, last = self._points[0], self._points[-1]
        return tr(
            "From {first} on {start} to {last} on {end}.",
            first=self._word(first.value),
            start=day(first.at),
            last=self._word(last.value),
            end=day(last.at),
        )

    def height_for(self, width: int) -> int:
        return self.look.px(self.look.grown(136))

    def draw(self, surface: pygame.Surface) -> None:
        theme, px, rect = self.look.theme, self.look.px, self.rect
        labels = [self._label(self._word(tick)) for tick in self._ticks]
        left, line = max(label.get_width() for label in labels) + px(8), labels[0].get_height()
        plot = pygame.Rect(
            rect.x + left, rect.y + line // 2, max(rect.w - left - px(6), 1), rect.h - line * 2
        )
        for place, label in enumerate(labels):
            y = plot.bottom - plot.h * place // (len(labels) - 1)
            pygame.draw.rect(surface, theme.edge, (plot.x, y, plot.w, px(1)))
            surface.blit(label, label.get_rect(midright=(plot.x - px(8), y)))
        start, end = day(self._points[0].at), day(self._points[-1].at)
        surface.blit(label := self._label(end), label.get_rect(bottomright=rect.bottomright))
        if start != end:
            surface.blit(label := self._label(start), label.get_rect(bottomleft=(plot.x, rect.bottom)))
        area = plot.inflate(px(12), px(12))
        if self._line is None or self._line.get_size() != area.size:
            self._line = self._draw_line(area.size, px(6))
        surface.blit(self._line, area)

    def _label(self, words: str) -> pygame.Surface:
        return text.label(words, self.look.px(self.look.grown(12)), self.look.theme.muted)

    def _draw_line(self, size: tuple[int, int], rim: int) -> pygame.Surface:
        low, high, gaps = self._ticks[0], self._ticks[-1], len(self._points) - 1
        spots = [
            (place / gaps, (point.value - low) / (high - low)) for place, point in enumerate(self._points)
        ]
        dots = len(spots) if len(spots) <= _MOST_DOTS else 1
        return _curve_image(size, spots, self.look.theme.ink(self._ink), self.look.px(2.5), dots, rim)


def _curve_image(
    size: tuple[int, int], points: Sequence[tuple[float, float]], colour: str, width: int, dots: int, rim: int
) -> pygame.Surface:
    """Draw a filled curve large and scale it down, since pygame has no smooth thick line.

    The points run from (0, 0) at the bottom left to (1, 1). The last `dots` of them get a dot, for which
    the `rim` is left clear.
    """
    size, rgb = (max(size[0], 1), max(size[1], 1)), pygame.Color(colour)[:3]
    big = pygame.Surface((size[0] * _OVERSAMPLE, size[1] * _OVERSAMPLE), pygame.SRCALPHA)
    big.fill((*rgb, 0))
    width *= _OVERSAMPLE
    plot = big.get_rect().inflate(-2 * rim * _OVERSAMPLE, -max(2 * rim * _OVERSAMPLE, width))
    spots = [(plot.x + plot.w * x, plot.bottom - plot.h * y) for x, y in points]
    pygame.draw.polygon(big, (*rgb, 44), [(spots[0][0], plot.bottom), *spots, (spots[-1][0], plot.bottom)])
    for start, end in pairwise(spots):
        pygame.draw.line(big, colour, start, end, width)
    for place, spot in enumerate(spots):
        pygame.draw.circle(big, colour, spot, width * (1.5 if len(spots) - place <= dots else 0.5))
    return pygame.transform.smoothscale(big, size)
