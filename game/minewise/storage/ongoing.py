"""Work in progress, such as a lesson or a Rush run: small named values that outlive the program."""

import json
from typing import Any

from minewise.base.files import nested_too_deep
from minewise.storage.codec import MAX_LINE_BYTES, Codec
from minewise.storage.disk import Disk
from minewise.storage.journal import Journal
from minewise.storage.versions import Format

MAX_ONGOING_BYTES = 16 * 1024 * 1024
MAX_VALUE_BYTES = MAX_LINE_BYTES - 4096
_SLACK_BYTES = 64 * 1024
_DROPPED = "null"

# Values are held as JSON text, so that nobody can change one but by `put`.
_Slot = tuple[str, str]


def _text(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def _load(line: Any) -> _Slot:
    key, value = line
    if not isinstance(key, str) or nested_too_deep(line):
        raise ValueError
    return key, _text(value)


CODEC: Codec[_Slot] = Codec(Format("minewise-ongoing"), lambda slot: [slot[0], json.loads(slot[1])], _load)


class Ongoing:
    """The last line for a key holds its value. The file is written anew once most of it is out of date."""

    def __init__(self, disk: Disk) -> None:
        self.journal = Journal(disk, "ongoing.jsonl", CODEC, limit=MAX_ONGOING_BYTES, flush=False)
        self._disk = disk
        self._source: list[_Slot] | None = None
        self._folded = self._bytes = 0
        self._stored: dict[str, str] = {}
        self._unwritten: dict[str, str] = {}

    def get(self, key: str) -> Any:
        """None where there is none. It comes from a file, so check it before believing it."""
        return json.loads(self._slots().get(key, _DROPPED))

    def keys(self, prefix: str = "") -> list[str]:
        """The one that was put longest ago comes first."""
        return [key for key, text in self._slots().items() if key.startswith(prefix) and text != _DROPPED]

    def put(self, key: str, value: object) -> bool:
        """Whether it reached the disk. If the disk refused it, `get` still has it, and it is tried again."""
        text = _text(value)
        if len(key) + len(text) > MAX_VALUE_BYTES:
            return False
        if self._slots().get(key, _DROPPED) != text:
            self._unwritten[key] = text
        return self.retry()

    def drop(self, key: str) -> bool:
        return self.put(key, None)

    def retry(self) -> bool:
        if not self._unwritten:
            return True
        with self._disk.locked():
            live = [slot for slot in self._slots().items() if slot[1] != _DROPPED]
            if self._bytes > _SLACK_BYTES + 2 * _size(live):
                written = self.journal.replace(live)
            else:
                written = self.journal.append(list(self._unwritten.items()))
        if written:
            self._unwritten = {}
        return written

    def _slots(self) -> dict[str, str]:
        entries = self.journal.entries()
        if entries is not self._source:
            self._source, self._folded, self._bytes, self._stored = entries, 0, 0, {}
        fresh, self._folded = entries[self._folded :], len(entries)
        self._bytes += _size(fresh)
        for key, text in fresh:
            self._stored.pop(key, None)
            if text != _DROPPED:
                self._stored[key] = text
        return {
            key: text for key, text in self._stored.items() if key not in self._unwritten
        } | self._unwritten


def _size(slots: list[_Slot]) -> int:
    return sum(len(key) + len(text) + 20 for key, text in slots)
