"""A small report of how far a player has got, for a teacher to gather."""

import json
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from minewise.base.errors import InputError
from minewise.base.i18n import tr
from minewise.coach.events import MAX_STARS, Events
from minewise.coach.learner.ladder import BestTimes, ladder_of
from minewise.coach.learner.model import learner_of
from minewise.coach.next import next_step
from minewise.coach.outline import STOPS
from minewise.storage.codec import MALFORMED
from minewise.storage.players import tidy_name
from minewise.storage.versions import Format

FORMAT = Format("minewise-report")


class Report(NamedTuple):
    """Reports from earlier releases have only the first five fields."""

    name: str
    stars: dict[str, int]  # The stars of each finished lesson or passed test are keyed by its id.
    tests_passed: list[str]
    weakest: str | None
    next: str
    date: str = ""  # The date and time are local, in ISO form.
    rank: str = ""
    unfinished: Sequence[
        str
    ] = ()  # The player has been given these added lessons, and has not finished them.
    pupil: str = ""  # The id of the player's first lesson event tells two pupils of one name apart.

    @property
    def lessons(self) -> int:
        return len(self.stars.keys() - self.tests_passed)


def report_of(name: str, events: Events, best_times: BestTimes, added: Iterable[str], now: float) -> Report:
    """Build a player's report. `added` holds the ids of the lessons that were added to their device."""
    learner = learner_of(events)
    standing = learner.standing
    # The first release gave a test its stars and nothing else.
    tests = [stop.id for stop in STOPS.values() if stop.kind == "test" and stop.id in standing.stars]
    tests += sorted(standing.passed - set(tests))
    return Report(
        name,
        {_lesson_id(key): count for key, count in standing.stars.items()},
        list(map(_lesson_id, tests)),
        learner.weakest,
        next_step(events, now).sentence,
        datetime.fromtimestamp(now).isoformat(timespec="seconds"),
        ladder_of(events, best_times).rank.id,
        [_lesson_id(key) for lesson in added if (key := f"own/{lesson}") not in standing.stars],
        standing.lessons[0].id if standing.lessons else "",
    )


def dump_report(report: Report) -> bytes:
    return json.dumps(FORMAT.header | report._asdict(), indent=1).encode() + b"\n"


def parse_report(text: str, name: object) -> Report:
    """Read a report, even one that was pasted into a message or a code fence. Raises InputError."""
    try:
        document, end = json.JSONDecoder().raw_decode(text, text.index("{"))
        if document["kind"] != FORMAT.kind:
            raise ValueError
    except MALFORMED as error:
        if isinstance(error, json.JSONDecodeError) and FORMAT.kind in text:
            raise InputError(tr("{file}: line {line} is damaged", file=name, line=error.lineno)) from None
        raise InputError(tr("{file}: this is neither a progress report nor an export", file=name)) from None
    if FORMAT.kind in text[end:]:
        raise InputError(tr("{file}: this holds more than one report, so give each a file", file=name))
    return _checked(FORMAT.upgraded(document, FORMAT.check(document.get("format"), name)), name)


def _lesson_id(key: str) -> str:
    """Drop the "own/" prefix from an added lesson's key, unless a shipped lesson has the same id."""
    return key if key.removeprefix("own/") in STOPS else key.removeprefix("own/")


def _checked(document: dict[str, Any], name: object) -> Report:
    def texts(value: object) -> bool:
        return isinstance(value, list | tuple) and all(isinstance(item, str) for item in value)

    report = Report._make(document.get(field, Report._field_defaults.get(field)) for field in Report._fields)
    stars: Any = report.stars
    sound = {field: isinstance(value, str) for field, value in report._asdict().items()} | {
        "stars": isinstance(stars, dict)
        and all(type(n) is int and 1 <= n <= MAX_STARS for n in stars.values()),
        "tests_passed": texts(report.tests_passed),
        "weakest": isinstance(report.weakest, str | None),
        "unfinished": texts(report.unfinished),
    }
    for field, is_sound in sound.items():
        if not is_sound:
            raise InputError(tr("{file}: its “{field}” is missing or wrong", file=name, field=field))
    return report._replace(name=tidy_name(report.name))
