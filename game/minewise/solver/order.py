"""Splitting the frontier into independent parts, and choosing the order in which to count each."""

from collections.abc import Callable, Sequence
from itertools import product
from typing import NamedTuple

from minewise.base.jobs import Job
from minewise.solver.view import Cell, Clue
from minewise.solver.work import Work

TRIED_STARTS = 12
_WALKING_WORK = 600_000  # Walks that take longer are on a mesh that no order makes narrow.


class Group(NamedTuple):
    """Squares that touch exactly the same numbers, and so are interchangeable."""

    clues: tuple[int, ...]  # Places in the list of clues.
    cells: list[Cell]


def split(clues: Sequence[Clue], work: Work) -> Job[list[list[Group]]]:
    """The parts that share no number, each in an order that finishes numbers soon after starting them."""
    touching: dict[Cell, tuple[int, ...]] = {}
    for place, clue in enumerate(clues):
        alone = (place,)
        for cell in clue.cells:
            touching[cell] = touching[cell] + alone if cell in touching else alone
        if not place & 63 and work.spend(min(64, len(clues))):
            yield
    groups: dict[tuple[int, ...], Group] = {}
    waiting: list[list[Group]] = [[] for _ in clues]
    for cell, places in touching.items():
        if places in groups:
            groups[places].cells.append(cell)
        else:
            groups[places] = group = Group(places, [cell])
            for place in places:
                waiting[place].append(group)
            if not len(groups) & 63 and work.spend(128):
                yield
    parts = []
    for start in sorted(range(len(clues)), key=lambda place: len(waiting[place])):
        part = []
        started = {start: waiting[start]} if waiting[start] else {}
        while started:
            group = min(started.values(), key=len)[0]
            part.append(group)
            for place in group.clues:
                rest = started[place] = waiting[place]
                rest.remove(group)
                if not rest:
                    del started[place]
            if not len(part) & 15 and work.spend(24 + len(started)):
                yield
        if part:
            parts.append(part)
            if work.spend(len(part) & 15):
                yield
    return parts


def best_order(part: list[Group], clues: Sequence[Clue], stride: int, work: Work) -> Job[list[Group]]:
    """For a tangled part: the narrowest of several sweeps and walks across it."""
    directions = ((1, 0), (0, 1), (1, 1), (1, -1))
    best, least = part, (yield from _width(part, clues, work))
    candidates = [sorted(part, key=_sweep(stride, *direction)) for direction in directions]
    starts = [order[end] for order in candidates for end in (0, -1)]
    starts += part[:: len(part) // (TRIED_STARTS - len(starts)) + 1]
    until = work.spent + _WALKING_WORK
    for start, patience in product(starts, (0, 1)):
        if not (walked := (yield from _walk(part, start, patience, until, work))):
            break
        candidates.append(walked)
    for order in candidates:
        width = yield from _width(order, clues, work)
        if width < least:
            best, least = order, width
    return best


def _sweep(stride: int, down: int, across: int) -> Callable[[Group], tuple[int, Cell]]:
    def key(group: Group) -> tuple[int, Cell]:
        row, col = divmod(group.cells[0], stride)
        return row * down + col * across, group.cells[0]

    return key


def _walk(part: list[Group], start: Group, patience: int, until: int, work: Work) -> Job[list[Group]]:
    """Always finish the number that starts the fewest others; ties go to the oldest or the newest.

    It gives nothing if the work spent passes `until`.
    """
    waiting: dict[int, list[Group]] = {}
    for group in part:
        for place in group.clues:
            waiting.setdefault(place, []).append(group)
    started = dict.fromkeys(start.clues)
    order = []

    def cost(place: int) -> int:
        groups = waiting[place]
        reached = [other for group in groups for other in group.clues]
        return sum(
            (other not in started) - (reached.count(other) == len(waiting[other])) for other in {*reached}
        )

    while started:
        for group in waiting[min(started if patience else reversed(started), key=cost)].copy():
            order.append(group)
            for place in group.clues:
                started[place] = None
                waiting[place].remove(group)
                if not waiting[place]:
                    del started[place]
        if work.spend(4 + 3 * len(started)):
            yield
            if work.spent > until:
                return []
    return order


def _width(order: list[Group], clues: Sequence[Clue], work: Work) -> Job[int]:
    """An upper bound on the states that counting in this order will meet."""
    seen: dict[int, int] = {}
    choices: dict[int, int] = {}
    states, total = 1, 0
    for group in order:
        for place in group.clues:
            _, need, cells = clues[place]
            seen[place] = passed = seen.get(place, 0) + len(group.cells)
            now = min(need, passed) - max(0, need - len(cells) + passed) + 1
            states = states // choices.get(place, 1) * now
            choices[place] = now
        total += states
        if work.spend(3):
            yield
    return total
