"""Game IDs of Simon Tatham's Mines, such as `5x4:4,1,m5dd54`."""

import hashlib
import re
from dataclasses import replace
from urllib.parse import unquote

from minewise.base.errors import InputError
from minewise.base.i18n import tr
from minewise.engine.grid import split_rows
from minewise.storage.formats.imported import Imported, board_of, check_size
from minewise.storage.formats.typed import TypedLine

_ID = re.compile(
    r"(?<![0-9a-z])(?P<width>[0-9]{1,9})(?:x(?P<height>[0-9]{1,9}))?(?:n[0-9]{1,9})?a?(?:[xy][0-9]{1,9}){0,2}"
    r"(?:#(?P<seed>[0-9a-z]++)|:(?P<description>(?:[0-9a-z]++(?:,(?=[0-9a-z]))?)*))",
    re.IGNORECASE | re.ASCII,
)
_DESCRIPTION = re.compile(r"(?:([0-9]{1,9}),([0-9]{1,9}),)?([mu]?)([0-9a-f]*)")
_WRAPPED = re.compile(r"[ \t]*+\n[> \t]*+([0-9a-f]++)(?![0-9a-z])", re.IGNORECASE)


def find_ids(lines: list[TypedLine]) -> list[re.Match[str]]:
    """Wherever they stand: alone, in a sentence or in a link."""
    text = unquote("\n".join(line.text for line in lines))
    # Without its height or its opening, an ID among words could be a time of day.
    return [
        found
        for found in _ID.finditer(text)
        if (found["height"] and (found["seed"] or found["description"]))
        or re.fullmatch(r"\d+,\d+,[mu]\w+", found["description"] or "")
        or (found.end() == len(text) and text[: found.start()][-1:] in ("", "\n", "#"))
    ]


def read_id(lines: list[TypedLine]) -> Imported:
    found, *others = find_ids(lines)
    several = any(other[0] != found[0] for other in others)
    return replace(_read(found), notes=(tr("It holds several boards. Minewise took the first."),) * several)


def _read(found: re.Match[str]) -> Imported:
    if found["description"] is None or found["description"].lower().startswith("r"):
        raise InputError(tr("this game ID holds no mines yet: open a square in Mines, then copy its Game ID"))
    cols, rows = int(found["width"]), int(found["height"] or found["width"])
    check_size(rows, cols)
    description = _DESCRIPTION.fullmatch(found["description"].lower())
    if description is None:
        raise InputError(tr("the part of this game ID after the colon is not hexadecimal"))
    x, y, mode, digits = description.groups()
    squares = rows * cols
    length, end = (squares + 3) // 4, found.end()
    while len(digits) < length and (more := _WRAPPED.match(found.string, end)):  # Mail has wrapped it.
        digits, end = digits + more[1].lower(), more.end()
    if len(digits) != length:
        raise InputError(
            tr(
                "this game ID has {found} digits, but its board needs {length}",
                found=len(digits),
                length=length,
            )
        )
    bitmap = bytes.fromhex(digits + "0" * (length % 2))
    if mode == "m":
        bitmap = _unmask(bitmap, squares)
    bits = f"{int.from_bytes(bitmap):0{len(bitmap) * 8}b}"[:squares]
    layout = split_rows(bits.replace("1", "*").replace("0", "."), cols)
    return board_of(layout, None if x is None else (int(y), int(x)))


def _unmask(bitmap: bytes, squares: int) -> bytes:
    half = len(bitmap) // 2
    second = bytearray(_masked(bitmap[half:], bitmap[:half]))
    second[-1] &= 0xFF << (-squares % 8)
    return _masked(bitmap[:half], bytes(second)) + second


def _masked(target: bytes, seed: bytes) -> bytes:
    blocks = range(len(target) // 20 + 1)
    mask = b"".join(hashlib.sha1(b"%b%d" % (seed, n), usedforsecurity=False).digest() for n in blocks)
    return bytes(a ^ b for a, b in zip(target, mask, strict=False))
