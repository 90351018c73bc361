"""What follows from supposing something about a few squares, without counting the whole position again.

Only the parts that hold those squares are walked, along the graphs that the odds already built. A count
is a polynomial in the mines, packed into one integer as in `tally.py`. The mines beside a supposed
square are a second variable, so one walk serves every number that it could show.
"""

from collections.abc import Collection, Sequence
from functools import cache, lru_cache
from math import comb, prod
from operator import mul
from typing import NamedTuple

from minewise.base.jobs import Job
from minewise.solver.guessing.field import Field
from minewise.solver.parts import Edge
from minewise.solver.tally import Branch, join, outside_ways, unpack
from minewise.solver.view import Cell
from minewise.solver.work import Work

# With so few squares away from the numbers, the mine count ties all the parts together.
FEW_OUTSIDE = 24
_LARGEST = 400_000  # Edges times bits. A larger walk would not fit in a slice of work.
_EXACTLY = 1e-12


class PossibleNumber(NamedTuple):
    """One number that a square could show."""

    chance: float  # Of it, once the square is known to be safe.
    changed: dict[Cell, float]  # The new risks in the parts that were walked. The others barely move.
    outside: float | None  # The new risk away from all numbers, if any such square is left.


class _Stage(NamedTuple):
    cells: list[Cell]
    states: int
    edges: list[Edge]


class _Walk(NamedTuple):
    """Some parts and some outside squares, one after another."""

    stages: list[_Stage]
    fewest: int
    counts: list[int]
    weights: list[float]  # For each entry of `counts`: the ways to fill the rest of the board, in proportion.
    outside_mines: list[float]  # The same, times the risk that is left for the other outside squares.
    width: int


class Supposer:
    def __init__(self, field: Field, work: Work) -> None:
        self._field, self._work = field, work
        self._varying = [n for n, part in enumerate(field.parts) if len(part.counts) > 1]
        self._walks: dict[tuple[frozenset[int], int], _Walk | None] = {}

    def chance(self, mines: Collection[Cell], safe: Collection[Cell]) -> Job[float]:
        """Of these doubtful squares being just so. It is 0 where the parts are too large to walk."""
        walk = yield from self._walk([*mines, *safe], ())
        if walk is None:
            return 0.0
        width, ahead = walk.width, [1]
        for cells, states, edges in reversed(walk.stages):
            fixed = [cell in mines for cell in cells if cell in mines or cell in safe]
            ways = _ways(len(cells), len(fixed), sum(fixed))
            before = [0] * states
            for source, count, target in edges:
                before[source] += ahead[target] * ways[count] << count * width
            ahead = before
            if self._work.spend(2 + len(edges) // 4):
                yield
        fitting = sum(map(mul, unpack(ahead[0] >> walk.fewest * width, width), walk.weights))
        return float(fitting / sum(map(mul, walk.counts, walk.weights)))

    def outcomes(self, cell: Cell) -> Job[list[PossibleNumber] | None]:
        """For each number that a doubtful square could show. None where the parts are too large to walk."""
        field = self._field
        beside = field.doubts_around(cell)
        tied = self._varying if field.census.outside <= FEW_OUTSIDE else ()
        walk = yield from self._walk([cell, *beside], tied)
        if walk is None:
            return None
        total, shares = yield from self._count(walk, cell, set(beside))
        width, span, skipped = walk.width, len(walk.counts), walk.fewest * walk.width
        totals = unpack(total >> skipped, width)
        mined = [(cells, unpack(packed >> skipped, width)) for cells, packed in shares]
        found = []
        for first in range(0, len(totals), span):
            last = first + span
            if ways := sum(map(mul, totals[first:last], walk.weights)):
                changed = {}
                for cells, counts in mined:
                    risk = sum(map(mul, counts[first:last], walk.weights)) / ways / len(cells)
                    for other in cells:
                        changed[other] = risk if risk < 1 - _EXACTLY else 1.0
                outside = sum(map(mul, totals[first:last], walk.outside_mines)) / ways
                found.append(PossibleNumber(ways, changed, outside if walk.outside_mines else None))
                if self._work.spend(3 + len(mined) * (3 + span // 4) // 2):
                    yield
        every = sum(outcome.chance for outcome in found)
        return [outcome._replace(chance=outcome.chance / every) for outcome in found]

    def _count(
        self, walk: _Walk, cell: Cell, beside: set[Cell]
    ) -> Job[tuple[int, list[tuple[list[Cell], int]]]]:
        """The layouts where `cell` is safe, and the mines that each set of like squares has in them."""
        mine, neighbour = walk.width, walk.width * len(walk.counts)
        splits, aheads, ahead = [], [], [1]
        for cells, states, edges in reversed(walk.stages):
            near = [other for other in cells if other in beside]
            far = [other for other in cells if other != cell and other not in beside]
            ways, near_mines = _split_ways(len(cells), len(near), len(far), mine, neighbour)
            before = [0] * states
            for source, count, target in edges:
                before[source] += ahead[target] * ways[count]
            splits.append((near, far, ways, near_mines))
            aheads.append(ahead)
            ahead = before
            if self._work.spend(3 + len(edges) // 3):
                yield
        total, shares, behind = ahead[0], [], [1]
        for _, _, edges in walk.stages:
            (near, far, ways, near_mines), after = splits.pop(), aheads.pop()
            following, through = [0] * len(after), [0] * len(ways)
            for source, count, target in edges:
                if rest := after[target]:
                    following[target] += behind[source] * ways[count]
                    if count:
                        through[count] += behind[source] * rest
            behind = following
            in_near = sum(map(mul, through, near_mines)) if near else 0
            if near:
                shares.append((near, in_near))
            if far:
                in_all = sum([count * paths * ways[count] for count, paths in enumerate(through) if paths])
                shares.append((far, in_all - in_near))
            if self._work.spend(6 + len(edges) * (1 + total.bit_length() // 1500)):
                yield
        return total, shares

    def _walk(self, cells: Sequence[Cell], also: Sequence[int]) -> Job[_Walk | None]:
        part_of = self._field.part_of
        free = [cell for cell in cells if cell not in part_of]
        key = frozenset([part_of[cell] for cell in cells if cell in part_of]).union(also), len(free)
        if key not in self._walks:
            self._walks[key] = yield from self._weighed(*key)
        walk = self._walks[key]
        if walk and free:
            stage = _Stage(free, 1, [(0, count, 0) for count in range(len(free) + 1)])
            return walk._replace(stages=[*walk.stages, stage])
        return walk

    def _weighed(self, numbers: frozenset[int], free: int) -> Job[_Walk | None]:
        field, work = self._field, self._work
        parts = [field.parts[n] for n in sorted(numbers)]
        layers = [layer for part in parts for layer in part.layers]
        width = (prod(sum(part.counts) for part in parts) << free).bit_length() + 4
        span = sum(len(part.counts) - 1 for part in parts) + free + 1
        if sum(len(edges) for layer in layers for edges in layer.batches) * width * span > _LARGEST:
            return None
        stages = [
            _Stage(cells, states, [e for es in batches for e in es]) for cells, states, batches in layers
        ]
        own = [Branch([comb(free, n) for n in range(free + 1)]), *(Branch(part.counts) for part in parts)]
        others = [Branch(field.parts[n].counts) for n in self._varying if n not in numbers]
        counts, rest = (yield from join(own, work)).counts, (yield from join(others, work)).counts
        outside, spare = field.census.outside - free, field.census.spare
        ways = yield from outside_ways(outside, spare, span + len(rest), work)
        left = [count * (spare - extra) for extra, count in enumerate(ways)]
        weights = [sum(map(mul, rest, ways[extra:])) for extra in range(span)]
        most = max(weights)
        risks = [sum(map(mul, rest, left[extra:])) / (most * outside) for extra in range(span) if outside]
        if work.spend(10 + len(layers) + span * len(rest) * (1 + most.bit_length() // 300) // 4):
            yield
        fewest = sum(part.fewest for part in parts)
        return _Walk(stages, fewest, counts, [weight / most for weight in weights], risks, width)


@cache
def _ways(size: int, fixed: int, mines: int) -> list[int]:
    """For each number of mines in a group: its arrangements, where `fixed` squares hold `mines` of them."""
    return [comb(size - fixed, count - mines) if count >= mines else 0 for count in range(size + 1)]


@lru_cache(maxsize=4096)
def _split_ways(size: int, near: int, far: int, mine: int, neighbour: int) -> tuple[list[int], list[int]]:
    """For each number of mines in a group: its arrangements, and their mines in the near squares."""
    ways, near_mines = [0] * (size + 1), [0] * (size + 1)
    for close in range(near + 1):
        for away in range(far + 1):
            packed = comb(near, close) * comb(far, away) << (close + away) * mine + close * neighbour
            ways[close + away] += packed
            near_mines[close + away] += packed * close
    return ways, near_mines
