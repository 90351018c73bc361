"""Picture files: telling them from other files, holding them to limits, and decoding them."""

import io
import re
import struct

import pygame

from minewise.base.errors import InputError
from minewise.base.i18n import tr

MAX_PICTURE_BYTES = 32 * 1024 * 1024
MAX_PIXELS = 40_000_000

_DECODED = re.compile(rb"(?s)\x89PNG|\xff\xd8\xff|GIF8[79]a|BM.{4}\0{4}|RIFF.{4}WEBP")
_NOT_DECODED = re.compile(rb"(?s).{4}ftyp|II\*\0|MM\0\*")  # These are the signatures of HEIC, AVIF and TIFF.
_JPEG_FRAMES = set(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
_MOST_JPEG_SEGMENTS = 10_000


def looks_like_picture(data: bytes) -> bool:
    """Whether a file's first 16 bytes are those of a picture, even of a kind that only a browser decodes."""
    return bool(_DECODED.match(data) or _NOT_DECODED.match(data))


def check_limits(data: bytes, name: object) -> None:
    """Refuse a picture that is too long, declares too many pixels or is cut short, without decoding it."""
    if len(data) > MAX_PICTURE_BYTES:
        raise InputError(
            tr("{file}: larger than the limit of {size} KB", file=name, size=MAX_PICTURE_BYTES // 1024)
        )
    if _DECODED.match(data):
        try:
            width, height = _declared_size(data)
        except (struct.error, IndexError):
            raise _damaged(name) from None
        if abs(width * height) > MAX_PIXELS:
            limit = MAX_PIXELS // 1_000_000
            raise InputError(tr("{file}: larger than the limit of {size} megapixels", file=name, size=limit))
        if _is_cut(data):
            raise _damaged(name)


def decode_picture(data: bytes, name: object) -> pygame.Surface:
    check_limits(data, name)
    if not _DECODED.match(data):
        raise InputError(tr("{file}: this is not a PNG, JPEG, GIF, BMP or WebP picture", file=name))
    try:
        return pygame.image.load(io.BytesIO(data))
    except pygame.error:
        raise _damaged(name) from None


def _is_cut(data: bytes) -> bool:
    """Whether the file is cut short. A decoder would pad it, and it could pass for a smaller board."""
    if data.startswith(b"\xff\xd8"):
        return data.find(b"\xff\xd9", _jpeg_frame(data)) < 0
    if data.startswith(b"GIF"):
        return b"\0;" not in data[-64:]
    return data.startswith(b"\x89PNG") and b"IEND" not in data


def _damaged(name: object) -> InputError:
    return InputError(tr("{file}: this picture is cut short or damaged", file=name))


def _declared_size(data: bytes) -> tuple[int, ...]:
    """Read the two sides from the header, in either order, since pygame would decode the whole picture."""
    if data.startswith(b"\x89PNG"):
        return struct.unpack_from(">II", data, 16)
    if data.startswith(b"\xff\xd8"):
        return struct.unpack_from(">HH", data, _jpeg_frame(data) + 5)
    if data.startswith(b"GIF"):
        return struct.unpack_from("<HH", data, 6)
    if data.startswith(b"BM"):
        return struct.unpack_from("<HH" if data[14] == 12 else "<ii", data, 18)
    if data[12:16] == b"VP8 ":
        return tuple(side & 0x3FFF for side in struct.unpack_from("<HH", data, 26))
    start, bits = (21, 14) if data[12:16] == b"VP8L" else (24, 24)
    packed = int.from_bytes(data[start : start + 6], "little")
    return packed % 2**bits + 1, (packed >> bits) % 2**bits + 1


def _jpeg_frame(data: bytes) -> int:
    """Where the segment with a JPEG's size starts, or the file's end if it has none."""
    at = 2
    for _ in range(_MOST_JPEG_SEGMENTS):
        if data[at] != 0xFF:
            break
        if data[at + 1] in _JPEG_FRAMES:
            return at
        at += 1 if data[at + 1] == 0xFF else 2 + int.from_bytes(data[at + 2 : at + 4])
    return len(data)
