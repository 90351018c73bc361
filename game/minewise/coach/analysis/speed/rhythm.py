"""A player's own rhythm, and a game's time split by it into moving, wasted clicks and thinking."""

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


class Beat(NamedTuple):
    """A click, and the time that led up to it."""

    press: Press
    helped: bool
    move: int  # How many moves had been made before it.
    gap_ms: int
    origin: Square  # Where the hand came from.
    square: Square
    hand_ms: int = 0  # The part of the gap that the rhythm accounts for. The rest is thought.

    @property
    def way(self) -> float:
        return dist(self.origin, self.square)


class Split(NamedTuple):
    thinking_ms: int
    moving_ms: int
    wasted_ms: int | None  # None where the clicks were not recorded.


def beats_of(presses: Sequence[Press], helped: Sequence[bool]) -> tuple[list[Beat], Rhythm]:
    beats, moves = [], 0
    here = next((press.square for press in presses if press.square), (0, 0))
    for (before, press), helps in zip(pairwise([None, *presses]), helped, strict=True):
        assert press
        square = press.square or here
        beats.append(Beat(press, helps, moves, press.ms - (before.ms if before else 0), here, square))
        here, moves = square, moves + press.moves
    rhythm = _fit([beat for beat in beats if beat.helped and beat.press.ms])
    return [
        beat._replace(hand_ms=min(beat.gap_ms, round(rhythm.usual_ms(beat.way)))) for beat in beats
    ], rhythm


def split_of(beats: Sequence[Beat], clicks_known: bool) -> Split:
    """The parts add up to the game's time, to the millisecond."""
    hand = sum(beat.hand_ms for beat in beats)
    thinking = sum(beat.gap_ms for beat in beats) - hand
    if not clicks_known:
        return Split(thinking, hand, None)
    wasted = sum(beat.hand_ms for beat in beats if not beat.helped)
    return Split(thinking, hand - wasted, wasted)


def _fit(beats: Sequence[Beat]) -> Rhythm:
    """A line through the median gaps at each distance, so that hesitations do not bend it."""
    if not beats:
        return Rhythm(0, 0)
    typical = median(beat.gap_ms for beat in beats)
    bands: dict[int, list[Beat]] = {}
    for beat in beats:
        bands.setdefault(round(2 * log2(1 + beat.way)), []).append(beat)
    doublings: list[float] = []
    gaps: list[float] = []
    for band in bands.values():
        if len(band) >= _LEAST_IN_A_BAND:
            doublings += [median(log2(1 + beat.way) for beat in band)] * len(band)
            gaps += [median(beat.gap_ms for beat in band)] * len(band)
    if len(set(doublings)) < 2:
        return Rhythm(typical, 0)
    slope = linear_regression(doublings, gaps).slope
    # A long way is often a search as well, which is thought: the hand never needs more than this.
    slope = min(max(slope, 0), typical)
    base = median(beat.gap_ms - slope * log2(1 + beat.way) for beat in beats)
    return Rhythm(max(base, typical / 4), slope)
