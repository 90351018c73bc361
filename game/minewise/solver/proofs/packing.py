"""Counting mines: groups that share no square use up the counter, or leave it just enough room."""

from collections.abc import Sequence

from minewise.base.jobs import Job
from minewise.solver.proofs.links import Link, alone, by_cell, connected, join
from minewise.solver.view import Cells, Clue
from minewise.solver.work import Work

KEPT = 64  # Partial packings kept at each step. A missed packing only costs a longer argument.


def count_links(clues: Sequence[Clue], counter: Clue, work: Work) -> Job[list[Link]]:
    """What the counter decides, or how it is broken, against separate groups."""
    if link := alone(counter):
        return [link]
    order = yield from connected(clues, [min(clue.cells) for clue in clues], work)
    found = []
    for at_most in (True, False):
        groups = yield from _fullest(order, at_most, work)
        link = join(counter, at_most, [join(clue, not at_most) for clue in sorted(groups)])
        if link.decides or link.broken:
            found.append(link)
        if work.spend(len(groups) * (2 + len(counter.cells) // 50)):
            yield
    return found


def _fullest(order: Sequence[Clue], of_mines: bool, work: Work) -> Job[tuple[Clue, ...]]:
    """Separate groups with the most mines, or the most safe squares, and as few as may be."""
    touching = yield from by_cell(order, work)
    # Packings that rule out the same clues to come are rivals, and only the best is kept.
    best: dict[Cells, tuple[int, int, tuple[Clue, ...]]] = {frozenset(): (0, 0, ())}
    passed = set()
    for clue in order:
        passed.add(clue.at)
        rivals = {other.at for cell in clue.cells for other in touching[cell]} - passed
        worth = clue.need if of_mines else len(clue.cells) - clue.need
        options = []
        for blocked, (total, fewness, groups) in best.items():
            options.append((blocked - {clue.at}, (total, fewness, groups)))
            if clue.at not in blocked:
                options.append((blocked | rivals, (total + worth, fewness - 1, (*groups, clue))))
        best = {}
        for blocked, packing in sorted(options, key=lambda option: option[1][:2], reverse=True):
            if len(best) < KEPT:
                best.setdefault(blocked, packing)
        if work.spend(3 + 2 * len(options)):
            yield
    return best[frozenset()][2]
