"""Files that only grow: a header line, then one checksummed JSON entry a line.

Adding an entry costs the same however long the file is, and damage spoils only the
lines that it touches.
"""

import io
import json
import zlib
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import count, islice
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from minewise.base.errors import InputError
from minewise.base.files import read_bytes
from minewise.base.i18n import tr
from minewise.storage.disk import Disk, NewerFormat, check_format

T = TypeVar("T")

FORMAT = 1
MAX_JOURNAL_BYTES = 128 * 1024 * 1024
MAX_LINE_BYTES = 256 * 1024
MAX_DAMAGED_LINES = 100_000
MALFORMED = (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError)

Stamp = tuple[int, int]
_LINE = b'["%08x",%s]'
_BATCH = 256


class Contents(NamedTuple, Generic[T]):
    entries: list[T]
    damage: InputError | None = None
    intact: int = 0  # How many entries come before the first damage.


class Codec(NamedTuple, Generic[T]):
    """How one kind of journal spells its entries. `load` raises one of MALFORMED for a bad one."""

    kind: str
    dump: Callable[[T], object]
    load: Callable[[Any], T]

    def lines(self, entries: Iterable[T]) -> bytes:
        payloads = (json.dumps(self.dump(entry), separators=(",", ":")).encode() for entry in entries)
        return b"".join(_LINE % (zlib.crc32(payload), payload) + b"\n" for payload in payloads)

    def encode(self, entries: Iterable[T]) -> bytes:
        return json.dumps({"format": FORMAT, "kind": self.kind}).encode() + b"\n" + self.lines(entries)

    def decode(self, data: bytes, name: object) -> Contents[T]:
        """Every good entry, and the first damage. Raises NewerFormat."""
        lines = io.BytesIO(data)
        damage = self._header_fault(lines.readline().removeprefix(b"\xef\xbb\xbf"), name)
        entries: list[T] = []
        intact = 0
        for start in count(1, _BATCH):
            if not (batch := list(islice(lines, _BATCH))):
                break
            # Many lines at once are much quicker. Only a batch with damage is read line by line.
            with suppress(*MALFORMED):
                entries += self._load_lines(batch)
                batch = []
            for number, line in enumerate(batch, start + 1):
                try:
                    entries += self._load_lines([line])
                except MALFORMED:
                    if damage is None:
                        intact = len(entries)
                        damage = InputError(tr("{file}: line {line} is damaged", file=name, line=number))
            if start - len(entries) > MAX_DAMAGED_LINES:
                damage = damage or InputError(tr("{file}: line {line} is damaged", file=name, line=start))
                break
        return Contents(entries, damage, intact if damage else len(entries))

    def _load_lines(self, lines: list[bytes]) -> list[T]:
        lines = list(filter(None, map(bytes.rstrip, lines)))
        payloads = [line[12:-1] for line in lines]
        expected = [_LINE % (zlib.crc32(payload), payload) for payload in payloads]
        if lines != expected or max(map(len, lines), default=0) > MAX_LINE_BYTES:
            raise ValueError
        values = json.loads((b"[%s]" % b",".join(payloads)).decode())
        if len(values) != len(lines):
            raise ValueError
        return list(map(self.load, values))

    def _header_fault(self, line: bytes, name: object) -> InputError | None:
        try:
            header = json.loads(line[:MAX_LINE_BYTES])
            check_format(header["format"], FORMAT, name)
            if header["kind"] == self.kind:
                return None
        except NewerFormat:
            raise
        except MALFORMED:
            pass
        return InputError(tr("{file}: line {line} is damaged", file=name, line=1))


def stamp_of(path: Path) -> Stamp | None:
    """Changes whenever the file does. None where there is no file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_size, status.st_mtime_ns // 1_000_000


class Journal(Generic[T]):
    """A journal that several copies of the game add to. It is read only when its entries are asked for."""

    def __init__(self, disk: Disk, name: str, codec: Codec[T]) -> None:
        self.path = disk.home / name
        self._disk, self._codec = disk, codec
        self._entries: list[T] = []
        self._stamp: Stamp | None = None
        self._unwritten: list[T] = []  # Kept for the next try, while the disk refuses them.

    def entries(self) -> list[T]:
        """Oldest first. The same list object grows for as long as no other program changes the file."""
        if stamp_of(self.path) != self._stamp:
            if (stored := self._read(repair=False)) is None:
                # Another copy may be in mid-write, so look again with the lock held.
                with self._disk.locked():
                    stored = self._read(repair=True)
            self._entries = (stored or []) + self._unwritten
        return self._entries

    def latest(self, size: int) -> list[T]:
        """The entries in about the last `size` bytes, at the same cost however long the file is."""
        header = self._codec.encode([])
        try:
            with self.path.open("rb") as file:
                if file.read(len(header)) == header and file.seek(0, 2) > size + len(header):
                    file.seek(-size, 2)
                    file.readline()
                    entries, damage, _ = self._codec.decode(header + file.read(), self.path.name)
                    if not damage:
                        return entries + self._unwritten
        except OSError:
            pass
        return self.entries()

    def check(self) -> None:
        """Look at both ends of the file, which is quick, and repair it if they are not right."""
        header = self._codec.encode([])
        try:
            with self.path.open("rb") as file:
                begins_well = file.read(len(header)) == header
                file.seek(-2, 2)
                if begins_well and file.read() in (b"]\n", b"}\n"):
                    return
        except OSError:
            pass
        self.entries()

    def add(self, entries: Sequence[T]) -> bool:
        """Whether the entries reached the disk. If not, they are still among `entries()`."""
        with self._disk.locked():
            self.check()
            before = stamp_of(self.path)
            self._entries += entries
            self._unwritten += entries
            if before is None:
                written = self._disk.write(self.path, self._codec.encode(self._unwritten))
            else:
                gap = b"" if self._ends_in_newline() else b"\n"
                written = self._disk.append(self.path, gap + self._codec.lines(self._unwritten))
            if written:
                self._unwritten = []
                if before == self._stamp:
                    self._stamp = stamp_of(self.path)
            return written

    @property
    def behind(self) -> bool:
        """Whether the disk has refused entries. Any `add` tries them again."""
        return bool(self._unwritten)

    def _ends_in_newline(self) -> bool:
        try:
            with self.path.open("rb") as file:
                file.seek(-1, 2)
                return file.read() == b"\n"
        except OSError:
            return False

    def _read(self, *, repair: bool) -> list[T] | None:
        self._stamp = stamp_of(self.path)
        if self._stamp is None:
            return []
        try:
            entries, damage, _ = self._codec.decode(read_bytes(self.path, MAX_JOURNAL_BYTES), self.path.name)
        except InputError as error:
            self._disk.refuse(self.path, error)
            return []
        if damage and not repair:
            return None
        if damage:
            self._disk.refuse(self.path, damage, self._codec.encode(entries))
            self._stamp = stamp_of(self.path)
        return entries
