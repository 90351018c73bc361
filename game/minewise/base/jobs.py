"""Long work as generators, so that it can be cut into slices between frames.

A job yields after about a millisecond of work. Its limits count operations, never
seconds, so every machine gets the same answer.
"""

from collections.abc import Generator
from typing import Generic, TypeVar, cast

T = TypeVar("T")
Job = Generator[None, None, T]


def finish(job: Job[T]) -> T:
    """Run a job to its end, where there is no window to keep alive."""
    try:
        while True:
            next(job)
    except StopIteration as stop:
        return cast(T, stop.value)


class SharedJob(Generic[T]):
    """A job that several others wait for. It runs once, in the slices of whichever is waiting."""

    def __init__(self, job: Job[T]) -> None:
        self._job, self._result = job, list[T]()

    def wait_job(self) -> Job[T]:
        while not self._result:
            try:
                next(self._job)
            except StopIteration as stop:
                self._result.append(stop.value)
            yield
        return self._result[0]
