"""Animation: each square's stage over time. The game itself has already moved on."""

import heapq
from collections.abc import Sequence
from functools import lru_cache
from itertools import count, groupby
from math import hypot

from minewise.engine.game import FLAG, MINE, Game, Step
from minewise.ui.board.tiles import DONE, SHINING, WAITING

# In seconds.
_REVEAL, _FLAG, _BLAST, _SHINE = 0.12, 0.16, 0.18, 0.16
_RING, _FLOOD_MOST = 0.018, 0.4
_CHAIN_MOST, _WIN_MOST = 0.7, 0.8


class Effects:
    def __init__(self, squares: int) -> None:
        self.stages = bytearray(squares)
        self._now = 0.0
        self._due: list[tuple[float, int, Sequence[int], int]] = []
        self._order = count()

    @property
    def running(self) -> bool:
        return bool(self._due)

    def clear(self) -> None:
        self._due.clear()
        self.stages = bytearray(len(self.stages))

    def tick(self, seconds: float) -> None:
        self._now += seconds
        while self._due and self._due[0][0] <= self._now:
            _, _, indexes, stage = heapq.heappop(self._due)
            self._set(indexes, stage)

    def show(self, step: Step, game: Game) -> None:
        origin = step.move.row * game.cols + step.move.col
        if step.move.flagging:
            if step.after[0] == FLAG:
                self._play(step.indexes, 0, _FLAG)
            return
        opened = len(step.indexes) - step.after.count(MINE)
        rings = _rings(step.indexes[:opened], origin, game)
        for place, ring in enumerate(rings):
            self._play(ring, place * min(_RING, _FLOOD_MOST / len(rings)), _REVEAL)
        if step.exploded:
            rings = _rings(step.indexes[opened:], step.exploded[0], game)
            for place, ring in enumerate(rings):
                self._play(ring, place * (_CHAIN_MOST - _BLAST) / len(rings), _BLAST)
        elif game.status == "won":
            rings = _rings(range(len(game.cells)), origin, game)
            start = _REVEAL + min(_FLOOD_MOST, opened * _RING)
            for place, ring in enumerate(rings):
                delay = start + place * (_WIN_MOST - _SHINE - start) / len(rings)
                self._later(delay, ring, SHINING)
                self._later(delay + _SHINE, ring, DONE)

    def _play(self, indexes: Sequence[int], delay: float, length: float) -> None:
        self._set(indexes, WAITING if delay else 2)
        for place, stage in enumerate((2, 3, 4, DONE)):
            self._later(delay + length * place / 3, indexes, stage)

    def _later(self, delay: float, indexes: Sequence[int], stage: int) -> None:
        heapq.heappush(self._due, (self._now + delay, next(self._order), indexes, stage))

    def _set(self, indexes: Sequence[int], stage: int) -> None:
        stages = self.stages
        for index in indexes:
            stages[index] = stage


@lru_cache(maxsize=4)
def _distances(rows: int, cols: int) -> list[list[int]]:
    """By rows apart, then by columns from `1 - cols` to `cols - 1`."""
    halves = ([round(hypot(row, col)) for col in range(cols)] for row in range(rows))
    return [half[:0:-1] + half for half in halves]


def _rings(indexes: Sequence[int], origin: int, game: Game) -> list[list[int]]:
    """The squares by their distance from the origin, nearest first."""
    if len(indexes) == 1:
        return [list(indexes)]
    table, (row, col) = _distances(game.rows, game.cols), divmod(origin, game.cols)
    distances: list[int] = []
    for other in range(game.rows):
        distances += table[abs(other - row)][game.cols - 1 - col : 2 * game.cols - 1 - col]
    distance = distances.__getitem__
    return [list(ring) for _, ring in groupby(sorted(indexes, key=distance), distance)]
