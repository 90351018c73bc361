"""Stepping through a replay while keeping track of what a player plainly knows."""

from collections import deque
from itertools import takewhile
from typing import NamedTuple

from minewise.base.jobs import Job, finish
from minewise.coach.analysis.certainties import Certainties
from minewise.coach.judge.moves import trusted_flags
from minewise.coach.judge.provable import NUMBERS_ONLY, flagged_only
from minewise.coach.judge.slips import is_slip
from minewise.engine.game import COVERED, EIGHT, FLAG, MINE, ZERO
from minewise.engine.grid import Square, neighbours, split_rows
from minewise.engine.moves import Move
from minewise.session.replay import Replay

_LOOKS_A_SLICE = 400
_STRIDE = 4  # This many moves before a wrong one show whether the player was reading the numbers.


class WrongFlag(NamedTuple):
    square: Square
    move: int  # This is the index of the move that set the flag.
    ms: int
    slip: bool


class Walk:
    """A cursor on a replay that tracks what single numbers prove, so that few moves need the solver."""

    def __init__(self, replay: Replay) -> None:
        self.replay = replay
        self.game = replay.start()
        self._neighbours = neighbours(self.game.rows, self.game.cols)
        self._safe: set[int] = set()
        self._mines: dict[int, None] = {}  # The mines keep the order in which they were found.
        self._spent: set[int] = set()  # These numbers have nothing more to tell.
        self._looks = 0
        # An entry is True for a move that no single number showed.
        self._blind: deque[bool] = deque(maxlen=_STRIDE)
        self.wrong_flags: dict[Square, WrongFlag] = {}  # A flag stays here after it has come off.
        self._plain = self.game.cells.translate(NUMBERS_ONLY)  # This copy of the board flags each plain mine.
        self.certain = Certainties(self.game, self._plain, self._safe)
        finish(self._settle([index for index, cell in enumerate(self._plain) if cell != COVERED]))

    @property
    def number(self) -> int:
        """The number of moves made, which is also the index of the next one."""
        return self.game.moves_made

    @property
    def over(self) -> bool:
        return self.number >= len(self.replay.moves)

    @property
    def move(self) -> Move:
        return self.replay.moves[self.number].move

    @property
    def ms(self) -> int:
        return self.replay.moves[self.number].ms

    @property
    def thinking_ms(self) -> int:
        """How long the player took over the next move."""
        return self.ms - self.replay.moves[self.number - 1].ms if self.number else 0

    @property
    def last_square(self) -> Square | None:
        return self.replay.moves[self.number - 1].move.square if self.number else None

    @property
    def slips(self) -> bool:
        """Whether the next move, a wrong one, is a slip. A chord is a slip if each of its wrong flags was."""
        if self.move.kind in ("chord", "sweep"):
            wrong = [
                self.wrong_flags.get(at)
                for at in trusted_flags(self.game, self.move)
                if not self.holds_mine(at)
            ]
            return bool(wrong) and all(flag and flag.slip for flag in wrong)
        # Someone who has been clicking blindly has no aim to miss.
        blind = len(self._blind) > 1 and all(self._blind)
        return not blind and is_slip(
            self.game, self.move, self.thinking_ms if self.number else self.ms, self._plainly
        )

    def advance_job(self) -> Job[None]:
        square = self.move.square
        if self.plants_flag() and not self.holds_mine(square):
            self.wrong_flags[square] = WrongFlag(square, self.number, self.ms, self.slips)
        if self.game.status == "playing":
            self._blind.append(self.game.at(square) in ".?F" and self._plainly(square) is None)
        step = self.game.play(self.move)
        if step is None:
            raise ValueError(f"move {self.number + 1} of the replay changes nothing")
        if self._looked(20):
            yield
        if ZERO <= step.after[0] <= EIGHT and not step.exploded:
            for index, shown in zip(step.indexes, step.after, strict=True):
                self._plain[index] = shown
            self._safe.difference_update(step.indexes)
            yield from self._settle(list(step.indexes))

    def learn_mine_job(self, square: Square) -> Job[None]:
        """Count a mine as plain from now on. It must have been proved."""
        self._mines[self.index(square)], self._plain[self.index(square)] = None, FLAG
        yield from self._settle([self.index(square)])

    def square(self, index: int) -> Square:
        return divmod(index, self.game.cols)

    def index(self, square: Square) -> int:
        return square[0] * self.game.cols + square[1]

    def holds_mine(self, square: Square) -> bool:
        """Whether a square is a mine. Use this to find what went wrong, never to judge a move."""
        return self.game.under[self.index(square)] == MINE

    def targets(self) -> list[Square]:
        return [self.square(index) for index in self.game.targets(self.move)]

    def plants_flag(self) -> bool:
        shown = self.game.at(self.move.square)
        return (self.move.kind == "flag" and shown in ".?") or (self.move.kind == "cycle" and shown == ".")

    def comes_straight_off(self) -> bool:
        """Whether the move after the next one is on the same square, as when a flag is taken back."""
        following = self.replay.moves[self.number + 1 : self.number + 2]
        return any(move.square == self.move.square for _, move in following)

    def plain_mines(self, before: Square | None = None) -> list[Square]:
        """List the plain mines found `before` a square, since using later ones would be circular."""
        return list(takewhile(lambda square: square != before, map(self.square, self._mines)))

    def plain_position(self, before: Square | None = None) -> list[str]:
        """Return the board's numbers, with flags on the `plain_mines`."""
        if before and self.plainly_mined(before):
            return flagged_only(self.game, self.plain_mines(before))
        return split_rows(self._plain.decode(), self.game.cols)

    def plainly_safe(self, square: Square) -> bool:
        return self.index(square) in self._safe

    def plainly_mined(self, square: Square) -> bool:
        return self.index(square) in self._mines

    def plainly_safe_squares(self) -> set[Square]:
        return set(map(self.square, self._safe))

    def _plainly(self, square: Square) -> bool | None:
        return True if self.plainly_mined(square) else False if self.plainly_safe(square) else None

    def _looked(self, looks: int) -> bool:
        """Count work, and return whether it is time to yield."""
        slices, self._looks = divmod(self._looks + looks, _LOOKS_A_SLICE)
        return slices > 0

    def _settle(self, changed: list[int]) -> Job[None]:
        cells, table = self._plain, self._neighbours
        safe, mines, spent = self._safe, self._mines, self._spent
        while changed:
            nearby = set(changed).union(*(table[index] for index in changed)) - spent
            changed = []
            for clue in sorted(nearby):
                if cells[clue] in (COVERED, FLAG):
                    continue
                unknown = [index for index in table[clue] if cells[index] == COVERED and index not in safe]
                missing = cells[clue] - ZERO - sum([cells[index] == FLAG for index in table[clue]])
                if missing in (0, len(unknown)):
                    (mines if missing else safe).update(dict.fromkeys(unknown))
                    for index in unknown if missing else ():
                        cells[index] = FLAG
                    spent.add(clue)
                    changed += unknown
                if self._looked(1):
                    yield
