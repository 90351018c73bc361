"""`minewise progress`: one table of this device's players, or of a class's reports and exports."""

import argparse
import csv
import io
import json
import sys
import time
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from minewise.base.errors import InputError
from minewise.coach.outline import STOPS
from minewise.commands.players import store_of
from minewise.skills import SKILLS, title_of
from minewise.storage.players import shortened
from minewise.storage.reports import Report, read_report, report_of

_ADDED_LESSONS_SHOWN = 6
_STARTS_A_FORMULA = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


class ReportRow(NamedTuple):
    report: Report
    file: str = ""


def run(args: argparse.Namespace) -> int:
    rows, faults = _from_files(args.files) if args.files else _from_this_device(args.player)
    for fault in faults:
        print(f"minewise: {fault}", file=sys.stderr)
    if args.json:
        players = [report._asdict() | {"file": file or None} for report, file in rows]
        print(json.dumps({"players": players}, indent=2))
    elif args.csv:
        if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
            # Whatever the locale, no name may turn to question marks. Excel needs the mark to know UTF-8.
            sys.stdout.reconfigure(encoding="utf-8-sig" if sys.platform == "win32" else "utf-8")
        csv.writer(sys.stdout, lineterminator="\n").writerows(_spreadsheet(rows))
    elif rows:
        print("\n".join(_table(rows)))
    return 1 if faults else 0


def _from_this_device(name: str | None) -> tuple[list[ReportRow], list[str]]:
    store = store_of(name)
    players = [store.player] if name else store.players.present
    rows = [ReportRow(report_of(player.name, store.of(player).progress, time.time())) for player in players]
    return rows, store.disk.notices


def _from_files(names: Sequence[str]) -> tuple[list[ReportRow], list[str]]:
    rows, faults = [], []
    for name in names:
        paths = _files_in(Path(name))
        if not paths:
            faults.append(str(InputError(f"{name}: this folder has no reports or exports")))
        read = []
        for path in paths:
            try:
                read.append(ReportRow(read_report(path, time.time()), str(path)))
            except InputError as error:
                faults.append(str(error))
        rows += sorted(read, key=lambda row: row.report.name.casefold())
    return rows, faults


def _files_in(path: Path) -> list[Path]:
    """A folder stands for its files, as Windows expands no `*`."""
    try:
        return sorted(file for file in path.iterdir() if not file.name.startswith(".") and not file.is_dir())
    except OSError:
        return [path]


def _weakest(report: Report) -> str:
    return title_of(report.weakest) if report.weakest in SKILLS else report.weakest or ""


def _lessons(rows: Sequence[ReportRow]) -> tuple[list[str], list[str]]:
    """The ids that anyone has stars in: the added lessons, and the course's in its order."""
    finished = {lesson for row in rows for lesson in row.report.stars}
    return sorted(finished - STOPS.keys()), [lesson for lesson in STOPS if lesson in finished]


def _printable(text: str) -> str:
    """Nothing that a terminal would obey. The joiners belong to emoji and to some scripts."""
    return "".join(letter if letter.isprintable() or letter in "\u200c\u200d" else " " for letter in text)


def _spreadsheet(rows: Sequence[ReportRow]) -> Iterator[list[object]]:
    def cell(value: object) -> object:
        if not isinstance(value, str):
            return value
        text = _printable(value)
        return f"'{text}" if text.lstrip().startswith(_STARTS_A_FORMULA) else text

    lessons = [lesson for group in _lessons(rows) for lesson in group]
    heads = ["name", "lessons", "stars", "tests_passed", "weakest", "next", "file"]
    yield [*heads, *(cell(f"stars:{lesson}") for lesson in lessons)]
    for report, file in rows:
        totals = len(report.stars), sum(report.stars.values()), len(report.tests_passed)
        each = (report.stars.get(lesson, "") for lesson in lessons)
        yield list(map(cell, (report.name, *totals, _weakest(report), report.next, file, *each)))


def _table(rows: Sequence[ReportRow]) -> Iterator[str]:
    added = _lessons(rows)[0][:_ADDED_LESSONS_SHOWN]
    alike = len({report.name for report, _ in rows}) < len(rows)
    lines = [
        ["Player", "Lessons", "Stars", "Tests passed", *added, "Weakest skill", *["File"] * alike, "Next"]
    ]
    for report, file in rows:
        totals = len(report.stars), sum(report.stars.values()), len(report.tests_passed)
        each = ("*" * report.stars.get(lesson, 0) or "-" for lesson in added)
        lines.append(
            [report.name, *map(str, totals), *each, _weakest(report) or "-", *[Path(file).name] * alike]
        )
        lines[-1].append(report.next[:300])
    cells = [[_printable(shortened(cell)) for cell in line[:-1]] for line in lines]
    widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
    for padded, line in zip(cells, lines, strict=True):
        columns = (cell + " " * (width - _width(cell)) for cell, width in zip(padded, widths, strict=True))
        yield "  ".join([*columns, _printable(line[-1])])


def _width(text: str) -> int:
    wide = sum(unicodedata.east_asian_width(letter) in "WF" for letter in text)
    return len(text) + wide - sum(unicodedata.category(letter) in ("Mn", "Cf") for letter in text)
