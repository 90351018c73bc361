"""Exact odds, and the squares that are certain."""

from math import nextafter
from typing import NamedTuple

from minewise.base.jobs import Job
from minewise.engine.grid import Grid, Square
from minewise.solver.certainty import check, forced_by_all
from minewise.solver.tally import Census, census, shares, weigh
from minewise.solver.view import View, cells_of
from minewise.solver.work import Work

Odds = list[list[float | None]]

_NO_FLAGS = str.maketrans("F", ".")
_NEARLY_NEVER, _NEARLY_ALWAYS = nextafter(0.0, 1.0), nextafter(1.0, 0.0)


class Certain(NamedTuple):
    """Covered, unflagged squares."""

    safe: frozenset[Square]
    mines: frozenset[Square]


def without_flags(position: Grid) -> list[str]:
    return [row.translate(_NO_FLAGS) for row in position]


def odds_job(position: Grid, mines: int, work: Work | None = None) -> Job[Odds]:
    """Each square's chance of being a mine: None where open, and 0.0 or 1.0 only where certain."""
    view, work = View(position, mines), work or Work()
    covered = view.undecided | view.mines
    layouts = yield from census(view, work)
    return view.in_rows((yield from odds_by_cell(view, covered, layouts, work)))


def odds_by_cell(view: View, covered: int, layouts: Census, work: Work) -> Job[list[float | None]]:
    odds = painted(view, covered, (yield from _outside_chance(layouts, work)))
    weighed = yield from weigh(layouts.varying, layouts.weights, work)
    for tally, weights in weighed + [(tally, [1]) for tally in layouts.steady]:
        for cells, mined, total in (yield from shares(tally, weights, work)):
            chance = _chance(mined, total)
            for cell in cells:
                odds[cell] = chance
    return odds


def painted(view: View, covered: int, undecided: float | None) -> list[float | None]:
    """For each cell, the odds that `view` has decided among the `covered` squares."""
    kinds = hex(covered + view.undecided + 2 * view.mines)[:1:-1].ljust(len(view.text), "0")
    by_kind = {"0": None, "1": 0.0, "2": undecided, "3": 1.0}
    return [by_kind[kind] for kind in kinds]


def certain_job(position: Grid, mines: int) -> Job[Certain]:
    view, work = View(position, mines), Work()
    covered = view.undecided
    frontier = yield from check(view, work)
    view.decide(*(yield from forced_by_all(frontier, view, work)))
    return (yield from decided_squares(view, covered))


def decided_squares(view: View, covered: int) -> Job[Certain]:
    """What `view` has decided among the `covered` squares."""
    found = []
    for board in (covered & ~view.undecided & ~view.mines, covered & view.mines):
        if board.bit_count() > 1000:
            yield
        found.append(frozenset(map(view.square, cells_of(board))))
    return Certain(*found)


def _outside_chance(layouts: Census, work: Work) -> Job[float]:
    mined = total = 0
    for extra, (count, weight) in enumerate(zip(layouts.varying.counts, layouts.weights, strict=True)):
        total += (ways := count * weight)
        mined += ways * (layouts.spare - extra)
        if extra > 50 and work.spend(len(layouts.weights) // 50):
            yield
    return _chance(mined, total * layouts.outside)


def _chance(mined: int, total: int) -> float:
    if 0 < mined < total:
        chance = mined / total
        return chance if 0.0 < chance < 1.0 else _NEARLY_ALWAYS if chance else _NEARLY_NEVER
    return 1.0 if mined else 0.0
