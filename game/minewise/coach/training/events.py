"""The progress store, as the coach needs it."""

from collections.abc import Iterable, Mapping, Sequence
from hashlib import sha256
from typing import Any, Protocol

Event = Mapping[str, Any]


class Events(Protocol):
    def events(self, kind: str) -> Sequence[Event]:
        """In the order that they happened."""


class Progress(Events, Protocol):
    def add(self, kind: str, **data: Any) -> object: ...


def order_of(event: Event) -> float:
    """Its time, or where the clock was behind an earlier event's, a later one."""
    order: float = event.get("order", event["at"])
    return order


def in_order(progress: Events, kinds: Iterable[str]) -> list[Event]:
    return sorted((event for kind in kinds for event in progress.events(kind)), key=order_of)


def is_count(value: object) -> bool:
    """Events may come from an imported file, so every field is checked before it is believed."""
    return type(value) is int and 0 <= value < 2**35


def fingerprint(*parts: object) -> str:
    return sha256(" ".join(map(str, parts)).encode()).hexdigest()[:12]
