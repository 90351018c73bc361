"""What a Unix shell does for a command and a Windows shell does not: expand `*`, and save output intact."""

import glob
import io
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from minewise.base.errors import InputError

_SHELL_EXPANDS_WILDCARDS = sys.platform != "win32"


def named_paths(names: Sequence[str]) -> Iterator[Path]:
    """Expand wildcards. A pattern that matches nothing stays, so that the command reports it as missing."""
    for name in names:
        # Windows has only * and ? as wildcards. A bracket is an ordinary part of a name.
        matches = [] if _SHELL_EXPANDS_WILDCARDS else glob.glob(name.replace("[", "[[]"))
        yield from map(Path, sorted(matches) or [name])


def write_result(text: str, output: str | None, encoding: str | None = None) -> None:
    """Print the text, or save it as the file `output`. An `encoding` also applies to a pipe."""
    if output is None:
        if encoding and isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
            sys.stdout.reconfigure(encoding=encoding)
        print(text, end="")
        return
    try:
        Path(output).write_text(text, encoding=encoding or "utf-8", errors="replace")
    except OSError as error:
        raise InputError(f"{output}: this file cannot be written ({error.strerror})") from None
