"""Share codes: a board and its opening, short enough to paste in a chat.

A code is `MW1`, a string of bits in Crockford's base 32, and a CRC-32 of both. People keep
codes for ever: a new layout of the bits needs a new version digit.
"""

import re
import zlib
from dataclasses import replace
from itertools import islice, pairwise
from urllib.parse import unquote

from minewise.base.errors import InputError
from minewise.base.i18n import tr
from minewise.base.jobs import Job
from minewise.engine.deal import deal_ordinary
from minewise.engine.grid import Grid, Square, layout_from
from minewise.engine.levels import Level, NumberedBoard
from minewise.storage.formats.imported import Imported, board_of, check_size
from minewise.storage.formats.typed import TypedLine

_PREFIX = "MW1"
_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOK_ALIKES = str.maketrans("OIL", "011")
CHECK_LENGTH = 7
_GROUP = 5
_START = re.compile(r"(?<![0-9A-Z])MW[0-9OIL]", re.IGNORECASE)
_PIECE = re.compile(r"[^\W_]+")
_MOST_STARTS, _MOST_PIECES = 8, 30_000
# Each kind of numbered board is a (no_guess, grade) pair. Their order is part of the format.
_DEALS = ((False, None), (True, None), (True, "easy"), (True, "patterns"), (True, "hard"))


def share_code(layout: Grid, opening: Square | None) -> str:
    """A code for any board. It lists the gaps between mines, Rice-coded."""
    squares = "".join(layout)
    mines = [index for index, square in enumerate(squares) if square == "*"]
    low = _low_bits(len(squares), len(mines))
    gaps = (mine - before - 1 for before, mine in pairwise([-1, *mines]))
    listed = "".join("1" * (gap >> low) + "0" + _bits(gap % (1 << low), low) for gap in gaps)
    return _code("0" + _header(len(layout), len(layout[0]), len(mines), opening) + listed)


def board_code(board: NumberedBoard, opening: Square) -> str:
    """A shorter code, for a board whose mines follow from its number.

    A Fair board has one more bit at the end. Earlier releases pass over it, and open the ordinary board.
    """
    level, size = board.level, board.number.bit_length()
    deal = _bits(board.opening_move, 1) + _bits(_DEALS.index((board.no_guess, board.grade)), 3)
    header = _header(level.rows, level.cols, level.mines, opening)
    return _code("1" + header + deal + _bits(size, 7) + _bits(board.number, size) + "1" * board.fair)


def has_code(lines: list[TypedLine]) -> bool:
    return bool(_START.search(_joined(lines)))


def read_code(lines: list[TypedLine]) -> Job[Imported]:
    text = _joined(lines)
    starts = islice(_START.finditer(text), _MOST_STARTS)
    if not (bodies := [body for start in starts if (body := _checked(text, start.start()))]):
        raise _mistyped()
    if not bodies[0].startswith(_PREFIX):
        raise InputError(tr("this share code comes from a newer version of Minewise"))
    found = yield from _read(_Bits("".join(_bits(_ALPHABET.index(c), 5) for c in bodies[0][len(_PREFIX) :])))
    several = len(set(bodies)) > 1
    return replace(found, notes=(tr("It holds several boards. Minewise took the first."),) * several)


def _joined(lines: list[TypedLine]) -> str:
    return unquote("\n".join(line.text for line in lines))


def _read(bits: "_Bits") -> Job[Imported]:
    numbered, rows, cols = bits.take(1), bits.take(8), bits.take(8)
    check_size(rows, cols)
    squares = rows * cols
    mines, opened = bits.take(squares.bit_length()), bits.take(squares.bit_length())
    opening = divmod(opened - 1, cols) if opened else None
    if numbered:
        return (yield from _dealt(bits, rows, cols, mines, opening))
    low = _low_bits(squares, mines)
    indexes = [-1]
    for _ in range(mines):
        indexes.append(indexes[-1] + 1 + (bits.ones() << low) + bits.take(low))
    if indexes[-1] >= squares:
        raise _mistyped()
    return board_of(layout_from(indexes[1:], rows, cols), opening)


class _Bits:
    def __init__(self, bits: str) -> None:
        self._bits, self._at = bits, 0

    def take(self, count: int) -> int:
        start, self._at = self._at, self._at + count
        if self._at > len(self._bits):
            raise _mistyped()
        return int(self._bits[start : self._at] or "0", 2)

    def marked(self) -> bool:
        """Whether a set bit follows, where there would otherwise be only padding."""
        return self._bits.startswith("1", self._at)

    def ones(self) -> int:
        count = 0
        while self.take(1):
            count += 1
        return count


def _dealt(bits: _Bits, rows: int, cols: int, mines: int, opening: Square | None) -> Job[Imported]:
    opening_move, deal, number = bits.take(1), bits.take(3), bits.take(bits.take(7))
    try:
        board = NumberedBoard(Level(rows, cols, mines), number, bool(opening_move), *_DEALS[deal])
    except (ValueError, IndexError):
        raise _mistyped() from None
    if opening is None or opening[0] >= rows:
        raise _mistyped()
    if not board.no_guess:
        fair = replace(board, fair=True) if bits.marked() else None
        return replace(board_of(deal_ordinary(board, opening), opening), fair=fair)
    from minewise.solver.errors import NoBoard
    from minewise.solver.noguess import no_guess_job

    try:
        return board_of((yield from no_guess_job(board, opening)), opening)
    except NoBoard:
        raise _mistyped() from None


def _checked(text: str, start: int) -> str:
    """Return the code that begins at `start`, without its check, or an empty string if there is none.

    Words may follow a code, and it may itself hold spaces and line breaks, so it ends where its check holds.
    """
    body, check, crc = [], "", 0
    for piece in islice(_PIECE.finditer(text, start), _MOST_PIECES):
        check += piece[0].upper().translate(_LOOK_ALIKES)
        if check.strip(_ALPHABET):
            break
        body.append(check[:-CHECK_LENGTH])
        check, crc = check[-CHECK_LENGTH:], zlib.crc32(body[-1].encode(), crc)
        if check == _spelt(crc):
            return "".join(body)
    return ""


def _mistyped() -> InputError:
    return InputError(tr("this share code is mistyped or incomplete"))


def _header(rows: int, cols: int, mines: int, opening: Square | None) -> str:
    size = (rows * cols).bit_length()
    opened = 0 if opening is None else opening[0] * cols + opening[1] + 1
    return _bits(rows, 8) + _bits(cols, 8) + _bits(mines, size) + _bits(opened, size)


def _low_bits(squares: int, mines: int) -> int:
    """How many bits of each gap are written out. The rest is counted in ones."""
    return max((squares // max(mines, 1)).bit_length() - 1, 0)


def _bits(value: int, count: int) -> str:
    return f"{value:0{count}b}" if count else ""


def _base32(bits: str) -> str:
    return "".join(_ALPHABET[int(bits[at : at + 5].ljust(5, "0"), 2)] for at in range(0, len(bits), 5))


def check_of(body: str) -> str:
    return _spelt(zlib.crc32(body.encode()))


def _spelt(crc: int) -> str:
    return _base32(_bits(crc, CHECK_LENGTH * 5))


def _code(bits: str) -> str:
    characters = _base32(bits)
    characters += check_of(_PREFIX + characters)
    return "-".join([_PREFIX, *(characters[at : at + _GROUP] for at in range(0, len(characters), _GROUP))])
