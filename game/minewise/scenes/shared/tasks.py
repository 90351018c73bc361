"""Jobs that run in slices between frames."""

import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from typing import Any, TypeVar

from minewise.base.jobs import Job

T = TypeVar("T")
Failed = Callable[[Exception], object]

_SLICE_SECONDS = 0.008
_LONG_SLICE_SECONDS = 0.03


@dataclass(eq=False)
class Task:
    job: Job[Any]
    done: Callable[[Any], object] | None
    failed: Failed | None
    expected: tuple[type[Exception], ...]
    owner: object
    running: bool = True
    _advancing = False

    def cancel(self) -> None:
        if self.running:
            self.running = False
            if not self._advancing:  # A generator cannot be closed from within, so `advance` closes it.
                self.job.close()

    def advance(self) -> None:
        self._advancing, goes_on = True, False
        try:
            next(self.job)
            goes_on = self.running
        except StopIteration as stop:
            self._end(self.done, stop.value)
        except self.expected as error:
            self._end(self.failed, error)
        finally:
            self._advancing, self.running = False, goes_on
            if not goes_on:
                self.job.close()

    def _end(self, callback: Callable[[Any], object] | None, result: object) -> None:
        wanted, self.running = self.running, False
        if wanted and callback:
            callback(result)


class Tasks:
    def __init__(self) -> None:
        self._tasks: list[Task] = []

    @property
    def busy(self) -> bool:
        return any(task.running for task in self._tasks)

    @property
    def awaited(self) -> bool:
        """Whether someone is waiting on a task, and it is not just work for an idle moment."""
        return any(task.running and task.owner for task in self._tasks)

    def start(
        self,
        job: Job[T],
        done: Callable[[T], object] | None = None,
        failed: Failed | None = None,
        expected: tuple[type[Exception], ...] = (),
        owner: object = None,
    ) -> Task:
        """Start a job. `failed` gets any `expected` error, and a task with no owner runs after the others."""
        self._tasks.append(task := Task(job, done, failed, expected, owner))
        return task

    def cancel(self, owner: object) -> None:
        for task in self._tasks:
            if task.owner is owner:
                task.cancel()

    def run_slice(self) -> None:
        # Real time only sizes the slice. No result depends on it.
        until = time.perf_counter() + _SLICE_SECONDS
        while self._tasks:
            self._tasks = [task for task in self._tasks if task.running]
            for task in [task for task in self._tasks if task.owner] or self._tasks[:1]:
                if task.running:
                    task.advance()
            if time.perf_counter() > until:
                return


def in_long_slices(job: Job[T]) -> Job[T]:
    """Run a job in longer slices behind a progress bar, since a browser idles long between frames."""
    with closing(job):
        while True:
            until = time.perf_counter() + _LONG_SLICE_SECONDS
            try:
                while time.perf_counter() < until:
                    next(job)
            except StopIteration as stop:
                result: T = stop.value
                return result
            yield
