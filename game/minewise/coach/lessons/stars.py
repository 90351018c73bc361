"""Stars, and what to do next, folded from progress events."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from minewise.coach.lessons.catalogue import Listing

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


def next_up(listings: Iterable["Listing"], events: Iterable[Mapping[str, Any]]) -> "Listing | None":
    """The first unfinished lesson after the one last finished, else any unfinished, else the weakest."""
    events = list(events)
    best = best_stars(events)
    latest = next((event["lesson"] for event in reversed(events) if best_stars([event])), None)
    passed_latest = latest is None
    short_of_stars = []
    for listing in listings:
        if listing.lesson and passed_latest and listing.key not in best:
            return listing
        passed_latest |= listing.key == latest
        if listing.lesson and best.get(listing.key, 0) < MAX_STARS:
            short_of_stars.append(listing)
    return min(short_of_stars, key=lambda listing: best.get(listing.key, 0), default=None)
