"""The fewest numbers that still clash, found by exact counting and so independent of any argument."""

from collections.abc import Sequence

from minewise.base.jobs import Job
from minewise.solver.certainty import survey
from minewise.solver.errors import Contradiction
from minewise.solver.proofs.links import COUNTER
from minewise.solver.view import Cell, Clue
from minewise.solver.work import Work


def assuming(clues: Sequence[Clue], cell: Cell, mine: bool) -> list[Clue]:
    return [
        Clue(clue.at, clue.need - mine, clue.cells - {cell}) if cell in clue.cells else clue for clue in clues
    ]


def clash(clues: Sequence[Clue], stride: int, work: Work) -> Job[bool]:
    """Whether no layout fits these clues. The counter counts only if it is one of them."""
    if work.spend(5 + len(clues) // 4):
        yield
    if not all(0 <= clue.need <= len(clue.cells) for clue in clues):
        return True
    numbers = [clue for clue in clues if clue.at != COUNTER and clue.cells]
    counter = next((clue for clue in clues if clue.at == COUNTER), None)
    squares, mines = (len(counter.cells), counter.need) if counter else (0, 0)
    held = work.held
    try:
        frontier = yield from survey(numbers, stride, squares, mines, work)
    except Contradiction:
        return True
    finally:
        work.held = held
    return counter is not None and not frontier.totals


def clashing_core(clues: Sequence[Clue], stride: int, work: Work) -> Job[set[Cell]]:
    """Some clues that still clash, but would not with any number fewer. Early ones are favoured."""
    counter = [clue for clue in clues if clue.at == COUNTER]
    kept = [clue for clue in clues if clue.at != COUNTER]
    size = len(kept) if len(kept) > 8 else 1
    while True:
        size = size + 1 >> 1
        for start in reversed(range(0, len(kept), size)):
            fewer = kept[:start] + kept[start + size :]
            if (yield from clash(fewer + counter, stride, work)):
                kept = fewer
        if size == 1:
            return {clue.at for clue in kept + counter}
