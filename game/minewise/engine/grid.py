"""Squares, their neighbours and names, and the two kinds of grid."""

import operator
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

Square = tuple[int, int]
Grid = Sequence[str]

LAYOUT_CHARACTERS = "*."
POSITION_CHARACTERS = ".F?*012345678"
MAX_GRID_SIDE = 255  # The most that other programs' boards can have.

_MINE_IS_ONE = bytes(character == ord("*") for character in range(256))
_COUNT_SHOWS = b"012345678".ljust(256, b"*")


class Setup(NamedTuple):
    """A board with its mines laid and some squares already open or flagged."""

    layout: tuple[str, ...]
    position: tuple[str, ...]


@lru_cache(maxsize=32)
def neighbours(rows: int, cols: int) -> tuple[tuple[int, ...], ...]:
    """For each square's index (`row * cols + col`), the indexes that touch it."""
    # Shared int objects keep a big board's table small.
    index = list(range(rows * cols))
    table = []
    for row in range(rows):
        for col in range(cols):
            at = row * cols + col
            if 0 < row < rows - 1 and 0 < col < cols - 1:
                up, down = at - cols, at + cols
                table.append(
                    (*index[up - 1 : up + 2], index[at - 1], index[at + 1], *index[down - 1 : down + 2])
                )
            else:
                table.append(tuple(r * cols + c for r, c in around((row, col), rows, cols)))
    return tuple(table)


def around(square: Square, rows: int, cols: int) -> list[Square]:
    row, col = square
    return [
        (r, c)
        for r in range(max(row - 1, 0), min(row + 2, rows))
        for c in range(max(col - 1, 0), min(col + 2, cols))
        if r != row or c != col
    ]


def column_name(col: int) -> str:
    """a to z, then aa, ab and so on, as in a spreadsheet."""
    return (column_name(col // 26 - 1) if col >= 26 else "") + chr(ord("a") + col % 26)


def square_name(square: Square) -> str:
    """Column letter and row number: a1 is the top left."""
    return f"{column_name(square[1])}{square[0] + 1}"


def whole_number(value: object, name: str, low: int, high: int) -> int:
    number = value if type(value) is int else as_int(value)
    if number is None or not low <= number <= high:
        raise ValueError(f"{name} must be a whole number from {low} to {high}, not {value!r}")
    return number


def as_int(value: Any) -> int | None:
    """Anything with `__index__`, such as NumPy's integers, but not True or False."""
    try:
        return None if isinstance(value, bool) else operator.index(value)
    except TypeError:
        return None


def index_of(square: object, rows: int, cols: int) -> int:
    if not isinstance(square, tuple | list) or len(square) != 2:
        raise ValueError(f"a square must be (row, column), not {square!r}")
    return whole_number(square[0], "row", 0, rows - 1) * cols + whole_number(square[1], "column", 0, cols - 1)


def measure(grid: object, characters: str, name: str) -> tuple[int, int]:
    """The rows and columns of a grid. Raises ValueError unless it is a rectangle of `characters`."""
    if not isinstance(grid, list | tuple) or not grid or not all(isinstance(row, str) for row in grid):
        raise ValueError(f"a {name} must be a list of strings, one a row")
    cols = len(grid[0])
    if not 0 < cols <= MAX_GRID_SIDE or len(grid) > MAX_GRID_SIDE:
        raise ValueError(f"a {name} must have 1 to {MAX_GRID_SIDE} squares a side")
    for number, row in enumerate(grid):
        if len(row) != cols:
            raise ValueError(f"row {number} of the {name} has {len(row)} squares, but row 0 has {cols}")
        if stray := row.strip(characters):
            raise ValueError(f"row {number} of the {name} has {stray[0]!r}, which is not one of {characters}")
    return len(grid), cols


def split_rows(flat: str, cols: int) -> list[str]:
    return [flat[start : start + cols] for start in range(0, len(flat), cols)]


def layout_from(mines: Iterable[int], rows: int, cols: int) -> list[str]:
    flat = bytearray(b"." * (rows * cols))
    for index in mines:
        flat[index] = ord("*")
    return split_rows(flat.decode(), cols)


def mine_count(layout: Grid) -> int:
    return sum(row.count("*") for row in layout)


def uncovered(layout: Grid) -> bytes:
    """What lies under each square, row after row: `*` or its digit."""
    # One integer with a byte a square, and a blank after each row, so that every square is added up at once.
    width = len(layout[0]) + 1
    flat = ".".join(layout).encode()
    mines = int.from_bytes(flat.translate(_MINE_IS_ONE), "little")
    beside = mines + (mines << 8) + (mines >> 8)
    counts = beside + (beside << 8 * width) + (beside >> 8 * width) + 16 * mines
    under = bytearray(counts.to_bytes(len(flat) + width + 1, "little")[: len(flat)].translate(_COUNT_SHOWS))
    del under[width - 1 :: width]
    return bytes(under)


def turned(grid: Grid, way: int) -> tuple[str, ...]:
    """One of a grid's eight rotations and mirror images. Way 0 leaves it as it is."""
    rows = ["".join(column) for column in zip(*grid, strict=True)] if way & 4 else list(grid)
    if way & 2:
        rows.reverse()
    return tuple(row[::-1] if way & 1 else row for row in rows)


def turned_square(square: Square, rows: int, cols: int, way: int) -> Square:
    """Where `turned` puts a square of a `rows` by `cols` grid."""
    row, col = square
    if way & 4:
        row, col, rows, cols = col, row, cols, rows
    return (rows - 1 - row if way & 2 else row, cols - 1 - col if way & 1 else col)
