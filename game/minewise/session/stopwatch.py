"""Playing time from a monotonic clock, and the time that the player was away."""

import time
from collections.abc import Callable

Clock = Callable[[], float]
ABSENCE = 4.0  # An absence lasts this many seconds, which is longer than a glance at another window.


class Stopwatch:
    def __init__(self, clock: Clock, ms: int = 0) -> None:
        self._clock = clock
        self._banked = ms / 1000
        self._since: float | None = None

    @property
    def running(self) -> bool:
        return self._since is not None

    @property
    def ms(self) -> int:
        return round(1000 * (self._banked + (0 if self._since is None else self._clock() - self._since)))

    def run(self, running: bool) -> None:
        if running and self._since is None:
            self._since = self._clock()
        elif not running and self._since is not None:
            self._banked += self._clock() - self._since
            self._since = None


class AwakeClock:
    """A monotonic clock that stands still while the machine sleeps, which Windows' own does not.

    The game reads it at every frame, so a long gap between two readings means that nothing was running.
    """

    def __init__(self, clock: Clock = time.monotonic) -> None:
        self._clock, self._last, self._slept = clock, clock(), 0.0

    def __call__(self) -> float:
        before, self._last = self._last, self._clock()
        if self._last - before > ABSENCE:
            self._slept += self._last - before
        return self._last - self._slept


class Absence:
    """Notices that the player has been away: the window was hidden, or the machine slept."""

    def __init__(self, clock: Clock, wall_clock: Clock) -> None:
        self._clock, self._wall_clock = clock, wall_clock
        self._last_seen, self._hidden = (clock(), wall_clock()), False

    def ended(self, visible: bool) -> bool:
        """Return True once, when the player is back from an absence. Call this at every frame."""
        if not visible:
            self._hidden = True
            return False
        (then, wall_then), self._last_seen = self._last_seen, (self._clock(), self._wall_clock())
        now, wall_now = self._last_seen
        watched, self._hidden = 0 if self._hidden else now - then, False
        return wall_now - wall_then - watched > ABSENCE
