"""Every layout of an endgame, turned so that one integer holds one square in all of them."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from minewise.base.jobs import Job
from minewise.solver.guessing.field import Field
from minewise.solver.parts import Layer, outline
from minewise.solver.view import Cell
from minewise.solver.work import Work

_BATCH = 256


class SquareBits(NamedTuple):
    """One square. Each integer is a set of layouts, a bit for each."""

    cell: Cell
    safe: int
    numbers: tuple[int, ...]  # The safe layouts are split by the number that the square shows.


class ListedLayouts(NamedTuple):
    layouts: int  # This many layouts are listed.
    columns: list[SquareBits]


def list_all(field: Field, work: Work) -> Job[ListedLayouts]:
    layers = [layer for part in field.parts for layer in part.layers]
    return (yield from list_layouts(field, layers, field.outside, field.view.mines_left, field.safe, work))


def list_layouts(
    field: Field, layers: list[Layer], free: list[Cell], mines: int, safe: Sequence[Cell], work: Work
) -> Job[ListedLayouts]:
    """List the ways to put this many mines in the layers and the `free` squares.

    The `safe` squares only look on. Each square's numbers count just the mines that are listed here.
    """
    if free:
        edges = [(0, count, 0) for count in range(min(len(free), mines) + 1)]
        layers = [*layers, Layer(free, 1, [edges])]
    cells = [cell for layer in layers for cell in layer.cells]
    layouts = yield from _layouts(layers, mines, work)
    mined = dict(zip(cells, (yield from _turned(layouts, len(cells), work)), strict=True))
    everything, columns = (1 << len(layouts)) - 1, []
    for cell in (*cells, *safe):
        numbers = [clear := everything & ~mined.get(cell, 0)]
        for other in field.doubts_around(cell):
            mine = mined.get(other, 0)
            numbers = [a & ~mine | b & mine for a, b in zip([*numbers, 0], [0, *numbers], strict=True)]
        columns.append(SquareBits(cell, clear, tuple(sorted(filter(None, numbers), key=int.bit_count)[::-1])))
        if work.spend(3 + len(numbers) ** 2 * (1 + len(layouts) // 2000) // 8):
            yield
    return ListedLayouts(len(layouts), columns)


def _layouts(layers: list[Layer], mines: int, work: Work) -> Job[list[int]]:
    """List the layouts, each with a bit for every mine. Only a start that can be finished is extended."""
    ahead = (yield from outline(layers, work)).ahead
    starts, first = {(0, mines): [0]}, 0
    for (cells, _, batches), after in zip(layers, ahead[1:], strict=True):
        bits = [1 << first + place for place in range(len(cells))]
        first += len(cells)
        following: dict[tuple[int, int], list[int]] = {}
        lefts: dict[int, list[int]] = {}
        for state, left in starts:
            lefts.setdefault(state, []).append(left)
        for source, count, target in (edge for edges in batches for edge in edges):
            for left in lefts.get(source, ()):
                if left >= count and after[target] >> left - count & 1:
                    before, found = starts[source, left], following.setdefault((target, left - count), [])
                    for choice in map(sum, combinations(bits, count)):
                        found += [start | choice for start in before]
                        if work.spend(1 + len(before) // 16):
                            yield
        starts = following
    return starts[0, 0]


def _turned(layouts: list[int], squares: int, work: Work) -> Job[list[int]]:
    columns, spelling = [0] * squares, f"0{squares}b"
    for first in range(0, len(layouts), _BATCH):
        batch = layouts[first : first + _BATCH]
        digits = "".join([format(layout, spelling) for layout in batch])[::-1]
        for place in range(squares):
            columns[place] |= int(digits[place::squares], 2) << first
        if work.spend(len(batch) // 4 + squares * 2):
            yield
    return columns
