"""Picture files for the fuzzer: sound ones, and ones at and past the limits."""

import struct
import zlib
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame

import pictures
from minewise.base.errors import InputError
from minewise.base.files import read_bytes
from minewise.base.jobs import finish
from minewise.engine.grid import POSITION_CHARACTERS, measure
from minewise.screenshot.files import MAX_PICTURE_BYTES, decode_picture
from minewise.screenshot.reading import Refusal, read_board_job

_PNG = b"\x89PNG\r\n\x1a\n"


def read_picture(path: Path) -> None:
    reading = finish(read_board_job(decode_picture(read_bytes(path, MAX_PICTURE_BYTES), path.name)))
    if isinstance(reading, Refusal):
        raise InputError(f"{path.name}: {reading.reason}")
    measure(reading.rows, POSITION_CHARACTERS, "position")
    assert all(
        0 <= row < len(reading.rows) and 0 <= col < len(reading.rows[0]) for row, col in reading.doubtful
    )


def sound() -> list[bytes]:
    return [pictures.encoded(_board(6, 7, 18), kind) for kind in ("png", "jpg", "bmp")]


def reseal_png(data: bytes) -> bytes:
    """Give each chunk of a damaged PNG its right checksum."""
    if not data.startswith(_PNG):
        return data
    chunks, at = [_PNG], len(_PNG)
    while at + 12 <= len(data):
        end = at + 8 + int.from_bytes(data[at : at + 4])
        chunks.append(_chunk(data[at + 4 : end]))
        at = end + 4
    return b"".join(chunks)


def black_png(width: int, height: int, bits: int = 8) -> bytes:
    """A PNG with an alpha channel, made without ever holding its pixels."""
    packer, line = zlib.compressobj(1), bytes(1 + width * bits // 2)
    pixels = b"".join(packer.compress(line) for _ in range(height)) + packer.flush()
    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, bits, 6, 0, 0, 0)
    return _PNG + _chunk(header) + _chunk(b"IDAT" + pixels) + _chunk(b"IEND")


def _chunk(body: bytes) -> bytes:
    return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))


def _board(rows: int, cols: int, size: int) -> pygame.Surface:
    pygame.font.init()
    return pictures.in_made_up_look(pictures.position(1, rows, cols), 2, size)


def _enlarged(kind: str) -> bytes:
    return pictures.encoded(pygame.transform.scale(_board(16, 30, 20), (8000, 5000)), kind)


PAST_LIMITS: dict[str, Callable[[], bytes]] = {
    "too large": lambda: black_png(1, 1) + bytes(MAX_PICTURE_BYTES),
    "too many pixels": partial(black_png, 8000, 5001),
}
WITHIN_LIMITS: dict[str, Callable[[], bytes]] = {
    "most pixels": partial(_enlarged, "png"),
    "most pixels in a JPEG": partial(_enlarged, "jpg"),
    "deepest pixels": partial(black_png, 8000, 5000, 16),
    "widest": partial(black_png, 250_000, 160),
    "widest that is searched": partial(black_png, 30_000, 1333),
    "tallest that is searched": partial(black_png, 1333, 30_000),
    "most squares": lambda: pictures.encoded(_board(100, 100, 15), "jpg"),
}
