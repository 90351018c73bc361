"""Sealed pockets: covered squares whose mines are counted, and that nothing outside can ever settle."""

from math import prod
from typing import NamedTuple

from minewise.base.jobs import Job
from minewise.engine.grid import Grid, Square
from minewise.solver.guessing.endgame import Endgame
from minewise.solver.guessing.field import Field, field_job
from minewise.solver.guessing.listing import list_layouts
from minewise.solver.view import Cell
from minewise.solver.work import Work

MOST_LAYOUTS = 3000
_WORK = 600_000


class PocketGuess(NamedTuple):
    """A guess in a sealed pocket, which is a small game of its own."""

    squares: tuple[Square, ...]
    best: Square
    shortfall: float  # The guess clears the pocket this much less often than the best one does.


def pocket_job(position: Grid, mines: int, square: Square) -> Job[PocketGuess | None]:
    """Returns None unless the square is in a sealed pocket. Raises TooHard."""
    field = yield from field_job(position, mines)
    cell, work = field.view.cell(square), Work(_WORK)
    members = {field.part_of.get(cell)}
    while None not in members:
        parts = [field.parts[member] for member in members if member is not None]
        # Where the pocket's number of mines can vary, the mine counter may settle it in the end.
        if any(len(part.counts) > 1 for part in parts) or prod(at.counts[0] for at in parts) > MOST_LAYOUTS:
            return None
        layers = [layer for part in parts for layer in part.layers]
        cells = [at for layer in layers for at in layer.cells]
        count = sum(part.fewest for part in parts)
        listing = yield from list_layouts(field, layers, [], count, _onlookers(field, cells), work)
        own, others = listing.columns[: len(cells)], listing.columns[len(cells) :]
        # An onlooker whose number depends on the pocket could settle it, unless it is sealed in as well.
        if telling := {field.part_of.get(column.cell) for column in others if len(column.numbers) > 1}:
            members |= telling
            continue
        endgame = Endgame(listing._replace(columns=own), work)
        best, most = yield from endgame.best(sorted(cells, key=field.risk.__getitem__))
        shortfall = (most - (yield from endgame.wins(cell))) / listing.layouts
        return PocketGuess(tuple(map(field.view.square, sorted(cells))), field.view.square(best), shortfall)
    return None


def _onlookers(field: Field, cells: list[Cell]) -> list[Cell]:
    """The covered squares beside the pocket that may one day be opened."""
    beside = {cell + step for cell in cells for step in field.view.offsets}
    return sorted(at for at in beside.difference(cells) if 0 <= field.risk[at] < 1)
