"""A disk that fills and empties, and a kill in mid-write, without leaving this process."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from unittest.mock import patch


class Killed(BaseException):
    """Raised by every write from the moment of a kill, so that no handler can save anything."""


class FlakyDisk:
    """Files under `folder` can be opened for writing only so many more times, where a limit is set."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.room: int | None = None  # Writes until the disk is full.
        self.life: int | None = None  # Writes until the program is killed.
        self.refusing = ""  # The name of one file that cannot be written.
        self.refusals = 0

    @contextmanager
    def mounted(self) -> Iterator["FlakyDisk"]:
        opened = Path.open

        def open_checked(path: Path, mode: str = "r", *args: Any, **options: Any) -> Any:
            if mode[0] != "r" and path.is_relative_to(self.folder):
                self._spend(path)
            return opened(path, mode, *args, **options)

        with patch.object(Path, "open", open_checked):
            yield self

    def _spend(self, path: Path) -> None:
        if self.life == 0:
            raise Killed
        if self.room == 0 or (self.refusing and self.refusing in path.name):
            self.refusals += 1
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        self.life, self.room = self.life and self.life - 1, self.room and self.room - 1
