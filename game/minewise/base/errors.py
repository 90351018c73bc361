"""The error that people read."""


class InputError(ValueError):
    """A file, code or pasted text that cannot be used. The message names the file, place and cause."""
