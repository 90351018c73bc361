"""Our text grids. A layout is its rows; a position is a line `mines: 10` and its rows."""

import re
from collections import Counter
from string import ascii_lowercase

from minewise.base.errors import InputError
from minewise.base.i18n import tr
from minewise.engine.grid import LAYOUT_CHARACTERS, POSITION_CHARACTERS, Grid, mine_count
from minewise.storage.formats.imported import Imported, board_of, check_size, position_of
from minewise.storage.formats.typed import Line, has_words

_MINES = r"(?:total(?:de)?|numberof)?(?:min[ea]s?|bombs?)(?:total|count)?"
_TOTAL = re.compile(rf"{_MINES}[:=]?([0-9]{{1,9}})|([0-9]{{1,9}}){_MINES}", re.IGNORECASE)
_SQUARES = POSITION_CHARACTERS + "f"


def write_layout(layout: Grid) -> str:
    return "".join(f"{row}\n" for row in layout)


def write_position(position: Grid, mines: int) -> str:
    return f"mines: {mines}\n{write_layout(position)}"


def is_row(line: Line) -> bool:
    return not line.squares.strip(_SQUARES)


def total_on(line: Line) -> int | None:
    # Gaps may not join two numbers, as in "mines: 10, 12".
    match = _TOTAL.fullmatch(line.squares)
    number = match and (match[1] or match[2])
    return int(number) if number and number in line.text else None


def read_grid(lines: list[Line]) -> Imported:
    totals = {line.number: total for line in lines if (total := total_on(line)) is not None}
    if len(set(totals.values())) > 1:
        raise InputError(tr("line {line} gives a second mine total", line=max(totals)))
    rows = _rows(_without_rulers(lines), min(totals, default=0))
    _check_rows(rows)
    grid = [row.squares.upper() for row in rows]
    mines = next(iter(totals.values()), None)
    is_layout = not "".join(grid).strip(LAYOUT_CHARACTERS) and mine_count(grid) > 0
    if mines is None and not is_layout:
        raise InputError(
            tr("a position needs a line with its mine total, such as “mines: 10”; a layout has only * and .")
        )
    if mines is not None and not is_layout:
        return position_of(grid, mines)
    if mines not in (None, mine_count(grid)):
        raise InputError(
            tr("it states {stated} mines, but the board has {found}", stated=mines, found=mine_count(grid))
        )
    return board_of(grid)


def _without_rulers(lines: list[Line]) -> list[Line]:
    """Column letters above the rows tell their width, and so which digits only number them."""
    top = next((at for at, line in enumerate(lines) if _is_ruler(line.squares)), None)
    if top is None:
        return lines
    width, rows = len(lines[top].squares), []
    for number, line in enumerate(lines[top + 1 :], 1):
        numbered = len(line.squares) == len(str(number)) + width and line.squares.startswith(str(number))
        rows.append(
            line._replace(text=line.squares[-width:], squares=line.squares[-width:]) if numbered else line
        )
    return lines[:top] + rows


def _is_ruler(letters: str) -> bool:
    return len(letters) > 1 and ascii_lowercase.startswith(letters.lower())


def _rows(lines: list[Line], total_at: int) -> list[Line]:
    """The lines between the titles above and the notes below."""
    widths = Counter(len(line.squares) for line in lines if is_row(line))
    width = max(widths, key=lambda width: (widths[width], width), default=0)

    def is_remark(line: Line) -> bool:
        squares = sum(map(line.squares.count, _SQUARES))
        # A row with a slip in it must be reported, not passed over as a title.
        if len(line.squares) == width and squares * 2 > width:
            return False
        return has_words(line) or (len(line.squares) != width and squares * 2 <= len(line.squares))

    above = [line for line in lines if line.number < total_at]
    below = lines[len(above) + bool(total_at) :]
    if not any(map(is_row, below)):
        lines = above or below
    elif any(is_row(line) and len(line.squares) == width for line in above):
        raise InputError(tr("line {line}: there are rows both above and below the mine total", line=total_at))
    else:
        lines = below
    kept = [at for at, line in enumerate(lines) if not is_remark(line) and total_on(line) is None]
    if not kept:
        raise InputError(tr("there are no rows of squares"))
    return lines[kept[0] : kept[-1] + 1]


def _check_rows(rows: list[Line]) -> None:
    width = Counter(len(row.squares) for row in rows).most_common(1)[0][0]
    for row in rows:
        if stray := row.squares.strip(_SQUARES):
            text = tr(
                "line {line}: {character} is not a square; use . F ? * or 0 to 8",
                line=row.number,
                character=repr(stray[0]),
            )
            raise InputError(text)
    for row in rows:
        if len(row.squares) != width:
            text = tr(
                "line {line} has {found} squares, but other rows have {width}",
                line=row.number,
                found=len(row.squares),
                width=width,
            )
            raise InputError(text)
    check_size(len(rows), width)
    if len(rows) > 1 and all(re.fullmatch(rf"{n}\.?\s+\S\S+", row.text) for n, row in enumerate(rows, 1)):
        raise InputError(tr("the rows seem to be numbered; leave the numbers out"))
