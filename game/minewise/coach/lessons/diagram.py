"""A lesson's `grid`: one picture that holds both the mines and what the learner sees."""

import re

from minewise.base.i18n import tr, tr_n
from minewise.engine.grid import MAX_GRID_SIDE, Setup, column_name, square_name, uncovered

# Each symbol for a covered square gives what lies under it, and what is shown.
_COVERED = {"*": "*.", "?": "..", "F": "*F", "!": ".F"}
_SYMBOLS = frozenset("*?F!.012345678")
_SEPARATORS = re.compile(r"[\s,;|\u200b\ufeff]+")
_WORD = re.compile(r"[^\W\d_fF]{2}[^\W\d_]|^#.*[^\W\d_fF]")


def read_diagram(text: str) -> Setup:
    """Read a grid. Raises ValueError, naming the square, unless every number matches its mines."""
    rows = _rows(text)
    if not rows:
        raise ValueError(tr("the grid is empty"))
    if max(len(rows), len(rows[0])) > MAX_GRID_SIDE:
        raise ValueError(tr("a grid has at most {limit} squares a side", limit=MAX_GRID_SIDE))
    for r, row in enumerate(rows):
        if stray := [c for c, symbol in enumerate(row) if symbol not in _SYMBOLS]:
            problem = tr("{square} is {symbol}, but a square is one of * ? . F ! or a number up to 8")
            raise ValueError(problem.format(square=square_name((r, stray[0])), symbol=repr(row[stray[0]])))
        if len(row) != len(rows[0]):
            problem = tr("row {row} has {found} squares, but row 1 has {expected}")
            raise ValueError(problem.format(row=r + 1, found=len(row), expected=len(rows[0])))
    setup = Setup(
        tuple("".join(_COVERED.get(symbol, ".")[0] for symbol in row) for row in rows),
        tuple("".join(_shown(symbol) for symbol in row) for row in rows),
    )
    _check_numbers(setup)
    return setup


def write_diagram(setup: Setup) -> str:
    """Write a grid. Question marks, and mines that a loss exposed, become plain covered squares."""
    symbols = {pair: symbol for symbol, pair in _COVERED.items()}

    def symbol(under: str, shown: str) -> str:
        if shown.isdigit():
            return "." if shown == "0" else shown
        return symbols[under + ("F" if shown == "F" else ".")]

    return "".join(" ".join(map(symbol, *rows)) + "\n" for rows in zip(*setup, strict=True))


def _shown(symbol: str) -> str:
    return _COVERED[symbol][1] if symbol in _COVERED else symbol.replace(".", "0")


def _rows(text: str) -> list[str]:
    """Split a grid into rows of squares, dropping any title, column letters and row numbers."""
    lines = [line.strip() for line in text.replace("…", "...").splitlines()]
    lines = [line for line in lines if _SEPARATORS.sub("", line)]
    rows = [_SEPARATORS.sub("", line).upper() for line in lines]
    titles = next((n for n, line in enumerate(lines) if _is_ruler(rows[n]) or not _WORD.search(line)), 0)
    rows = rows[titles:]
    if rows and _is_ruler(rows[0]):
        ruler, *rows = rows
        unnumbered = [row.removeprefix(str(number)) for number, row in enumerate(rows, 1)]
        if all(_ruler(len(row)) == ruler for row in unnumbered[:MAX_GRID_SIDE]):
            return unnumbered
    return rows


def _ruler(cols: int) -> str:
    return "".join(map(column_name, range(min(cols, MAX_GRID_SIDE)))).upper()


def _is_ruler(row: str) -> bool:
    return row.startswith("AB") and _ruler(len(row)).startswith(row)


def _check_numbers(setup: Setup) -> None:
    cols = len(setup.layout[0])
    under = uncovered(setup.layout).decode()
    for index, shown in enumerate("".join(setup.position)):
        if shown.isdigit() and shown != under[index]:
            raise ValueError(
                tr_n(
                    "{square} shows {shown}, but it touches {n} mine",
                    "{square} shows {shown}, but it touches {n} mines",
                    int(under[index]),
                    square=square_name(divmod(index, cols)),
                    shown=tr("no number") if shown == "0" else shown,
                )
            )
    if not under.strip("*"):
        raise ValueError(tr("every square is a mine"))
