"""A layout that fits a position. Every such layout is equally likely."""

from collections.abc import Mapping, Sequence
from operator import mul

from minewise.base.jobs import Job
from minewise.engine.grid import Grid, Square, layout_from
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


def layout_without_job(position: Grid, mines: int, square: Square, rng: Rng) -> Job[list[str]]:
    """A layout in which the square is safe. The solver takes a blank for no square at all."""
    return layout_job(_showing(position, square, " "), mines, rng.next())


def layout_with_job(position: Grid, mines: int, risks: Mapping[Square, float], rng: Rng) -> Job[list[str]]:
    """A layout with a mine on at least one of the squares, whose chances of being one are the `risks`.

    A mine is put on one square, picked by its risk. A layout with mines on several of the squares comes
    up that many times too often, so it is kept only once in that many times.
    """
    squares, most = list(risks), max(risks.values())
    weights = [int(risk / most * 2**53) for risk in risks.values()]
    while True:
        mined = _showing(position, squares[_pick(weights, rng)], "F")
        layout = yield from layout_job(mined, mines, rng.next())
        if not rng.below(sum(layout[row][col] == "*" for row, col in squares)):
            return layout


def _showing(position: Grid, square: Square, character: str) -> list[str]:
    row, col = square
    return [*position[:row], position[row][:col] + character + position[row][col + 1 :], *position[row + 1 :]]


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
