"""The course's chapters, and the stops in each.

A shipped lesson's file is named chapter-place-id.toml, and that name alone puts it in the course. No
lesson is read here, so the menu can ask where a player stands without waiting.
"""

from collections.abc import Iterable
from typing import Literal, NamedTuple, get_args

from minewise.base.i18n import translatable
from minewise.base.resources import LESSONS
from minewise.skills import taught_in

# A player who follows the course meets these controls and figures one by one.
Feature = Literal[
    "flag",
    "counter",
    "hint",
    "undo",
    "chord",
    "restart",
    "number",
    "review",
    "zoom",
    "what-if",
    "odds",
    "efficiency",
]
FEATURES: frozenset[Feature] = frozenset(get_args(Feature))
PLACING = ("one-number-test", "two-numbers-test", "shapes-test", "deep-test")  # "I already play" sets these.

_UNLOCKS: dict[str, tuple[Feature, ...]] = {
    "opening-squares": ("hint",),
    "flags": ("flag", "counter"),
    "chords": ("chord",),
    "must-guess": ("odds",),
    "suppose": ("what-if",),
    "efficiency": ("efficiency",),
    # A tip introduces each of these controls when it is first needed. Failing that, these stops do.
    "intermediate-games": ("undo", "zoom"),
    "two-numbers-games": ("review", "restart", "number"),
    "undo-and-hints": ("undo",),
    "reviewing": ("review",),
    "restart-and-records": ("restart", "number"),
    "big-boards": ("zoom",),
}
StopKind = Literal["lesson", "test", "games", "extra"]


class Stop(NamedTuple):
    """One lesson file. A stop may need what the path teaches before it, and nothing later."""

    id: str
    chapter: int  # Chapters count from 1.
    kind: StopKind
    teaches: tuple[str, ...]
    unlocks: tuple[Feature, ...]


class Chapter(NamedTuple):
    title: str  # The title and the aim are shown through `tr`.
    aim: str
    stops: tuple[Stop, ...]
    builds_on_earlier: bool  # The chapter's test cannot be passed without the chapters before it.


def _kind(lesson: str) -> StopKind:
    if lesson.endswith("-test") or lesson == "expert":
        return "test"
    return "games" if lesson.endswith("-games") or lesson == "ordinary-expert" else "lesson"


def _chapter(number: int, title: str, aim: str, builds_on_earlier: bool = True) -> Chapter:
    """Build a chapter from its files. It ends with its games, and any lessons after those are extras."""
    ids = [lesson for lesson, path in FILES.items() if path.name.startswith(f"{number}-")]
    last = max(place for place, lesson in enumerate(ids) if _kind(lesson) == "games")
    stops = (
        Stop(at, number, "extra" if place > last else _kind(at), taught_in(at), _UNLOCKS.get(at, ()))
        for place, at in enumerate(ids)
    )
    return Chapter(title, aim, tuple(stops), builds_on_earlier)


FILES = {path.stem.split("-", 2)[2]: path for path in sorted(LESSONS.glob("[1-9]-[0-9][0-9]-*.toml"))}
CHAPTERS = (
    _chapter(1, translatable("One number"), translatable("Win Beginner")),
    _chapter(2, translatable("Flags and chords"), translatable("Win Intermediate")),
    _chapter(3, translatable("Two numbers"), translatable("See what one number cannot")),
    _chapter(4, translatable("The frontier"), translatable("Find the move on any board")),
    _chapter(5, translatable("Deep"), translatable("Win Expert with no guess")),
    _chapter(6, translatable("Guessing"), translatable("Take on Classic Expert"), builds_on_earlier=False),
    _chapter(7, translatable("Speed"), translatable("Waste no clicks"), builds_on_earlier=False),
)
STOPS = {stop.id: stop for chapter in CHAPTERS for stop in chapter.stops}
PATH = tuple(stop for stop in STOPS.values() if stop.kind != "extra")
TESTS = frozenset(stop.id for stop in PATH if stop.kind == "test")


def up_to(lesson: str) -> list[Stop]:
    """The path before a stop, and the stop itself."""
    stops = list(STOPS.values())
    place = stops.index(STOPS[lesson])
    return [*(stop for stop in stops[:place] if stop.kind != "extra"), stops[place]]


def skills_of(stops: Iterable[Stop]) -> frozenset[str]:
    return frozenset(skill for stop in stops for skill in stop.teaches)


def taught_by(lesson: str) -> frozenset[str]:
    return skills_of(up_to(lesson))


def unlocked_by(lesson: str) -> frozenset[Feature]:
    return frozenset(name for stop in up_to(lesson) for name in stop.unlocks)


def credited_by(test: str) -> list[Stop]:
    """The stops that a player who passes this test need not take."""
    number = STOPS[test].chapter
    return [stop for stop in up_to(test) if stop.chapter == number or CHAPTERS[number - 1].builds_on_earlier]
