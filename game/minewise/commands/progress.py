"""`minewise progress`: one table of this device's players, or of a class's reports and exports."""

import argparse
import csv
import io
import json
import os
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from tabulate import tabulate

from minewise.base.errors import InputError
from minewise.base.text import natural_order, printable
from minewise.career.hand_ins import HandIn, gather, newest
from minewise.career.reports import Report, report_of
from minewise.coach.learner.ladder import RANKS, UNRANKED
from minewise.coach.lessons.catalogue import own_ids
from minewise.coach.outline import STOPS
from minewise.commands.players import store_of
from minewise.commands.shell import named_paths, write_result
from minewise.skills import SKILLS, title_of
from minewise.storage.players import shortened

# Excel on Windows needs a byte order mark to know UTF-8.
_CSV_ENCODING = "utf-8-sig" if sys.platform == "win32" else "utf-8"
_JSON_KEYS = "name", "stars", "tests_passed", "weakest", "next", "file", "date"
_RANK_TITLES = {rank.id: rank.title for rank in (UNRANKED, *RANKS)}
_STARTS_A_FORMULA = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def run(args: argparse.Namespace) -> int:
    rows, faults = _from_files(args.files, args.output) if args.files else _from_this_device(args.player)
    for fault in faults:
        print(f"minewise: {fault}", file=sys.stderr)
    if args.output and faults and not rows:
        return 1  # An earlier table in that file is worth more than an empty one.
    if args.json:
        players = [
            dict(zip(_JSON_KEYS, (*report[:5], file or None, report.date[:10]), strict=True))
            for report, file in rows
        ]
        write_result(json.dumps({"players": players}, indent=2) + "\n", args.output)
    elif args.csv:
        csv.writer(sheet := io.StringIO(), lineterminator="\n").writerows(_spreadsheet(rows))
        write_result(sheet.getvalue(), args.output, _CSV_ENCODING)
    elif rows:
        write_result(_table(rows) + "\n", args.output)
    return 1 if faults else 0


def _from_this_device(name: str | None) -> tuple[list[HandIn], list[str]]:
    store = store_of(name)
    players = [store.player] if name else store.players.present
    added, now, rows = own_ids(store.lesson_folder), time.time(), []
    for player in players:
        own = store.of(player)
        report = report_of(player.name, own.progress, own.records.best_times(), added, now)
        # A progress file that cannot be read would show as a player with no stars.
        rows += [] if own.progress.fault else [HandIn(report)]
    return rows, store.disk.notices


def _from_files(names: Sequence[str], output: str | None) -> tuple[list[HandIn], list[str]]:
    rows, faults = list[HandIn](), list[str]()
    for given in named_paths(names):
        found = list(gather(given, str(given))) or [
            InputError(f"{given}: this folder has no reports or exports")
        ]
        rows += sorted(
            (at for at in found if isinstance(at, HandIn)), key=lambda at: natural_order(at.report.name)
        )
        faults += (str(at) for at in found if isinstance(at, InputError))
    if output and os.path.exists(output):
        if any(os.path.realpath(file) == os.path.realpath(output) for _, file in rows):
            raise InputError(f"{output}: --output would write over this report")
        # The last run's table may lie among the reports.
        faults = [at for at in faults if os.path.realpath(at.rpartition(": ")[0]) != os.path.realpath(output)]
    return newest(rows), faults


def _weakest(report: Report) -> str:
    return title_of(report.weakest) if report.weakest in SKILLS else report.weakest or ""


def _lessons(rows: Sequence[HandIn]) -> tuple[list[str], list[str]]:
    """Return the ids of all added lessons, and of the course's that anyone has stars in."""
    finished = {lesson for row in rows for lesson in row.report.stars}
    added = (finished - STOPS.keys()).union(*(row.report.unfinished for row in rows))
    return sorted(added, key=natural_order), [lesson for lesson in STOPS if lesson in finished]


def _spreadsheet(rows: Sequence[HandIn]) -> Iterator[list[object]]:
    def cell(value: object) -> object:
        if not isinstance(value, str):
            return value
        text = printable(value)
        return f"'{text}" if text.lstrip().startswith(_STARTS_A_FORMULA) else text

    lessons = [lesson for group in _lessons(rows) for lesson in group]
    heads = ["name", "lessons", "stars", "tests_passed", "weakest", "next", "file", "date"]
    yield [*heads, *(cell(f"stars:{lesson}") for lesson in lessons)]
    for report, file in rows:
        totals = report.lessons, sum(report.stars.values()), len(report.tests_passed)
        each = (report.stars.get(lesson, "") for lesson in lessons)
        yield list(
            map(cell, (report.name, *totals, _weakest(report), report.next, file, report.date[:10], *each))
        )


def _table(rows: Sequence[HandIn]) -> str:
    added = _lessons(rows)[0]
    alike = len({report.name for report, _ in rows}) < len(rows)

    def line(*cells: object, last: str) -> list[str]:
        return [*(printable(shortened(str(cell))) for cell in cells), printable(last[:300])]

    heads = (
        "Player",
        "Lessons",
        "Stars",
        "Tests passed",
        *added,
        "Rank",
        "Weakest skill",
        "Date",
        *["File"] * alike,
    )
    lines = [line(*heads, last="Next")]
    for report, file in rows:
        totals = report.lessons, sum(report.stars.values()), len(report.tests_passed)
        each = ("*" * report.stars.get(lesson, 0) or "-" for lesson in added)
        rank, weakest = _RANK_TITLES.get(report.rank, "-"), _weakest(report) or "-"
        lines.append(
            line(
                report.name,
                *totals,
                *each,
                rank,
                weakest,
                report.date[:10],
                *[Path(file).name] * alike,
                last=report.next,
            )
        )
    return tabulate(lines, tablefmt="plain", disable_numparse=True)
