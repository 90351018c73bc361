"""The stores of progress and of work under way, as the coach needs them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import wraps
from typing import Any, Protocol, TypeVar

T = TypeVar("T")
Event = Mapping[str, Any]


class Events(Protocol):
    def events(self, kind: str) -> Sequence[Event]:
        """In the order that they happened."""


class Progress(Events, Protocol):
    def add(self, kind: str, **data: Any) -> object: ...


class OngoingWork(Protocol):
    def get(self, key: str) -> Any: ...
    def keys(self, prefix: str = "") -> list[str]: ...
    def put(self, key: str, value: object) -> bool: ...
    def drop(self, key: str) -> bool: ...


def remembered(fold: Callable[[Events], T]) -> Callable[[Events], T]:
    """Where the store can, it keeps the result until its events change. So the result must not be changed."""

    @wraps(fold)
    def recall(progress: Events) -> T:
        result: T = progress.folded(fold) if hasattr(progress, "folded") else fold(progress)
        return result

    return recall


def order_of(event: Event) -> float:
    """Events sort by this. It is their time, unless the clock had gone back since the event before."""
    order: float = event.get("order", event["at"])
    return order


def in_order(progress: Events, kinds: Iterable[str]) -> list[Event]:
    return sorted((event for kind in kinds for event in progress.events(kind)), key=order_of)


def is_count(value: object) -> bool:
    """Events may come from an imported file, so every field is checked before it is believed."""
    return type(value) is int and 0 <= value < 2**35


def fingerprint(*parts: object) -> str:
    from hashlib import sha256  # It loads OpenSSL, which the first frame need not wait for.

    return sha256(" ".join(map(str, parts)).encode()).hexdigest()[:12]
