"""What the player sees, as whole boards in Python integers.

A board integer gives each square four bits, enough to count its neighbours, so a few shifts
and additions treat every number at once. A `Cell` is a square's place in such an integer. Two
blank columns follow each row, so that nothing wraps.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from minewise.base.jobs import Job
from minewise.engine.grid import Grid, Square
from minewise.solver.errors import Contradiction
from minewise.solver.work import Work

T = TypeVar("T")
Cell = int
Cells = frozenset[Cell]

NO_LAYOUT = "no layout of mines fits this position"

_CHARACTERS = b" .?F*012345678"
_COVERED = bytes.maketrans(_CHARACTERS, b"01100000000000")
_MINES = bytes.maketrans(_CHARACTERS, b"00011000000000")
_OPEN = bytes.maketrans(_CHARACTERS, b"00000111111111")
_DIGITS = bytes.maketrans(_CHARACTERS, b"00000012345678")
_ONE = re.compile("1")


class Clue(NamedTuple):
    """An open number: it needs `need` more mines among its undecided neighbours."""

    at: Cell
    need: int
    cells: Cells


def cells_of(board: int) -> list[Cell]:
    return [match.start() for match in _ONE.finditer(hex(board)[:1:-1])]


class View:
    """A position, and what has been worked out about it so far. Flags count as mines."""

    def __init__(self, position: Grid, total: int) -> None:
        self.rows, self.cols, self.total = len(position), len(position[0]), total
        self.stride = stride = self.cols + 2
        self.text = "  ".join(position)
        self.offsets = (-stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1)
        backwards = self.text.encode()[::-1]
        self.undecided = int(backwards.translate(_COVERED), 16)
        self.mines = int(backwards.translate(_MINES), 16)
        self._open = int(backwards.translate(_OPEN), 16)
        self._digits = int(backwards.translate(_DIGITS), 16)
        self.pass_cost = 3 + len(backwards) // 100  # The work in one pass over the whole board.

    def copy(self) -> "View":
        twin = object.__new__(View)
        twin.__dict__.update(self.__dict__)
        return twin

    @property
    def mines_left(self) -> int:
        return self.total - self.mines.bit_count()

    def square(self, cell: Cell) -> Square:
        return divmod(cell, self.stride)

    def cell(self, square: Square) -> Cell:
        return square[0] * self.stride + square[1]

    def around(self, cell: Cell) -> list[Cell]:
        text = self.text
        return [at for step in self.offsets if 0 <= (at := cell + step) < len(text) and text[at] != " "]

    def distance(self, cell: Cell, other: Cell) -> int:
        """The square of the distance between two cells."""
        stride = self.stride
        return (cell // stride - other // stride) ** 2 + (cell % stride - other % stride) ** 2

    def is_mine(self, cell: Cell) -> bool:
        return bool(self.mines >> 4 * cell & 1)

    def is_undecided(self, cell: Cell) -> bool:
        return bool(self.undecided >> 4 * cell & 1)

    def board(self, cells: Iterable[Cell]) -> int:
        digits = bytearray(b"0" * len(self.text))
        for cell in cells:
            digits[~cell] = ord("1")
        return int(digits, 16)

    def decide(self, safe: Iterable[Cell], mines: Iterable[Cell]) -> None:
        found = self.board(mines)
        self.mines |= found
        self.undecided &= ~(found | self.board(safe))

    def every_clue(self, work: Work) -> Job[list[Clue]]:
        """Slower than `clues`, but it reads only the position, and keeps numbers that cannot be satisfied."""
        text = self.text
        clues = []
        for at in cells_of(self._open):
            around = self.around(at)
            need = int(text[at]) - sum(text[cell] in "F*" for cell in around)
            cells = frozenset(cell for cell in around if text[cell] in ".?")
            if need or cells:
                clues.append(Clue(at, need, cells))
            if work.spend(5):
                yield
        return clues

    def clues(self, work: Work) -> Job[list[Clue]]:
        """Every number that touches an undecided square, in reading order."""
        size = len(self.text) + self.stride + 1  # The padding also catches negative indexes.
        needs = hex(self._balance()[0])[:1:-1].ljust(size, "0")
        undecided = hex(self.undecided)[:1:-1].ljust(size, "0")
        offsets = self.offsets
        clues = []
        for at in cells_of(self._open & self.spread(self.undecided)):
            cells = frozenset([at + step for step in offsets if undecided[at + step] == "1"])
            clues.append(Clue(at, int(needs[at]), cells))
            if work.spend(2):
                yield
        return clues

    def singles(self) -> tuple[int, int]:
        """The numbers that have all their mines, and those that need all their undecided squares."""
        need, spare = self._balance()
        opened = self._open
        sevens = opened * 7  # Adding 7 sets a count's top bit unless the count is 0.
        return opened & ~(need + sevens >> 3), opened & ~(spare + sevens >> 3)

    def settle(self, work: Work) -> Job[None]:
        """Decide all that single numbers can, one after another."""
        while True:
            content, starved = self.singles()
            mines = self.spread(starved) & self.undecided
            decided = self.spread(content) & self.undecided | mines
            if not decided:
                return
            self.mines |= mines
            self.undecided ^= decided
            if work.spend(self.pass_cost):
                yield

    def spread(self, board: int) -> int:
        """The board's squares and all that touch them."""
        line = board | board << 4 | board >> 4
        return line | line << 4 * self.stride | line >> 4 * self.stride

    def in_rows(self, by_cell: list[T]) -> list[list[T]]:
        return [by_cell[start : start + self.cols] for start in range(0, len(by_cell), self.stride)]

    def _count(self, board: int) -> int:
        line = board + (board << 4) + (board >> 4)
        return line + (line << 4 * self.stride) + (line >> 4 * self.stride) & self._open * 15

    def _balance(self) -> tuple[int, int]:
        """For each number: the mines it still needs, and the undecided squares it can spare."""
        digits = self._digits
        least, most = self._count(self.mines), self._count(self.mines | self.undecided)
        need, spare = digits - least, most - digits
        borrows = digits ^ least ^ need | digits ^ most ^ spare
        if borrows & self._open << 4:
            raise Contradiction(NO_LAYOUT)
        return need, spare
