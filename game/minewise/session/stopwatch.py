"""Playing time, from a monotonic clock."""

from collections.abc import Callable

Clock = Callable[[], float]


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
