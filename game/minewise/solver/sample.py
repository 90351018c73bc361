"""A layout that fits a position. Every such layout is equally likely."""

from collections.abc import Sequence
from operator import mul

from minewise.base.jobs import Job
from minewise.engine.grid import Grid, layout_from
from minewise.engine.rng import Rng
from minewise.solver.parts import WAYS
from minewise.solver.tally import Branch, Tally, census
from minewise.solver.view import Cell, View, cells_of
from minewise.solver.work import Work


def layout_job(position: Grid, mines: int, seed: int) -> Job[list[str]]:
    """Flags count as mines. Raises Contradiction or TooHard."""
    view, work, rng = View(position, mines), Work(), Rng(seed)
    layouts = yield from census(view, work)
    extra = _pick(list(map(mul, layouts.varying.counts, layouts.weights)), rng)
    chosen = cells_of(view.mines)
    outside = set(cells_of(view.undecided))
    for tally, own in _share_out(layouts.varying, extra, rng) + [(tally, 0) for tally in layouts.steady]:
        chosen += yield from _arrange(tally, tally.fewest + own, rng, work)
        outside.difference_update(*(layer.cells for layer in tally.layers))
    pool = sorted(outside)
    for _ in range(layouts.spare - extra):
        place = rng.below(len(pool))
        pool[place], pool[-1] = pool[-1], pool[place]
        chosen.append(pool.pop())
        if work.spend(2):
            yield
    return layout_from((row * view.cols + col for row, col in map(view.square, chosen)), view.rows, view.cols)


def _pick(weights: Sequence[int], rng: Rng) -> int:
    """A place in `weights`, as likely as its weight."""
    mark = sum(weights) * rng.next() >> 64
    for place, weight in enumerate(weights):
        mark -= weight
        if mark < 0:
            return place
    raise AssertionError("there is nothing to pick from")


def _share_out(branch: Branch, extra: int, rng: Rng) -> list[tuple[Tally, int]]:
    if branch.halves is None:
        return [(branch.tally, extra)] if branch.tally else []
    left, right = branch.halves
    owns = range(max(0, extra - len(right.counts) + 1), min(extra + 1, len(left.counts)))
    own = owns[_pick([left.counts[own] * right.counts[extra - own] for own in owns], rng)]
    return _share_out(left, own, rng) + _share_out(right, extra - own, rng)


def _arrange(tally: Tally, total: int, rng: Rng, work: Work) -> Job[list[Cell]]:
    chosen = []
    state, mask = 0, (1 << tally.width) - 1
    for place, (cells, _, batches) in enumerate(tally.layers, 1):
        beyond = total - tally.skipped[place]
        options = []
        for edges in batches:
            options += [
                (mines, target) for source, mines, target in edges if source == state and mines <= beyond
            ]
            if work.spend(5 + len(edges) // 8):
                yield
        weights = [
            WAYS[len(cells)][mines] * (tally.ahead[place][target] >> (beyond - mines) * tally.width & mask)
            for mines, target in options
        ]
        mines, state = options[_pick(weights, rng)]
        chosen += rng.sample(sorted(cells), mines)
        total -= mines
    return chosen
