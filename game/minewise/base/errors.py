"""The error that people read."""

from minewise.base.text import printable


class InputError(ValueError):
    """A file, code or pasted text that cannot be used. The message names the file, place and cause."""

    def __init__(self, message: str) -> None:
        # Messages quote other people's files, and must stay one line that a terminal will not obey.
        super().__init__(printable(message))
