"""What the speed coach sees: the walk's position, and every step of the game, the later ones too."""

from collections.abc import Sequence

from minewise.coach.analysis.walk import Walk
from minewise.engine.game import Step
from minewise.engine.grid import neighbours


class Sight:
    def __init__(self, walk: Walk, steps: Sequence[Step]) -> None:
        self.walk, self.game, self.steps = walk, walk.game, steps
        self.square, self.index = walk.square, walk.index
        self.around = neighbours(walk.game.rows, walk.game.cols)

    def targets(self, move: int) -> list[int]:
        """The squares that a move was aimed at, without those that it flooded."""
        step = self.steps[move]
        at = self.index(step.move.square)
        if step.move.kind == "chord":
            return [index for index in self.around[at] if index in step.indexes]
        return list(step.indexes) if step.move.kind == "sweep" else [at]
