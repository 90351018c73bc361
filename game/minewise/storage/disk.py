"""The player's data folder. Trouble with it becomes a notice, and play goes on."""

import contextlib
import os
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from minewise.base.errors import InputError
from minewise.base.files import Unreadable, read_bytes
from minewise.base.i18n import tr
from minewise.base.jobs import Job, finish
from minewise.storage.versions import NewerFormat

_LOCK_SECONDS = 5
_SLICE_BYTES = 1024 * 1024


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
        temporary.replace(path)
    except BaseException:
        temporary.unlink(missing_ok=True)
        raise


def unused_name(path: Path) -> Path:
    candidate, number = path, 1
    while os.path.lexists(candidate):
        number += 1
        candidate = path.with_name(f"{path.stem}-{number}{path.suffix}")
    return candidate


class Disk:
    def __init__(self, home: Path, on_write: Callable[[], None] = lambda: None) -> None:
        self.home = home
        self.notices: list[str] = []  # For the player. Whoever shows one removes it.
        self._on_write = on_write
        self._told: set[str] = set()
        self._untouchable: dict[Path, InputError] = {}
        self._cause: str | None = None  # Of the last write that failed.
        self._locked = False

    def within(self, folder: Path) -> "Disk":
        """A folder with a lock of its own, whose notices come out here."""
        if folder == self.home:
            return self
        inner = Disk(folder, self._on_write)
        inner.notices = self.notices
        return inner

    def tell(self, notice: str, topic: str = "") -> None:
        """Each topic is raised once."""
        if (topic or notice) not in self._told:
            self._told.add(topic or notice)
            self.notices.append(notice)

    def read(self, path: Path, limit: int) -> bytes:
        """Raises InputError, which is for `refuse`."""
        data = read_bytes(path, limit)
        if isinstance(self._untouchable.get(path), Unreadable):
            del self._untouchable[path]
        return data

    def write(self, path: Path, data: bytes, *, flush: bool = True) -> bool:
        return self._attempt(path, lambda: write_atomically(path, data, flush=flush))

    def append(self, path: Path, data: bytes, *, flush: bool = True) -> bool:
        """Add all of `data` to a file, or none of it."""

        def add() -> None:
            with path.open("ab", buffering=0) as file:
                size = os.fstat(file.fileno()).st_size
                try:
                    written = 0
                    while written < len(data):
                        written += file.write(data[written:])
                except OSError:
                    file.truncate(size)
                    raise
                if flush:
                    os.fsync(file.fileno())

        return self._attempt(path, add)

    def move(self, path: Path, target: Path) -> bool:
        def rename() -> None:
            target.parent.mkdir(parents=True, exist_ok=True)
            path.rename(target)

        return self._attempt(path, rename)

    def remove(self, path: Path) -> bool:
        """A file, or a folder that is empty."""
        return self._attempt(path, path.rmdir if path.is_dir() else lambda: path.unlink(missing_ok=True))

    def refuse(self, path: Path, error: InputError, salvaged: bytes | None = None) -> None:
        """Deal with a file that can't be used whole. A damaged one gives way to what was `salvaged` of it."""
        if path in self._untouchable:
            return
        aside = unused_name(self.home / "damaged" / path.name)
        if not isinstance(error, NewerFormat | Unreadable) and self._set_aside(path, aside, salvaged):
            notice = tr("{cause}. The file was set aside as {place}.", cause=error, place=aside)
            self.tell(notice if salvaged is None else f"{notice} {tr('All that could be read is kept.')}")
        else:
            self._untouchable[path] = error
            self.tell(f"{error}.")

    def fault(self, path: Path) -> InputError | None:
        """Why a file is being left alone."""
        return self._untouchable.get(path)

    def not_saved(self, path: Path) -> NotSaved:
        """Why a write to `path` has just failed."""
        refused = tr("Minewise cannot save in {folder} ({cause})", folder=self.home, cause=self._cause)
        return NotSaved(f"{self.fault(path) or refused}.")

    @contextlib.contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other copies of the game from writing meanwhile. A browser has one copy at a time."""
        if self._locked or sys.platform == "emscripten":
            yield
            return
        from filelock import FileLock

        with contextlib.ExitStack() as held:
            # Where no lock can be made, the write that follows fails too, and reports it.
            with contextlib.suppress(OSError):
                held.enter_context(FileLock(self.home / ".lock", timeout=_LOCK_SECONDS))
            self._locked = True
            try:
                yield
            finally:
                self._locked = False

    def _set_aside(self, path: Path, aside: Path, salvaged: bytes | None) -> bool:
        if salvaged is None:
            return self.move(path, aside)
        # Copy, then replace: at no moment are the good entries missing from their place.
        copied = self._attempt(aside, lambda: write_atomically(aside, path.read_bytes()))
        return copied and self.write(path, salvaged)

    def _attempt(self, path: Path, action: Callable[[], None]) -> bool:
        if self.fault(path):
            return False
        try:
            action()
        except OSError as error:
            self._cause = error.strerror
            notice = tr(
                "Minewise cannot save in {folder} ({cause}). You can play on.",
                folder=self.home,
                cause=error.strerror,
            )
            self.tell(notice, topic="cannot write")
            return False
        self._on_write()
        return True
