"""The cards that come back in Train, and when each is due: the player's own mistakes, and their lessons."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from minewise.coach.events import (
    CardAnswered,
    DrillAdded,
    Event,
    Events,
    Progress,
    fingerprint,
    is_count,
    remembered,
)
from minewise.coach.learner.standing import standing_of
from minewise.coach.puzzles.puzzle import Puzzle
from minewise.engine.game import Game
from minewise.engine.grid import Setup, index_of, turned
from minewise.skills import EFFICIENCY, PATTERNS, TRAINED, taught_in

LESSON_KEY = "lesson:"
ROUND = 8  # A round of Train has this many puzzles.
DECK_SIZE = 200  # Past this many drills, learnt ones drop out and new ones wait.
MAX_SIDE = 16
SOURCES = ("mistake", "needless_guess", "pause")
QUICK_MS, SLOW_MS = 2_000, 12_000  # These times are for each square of the goal.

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
    event: Event  # This event added the card.
    first_due: int = 0
    memory: Memory | None = None
    answers: int = 0

    @property
    def lesson(self) -> str | None:
        return None if isinstance(self.event, DrillAdded) else self.key.removeprefix(LESSON_KEY)

    @property
    def source(self) -> str:
        """A drill's source is one of SOURCES."""
        return self.event.source if isinstance(self.event, DrillAdded) else "lesson"

    @cached_property
    def puzzle(self) -> Puzzle | None:
        """The drill's puzzle, or None if it is unsound or the card is a lesson's."""
        return _puzzle(self.event) if isinstance(self.event, DrillAdded) else None

    def due_at(self, now: float) -> float:
        """Return when the card is due. A wait of a day or more ends as that day starts, and a card that was
        last answered under a fast clock is due now.
        """
        seen, due = (self.memory.at, self.memory.due) if self.memory else (self.event.at, self.first_due)
        if due - seen >= _DAY:
            due -= (due + time.localtime(now).tm_gmtoff) % _DAY
        return min(due, now) if seen > now + _CLOCK_SLACK else due

    def posed(self) -> Puzzle:
        """Turn the drill's puzzle: never as in the game at first, then through all eight turns."""
        assert self.puzzle
        first = 1 + int(fingerprint(self.key), 16) % 7
        return self.puzzle.turned((first + self.answers * 3) % 8)


def key_of(puzzle: Puzzle) -> str:
    """Return a key for the puzzle's position, which is the same however the position is turned."""
    return fingerprint(*min(turned(puzzle.setup.position, way) for way in range(8)))


def new_drill(progress: Events, puzzle: Puzzle, source: str) -> DrillAdded | None:
    """Make the event that adds a drill, or return None if the player has had this drill before."""
    key = key_of(puzzle)
    if any(event.key == key for event in DrillAdded.all(progress)):
        return None
    layout, position = ("/".join(grid) for grid in puzzle.setup)
    goal = [list(square) for square in puzzle.goal]
    return DrillAdded(
        key=key, source=source, pattern=puzzle.skill, layout=layout, position=position, goal=goal
    )


def drills(progress: Events) -> list[Flashcard]:
    """The drills in the deck, newest first."""
    return _kept_drills(progress)[:DECK_SIZE][::-1]


def _kept_drills(progress: Events) -> list[Flashcard]:
    """Return the drills to keep. If there are too many, the oldest learnt ones go, and unlearnt ones wait."""
    schedules = _schedules(progress)
    added = {event.key: event for event in DrillAdded.all(progress)}
    cards = (Flashcard(key, event, 0, *schedules.get(key, (None, 0))) for key, event in added.items())
    kept = [card for card in cards if _wait(card) < MASTERED_SECONDS]
    gone = set(islice((card.key for card in kept if _wait(card) >= _DAY), max(len(kept) - DECK_SIZE, 0)))
    return [card for card in kept if card.key not in gone]


def events_that_matter(progress: Events) -> list[Event]:
    """The events that the deck is worked out from: each drill that it keeps, and each card's schedule."""
    added = DrillAdded.all(progress)
    kept = [*(card.event for card in _kept_drills(progress)), *added[-DECK_SIZE:]]
    keys = {event.key for event in kept if isinstance(event, DrillAdded)}
    answers = (at for at in CardAnswered.all(progress) if at.key in keys or at.key.startswith(LESSON_KEY))
    return [*kept, *{answer.key: answer for answer in answers if _memory_in(answer)}.values()]


def answer_counts(progress: Events) -> dict[str, int]:
    """Map each answer's id to the number of answers that its card had had by then."""
    so_far, counts = dict[str, int](), {}
    for answer in CardAnswered.all(progress):
        counts[answer.id] = so_far[answer.key] = answer.n or so_far.get(answer.key, 0) + 1
    return counts


def _lesson_cards(progress: Events) -> Iterator[Flashcard]:
    """Yield a card for each finished lesson that teaches an idea which Train can pose."""
    schedules = _schedules(progress)
    for lesson, event in standing_of(progress).done.items():
        if any(skill in TRAINED for skill in taught_in(lesson)):
            wait, key = _FIRST_WAIT if event.lesson == lesson else _FIRST_WAIT_IF_TESTED, LESSON_KEY + lesson
            yield Flashcard(key, event, int(event.at) + wait, *schedules.get(key, (None, 0)))


@remembered
def cards(progress: Events) -> list[Flashcard]:
    """The whole deck, with the latest game's drills at the front."""
    return [*drills(progress), *_lesson_cards(progress)]


def due(progress: Events, now: float) -> list[Flashcard]:
    """List the due cards, longest overdue first. Only one round's drills are checked, as that is slow."""
    waiting = sorted(
        (card for card in cards(progress) if card.due_at(now) <= now), key=lambda card: card.due_at(now)
    )
    rest = iter(waiting)
    sound = list(islice((card for card in rest if card.lesson or card.puzzle), ROUND + 1))
    return [*sound, *rest]


def note_answer(progress: Progress, card: Flashcard, skill: str, right: bool, ms: int, now: float) -> int:
    """Schedule the card again, and return when it is next due. `ms` is the time for one square."""
    import fsrs  # The scheduler is slow to load, and is not needed until a card is answered.

    state, memory = fsrs.Card(card_id=0), card.memory
    if memory:
        state.state, state.step = fsrs.State(memory.state), memory.step
        state.stability, state.difficulty = memory.stability, memory.difficulty
        state.last_review = datetime.fromtimestamp(min(memory.at, now), UTC)
    # The scheduler repeats a Hard card's learning step, so a card that is being learnt is never rated Hard.
    hard = ms > SLOW_MS and state.state == fsrs.State.Review
    rating = fsrs.Rating.Easy if ms < QUICK_MS else fsrs.Rating.Hard if hard else fsrs.Rating.Good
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
    CardAnswered(key=card.key, pattern=skill, right=right, ms=ms, memory=stored, n=card.answers + 1).add_to(
        progress
    )
    return next_due


def _wait(card: Flashcard) -> int:
    return card.memory.due - card.memory.at if card.memory else 0


@remembered
def _schedules(progress: Events) -> dict[str, tuple[Memory | None, int]]:
    """Map each card's key to its latest memory and its number of answers."""
    found: dict[str, tuple[Memory | None, int]] = {}
    counts = answer_counts(progress)
    for answer in CardAnswered.all(progress):
        found[answer.key] = _memory_in(answer) or found.get(answer.key, (None, 0))[0], counts[answer.id]
    return found


def _memory_in(event: CardAnswered) -> Memory | None:
    try:
        memory = Memory(*event.memory)
        reviewing = memory.state == 2 and memory.step is None
        sound = (
            is_count(memory.at)
            and is_count(memory.due)
            and (reviewing or (memory.state in (1, 3) and type(memory.step) is int and memory.step == 0))
            and 0.001 <= memory.stability <= 1e6
            and 1 <= memory.difficulty <= 10
        )
    except TypeError:
        return None
    return memory if sound else None


def _puzzle(event: DrillAdded) -> Puzzle | None:
    try:
        setup = Setup(tuple(event.layout.split("/")), tuple(event.position.split("/")))
        if max(len(setup.layout), len(setup.layout[0])) > MAX_SIDE:
            return None
        game = Game.from_setup(setup)
        goal = tuple(divmod(index_of(square, game.rows, game.cols), game.cols) for square in event.goal)
        squares = zip("".join(setup.position), "".join(setup.layout), strict=True)
        sound = (
            event.pattern in PATTERNS
            and event.source in SOURCES
            and game.status == "playing"
            and all(game.at(square) == "." for square in goal)
            and all(shown != "?" and (shown != "F" or under == "*") for shown, under in squares)
        )
    except (TypeError, ValueError):
        return None
    return Puzzle(setup, event.pattern, goal) if sound else None
