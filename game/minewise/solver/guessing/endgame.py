"""Perfect play over a listing: the fewest layouts that must be lost.

A square that can show only one number is dead. Opening it tells nothing, so it can always wait.
"""

from collections.abc import Sequence
from operator import itemgetter

from minewise.base.jobs import Job
from minewise.solver.guessing.listing import ListedLayouts, SquareBits
from minewise.solver.view import Cell
from minewise.solver.work import Work

_ENTRY_BYTES = 100


class Endgame:
    def __init__(self, listing: ListedLayouts, work: Work) -> None:
        self.layouts = listing.layouts
        self._columns = {column.cell: column for column in listing.columns}
        self._live = [column for column in listing.columns if len(column.numbers) > 1]
        self._work = work
        self._exact: dict[int, int] = {}  # By the set of layouts that still fit.
        self._at_least: dict[int, int] = {}
        self._room = 150 * 2**20 // (_ENTRY_BYTES + self.layouts // 7)

    def wins(self, cell: Cell, above: int = 0) -> Job[int]:
        """The layouts won by opening a square and then playing perfectly. It is exact if over `above`."""
        column = self._columns[cell]
        safe = column.safe.bit_count()
        return safe - (yield from self._lost_among(column.numbers, self._live, safe - above))

    def best(self, cells: Sequence[Cell]) -> Job[tuple[Cell, int]]:
        """The first of the best of these squares that is not dead, and its wins."""
        live = [cell for cell in cells if len(self._columns[cell].numbers) > 1]
        best, most = cells[0], 0
        for cell in live or cells[:1]:
            if (wins := (yield from self.wins(cell, most))) > most:
                best, most = cell, wins
        return best, most

    def _lost_among(self, sets: Sequence[int], live: list[SquareBits], enough: int) -> Job[int]:
        """The losses in all of the sets together. From `enough` up, it is only a lower bound."""
        exact, at_least = self._exact, self._at_least
        lost, unknown = 0, []
        for fitting in sets:
            if fitting & fitting - 1:
                if (known := exact.get(fitting)) is None:
                    unknown.append((fitting, known := at_least.get(fitting, 0)))
                lost += known
        for fitting, bound in unknown:
            if lost >= enough:
                break
            lost += (yield from self._lost(fitting, live, enough - lost + bound)) - bound
        return lost

    def _lost(self, fitting: int, live: list[SquareBits], enough: int) -> Job[int]:
        sets, doubtful = [fitting], []
        for column in live:
            safe = column[1] & fitting
            if safe == fitting:
                sets = [part for own in sets for number in column[2] if (part := own & number)]
            elif safe & safe - 1:  # Surviving in one layout alone is no better than a blind guess.
                doubtful.append(column)
        if self._work.spend(4 + len(sets) + len(live) * (3 + self.layouts // 1000) // 8):
            yield
        if len(sets) > 1:
            lost = yield from self._lost_among(sets, doubtful, enough)
        else:
            lost = yield from self._lost_by_guessing(fitting, doubtful, enough)
        table = self._exact if lost < enough else self._at_least
        if len(table) > self._room // 2:
            table.clear()
        table[fitting] = lost
        return lost

    def _lost_by_guessing(self, fitting: int, doubtful: list[SquareBits], enough: int) -> Job[int]:
        size = fitting.bit_count()
        options = [(size - (column[1] & fitting).bit_count(), column[2]) for column in doubtful]
        options.sort(key=itemgetter(0))
        least = size - 1
        for mines, numbers in options:
            if mines >= least or mines >= enough:
                return min(mines, least)
            sets = [part for number in numbers if (part := number & fitting)]
            if len(sets) > 1:
                lost = yield from self._lost_among(sets, doubtful, min(least, enough) - mines)
                least = min(least, mines + lost)
            if self._work.spend(2 + self.layouts // 2000):
                yield
        return least
