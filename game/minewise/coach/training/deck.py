"""The player's drills, and when each is due."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from minewise.coach.training.events import Event, Progress, fingerprint, is_count
from minewise.coach.training.question import Question
from minewise.engine.game import Game
from minewise.engine.grid import Setup, index_of, turned
from minewise.solver.patterns import PATTERNS

DECK_SIZE = 200  # Past this, the oldest drills drop out.
MASTERED_SECONDS = 120 * 86_400  # A drill that would wait this long leaves the deck.
MAX_SIDE = 16
SOURCES = ("mistake", "needless_guess", "pause")
QUICK_MS, SLOW_MS = 2_000, 12_000  # For each square of the goal.


class Memory(NamedTuple):
    """The scheduler's state after an answer. It is stored, so the menu never has to load the scheduler."""

    at: int
    due: int
    state: int
    step: int | None
    stability: float
    difficulty: float


@dataclass(frozen=True)
class Drill:
    key: str
    source: str  # One of SOURCES.
    question: Question
    memory: Memory | None = None
    answers: int = 0

    @property
    def due(self) -> int:
        return self.memory.due if self.memory else 0

    def posed(self) -> Question:
        """Never as it was in the game at first, and in all eight ways before any repeats."""
        first = 1 + int(fingerprint(self.key), 16) % 7
        return self.question.turned((first + self.answers * 3) % 8)


def key_of(question: Question) -> str:
    """The same for a position however it is turned."""
    return fingerprint(*min(turned(question.setup.position, way) for way in range(8)))


def add(progress: Progress, question: Question, source: str) -> bool:
    """False where the player has had this drill before."""
    key = key_of(question)
    if any(event.get("key") == key for event in progress.events("drill")):
        return False
    layout, position = ("/".join(grid) for grid in question.setup)
    goal = [list(square) for square in question.goal]
    progress.add(
        "drill", key=key, source=source, pattern=question.pattern, layout=layout, position=position, goal=goal
    )
    return True


def drills(progress: Progress) -> list[Drill]:
    """The deck, soonest due first."""
    answers: dict[str, list[Event]] = {}
    for event in progress.events("drill-answer"):
        if isinstance(event.get("key"), str):
            answers.setdefault(event["key"], []).append(event)
    deck: dict[str, Drill] = {}
    for event in reversed(progress.events("drill")):
        if len(deck) == DECK_SIZE:
            break
        if not isinstance(key := event.get("key"), str):
            continue
        history = answers.get(key, [])
        memory = next(filter(None, map(_memory, reversed(history))), None)
        if not (memory and memory.due - memory.at >= MASTERED_SECONDS) and (drill := _drill(event)):
            deck[key] = replace(drill, memory=memory, answers=len(history))
    # New drills come first, the latest game's at the front.
    return sorted(deck.values(), key=lambda drill: drill.due)


def due(progress: Progress, now: float) -> list[Drill]:
    return [drill for drill in drills(progress) if drill.due <= now]


def due_count(progress: Progress, now: float) -> int:
    return len(due(progress, now))


def note_answer(progress: Progress, drill: Drill, right: bool, ms: int, now: float) -> int:
    """Schedule the drill again. Returns when it is next due."""
    import fsrs  # Slow to load, and not needed until a drill is answered.

    card, memory = fsrs.Card(card_id=0), drill.memory
    if memory:
        card.state, card.step = fsrs.State(memory.state), memory.step
        card.stability, card.difficulty = memory.stability, memory.difficulty
        card.last_review = datetime.fromtimestamp(min(memory.at, now), UTC)
    pace = ms // max(len(drill.question.goal), 1)
    rating = fsrs.Rating.Easy if pace < QUICK_MS else fsrs.Rating.Hard if pace > SLOW_MS else fsrs.Rating.Good
    retry = (timedelta(minutes=10),)
    scheduler = fsrs.Scheduler(learning_steps=retry, relearning_steps=retry, enable_fuzzing=False)
    card, _ = scheduler.review_card(
        card, rating if right else fsrs.Rating.Again, datetime.fromtimestamp(now, UTC)
    )
    next_due = int(card.due.timestamp())
    state = [int(now), next_due, card.state.value, card.step, card.stability, card.difficulty]
    progress.add(
        "drill-answer", key=drill.key, pattern=drill.question.pattern, right=right, ms=pace, memory=state
    )
    return next_due


def _memory(event: Event) -> Memory | None:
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


def _drill(event: Event) -> Drill | None:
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
    return Drill(event["key"], event["source"], Question(setup, event["pattern"], goal)) if sound else None
