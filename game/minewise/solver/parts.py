"""Every arrangement of mines in one part of the frontier, as the paths through a layered graph.

Each layer decides how many mines one group holds. A state holds the mines given so far to the
numbers that are started but not finished, so arrangements that agree on those share their future.
"""

from array import array
from collections.abc import Iterator, Sequence
from itertools import chain
from math import comb
from typing import NamedTuple

from minewise.base.jobs import Job
from minewise.solver.errors import Contradiction
from minewise.solver.order import Group, best_order, split
from minewise.solver.view import NO_LAYOUT, Cell, Clue
from minewise.solver.work import Work

WAYS = [[comb(size, mines) for mines in range(size + 1)] for size in range(9)]
TANGLED = 400  # States in one layer that make it worth looking for a better order.

_BATCH = 256  # Edges handled between two looks at the work meter.
_SLOT, _GUARD = 5, 16  # The bits that a number has in a state; the top one catches overflow.

Edge = tuple[int, int, int]  # From a state, with so many mines in the group, to a state of the next layer.


class _Packed:
    """A batch of edges in a seventh of the memory."""

    def __init__(self, edges: list[Edge]) -> None:
        self._flat = array("i", chain.from_iterable(edges))

    def __len__(self) -> int:
        return len(self._flat) // 3

    def __iter__(self) -> Iterator[Edge]:
        flat = iter(self._flat)
        return zip(flat, flat, flat, strict=True)


class Layer(NamedTuple):
    cells: list[Cell]
    states: int  # How many states its edges start from.
    batches: list[list[Edge] | _Packed]


class Outline(NamedTuple):
    """What a part allows, uncounted."""

    layers: list[Layer]
    ahead: list[list[int]]  # For each layer and state, a bit for each number of mines that can follow.

    @property
    def totals(self) -> int:
        return self.ahead[0][0]


def graphs(clues: Sequence[Clue], stride: int, work: Work) -> Job[list[list[Layer]]]:
    found = []
    for part in (yield from split(clues, work)):
        found.append((yield from graph(part, clues, stride, work)))
    return found


def graph(part: list[Group], clues: Sequence[Clue], stride: int, work: Work) -> Job[list[Layer]]:
    held = work.held
    layers = yield from _build(part, clues, work, TANGLED)
    if not layers:
        work.held = held
        layers = yield from _build((yield from best_order(part, clues, stride, work)), clues, work, None)
    return layers


def _build(order: list[Group], clues: Sequence[Clue], work: Work, widest: int | None) -> Job[list[Layer]]:
    """The graph, or nothing if a layer grows past `widest` states."""
    started: dict[int, list[int]] = {}  # For each number: its lowest bit, its need and its squares to come.
    free_bits: list[int] = []
    states = {0: 0}
    layers = []
    for places, cells in order:
        size = len(cells)
        one = too_many = enough = finished = 0
        freed: list[int] = []
        for place in places:
            if place not in started:
                bit = free_bits.pop() if free_bits else 1 << _SLOT * (len(started) + len(freed))
                started[place] = [bit, clues[place].need, len(clues[place].cells)]
            bit, need, to_come = entry = started[place]
            entry[2] = to_come = to_come - size
            one += bit
            too_many += bit * (_GUARD - 1 - need)
            enough += bit * (_GUARD - need + to_come if need > to_come else _GUARD)
            if not to_come:
                finished += bit * need
                freed.append(bit)
                del started[place]
        free_bits += freed
        guards = one * _GUARD
        choices = range(size + 1)
        following: dict[int, int] = {}
        edges: list[Edge] = []
        batches: list[list[Edge] | _Packed] = []
        for state, source in states.items():
            for mines in choices:
                if state + too_many & guards:
                    break
                if state + enough & guards == guards:
                    edges.append((source, mines, following.setdefault(state - finished, len(following))))
                state += one
            if len(edges) >= _BATCH:
                batches.append(_Packed(edges))
                work.hold(16 * len(edges))
                _check_room(work, len(states) + len(following))
                edges = []
                if work.spend(_BATCH):
                    yield
        if not following:
            raise Contradiction(NO_LAYOUT)
        if widest and len(following) > widest:
            return []
        if len(edges) > 32:
            work.hold(72 * len(edges))
        batches.append(edges)
        layers.append(Layer(cells, len(states), batches))
        if work.spend(3 + len(states)):
            yield
        states = following
    return layers


def _check_room(work: Work, states: int) -> None:
    work.hold(100 * states)
    work.held -= 100 * states


def outline(layers: list[Layer], work: Work) -> Job[Outline]:
    after = [1]
    ahead = [after]
    for _, states, batches in reversed(layers):
        before = [0] * states
        for edges in batches:
            for source, mines, target in edges:
                before[source] |= after[target] << mines
            if work.spend(1 + len(edges) // 4):
                yield
        if states > 32:
            work.hold(8 * states + 36 * (states - before.count(0)))
        ahead.append(after := before)
    return Outline(layers, ahead[::-1])


def forced(part: Outline, totals: int, work: Work) -> Job[tuple[list[Cell], list[Cell]]]:
    """The safe squares and the mines, if the part must hold one of these totals (a bit each)."""
    safe, found = [], []
    wanted = [totals]
    for (cells, _, batches), after in zip(part.layers, part.ahead[1:], strict=True):
        following = [0] * len(after)
        possible = 0
        for edges in batches:
            for source, mines, target in edges:
                if rest := wanted[source] >> mines & after[target]:
                    following[target] |= rest
                    possible |= 1 << mines
            if work.spend(1 + len(edges) // 4):
                yield
        if possible == 1:
            safe += cells
        elif possible == 1 << len(cells):
            found += cells
        wanted = following
    return safe, found
