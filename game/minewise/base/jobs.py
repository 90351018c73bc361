"""Long work as generators, so that it can be cut into slices between frames.

A job yields after about a millisecond of work. Its limits count operations, never
seconds, so every machine gets the same answer.
"""

from collections.abc import Generator
from typing import TypeVar, cast

T = TypeVar("T")
Job = Generator[None, None, T]


def finish(job: Job[T]) -> T:
    """Run a job to its end, where there is no window to keep alive."""
    try:
        while True:
            next(job)
    except StopIteration as stop:
        return cast(T, stop.value)
