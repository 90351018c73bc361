"""The game: what each move does, and the history of moves."""

from dataclasses import dataclass, replace
from itertools import takewhile
from typing import Literal, Self

from minewise.engine.flood import flood
from minewise.engine.grid import (
    LAYOUT_CHARACTERS,
    POSITION_CHARACTERS,
    Grid,
    Setup,
    Square,
    index_of,
    measure,
    mine_count,
    neighbours,
    split_rows,
    square_name,
    uncovered,
)
from minewise.engine.moves import KINDS, Move

Status = Literal["ready", "playing", "won", "lost"]

# A square's state is its character in a position.
COVERED, FLAG, QUESTION, MINE, ZERO, EIGHT = b".F?*08"
_OPENABLE = (COVERED, QUESTION)
_OPEN_MASK = bytes(255 * (ZERO <= cell <= EIGHT) for cell in range(256))
_NEXT_MARK = {
    "flag": {COVERED: FLAG, QUESTION: FLAG, FLAG: COVERED},
    "cycle": {COVERED: FLAG, FLAG: QUESTION, QUESTION: COVERED},
}


@dataclass(frozen=True, slots=True)
class Step:
    """A move and what it changed: `indexes[i]` went from `before[i]` to `after[i]`."""

    move: Move
    indexes: tuple[int, ...]
    before: bytes
    after: bytes
    exploded: tuple[int, ...] = ()
    laid: tuple[str, ...] | None = None  # A move that laid the mines keeps their layout here.
    lifted: tuple[str, ...] | None = None  # A move that laid the mines again keeps the old layout here.


class Game:
    def __init__(self, rows: int, cols: int, mines: int) -> None:
        """Make a board whose mines are laid at its first reveal."""
        self.rows, self.cols, self.mines = rows, cols, mines
        self.cells = bytearray([COVERED]) * (rows * cols)
        self.layout: tuple[str, ...] | None = None
        self.under = b""
        self._steps: list[Step] = []
        self.moves_made = 0  # This is the undo cursor, and steps past it can be redone.
        self.on_trial: Step | None = None  # A move on trial is only shown, and is no part of the history.
        self._neighbours = neighbours(rows, cols)
        self._flags = 0
        self._opened = 0

    @classmethod
    def from_layout(cls, layout: Grid) -> Self:
        rows, cols = measure(layout, LAYOUT_CHARACTERS, "layout")
        game = cls(rows, cols, mine_count(layout))
        if game.mines == rows * cols:
            raise ValueError("a layout must have a safe square")
        game._lay(tuple(layout))
        return game

    @classmethod
    def from_setup(cls, setup: Setup) -> "Game":
        """A game that starts, and undoes back to, the setup's position."""
        game = cls.from_layout(setup.layout)
        if measure(setup.position, POSITION_CHARACTERS, "position") != (game.rows, game.cols):
            raise ValueError("the position and the layout differ in size")
        shown = "".join(setup.position).encode()
        for index, cell in enumerate(shown):
            if cell == MINE or (ZERO <= cell <= EIGHT and cell != game.under[index]):
                raise ValueError(f"{square_name(divmod(index, game.cols))} does not match the layout")
        game._write(tuple(range(len(shown))), bytes(game.cells), shown)
        return game

    @property
    def status(self) -> Status:
        if self.exploded:
            return "lost"
        if self._opened == len(self.cells) - self.mines:
            return "won"
        return "playing" if self._opened else "ready"

    @property
    def finished(self) -> bool:
        return self.status in ("won", "lost")

    @property
    def exploded(self) -> tuple[int, ...]:
        step = self.on_trial or self.last_step
        return step.exploded if step else ()

    @property
    def history(self) -> tuple[Step, ...]:
        """The steps that have been made and not undone."""
        return tuple(self._steps[: self.moves_made])

    @property
    def last_step(self) -> Step | None:
        return self._steps[self.moves_made - 1] if self.moves_made else None

    @property
    def mines_left(self) -> int:
        return self.mines - self._flags

    @property
    def cleared(self) -> float:
        """The share of the safe squares that is open."""
        return self._opened / (len(self.cells) - self.mines)

    @property
    def can_undo(self) -> bool:
        return self.moves_made > 0

    @property
    def can_redo(self) -> bool:
        return self.moves_made < len(self._steps)

    @property
    def can_sweep(self) -> bool:
        return self.status == "playing" and self.mines_left == 0

    def position(self) -> list[str]:
        return split_rows(self.cells.decode(), self.cols)

    def at(self, square: Square) -> str:
        """The square's character in the position."""
        return chr(self.cells[index_of(square, self.rows, self.cols)])

    def reveal(self, r: int, c: int) -> None:
        self.play(Move("reveal", r, c))

    def flag(self, r: int, c: int) -> None:
        self.play(Move("flag", r, c))

    def chord(self, r: int, c: int) -> None:
        self.play(Move("chord", r, c))

    def undo(self) -> None:
        self.take_back()
        if step := self.last_step:
            self.moves_made -= 1
            self._unmake(step)

    def redo(self) -> None:
        self.take_back()
        if self.can_redo:
            self._make(self._steps[self.moves_made])
            self.moves_made += 1

    def rewind(self) -> None:
        """Go back to the start, with nothing to redo."""
        self.take_back()
        while self.can_undo:
            self.undo()
        self._steps = []

    def fix_mines(self) -> None:
        """Keep the mines where they are through undo and redo. A step that would move them is not redone."""
        past = [
            replace(step, laid=None if step.lifted else step.laid and self.layout, lifted=None)
            for step in self.history
        ]
        self._steps = [*past, *takewhile(lambda step: not step.lifted, self._steps[self.moves_made :])]

    def take_future(self, further: "Game") -> None:
        """Take the steps of a copy of this game that was played further, so that they can be redone."""
        self._steps = further._steps

    def try_move(self, move: Move, layout: Grid | None = None, *, all_mines: bool = False) -> Step | None:
        """Show a move until `take_back` or any other change. A loss gives away no mine but those hit."""
        self.take_back()
        step = self._step_of(move, layout)
        if step and step.exploded and not all_mines:
            before = bytes(self.cells[index] for index in step.exploded)
            step = replace(step, indexes=step.exploded, before=before, after=b"*" * len(before))
        if step:
            self._make(step)
        self.on_trial = step
        return step

    def take_back(self) -> None:
        if step := self.on_trial:
            self.on_trial = None
            self._unmake(step)

    def needs_mines(self, move: Move) -> bool:
        return self.layout is None and bool(self.targets(move))

    def targets(self, move: Move) -> list[int]:
        """The squares that a move would open, before any flood. It depends only on what is shown."""
        index = index_of(move.square, self.rows, self.cols)
        cells = self.cells
        if self.finished:
            return []
        if move.kind == "reveal":
            return [index] if cells[index] in _OPENABLE else []
        if move.kind == "chord" and ZERO < cells[index] <= EIGHT:
            touching = self._neighbours[index]
            if sum(cells[other] == FLAG for other in touching) == cells[index] - ZERO:
                return [other for other in touching if cells[other] in _OPENABLE]
        if move.kind == "sweep" and self.can_sweep:
            return [other for other, cell in enumerate(cells) if cell in _OPENABLE]
        return []

    def quick_flags(self, square: Square) -> list[int]:
        """The unflagged squares around a number whose covered neighbours must all be mines."""
        index, cells = index_of(square, self.rows, self.cols), self.cells
        covered = [other for other in self._neighbours[index] if cells[other] in (*_OPENABLE, FLAG)]
        all_mines = cells[index] == ZERO + len(covered) and not self.finished
        return [other for other in covered if cells[other] != FLAG] if all_mines else []

    def play(self, move: Move, layout: Grid | None = None) -> Step | None:
        """Make a move, or return None if it changes nothing.

        Pass the `layout` where the move `needs_mines`, or to lay the mines again under the covers first.
        """
        self.take_back()
        if step := self._step_of(move, layout):
            del self._steps[self.moves_made :]
            self._steps.append(step)
            self.redo()
        return step

    def _step_of(self, move: Move, layout: Grid | None) -> Step | None:
        if move.kind not in KINDS:
            raise ValueError(f"{move.kind!r} is not a kind of move")
        if move.kind == "quick":
            flags = tuple(self.quick_flags(move.square))
            return (
                Step(move, flags, bytes(self.cells[at] for at in flags), b"F" * len(flags)) if flags else None
            )
        return self._marking(move) if move.kind in _NEXT_MARK else self._opening(move, layout)

    def _make(self, step: Step) -> None:
        if step.laid and step.laid is not self.layout:
            self._lay(step.laid)
        self._write(step.indexes, step.before, step.after)

    def _unmake(self, step: Step) -> None:
        self._write(step.indexes, step.after, step.before)
        if step.laid:
            self._lay(step.lifted)

    def _marking(self, move: Move) -> Step | None:
        index = index_of(move.square, self.rows, self.cols)
        mark = _NEXT_MARK[move.kind].get(self.cells[index])
        if mark is None or self.finished:
            return None
        return Step(move, (index,), bytes([self.cells[index]]), bytes([mark]))

    def _opening(self, move: Move, layout: Grid | None) -> Step | None:
        targets = self.targets(move)
        if not targets:
            return None
        laid = lifted = None
        if layout is not None or self.layout is None:
            if layout is None or not self._fits(layout):
                raise ValueError("the layout does not fit this board")
            lifted = self.layout
            self._lay(laid := tuple(layout))
        cells, under = self.cells, self.under
        exploded = tuple(index for index in targets if under[index] == MINE)
        opened = flood([index for index in targets if under[index] != MINE], cells, under, self.cols)
        if exploded:
            opened += [index for index, cell in enumerate(under) if cell == MINE and cells[index] != FLAG]
        before, after = bytes([cells[index] for index in opened]), bytes([under[index] for index in opened])
        return Step(move, tuple(opened), before, after, exploded, laid, lifted)

    def _fits(self, layout: Grid) -> bool:
        """Whether the layout has this board's size and total, and gives every open number."""
        size = measure(layout, LAYOUT_CHARACTERS, "layout")
        if size != (self.rows, self.cols) or mine_count(layout) != self.mines:
            return False
        changed = int.from_bytes(self.cells) ^ int.from_bytes(uncovered(layout)) if self._opened else 0
        return not changed & int.from_bytes(self.cells.translate(_OPEN_MASK))

    def _lay(self, layout: tuple[str, ...] | None) -> None:
        self.layout = layout
        self.under = uncovered(layout) if layout else b""

    def _write(self, indexes: tuple[int, ...], old: bytes, new: bytes) -> None:
        cells = self.cells
        for index, cell in zip(indexes, new, strict=True):
            cells[index] = cell
        self._flags += new.count(FLAG) - old.count(FLAG)
        self._opened += len(new.translate(None, b".F?*")) - len(old.translate(None, b".F?*"))
