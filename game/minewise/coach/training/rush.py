"""Rush: three minutes, three lives, and positions that get harder."""

from typing import NamedTuple

from minewise.base.jobs import Job
from minewise.coach.learner.tries import Figures, tally
from minewise.coach.lessons.puzzles import puzzle_job
from minewise.coach.training.events import Progress, is_count
from minewise.coach.training.question import Question
from minewise.engine.rng import Rng

DURATION_MS = 180_000
LIVES = 3
QUESTIONS_A_LEVEL = 4
COMBO_A_STEP, TOP_MULTIPLIER = 3, 5
TABLE_SIZE = 10
LADDER = (
    ("all-mines", "all-safe"),
    ("1-1", "1-2"),
    ("1-2-1", "1-2-2-1", "1-4"),
    ("overlap", "hole", "triangle"),
    ("1-3-1 corner", "2-2-2 corner", "hole", "triangle"),
    ("chain", "count", "1-3-1 corner", "2-2-2 corner"),
    ("chain", "suppose", "count"),
)


class Score(NamedTuple):
    points: int
    solved: int
    best_combo: int
    at: int


class Rush:
    def __init__(self, seed: int) -> None:
        self.left_ms = DURATION_MS  # When the current question was posed.
        self.lives = LIVES
        self.points = self.solved = self.combo = self.best_combo = 0
        self._seed = seed
        self._figures: Figures = {}

    @property
    def over(self) -> bool:
        return self.lives == 0 or self.left_ms == 0

    @property
    def level(self) -> int:
        return _level(self.answered)

    @property
    def answered(self) -> int:
        return self.solved + LIVES - self.lives

    @property
    def multiplier(self) -> int:
        return min(1 + self.combo // COMBO_A_STEP, TOP_MULTIPLIER)

    def question_job(self, number: int) -> Job[Question]:
        """It depends on no answer, so the next can be made while this one is played."""
        level = _level(number)
        patterns = list(LADDER[level - 1])
        pattern = Rng(self._seed, level).sample(patterns, len(patterns))[number % len(patterns)]
        puzzle = yield from puzzle_job(pattern, Rng(self._seed, number).below(2**32))
        return Question(puzzle.setup, pattern)

    def spend(self, ms: int) -> None:
        self.left_ms = max(self.left_ms - ms, 0)

    def answer(self, pattern: str, right: bool, ms: int) -> int:
        """Settle a question that took `ms`. Returns the points that it earned."""
        self.spend(ms)
        tally(self._figures, pattern, right, ms)
        if not right:
            self.lives -= 1
            self.combo = 0
            return 0
        earned = 100 * self.level * self.multiplier
        self.points += earned
        self.solved += 1
        self.combo += 1
        self.best_combo = max(self.best_combo, self.combo)
        return earned

    def note(self, progress: Progress) -> int | None:
        """Store the run. Returns its place in the table, from 1, if it has one."""
        place = 1 + sum(score.points >= self.points for score in high_scores(progress))
        if self._figures:
            progress.add(
                "rush", points=self.points, solved=self.solved, combo=self.best_combo, figures=self._figures
            )
        return place if self.points and place <= TABLE_SIZE else None


def _level(number: int) -> int:
    return min(number // QUESTIONS_A_LEVEL + 1, len(LADDER))


def high_scores(progress: Progress) -> list[Score]:
    """Best first. Of equal scores, the earlier keeps its place."""
    scores = [
        Score(event["points"], event["solved"], event["combo"], int(event["at"]))
        for event in progress.events("rush")
        if all(is_count(event.get(field)) for field in ("points", "solved", "combo")) and event["points"]
    ]
    return sorted(scores, key=lambda score: -score.points)[:TABLE_SIZE]
