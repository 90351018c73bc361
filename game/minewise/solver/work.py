"""The meter that cuts a job into slices and stops it at its limit.

A unit of work is about a microsecond on a desktop, but only operations are ever counted.
"""

from minewise.solver.errors import TooHard

WORK_LIMIT = 12_000_000
MEMORY_LIMIT = 40 * 2**20
SLICE = 800


class Work:
    __slots__ = ("_pause_at", "held", "limit", "spent")

    def __init__(self, limit: int = WORK_LIMIT) -> None:
        self.limit = limit
        self.spent = 0
        self.held = 0
        self._pause_at = min(SLICE, limit + 1)

    def spend(self, units: int) -> bool:
        """Count work. True when it is time to yield."""
        self.spent += units
        if self.spent < self._pause_at:
            return False
        if self.spent > self.limit:
            raise TooHard("this position takes more work than the solver's limit allows")
        self._pause_at = min(self.spent + SLICE, self.limit + 1)
        return True

    def hold(self, size: int) -> None:
        """Count bytes kept in tables. Whoever drops the tables sets `held` back."""
        self.held += size
        if self.held > MEMORY_LIMIT:
            raise TooHard("this position takes more memory than the solver's limit allows")
