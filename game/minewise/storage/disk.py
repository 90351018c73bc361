"""A player's data folder. A write that fails is held and tried again, and play goes on meanwhile."""

import copy
import os
import shutil
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from minewise.base.errors import InputError, cause_of
from minewise.base.files import Unreadable, read_bytes
from minewise.base.i18n import tr
from minewise.base.jobs import Job, finish
from minewise.storage.folder_lock import FolderLock
from minewise.storage.versions import NewerFormat

_SLICE_BYTES = 1024 * 1024
# On Windows a virus scanner or an indexer briefly holds a new file. These are the waits for it, in seconds.
_RENAME_WAITS = (0.01, 0.03, 0.1, 0.3) if sys.platform == "win32" else ()


class NotSaved(InputError):
    """A write failed that the player had asked for."""


def default_home() -> Path:
    if chosen := os.environ.get("MINEWISE_HOME"):
        return Path(chosen).expanduser()
    import platformdirs

    return platformdirs.user_data_path("Minewise", appauthor=False)


def write_atomically(path: Path, data: bytes, *, flush: bool = True) -> None:
    finish(write_atomically_job(path, data, flush=flush))


def write_atomically_job(path: Path, data: bytes, *, flush: bool = True) -> Job[None]:
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with temporary.open("wb") as file:
            for start in range(0, len(data), _SLICE_BYTES):
                file.write(data[start : start + _SLICE_BYTES])
                if flush:
                    file.flush()
                    os.fsync(file.fileno())
                yield
        _rename(temporary, path)
    except BaseException:
        temporary.unlink(missing_ok=True)
        raise


def _rename(path: Path, target: Path) -> None:
    for wait in _RENAME_WAITS:
        with suppress(PermissionError):
            path.replace(target)
            return
        time.sleep(wait)
    path.replace(target)


def unused_name(path: Path) -> Path:
    candidate, number = path, 1
    while os.path.lexists(candidate):
        number += 1
        candidate = path.with_name(f"{path.stem}-{number}{path.suffix}")
    return candidate


class Disk:
    """Writes to a data folder. `keep` retries until it works, and the other writers try only once."""

    def __init__(
        self,
        home: Path,
        on_write: Callable[[], None] = lambda: None,
        *,
        lock: FolderLock | None = None,
        read_only: bool = False,
    ) -> None:
        self.home = home
        self.notices: list[str] = []  # These notices are for the player, and whoever shows one removes it.
        self._on_write, self._lock, self._read_only = on_write, lock, read_only
        self._told: set[str] = set()
        # These files must not be written over, each for its reason.
        self._faults: dict[Path, InputError] = {}
        self._causes: dict[Path, str] = {}  # Each file maps to why its last write failed.
        self._held: dict[Path, Callable[[], bool]] = {}
        self._unflushed: set[Path] = set()

    def within(self, folder: Path) -> "Disk":
        """Return a disk for another player's folder, sharing all else so that held writes survive."""
        inner = copy.copy(self)
        inner.home = folder
        return inner

    def tell(self, notice: str) -> None:
        """Give the player a notice, unless they have had it already."""
        if notice not in self._told:
            self._told.add(notice)
            self.notices.append(notice)

    def keep(self, path: Path, write: Callable[[], bool]) -> bool:
        """Call `write` to bring a file up to date, now and at each `retry` until it returns True."""
        self.keep_later(path, write)
        if written := write():
            self._held.pop(path, None)
        return written

    def keep_later(self, path: Path, write: Callable[[], bool]) -> None:
        self._held[path] = write

    @property
    def held(self) -> list[Path]:
        """The files, of every player, that are behind what is in memory."""
        return list(self._held)

    def retry(self) -> None:
        for _ in range(2):  # The save waits for the records, which may come after it.
            for path, write in list(self._held.items()):
                self.keep(path, write)

    def drop_held(self, path: Path) -> None:
        self._held.pop(path, None)

    def not_saved(self, path: Path) -> NotSaved:
        """Make the error that says why the last write to `path` failed."""
        cause = self._causes.get(path) or next(reversed(self._causes.values()), "")
        refused = tr("{cause}: Minewise cannot save in {folder}", folder=self.home, cause=cause)
        return NotSaved(f"{self.fault(path) or refused}.")

    def read(self, path: Path, limit: int) -> bytes:
        """Read a file. Raises InputError, which the caller passes to `refuse`."""
        data = read_bytes(path, limit)
        self._faults.pop(path, None)
        return data

    def refuse(self, path: Path, error: InputError, salvaged: bytes | None = None) -> bool:
        """Report a file that cannot be used whole, and return whether it was set aside.

        A damaged file gives way to what was `salvaged` of it. A newer or unreadable one is left alone.
        """
        self.tell(f"{error}.")
        if not isinstance(error, NewerFormat | Unreadable) and self.set_aside(path, salvaged):
            return True
        self._faults[path] = error
        return False

    def set_aside(self, path: Path, replacement: bytes | None) -> bool:
        self._faults.pop(path, None)
        aside = unused_name(self.home / "damaged" / path.name)
        # A file is copied and then replaced, so that its good entries are never missing from their place.
        if replacement is not None and path.is_file():
            done = self._attempt(aside, lambda: write_atomically(aside, path.read_bytes()))
        else:
            done = self.move(path, aside)
        if done and replacement is not None and not self.write(path, replacement):
            if path.exists():
                self.remove(aside)
            return False
        if done:
            self.tell(tr("It was set aside as {place}. All that could be read is kept.", place=aside))
        return done

    def fault(self, path: Path) -> InputError | None:
        """Return why a file is being left alone, if it is."""
        return self._faults.get(path)

    def write(self, path: Path, data: bytes, *, flush: bool = True) -> bool:
        """Replace a file. Without `flush` no frame stalls, and `flush_all` makes it durable later."""
        written = self._attempt(path, lambda: write_atomically(path, data, flush=flush))
        self._unflushed.update((path, path.parent))
        return written

    def append(self, path: Path, data: bytes, *, flush: bool = True) -> bool:
        """Add all of `data` to a file, or none of it."""

        def add() -> None:
            with path.open("ab", buffering=0) as file:
                size = os.fstat(file.fileno()).st_size
                try:
                    written = 0
                    while written < len(data):
                        written += file.write(data[written:])
                    if flush:
                        os.fsync(file.fileno())
                except OSError:
                    file.truncate(size)
                    raise
            if not flush:
                self._unflushed.add(path)

        return self._attempt(path, add)

    def move(self, path: Path, target: Path) -> bool:
        def rename() -> None:
            target.parent.mkdir(parents=True, exist_ok=True)
            _rename(path, target)

        return self._attempt(path, rename)

    def remove(self, path: Path) -> bool:
        """Remove a file, or a folder that is empty."""
        return self._attempt(path, path.rmdir if path.is_dir() else lambda: path.unlink(missing_ok=True))

    def erase(self, path: Path) -> bool:
        """Delete a file or a whole folder, even one that was being left alone, and what is held for it."""
        for table in (self._faults, self._held):
            for inside in [known for known in table if known.is_relative_to(path)]:
                del table[inside]
        is_tree = path.is_dir() and not path.is_symlink()
        return self._attempt(path, lambda: shutil.rmtree(path) if is_tree else path.unlink(missing_ok=True))

    @property
    def needs_flush(self) -> bool:
        return bool(self._unflushed)

    def flush_all(self) -> None:
        """Wait until the drive has all that was written. This alone may be called from another thread."""
        while self._unflushed:
            path = self._unflushed.pop()
            # Windows can flush no folder, and only a file that is open for writing.
            with suppress(OSError):
                descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
                try:
                    os.fsync(descriptor)
                finally:
                    os.close(descriptor)

    def _attempt(self, path: Path, action: Callable[[], None]) -> bool:
        if self._read_only or self.fault(path):
            return False
        try:
            if self._lock:
                self._lock.take()
            action()
        except OSError as error:
            self._causes[path] = cause_of(error)
            return False
        self._on_write()
        return True
