"""What the records add up to."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from heapq import nsmallest
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

from minewise.coach.review.kinds import MISTAKES
from minewise.engine.levels import LEVELS, Level
from minewise.storage.records import LOGICS, GameRecord

BEST_TIMES = 5
CHART_POINTS = 48
WIN_RATE_GAMES = 20

Category = tuple[str, str]


@dataclass(frozen=True)
class Standing:
    """One level and logic."""

    games: Sequence[GameRecord]  # Oldest first.
    wins: int  # Assisted ones included.
    assisted_wins: int
    streak: int
    best_streak: int
    best_times: list[GameRecord]
    verdicts: Counter[str]  # Of the losses.

    @property
    def win_rate(self) -> float | None:
        return self.wins / len(self.games) if self.games else None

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
    """The three levels first, then custom boards by size."""
    groups: dict[Category, list[GameRecord]] = {}
    for game in games:
        groups.setdefault(game.category, []).append(game)
    return {category: groups[category] for category in sorted(groups, key=_order)}


def standing(games: Sequence[GameRecord]) -> Standing:
    wins = [game for game in games if game.won]
    timed = [game for game in wins if game.sets_times]
    streak = best_streak = 0
    for game in games:
        streak = (1 if game.rescued else streak + 1) if game.won else 0
        best_streak = max(best_streak, streak)
    best_times = nsmallest(BEST_TIMES, timed, key=lambda game: game.time_ms)
    verdicts = Counter(game.verdict for game in games if game.outcome == "lost")
    return Standing(games, len(wins), len(wins) - len(timed), streak, best_streak, best_times, verdicts)


def speed(game: GameRecord) -> float | None:
    """3BV a second. A board won by its first reveal has none."""
    return game.bbbv_done * 1000 / game.time_ms if game.time_ms else None


class Point(NamedTuple):
    at: int
    value: float


def trend(games: Sequence[GameRecord], measure: Callable[[GameRecord], float], least: int = 1) -> list[Point]:
    """A measure over time, in few enough points to draw.

    A point is the mean of the games since the last one, or of the last `least` games if that is more.
    """
    count = min(len(games), CHART_POINTS)
    ends = [0, *(len(games) * place // count for place in range(1, count + 1))]
    spans = (games[max(0, min(start, end - least)) : end] for start, end in pairwise(ends))
    return [Point(span[-1].at, fmean(map(measure, span))) for span in spans]


def _order(category: Category) -> tuple[object, ...]:
    name, logic = category
    level = Level.parse(name)
    return name not in LEVELS, level.rows * level.cols, level.mines, level.rows, LOGICS.index(logic)
