"""A round of Train: what is due, then fresh puzzles at the edge of the player's skill."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import accumulate, islice
from typing import NamedTuple

from minewise.base.jobs import Job
from minewise.coach.analysis.game_tries import skills_in
from minewise.coach.analysis.speed.findings import HAND_HABITS, MANY_CLICKS, REDUCED
from minewise.coach.events import Progress, PuzzleAnswered, TimedRound
from minewise.coach.learner import deck
from minewise.coach.learner.model import FIND_LEVEL, Learner, learner_of
from minewise.coach.lessons.starting import hard_to_guess_job
from minewise.coach.modes import timed
from minewise.coach.puzzles.dealer import stuck_job
from minewise.coach.puzzles.puzzle import Puzzle
from minewise.coach.puzzles.search import puzzle_job
from minewise.engine.grid import mine_count
from minewise.engine.levels import Level
from minewise.engine.rng import Rng
from minewise.skills import (
    DEDUCTIONS,
    EFFICIENCY,
    FIFTY_FIFTY,
    REDUCTION,
    SCANNING,
    SINGLES,
    TRAINED,
    foundations,
    taught_in,
)
from minewise.solver.errors import NoBoard
from minewise.solver.hints import explain_job

FRONTIER = Level(16, 16, 48)
_BOARDS_TO_CLEAR = 3
_MOST_TO_FIND_LEVEL = 30
_FOR_THE_WEAKEST = 2  # No backlog of cards may take these places in a round.
_REDUCED_IN_FOUR = 3  # As in real games, most pairs show only once known mines are subtracted.


class PuzzleResult(NamedTuple):
    skill: str
    right: bool
    ms: int
    returns_in: float | None = None  # A card comes back after this many seconds.


class Round:
    def __init__(
        self,
        progress: Progress,
        now: Callable[[], float],
        seed: int,
        timed: str = "",
        largest: Level = FRONTIER,
    ) -> None:
        """`timed` is the one habit or skill to practise, or FIND_LEVEL. `largest` suits the screen."""
        self.finds_level = timed == FIND_LEVEL
        self.timed = timed if timed.removesuffix(REDUCED) in (*TRAINED, *HAND_HABITS) else ""
        self.length = _BOARDS_TO_CLEAR if self.timed in (*HAND_HABITS, EFFICIENCY) else deck.ROUND
        self.before = learner_of(progress)
        self.results: list[PuzzleResult] = []
        self.best_ms = _best_ms(progress, self.timed)  # The best time is that of the earlier rounds.
        self._progress, self._now, self._rng, self._largest = progress, now, Rng(seed), largest
        self._cards = [] if self.timed or self.finds_level else self._mixed(deck.due(progress, now()))
        self._last_skill = ""
        self.card_of: dict[Puzzle, deck.Flashcard | None] = {}  # A fresh puzzle belongs to no card.

    @property
    def over(self) -> bool:
        return len(self.results) >= self.length

    @property
    def right(self) -> int:
        return sum(result.right for result in self.results)

    @property
    def ms(self) -> int:
        return sum(result.ms for result in self.results)

    @property
    def stars(self) -> int:
        return 3 if self.right == self.length else 2 if 3 * self.right >= 2 * self.length else 1

    @property
    def beat_best(self) -> bool:
        """Whether this round set a best time, which only a timed round with no miss can."""
        return bool(self.timed) and self.right == self.length and self.ms < (self.best_ms or self.ms + 1)

    def pose_job(self) -> Job[Puzzle]:
        """Make the next puzzle. This may run while the one before is still on the board."""
        card = self._cards.pop(0) if self._cards else None
        if card and not card.lesson:
            puzzle = yield from _drill_job(card.posed())
        elif self.timed in HAND_HABITS:
            puzzle = yield from _clearing_job(self.timed, self._rng.below(2**32))
        else:
            learner, seed = learner_of(self._progress), self._rng.below(2**32)
            topic = learner.in_doubt if self.finds_level else self.timed.removesuffix(REDUCED)
            self._last_skill = topic or self._choice(_skills_of(card, learner), learner)
            puzzle = yield from self._fresh_job(self._last_skill, learner, seed)
        self.card_of[puzzle] = card
        return puzzle

    def settle(self, puzzle: Puzzle, right: bool, ms: int) -> PuzzleResult:
        card, now, returns_in = self.card_of[puzzle], self._now(), None
        skill, each = puzzle.skill, ms // max(len(puzzle.goal), 1)
        if card:
            returns_in = deck.note_answer(self._progress, card, skill, right, each, now) - int(now)
        elif puzzle.habit in ("", MANY_CLICKS):
            PuzzleAnswered(pattern=skill, right=right, ms=each).add_to(self._progress)
        self.results.append(result := PuzzleResult(skill, right, ms, returns_in))
        if self.finds_level:  # The round goes on for just as long as an idea is in doubt.
            going_on = learner_of(self._progress).in_doubt and len(self.results) < _MOST_TO_FIND_LEVEL
            self.length = max(self.length, len(self.results) + 1) if going_on else len(self.results)
        if self.timed and self.over:
            TimedRound(habit=self.timed, clean=self.right == self.length, ms=self.ms).add_to(self._progress)
        return result

    def _mixed(self, due: list[deck.Flashcard]) -> list[deck.Flashcard]:
        """Choose the round's cards: drills for about half of it, then the shakiest lessons in a
        random order.
        """

        def need(card: deck.Flashcard) -> int:
            return max((_weight(skill, self.before) for skill in taught_in(card.lesson or "")), default=0)

        room = self.length - _FOR_THE_WEAKEST * bool(self.before.weakest)
        lessons = sorted((card for card in due if card.lesson), key=need, reverse=True)
        drills = list(islice((card for card in due if card.puzzle), max(room // 2, room - len(lessons))))
        lessons = lessons[: room - len(drills)]
        return drills + self._rng.sample(lessons, len(lessons))

    def _choice(self, skills: list[str], learner: Learner) -> str:
        skills = [skill for skill in skills if skill != self._last_skill] or skills
        bounds = list(accumulate(_weight(skill, learner) for skill in skills))
        drawn = self._rng.below(bounds[-1])
        return next(skill for skill, bound in zip(skills, bounds, strict=True) if drawn < bound)

    def _fresh_job(self, skill: str, learner: Learner, seed: int) -> Job[Puzzle]:
        if skill == EFFICIENCY:
            return (yield from _clearing_job(MANY_CLICKS, seed))
        if skill == SCANNING:
            level = self._largest if learner.grasps[skill].strength > 0.5 else FRONTIER
            # In timed practice, and before any pair is known, the move is a plain one.
            plain = REDUCTION not in learner.met or (self.timed and seed % 2)
            with suppress(NoBoard):
                setup, _ = yield from stuck_job(level, learner.met, "all-safe" if plain else SCANNING, seed)
                return Puzzle(setup, skill)
            skill = "all-safe"
        # A weak pattern is posed plain, so that a miss says which of the two ideas is missing.
        steady = REDUCTION in learner.met and not (
            learner.grasps[skill].weak or learner.grasps[REDUCTION].weak
        )
        steady &= skill not in foundations(REDUCTION)  # Subtracting already poses its own foundation reduced.
        steady &= skill in learner.met
        reduced = self.timed.endswith(REDUCED) or (steady and self._rng.below(4) < _REDUCED_IN_FOUR)
        deal = partial(puzzle_job, skill, reduced=reduced, known=learner.met)
        untried = skill in DEDUCTIONS and skill not in learner.met
        puzzle = yield from (hard_to_guess_job(deal, seed) if untried else deal(seed))
        return Puzzle(puzzle.setup, skill)


def _drill_job(puzzle: Puzzle) -> Job[Puzzle]:
    """Give a drill the skill that the miss in its game was counted against."""
    layout, position = puzzle.setup
    hint = (yield from explain_job(position, mine_count(layout), puzzle.goal[0])) if puzzle.goal else None
    subtracting = hint and hint.pattern == puzzle.skill and skills_in(hint, position)[0] == REDUCTION
    return replace(puzzle, skill=REDUCTION) if subtracting else puzzle


def _clearing_job(habit: str, seed: int) -> Job[Puzzle]:
    return Puzzle((yield from timed.board_job(habit, seed)), EFFICIENCY, habit=habit)


def _skills_of(card: deck.Flashcard | None, learner: Learner) -> list[str]:
    """List the skills to ask for: those of a lesson's card, or with no card, any that may be asked."""
    named = taught_in(card.lesson) if card and card.lesson else ()
    return [skill for skill in learner.askable if skill in named] or learner.askable


def _weight(skill: str, learner: Learner) -> int:
    """Weigh a skill for the draw. Weak skills weigh most, and then the newest and least sure."""
    grasp, weakest = learner.grasps[skill], learner.weakest
    if skill == weakest:
        return 2000
    weight = 10 + round(100 * (1 - grasp.strength)) + 2 * TRAINED.index(skill)
    weight += 300 * bool(grasp.weak or grasp.misses_in_a_row)
    must_wait = weakest in foundations(skill)
    return max(weight // 5, 1) if must_wait or skill in (*SINGLES, FIFTY_FIFTY, EFFICIENCY) else weight


def _best_ms(progress: Progress, habit: str) -> int | None:
    return min((at.ms for at in TimedRound.all(progress) if at.habit == habit and at.clean), default=None)
