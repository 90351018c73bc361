"""A small report of how far a player has got, for a teacher to gather."""

import json
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

from minewise.base.errors import InputError
from minewise.base.files import decode, read_bytes
from minewise.base.i18n import tr
from minewise.base.jobs import finish
from minewise.coach.events import MAX_STARS, EventList, Events
from minewise.coach.learner.model import learner_of
from minewise.coach.learner.standing import standing_of
from minewise.coach.next import next_step
from minewise.coach.outline import STOPS
from minewise.storage import progress
from minewise.storage.codec import MALFORMED
from minewise.storage.digest import order_of
from minewise.storage.players import FIRST, Player, tidy_name
from minewise.storage.transfer.archive import Archive, looks_like_export
from minewise.storage.transfer.gauge import Gauge
from minewise.storage.transfer.parcel import entries_job
from minewise.storage.versions import Format

FORMAT = Format("minewise-report")
MAX_REPORT_BYTES = 1024 * 1024


class Report(NamedTuple):
    name: str
    stars: dict[str, int]  # By lesson id, for finished lessons and passed tests.
    tests_passed: list[str]
    weakest: str | None  # A skill's id.
    next: str


def report_of(name: str, events: Events, now: float) -> Report:
    standing = standing_of(events)
    # The first release gave a test its stars and nothing else.
    tests = [stop.id for stop in STOPS.values() if stop.kind == "test" and stop.id in standing.stars]
    tests += sorted(standing.passed - set(tests))
    stars = {_lesson_id(key): count for key, count in standing.stars.items()}
    return Report(
        name, stars, list(map(_lesson_id, tests)), learner_of(events).weakest, next_step(events, now).sentence
    )


def _lesson_id(key: str) -> str:
    """An added lesson keeps its prefix only where its id is also that of a shipped one."""
    return key if key.removeprefix("own/") in STOPS else key.removeprefix("own/")


def dump_report(report: Report) -> bytes:
    return json.dumps(FORMAT.header | report._asdict(), indent=1).encode() + b"\n"


def read_report(path: Path, now: float) -> Report:
    """From a report or an export. Raises InputError."""
    if looks_like_export(path):
        with closing(Archive(path)) as archive:
            events = finish(entries_job(archive, "progress.jsonl", progress.CODEC, Gauge(), 1))
        return report_of(archive.player or Player(FIRST).name, EventList(sorted(events, key=order_of)), now)
    text = decode(read_bytes(path, MAX_REPORT_BYTES))
    try:
        document = json.loads(text)
        if document["kind"] != FORMAT.kind:
            raise ValueError
    except MALFORMED as error:
        if isinstance(error, json.JSONDecodeError) and FORMAT.kind in text:
            raise InputError(tr("{file}: line {line} is damaged", file=path, line=error.lineno)) from None
        raise InputError(tr("{file}: this is neither a progress report nor an export", file=path)) from None
    return _checked(FORMAT.upgraded(document, FORMAT.check(document.get("format"), path)), path)


def _checked(document: dict[str, Any], path: Path) -> Report:
    name, stars, tests, weakest, following = map(document.get, Report._fields)
    sound = (
        isinstance(name, str),
        isinstance(stars, dict) and all(type(n) is int and 1 <= n <= MAX_STARS for n in stars.values()),
        isinstance(tests, list) and all(isinstance(test, str) for test in tests),
        isinstance(weakest, str | None),
        isinstance(following, str),
    )
    for field, is_sound in zip(Report._fields, sound, strict=True):
        if not is_sound:
            raise InputError(tr("{file}: its “{field}” is missing or wrong", file=path, field=field))
    return Report._make(map(document.get, Report._fields))._replace(name=tidy_name(document["name"]))
