"""`minewise records`: the records, as text, JSON or CSV."""

import argparse
import csv
import json
import sys
import time
from collections.abc import Iterator
from typing import Any

from minewise.coach.review.kinds import KINDS
from minewise.storage.disk import Disk, default_home
from minewise.storage.records import GameRecord, Records
from minewise.storage.standings import Category, Standing, by_category, speed, standing

COLUMNS = (
    "date", "level", "logic", "outcome", "won", "assisted", "time_ms",
    "bbbv", "bbbv_done", "bbbv_per_second", "moves", "board", "verdict",
)  # fmt: skip
_EXACT_IN_A_SPREADSHEET = range(10**15)


def run(args: argparse.Namespace) -> int:
    disk = Disk(default_home())
    games = Records(disk).games()
    for notice in disk.notices:
        print(notice, file=sys.stderr)
    if args.csv:
        _write_csv(games)
        return 0
    standings = {category: standing(group) for category, group in by_category(games).items()}
    if args.json:
        summary = [_summary(*entry) for entry in standings.items()]
        print(json.dumps({"games": [_fields(game) for game in games], "levels": summary}, indent=2))
    else:
        print("\n\n".join("\n".join(_lines(*entry)) for entry in standings.items()) or "No games yet.")
    return 0


def _date(game: GameRecord, form: str = "%Y-%m-%d %H:%M:%S") -> str:
    return time.strftime(form, time.localtime(game.at))


def _fields(game: GameRecord) -> dict[str, Any]:
    pace = speed(game)
    # The verdict is the one free text in a record, and may come from an imported file.
    verdict = game.verdict if game.verdict in KINDS else None
    values = (
        _date(game), game.level, game.logic, game.outcome, game.won, game.assisted, game.time_ms,
        game.bbbv, game.bbbv_done, pace and round(pace, 3), game.moves, game.number, verdict,
    )  # fmt: skip
    return dict(zip(COLUMNS, values, strict=True))


def _write_csv(games: list[GameRecord]) -> None:
    """Every cell is a date, a number that is not negative, or a word of ours, so none is a formula."""
    writer = csv.DictWriter(sys.stdout, COLUMNS, lineterminator="\n")
    writer.writeheader()
    for game in games:
        fields = _fields(game)
        if game.number not in _EXACT_IN_A_SPREADSHEET:
            fields["board"] = f"#{game.number}"
        writer.writerow(fields)


def _summary(category: Category, figures: Standing) -> dict[str, Any]:
    return {
        "level": category[0],
        "logic": category[1],
        "played": len(figures.games),
        "wins": figures.wins,
        "assisted_wins": figures.assisted_wins,
        "streak": figures.streak,
        "best_streak": figures.best_streak,
        "lost_by_mistake": figures.mistakes,
        "lost_by_bad_luck": figures.bad_luck,
        "best_times": [{"time_ms": game.time_ms, "date": _date(game)} for game in figures.best_times],
    }


def _lines(category: Category, figures: Standing) -> Iterator[str]:
    level, logic = category
    yield level.capitalize() + {"ordinary": "", "no-guess": ", no-guess"}.get(logic, f", no-guess ({logic})")
    yield (
        f"  Played {len(figures.games)}, won {figures.wins} ({figures.win_rate:.0%}), "
        f"{figures.assisted_wins} of them assisted"
    )
    yield f"  Streak {figures.streak}, best {figures.best_streak}"
    if figures.losses:
        yield f"  Lost {figures.losses}: {figures.mistakes} by mistake, {figures.bad_luck} by bad luck"
    for place, game in enumerate(figures.best_times, 1):
        yield f"  {place}. {game.time_ms / 1000:9.3f} s  {_date(game, '%Y-%m-%d')}"
