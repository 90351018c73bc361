"""A file of entries that several copies of the game add to. Adding costs the same however long it is."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar

from minewise.base.errors import InputError
from minewise.base.files import Unreadable
from minewise.base.jobs import Job, finish
from minewise.storage.codec import BATCH, Codec, Contents
from minewise.storage.disk import Disk

T = TypeVar("T")

MAX_JOURNAL_BYTES = 128 * 1024 * 1024

Stamp = tuple[int, int]
_UNREAD: Stamp = -1, -1
_HEADER_BYTES = 256


def stamp_of(path: Path) -> Stamp | None:
    """Changes whenever the file does. None where there is no file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_size, status.st_mtime_ns // 1_000_000


class Journal(Generic[T]):
    """It is read only when its entries are asked for."""

    def __init__(
        self, disk: Disk, name: str, codec: Codec[T], *, limit: int = MAX_JOURNAL_BYTES, flush: bool = True
    ) -> None:
        """Without `flush` an entry survives a kill, though not a power cut, and never stalls a frame."""
        self.path = disk.home / name
        self._disk, self._codec, self._limit, self._flush = disk, codec, limit, flush
        self._entries: list[T] = []
        self._stamp: Stamp | None = _UNREAD  # Of the file that `_entries` mirrors.
        self._unwritten: list[T] = []  # Kept for the next try, while the disk refuses them.

    @property
    def behind(self) -> bool:
        """Whether the disk has refused entries. Any later write tries them again."""
        return bool(self._unwritten)

    @property
    def fault(self) -> InputError | None:
        """Why the file is being left alone, and its entries are missing."""
        return self._disk.fault(self.path)

    def entries(self) -> list[T]:
        """Oldest first. The same list object grows for as long as no other program changes the file."""
        return self._entries if stamp_of(self.path) == self._stamp else finish(self.entries_job())

    def entries_job(self) -> Job[list[T]]:
        while (stamp := stamp_of(self.path)) != self._stamp:
            try:
                data = self._disk.read(self.path, self._limit) if stamp else self._codec.encode([])
                contents = yield from self._codec.decode_job(data, self.path.name)
            except Unreadable as error:
                self._disk.refuse(self.path, error)
                break
            except InputError as error:
                self._disk.refuse(self.path, error)
                contents, stamp = Contents([]), stamp_of(self.path)
            if contents.damage:
                # Another copy may have been in mid-write. Once the lock is held, it no longer is.
                with self._disk.locked():
                    if stamp_of(self.path) != stamp:
                        continue
                    self._disk.refuse(self.path, contents.damage, self._codec.encode(contents.entries))
                    stamp = stamp_of(self.path)
            if stamp_of(self.path) != self._stamp:
                self._entries, self._stamp = contents.entries + self._unwritten, stamp
        return self._entries

    def latest(self, size: int) -> list[T]:
        """The entries in about the last `size` bytes, at the same cost however long the file is."""
        if not self._version_at_a_glance():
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
        """Look at both ends of the file, which is quick, and repair it if they are not right."""
        if not self._version_at_a_glance():
            self.entries()

    def append(self, entries: Sequence[T]) -> bool:
        """Whether the entries reached the disk. If not, they are dropped."""
        with self._disk.locked():
            version = self._version_at_a_glance()
            if version != self._codec.format.version or self.fault:
                # New lines never go under an old header or after a cut line: the file is written anew.
                if version is None and stamp_of(self.path):
                    self._stamp = _UNREAD
                whole = [*self.entries(), *entries]
                mirrored, written = True, self._disk.write(self.path, self._codec.encode(whole))
            else:
                mirrored = stamp_of(self.path) == self._stamp
                news = self._codec.lines([*self._unwritten, *entries])
                written = self._disk.append(self.path, news, flush=self._flush)
            if written:
                self._unwritten = []
            if written and mirrored:
                self._entries += entries
                self._stamp = stamp_of(self.path)
            return written

    def append_job(self, entries: Sequence[T]) -> Job[None]:
        """Raises NotSaved. The entries that were written by then stay."""
        for start in range(0, len(entries), 4 * BATCH):
            if not self.append(entries[start : start + 4 * BATCH]):
                raise self._disk.not_saved(self.path)
            yield

    def add(self, entries: Sequence[T]) -> bool:
        """Like `append`, but what the disk refuses is among `entries()`, and is tried again."""
        if not (written := self.append(entries)):
            self._entries += entries
            self._unwritten += entries
        return written

    def retry(self) -> None:
        if self.behind:
            self.append([])

    def replace(self, entries: Sequence[T], *, flush: bool = True) -> bool:
        with self._disk.locked():
            self.entries()  # What is there may be damaged or newer, and must not just be written over.
            if written := self._disk.write(self.path, self._codec.encode(entries), flush=flush):
                self._entries, self._unwritten, self._stamp = list(entries), [], stamp_of(self.path)
            return written

    def _version_at_a_glance(self) -> int | None:
        """None where the file is missing or newer, or either end of it is not right."""
        with suppress(OSError, InputError):
            if self.path.is_file():
                with self.path.open("rb") as file:
                    version = self._codec.version_in(file.readline(_HEADER_BYTES), self.path.name)
                    file.seek(-2, 2)
                    return version if file.read() in (b"]\n", b"}\n") else None
        return None
