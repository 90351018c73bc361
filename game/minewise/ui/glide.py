"""A list that is let go in mid-drag slides on."""

from collections import deque
from math import exp

_RECENT = 0.1  # Seconds of the drag that give its speed.
_SLOWING = 3.0  # The speed falls by a factor of e this many times a second.
_SLOWEST, _FASTEST = 40, 6000  # In design pixels a second.


class Glide:
    def __init__(self) -> None:
        self._trail: deque[tuple[float, int]] = deque(maxlen=32)
        self._now = self._speed = 0.0
        self._scale = 1.0

    @property
    def moving(self) -> bool:
        return abs(self._speed) > _SLOWEST * self._scale

    def follow(self, place: int) -> None:
        self._trail.append((self._now, place))

    def let_go(self, scale: float) -> None:
        recent = [(when, place) for when, place in self._trail if self._now - when <= _RECENT]
        if recent and (seconds := recent[-1][0] - recent[0][0]):
            most, self._scale = _FASTEST * scale, scale
            self._speed = max(-most, min((recent[-1][1] - recent[0][1]) / seconds, most))

    def stop(self) -> None:
        self._trail.clear()
        self._speed = 0.0

    def tick(self, seconds: float) -> float:
        """How far it slides in this time."""
        self._now += seconds
        self._speed *= exp(-_SLOWING * seconds)
        return self._speed * seconds if self.moving else 0.0
