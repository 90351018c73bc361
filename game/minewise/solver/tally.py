"""Counting layouts exactly.

Counts are kept by number of mines, as polynomials. Within a part each polynomial is packed into
one integer, `width` bits a coefficient, so that Python adds and multiplies it in one operation.
"""

from collections.abc import Sequence
from operator import mul
from typing import NamedTuple

from minewise.base.jobs import Job
from minewise.solver.certainty import forced_by_numbers, simplify, survey
from minewise.solver.errors import Contradiction
from minewise.solver.parts import WAYS, Layer, graphs
from minewise.solver.view import NO_LAYOUT, Cell, View
from minewise.solver.work import Work

SMALL_PART = 48  # With up to this many groups, coefficients are given room without being measured.


class Tally(NamedTuple):
    """A part's arrangements, counted."""

    layers: list[Layer]
    width: int
    ahead: list[list[int]]  # Each layer's states have their ways to finish, by mines beyond `skipped`.
    skipped: list[int]  # From each layer on, every way to finish holds this many mines.
    fewest: int
    counts: list[int]  # These count the arrangements with `fewest` mines, with one more, and so on.


class Branch(NamedTuple):
    """Some parts together: how many arrangements they have, by mines beyond the fewest."""

    counts: list[int]
    halves: "tuple[Branch, Branch] | None" = None
    tally: Tally | None = None

    def tallies(self) -> list[Tally]:
        if self.halves:
            return self.halves[0].tallies() + self.halves[1].tallies()
        return [self.tally] if self.tally else []


class Census(NamedTuple):
    """Every layout that fits a position."""

    steady: list[Tally]  # A steady part always holds the same number of mines, and so affects no other.
    varying: Branch
    weights: list[int]  # These are the outside's ways for each of `varying.counts`, up to a factor.
    outside: int
    spare: int  # This many mines are left once every part has its fewest.


def census(view: View, work: Work) -> Job[Census]:
    """Count the layouts. Squares that are easily decided get decided in `view` instead."""
    clues = yield from simplify(view, work)
    held = work.held
    parts = yield from graphs(clues, view.stride, work)
    if any(len(layers) > 3 * SMALL_PART for layers in parts):
        # A long part usually falls into short ones once its certain squares are taken out.
        parts, work.held = [], held
        view.decide(
            *(yield from forced_by_numbers((yield from survey(clues, view.stride, 0, 0, work)), work))
        )
        work.held = held
        parts = yield from graphs((yield from view.clues(work)), view.stride, work)
    return (yield from count_parts(parts, view, work))


def count_parts(parts: list[list[Layer]], view: View, work: Work) -> Job[Census]:
    """Count the layouts, given the graph of each part of the view's frontier."""
    steady, branches = [], []
    outside, spare = view.undecided.bit_count(), view.mines_left
    for layers in parts:
        squares = sum([len(layer.cells) for layer in layers])
        tally = yield from _tally(layers, squares, work)
        outside -= squares
        spare -= tally.fewest
        if len(tally.counts) == 1:
            steady.append(tally)
        else:
            branches.append(Branch(tally.counts, None, tally))
    varying = yield from join(branches, work)
    weights = yield from outside_ways(outside, spare, len(varying.counts), work)
    if not any(count and weight for count, weight in zip(varying.counts, weights, strict=True)):
        raise Contradiction(NO_LAYOUT)
    return Census(steady, varying, weights, outside, spare)


def _tally(layers: list[Layer], squares: int, work: Work) -> Job[Tally]:
    # The spare bits hold a count times the mines in a group.
    width = squares + 4
    if len(layers) > SMALL_PART:
        held = work.held
        width = (yield from _ways_ahead(layers, 0, work))[0][0][0].bit_length() + 4
        work.held = held
    ahead, skipped = yield from _ways_ahead(layers, width, work)
    counts = unpack(ahead[0][0], width)
    empty = next(place for place, count in enumerate(counts) if count)
    return Tally(layers, width, ahead, skipped, skipped[0] + empty, counts[empty:])


def _ways_ahead(layers: list[Layer], width: int, work: Work) -> Job[tuple[list[list[int]], list[int]]]:
    """Count each state's ways to finish, packed by mines. A `width` of 0 gives plain counts."""
    after = [1]
    ahead, skipped = [after], [0]
    large = len(layers) > SMALL_PART
    cost = 1
    for cells, states, batches in reversed(layers):
        ways = WAYS[len(cells)]
        before = [0] * states
        for edges in batches:
            for source, mines, target in edges:
                before[source] += after[target] * ways[mines] << mines * width
            if work.spend(1 + len(edges) * cost // 3):
                yield
        skip = 0
        if large or states > 32:
            bits = max(before).bit_length()
            if large and width:
                skip = _common_zeros(before) // width
                before = [count >> skip * width for count in before] if skip else before
            work.hold(8 * states + (states - before.count(0)) * (32 + (bits - skip * width) // 7))
            cost = 1 + bits // 2000
        ahead.append(after := before)
        skipped.append(skipped[-1] + skip)
    return ahead[::-1], skipped[::-1]


def _common_zeros(counts: list[int]) -> int:
    union = 0
    for count in counts:
        union |= count
    return (union & -union).bit_length() - 1


def unpack(packed: int, width: int) -> list[int]:
    mask = (1 << width) - 1
    return [packed >> shift & mask for shift in range(0, packed.bit_length(), width)]


def join(branches: Sequence[Branch], work: Work) -> Job[Branch]:
    if len(branches) < 2:
        return branches[0] if branches else Branch([1])
    left = yield from join(branches[: len(branches) // 2], work)
    right = yield from join(branches[len(branches) // 2 :], work)
    counts = [0] * (len(left.counts) + len(right.counts) - 1)
    cost = _cost(left.counts, right.counts) * len(right.counts)
    for first, count in enumerate(left.counts):
        for total, other in enumerate(right.counts, first):
            counts[total] += count * other
        if work.spend(1 + cost // 8):
            yield
    return Branch(counts, (left, right))


def _cost(first: Sequence[int], second: Sequence[int]) -> int:
    """Estimate the cost of multiplying an item of one list by one of the other, in eighths of a unit."""
    return 1 + max(first).bit_length() * max(second).bit_length() // 100_000


def outside_ways(outside: int, spare: int, length: int, work: Work) -> Job[list[int]]:
    """Return weights in proportion to `comb(outside, spare - extra)` for each extra, but far smaller."""
    first, last = max(0, spare - outside), min(length - 1, spare)
    weights = [0] * length
    weight = 1
    for extra in range(first, last):
        weight *= outside - spare + extra + 1
    for extra in range(first, last + 1):
        weights[extra] = weight
        weight = weight * (spare - extra) // (outside - spare + extra + 1)
        if length > 50 and work.spend(length // 50):
            yield
    return weights


def weigh(branch: Branch, weights: list[int], work: Work) -> Job[list[tuple[Tally, list[int]]]]:
    """Each part, with the ways to fill the rest of the board for each entry of its counts."""
    if branch.halves is None:
        return [(branch.tally, weights)] if branch.tally else []
    found = []
    for half, other in (branch.halves, branch.halves[::-1]):
        own = []
        size = len(other.counts)
        cost = _cost(other.counts, weights) * size
        for extra in range(len(half.counts)):
            own.append(sum(map(mul, other.counts, weights[extra : extra + size])))
            if work.spend(1 + cost // 8):
                yield
        found += yield from weigh(half, own, work)
    return found


def shares(tally: Tally, weights: list[int], work: Work) -> Job[list[tuple[list[Cell], int, int]]]:
    """Each group's squares, and their chance of being a mine as a numerator and a denominator."""
    layers, width, ahead, skipped, fewest, counts = tally
    layouts = sum(map(mul, counts, weights))
    large = len(layers) > SMALL_PART
    dot_cost = 2 + len(counts) * (2 + _cost(counts, weights)) // 8 if large else 2
    found = []
    behind, passed = [1], 0  # The ways to reach each state, by mines beyond `passed`.
    for place, (cells, _, batches) in enumerate(layers, 1):
        ways, after = WAYS[len(cells)], ahead[place]
        following = [0] * len(after)
        mined = 0
        cost = max(behind).bit_length() * max(after).bit_length() // 800_000 if large else 0
        for edges in batches:
            for source, mines, target in edges:
                if rest := after[target]:
                    if mines:
                        paths = behind[source] * ways[mines] << mines * width
                        following[target] += paths
                        mined += paths * mines * rest
                        if cost and work.spend(cost):
                            yield
                    else:
                        following[target] += behind[source]
            if work.spend(dot_cost + len(edges) // 2):
                yield
        shift = (fewest - passed - skipped[place]) * width
        mined = mined >> shift if shift >= 0 else mined << -shift
        mined = sum(map(mul, unpack(mined, width), weights)) if len(counts) > 1 else mined * weights[0]
        found.append((cells, mined, layouts * len(cells)))
        if large and (skip := _common_zeros(following) // width):
            following = [count >> skip * width for count in following]
            passed += skip
        behind = following
    return found
