"""A copy of the progress events that still matter, so that start-up need not read a year of them.

It says how much of each journal it stands for. It is only a cache: one that does not fit is ignored.
"""

import json
import zlib
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from minewise.base.errors import InputError
from minewise.base.files import read_bytes
from minewise.storage.codec import MALFORMED, Codec
from minewise.storage.versions import Format

FORMAT = Format("minewise-digest")
_MAX_BYTES = 64 * 1024 * 1024
_ENDS_BYTES = 256


Event = Mapping[str, Any]


def order_of(event: Event) -> float:
    """Return an event's sort key, which is its time unless the clock had gone back since the last event."""
    order: float = event.get("order", event["at"])
    return order


class Bookmark(NamedTuple):
    """How far a journal has been read."""

    size: int = 0
    ends: int = 0  # This is a checksum of the header and of the last bytes before `size`.


class Digest(NamedTuple):
    bookmarks: tuple[Bookmark, ...]
    events: list[Event]


def dump_digest(digest: Digest) -> bytes:
    body = json.dumps(digest, separators=(",", ":")).encode()
    return _header(body) + b"\n" + body + b"\n"


def read_digest(path: Path, journals: int, checked: Callable[[Any], Event]) -> Digest | None:
    """Read the digest, or return None if it is unsound. `checked` raises MALFORMED for a bad event."""
    with suppress(InputError, *MALFORMED):
        header, body = read_bytes(path, _MAX_BYTES).splitlines()
        bookmarks, events = json.loads(body) if header == _header(body) else ((), ())
        places = tuple(Bookmark(int(size), int(ends)) for size, ends in bookmarks)
        return Digest(places, list(map(checked, events))) if len(places) == journals else None
    return None


def bookmark_at_end(path: Path) -> Bookmark:
    with suppress(OSError), path.open("rb") as file:
        return _bookmark(file, file.seek(0, 2))
    return Bookmark()


def read_on(path: Path, codec: Codec[Event], bookmark: Bookmark) -> tuple[Sequence[Event], Bookmark] | None:
    """Read the events added since the bookmark, or return None if the journal changed in any other way."""
    if not bookmark.size:
        return None if path.exists() else ((), bookmark)
    with suppress(OSError, InputError, ValueError), path.open("rb") as file:
        header = file.readline(_ENDS_BYTES)
        if _bookmark(file, bookmark.size) == bookmark:
            added = file.read(_MAX_BYTES)
            events, damage = codec.decode(header + added, path.name)
            return None if damage else (events, _bookmark(file, bookmark.size + len(added)))
    return None


def _bookmark(file: BinaryIO, size: int) -> Bookmark:
    """Make the bookmark for a file's first `size` bytes, and leave the file positioned there."""
    file.seek(0)
    header = file.readline(_ENDS_BYTES)
    start = file.seek(max(size - _ENDS_BYTES, 0))
    return Bookmark(size, zlib.crc32(header + file.read(size - start)))


def _header(body: bytes) -> bytes:
    return json.dumps({**FORMAT.header, "crc": zlib.crc32(body)}).encode()
