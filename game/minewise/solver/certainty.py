"""Which squares are certain. This needs no counting of layouts, only which mine totals are possible."""

from collections.abc import Sequence
from typing import NamedTuple

from minewise.base.jobs import Job
from minewise.solver.errors import Contradiction, TooHard
from minewise.solver.order import split
from minewise.solver.parts import Outline, forced, graph, graphs, outline
from minewise.solver.view import NO_LAYOUT, Cell, Clue, View, cells_of
from minewise.solver.work import Work

CROWDED = 100  # With more clues than this, it pays to settle pairs of numbers before counting.
PART_LIMIT = 200_000  # Each part gets this much work once the whole position has proved too hard.


class Frontier(NamedTuple):
    parts: list[Outline]
    outside: int  # This many undecided squares touch no number.
    mines: int

    def totals_before(self) -> list[int]:
        """List the mine totals that the parts before each part can hold, and then those of all parts."""
        totals = [1]
        for part in self.parts:
            totals.append(_sums(totals[-1], part.totals))
        return totals

    @property
    def allowed(self) -> int:
        """The totals for the whole frontier that leave the outside squares a number they can hold."""
        most = self.outside + sum(part.totals.bit_length() for part in self.parts)
        if not 0 <= self.mines <= most:
            return 0
        return (2 << self.mines) - (1 << max(0, self.mines - self.outside))

    @property
    def totals(self) -> int:
        return self.totals_before()[-1] & self.allowed


def _bits(totals: int) -> range:
    return range((totals & -totals).bit_length() - 1, totals.bit_length())


def _sums(first: int, second: int) -> int:
    sums = 0
    for total in _bits(second):
        if second >> total & 1:
            sums |= first << total
    return sums


def simplify(view: View, work: Work) -> Job[list[Clue]]:
    """Decide the easy squares in `view`, and return the clues that are left."""
    while True:
        yield from view.settle(work)
        clues = yield from view.clues(work)
        if len(clues) <= CROWDED or not (yield from _settle_pairs(view, clues, work)):
            return clues


def _settle_pairs(view: View, clues: list[Clue], work: Work) -> Job[bool]:
    pairs = yield from overlaps(clues, work)
    safe = [cell for small, large in pairs for cell in small.cells - large.cells]
    view.decide(safe, [cell for small, large in pairs for cell in large.cells - small.cells])
    return bool(pairs)


def survey(clues: Sequence[Clue], stride: int, squares: int, mines: int, work: Work) -> Job[Frontier]:
    """Work out what the clues allow, given the counts of squares and mines. Raises Contradiction."""
    parts = []
    outside = squares
    for layers in (yield from graphs(clues, stride, work)):
        parts.append((yield from outline(layers, work)))
        outside -= sum(len(layer.cells) for layer in layers)
    return Frontier(parts, outside, mines)


def check(view: View, work: Work) -> Job[Frontier]:
    """Simplify `view` and survey it. Raises Contradiction unless some layout fits."""
    clues = yield from simplify(view, work)
    frontier = yield from survey(clues, view.stride, view.undecided.bit_count(), view.mines_left, work)
    if not frontier.totals:
        raise Contradiction(NO_LAYOUT)
    return frontier


def forced_by_numbers(frontier: Frontier, work: Work) -> Job[tuple[list[Cell], list[Cell]]]:
    """The safe squares and the mines, without the help of the mine count."""
    safe, mines = [], []
    for part in frontier.parts:
        found = yield from forced(part, part.totals, work)
        safe += found[0]
        mines += found[1]
    return safe, mines


def forced_by_all(frontier: Frontier, view: View, work: Work) -> Job[tuple[list[Cell], list[Cell]]]:
    safe, mines = [], []
    *before, totals = frontier.totals_before()
    wanted = totals = totals & frontier.allowed
    for part, earlier in zip(reversed(frontier.parts), reversed(before), strict=True):
        own = [total for total in _bits(part.totals) if part.totals >> total & 1]
        found = yield from forced(part, sum(1 << total for total in own if earlier << total & wanted), work)
        safe += found[0]
        mines += found[1]
        rest = 0
        for total in own:
            rest |= wanted >> total
        wanted = rest
    if frontier.outside and totals.bit_count() == 1:
        spare = frontier.mines - (totals.bit_length() - 1)
        if spare in (0, frontier.outside):
            (mines if spare else safe).extend(outside_cells(view, frontier))
    return safe, mines


def outside_cells(view: View, frontier: Frontier) -> list[Cell]:
    touched = view.board(cell for part in frontier.parts for layer in part.layers for cell in layer.cells)
    return cells_of(view.undecided & ~touched)


def within_reach(view: View, work: Work) -> Job[Frontier]:
    """The parts of a position that is too hard as a whole, leaving out the tangled ones."""
    clues = yield from view.clues(work)
    parts = []
    for order in sorted((yield from split(clues, work)), key=len):
        share = Work(min(PART_LIMIT, work.limit // 2 - work.spent))
        share.held = work.held
        try:
            parts.append((yield from outline((yield from graph(order, clues, view.stride, share)), share)))
            work.held = share.held
        except TooHard:
            break
        if work.spend(share.spent):
            yield
    return Frontier(parts, 0, 0)


def decide_all(view: View) -> Job[None]:
    """Decide every certain square or, past the work limit, all that can be."""
    work = Work()
    try:
        view.decide(*(yield from forced_by_all((yield from check(view, work)), view, work)))
    except TooHard:
        yield from decide_what_can_be(view)


def decide_what_can_be(view: View) -> Job[None]:
    """Decide all that one number, two numbers or a small part proves, for a position past the work limit."""
    work = Work()
    try:
        while True:
            yield from view.settle(work)
            if not (yield from _settle_pairs(view, (yield from view.clues(work)), work)):
                break
        view.decide(*(yield from forced_by_numbers((yield from within_reach(view, work)), work)))
    except TooHard:
        pass  # What has been decided so far still stands.


def overlaps(clues: Sequence[Clue], work: Work) -> Job[list[tuple[Clue, Clue]]]:
    """Pairs (small, large) where large needs all of small's mines and all of its own other squares.

    Then small's other squares are safe and large's are mines. Two numbers can prove nothing else.
    """
    found = []
    earlier: dict[Cell, list[Clue]] = {}
    for clue in clues:
        met: dict[Cell, Clue] = {}
        for cell in clue.cells:
            others = earlier.setdefault(cell, [])
            for other in others:
                met[other.at] = other
            others.append(clue)
        for at in sorted(met):
            other = met[at]
            if other.cells != clue.cells:
                if clue.need - other.need == len(clue.cells - other.cells):
                    found.append((other, clue))
                elif other.need - clue.need == len(other.cells - clue.cells):
                    found.append((clue, other))
        if work.spend(2 + len(met)):
            yield
    return found
