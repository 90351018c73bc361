"""The cards that come back in Train, and when each is due: the player's own mistakes, and their lessons."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from minewise.coach import outline
from minewise.coach.events import Event, Events, Progress, fingerprint, is_count, remembered
from minewise.coach.learner.model import learner_of
from minewise.coach.learner.tries import ANSWER
from minewise.coach.puzzles.puzzle import Question
from minewise.engine.game import Game
from minewise.engine.grid import Setup, index_of, turned
from minewise.skills import EFFICIENCY, PATTERNS, TRAINED, taught_in

DRILL = "drill"
LESSON_KEY = "lesson:"
ROUND = 8  # Puzzles in a round of Train.
DECK_SIZE = 200  # Past this, the oldest drills drop out.
MAX_SIDE = 16
SOURCES = ("mistake", "needless_guess", "pause")
QUICK_MS, SLOW_MS = 2_000, 12_000  # For each square of the goal.

_DAY = 86_400
MASTERED_SECONDS = 120 * _DAY  # A drill that would wait this long leaves the deck, and no card waits longer.
_FIRST_WAIT, _FIRST_WAIT_IF_TESTED = 20 * 60, 2 * _DAY
_CLOCK_SLACK = 3600  # Two devices' clocks may differ by this much.


class Memory(NamedTuple):
    """The scheduler's state after an answer. It is stored, so the menu never has to load the scheduler."""

    at: int
    due: int
    state: int
    step: int | None
    stability: float
    difficulty: float


@dataclass(frozen=True)
class Flashcard:
    """A drill, which holds its position, or a lesson, whose ideas are posed afresh each time."""

    key: str
    event: Event  # The one that added it.
    first_due: int = 0
    memory: Memory | None = None
    answers: int = 0

    @property
    def lesson(self) -> str | None:
        return None if self.event["kind"] == DRILL else self.key.removeprefix(LESSON_KEY)

    @property
    def source(self) -> str:
        """For a drill, one of SOURCES."""
        return "lesson" if self.lesson else str(self.event.get("source"))

    @cached_property
    def question(self) -> Question | None:
        """A drill's, unless it is unsound."""
        return None if self.lesson else _question(self.event)

    def due_at(self, now: float) -> float:
        """A card last seen in the future was seen by a wrong clock, and its schedule means nothing."""
        seen, due = (self.memory.at, self.memory.due) if self.memory else (self.event["at"], self.first_due)
        return min(due, now) if seen > now + _CLOCK_SLACK else due

    def posed(self) -> Question:
        """A drill is never as it was in the game at first, and takes all eight ways before any repeats."""
        assert self.question
        first = 1 + int(fingerprint(self.key), 16) % 7
        return self.question.turned((first + self.answers * 3) % 8)


def key_of(question: Question) -> str:
    """The same for a position however it is turned."""
    return fingerprint(*min(turned(question.setup.position, way) for way in range(8)))


def add(progress: Progress, question: Question, source: str) -> bool:
    """False where the player has had this drill before."""
    key = key_of(question)
    if any(event.get("key") == key for event in progress.events(DRILL)):
        return False
    layout, position = ("/".join(grid) for grid in question.setup)
    goal = [list(square) for square in question.goal]
    progress.add(
        DRILL, key=key, source=source, pattern=question.pattern, layout=layout, position=position, goal=goal
    )
    return True


def drills(progress: Events) -> list[Flashcard]:
    """Newest first."""
    schedules = _schedules(progress)
    deck: dict[str, Flashcard] = {}
    for event in reversed(progress.events(DRILL)[-DECK_SIZE:]):
        if isinstance(key := event.get("key"), str):
            card = Flashcard(key, event, 0, *schedules.get(key, (None, 0)))
            if _wait(card) < MASTERED_SECONDS:
                deck[key] = card
    return list(deck.values())


def _lesson_cards(progress: Events) -> Iterator[Flashcard]:
    """A lesson that brought a skill comes back for ever. Any other leaves once it has been got right."""
    schedules = _schedules(progress)
    for lesson, event in learner_of(progress).finished.items():
        stop, taken = outline.STOPS.get(lesson), event["lesson"] == lesson
        wait = _FIRST_WAIT if taken else _FIRST_WAIT_IF_TESTED
        key = LESSON_KEY + lesson
        card = Flashcard(key, event, int(event["at"]) + wait, *schedules.get(key, (None, 0)))
        plain_lesson = taken and not (stop and stop.kind in ("test", "games"))
        if set(taught_in(lesson)).intersection(TRAINED) or (plain_lesson and _wait(card) < _DAY):
            yield card


@remembered
def cards(progress: Events) -> list[Flashcard]:
    """The whole deck, with the latest game's drills at the front."""
    return [*drills(progress), *_lesson_cards(progress)]


def due(progress: Events, now: float) -> list[Flashcard]:
    """The longest overdue first. Checking a drill is slow, so only those for the next round are checked."""
    waiting = sorted(
        (card for card in cards(progress) if card.due_at(now) <= now), key=lambda card: card.due_at(now)
    )
    rest = iter(waiting)
    sound = list(islice((card for card in rest if card.lesson or card.question), ROUND + 1))
    return [*sound, *rest]


def note_answer(progress: Progress, card: Flashcard, skill: str, right: bool, ms: int, now: float) -> int:
    """Schedule the card again. `ms` is for one square. Returns when it is next due."""
    import fsrs  # Slow to load, and not needed until a card is answered.

    state, memory = fsrs.Card(card_id=0), card.memory
    if memory:
        state.state, state.step = fsrs.State(memory.state), memory.step
        state.stability, state.difficulty = memory.stability, memory.difficulty
        state.last_review = datetime.fromtimestamp(min(memory.at, now), UTC)
    rating = fsrs.Rating.Easy if ms < QUICK_MS else fsrs.Rating.Hard if ms > SLOW_MS else fsrs.Rating.Good
    retry = (timedelta(minutes=10),)
    scheduler = fsrs.Scheduler(
        learning_steps=retry,
        relearning_steps=retry,
        maximum_interval=MASTERED_SECONDS // _DAY,
        enable_fuzzing=False,
    )
    # Spare clicks are a matter of polish, and must not bring a card back every ten minutes.
    missed = fsrs.Rating.Good if skill == EFFICIENCY else fsrs.Rating.Again
    state, _ = scheduler.review_card(
        state, rating if right and skill != EFFICIENCY else missed, datetime.fromtimestamp(now, UTC)
    )
    next_due = int(state.due.timestamp())
    stored = [int(now), next_due, state.state.value, state.step, state.stability, state.difficulty]
    progress.add(ANSWER, key=card.key, pattern=skill, right=right, ms=ms, memory=stored, n=card.answers + 1)
    return next_due


def _wait(card: Flashcard) -> int:
    return card.memory.due - card.memory.at if card.memory else 0


@remembered
def _schedules(progress: Events) -> dict[str, tuple[Memory | None, int]]:
    """For each key, its latest memory and how many answers it has had."""
    found: dict[str, tuple[Memory | None, int]] = {}
    for event in progress.events(ANSWER):
        if isinstance(key := event.get("key"), str):
            memory, answers = found.get(key, (None, 0))
            found[key] = memory_in(event) or memory, event["n"] if is_count(event.get("n")) else answers + 1
    return found


def memory_in(event: Event) -> Memory | None:
    try:
        memory = Memory(*event["memory"])
        reviewing = memory.state == 2 and memory.step is None
        sound = (
            is_count(memory.at)
            and is_count(memory.due)
            and (reviewing or (memory.state in (1, 3) and type(memory.step) is int and memory.step == 0))
            and 0.001 <= memory.stability <= 1e6
            and 1 <= memory.difficulty <= 10
        )
    except (KeyError, TypeError):
        return None
    return memory if sound else None


def _question(event: Event) -> Question | None:
    try:
        setup = Setup(tuple(event["layout"].split("/")), tuple(event["position"].split("/")))
        if max(len(setup.layout), len(setup.layout[0])) > MAX_SIDE:
            return None
        game = Game.from_setup(setup)
        goal = tuple(divmod(index_of(square, game.rows, game.cols), game.cols) for square in event["goal"])
        squares = zip("".join(setup.position), "".join(setup.layout), strict=True)
        sound = (
            event["pattern"] in PATTERNS
            and event["source"] in SOURCES
            and game.status == "playing"
            and all(game.at(square) == "." for square in goal)
            and all(shown != "?" and (shown != "F" or under == "*") for shown, under in squares)
        )
    except (KeyError, TypeError, ValueError, AttributeError):
        return None
    return Question(setup, event["pattern"], goal) if sound else None
