"""The one form that all direct reasoning takes: a number, less what other numbers give it.

A number alone, two overlapping numbers, a corner, a chain and a count of mines are all trees of links.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from minewise.base.jobs import Job
from minewise.solver.view import Cell, Cells, Clue
from minewise.solver.work import Work

COUNTER = -1  # The place of the mine counter, a number that touches every square.


class Given(NamedTuple):
    """What one link says of the squares that it shares with the next."""

    source: "Link"
    cells: Cells
    mines: int


class Link(NamedTuple):
    """The clue's `rest` holds at most, or at least, so many `mines`. Its givens are bounds the other way."""

    clue: Clue
    at_most: bool
    givens: tuple[Given, ...]
    rest: Cells
    mines: int
    used: Cells  # The places of all its numbers.

    @property
    def broken(self) -> bool:
        return self.mines < 0 if self.at_most else self.mines > len(self.rest)

    @property
    def decides(self) -> bool:
        """Whether the rest is all safe (`at_most`) or all mines."""
        return bool(self.rest) and self.mines == (0 if self.at_most else len(self.rest))

    @property
    def exact(self) -> bool:
        return all(given.source.exact and given.cells == given.source.rest for given in self.givens)

    def clues(self) -> list[Clue]:
        """Its numbers, in the order in which they are explained."""
        return [clue for given in self.givens for clue in given.source.clues()] + [self.clue]


def join(clue: Clue, at_most: bool, sources: Iterable[Link] = ()) -> Link:
    rest, mines, used = clue.cells, clue.need, frozenset([clue.at])
    givens = []
    for source in sources:
        givens.append(given := _given(source, rest))
        rest, mines, used = rest - given.cells, mines - given.mines, used | source.used
    return Link(clue, at_most, tuple(givens), rest, mines, used)


def _given(source: Link, cells: Cells) -> Given:
    shared = source.rest & cells
    return Given(source, shared, source.mines - (0 if source.at_most else len(source.rest) - len(shared)))


def alone(clue: Clue) -> Link | None:
    """What a number proves, or how it is broken, by itself."""
    if 0 < clue.need < len(clue.cells) or not (clue.need or clue.cells):
        return None
    return join(clue, clue.need <= 0)


def by_cell(clues: Iterable[Clue], work: Work) -> Job[dict[Cell, list[Clue]]]:
    touching: dict[Cell, list[Clue]] = {}
    for clue in clues:
        for cell in clue.cells:
            touching.setdefault(cell, []).append(clue)
        if work.spend(1):
            yield
    return touching


def connected(clues: Sequence[Clue], cells: Iterable[Cell], work: Work) -> Job[list[Clue]]:
    """The clues that lead to these squares, through squares that they share. Neighbours come together."""
    touching = yield from by_cell(clues, work)
    found: dict[Cell, Clue] = {}
    for start in cells:
        waiting = [start]
        for cell in waiting:
            for clue in touching.pop(cell, ()):
                if clue.at not in found:
                    found[clue.at] = clue
                    waiting += sorted(clue.cells)
                    if work.spend(3):
                        yield
    return list(found.values())


class Chains:
    """Links of two numbers, then of three, and so on, among clues that prove nothing alone."""

    def __init__(self, clues: Sequence[Clue], work: Work) -> None:
        self._clues, self._work = clues, work
        self._size = 1
        self._touching: dict[Cell, list[Clue]] = {}
        self._newest: list[Link] = []
        self._offers: dict[tuple[Clue, bool], list[Given]] = {}
        self._tightest: dict[tuple[Cell, bool, Cells], int] = {}

    def longer(self) -> Job[list[Link]]:
        """The links with one number more than the last call's that decide squares or are broken."""
        if self._size == 1:
            self._touching = yield from by_cell(self._clues, self._work)
            for clue in self._clues:
                self._offer(join(clue, True))
                self._offer(join(clue, False))
                if self._work.spend(20):
                    yield
        for link in self._newest:
            self._offer(link)
            if self._work.spend(8):
                yield
        self._newest = []
        found: list[Link] = []
        for (clue, at_most), offers in self._offers.items():
            for team in _teams(offers, self._size, frozenset()):
                link = join(clue, at_most, [given.source for given in team])
                (found if link.decides or link.broken else self._newest).append(link)
                if self._work.spend(5):
                    yield
            if self._work.spend(1 + len(offers) ** 2 // 4):
                yield
        self._size += 1
        return found

    def _offer(self, link: Link) -> None:
        """Pass a link's bound to each number that learns something from it."""
        met = {clue.at: clue for cell in link.rest for clue in self._touching[cell]}
        for at in sorted(met.keys() - link.used):
            clue = met[at]
            given = _given(link, clue.cells)
            size = len(given.cells)
            if link.at_most:
                gain = min(clue.need, size) - given.mines
            else:
                gain = given.mines - max(0, clue.need - len(clue.cells) + size)
            key = (at, link.at_most, given.cells)
            tightest = self._tightest.get(key, 0)
            # Equal bounds from single numbers are all kept, since one may complete a named shape.
            if gain > (tightest if link.givens else 0):
                self._tightest[key] = max(gain, tightest)
                self._offers.setdefault((clue, not link.at_most), []).append(given)


def _teams(offers: Sequence[Given], size: int, taken: Cells) -> Iterator[tuple[Given, ...]]:
    """The sets of offers with `size` numbers in all, that share no number and no square."""
    for place, given in enumerate(offers, 1):
        used = given.source.used
        if len(used) <= size and taken.isdisjoint(given.cells) and taken.isdisjoint(used):
            if len(used) == size:
                yield (given,)
            else:
                for others in _teams(offers[place:], size - len(used), taken | used | given.cells):
                    yield (given, *others)
