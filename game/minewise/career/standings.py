"""Statistics over the recorded games: streaks, rankings and trends."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from heapq import nlargest, nsmallest
from itertools import pairwise
from operator import attrgetter
from statistics import fmean
from typing import NamedTuple

from minewise.coach.analysis.kinds import MISTAKES
from minewise.engine.levels import LEVELS, Level
from minewise.storage.records import LOGICS, GameRecord

BEST_TIMES = 5
CHART_POINTS = 48
WIN_RATE_GAMES = 20
RECENT_GAMES = 100
AVERAGED_WINS = 20

Category = tuple[str, str]


@dataclass(frozen=True)
class CategoryRecords:
    """A player's results at one level and kind of board."""

    games: Sequence[GameRecord]  # The oldest game comes first.
    wins: int  # The count includes assisted wins.
    assisted_wins: int
    streak: int
    best_streak: int
    best_times: list[GameRecord]
    verdicts: Counter[str]  # Only lost games have a verdict.

    @property
    def win_rate(self) -> float | None:
        return self.wins / len(self.games) if self.games else None

    @property
    def recent_wins(self) -> int:
        return sum(game.won for game in self.games[-RECENT_GAMES:])

    @property
    def losses(self) -> int:
        return self.verdicts.total()

    @property
    def mistakes(self) -> int:
        return sum(self.verdicts[kind] for kind in MISTAKES)

    @property
    def bad_luck(self) -> int:
        return self.verdicts["bad_luck"]


def by_category(games: Iterable[GameRecord]) -> dict[Category, list[GameRecord]]:
    """Group the games by category, with the three standard levels first and then custom boards by size."""
    groups: dict[Category, list[GameRecord]] = {}
    for game in games:
        groups.setdefault(game.category, []).append(game)
    return {category: groups[category] for category in sorted(groups, key=_order)}


def standing(games: Sequence[GameRecord]) -> CategoryRecords:
    wins = [game for game in games if game.outcome == "won"]
    timed = [game for game in wins if not game.assisted]
    streak = best_streak = 0
    for game in games:
        if game.outcome != "won":
            streak = 0
        elif (streak := 1 if game.rescued else streak + 1) > best_streak:
            best_streak = streak
    best_times = nsmallest(BEST_TIMES, timed, key=attrgetter("time_ms"))
    verdicts = Counter(game.verdict for game in games if game.outcome == "lost")
    return CategoryRecords(
        games, len(wins), len(wins) - len(timed), streak, best_streak, best_times, verdicts
    )


def speed(game: GameRecord) -> float | None:
    """Return the 3BV cleared per second, or None for a board that was won by its first reveal."""
    return game.bbbv_done * 1000 / game.time_ms if game.time_ms else None


def efficiency(game: GameRecord) -> float | None:
    """Return the 3BV cleared per click, or None for a game recorded before clicks were counted."""
    return game.bbbv_done / game.clicks if game.clicks else None


class Measure(NamedTuple):
    """A figure that wins are ranked by, such as time or speed."""

    of: Callable[[GameRecord], float | None]
    less_is_better: bool = False

    def merit(self, game: GameRecord) -> float:
        value = self.of(game) or 0
        return -value if self.less_is_better else value


MEASURES = {
    "time": Measure(lambda game: game.time_ms / 1000, less_is_better=True),
    "speed": Measure(speed),
    "efficiency": Measure(efficiency),
}


class Ranking(NamedTuple):
    best: list[GameRecord]
    average: float | None  # The average covers only the latest wins.
    averaged: int
    points: list["ChartPoint"]


def ranking(
    games: Sequence[GameRecord], measure: Measure, no_flags: bool = False, quick_flags: bool = False
) -> Ranking:
    """Rank the unassisted wins. An old record that says nothing of flags never counts as a no-flag game.

    Quick Flags saves clicks, so efficiency is ranked either for the games that used it or for the others.
    """
    if measure.of is efficiency:
        games = [game for game in games if game.quick_flags == quick_flags]
    wins = [game for game in games if game.outcome == "won" and not game.assisted]
    wins = [game for game in wins if measure.of(game) is not None and (game.flagged is False or not no_flags)]
    latest = [measure.of(game) or 0 for game in wins[-AVERAGED_WINS:]]
    points = trend(wins, lambda game: measure.of(game) or 0)
    return Ranking(
        nlargest(BEST_TIMES, wins, key=measure.merit), fmean(latest) if latest else None, len(latest), points
    )


def played_on(games: Sequence[GameRecord], now: float) -> list[GameRecord]:
    """Return the games that were played on the same local day as `now`."""
    today = datetime.fromtimestamp(now).replace(hour=0, minute=0, second=0, microsecond=0)
    start, end = today.timestamp(), (today + timedelta(days=1)).timestamp()
    return [game for game in games if start <= game.at < end]


class ChartPoint(NamedTuple):
    at: int
    value: float


def trend(
    games: Sequence[GameRecord], measure: Callable[[GameRecord], float], least: int = 1
) -> list[ChartPoint]:
    """Return a measure over time, in few enough points to draw.

    A point is the mean of the games since the last one, or of the last `least` games if that is more.
    """
    count = min(len(games), CHART_POINTS)
    ends = [0, *(len(games) * place // count for place in range(1, count + 1))]
    spans = (games[max(0, min(start, end - least)) : end] for start, end in pairwise(ends))
    return [ChartPoint(span[-1].at, fmean(map(measure, span))) for span in spans]


def _order(category: Category) -> tuple[object, ...]:
    name, logic = category
    level = Level.parse(name)
    return name not in LEVELS, level.rows * level.cols, level.mines, level.rows, LOGICS.index(logic)
