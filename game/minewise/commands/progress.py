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
from typing import NamedTuple

from tabulate import tabulate

from minewise.base.errors import InputError
from minewise.base.text import printable
from minewise.career.reports import Report, read_report, report_of
from minewise.coach.outline import STOPS
from minewise.commands.players import store_of
from minewise.commands.shell import named_paths, write_result
from minewise.skills import SKILLS, title_of
from minewise.storage.players import shortened

_ADDED_LESSONS_SHOWN = 6
# Excel on Windows needs a byte order mark to know UTF-8.
_CSV_ENCODING = "utf-8-sig" if sys.platform == "win32" else "utf-8"
_STARTS_A_FORMULA = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


class ReportRow(NamedTuple):
    report: Report
    file: str = ""


def run(args: argparse.Namespace) -> int:
    rows, faults = _from_files(args.files, args.output) if args.files else _from_this_device(args.player)
    for fault in faults:
        print(f"minewise: {fault}", file=sys.stderr)
    if args.output and faults and not rows:
        return 1  # An earlier table in that file is worth more than an empty one.
    if args.json:
        players = [report._asdict() | {"file": file or None} for report, file in rows]
        write_result(json.dumps({"players": players}, indent=2) + "\n", args.output)
    elif args.csv:
        csv.writer(sheet := io.StringIO(), lineterminator="\n").writerows(_spreadsheet(rows))
        write_result(sheet.getvalue(), args.output, _CSV_ENCODING)
    elif rows:
        write_result(_table(rows) + "\n", args.output)
    return 1 if faults else 0


def _from_this_device(name: str | None) -> tuple[list[ReportRow], list[str]]:
    store = store_of(name)
    players = [store.player] if name else store.players.present
    rows = [ReportRow(report_of(player.name, store.of(player).progress, time.time())) for player in players]
    return rows, store.disk.notices


def _from_files(names: Sequence[str], output: str | None) -> tuple[list[ReportRow], list[str]]:
    rows, faults = [], []
    for given in named_paths(names):
        paths = _files_in(given)
        if not paths:
            faults.append(str(InputError(f"{given}: this folder has no reports or exports")))
        read = []
        for path in paths:
            is_output = output is not None and os.path.realpath(path) == os.path.realpath(output)
            try:
                read.append(ReportRow(read_report(path, time.time()), str(path)))
            except InputError as error:
                if not (is_output and path.exists()):  # The last run's table may lie among the reports.
                    faults.append(str(error))
                continue
            if is_output:
                raise InputError(f"{path}: --output would write over this report")
        rows += sorted(read, key=lambda row: row.report.name.casefold())
    return rows, faults


def _files_in(path: Path) -> list[Path]:
    """Return the files of a folder, or else the path itself."""
    try:
        return sorted(file for file in path.iterdir() if not file.name.startswith(".") and not file.is_dir())
    except OSError:
        return [path]


def _weakest(report: Report) -> str:
    return title_of(report.weakest) if report.weakest in SKILLS else report.weakest or ""


def _lessons(rows: Sequence[ReportRow]) -> tuple[list[str], list[str]]:
    """Return the ids that anyone has stars in: those of added lessons, and the course's in its order."""
    finished = {lesson for row in rows for lesson in row.report.stars}
    return sorted(finished - STOPS.keys()), [lesson for lesson in STOPS if lesson in finished]


def _spreadsheet(rows: Sequence[ReportRow]) -> Iterator[list[object]]:
    def cell(value: object) -> object:
        if not isinstance(value, str):
            return value
        text = printable(value)
        return f"'{text}" if text.lstrip().startswith(_STARTS_A_FORMULA) else text

    lessons = [lesson for group in _lessons(rows) for lesson in group]
    heads = ["name", "lessons", "stars", "tests_passed", "weakest", "next", "file"]
    yield [*heads, *(cell(f"stars:{lesson}") for lesson in lessons)]
    for report, file in rows:
        totals = len(report.stars), sum(report.stars.values()), len(report.tests_passed)
        each = (report.stars.get(lesson, "") for lesson in lessons)
        yield list(map(cell, (report.name, *totals, _weakest(report), report.next, file, *each)))


def _table(rows: Sequence[ReportRow]) -> str:
    added = _lessons(rows)[0][:_ADDED_LESSONS_SHOWN]
    alike = len({report.name for report, _ in rows}) < len(rows)

    def line(*cells: object, last: str) -> list[str]:
        return [*(printable(shortened(str(cell))) for cell in cells), printable(last[:300])]

    heads = "Player", "Lessons", "Stars", "Tests passed", *added, "Weakest skill", *["File"] * alike
    lines = [line(*heads, last="Next")]
    for report, file in rows:
        totals = len(report.stars), sum(report.stars.values()), len(report.tests_passed)
        each = ("*" * report.stars.get(lesson, 0) or "-" for lesson in added)
        weakest = _weakest(report) or "-"
        lines.append(line(report.name, *totals, *each, weakest, *[Path(file).name] * alike, last=report.next))
    return tabulate(lines, tablefmt="plain", disable_numparse=True)
