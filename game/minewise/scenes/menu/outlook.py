"""What the menu says that depends on the time and on the player's progress."""

from datetime import date, timedelta
from typing import NamedTuple

from minewise.coach import outline
from minewise.coach.events import DailyPlayed, RushScored
from minewise.coach.learner.ladder import Ladder, ladder_of
from minewise.coach.learner.standing import standing_of
from minewise.coach.modes import daily
from minewise.coach.next import NextStep, next_step
from minewise.scenes.shared.services import Services


class Outlook(NamedTuple):
    step: NextStep
    ladder: Ladder
    week: dict[date, bool]  # Whether the Daily was won, on each of the seven days up to today.
    streak: int
    best_rush: int
    lessons_done: int
    lessons: int
    begun: bool  # The player has played something, or has a lesson waiting other than the first.


def outlook_at(services: Services, now: float) -> Outlook:
    progress, today = services.progress, date.fromtimestamp(now)
    step, standing = next_step(progress, now), standing_of(progress)
    ladder, rushes = ladder_of(progress, services.best_times()), RushScored.all(progress)
    days = (today - timedelta(days=ago) for ago in reversed(range(7)))
    played = rushes or DailyPlayed.all(progress) or ladder.climbed or not standing.newcomer
    return Outlook(
        step,
        ladder,
        {day: daily.is_won(progress, day) for day in days},
        daily.streak(progress, today),
        max((run.points for run in rushes), default=0),
        sum(stop.id in standing.done for stop in outline.PATH),
        len(outline.PATH),
        bool(played) or step.lesson != outline.PATH[0].id,
    )
