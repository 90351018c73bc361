"""The records as plain fields, and as CSV."""

import csv
import io
import time
from collections.abc import Callable, Sequence
from typing import Any

from minewise.base.dates import local_time
from minewise.base.jobs import Job, finish
from minewise.career.standings import speed
from minewise.coach.analysis.kinds import KINDS
from minewise.storage.records import GameRecord

COLUMNS = (
    "date", "level", "logic", "outcome", "won", "assisted", "time_ms",
    "bbbv", "bbbv_done", "bbbv_per_second", "moves", "board", "verdict",
)  # fmt: skip
_EXACT_IN_A_SPREADSHEET = range(10**15)


def date_of(game: GameRecord) -> str:
    return time.strftime("%Y-%m-%d %H:%M:%S", local_time(game.at))


def fields_of(game: GameRecord) -> dict[str, Any]:
    pace = speed(game)
    # The verdict is the one free text in a record, and may come from an imported file.
    verdict = game.verdict if game.verdict in KINDS else None
    values = (
        date_of(game), game.level, game.logic, game.outcome, game.won, game.assisted, game.time_ms,
        game.bbbv, game.bbbv_done, pace and round(pace, 3), game.moves, game.number, verdict,
    )  # fmt: skip
    return dict(zip(COLUMNS, values, strict=True))


def write_csv(games: Sequence[GameRecord]) -> str:
    return finish(csv_job(games))


def csv_job(
    games: Sequence[GameRecord], progress: Callable[[float], object] = lambda share: None
) -> Job[str]:
    """Write the games as CSV. Cells hold only dates, unsigned numbers and our words, so none is a formula."""
    text = io.StringIO()
    writer = csv.DictWriter(text, COLUMNS, lineterminator="\n")
    writer.writeheader()
    for place, game in enumerate(games):
        fields = fields_of(game)
        if game.number not in _EXACT_IN_A_SPREADSHEET:
            fields["board"] = f"#{game.number}"
        writer.writerow(fields)
        if place % 100 == 99:
            progress(place / len(games))
            yield
    return text.getvalue()
