"""The progress events: all that is stored about a player's learning.

Storage keeps each event as a plain dictionary. `Event.all` turns those of one kind into typed values, and
leaves out any with a bad field, since an event may come from an imported file.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import MISSING, dataclass, field, fields
from functools import cache, wraps
from operator import attrgetter
from typing import Any, ClassVar, Protocol, Self, TypeVar

from minewise.base.jobs import Job

T = TypeVar("T")
Stored = Mapping[str, Any]
# A skill's list holds its right tries, wrong tries, and the time of the right ones.
Tries = dict[str, list[int]]
LONGEST_TRY_MS = 30_000  # A try counts as at most this long, so that a break does not spoil an average.
MAX_STARS = 3
_KINDS: dict[str, type["Event"]] = {}


class Events(Protocol):
    def events(self, kind: str) -> Sequence[Stored]:
        """The stored events of one kind, in the order that they happened."""


class Progress(Events, Protocol):
    def add_all(self, events: Iterable[Stored]) -> object: ...


class OngoingWork(Protocol):
    def get(self, key: str) -> Any: ...
    def keys(self, prefix: str = "") -> list[str]: ...
    def put(self, key: str, value: object) -> object: ...
    def drop(self, key: str) -> object: ...


def remembered(fold: Callable[[Events], T]) -> Callable[[Events], T]:
    """Let the store keep a fold's result until its events change. Callers must not alter that result."""

    @wraps(fold)
    def recall(progress: Events) -> T:
        result: T = progress.folded(fold) if hasattr(progress, "folded") else fold(progress)
        return result

    return recall


@dataclass(kw_only=True)
class Event:
    kind: ClassVar[str]
    id: str = ""  # Storage picks an id unless one is given, and never adds the same id twice.
    at: float = 0
    order: float = 0  # Events sort by this value, which is `at` unless the clock had gone back.

    def __init_subclass__(cls) -> None:
        _KINDS[cls.kind] = cls

    @classmethod
    def all(cls, progress: Events) -> list[Self]:
        return remembered(cls._read_all)(progress)

    @classmethod
    def read(cls, stored: Stored) -> Self | None:
        values = {}
        for name, is_sound, required in _checks(cls.kind):
            if name in stored and is_sound(stored[name]):
                values[name] = stored[name]
            elif required or name in stored:
                return None
        return cls(id=stored["id"], at=stored["at"], order=stored.get("order", stored["at"]), **values)

    def stored(self) -> Stored:
        named = {"id": self.id} if self.id else {}
        return {
            "kind": self.kind,
            **named,
            **{name: getattr(self, name) for name, _, _ in _checks(self.kind)},
        }

    def add_to(self, progress: Progress) -> None:
        progress.add_all([self.stored()])

    @classmethod
    def _read_all(cls, progress: Events) -> list[Self]:
        return list(filter(None, map(cls.read, progress.events(cls.kind))))


@dataclass(kw_only=True)
class LessonDone(Event):
    """A lesson was finished, or a test passed. An added lesson's key is own/<id>."""

    kind = "lesson"
    lesson: str
    stars: int


@dataclass(kw_only=True)
class TestTaken(Event):
    kind = "test"
    lesson: str
    passed: bool
    revisit: str | None = None  # A failed test names the lesson that would help most.


@dataclass(kw_only=True)
class CourseChosen(Event):
    kind = "course"
    following: bool  # For a player who follows the course, each control is hidden until it is taught.
    placing: str | None = None  # "I already play" is under way, and this is its next test.


@dataclass(kw_only=True)
class BoardTried(Event):
    kind = "lesson-board"
    lesson: str = ""
    figures: Tries


@dataclass(kw_only=True)
class GamePlayed(Event):
    """A recorded game was analysed. The first release stored only its `figures`."""

    kind = "game-skills"
    figures: Tries = field(default_factory=dict)
    level: str = ""
    logic: str = ""
    outcome: str = ""
    assisted: bool = False
    slips: int = 0


@dataclass(kw_only=True)
class SpeedNoted(Event):
    kind = "speed"
    bbbv: int
    ms: int
    costs: dict[str, int]  # Each habit cost this many milliseconds.


@dataclass(kw_only=True)
class DrillAdded(Event):
    kind = "drill"
    key: str
    source: str
    pattern: str
    layout: str  # The rows of the layout and the position are joined by slashes.
    position: str
    goal: list[Any]


@dataclass(kw_only=True)
class PuzzleAnswered(Event):
    """A fresh puzzle was answered in Train."""

    kind = "puzzle"
    pattern: str
    right: bool
    ms: int

    @property
    def figures(self) -> Tries:
        return tally({}, self.pattern, self.right, self.ms)


@dataclass(kw_only=True)
class CardAnswered(PuzzleAnswered):
    kind = "drill-answer"
    key: str
    memory: list[Any] = field(default_factory=list)  # This is the scheduler's state after the answer.
    n: int = 0  # The card has had this many answers. The first release did not count them.


@dataclass(kw_only=True)
class TimedRound(Event):
    kind = "timed-round"
    habit: str
    ms: int
    clean: bool


@dataclass(kw_only=True)
class RushScored(Event):
    kind = "rush"
    run: str = ""  # When several events are about one run, the last one holds.
    points: int = 0
    solved: int = 0
    combo: int = 0
    figures: Tries = field(default_factory=dict)


@dataclass(kw_only=True)
class DailyPlayed(Event):
    kind = "daily"
    day: str
    won: bool
    ms: int
    assisted: bool = False


@dataclass(kw_only=True)
class Suggested(Event):
    """Next made a suggestion, which the player took or passed over."""

    kind = "next"
    step: str
    taken: bool


@dataclass(kw_only=True)
class TipShown(Event):
    kind = "tip"
    control: str


class EventList:
    """A list of events that belong to no store, such as an export's."""

    def __init__(self, events: Iterable[Stored]) -> None:
        self._by_kind: dict[str, list[Stored]] = {}
        self._folded: dict[object, Any] = {}
        for event in events:
            self._by_kind.setdefault(event["kind"], []).append(event)

    def events(self, kind: str) -> Sequence[Stored]:
        return self._by_kind.get(kind, [])

    def folded(self, fold: Callable[[Events], Any]) -> Any:
        if fold not in self._folded:
            self._folded[fold] = fold(self)
        return self._folded[fold]

    def read_job(self, kind: type[Event]) -> Job[None]:
        """Read one kind of event in slices, so that a long history does not freeze the window."""
        read = self._folded[kind._read_all] = []
        for place, stored in enumerate(self.events(kind.kind)):
            read += filter(None, [kind.read(stored)])
            if place % 200 == 0:
                yield


Evidence = GamePlayed | CardAnswered | PuzzleAnswered | RushScored | BoardTried
EVIDENCE: tuple[type[Evidence], ...] = (GamePlayed, CardAnswered, PuzzleAnswered, RushScored, BoardTried)
AnEvent = TypeVar("AnEvent", bound=Event)


def in_order(*events: Iterable[AnEvent]) -> list[AnEvent]:
    return sorted((event for some in events for event in some), key=attrgetter("order"))


def evidence_in(progress: Events) -> list[Evidence]:
    """Every event that tells of a try at a skill."""
    return in_order([event for kind in EVIDENCE for event in kind.all(progress)])


def tally(tries: Tries, skill: str, right: bool, ms: int) -> Tries:
    """Count one more try at a skill."""
    counts = tries.setdefault(skill, [0, 0, 0])
    counts[0 if right else 1] += 1
    counts[2] += min(ms, LONGEST_TRY_MS) if right else 0
    return tries


def is_count(value: object) -> bool:
    return type(value) is int and 0 <= value < 2**35


def fingerprint(*parts: object) -> str:
    from hashlib import sha256  # This import loads OpenSSL, which the first frame need not wait for.

    return sha256(" ".join(map(str, parts)).encode()).hexdigest()[:12]


def _are_tries(value: object) -> bool:
    return isinstance(value, dict) and all(
        isinstance(counts, list) and len(counts) == 3 and all(map(is_count, counts))
        for counts in value.values()
    )


_IS_SOUND: dict[object, Callable[[Any], bool]] = {
    int: is_count,
    bool: lambda value: isinstance(value, bool),
    str: lambda value: isinstance(value, str),
    str | None: lambda value: isinstance(value, str | None),
    list[Any]: lambda value: isinstance(value, list),
    dict[str, int]: lambda value: isinstance(value, dict) and all(map(is_count, value.values())),
    Tries: _are_tries,
}


@cache
def _checks(kind: str) -> list[tuple[str, Callable[[Any], bool], bool]]:
    """List each of an event's own fields, with its check and whether it is required."""
    own = fields(_KINDS[kind])[len(fields(Event)) :]
    return [(at.name, _IS_SOUND[at.type], at.default is at.default_factory is MISSING) for at in own]
