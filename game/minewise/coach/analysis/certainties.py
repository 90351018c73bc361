"""The squares proved so far in a game, tracked at a cost that grows with the moves and not the board."""

import re
from collections.abc import Collection, Iterable, Set
from typing import TypeVar

from minewise.base.jobs import Job
from minewise.coach.judge.provable import Chances, Provable
from minewise.engine.game import COVERED, EIGHT, FLAG, ZERO, Game
from minewise.engine.grid import Square, neighbours, split_rows
from minewise.solver.advice import known_odds_job
from minewise.solver.errors import TooHard
from minewise.solver.odds import certain_job

T = TypeVar("T")

SMALL = 720  # A board with at most this many squares is always counted whole.
NEARBY = 16  # This many nearby numbers are tried before all the numbers linked to a square.
MOST_TOO_HARD = 3  # After this many moves past the solver's work limit, only the ending is tried.
# On a larger board, a review may spend this many slices of work, and a few more for each move.
FIRST_SLICES, SLICES_A_MOVE = 6000, 2
# As the slices left fall below these reserves, the review first stops looking ahead at guesses, and then
# stops working out the risk of needless ones.
_KEPT_FROM_ENGINE, _KEPT_FROM_NEEDLESS = 5000, 3000
_FEW_LEFT = 30

_COVER = re.compile(rb"\.")
_NO_NUMBERS = bytes.maketrans(b"012345678", b" " * 9)  # The solver takes a blank for no square at all.


class Certainties:
    """The proved squares of one game. The walk owns `plain` and `plainly_safe` and keeps them current."""

    def __init__(self, game: Game, plain: bytearray, plainly_safe: Set[int]) -> None:
        self._game, self._plain, self._plainly_safe = game, plain, plainly_safe
        self._neighbours = neighbours(game.rows, game.cols)
        self._proved: dict[int, bool] = {}  # A square's value is True if it is a mine.
        self._spent = self._too_hard = 0
        self.large = len(plain) > SMALL

    @property
    def given_up(self) -> bool:
        return self._too_hard >= MOST_TOO_HARD

    @property
    def counter_may_tell(self) -> bool:
        """Whether the end is near enough for the count of mines to prove anything."""
        left = self._game.mines - self._plain.count(FLAG)
        return min(left, self._plain.count(COVERED) - left) <= _FEW_LEFT

    @property
    def may_look_ahead(self) -> bool:
        return self._affords(_KEPT_FROM_ENGINE) or self.counter_may_tell

    def about(self, squares: Iterable[Square]) -> Provable:
        found = {square: self._verdict(self._index(square)) for square in squares}
        safe, mines = (frozenset(at for at, own in found.items() if own is mine) for mine in (False, True))
        return Provable(safe, mines)

    def safe(self) -> list[Square]:
        """The covered squares known to be safe."""
        self._proved = {index: mine for index, mine in self._proved.items() if self._plain[index] == COVERED}
        found = self._plainly_safe | {index for index, mine in self._proved.items() if not mine}
        return [divmod(index, self._game.cols) for index in sorted(found)]

    def settle_job(self, squares: Collection[Square]) -> Job[frozenset[Square]]:
        """Prove what the linked numbers can, and return the squares that are known to stay undecided."""
        for most in (NEARBY, len(self._plain)):
            waiting = [index for index in map(self._index, squares) if self._verdict(index) is None]
            if not waiting or self.given_up or (most > NEARBY and not self._affords(0)):
                return frozenset()
            numbers = self._linked(waiting, most)
            try:
                yield from self.charged(self._solve_job(numbers), free=most == NEARBY)
            except TooHard:
                self._too_hard += 1
                return frozenset()
            if len(numbers) < most:
                break
        return frozenset(at for at in squares if self._verdict(self._index(at)) is None)

    def chances_job(self, urgent: bool, undecided: frozenset[Square] = frozenset()) -> Job[Chances]:
        """Work out the exact odds, unless the allowance of work is spent and they are not `urgent`."""
        safe = self.safe()
        urgent |= self.counter_may_tell and not self.given_up
        if not urgent and (self.given_up or not self._affords(_KEPT_FROM_NEEDLESS if safe else 0)):
            return Chances(dict.fromkeys(safe, 0.0), False, undecided)
        self._spent += len(self._plain) // 2000  # Passes over the board count no work themselves.
        chances = yield from self.charged(self._count_job())
        self._too_hard += not chances.exact
        for mine in (False, True):
            self._proved |= dict.fromkeys(map(self._index, chances.at(mine)), mine)
        return chances

    def charged(self, job: Job[T], free: bool = False) -> Job[T]:
        """Run a job against the allowance. Slices count operations, so every machine stops alike."""
        while True:
            try:
                next(job)
            except StopIteration as stop:
                result: T = stop.value
                return result
            self._spent += not free
            yield

    def _affords(self, reserve: int) -> bool:
        allowed = FIRST_SLICES + SLICES_A_MOVE * self._game.moves_made
        return not self.large or self._spent + reserve < allowed

    def _index(self, square: Square) -> int:
        return square[0] * self._game.cols + square[1]

    def _verdict(self, index: int) -> bool | None:
        if self._plain[index] != COVERED:
            return self._plain[index] == FLAG
        return False if index in self._plainly_safe else self._proved.get(index)

    def _linked(self, squares: list[int], most: int) -> list[int]:
        """Return the numbers linked to these squares through undecided squares, the nearest first."""
        plain, table = self._plain, self._neighbours
        numbers: dict[int, None] = {}
        waiting, seen = list(squares), set(squares)
        for index in waiting:
            for number in table[index]:
                if ZERO <= plain[number] <= EIGHT and number not in numbers:
                    numbers[number] = None
                    fresh = [at for at in table[number] if at not in seen and self._verdict(at) is None]
                    seen.update(fresh)
                    waiting += fresh
            if len(numbers) >= most:
                break
        return list(numbers)

    def _count_job(self) -> Job[Chances]:
        """Work out the odds with known mines flagged, since late in a large game most covers are those."""
        cells = self._plain.copy()
        for index, mine in self._proved.items():
            if mine:
                cells[index] = FLAG
        overlay = yield from known_odds_job(split_rows(cells.decode(), self._game.cols), self._game.mines)
        yield
        odds, cols = overlay.odds, self._game.cols
        covered = (divmod(match.start(), cols) for match in _COVER.finditer(self._plain))
        of = {(row, col): own for row, col in covered if (own := odds[row][col]) is not None}
        return Chances(of, overlay.complete)

    def _solve_job(self, numbers: list[int]) -> Job[None]:
        """Run the solver on these numbers alone, with what is already known around them."""
        cells = self._plain.translate(_NO_NUMBERS)
        for number in numbers:
            cells[number] = self._plain[number]
            for index in self._neighbours[number]:
                if cells[index] == COVERED and (mine := self._verdict(index)) is not None:
                    cells[index] = FLAG if mine else ord(" ")
        yield
        certain = yield from certain_job(split_rows(cells.decode(), self._game.cols), self._game.mines)
        self._proved |= dict.fromkeys(map(self._index, certain.safe), False)
        self._proved |= dict.fromkeys(map(self._index, certain.mines), True)
