"""What the menu says that depends on the time and on the player's progress."""

from datetime import date, timedelta
from typing import NamedTuple

from minewise.coach import outline
from minewise.coach.events import DailyPlayed, RushScored
from minewise.coach.learner.ladder import Ladder, ladder_of
from minewise.coach.learner.standing import standing_of
from minewise.coach.modes import daily
from minewise.scenes.shared.services import Services


class Outlook(NamedTuple):
    ladder: Ladder
    week: dict[date, bool]  # Each of the last seven days maps to whether its Daily was won.
    streak: int
    mendable: int  # Winning yesterday's board would save a streak of this many days.
    best_rush: int
    lessons_done: int
    lessons: int
    begun: bool  # The player has finished a game, a lesson or a run.


def outlook_at(services: Services, now: float) -> Outlook:
    progress, today = services.progress, date.fromtimestamp(now)
    standing = standing_of(progress)
    ladder, rushes = ladder_of(progress, services.best_times()), RushScored.all(progress)
    days = (today - timedelta(days=ago) for ago in reversed(range(7)))
    return Outlook(
        ladder,
        {day: daily.is_won(progress, day) for day in days},
        daily.streak(progress, today),
        daily.mendable_streak(progress, today),
        max((run.points for run in rushes), default=0),
        sum(stop.id in standing.done for stop in outline.PATH),
        len(outline.PATH),
        bool(rushes or DailyPlayed.all(progress) or ladder.climbed or not standing.newcomer),
    )
