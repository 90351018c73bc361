"""Lesson, drill and arcade progress, as events. Two copies or two devices merge by taking the union."""

import os
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from minewise.base.files import nested_too_deep
from minewise.base.jobs import Job, finish
from minewise.coach.events import Event, order_of
from minewise.storage.codec import Codec
from minewise.storage.digest import Bookmark, Digest, bookmark_at_end, dump_digest, read_digest, read_on
from minewise.storage.disk import Disk
from minewise.storage.journal import Journal, stamp_of
from minewise.storage.versions import Format

LAST_DATE = 2**35  # In Unix seconds. Later ones overflow the calendar on some systems.
GAME_SKILLS = "game-skills"
_BULKY = frozenset({GAME_SKILLS})  # It has had a file of its own since the first release.
_SLACK = 200  # Events past the digest, before it is made again.
_TICK = 1 / 1024  # In the order of events. It adds exactly.


def _checked(event: Any) -> Event:
    named = isinstance(event["id"], str) and isinstance(event["kind"], str)
    if not (named and 0 <= event["at"] <= order_of(event) < LAST_DATE):
        raise ValueError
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
        self._events: list[Event] = []  # Those that still matter, in order, up to the bookmarks.
        self._bookmarks: tuple[Bookmark, ...] | None = None
        self._undigested = 0
        self._by_kind: dict[str, list[Event]] = {}
        self._folded: dict[object, Any] = {}
        self._stamps: object = None  # Of the journals, when they were last looked at.

    def add(self, kind: str, **data: Any) -> None:
        """An event with the `id` of one just added is not added again."""
        event = {"id": os.urandom(8).hex(), "kind": kind, "at": int(self._wall_clock()), **data}
        if any(earlier["id"] == event["id"] for earlier in self.events(kind)):
            return
        if self._events and (latest := order_of(self._events[-1])) > event["at"]:
            event["order"] = min(latest + _TICK, LAST_DATE - _TICK)
        self._journal_for(kind).add([event])
        self._stamps = None
        finish(self._digest_job())

    def events(self, kind: str) -> Sequence[Event]:
        """In the order in which they happened. Old ones that tell the coach nothing may be gone."""
        finish(self._catch_up_job())
        return self._by_kind.get(kind, [])

    def folded(self, fold: Callable[["Progress"], Any]) -> Any:
        """What `fold` makes of the events. It is worked out again only when they have changed."""
        finish(self._catch_up_job())
        results = self._folded
        if fold not in results:
            results[fold] = fold(self)
        return results[fold]

    def retry(self) -> None:
        """Write whatever the disk has refused so far."""
        for journal in self.journals:
            journal.retry()
        if self._undigested >= _SLACK:
            finish(self._digest_job())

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
        if fresh:
            yield from self._read_all_job()
            yield from self._digest_job()
        return len(fresh)

    def _catch_up_job(self) -> Job[None]:
        stamps = [stamp_of(journal.path) for journal in self.journals]
        if stamps == self._stamps:
            return
        if self._bookmarks is None:
            self._bookmarks, self._events = read_digest(self._digest_path, len(self.journals), _checked) or (
                None,
                [],
            )
        if not self._read_on():
            yield from self._read_all_job()
        self._stamps = stamps
        self._sort_by_kind()

    def _read_on(self) -> bool:
        """False where the journals must be read whole."""
        if not self._bookmarks or not self._is_whole():
            return False
        added, bookmarks = list[Event](), []
        for journal, bookmark in zip(self.journals, self._bookmarks, strict=True):
            if not (found := read_on(journal.path, CODEC, bookmark)):
                return False
            added += found[0]
            bookmarks.append(found[1])
        added.sort(key=order_of)
        # An event from the past may need one that has been let go.
        if added and self._events and order_of(added[0]) < order_of(self._events[-1]):
            return False
        self._events, self._bookmarks = self._events + added, tuple(bookmarks)
        self._undigested += len(added)
        return True

    def _read_all_job(self) -> Job[None]:
        before = tuple(bookmark_at_end(journal.path) for journal in self.journals)
        self._events = sorted((yield from self.everything_job()), key=order_of)
        unchanged = before == tuple(bookmark_at_end(journal.path) for journal in self.journals)
        self._bookmarks = before if unchanged and self._is_whole() else ()
        self._undigested = len(self._events)
        if self._undigested >= _SLACK:
            self._events = yield from _condensed_job(self._events)
        self._sort_by_kind()

    def _digest_job(self) -> Job[None]:
        yield from self._catch_up_job()
        if self._undigested >= _SLACK and (bookmarks := self._bookmarks):
            events = yield from _condensed_job(self._events)
            if bookmarks == self._bookmarks:
                self._events, self._undigested = events, 0
                self._sort_by_kind()
                self._disk.write(self._digest_path, dump_digest(Digest(bookmarks, events)), flush=False)

    def _is_whole(self) -> bool:
        """Whether the files hold all the events, and can be read."""
        return not any(journal.behind or journal.fault for journal in self.journals)

    def _sort_by_kind(self) -> None:
        self._by_kind, self._folded = {}, {}
        for event in self._events:
            self._by_kind.setdefault(event["kind"], []).append(event)

    def _journal_for(self, kind: str) -> Journal[Event]:
        return self._bulky if kind in _BULKY else self.journal


def _condensed_job(events: Sequence[Event]) -> Job[list[Event]]:
    from minewise.coach.learner.condensing import condensed_job  # A new player never needs it.

    return condensed_job(events)
