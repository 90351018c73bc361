"""50/50s that nothing can settle: two sets of squares that trade their mines unseen by any other square."""

from collections.abc import Iterator
from math import prod
from typing import NamedTuple

from minewise.base.jobs import Job
from minewise.solver.guessing.field import Field
from minewise.solver.guessing.supposing import FEW_OUTSIDE, Supposer
from minewise.solver.view import Cell

_UNLIKELY = 0.002
_MOST_WITNESSES = 3
_SAME = 1e-9


class Threat(NamedTuple):
    """Neighbours that are such a 50/50 if all of the `witnesses`, which could settle it, are mines."""

    cells: tuple[Cell, ...]
    witnesses: tuple[Cell, ...]
    cost: float  # The share of all layouts that it loses, however it is played.

    def is_only_risk(self, risk: float) -> bool:
        """Whether a square of it with this risk is either safe or part of the 50/50."""
        return self.cost > risk - _SAME


def threats_job(field: Field, supposer: Supposer) -> Job[list[Threat]]:
    """Every pair and every block of four that may well turn out to be one."""
    found, risk = [], field.risk
    for count, cell in enumerate(field.covered):
        if not count & 127:
            yield
        # Away from the numbers, only an edge or a mine can hide a pair.
        if cell in field.part_of or len(field.doubts_around(cell)) < 8:
            for first, second, watching in _shapes(cell, field):
                witnesses = tuple([other for other in watching if risk[other] < 1])
                rough = prod([risk[other] for other in witnesses]) * risk[cell] / len(first)
                if len(witnesses) <= _MOST_WITNESSES and rough > _UNLIKELY:
                    cost = yield from supposer.chance(first + witnesses, second)
                    found.append(Threat(first + second, witnesses, cost))
    return found


def _shapes(cell: Cell, field: Field) -> Iterator[tuple[tuple[Cell, ...], tuple[Cell, ...], list[Cell]]]:
    risk, down = field.risk, field.view.stride
    right, below, across = cell + 1, cell + down, cell + down + 1
    for other, along, sideways in ((right, 1, down), (below, down, 1)):
        if 0 < risk[other] < 1 and risk[cell - along] > 0 < risk[other + along]:
            ends = (cell - along, other + along)
            watching = [end + step for end in ends for step in (-sideways, 0, sideways)]
            if min([risk[at] for at in watching]) > 0:
                yield (cell,), (other,), watching
    if 0 < risk[right] < 1 and 0 < risk[below] < 1 and 0 < risk[across] < 1:
        corners = [cell - down - 1, right - down + 1, below + down - 1, across + down + 1]
        if min([risk[at] for at in corners]) > 0:
            yield (cell, across), (right, below), corners


def sealed_job(field: Field, supposer: Supposer, cell: Cell) -> Job[list[Cell]]:
    """The squares of the certain 50/50 that a square is in, however long its chain, or none."""
    risk = field.risk
    if risk[cell] != 0.5:
        return []
    evens = [other for other in _tied_to(cell, field) if risk[other] == 0.5 and other != cell]
    # Whatever can see this square must also see one that could hold its mine instead.
    offsets = field.view.offsets
    blind = {other + step for other in evens for step in (0, *offsets)}
    if any(risk[cell + step] < 1 and cell + step not in blind for step in offsets):
        return []
    sides = {cell: 1}
    for other in evens:
        if abs(both := (yield from supposer.chance((cell, other), ())) - 0.25) > 0.25 - _SAME:
            sides[other] = 1 if both > 0 else -1
    seen: dict[Cell, int] = {}
    for other, side in sides.items():
        for step in offsets:
            seen[other + step] = seen.get(other + step, 0) + side
    settled = any(change and risk[at] < 1 and at not in sides for at, change in seen.items())
    mines_traded = sum(sides.values())
    return [] if settled or mines_traded else sorted(sides)


def _tied_to(cell: Cell, field: Field) -> list[Cell]:
    """The squares of its own part, and those that the count of mines ties to it."""
    parts = [field.parts[field.part_of[cell]]] if cell in field.part_of else []
    outside = []
    if field.census.outside <= FEW_OUTSIDE and all(len(part.counts) > 1 for part in parts):
        parts, outside = [part for part in field.parts if len(part.counts) > 1], field.outside
    return [other for part in parts for layer in part.layers for other in layer.cells] + outside
