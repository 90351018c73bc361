"""Text grids. A layout is its rows; a position is a line `mines: 10` and its rows."""

import re
from collections import Counter
from dataclasses import replace

from minewise.base.errors import InputError
from minewise.base.i18n import tr
from minewise.base.jobs import Job
from minewise.engine.grid import LAYOUT_CHARACTERS, Grid, mine_count
from minewise.storage.formats.imported import Imported, board_of, check_size, position_of
from minewise.storage.formats.labels import Table, is_ruler, tables
from minewise.storage.formats.remarks import Sieve, is_row, unpacked
from minewise.storage.formats.symbols import Reading, check_symbols, readings
from minewise.storage.formats.typed import TypedLine

_MINES = r"(?:total(?:de)?|numberof)?(?:min[ea]s?|bombs?)(?:total|count)?"
_TOTAL = re.compile(rf"#?{_MINES}[:=]?([0-9]{{1,9}})|([0-9]{{1,9}}){_MINES}", re.IGNORECASE)
_SIDE = re.compile(r"(?:(rows|height)|columns|cols|width)[:=]([0-9]{1,9})", re.IGNORECASE)
_EMPTY_CELL = re.compile(r"[^\s,;|\[\]] *+([,;|\t]) *+\1[\s,;|]*+[^\s,;|\]]|\[ \]")
_FITTING_WORK = 100_000


def write_layout(layout: Grid) -> str:
    return "".join(f"{row}\n" for row in layout)


def write_position(position: Grid, mines: int) -> str:
    return f"mines: {mines}\n{write_layout(position)}"


def total_on(line: TypedLine) -> int | None:
    # Gaps may not join two numbers, as in "mines: 10, 12".
    match = _TOTAL.fullmatch(line.squares)
    number = match and (match[1] or match[2])
    return int(number) if number and number in line.text else None


def read_grid(lines: list[TypedLine]) -> Job[Imported]:
    totals = {line.number: total for line in lines if (total := total_on(line)) is not None}
    if len(set(totals.values())) > 1:
        raise InputError(tr("line {line} gives a second mine total", line=max(totals)))
    ruler = next(filter(is_ruler, lines), None)
    rest = unpacked([line for line in lines if line.number not in totals and not is_ruler(line)])
    rows = _rows(rest, min(totals, default=0))
    check_size(max(len(rows) - 1, 1), 1)
    ways, mines = tables(rows, ruler), next(iter(totals.values()), None)
    found = yield from _read_any(ways, mines)
    grid = found.position or found.layout or ()
    for line in rest:
        if (side := _SIDE.fullmatch(line.squares)) and int(side[2]) != len(grid if side[1] else grid[0]):
            text = tr("line {line} says “{said}”, but the board has {rows} rows and {cols} columns")
            raise InputError(text.format(line=line.number, said=side[0], rows=len(grid), cols=len(grid[0])))
    return found


def _rows(lines: list[TypedLine], total_at: int) -> list[TypedLine]:
    """The lines between the titles above and the notes below."""
    sieve = Sieve(lines)
    above = [line for line in lines if line.number < total_at]
    below = lines[len(above) :]
    if not any(map(is_row, below)):
        lines = above if any(map(is_row, above)) else below
    elif any(is_row(line) and len(line.squares) == sieve.width for line in above):
        raise InputError(tr("line {line}: there are rows both above and below the mine total", line=total_at))
    else:
        lines = below
    if not (rows := sieve.rows(lines)):
        raise InputError(tr("there are no rows of squares"))
    for row in rows:
        if _EMPTY_CELL.search(row.text):
            text = tr("line {line} has an empty cell; write . for a covered square and 0 for an open one")
            raise InputError(text.format(line=row.number))
    return rows


def _read_any(ways: list[Table], mines: int | None) -> Job[Imported]:
    """The first reading that some layout fits. If there was a choice, a note says which was taken."""
    options: list[tuple[str, Reading]] = []
    refusals = []
    for table in ways:
        try:
            options += [(table.doubt, reading) for reading in _readings(table)]
        except InputError as error:
            refusals.append(error)
    if not options:
        raise refusals[0]
    for table in ways:
        grid = ["".join(row.cells) for row in table.rows]
        if not "".join(grid).strip(LAYOUT_CHARACTERS) and mine_count(grid):
            _check_widths(table)
            return _layout(grid, mines)
    if mines is None:
        text = tr(
            "a position needs a line with its mine total, such as “mines: 10”; a layout has only * and ."
        )
        raise InputError(text)
    fitting = []
    for option in options if len(options) > 1 else ():
        if (yield from fits_job(option[1].position, mines)):
            fitting.append(option)
    # Nobody asks about a board that is already won.
    fitting.sort(key=lambda option: mines == sum(map("".join(option[1].position).count, ".?F*")))
    doubt, reading = (fitting or [option for option in options if option[1].usual] or options)[0]
    rivals = [option for option in fitting if _unmarked(option[1].position) != _unmarked(reading.position)]
    taken = [
        doubt if doubt != options[0][0] or any(other != doubt for other, _ in rivals) else "",
        reading.meanings if not reading.usual or any(other == doubt for other, _ in rivals) else "",
    ]
    note = tr(
        "It could be read another way. Minewise took {reading}.", reading=", ".join(filter(None, taken))
    )
    return replace(position_of(reading.position, mines), notes=(note,) if any(taken) else ())


def _readings(table: Table) -> list[Reading]:
    check_symbols(table.rows)
    _check_widths(table)
    return readings(table.rows)


def _check_widths(table: Table) -> None:
    width = Counter(len(row.cells) for row in table.rows).most_common(1)[0][0]
    for row in table.rows:
        if len(row.cells) != width:
            text = tr("line {line} has {found} squares, but other rows have {width}")
            raise InputError(text.format(line=row.number, found=len(row.cells), width=width))
    check_size(len(table.rows), width)


def _layout(grid: Grid, mines: int | None) -> Imported:
    if mines not in (None, mine_count(grid)):
        text = tr("it states {stated} mines, but the board has {found}", stated=mines, found=mine_count(grid))
        raise InputError(text)
    return board_of(grid)


def _unmarked(position: Grid) -> str:
    """Drop a position's marks, since readings that differ only in those make the same puzzle."""
    return re.sub("[?*]", ".", "/".join(position))


def fits_job(position: Grid, mines: int) -> Job[bool]:
    from minewise.solver.certainty import check
    from minewise.solver.errors import Contradiction, TooHard
    from minewise.solver.view import View
    from minewise.solver.work import Work

    try:
        yield from check(View(position, mines), Work(_FITTING_WORK))
    except (Contradiction, TooHard) as error:
        return isinstance(error, TooHard)
    return True
