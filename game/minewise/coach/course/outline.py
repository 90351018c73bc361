"""The course's chapters, and what each stop teaches. It reads no lesson file, so the menu can ask it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal, get_args

from minewise.base.i18n import translatable

# The controls and figures that a player who follows the course meets one by one.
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


@dataclass(frozen=True)
class Stop:
    """One lesson file. It may need what the path teaches before it, and nothing later."""

    id: str
    teaches: tuple[str, ...] = ()
    unlocks: tuple[Feature, ...] = ()
    kind: Literal["lesson", "test", "games", "extra"] = "lesson"
    chapter: int = 0  # From 1.


@dataclass(frozen=True)
class Chapter:
    title: str  # Pass it to `tr`.
    aim: str  # Likewise.
    stops: tuple[Stop, ...]
    builds_on_earlier: bool = True  # Its test cannot be passed without the chapters before it.


def _numbered(*chapters: Chapter) -> tuple[Chapter, ...]:
    return tuple(
        replace(chapter, stops=tuple(replace(stop, chapter=number) for stop in chapter.stops))
        for number, chapter in enumerate(chapters, 1)
    )


CHAPTERS = _numbered(
    Chapter(
        translatable("One number"),
        translatable("Win Beginner"),
        (
            Stop("opening-squares", ("all-mines", "all-safe"), ("hint",)),
            Stop("flags", unlocks=("flag", "counter")),
            Stop("all-safe", ("all-safe",)),
            Stop("all-mines", ("all-mines",)),
            Stop("one-into-the-next"),
            Stop("one-number-test", kind="test"),
            Stop("beginner-games", kind="games"),
            Stop("reading-numbers", kind="extra"),
            Stop("edges-and-corners", kind="extra"),
            Stop("zeros-and-floods", kind="extra"),
            Stop("no-flags", kind="extra"),
        ),
    ),
    Chapter(
        translatable("Flags and chords"),
        translatable("Win Intermediate"),
        (
            Stop("wrong-flag", ("wrong-flag",)),
            Stop("chords", ("chord",), ("chord",)),
            Stop("chord-kills"),
            Stop("undo-and-hints", unlocks=("undo",)),
            Stop("where-to-start"),
            Stop("basics-test", kind="test"),
            Stop("intermediate-games", kind="games"),
        ),
    ),
    Chapter(
        translatable("Two numbers"),
        translatable("See what one number cannot"),
        (
            Stop("one-one", ("1-1",)),
            Stop("reduction", ("reduction",)),
            Stop("one-two", ("1-2",)),
            Stop("one-two-one", ("1-2-1",)),
            Stop("one-two-two-one", ("1-2-2-1",)),
            Stop("reviewing", unlocks=("review",)),
            Stop("restart-and-records", unlocks=("restart", "number")),
            Stop("two-numbers-test", kind="test"),
            Stop("two-numbers-games", kind="games"),
        ),
    ),
    Chapter(
        translatable("The frontier"),
        translatable("Find the move on any board"),
        (
            Stop("any-two-numbers", ("overlap",)),
            Stop("holes", ("hole",)),
            Stop("triangles", ("triangle",)),
            Stop("scanning", ("scanning",)),
            Stop("big-boards", unlocks=("zoom",)),
            Stop("find-the-move"),
            Stop("shapes-test", kind="test"),
            Stop("frontier-games", kind="games"),
            Stop("one-four", ("1-4",), kind="extra"),
            Stop("corner-one-three-one", ("1-3-1 corner",), kind="extra"),
            Stop("corner-two-two-two", ("2-2-2 corner",), kind="extra"),
        ),
    ),
    Chapter(
        translatable("Deep"),
        translatable("Win Expert with no guess"),
        (
            Stop("chains", ("chain",)),
            Stop("suppose", ("suppose",), ("what-if",)),
            Stop("counting", ("count",)),
            Stop("deep-test", kind="test"),
            Stop("deep-games", kind="games"),
            Stop("expert", kind="test"),
            Stop("expert-games", kind="games"),
        ),
    ),
    Chapter(
        translatable("Guessing"),
        translatable("Take on ordinary Expert"),
        (
            Stop("must-guess", ("guess",), ("odds",)),
            Stop("fifty-fifty", ("50/50",)),
            Stop("safest-guess", ("guess",)),
            Stop("dead-squares"),
            Stop("guess-for-information"),
            Stop("when-to-take-it"),
            Stop("corners"),
            Stop("guessing-test", kind="test"),
            Stop("ordinary-expert", kind="games"),
        ),
        builds_on_earlier=False,
    ),
    Chapter(
        translatable("Speed"),
        translatable("Waste no clicks"),
        (
            Stop("efficiency", ("efficiency",), ("efficiency",)),
            Stop("when-a-flag-pays"),
            Stop("one-and-a-half"),
            Stop("speed-test", kind="test"),
            Stop("speed-games", kind="games"),
        ),
        builds_on_earlier=False,
    ),
)
STOPS = {stop.id: stop for chapter in CHAPTERS for stop in chapter.stops}
PATH = tuple(stop for stop in STOPS.values() if stop.kind != "extra")
SKILLS = tuple(dict.fromkeys(skill for stop in STOPS.values() for skill in stop.teaches))
PLACING = ("one-number-test", "two-numbers-test", "shapes-test", "deep-test")  # For "I already play".

_LESSON_FOR = {skill: stop.id for stop in STOPS.values() for skill in stop.teaches}


def lesson_for(skill: str) -> str | None:
    """The id of the lesson that goes into a skill most fully."""
    return _LESSON_FOR.get(skill)


def up_to(lesson: str) -> list[Stop]:
    """The path before a stop, and the stop itself."""
    stops = list(STOPS.values())
    place = stops.index(STOPS[lesson])
    return [*(stop for stop in stops[:place] if stop.kind != "extra"), stops[place]]


def skills_of(stops: Iterable[Stop]) -> frozenset[str]:
    return frozenset(skill for stop in stops for skill in stop.teaches)


def taught_by(lesson: str) -> frozenset[str]:
    return skills_of(up_to(lesson))


def credited_by(test: str) -> list[Stop]:
    """What passing a test shows that the player need not take."""
    number = STOPS[test].chapter
    return [stop for stop in up_to(test) if stop.chapter == number or CHAPTERS[number - 1].builds_on_earlier]
