"""What a lesson's board needs to know from outside: the learner, the lives left, and the seed to deal by."""

from collections.abc import Collection
from dataclasses import dataclass

from minewise.base.jobs import Job
from minewise.coach.lessons.model import FreshGame
from minewise.coach.puzzles import dealer
from minewise.engine.deal import deal_ordinary
from minewise.engine.grid import Square
from minewise.engine.levels import NumberedBoard
from minewise.session.controller import Keeper
from minewise.session.stopwatch import Clock
from minewise.skills import TEACHING_ORDER


@dataclass(frozen=True)
class LessonContext:
    known: frozenset[str] = frozenset(TEACHING_ORDER)  # Replies and hints may use these skills.
    # A fresh board may need these skills. Outside the course this is None.
    taught: frozenset[str] | None = None
    lives: int = 0  # Only a test has lives, so this is 0 in any other lesson.
    seed: int = 1
    clock: Clock = float
    keeper: Keeper | None = None

    @property
    def test(self) -> bool:
        return self.lives > 0

    @property
    def ideas(self) -> frozenset[str]:
        """The deductions that this learner can see on a board."""
        return dealer.ideas_of(self.known)

    def taught_for(self, needs: Collection[str]) -> frozenset[str]:
        """Return the skills that a board may need. Outside the course, those are all up to its `needs`."""
        last = max(map(TEACHING_ORDER.index, needs), default=0)
        return frozenset(TEACHING_ORDER[: last + 1] if self.taught is None else {*self.taught, *needs})

    def deal_job(self, game: FreshGame, opening: Square) -> Job[list[str]]:
        """Lay the mines of a fresh game. Raises NoBoard."""
        if game.ordinary:
            return deal_ordinary(NumberedBoard(game.level, self.seed), opening)
        taught = self.taught_for(game.needs)
        return (yield from dealer.game_job(game.level, opening, taught, game.needs, seed=self.seed))[1]
