"""The progress store, as the coach needs it."""

from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import Any, Protocol

Event = Mapping[str, Any]


class Progress(Protocol):
    def add(self, kind: str, **data: Any) -> None: ...

    def events(self, kind: str) -> Sequence[Event]: ...


def is_count(value: object) -> bool:
    """Events may come from an imported file, so every field is checked before it is believed."""
    return type(value) is int and 0 <= value < 2**35


def fingerprint(*parts: object) -> str:
    return sha256(" ".join(map(str, parts)).encode()).hexdigest()[:12]
