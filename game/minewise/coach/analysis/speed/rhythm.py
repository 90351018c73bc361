"""A player's own rhythm, which tells the time that a click takes from the time spent thinking."""

from collections.abc import Sequence
from itertools import pairwise
from math import dist, log2
from statistics import linear_regression, median
from typing import NamedTuple

from minewise.engine.grid import Square
from minewise.session.hand import Press

_LEAST_IN_A_BAND = 3


class Rhythm(NamedTuple):
    """Fitts's law: a click takes a fixed time, and more for each doubling of the way to it."""

    base_ms: float
    doubling_ms: float

    def usual_ms(self, squares: float) -> float:
        return self.base_ms + self.doubling_ms * log2(1 + squares)


class Stroke(NamedTuple):
    """A click, and the time that led up to it."""

    press: Press
    helped: bool
    move: int  # This many moves had been made before the click.
    gap_ms: int
    origin: Square  # The pointer came from this square.
    square: Square
    hand_ms: int = 0  # The rhythm accounts for this part of the gap, and the rest is thought.

    @property
    def way(self) -> float:
        return dist(self.origin, self.square)


def strokes_of(presses: Sequence[Press], helped: Sequence[bool]) -> tuple[list[Stroke], Rhythm]:
    strokes, moves = [], 0
    here = next((press.square for press in presses if press.square), (0, 0))
    for (before, press), helps in zip(pairwise([None, *presses]), helped, strict=True):
        assert press
        square = press.square or here
        strokes.append(Stroke(press, helps, moves, press.ms - (before.ms if before else 0), here, square))
        here, moves = square, moves + press.moves
    rhythm = _fit([stroke for stroke in strokes if stroke.helped and stroke.press.ms])
    return [
        stroke._replace(hand_ms=min(stroke.gap_ms, round(rhythm.usual_ms(stroke.way)))) for stroke in strokes
    ], rhythm


def _fit(strokes: Sequence[Stroke]) -> Rhythm:
    """Fit a line through the median gap at each distance, so that hesitations do not bend it."""
    if not strokes:
        return Rhythm(0, 0)
    typical = median(stroke.gap_ms for stroke in strokes)
    bands: dict[int, list[Stroke]] = {}
    for stroke in strokes:
        bands.setdefault(round(2 * log2(1 + stroke.way)), []).append(stroke)
    doublings: list[float] = []
    gaps: list[float] = []
    for band in bands.values():
        if len(band) >= _LEAST_IN_A_BAND:
            doublings += [median(log2(1 + stroke.way) for stroke in band)] * len(band)
            gaps += [median(stroke.gap_ms for stroke in band)] * len(band)
    if len(set(doublings)) < 2:
        return Rhythm(typical, 0)
    slope = linear_regression(doublings, gaps).slope
    # A long movement often includes a search, which is thought, so the slope is capped.
    slope = min(max(slope, 0), typical)
    base = median(stroke.gap_ms - slope * log2(1 + stroke.way) for stroke in strokes)
    return Rhythm(max(base, typical / 4), slope)
