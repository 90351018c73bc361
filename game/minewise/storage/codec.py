"""How a journal is spelt: a header line, then one checksummed JSON entry a line.

Damage spoils only the lines that it touches.
"""

import io
import json
import zlib
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import count, islice
from typing import Any, Generic, NamedTuple, TypeVar

from minewise.base.errors import InputError
from minewise.base.i18n import tr
from minewise.base.jobs import Job, finish
from minewise.storage.versions import Format, NewerFormat

T = TypeVar("T")

MAX_LINE_BYTES = 256 * 1024
MAX_DAMAGED_LINES = 100_000
MALFORMED = (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError)
BATCH = 256  # A job handles this many lines in each slice.

_LINE = b'["%08x",%s]'
_to_json = json.JSONEncoder(separators=(",", ":")).encode


class Contents(NamedTuple, Generic[T]):
    entries: list[T]
    damage: InputError | None = None


def damaged(name: object, line: int) -> InputError:
    return InputError(tr("{file}: line {line} is damaged", file=name, line=line))


class Codec(NamedTuple, Generic[T]):
    """A journal's encoding. `load` gets entries of the newest version, and raises MALFORMED for a bad one."""

    format: Format
    dump: Callable[[T], object]
    load: Callable[[Any], T]
    chained: bool = False  # Each entry builds on those before it, so none is read past any damage.

    def lines(self, entries: Iterable[T]) -> bytes:
        payloads = (_to_json(self.dump(entry)).encode() for entry in entries)
        return b"".join(_LINE % (zlib.crc32(payload), payload) + b"\n" for payload in payloads)

    def encode(self, entries: Iterable[T]) -> bytes:
        return json.dumps(self.format.header).encode() + b"\n" + self.lines(entries)

    def encode_job(self, entries: Sequence[T]) -> Job[bytes]:
        parts = [self.encode([])]
        for start in range(0, len(entries), BATCH):
            parts.append(self.lines(entries[start : start + BATCH]))
            yield
        return b"".join(parts)

    def decode(self, data: bytes, name: object) -> Contents[T]:
        """Return every good entry, and the first damage. Raises NewerFormat."""
        return finish(self.decode_job(data, name))

    def decode_job(self, data: bytes, name: object) -> Job[Contents[T]]:
        lines = io.BytesIO(data)
        stated = self.version_in(lines.readline(), name)
        version, damage = stated or self.format.version, None if stated else damaged(name, 1)
        entries: list[T] = []
        for start in count(2, BATCH):
            batch = list(islice(lines, BATCH))
            if not batch or (damage and self.chained):
                break
            # Reading many lines at once is much quicker, so only a batch with damage is read line by line.
            with suppress(*MALFORMED):
                entries += self._loaded(_values(batch), version)
                batch = []
            for number, line in enumerate(batch, start):
                try:
                    entries += self._loaded(_values([line]), version)
                except MALFORMED:
                    damage = damage or damaged(name, number)
                    if self.chained:
                        break
                    entries += self._in_any_version(line)
            if start - len(entries) > MAX_DAMAGED_LINES:
                return Contents(entries, damage or damaged(name, start))
            yield
        return Contents(entries, damage)

    def version_in(self, header: bytes, name: object) -> int | None:
        """Return a header's version, or None if it is not this journal's header. Raises NewerFormat."""
        try:
            fields = json.loads(header[:MAX_LINE_BYTES].removeprefix(b"\xef\xbb\xbf"))
            return self.format.check(fields["format"], name) if fields["kind"] == self.format.kind else None
        except NewerFormat:
            raise
        except MALFORMED:
            return None

    def _loaded(self, values: Iterable[Any], version: int) -> list[T]:
        for upgrade in self.format.upgrades[version - 1 :]:
            values = map(upgrade, values)
        return list(map(self.load, values))

    def _in_any_version(self, line: bytes) -> list[T]:
        """Load a line under whichever version fits, since the damage may be in the header's number."""
        with suppress(*MALFORMED):
            values = _values([line])
            for version in range(self.format.version, 0, -1):
                with suppress(*MALFORMED):
                    return self._loaded(values, version)
        return []


def _values(lines: list[bytes]) -> list[Any]:
    lines = list(filter(None, map(bytes.rstrip, lines)))
    payloads = [line[12:-1] for line in lines]
    expected = [_LINE % (zlib.crc32(payload), payload) for payload in payloads]
    if lines != expected or max(map(len, lines), default=0) > MAX_LINE_BYTES:
        raise ValueError
    values: list[Any] = json.loads(b"[%s]" % b",".join(payloads))
    if len(values) != len(lines):
        raise ValueError
    return values
