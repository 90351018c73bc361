"""What every reader returns, and the checks that they share."""

from dataclasses import dataclass

from minewise.base.errors import InputError
from minewise.base.i18n import tr
from minewise.base.text import printable
from minewise.engine.grid import MAX_GRID_SIDE, Grid, Square, mine_count
from minewise.engine.levels import NumberedBoard
from minewise.session.replay import Replay


@dataclass(frozen=True)
class Imported:
    """A board (`layout`, perhaps with an `opening`), a `position`, or a `replay` with its `layout`."""

    name: str = ""
    layout: tuple[str, ...] | None = None
    opening: Square | None = None
    position: tuple[str, ...] | None = None
    mines: int = 0
    replay: Replay | None = None
    fair: NumberedBoard | None = None  # A Fair board that starts with `layout` is given here.
    notes: tuple[str, ...] = ()  # The notes say which reading was taken, where there was a choice.


def check_size(rows: int, cols: int) -> None:
    if not (0 < rows <= MAX_GRID_SIDE and 0 < cols <= MAX_GRID_SIDE):
        text = tr(
            "the board has {rows} rows and {cols} columns, but each must be from 1 to {limit}",
            rows=rows,
            cols=cols,
            limit=MAX_GRID_SIDE,
        )
        raise InputError(text)


def board_of(layout: Grid, opening: Square | None = None) -> Imported:
    rows, cols, mines = len(layout), len(layout[0]), mine_count(layout)
    if mines == 0:
        raise InputError(tr("the board has no mines"))
    if mines == rows * cols:
        raise InputError(tr("the board has no safe square"))
    if opening is not None:
        row, col = opening
        if row >= rows or col >= cols:
            raise InputError(tr("the opening square is off the board"))
        if layout[row][col] == "*":
            raise InputError(tr("the opening square is a mine"))
    return Imported(layout=tuple(layout), opening=opening, mines=mines)


def position_of(position: Grid, mines: int) -> Imported:
    squares = len(position) * len(position[0])
    if mines > squares:
        raise InputError(tr("{mines} mines do not fit in {squares} squares", mines=mines, squares=squares))
    return Imported(position=tuple(position), mines=mines)


def plain(text: str, limit: int = 60) -> str:
    """Someone else's words as one short line, with nothing in it that a terminal would obey."""
    return " ".join(printable(text[: limit * 4]).split())[:limit].strip()
