"""Column letters, row numbers and arrays: from lines of text to rows of cells."""

import re
from itertools import cycle, islice
from string import ascii_lowercase
from typing import NamedTuple

from minewise.base.i18n import tr
from minewise.engine.grid import MAX_GRID_SIDE, column_name
from minewise.storage.formats.symbols import GridRow
from minewise.storage.formats.typed import TypedLine, line_of

LABEL = re.compile(r"(?:(?:row|fila)\s*+)?(\d{1,3}+|[a-z]\b)(\s*+[:|│)]\s*+|\.?[\s,;]++)", re.IGNORECASE)
_NUMBER = re.compile(r"(-?[1-9]\d?|0)(?:\.0*)?")
_SURELY_COUNTING = 4  # So many numbers in order are no row or column of a real board.


class Table(NamedTuple):
    rows: list[GridRow]
    doubt: str = ""  # What was taken for granted, where the text could be laid out another way.


def is_ruler(line: TypedLine) -> bool:
    """Column letters. Past z they go on as aa, or start again."""
    letters, pieces = line.squares.lower(), [piece.lower() for piece in line.pieces[: MAX_GRID_SIDE + 1]]
    return len(letters) > 1 and (
        letters == "".join(islice(cycle(ascii_lowercase), len(letters)))
        or pieces == [column_name(col) for col in range(len(pieces))]
    )


def tables(lines: list[TypedLine], ruler: TypedLine | None) -> list[Table]:
    """The ways to take the lines, the likeliest first. Their rows may be ragged."""
    plain = Table(_cells(lines))
    if any(line.text.startswith("[") for line in lines):
        return [plain]
    head = lines[0].pieces if len(lines[0].pieces) > 1 else list(lines[0].squares)
    headed = len(lines) > 1 and _counts_columns(head)
    for heads in (1, 0) if headed else (0,):
        if numbered := _without_labels(lines[heads:], ruler):
            bare, sure = numbered
            if heads and len(head) != len(_cells(bare)[0].cells):
                continue
            if sure or (heads and len(head) != len(plain.rows[1].cells)):
                return [Table(_cells(bare))]
            taken = Table(_cells(bare), tr("the first column as row numbers"))
            left = plain._replace(doubt=tr("the first column as squares"))
            return [taken, left] if len(bare) >= _SURELY_COUNTING else [left, taken]
    if headed:
        body = _cells(lines[1:])
        if len(head) == len(body[0].cells):
            taken = Table(body, tr("line {line} as column numbers", line=lines[0].number))
            left = plain._replace(doubt=tr("line {line} as squares", line=lines[0].number))
            return [taken, left] if len(head) > _SURELY_COUNTING else [left, taken]
    return [plain]


def _counts_columns(pieces: list[str]) -> bool:
    return len(pieces) > 1 and any(
        all(piece in (str(n), str(n % 10), f"{n:02}") for n, piece in enumerate(pieces, first))
        for first in (0, 1)
    )


def _without_labels(lines: list[TypedLine], ruler: TypedLine | None) -> tuple[list[TypedLine], bool] | None:
    """If the rows are labelled in order: the rows alone, and whether the labels can be nothing else."""
    count = len(lines)
    orders = [[str(n) for n in range(first, first + count)] for first in (1, 0)]
    orders += [order[::-1] for order in orders] + [[column_name(n) for n in range(count)]]
    if ruler:
        width = len(ruler.pieces) if len(ruler.pieces) > 1 else len(ruler.squares)
        if all(len(line.squares) == width for line in lines):
            return None
        for order in orders:
            if all(line.squares[:-width].lower() == label for line, label in zip(lines, order, strict=True)):
                return [line_of(line.number, line.squares[-width:]) for line in lines], True
    matches = [match for line in lines if (match := LABEL.match(line.text))]
    labels = [match[1].lower().lstrip("0") or "0" for match in matches]
    if labels not in orders or (count == 1 and not ruler):
        return None
    rests = [match.string[match.end() :] for match in matches]
    if all(re.search(rf"[\s|]{match[1]}$", match.string) for match in matches) and count >= _SURELY_COUNTING:
        rests = [rest[: -len(match[1])] for rest, match in zip(rests, matches, strict=True)]
    bare = [line_of(line.number, rest) for line, rest in zip(lines, rests, strict=True)]
    # A label is set off from its row by something other than what parts the squares.
    set_off = all(match[2] not in line.text for match, line in zip(matches, bare, strict=True))
    sure = bool(ruler) or count > 9 or not labels[0].isdigit() or (set_off and len(bare[0].squares) > 1)
    return bare, sure


def _cells(lines: list[TypedLine]) -> list[GridRow]:
    """A cell is one character, unless the rows are an array of numbers."""
    pieces = [line.pieces for line in lines]
    every = {piece for row in pieces for piece in row}
    numbers = {piece: match[1] for piece in every if (match := _NUMBER.fullmatch(piece))}
    listed = "[" in lines[0].text and not re.search("[\"']", lines[0].text)
    is_array = listed or (len({len(row) for row in pieces}) == 1 and len(pieces[0]) > 1)
    if not is_array or any(len(piece) > 1 for piece in every - numbers.keys()):
        return [GridRow(line.number, line.squares) for line in lines]
    # Among other symbols a 9 is a slip. Among numbers alone, it stands for a covered square.
    numbers |= {piece: "09" for piece, number in numbers.items() if number == "9" and every <= numbers.keys()}
    return [
        GridRow(line.number, [numbers.get(piece, piece) for piece in row])
        for line, row in zip(lines, pieces, strict=True)
    ]
