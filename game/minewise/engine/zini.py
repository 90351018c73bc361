"""ZiNi: a greedy estimate of the fewest clicks that clear a known board, flags and chords included."""

from heapq import heappop, heappush

from minewise.base.jobs import Job
from minewise.engine.game import MINE, ZERO
from minewise.engine.grid import Grid, neighbours, turned, uncovered

_TRANSPOSED = 4


def zini_job(layout: Grid) -> Job[int]:
    # Ties go to the first by column, and transposing makes that the lowest index.
    columns = turned(layout, _TRANSPOSED)
    board = _Board(uncovered(columns), len(columns), len(columns[0]))
    yield from board.survey_job()
    clicks = first = 0
    while board.unopened:
        best = board.best()
        if best is None:
            while board.unit[first] not in board.unopened:
                first += 1
            clicks += 1
            board.open(first)
        else:
            clicks += board.chord(best)
        yield from board.rank_job()
    return clicks


class _Board:
    """A unit is one 3BV: an opening, or a number that borders none. It is named by one of its squares."""

    def __init__(self, under: bytes, rows: int, cols: int) -> None:
        self._under, self._around = under, neighbours(rows, cols)
        self.unit: list[int | None] = [None] * len(under)
        self.unopened: set[int | None] = set()
        self._reach: dict[int, list[int]] = {}  # An opening's squares, its border included.
        self._done = bytearray(len(under))  # Open, or flagged.
        self._stale = set(range(len(under)))
        self._premium: dict[int, int] = {}
        self._heap: list[tuple[int, int]] = []
        self._work = 0

    def survey_job(self) -> Job[None]:
        under, unit = self._under, self.unit
        for start, cell in enumerate(under):
            if cell == ZERO and unit[start] is None:
                unit[start], zeros, reach = start, [start], {start}
                for zero in zeros:
                    reach.update(self._around[zero])
                    for other in self._around[zero]:
                        if under[other] == ZERO and unit[other] is None:
                            unit[other] = start
                            zeros.append(other)
                    if self._tired():
                        yield
                self._reach[start] = list(reach)
        reached = set[int]().union(*self._reach.values())
        for index, cell in enumerate(under):
            if cell != MINE and index not in reached:
                unit[index] = index
        self.unopened = set(unit) - {None}
        yield from self.rank_job()

    def rank_job(self) -> Job[None]:
        under, unit, done = self._under, self.unit, self._done
        while self._stale:
            index = self._stale.pop()
            if under[index] > ZERO:
                touching = self._around[index]
                gain = len(self.unopened.intersection([unit[other] for other in touching]))
                flags = sum([under[other] == MINE and not done[other] for other in touching])
                premium = gain - flags - 1 - (not done[index] and unit[index] is None)
                if premium >= 0 and premium != self._premium.get(index):
                    heappush(self._heap, (-premium, index))
                self._premium[index] = premium
                if self._tired():
                    yield

    def best(self) -> int | None:
        """The number with the highest premium, unless that is below 0."""
        while self._heap and self._premium[self._heap[0][1]] != -self._heap[0][0]:
            heappop(self._heap)
        return self._heap[0][1] if self._heap else None

    def chord(self, index: int) -> int:
        """Open a number, flag its mines and chord it. Returns the clicks that took."""
        clicks = 1 + (not self._done[index])
        self.open(index)
        for other in self._around[index]:
            clicks += self._under[other] == MINE and not self._done[other]
            self.open(other)
        return clicks

    def open(self, index: int) -> None:
        if not self._done[index]:
            unit = self.unit[index]
            self.unopened.discard(unit)
            for square in (index,) if unit is None else self._reach.get(unit, (index,)):
                self._done[square] = True
                self._stale.update(self._around[square], (square,))

    def _tired(self) -> bool:
        self._work += 1
        return self._work % 200 == 0
