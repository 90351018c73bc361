"""`minewise records`: the records, as text, JSON or CSV."""

import argparse
import json
import sys
from collections.abc import Iterator, Sequence
from typing import Any

from minewise.career.spreadsheet import date_of, fields_of, write_csv
from minewise.career.standings import Category, CategoryRecords, by_category, standing
from minewise.coach.analysis.words import day
from minewise.commands.players import store_of
from minewise.commands.shell import write_result
from minewise.storage.records import GameRecord


def run(args: argparse.Namespace) -> int:
    store = store_of(args.player)
    games = store.records.games()
    for notice in store.disk.notices:
        print(notice, file=sys.stderr)
    write_result(write_csv(games) if args.csv else _standings(games, args.json) + "\n", args.output)
    return 0


def _standings(games: Sequence[GameRecord], as_json: bool) -> str:
    standings = {category: standing(group) for category, group in by_category(games).items()}
    if as_json:
        summary = [_summary(*entry) for entry in standings.items()]
        return json.dumps({"games": [fields_of(game) for game in games], "levels": summary}, indent=2)
    return "\n\n".join("\n".join(_lines(*entry)) for entry in standings.items()) or "No games yet."


def _summary(category: Category, figures: CategoryRecords) -> dict[str, Any]:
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
        "best_times": [{"time_ms": game.time_ms, "date": date_of(game)} for game in figures.best_times],
    }


def _lines(category: Category, figures: CategoryRecords) -> Iterator[str]:
    level, logic = category
    kinds = {"ordinary": "", "no-guess": ", no-guess", "fair": ", Fair"}
    yield level.capitalize() + kinds.get(logic, f", no-guess ({logic})")
    yield (
        f"  Played {len(figures.games)}, won {figures.wins} ({figures.win_rate:.0%}), "
        f"{figures.assisted_wins} of them assisted"
    )
    yield f"  Streak {figures.streak}, best {figures.best_streak}"
    if figures.losses:
        yield f"  Lost {figures.losses}: {figures.mistakes} by mistake, {figures.bad_luck} by bad luck"
    for place, game in enumerate(figures.best_times, 1):
        yield f"  {place}. {game.time_ms / 1000:9.3f} s  {day(game.at)}" + "  Quick Flags" * game.quick_flags
