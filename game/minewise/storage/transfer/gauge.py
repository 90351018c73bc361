"""How far a job of several stages has got."""

from contextlib import closing
from typing import TypeVar

from minewise.base.jobs import Job

T = TypeVar("T")


class Gauge:
    share = 0.0

    def stage(self, job: Job[T], until: float, steps: float) -> Job[T]:
        """Run a job that yields about `steps` times, while the share rises to `until`."""
        rise = (until - self.share) / max(steps, 1)
        with closing(job):
            while True:
                try:
                    next(job)
                except StopIteration as stop:
                    self.share = until
                    result: T = stop.value
                    return result
                self.share = min(self.share + rise, until)
                yield
