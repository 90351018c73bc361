"""Stars, folded from progress events."""

from collections.abc import Iterable, Mapping
from typing import Any

EVENT = "lesson"  # With "lesson", a listing's key, and "stars".
MAX_STARS = 3

_SLIPS_FOR_TWO_STARS = 3


def stars_for(slips: int) -> int:
    return MAX_STARS if slips == 0 else 2 if slips <= _SLIPS_FOR_TWO_STARS else 1


def best_stars(events: Iterable[Mapping[str, Any]]) -> dict[str, int]:
    best: dict[str, int] = {}
    for event in events:
        key, stars = event.get("lesson"), event.get("stars")
        if isinstance(key, str) and type(stars) is int and 1 <= stars <= MAX_STARS:
            best[key] = max(stars, best.get(key, 0))
    return best
