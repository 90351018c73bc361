"""What a player could see as a game went on."""

from collections.abc import Sequence

from minewise.base.jobs import Job
from minewise.engine.game import COVERED, FLAG, MINE, Game, Step
from minewise.engine.grid import Square, neighbours, split_rows
from minewise.solver.view import View, cells_of
from minewise.solver.work import Work


class Sight:
    """It steps forward through a game that has been played.

    A right flag counts as a mine that the player had found. A wrong one is left out, so that
    the solver is never misled.
    """

    def __init__(self, start: Game, steps: Sequence[Step]) -> None:
        self.game, self.steps = start, steps
        self.cells = bytearray(start.cells)
        self.around = neighbours(start.rows, start.cols)
        self._made = 0
        self._plain: tuple[View, set[Square], set[Square]] | None = None

    def go_to(self, moves: int) -> None:
        for step in self.steps[self._made : moves]:
            self._plain = None
            for index, cell in zip(step.indexes, step.after, strict=True):
                self.cells[index] = cell
        self._made = moves

    def square(self, index: int) -> Square:
        return divmod(index, self.game.cols)

    def index(self, square: Square) -> int:
        return square[0] * self.game.cols + square[1]

    def targets(self, move: int) -> list[int]:
        """The squares that a move was aimed at, without those that it flooded."""
        step = self.steps[move]
        at = self.index(step.move.square)
        if step.move.kind == "chord":
            return [index for index in self.around[at] if index in step.indexes]
        return list(step.indexes) if step.move.kind == "sweep" else [at]

    def plain_job(self) -> Job[tuple[View, set[Square], set[Square]]]:
        """The position with plain mines counted, and the safe squares and mines that single numbers show."""
        if self._plain is None:
            cells, under = self.cells.replace(b"?", b"."), self.game.under
            at = -1
            while (at := cells.find(FLAG, at + 1)) >= 0:
                if under[at] != MINE:
                    cells[at] = COVERED
            view = View(split_rows(cells.decode(), self.game.cols), self.game.mines)
            settled = view.copy()
            yield from settled.settle(Work())
            mines = cells_of(settled.mines & view.undecided)
            safe = cells_of(view.undecided & ~settled.undecided & ~settled.mines)
            view.decide((), mines)
            self._plain = view, set(map(view.square, safe)), set(map(view.square, mines))
            yield
        return self._plain
