"""A layout that fits a position. Every such layout is equally likely."""

from collections.abc import Mapping, Sequence
from operator import mul

from minewise.base.jobs import Job
from minewise.engine.grid import Grid
from minewise.engine.rng import Rng
from minewise.solver.parts import WAYS, Layer
from minewise.solver.tally import Branch, Census, Tally, census, count_parts
from minewise.solver.view import Cell, View, cells_of
from minewise.solver.work import Work

_AS_LAYOUT = str.maketrans("01", ".*")


def layout_job(position: Grid, mines: int, seed: int) -> Job[list[str]]:
    """Draw a layout that fits the position, counting flags as mines. Raises Contradiction or TooHard."""
    view, work = View(position, mines), Work()
    return (yield from _draw_job(view, (yield from census(view, work)), Rng(seed), work))


def supposing_job(view: View, layouts: Census, cell: Cell, mine: bool, rng: Rng) -> Job[list[str]]:
    """A layout in which a doubtful cell is a mine, or else is safe. `layouts` is the view's census."""

    def settled(layer: Layer) -> Layer:
        """Take the cell out of its group, which spares building the part's graph again."""
        if cell not in layer.cells:
            return layer
        rest = [other for other in layer.cells if other != cell]
        edges = (edge for batch in layer.batches for edge in batch if 0 <= edge[1] - mine <= len(rest))
        return Layer(
            rest, layer.states, [[(source, mines - mine, target) for source, mines, target in edges]]
        )

    supposed, work = view.copy(), Work()
    supposed.decide([cell] * (not mine), [cell] * mine)
    parts = [list(map(settled, tally.layers)) for tally in layouts.varying.tallies() + layouts.steady]
    return (yield from _draw_job(supposed, (yield from count_parts(parts, supposed, work)), rng, work))


def mine_among_job(view: View, layouts: Census, risks: Mapping[Cell, float], rng: Rng) -> Job[list[str]]:
    """A layout with a mine on at least one of the cells, whose chances of being one are the `risks`.

    A mine is put on one cell, picked by its risk. A layout with mines on several of the cells comes
    up that many times too often, so it is kept only once in that many times.
    """
    cells, most = list(risks), max(risks.values())
    weights = [int(risk / most * 2**53) for risk in risks.values()]
    while True:
        layout = yield from supposing_job(view, layouts, cells[_pick(weights, rng)], True, rng)
        if not rng.below(sum(layout[row][col] == "*" for row, col in map(view.square, cells))):
            return layout


def _draw_job(view: View, layouts: Census, rng: Rng, work: Work) -> Job[list[str]]:
    extra = _pick(list(map(mul, layouts.varying.counts, layouts.weights)), rng)
    chosen = []
    outside = set(cells_of(view.undecided))
    for tally, own in _share_out(layouts.varying, extra, rng) + [(tally, 0) for tally in layouts.steady]:
        chosen += yield from _arrange(tally, tally.fewest + own, rng, work)
        outside.difference_update(*(layer.cells for layer in tally.layers))
    chosen += rng.sample(sorted(outside), layouts.spare - extra)
    mines = hex(view.mines | view.board(chosen))[:1:-1].ljust(len(view.text), "0").translate(_AS_LAYOUT)
    return [mines[start : start + view.cols] for start in range(0, len(view.text), view.stride)]


def _pick(weights: Sequence[int], rng: Rng) -> int:
    """Pick an index of `weights` at random, each as likely as its weight."""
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
