"""What the player's hand did beside its moves: where the pointer went, and every click."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Literal, NamedTuple, get_args

from minewise.engine.grid import Square
from minewise.engine.moves import Kind

PIXELS = 16  # The community measures a path at this many pixels to a square.
MAX_MS = 2**40
_RING_MS = 300
_GLIDE_MS = 120  # The pointer rests on a spot until this long before the next.

MouseButton = Literal["left", "right", "chord"]
BUTTONS: tuple[MouseButton, ...] = get_args(MouseButton)
BUTTON_FOR: dict[Kind, MouseButton] = {
    "reveal": "left",
    "sweep": "left",
    "flag": "right",
    "cycle": "right",
    "chord": "chord",
    "quick": "chord",
}


class Spot(NamedTuple):
    ms: int  # Time counts from the first reveal.
    x: int
    y: int

    @property
    def square(self) -> Square:
        return self.y // PIXELS, self.x // PIXELS


class Press(NamedTuple):
    """One click, tap or key."""

    ms: int
    button: MouseButton
    square: Square | None  # The square is None for a click beside the board, which other programs count.
    moves: int  # The press made this many of the replay's moves, which is 0 if it changed nothing.


class Ring(NamedTuple):
    """A click that was just made."""

    square: Square
    button: MouseButton
    wasted: bool
    age: float  # The age runs from 0 to 1, when the ring is gone.


class Ghost(NamedTuple):
    """The hand at one instant of a playback."""

    pointer: tuple[float, float] | None  # The pointer is a row and a column, in squares.
    rings: tuple[Ring, ...]


@dataclass(frozen=True)
class Hand:
    presses: tuple[Press, ...]
    track: tuple[Spot, ...] = ()  # The track is empty for fingers and keys, which have no pointer.

    def ghost_at(self, ms: float) -> Ghost:
        start, end = (
            bisect_right(self.presses, at, key=lambda press: press.ms) for at in (ms - _RING_MS, ms)
        )
        rings = (
            Ring(press.square, press.button, not press.moves, round((ms - press.ms) / _RING_MS, 1))
            for press in self.presses[max(start, end - 4) : end]
            if press.square
        )
        return Ghost(self.pointer_at(ms), tuple(rings))

    def pointer_at(self, ms: float) -> tuple[float, float] | None:
        """Return the pointer's row and column at a time, in squares, or None if there is no track."""
        if not self.track:
            return None
        place = bisect_right(self.track, ms, key=lambda spot: spot.ms)
        was, will = self.track[max(place - 1, 0)], self.track[min(place, len(self.track) - 1)]
        glide = min(will.ms - was.ms, _GLIDE_MS)
        share = max(0.0, 1 - (will.ms - ms) / glide) if glide else 0.0
        y, x = was.y + (will.y - was.y) * share, was.x + (will.x - was.x) * share
        return (y + 0.5) / PIXELS, (x + 0.5) / PIXELS


def differences(spots: Sequence[Spot]) -> list[int]:
    """Flatten a track into the differences between its spots, since small numbers keep a file small."""
    return [b - a for was, now in pairwise([Spot(0, 0, 0), *spots]) for a, b in zip(was, now, strict=True)]


def spots_from(steps: object, rows: int, cols: int) -> list[Spot]:
    """Rebuild a track from its `differences`. Raises ValueError."""
    if not isinstance(steps, list) or len(steps) % 3 or not {*map(type, steps)} <= {int}:
        raise ValueError("a track must be whole numbers in threes")
    times, xs, ys = (list(accumulate(steps[start::3])) for start in range(3))
    limits = (times, MAX_MS), (xs, cols * PIXELS), (ys, rows * PIXELS)
    if steps and (min(steps[::3]) < 0 or not all(min(run) >= 0 and max(run) < end for run, end in limits)):
        raise ValueError("a track must stay on the board, and go forward in time")
    return list(map(Spot, times, xs, ys))
