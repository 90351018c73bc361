"""Ways to spoil a file, and to mend its checksums afterwards."""

import re
import zlib
from collections.abc import Sequence
from random import Random

from minewise.storage.formats import codes

_TOKEN = re.compile(rb'"[^"\n]*"|-?[0-9][0-9.]*|\w+|\[[^\[\]\n]*\]|\{[^{}\n]*\}')
_ODD_VALUES = [
    *b"0 1 -1 2 8 9 255 256 65536 0.5 1e308 1e999 NaN nan inf -0.0 null true false 1979-05-27".split(),
    *b'[] {} [[]] [0] [0,0] [""] {"a":1} {a=1}'.split(),
    *rb'"" "a1" "zz999" "*" "\u0000" "\ud800" "\n" "{x}" "{" "../x" "9999-12-31"'.split(),
    *(
        text.encode()
        for text in ("²", "٣", '"²"', '"a٣"', '"İß"', "\ufeff", "\u2028", "\x1b[2J", "\0", "\r", "\n")
    ),
    str(2**64).encode(),
    b"9" * 400,
    b"9" * 5000,
    b'"' + b"x" * 5000 + b'"',
    b"[" * 40 + b"]" * 40,
]


def damaged(data: bytes, others: Sequence[bytes], rng: Random) -> bytes:
    for _ in range(rng.choice((1, 1, 1, 2, 3, 8))):
        data = rng.choice((_retoken, _retoken, _retoken, _reline, _rebyte))(data, rng.choice(others), rng)
    if rng.random() < 0.02:
        return data.decode(errors="replace").encode(
            rng.choice(("utf-16", "utf-16-be", "utf-32", "utf-8-sig"))
        )
    return data


def _retoken(data: bytes, other: bytes, rng: Random) -> bytes:
    """Swap a value for an odd one, or for one that is right somewhere else."""
    token = _TOKEN.search(data, rng.randrange(len(data) + 1))
    if rng.random() < 0.8 and (tokens := list(_TOKEN.finditer(data))):
        token = rng.choice(tokens)
    value = rng.choice(rng.choice((_ODD_VALUES, _TOKEN.findall(other) or _ODD_VALUES)))
    return data[: token.start()] + value + data[token.end() :] if token else data + value


def _reline(data: bytes, other: bytes, rng: Random) -> bytes:
    lines = data.split(b"\n")
    at = rng.randrange(len(lines))
    borrowed = rng.choice(other.split(b"\n"))
    lines[at : at + 1] = rng.choice(([], [lines[at]] * 2, [borrowed], [borrowed, lines[at]]))
    return b"\n".join(lines)


def _rebyte(data: bytes, other: bytes, rng: Random) -> bytes:
    at = rng.randrange(len(data) + 1)
    if rng.random() < 0.15:
        return data[:at]
    new = rng.choice((b"", rng.randbytes(1), bytes(rng.choices(other)), bytes(rng.choices(other, k=9))))
    return data[:at] + new + data[at + rng.choice((0, 1, 1, 1, 5)) :]


def reseal_journal(data: bytes) -> bytes:
    def sealed(line: re.Match[bytes]) -> bytes:
        return b'["%08x",%s]' % (zlib.crc32(line[1]), line[1])

    return re.sub(rb'(?m)^\["[0-9a-f]{8}",(.*)\]$', sealed, data)


def reseal_code(data: bytes) -> bytes:
    symbols = re.sub(r"[^0-9A-HJKMNP-TV-Z]", "", data.decode(errors="replace").upper())
    body = symbols[: -codes.CHECK_LENGTH]
    return (body + codes.check_of(body)).encode()
