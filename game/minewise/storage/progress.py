"""Lesson, drill and arcade progress, as events. Two copies or two devices merge by taking the union."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from minewise.base.files import nested_too_deep
from minewise.storage.disk import Disk
from minewise.storage.journal import Codec, Journal

Event = Mapping[str, Any]

LAST_DATE = 2**35  # In Unix seconds. Later ones overflow the calendar on some systems.
# Every game adds one of these. They have a file of their own, so that start-up need not read them.
GAME_SKILLS = "game-skills"
_RECENT_SKILLS_BYTES = 256 * 1024


def _load(event: Any) -> Event:
    if not (isinstance(event["id"], str) and isinstance(event["kind"], str) and 0 <= event["at"] < LAST_DATE):
        raise ValueError
    if nested_too_deep(event):
        raise ValueError
    loaded: Event = event
    return loaded


CODEC: Codec[Event] = Codec("minewise-progress", lambda event: event, _load)


class Progress:
    def __init__(self, disk: Disk, wall_clock: Callable[[], float]) -> None:
        self.journal = Journal(disk, "progress.jsonl", CODEC)
        self._skills = Journal(disk, "skills.jsonl", CODEC)
        self._wall_clock = wall_clock
        self._source: list[Event] | None = None
        self._sorted_in = 0
        self._by_kind: dict[str, list[Event]] = {}

    def add(self, kind: str, **data: Any) -> None:
        self._file([{"id": os.urandom(8).hex(), "kind": kind, "at": int(self._wall_clock()), **data}])

    def events(self, kind: str) -> Sequence[Event]:
        """Oldest first. Of GAME_SKILLS, only the last thousand or so."""
        if kind == GAME_SKILLS:
            return sorted(self._skills.latest(_RECENT_SKILLS_BYTES), key=lambda event: event["at"])
        entries = self.journal.entries()
        if entries is not self._source:
            self._source, self._sorted_in, self._by_kind = entries, 0, {}
        fresh = entries[self._sorted_in :]
        for event in fresh:
            self._by_kind.setdefault(event["kind"], []).append(event)
        for changed in {event["kind"] for event in fresh}:
            self._by_kind[changed].sort(key=lambda event: event["at"])
        self._sorted_in = len(entries)
        return self._by_kind.get(kind, [])

    def retry(self) -> None:
        """Write whatever the disk has refused so far."""
        for journal in (self.journal, self._skills):
            if journal.behind:
                journal.add([])

    def everything(self) -> list[Event]:
        return self.journal.entries() + self._skills.entries()

    def merge(self, events: Iterable[Event]) -> int:
        known = {event["id"] for event in self.everything()}
        fresh = list({event["id"]: event for event in events if event["id"] not in known}.values())
        self._file(fresh)
        return len(fresh)

    def _file(self, events: list[Event]) -> None:
        for journal, skills in ((self.journal, False), (self._skills, True)):
            if own := [event for event in events if (event["kind"] == GAME_SKILLS) == skills]:
                journal.add(own)
