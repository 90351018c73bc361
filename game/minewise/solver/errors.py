"""What the solver raises."""

from minewise.base.jobs import Job, T


class Contradiction(ValueError):
    """No layout fits the position."""


class TooHard(Exception):
    """The position is beyond the solver's work limit."""


class NoBoard(ValueError):
    """No no-guess board of this kind was found within the work limit."""


def unless_too_hard(job: Job[T]) -> Job[T | None]:
    """Run a solver job, and return None if it passes the work limit."""
    try:
        return (yield from job)
    except TooHard:
        return None
