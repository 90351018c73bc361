"""Reading files as people really save them, within stated limits."""

import re
import stat
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Any

from minewise.base.errors import InputError
from minewise.base.i18n import tr

MAX_TOML_BYTES = 256 * 1024
MAX_NESTING = 32

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
# These encodings need no BOM, so almost any bytes would pass for them.
_WIDE_ENCODINGS = ["utf_16_le", "utf_16_be"]
_ANY_MESS = 10.0  # A grid of symbols looks like a mess to a library that expects prose.
# An unclosed string runs to the end, so that no text is searched twice.
_STRING_OR_COMMENT = re.compile(
    r"""(?s)"{3}(?:\\.?|[^\\])*?(?:"{3,5}|\Z)|'{3}.*?(?:'{3,5}|\Z)|"(?:\\.|[^"\n])*"?|'[^'\n]*+'?|#[^\n]*+"""
)
_LONG_DOTTED_KEY = re.compile(rf"(?:\.[ \t]*+[\w-]++[ \t]*+){{{MAX_NESTING}}}")


class Unreadable(InputError):
    """The system would not give the file's bytes, which may be perfectly sound."""


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        # A pipe or a device could block for ever.
        if not stat.S_ISREG(path.stat().st_mode):
            raise InputError(tr("{file}: this is not an ordinary file", file=path))
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except FileNotFoundError:
        raise InputError(tr("{file}: there is no such file", file=path)) from None
    except OSError as error:
        raise unreadable(path, error) from None
    check_length(path, len(data), limit)
    return data


def bytes_if_readable(path: Path, limit: int) -> bytes:
    """Return no bytes for a file that is missing, unreadable or too long."""
    try:
        return read_bytes(path, limit)
    except InputError:
        return b""


def first_bytes(path: Path) -> bytes:
    """Return enough of a file to tell its kind, or no bytes if it cannot be read."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(128)
    return b""


def check_length(name: object, length: int, limit: int) -> None:
    if length > limit:
        raise InputError(tr("{file}: larger than the limit of {size} KB", file=name, size=limit // 1024))


def unreadable(name: object, error: OSError) -> Unreadable:
    return Unreadable(tr("{file}: cannot be read ({cause})", file=name, cause=error.strerror))


def decode(data: bytes, name: object = "", *, salvage: bool = False) -> str:
    """Return a file's text with LF line ends, from UTF-8, UTF-16, UTF-32 or Notepad's "ANSI".

    Bytes that are none of these raise InputError, unless whatever is UTF-8 in them is to be salvaged.
    """
    # Valid UTF-8 needs no guess. The library misreads some grids in it, and is too slow to import at start.
    text, wide = data.decode(errors="replace"), data[:200].count(0) * 4 > len(data[:200])
    if wide or "\ufffd" in text:
        from charset_normalizer import from_bytes

        encodings = _ENCODINGS + _WIDE_ENCODINGS * wide
        found = from_bytes(data, threshold=_ANY_MESS, cp_isolation=encodings).best()
        if found is None and not salvage:
            raise InputError(tr("{file}: this is not a text file", file=name))
        text = text if found is None else str(found)
    return text.lstrip("\ufeff").replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def parse_toml(text: str, name: object) -> dict[str, Any]:
    too_deep = InputError(tr("{file}: nested deeper than {limit} levels", file=name, limit=MAX_NESTING))
    # The parser's cost grows with the square of a dotted key's length.
    if _LONG_DOTTED_KEY.search(_STRING_OR_COMMENT.sub("s", text)):
        raise too_deep
    try:
        document = tomllib.loads(text)
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        raise InputError(tr("{file}: not valid TOML: {cause}", file=name, cause=error)) from None
    if nested_too_deep(document):
        raise too_deep
    return document


def nested_too_deep(value: object) -> bool:
    layer = [value]
    for _ in range(MAX_NESTING + 1):
        containers = (item.values() if isinstance(item, dict) else item for item in layer)
        layer = [child for item in containers for child in item if isinstance(child, dict | list)]  # type: ignore[attr-defined]
        if not layer:
            return False
    return True
