"""Which guesses had to be made. The coach's judge and the Fair rule both ask here.

A sealed pocket is a set of covered squares whose mines are counted, and that nothing outside can ever settle.
"""

from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from itertools import permutations
from math import prod
from typing import NamedTuple

from minewise.base.jobs import Job
from minewise.engine.grid import Grid, Square
from minewise.solver.errors import TooHard
from minewise.solver.guessing.endgame import Endgame
from minewise.solver.guessing.field import Field, field_job
from minewise.solver.guessing.listing import ListedLayouts, list_layouts
from minewise.solver.guessing.supposing import Supposer
from minewise.solver.guessing.toss_ups import sealed_job
from minewise.solver.view import Cell, Clue, View
from minewise.solver.work import Work

MOST_LAYOUTS = 3000
_WORK = 600_000
_ROUNDING = 1e-12


class PocketGuess(NamedTuple):
    """A guess in a sealed pocket, which is a small game of its own."""

    squares: tuple[Square, ...]
    best: Square
    shortfall: float  # The guess clears the pocket this much less often than the best one does.


class _Subtracted(View):
    """A view that strips a number of another's squares if it sees them all, which may cut a pocket loose."""

    def clues(self, work: Work) -> Job[list[Clue]]:
        clues, changed = (yield from super().clues(work)), True
        seeing: dict[Cell, list[int]] = {}
        for place, clue in enumerate(clues):
            for cell in clue.cells:
                seeing.setdefault(cell, []).append(place)
        pairs = sorted({pair for places in seeing.values() for pair in permutations(places, 2)})
        while changed:
            changed = False
            for first, second in pairs:
                small, large = clues[first], clues[second]
                if small.cells < large.cells:
                    clues[second] = Clue(large.at, large.need - small.need, large.cells - small.cells)
                    changed = True
            if work.spend(len(pairs) // 4):
                yield
        return clues


def had_to_guess_job(position: Grid, mines: int, risks: Mapping[Square, float], any_safe: bool) -> Job[bool]:
    """Whether a move had to guess, where `risks` holds the unproved squares that it opens.

    It had to if there is just one, and either no square is provably safe or that one is in a sealed pocket.
    """
    (square, risk), *others = risks.items()
    if others or not any_safe:
        return not others
    with suppress(TooHard):
        if may_be_sealed(risk):
            field = yield from field_job(position, mines, _Subtracted)
            cell = field.view.cell(square)
            toss_up = yield from sealed_job(field, Supposer(field, Work()), cell)
            return bool(toss_up or (yield from _pocket_layouts_job(field, cell, Work(_WORK))))
    return False


def may_be_sealed(risk: float) -> bool:
    """Whether a risk is a simple fraction, as a pocket's must be. This spares most guesses the search."""
    return abs(Fraction(risk).limit_denominator(MOST_LAYOUTS) - risk) <= _ROUNDING


def pocket_job(position: Grid, mines: int, square: Square) -> Job[PocketGuess | None]:
    """Assess a guess within its sealed pocket, or return None if it is in none. Raises TooHard."""
    field = yield from field_job(position, mines, _Subtracted)
    cell, work = field.view.cell(square), Work(_WORK)
    if (listing := (yield from _pocket_layouts_job(field, cell, work))) is None:
        return None
    cells, endgame = [column.cell for column in listing.columns], Endgame(listing, work)
    best, most = yield from endgame.best(sorted(cells, key=field.risk.__getitem__))
    shortfall = (most - (yield from endgame.wins(cell))) / listing.layouts
    return PocketGuess(tuple(map(field.view.square, sorted(cells))), field.view.square(best), shortfall)


def _pocket_layouts_job(field: Field, cell: Cell, work: Work) -> Job[ListedLayouts | None]:
    """The layouts of the sealed pocket that a doubtful square is in, if it is in one."""
    # A part with a steady number of mines stands alone. Only the counter ties the rest together, as None.
    steady = {number for number, part in enumerate(field.parts) if len(part.counts) == 1}
    members: set[int | None] = set()
    telling = [cell]
    while all(field.risk[at] for at in telling):
        members |= {number if (number := field.part_of.get(at)) in steady else None for at in telling}
        parts = [part for n, part in enumerate(field.parts) if (n if n in steady else None) in members]
        tied = field.tied_layouts_at_most(MOST_LAYOUTS) if None in members else 1
        if not tied or tied * prod(at.counts[0] for at in parts if len(at.counts) == 1) > MOST_LAYOUTS:
            return None
        free, spare = (field.outside, field.census.spare) if None in members else ([], 0)
        layers = [layer for part in parts for layer in part.layers]
        cells = [at for layer in layers for at in layer.cells] + free
        count = sum(part.fewest for part in parts) + spare
        listing = yield from list_layouts(field, layers, free, count, _onlookers(field, cells), work)
        # An onlooker whose number depends on the pocket could settle it, unless it is sealed in as well.
        telling = [column.cell for column in listing.columns[len(cells) :] if len(column.numbers) > 1]
        if not telling:
            return listing._replace(columns=listing.columns[: len(cells)])
    return None


def _onlookers(field: Field, cells: list[Cell]) -> list[Cell]:
    """The covered squares beside the pocket that may one day be opened."""
    beside = {cell + step for cell in cells for step in field.view.offsets}
    return sorted(at for at in beside.difference(cells) if 0 <= field.risk[at] < 1)
