"""Lesson, drill and arcade progress, as events. Two devices merge by taking the union."""

import json
import os
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from minewise.base.errors import InputError
from minewise.base.files import nested_too_deep
from minewise.base.jobs import Job, finish
from minewise.storage.codec import Codec
from minewise.storage.digest import (
    Digest,
    Event,
    bookmark_at_end,
    dump_digest,
    order_of,
    read_digest,
    read_on,
)
from minewise.storage.disk import Disk
from minewise.storage.journal import Journal
from minewise.storage.versions import Format

LAST_DATE = 2**35  # Unix times later than this overflow the calendar on some systems.
GAME_SKILLS = "game-skills"
_BULKY = frozenset({GAME_SKILLS})  # These events have had a file of their own since the first release.
_SLACK = 200  # The digest is made again once this many events have been added past it.
_TICK = 1 / 1024  # Events' orders differ by at least this. A power of two adds without rounding.


def _checked(event: Any) -> Event:
    named = isinstance(event["id"], str) and isinstance(event["kind"], str)
    if not (named and -LAST_DATE < event["at"] <= order_of(event) < LAST_DATE):
        raise ValueError
    if event["at"] < 0:  # Earlier releases stored the time of a clock that was set before 1970.
        event = {**event, "at": 0, "order": max(order_of(event), 0)}
    checked: Event = event
    return checked


def _load(event: Any) -> Event:
    if nested_too_deep(event):
        raise ValueError
    return _checked(event)


CODEC: Codec[Event] = Codec(Format("minewise-progress"), lambda event: event, _load)


class Progress:
    def __init__(self, disk: Disk, wall_clock: Callable[[], float]) -> None:
        self.journal = Journal(disk, "progress.jsonl", CODEC)
        self._bulky = Journal(disk, "skills.jsonl", CODEC)
        self.journals = self.journal, self._bulky
        self._disk, self._wall_clock = disk, wall_clock
        self._digest_path = disk.home / "digest.json"
        self._events: list[Event] | None = None  # The events that still matter are kept in order.
        self._undigested = 0
        self._partial = False  # A journal could not be read, so the events must not become a digest.
        self._by_kind: dict[str, list[Event]] = {}
        self._folded: dict[object, Any] = {}

    def add(self, kind: str, **data: Any) -> None:
        self.add_all([{"kind": kind, **data}])

    def add_all(self, fresh: Iterable[Event]) -> None:
        """Add events, writing each journal once. An event whose `id` is already here is not added again."""
        events, added = self._loaded(), list[Event]()
        for data in fresh:
            event = {"id": os.urandom(8).hex(), "kind": data["kind"], "at": int(self._wall_clock()), **data}
            if any(earlier["id"] == event["id"] for earlier in self.events(event["kind"])):
                continue
            if (before := added or events) and (latest := order_of(before[-1])) > event["at"]:
                event["order"] = min(latest + _TICK, LAST_DATE - _TICK)
            added.append(json.loads(json.dumps(event)))  # The coach then sees the event as a restart would.
        for journal in self.journals:
            if own := [event for event in added if self._journal_for(event["kind"]) is journal]:
                journal.add(own)
        if added:
            self._take(events + added, self._undigested + len(added))

    def events(self, kind: str) -> Sequence[Event]:
        """Return one kind's events in order. Old ones that tell the coach nothing may be gone."""
        self._loaded()
        return self._by_kind.get(kind, [])

    def folded(self, fold: Callable[["Progress"], Any]) -> Any:
        """What `fold` makes of the events. It is worked out again only when they have changed."""
        self._loaded()
        results = self._folded
        if fold not in results:
            results[fold] = fold(self)
        return results[fold]

    @property
    def fault(self) -> InputError | None:
        """Why some of the events cannot be read, as when their file is from a newer version."""
        self._loaded()
        return next(filter(None, (journal.fault for journal in self.journals)), None)

    def forget(self) -> None:
        """Read the files again when they are next needed. Call this after moving or replacing them."""
        self._events = None
        for journal in self.journals:
            journal.forget()

    def everything(self) -> list[Event]:
        return finish(self.everything_job())

    def everything_job(self) -> Job[list[Event]]:
        return (yield from self.journal.entries_job()) + (yield from self._bulky.entries_job())

    def merge(self, events: Iterable[Event]) -> int:
        return finish(self.merge_job(events))

    def merge_job(self, events: Iterable[Event]) -> Job[int]:
        """Add the events that are missing here, and return how many. Raises NotSaved."""
        known = {event["id"] for event in (yield from self.everything_job())}
        yield
        fresh = list({event["id"]: event for event in events if event["id"] not in known}.values())
        for journal in self.journals:
            yield
            own = [event for event in fresh if self._journal_for(event["kind"]) is journal]
            try:
                yield from journal.append_job(sorted(own, key=order_of))
            finally:
                self._events = None
        yield from self._read_all_job()
        return len(fresh)

    @property
    def wants_digest(self) -> bool:
        self._loaded()
        return self._undigested >= _SLACK and self._is_whole() and not self._partial

    def digest_job(self, condense: Callable[[Sequence[Event]], Job[list[Event]]]) -> Job[None]:
        """Write the digest. `condense` picks the events that still matter."""
        events = self._loaded()
        condensed = yield from condense(events)
        if events is self._events and self._is_whole():
            bookmarks = tuple(bookmark_at_end(journal.path) for journal in self.journals)
            self._disk.write(self._digest_path, dump_digest(Digest(bookmarks, condensed)), flush=False)
            self._take(condensed, 0)

    def _loaded(self) -> list[Event]:
        if self._events is None and not self._read_from_digest():
            finish(self._read_all_job())
        assert self._events is not None
        return self._events

    def _read_from_digest(self) -> bool:
        """Load the events from the digest, or return False if the journals must be read whole."""
        digest = read_digest(self._digest_path, len(self.journals), _checked)
        if not digest or not self._is_whole():
            return False
        added = list[Event]()
        for journal, bookmark in zip(self.journals, digest.bookmarks, strict=True):
            if not (found := read_on(journal.path, CODEC, bookmark)):
                return False
            added += found[0]
        added.sort(key=order_of)
        # An event from the past may need one that the digest has let go.
        if added and digest.events and order_of(added[0]) < order_of(digest.events[-1]):
            return False
        self._take(digest.events + added, len(added))
        return True

    def _read_all_job(self) -> Job[None]:
        yield from self.everything_job()
        events = sorted(self.everything(), key=order_of)  # This includes any added between the slices.
        self._take(events, len(events))
        self._partial = any(journal.fault for journal in self.journals)

    def _is_whole(self) -> bool:
        """Whether the files hold all the events, and can be read."""
        return not any(journal.behind or journal.fault for journal in self.journals)

    def _take(self, events: list[Event], undigested: int) -> None:
        self._events, self._undigested = events, undigested
        self._by_kind, self._folded = {}, {}
        for event in events:
            self._by_kind.setdefault(event["kind"], []).append(event)

    def _journal_for(self, kind: str) -> Journal[Event]:
        return self._bulky if kind in _BULKY else self.journal
