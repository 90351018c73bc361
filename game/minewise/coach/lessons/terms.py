"""What a board is played under: who is playing, for what stakes, and the seed of whatever is dealt."""

from collections.abc import Collection
from dataclasses import dataclass

from minewise.base.jobs import Job
from minewise.coach.course.outline import SKILLS
from minewise.coach.lessons import dealer
from minewise.coach.lessons.model import FreshGame
from minewise.engine.deal import deal_ordinary
from minewise.engine.grid import Square
from minewise.engine.levels import NumberedBoard
from minewise.session.controller import Keeper
from minewise.session.stopwatch import Clock


@dataclass(frozen=True)
class Terms:
    known: frozenset[str] = frozenset(SKILLS)  # What replies and hints may use.
    taught: frozenset[str] | None = None  # What a fresh board may need. None outside the course.
    lives: int = 0  # Those left, in a test.
    seed: int = 1
    clock: Clock = float
    keeper: Keeper | None = None

    @property
    def test(self) -> bool:
        return self.lives > 0

    def taught_for(self, needs: Collection[str]) -> frozenset[str]:
        """Outside the course, a board may need whatever the course teaches before its own `needs`."""
        last = max(map(SKILLS.index, needs), default=0)
        return frozenset(SKILLS[: last + 1] if self.taught is None else {*self.taught, *needs})

    def deal_job(self, game: FreshGame, opening: Square) -> Job[list[str]]:
        """Raises NoBoard."""
        if game.ordinary:
            return deal_ordinary(NumberedBoard(game.level, self.seed), opening)
        taught = self.taught_for(game.needs)
        return (yield from dealer.game_job(game.level, opening, taught, game.needs, seed=self.seed))[1]
