"""The log of unexpected errors."""

import logging
import sys
from contextlib import closing, suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path

from minewise.base.version import __version__

_MOST_BYTES = 512 * 1024


def log_error(folder: Path, error: BaseException) -> Path:
    path = folder / "errors.log"
    versions = f"Minewise {__version__}, Python {sys.version}, {sys.platform}"
    record = logging.makeLogRecord({"msg": versions, "exc_info": (type(error), error, error.__traceback__)})
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        with closing(RotatingFileHandler(path, "a", _MOST_BYTES, 1, "utf-8", errors="replace")) as log:
            log.setFormatter(logging.Formatter("%(asctime)s, %(message)s"))
            log.emit(record)
    return path
