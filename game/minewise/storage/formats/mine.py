"""`.mine` positions: a line `WIDTHxHEIGHTxMINES`, then the rows."""

import re
from dataclasses import replace

from minewise.base.errors import InputError
from minewise.base.i18n import tr
from minewise.engine.grid import Grid
from minewise.storage.formats.imported import Imported, check_size, position_of
from minewise.storage.formats.labels import is_ruler, tables
from minewise.storage.formats.remarks import Sieve
from minewise.storage.formats.typed import TypedLine, line_of

HEADER = re.compile(r"([0-9]{1,9})[x×]([0-9]{1,9})[x×]([0-9]{1,9})", re.IGNORECASE)


def write_mine(position: Grid, mines: int) -> str:
    rows = (re.sub(r"[^0-8F]", "H", row) for row in position)
    return "".join(f"{line}\n" for line in (f"{len(position[0])}x{len(position)}x{mines}", *rows))


def read_mine(lines: list[TypedLine], ends_a_line: bool) -> Imported:
    headers = ((at, HEADER.fullmatch(line.squares)) for at, line in enumerate(lines))
    at, header = next(((at, match) for at, match in headers if match), (0, None))
    if header is None:
        raise InputError(tr("the first line must be WIDTHxHEIGHTxMINES, such as 9x9x10"))
    width, height, mines = map(int, header.groups())
    check_size(height, width)
    rows, notes = _rows(lines[at + 1 :], width, height), []
    if width != height and len(rows) == width and all(len(row.squares) == height for row in rows):
        raise InputError(tr("line {line} must give the width first, then the height", line=lines[at].number))
    stops_in_a_row = len(rows) == height and len(rows[-1].squares) < width and not ends_a_line
    if len(rows) < height or stops_in_a_row:
        raise InputError(tr("it is cut short: the board's {rows} rows are not all there", rows=height))
    if long := next((row for row in rows[:height] if len(row.squares) > width), None):
        notes.append(tr("Line {line} is wider than the board, and its end was left out.", line=long.number))
    if short := next((row for row in rows[:height] if len(row.squares) < width), None):
        notes.append(
            tr("Line {line} is short, and its missing squares were taken as covered.", line=short.number)
        )
    if len(rows) > height:
        notes.append(
            tr("From line {line} on is past the last row, and was left out.", line=rows[height].number)
        )
    return replace(position_of([_row(row, width) for row in rows[:height]], mines), notes=tuple(notes))


def _rows(lines: list[TypedLine], width: int, height: int) -> list[TypedLine]:
    """The header's size tells which lines and digits only label the rows."""
    ruler = next(filter(is_ruler, lines), None)
    rows = [
        line for line in lines if not is_ruler(line) and not (line.is_rule and len(line.squares) != width)
    ]
    if len(rows) > height and len(sifted := Sieve(rows).rows(rows)) >= height:
        rows = sifted
    if height <= len(rows) <= height + 1:
        for table in tables(rows, ruler):
            cells = [row.cells for row in table.rows]
            if len(cells) == height and all(len(row) == width == len("".join(row)) for row in cells):
                return [line_of(row.number, "".join(row.cells)) for row in table.rows]
    return rows


def _row(line: TypedLine, width: int) -> str:
    """The format's own reader takes unknown and missing squares as covered, and drops extra ones."""
    if line.squares != line.text and len(line.squares) != width:
        text = tr(
            "line {line} has {found} squares between its gaps, but the board is {width} wide",
            line=line.number,
            found=len(line.squares),
            width=width,
        )
        raise InputError(text)
    known = re.sub(r"[^0-8FfOo]", ".", line.squares[:width])
    return known.upper().replace("O", "F").ljust(width, ".")
