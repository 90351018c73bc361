"""The lock that gives a data folder one writer. The system frees it when its process dies."""

import errno
import os
import sys
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from minewise.base.errors import InputError
from minewise.base.i18n import tr

if TYPE_CHECKING:
    from filelock import BaseFileLock


class FolderLock:
    """Importing filelock would delay the first frame, so the lock is taken after it, or at the first write.

    Where the lock's file exists, another window may be open, and the lock is taken at once.
    """

    def __init__(self, home: Path) -> None:
        self._path = home / ".lock"
        self._held: BaseFileLock | None = None
        self._lost = False
        if os.path.lexists(self._path):
            self.take_or_leave()

    def take(self) -> None:
        """Take the lock. Raises OSError."""
        if self._held or sys.platform == "emscripten":  # The page lets only one tab run.
            return
        from filelock import FileLock, Timeout

        # Once another window has had the folder, what this one has read is out of date for good.
        if not self._lost:
            try:
                lock = FileLock(self._path, timeout=0)
                lock.acquire()
                self._held = lock
                return
            except Timeout:
                self._lost = True
        raise OSError(errno.EBUSY, tr("another window is open"))

    def take_or_leave(self) -> None:
        """Take the lock, or raise InputError if another window has it. A read-only folder is no error."""
        with suppress(OSError):
            self.take()
        if self._lost:
            raise InputError(tr("Minewise is already open. Use that window, or close it first."))

    def release(self) -> None:
        if self._held:
            with suppress(OSError):
                self._path.unlink()
            self._held.release()
        self._held, self._lost = None, True
