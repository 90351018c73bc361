"""Daily: one no-guess board a day, the same for everyone."""

from datetime import date, timedelta
from typing import NamedTuple

from minewise.base.i18n import tr, tr_n
from minewise.coach.events import DailyPlayed, Events, Progress, remembered
from minewise.engine.grid import Square
from minewise.engine.levels import Level, NumberedBoard
from minewise.engine.rng import Rng


class DailyResult(NamedTuple):
    won: bool
    time_ms: int
    assisted: bool
    tries: int


def daily_board(day: date) -> tuple[NumberedBoard, Square]:
    """Return the day's board and its marked start. A date's board must never change between releases."""
    rng = Rng(day.year, day.month, day.day)
    board = NumberedBoard(Level(16, 16, 40), 100_000_000 + rng.below(900_000_000), no_guess=True)
    return board, (2 + rng.below(12), 2 + rng.below(12))


def note_result(progress: Progress, day: date, won: bool, time_ms: int, assisted: bool) -> None:
    """Record a try at the Daily, unless that day's board has been won already."""
    if not is_won(progress, day):
        DailyPlayed(day=day.isoformat(), won=won, ms=time_ms, assisted=assisted).add_to(progress)


def result(progress: Progress, day: date) -> DailyResult | None:
    return _results(progress).get(day.isoformat())


def is_won(progress: Progress, day: date) -> bool:
    return bool((outcome := result(progress, day)) and outcome.won)


def streak(progress: Progress, today: date) -> int:
    """Count the days won in a row. Today's board does not break the run while it can still be won."""
    won = {day for day, outcome in _results(progress).items() if outcome.won}
    last = today if today.isoformat() in won else today - timedelta(days=1)
    days = 0
    while (last - timedelta(days=days)).isoformat() in won:
        days += 1
    return days


def mendable_streak(progress: Progress, today: date) -> int:
    """The run that ended because yesterday was missed, which a win on yesterday's board would mend."""
    yesterday = today - timedelta(days=1)
    return 0 if is_won(progress, yesterday) else streak(progress, yesterday)


def result_line(progress: Progress, day: date) -> str | None:
    """Word a result to share, which gives nothing of the board away, or return None if it is unplayed."""
    outcome = result(progress, day)
    if outcome is None:
        return None
    parts = [tr("Minewise Daily {day}", day=day.isoformat())]
    if not outcome.won:
        return " · ".join([*parts, tr("not cleared yet")])
    parts.append(tr("cleared in {seconds} s", seconds=f"{outcome.time_ms / 1000:.1f}"))
    if outcome.tries > 1:
        parts.append(tr("try {n}", n=outcome.tries))
    if outcome.assisted:
        parts.append(tr("with help"))
    parts.append(tr_n("{n} day in a row", "{n} days in a row", streak(progress, day)))
    return " · ".join(parts)


@remembered
def _results(progress: Events) -> dict[str, DailyResult]:
    results: dict[str, DailyResult] = {}
    for event in DailyPlayed.all(progress):
        earlier = results.get(event.day, DailyResult(False, 0, False, 0))
        if not earlier.won:
            results[event.day] = DailyResult(event.won, event.ms, event.assisted, earlier.tries + 1)
    return results
