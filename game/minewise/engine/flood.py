"""How far a reveal spreads. The board is one integer with a bit a square, so a whole ring opens at once."""

from functools import lru_cache
from itertools import compress, count

_OPENABLE = bytes(b"01"[cell in b".?"] for cell in range(256))
_EMPTY = bytes(b"01"[cell in b"0"] for cell in range(256))
_IS_SET = bytes.maketrans(b"01", b"\0\1")


def _bits(squares: bytes | bytearray, table: bytes) -> int:
    return int(squares.translate(table)[::-1], 2)


@lru_cache(maxsize=32)
def _inner_columns(squares: int, cols: int) -> tuple[int, int]:
    """All but the first column, and all but the last. They keep a row from running into the next."""
    all_but_first = int(("1" * (cols - 1) + "0") * (squares // cols), 2)
    return all_but_first, all_but_first >> 1


def flood(starts: list[int], cells: bytearray, under: bytes, cols: int) -> list[int]:
    """The safe squares `starts`, then the others that open with them. Flags stop it."""
    if all(under[index] != ord("0") for index in starts):
        return starts
    not_first, not_last = _inner_columns(len(cells), cols)
    empty, ring = _bits(under, _EMPTY), sum(1 << index for index in starts)
    closed = at_first = _bits(cells, _OPENABLE) & ~ring
    while ring := ring & empty:
        ring |= (ring << 1 & not_first) | (ring >> 1 & not_last)
        ring = (ring | ring << cols | ring >> cols) & closed
        closed ^= ring
    opened = f"{at_first ^ closed:b}"[::-1].encode().translate(_IS_SET)
    return [*starts, *compress(count(), opened)]
