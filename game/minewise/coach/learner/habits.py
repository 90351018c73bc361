"""What each habit has been costing over the latest games, and whether that is shrinking."""

from collections import Counter
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from minewise.base.i18n import tr
from minewise.coach.analysis.speed.findings import HAND_HABITS, REDUCED, SEARCHING
from minewise.coach.analysis.speed.report import STANDS_OUT, SpeedReport
from minewise.coach.analysis.speed.words import habit_title, seconds
from minewise.coach.events import Events, SpeedNoted
from minewise.skills import PATTERNS

LATELY = 10  # This many recent games are compared with as many before them.
_LEAST_GAMES = 3
_LEAST_3BV = 15  # A shorter game shows no rhythm.
_A_CHANGE = 0.15
_HABITS = {*PATTERNS, *(pattern + REDUCED for pattern in PATTERNS), *HAND_HABITS, SEARCHING}


class Trend(NamedTuple):
    habit: str
    ms: int  # The habit has lately cost this much in a game of the player's usual size.
    before_ms: int | None  # The earlier cost is None until there are enough games to compare.

    @property
    def title(self) -> str:
        return habit_title(self.habit)

    @property
    def shrinking(self) -> bool | None:
        """Whether the habit's cost is falling, or None if it is steady or it is too soon to say."""
        if self.before_ms is None or abs(self.ms - self.before_ms) <= _A_CHANGE * self.before_ms:
            return None
        return self.ms < self.before_ms

    @property
    def line(self) -> str:
        now, before = seconds(self.ms), seconds(self.before_ms or 0)
        if self.shrinking is None:
            return tr("Lately it has cost you {now} s a game.", now=now)
        if self.shrinking:
            return tr("It is shrinking: {now} s a game lately, down from {before} s.", now=now, before=before)
        return tr("It is growing: {now} s a game lately, up from {before} s.", now=now, before=before)


def habits_of(game_id: str, report: SpeedReport) -> SpeedNoted | None:
    """Make the speed event for an unassisted game, or return None if it was too short to show a habit."""
    figures = report.figures
    if figures.cleared < _LEAST_3BV or figures.clicks is None:
        return None
    costs = {saving.habit: saving.ms for saving in report.habits}
    return SpeedNoted(
        id=game_id and f"speed-{game_id}", bbbv=figures.cleared, ms=figures.time_ms, costs=costs
    )


def trends(progress: Events) -> list[Trend]:
    """Every habit of the latest games, the costliest first."""
    return _trends(_games(progress))


def costliest(progress: Events) -> list[Trend]:
    """The habits that stand out, for Next and Train."""
    games = _games(progress)
    usual_ms = median(game.ms for game in games[-LATELY:]) if games else 0
    return [trend for trend in _trends(games) if trend.ms >= max(STANDS_OUT * usual_ms, 1)]


def _games(progress: Events) -> list[SpeedNoted]:
    return [game for game in SpeedNoted.all(progress) if game.bbbv][-2 * LATELY :]


def _trends(games: Sequence[SpeedNoted]) -> list[Trend]:
    if len(games) < _LEAST_GAMES:
        return []
    earlier = len(games) // 2 if len(games) >= 2 * _LEAST_GAMES else 0
    size = median(game.bbbv for game in games[earlier:])
    lately, before = _rates(games[earlier:]), _rates(games[:earlier])
    found = []
    for habit in sorted({habit.removesuffix(REDUCED) for habit in (*lately, *before)}):
        forms = habit, habit + REDUCED
        now, then = (round(size * sum(rates.get(form, 0) for form in forms)) for rates in (lately, before))
        found.append(Trend(max(forms, key=lambda form: lately.get(form, 0)), now, then if earlier else None))
    return sorted(found, key=lambda trend: -trend.ms)


def _rates(games: Sequence[SpeedNoted]) -> dict[str, float]:
    """Return each habit's milliseconds per 3BV, so that games of any size and result can be compared."""
    costs: Counter[str] = Counter()
    for game in games:
        costs.update(game.costs)
    bbbv = sum(game.bbbv for game in games)
    return {habit: ms / bbbv for habit, ms in costs.items() if habit in _HABITS}
