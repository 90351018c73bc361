"""Lesson, drill and arcade progress, as events. Two copies or two devices merge by taking the union."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from minewise.base.files import nested_too_deep
from minewise.base.jobs import Job, finish
from minewise.storage.codec import Codec
from minewise.storage.disk import Disk
from minewise.storage.journal import Journal
from minewise.storage.versions import Format

Event = Mapping[str, Any]

LAST_DATE = 2**35  # In Unix seconds. Later ones overflow the calendar on some systems.
GAME_SKILLS = "game-skills"
# Every game adds these. They have a file of their own, so that start-up need not read them.
_BULKY = frozenset({GAME_SKILLS})
_RECENT_BULKY_BYTES = 256 * 1024
_JUST_ADDED_BYTES = 16 * 1024


def order_of(event: Event) -> float:
    """Events sort by this. It is their time, unless the clock had gone back since the event before."""
    order: float = event.get("order", event["at"])
    return order


def _load(event: Any) -> Event:
    named = isinstance(event["id"], str) and isinstance(event["kind"], str)
    if not (named and 0 <= event["at"] <= order_of(event) < LAST_DATE) or nested_too_deep(event):
        raise ValueError
    loaded: Event = event
    return loaded


CODEC: Codec[Event] = Codec(Format("minewise-progress"), lambda event: event, _load)


class Progress:
    def __init__(self, disk: Disk, wall_clock: Callable[[], float]) -> None:
        self.journal = Journal(disk, "progress.jsonl", CODEC)
        self._bulky = Journal(disk, "skills.jsonl", CODEC)
        self.journals = self.journal, self._bulky
        self._wall_clock = wall_clock
        self._source: list[Event] | None = None
        self._sorted_in = 0
        self._by_kind: dict[str, list[Event]] = {}

    def add(self, kind: str, **data: Any) -> None:
        """An event with the `id` of one just added is not added again."""
        recent = [event for journal in self.journals for event in journal.latest(_JUST_ADDED_BYTES)]
        event = {"id": os.urandom(8).hex(), "kind": kind, "at": int(self._wall_clock()), **data}
        if any(earlier["id"] == event["id"] for earlier in recent):
            return
        recent += (events[-1] for events in self._by_kind.values())
        if (latest := max(map(order_of, recent), default=0)) > event["at"]:
            event["order"] = latest
        self._journal_for(kind).add([event])

    def events(self, kind: str) -> Sequence[Event]:
        """In the order in which they happened. Of a kind that every game adds, the last thousand or so."""
        if kind in _BULKY:
            recent = self._bulky.latest(_RECENT_BULKY_BYTES)
            return sorted((event for event in recent if event["kind"] == kind), key=order_of)
        entries = self.journal.entries()
        if entries is not self._source:
            self._source, self._sorted_in, self._by_kind = entries, 0, {}
        fresh = entries[self._sorted_in :]
        for event in fresh:
            self._by_kind.setdefault(event["kind"], []).append(event)
        for changed in {event["kind"] for event in fresh}:
            self._by_kind[changed].sort(key=order_of)
        self._sorted_in = len(entries)
        return self._by_kind.get(kind, [])

    def retry(self) -> None:
        """Write whatever the disk has refused so far."""
        for journal in self.journals:
            journal.retry()

    def everything(self) -> list[Event]:
        return finish(self.everything_job())

    def everything_job(self) -> Job[list[Event]]:
        return (yield from self.journal.entries_job()) + (yield from self._bulky.entries_job())

    def merge(self, events: Iterable[Event]) -> int:
        return finish(self.merge_job(events))

    def merge_job(self, events: Iterable[Event]) -> Job[int]:
        """Add those that are missing, and return how many. Raises NotSaved."""
        known = {event["id"] for event in (yield from self.everything_job())}
        yield
        fresh = list({event["id"]: event for event in events if event["id"] not in known}.values())
        for journal in self.journals:
            yield
            own = [event for event in fresh if self._journal_for(event["kind"]) is journal]
            yield from journal.append_job(sorted(own, key=order_of))
        return len(fresh)

    def _journal_for(self, kind: str) -> Journal[Event]:
        return self._bulky if kind in _BULKY else self.journal
