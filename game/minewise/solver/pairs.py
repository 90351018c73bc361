"""What two overlapping numbers prove, found quickly and with no reasons kept."""

from collections.abc import Sequence

from minewise.base.jobs import Job
from minewise.solver.view import Cell, Clue
from minewise.solver.work import Work


def overlaps(clues: Sequence[Clue], work: Work) -> Job[list[tuple[Clue, Clue]]]:
    """Pairs (small, large) where large needs all of small's mines and all of its own other squares.

    Then small's other squares are safe and large's are mines. Two numbers can prove nothing else.
    """
    found = []
    earlier: dict[Cell, list[Clue]] = {}
    for clue in clues:
        met: dict[Cell, Clue] = {}
        for cell in clue.cells:
            others = earlier.setdefault(cell, [])
            for other in others:
                met[other.at] = other
            others.append(clue)
        for at in sorted(met):
            other = met[at]
            if other.cells != clue.cells:
                if clue.need - other.need == len(clue.cells - other.cells):
                    found.append((other, clue))
                elif other.need - clue.need == len(other.cells - clue.cells):
                    found.append((clue, other))
        if work.spend(2 + len(met)):
            yield
    return found
