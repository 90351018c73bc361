"""Gathering the reports and exports that a class hands in, whether loose, in folders or zipped."""

import re
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import closing
from datetime import datetime
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import NamedTuple

from minewise.base.errors import InputError
from minewise.base.files import decode, first_bytes, read_bytes, unreadable
from minewise.base.i18n import tr
from minewise.base.jobs import finish
from minewise.career.own_lessons import identity_of
from minewise.career.reports import Report, parse_report, report_of
from minewise.coach.events import EventList
from minewise.storage import progress, records
from minewise.storage.digest import order_of
from minewise.storage.players import FIRST, Player
from minewise.storage.transfer.archive import BAD_ZIP, Archive, looks_like_export
from minewise.storage.transfer.gauge import Gauge
from minewise.storage.transfer.parcel import entries_job

MAX_REPORT_BYTES = 1024 * 1024
_MAX_ZIP_BYTES, _MAX_ZIP_FILES = 256 * 1024**2, 5000
_DEEPEST_ZIP = 2  # A school's platform zips the hand-ins, and a pupil may have zipped their own.
_CLUTTER = re.compile(r"(?i)\..*|__macosx|thumbs\.db|desktop\.ini")
_DATE = re.compile(r"20\d\d-[01]\d-[0-3]\d")
_NAMELESS = re.compile(r"(Player|Jugador) \d+")  # Earlier releases saved a report without asking for a name.


class HandIn(NamedTuple):
    report: Report
    file: str = ""


def gather(path: Path, name: str, depth: int = 0, *, inside: bool = False) -> Iterator[HandIn | InputError]:
    """Yield each report under a path, and an error for each file that holds none."""
    try:
        # A link inside a folder is not followed, since it may lead in a circle.
        if path.is_dir() and not (inside and path.is_symlink()):
            for inner in sorted(at for at in path.iterdir() if not _CLUTTER.fullmatch(at.name)):
                yield from gather(inner, str(Path(name, inner.name)), depth, inside=True)
        elif first_bytes(path).startswith(b"PK") and not looks_like_export(path):
            yield from _unzipped(path, name, depth)
        else:
            yield HandIn(read_report(path, name), name)
    except OSError as error:
        yield unreadable(name, error)
    except InputError as error:
        yield error


def read_report(path: Path, name: str) -> Report:
    """Read a report or an export, and date it by its file if it has no date. Raises InputError."""
    if looks_like_export(path):
        report = _from_export(path)
    else:
        report = parse_report(decode(read_bytes(path, MAX_REPORT_BYTES), name), name)
    if report.date:
        return report
    saved = datetime.fromtimestamp(path.stat().st_mtime).isoformat(timespec="seconds")
    named = _DATE.search(path.name)  # Copying a file changes its time, but not its name.
    return report._replace(date=named[0] if named and not saved.startswith(named[0]) else saved)


def newest(hand_ins: Sequence[HandIn]) -> list[HandIn]:
    """Keep each pupil's newest report, in the order given."""
    kept: list[HandIn] = []
    for hand_in in sorted(
        hand_ins, key=lambda at: (at.report.date, sum(at.report.stars.values())), reverse=True
    ):
        if not any(_is_earlier_copy(hand_in.report, later.report) for later in kept):
            kept.append(hand_in)
    return sorted(kept, key=hand_ins.index)


def _is_earlier_copy(report: Report, later: Report) -> bool:
    if report.name.casefold() != later.name.casefold():
        return False
    if report.pupil and later.pupil:
        return report.pupil == later.pupil
    return not _NAMELESS.fullmatch(report.name)


def _from_export(path: Path) -> Report:
    with closing(Archive(path)) as archive:
        events = finish(entries_job(archive, "progress.jsonl", progress.CODEC, Gauge(), 1))
        lines = finish(entries_job(archive, "records.jsonl", records.CODEC, Gauge(), 1))
        added = [lesson for at in archive.lessons if isinstance(lesson := identity_of(archive.read(at)), str)]
    wins = {
        game.category: game.time_ms for game in finish(records.fold_job(lines)).values() if game.sets_times
    }
    name, now = archive.player or Player(FIRST).name, datetime.now().timestamp()
    return report_of(name, EventList(sorted(events, key=order_of)), wins, added, now)._replace(date="")


def _unzipped(path: Path, name: str, depth: int) -> list[HandIn | InputError]:
    if depth == _DEEPEST_ZIP:
        raise InputError(tr("{file}: nested deeper than {limit} levels", file=name, limit=_DEEPEST_ZIP))
    found: list[HandIn | InputError] = []
    try:
        with zipfile.ZipFile(path) as archive, TemporaryDirectory() as folder:
            members = [at for at in archive.infolist() if not at.is_dir()]
            if len(members) > _MAX_ZIP_FILES or sum(at.file_size for at in members) > _MAX_ZIP_BYTES:
                raise InputError(
                    tr("{file}: this zip is too large to hold only reports, so unpack it first", file=name)
                )
            for member in members:
                if not any(map(_CLUTTER.fullmatch, PurePosixPath(member.filename).parts)):
                    unpacked = Path(archive.extract(member, folder))
                    found += gather(unpacked, f"{name}/{member.filename}", depth + 1)
    except BAD_ZIP as error:
        if isinstance(error, InputError):
            raise
        raise InputError(tr("{file}: this zip is damaged, or has a password", file=name)) from None
    if not any(isinstance(at, HandIn) for at in found) and len(found) != 1:
        raise InputError(tr("{file}: this is neither a progress report nor an export", file=name))
    return found
