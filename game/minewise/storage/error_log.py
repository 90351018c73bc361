"""The log of unexpected errors."""

import sys
import time
import traceback
from pathlib import Path

from minewise.base.version import __version__
from minewise.storage.disk import Disk
from minewise.storage.journal import stamp_of

_MOST_BYTES = 512 * 1024


def log_error(disk: Disk, error: BaseException) -> Path:
    path = disk.home / "errors.log"
    heading = (
        f"{time.strftime('%Y-%m-%d %H:%M:%S')}, Minewise {__version__}, Python {sys.version}, {sys.platform}"
    )
    entry = f"{heading}\n{''.join(traceback.format_exception(error))}\n".encode(errors="replace")
    stamp = stamp_of(path)
    (disk.append if stamp and stamp[0] < _MOST_BYTES else disk.write)(path, entry)
    return path
