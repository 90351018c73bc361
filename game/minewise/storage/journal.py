"""A file that grows by one entry at a time. Adding costs the same however long it is."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Generic, TypeVar

from minewise.base.errors import InputError
from minewise.base.files import Unreadable
from minewise.base.jobs import Job, finish
from minewise.storage.codec import BATCH, Codec
from minewise.storage.disk import Disk
from minewise.storage.versions import NewerFormat

T = TypeVar("T")

MAX_JOURNAL_BYTES = 128 * 1024 * 1024

Stamp = tuple[int, int]
_HEADER_BYTES = 256


def stamp_of(path: Path) -> Stamp | None:
    """A value that changes whenever the file does, or None where there is no file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_size, status.st_mtime_ns // 1_000_000


class Journal(Generic[T]):
    """A list of entries kept in a file, which is read once, when the entries are first asked for."""

    def __init__(
        self,
        disk: Disk,
        name: str,
        codec: Codec[T],
        *,
        limit: int = MAX_JOURNAL_BYTES,
        flush: bool = True,
        cache: bool = False,
        after: "Journal[Any] | None" = None,
    ) -> None:
        """Without `flush`, adding never waits for the drive. Nothing is written while `after` is behind."""
        self.path = disk.home / name
        self._disk, self._codec, self._limit, self._flush, self._after = disk, codec, limit, flush, after
        self._cache = cache  # A cache can be made again, so it is neither flushed nor held.
        self._entries: list[T] | None = None  # The list has the file's entries and the unwritten ones.
        self._unwritten: list[T] = []
        self._replaced = False  # The file's entries are out of date, so it is to be written whole.
        self._damage: InputError | None = None  # This damage was found in the file, and is not yet mended.
        self._writes = 0

    @property
    def behind(self) -> bool:
        """Whether there are entries that the disk has refused so far."""
        return bool(self._unwritten) or self._replaced

    @property
    def unwritten(self) -> Sequence[T]:
        return self._unwritten

    @property
    def fault(self) -> InputError | None:
        """Why the file is being left alone, and its entries are missing."""
        return None if self._damage else self._disk.fault(self.path)

    def entries(self) -> list[T]:
        """Return the entries, oldest first. The same list grows as entries are added."""
        return finish(self.entries_job()) if self._entries is None else self._entries

    def entries_job(self) -> Job[list[T]]:
        while self._entries is None:
            writes = self._writes
            stored = yield from self._read_job()
            if stored is None:
                return list(self._unwritten)
            if writes == self._writes and self._entries is None:  # Nothing was written between the slices.
                self._entries = stored + self._unwritten
        return self._entries

    def latest(self, size: int) -> list[T]:
        """The entries in about the last `size` bytes, at the same cost however long the file is."""
        if self._replaced or not self._version_at_a_glance():
            return self.entries()
        with suppress(OSError, InputError), self.path.open("rb") as file:
            header = file.readline(_HEADER_BYTES)
            if file.seek(0, 2) > size + len(header):
                file.seek(-size, 2)
                file.readline()
                entries, damage = self._codec.decode(header + file.read(), self.path.name)
                if not damage:
                    return entries + self._unwritten
        return self.entries()

    def check(self) -> None:
        """Look at both ends of the file, which is quick, and read it whole if either is not right."""
        if not self._version_at_a_glance():
            self.entries()

    def forget(self) -> None:
        """Read the file again when it is next needed. Call this after moving it or writing over it."""
        self._entries, self._damage, self._replaced = None, None, False
        self._writes += 1

    def add(self, entries: Sequence[T]) -> bool:
        """Add entries, and return whether they reached the disk. If not, they are held until they can."""
        self._unwritten += entries
        if self._entries is not None:
            self._entries += entries
        return self._disk.keep(self.path, self._write)

    def append(self, entries: Sequence[T]) -> bool:
        """Like `add`, but entries that the disk refuses are dropped, for the caller to report."""
        if self.add(entries):
            return True
        for held in (self._unwritten, self._entries or []):
            del held[len(held) - len(entries) :]
        if not (self.behind or self._damage):
            self._disk.drop_held(self.path)
        return False

    def append_job(self, entries: Sequence[T]) -> Job[None]:
        """Append entries in slices. Raises NotSaved, and the entries that were written by then stay."""
        for start in range(0, len(entries), 4 * BATCH):
            if not self.append(entries[start : start + 4 * BATCH]):
                raise self._disk.not_saved(self.path)
            yield

    def replace(self, entries: Sequence[T], damage: InputError | None = None) -> bool:
        """Replace all the entries, as `add` would add them. With `damage`, the old file is set aside."""
        self.entries()  # The file may be damaged or newer, and must not just be written over.
        self._entries, self._unwritten, self._replaced = list(entries), [], True
        if damage:
            self._note(damage)
        written = self._disk.keep(self.path, self._write)
        if self._cache:
            self._disk.drop_held(self.path)
        return written

    def _read_job(self) -> Job[list[T] | None]:
        """The file's good entries, or None where it must be left alone. Damage is left for `_write`."""
        self._damage = None
        if not os.path.lexists(self.path):
            return []
        try:
            data = self._disk.read(self.path, self._limit)
            entries, damage = yield from self._codec.decode_job(data, self.path.name)
        except (Unreadable, NewerFormat) as error:
            self._disk.refuse(self.path, error)
            return None
        except InputError as error:
            entries, damage = [], error
        if damage:
            self._note(damage)
        return entries

    def _note(self, damage: InputError) -> None:
        self._damage = damage
        self._disk.tell(f"{damage}.")
        self._disk.keep_later(self.path, self._write)

    def _write(self) -> bool:
        if isinstance(self.fault, NewerFormat) or (self._after and self._after.behind):
            return False
        version, unseen = self._version_at_a_glance(), self._replaced and self.fault
        # Something else may have harmed the file since it was read, or it may now be readable.
        if (self.fault or not version) and finish(self._read_job()) is None:
            return False
        if version == self._codec.format.version and not (self._replaced or self._damage):
            written = self._disk.append(self.path, self._codec.lines(self._unwritten), flush=self._flush)
        else:
            # New lines never go under an old header or after a cut line, so the file is written whole.
            whole = self._codec.encode(entries := self.entries())
            if self._damage or unseen:
                written = self._disk.set_aside(self.path, whole if entries else None)
            else:
                written = self._disk.write(self.path, whole, flush=not self._cache)
        if written:
            self._unwritten, self._replaced, self._damage = [], False, None
            self._writes += 1
        return written

    def _version_at_a_glance(self) -> int | None:
        """Return the file's version, or None if it is missing or newer, or either end of it is not right."""
        with suppress(OSError, InputError):
            if self.path.is_file():
                with self.path.open("rb") as file:
                    version = self._codec.version_in(file.readline(_HEADER_BYTES), self.path.name)
                    file.seek(-2, 2)
                    return version if file.read() in (b"]\n", b"}\n") else None
        return None
