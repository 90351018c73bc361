"""The error that people read."""

import errno

from minewise.base.i18n import tr, translatable
from minewise.base.text import printable

# The system gives its reasons in English, so those that a player is likely to meet are translated here.
_CAUSES: dict[int | None, str] = {
    errno.ENOSPC: translatable("No space left on device"),
    errno.EROFS: translatable("Read-only file system"),
    errno.EACCES: translatable("Permission denied"),
}


def cause_of(error: OSError) -> str:
    return tr(_CAUSES[error.errno]) if error.errno in _CAUSES else error.strerror or ""


class InputError(ValueError):
    """A file, code or pasted text that cannot be used. The message names the file, place and cause."""

    def __init__(self, message: str) -> None:
        # Messages quote other people's files, and must stay one line that a terminal will not obey.
        super().__init__(printable(message))
