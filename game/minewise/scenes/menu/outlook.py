"""What the menu says that depends on the time and on the player's progress."""

from datetime import date
from typing import NamedTuple

from minewise.coach import outline
from minewise.coach.learner import deck
from minewise.coach.learner.model import learner_of
from minewise.coach.modes import daily
from minewise.coach.next import NextStep, next_step
from minewise.storage.progress import Progress


class Outlook(NamedTuple):
    step: NextStep
    due: int
    daily_won: bool
    streak: int
    lessons_done: int
    lessons: int


def outlook_at(progress: Progress, now: float) -> Outlook:
    today, done = date.fromtimestamp(now), learner_of(progress).standing.done
    result = daily.result(progress, today)
    return Outlook(
        next_step(progress, now),
        len(deck.due(progress, now)),
        bool(result and result.won),
        daily.streak(progress, today),
        sum(stop.id in done for stop in outline.PATH),
        len(outline.PATH),
    )
