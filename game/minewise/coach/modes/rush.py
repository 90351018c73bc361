"""Rush: three minutes, three lives, and positions that get harder."""

import os
from dataclasses import replace
from typing import NamedTuple

from minewise.base.jobs import Job
from minewise.coach.events import Events, OngoingWork, Progress, RushScored, Tries, tally
from minewise.coach.learner.model import Learner
from minewise.coach.modes.referee import Answer
from minewise.coach.puzzles.puzzle import Puzzle
from minewise.coach.puzzles.search import puzzle_job
from minewise.engine.rng import Rng
from minewise.skills import REDUCTION, SINGLES, SKILLS

SAVED_RUN = "rush:"  # A run under way is stored under this prefix and its id.
DURATION_MS = 180_000
LIVES = 3
PUZZLES_A_LEVEL = 4
COMBO_A_STEP, TOP_MULTIPLIER = 3, 5
TABLE_SIZE = 10
SIZE = (8, 8)  # This size holds the longest shape, so squares are the same size on every board.
LEVELS = max(level for skill in SKILLS.values() for level in skill.rush)
LADDER = [tuple(at for at in SKILLS if level in SKILLS[at].rush) for level in range(1, LEVELS + 1)]
_FAIR_STAGES = 2  # Even a player who skips the course gets this many stages that need only what they know.


class RushStage(NamedTuple):
    """A run of four boards at one level."""

    level: int  # Levels count from 1.
    patterns: tuple[str, ...]
    reduced: bool  # The stage's boards may need known mines subtracted.


class Miss(NamedTuple):
    pattern: str
    slip: bool


class Rush:
    def __init__(self, seed: int, learner: Learner) -> None:
        self.id = os.urandom(8).hex()
        self.left_ms = DURATION_MS  # This much time was left when the current puzzle was posed.
        self.points = self.solved = self.combo = self.best_combo = 0
        self.misses: list[Miss] = []
        self.learner = learner
        self._seed, self._stages = seed, _stages(learner)
        self._figures: Tries = {}

    @property
    def lives(self) -> int:
        return LIVES - len(self.misses)

    @property
    def over(self) -> bool:
        return self.lives == 0 or self.left_ms == 0

    @property
    def level(self) -> int:
        return self._stage(self.answered).level

    @property
    def answered(self) -> int:
        return self.solved + len(self.misses)

    @property
    def multiplier(self) -> int:
        return min(1 + self.combo // COMBO_A_STEP, TOP_MULTIPLIER)

    def puzzle_job(self, number: int) -> Job[Puzzle]:
        """Deal a puzzle. No answer affects it, so the next one can be made while this one is played."""
        level, patterns, may_reduce = self._stage(number)
        pattern = Rng(self._seed, level).sample(list(patterns), len(patterns))[number % len(patterns)]
        rng = Rng(self._seed, number)
        puzzle = yield from puzzle_job(
            pattern, rng.below(2**32), SIZE, reduced=may_reduce and rng.below(3) > 0
        )
        return Puzzle(puzzle.setup, pattern)

    def spend(self, ms: int) -> None:
        self.left_ms = max(self.left_ms - ms, 0)

    def answer(self, pattern: str, answer: Answer, ms: int) -> int:
        """Settle a puzzle that took `ms`. Returns the points that it earned."""
        self.spend(ms)
        if answer != "slip":
            tally(self._figures, pattern, answer == "right", ms)
        if answer != "right":
            self.misses.append(Miss(pattern, answer == "slip"))
            self.combo = 0
            return 0
        earned = 100 * self.level * self.multiplier
        self.points += earned
        self.solved += 1
        self.combo += 1
        self.best_combo = max(self.best_combo, self.combo)
        return earned

    def save(self, ongoing: OngoingWork) -> None:
        """Store the score so far, so that it counts even if the run is never ended."""
        if self.answered:
            score = {"points": self.points, "solved": self.solved, "combo": self.best_combo}
            ongoing.put(SAVED_RUN + self.id, {**score, "figures": self._figures})

    def _stage(self, number: int) -> RushStage:
        return self._stages[min(number // PUZZLES_A_LEVEL, len(self._stages) - 1)]


def _stages(learner: Learner) -> list[RushStage]:
    """List a run's stages: what the player knows, and then the rest if they are not taking the course."""
    fair: list[RushStage] = []
    for level, patterns in enumerate(LADDER, 1):
        known = tuple(name for name in patterns if name in SINGLES or learner.knows(name))
        # A level is worth more points, so it must bring a new idea.
        if set(known).difference(*(stage.patterns for stage in fair)):
            fair.append(RushStage(level, known, REDUCTION in learner.met))
    if learner.in_course:
        return fair
    fair += fair[-1:] * (_FAIR_STAGES - len(fair))
    rest = list(enumerate(LADDER, 1))[fair[-1].level :]
    return fair + [RushStage(level, patterns, level > 2) for level, patterns in rest]


def count_saved_runs(progress: Progress, ongoing: OngoingWork) -> None:
    """Enter every saved run in the table."""
    for key in ongoing.keys(SAVED_RUN):
        saved, run = ongoing.get(key), key.removeprefix(SAVED_RUN)
        if isinstance(saved, dict) and (score := RushScored.read({**saved, "id": "", "at": 0, "run": run})):
            replace(score, id=f"{run}-{score.solved}").add_to(progress)
        ongoing.drop(key)


def high_scores(progress: Events) -> list[RushScored]:
    """The best score comes first. Of equal scores, the earlier keeps its place."""
    runs = {event.run or event.id: event for event in RushScored.all(progress) if event.points}
    return sorted(runs.values(), key=lambda score: -score.points)[:TABLE_SIZE]


def place_of(rush: Rush, progress: Events) -> int | None:
    """Return the run's place in the high scores, counting from 1, or None if it is not there."""
    return next((place for place, score in enumerate(high_scores(progress), 1) if score.run == rush.id), None)
