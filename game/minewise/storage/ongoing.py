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
    """A store of values, where a key's last line wins. The file is rewritten once most of it is stale."""

    def __init__(self, disk: Disk) -> None:
        self.journal = Journal(disk, "ongoing.jsonl", CODEC, limit=MAX_ONGOING_BYTES, flush=False)
        self._source: list[_Slot] | None = None
        self._folded = self._bytes = 0
        self._values: dict[str, str] = {}

    def get(self, key: str) -> Any:
        """Return a key's value, or None. The value comes from a file, so check it before believing it."""
        return json.loads(self._slots().get(key, _DROPPED))

    def keys(self, prefix: str = "") -> list[str]:
        """List the keys with this prefix, starting with the one that was put longest ago."""
        return [key for key in self._slots() if key.startswith(prefix)]

    def put(self, key: str, value: object) -> bool:
        """Store a value, and return whether it reached the disk. If not, it is held until it can."""
        text = _text(value)
        if len(key) + len(text) > MAX_VALUE_BYTES:
            return False
        if self._slots().get(key, _DROPPED) != text:
            self.journal.add([(key, text)])
            live = list(self._slots().items())
            if self._bytes > _SLACK_BYTES + 2 * _size(live) and not self.journal.fault:
                self.journal.replace(live)
        return not self.journal.behind

    def drop(self, key: str) -> bool:
        return self.put(key, None)

    def _slots(self) -> dict[str, str]:
        entries = self.journal.entries()
        if entries is not self._source:
            self._source, self._folded, self._bytes, self._values = entries, 0, 0, {}
        fresh, self._folded = entries[self._folded :], len(entries)
        self._bytes += _size(fresh)
        for key, text in fresh:
            self._values.pop(key, None)
            if text != _DROPPED:
                self._values[key] = text
        return self._values


def _size(slots: list[_Slot]) -> int:
    return sum(len(key) + len(text) + 20 for key, text in slots)
