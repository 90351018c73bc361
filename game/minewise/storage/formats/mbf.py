"""MBF boards: width, height, a two-byte mine count, then x and y for each mine. Also as hex text."""

import re
import struct
from itertools import dropwhile

from minewise.base.errors import InputError
from minewise.base.i18n import tr
from minewise.engine.grid import Grid, layout_from, square_name
from minewise.storage.formats.imported import Imported, board_of, check_size
from minewise.storage.formats.typed import TypedLine, has_words

_HEADER = struct.Struct(">BBH")
# Python before 3.11.5, as in Debian 12, mismatches a group that is repeated with `*+`.
_HEX_LINE = re.compile(r"(?:[0-9a-f]{2}\s++)*[0-9a-f]{1,2}", re.IGNORECASE)


def write_mbf(layout: Grid) -> bytes:
    mines = [bytes((x, y)) for y, row in enumerate(layout) for x, square in enumerate(row) if square == "*"]
    return _HEADER.pack(len(layout[0]), len(layout), len(mines)) + b"".join(mines)


def is_mbf(data: bytes) -> bool:
    """The format has no signature, so its length must do."""
    if len(data) < _HEADER.size:
        return False
    width, height, count = _HEADER.unpack_from(data)
    return bool(len(data) == _HEADER.size + 2 * count and 0 < count <= width * height)


def read_mbf(data: bytes) -> Imported:
    if len(data) < _HEADER.size:
        raise InputError(tr("it is cut short: an MBF board starts with four bytes"))
    width, height, count = _HEADER.unpack_from(data)
    if len(data) != (length := _HEADER.size + 2 * count):
        text = tr(
            "it is cut short or is no MBF board: {mines} mines take {length} bytes, not {found}",
            mines=count,
            length=length,
            found=len(data),
        )
        raise InputError(text)
    check_size(height, width)
    mines: set[int] = set()
    for x, y in struct.iter_unpack("BB", data[_HEADER.size :]):
        if x >= width or y >= height:
            raise InputError(tr("the mine at {square} is off the board", square=square_name((y, x))))
        if y * width + x in mines:
            raise InputError(tr("the mine at {square} is listed twice", square=square_name((y, x))))
        mines.add(y * width + x)
    return board_of(layout_from(mines, height, width))


def hex_words(lines: list[TypedLine]) -> list[str]:
    """The bytes of an MBF board in hex, below any title. Empty if the text is something else."""
    body = list(dropwhile(lambda line: has_words(line) and not _HEX_LINE.fullmatch(line.text), lines))
    if not all(_HEX_LINE.fullmatch(line.text) for line in body):
        return []
    words = [word for line in body for word in line.text.split()]
    return words if len(words) >= _HEADER.size and all(len(word) == 2 for word in words[:-1]) else []


def read_hex(lines: list[TypedLine]) -> Imported:
    words = hex_words(lines)
    return read_mbf(bytes.fromhex("".join(word for word in words if len(word) == 2)))
