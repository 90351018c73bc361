"""`minewise read IMAGE`: the position in a screenshot."""

import argparse
import json
import sys
from pathlib import Path

from minewise.base.errors import InputError
from minewise.base.files import read_bytes
from minewise.base.jobs import finish
from minewise.engine.grid import Grid, square_name
from minewise.engine.levels import LEVELS
from minewise.screenshot.files import MAX_PICTURE_BYTES, decode_picture
from minewise.screenshot.reading import Refusal, read_board_job
from minewise.storage.formats.grids import fits_job, write_position
from minewise.storage.formats.imported import plain

_USUAL_DENSITY = 0.18
_TOTALS_TRIED = 100


def run(args: argparse.Namespace) -> int:
    name = plain(args.image, 4096)
    picture = decode_picture(read_bytes(Path(args.image), MAX_PICTURE_BYTES), name)
    reading = finish(read_board_job(picture))
    if isinstance(reading, Refusal):
        raise InputError(f"{name}: {reading.reason}")
    if args.json:
        print(json.dumps({"position": reading.rows, "doubtful": reading.doubtful}))
        return 0
    total = _likely_total(reading.rows)
    print(write_position(reading.rows, total), end="")
    print(f"{name}: the total of {total} mines is a guess; correct it before you analyze", file=sys.stderr)
    if reading.doubtful:
        print(f"{name}: check", ", ".join(map(square_name, reading.doubtful)), file=sys.stderr)
    return 0


def _likely_total(position: Grid) -> int:
    """Guess the total of mines, which a picture does not show, as the one nearest the usual that fits."""
    sides, squares = sorted((len(position), len(position[0]))), "".join(position)
    standard = (level.mines for level in LEVELS.values() if [level.rows, level.cols] == sides)
    usual, flags = next(standard, round(len(squares) * _USUAL_DENSITY)), squares.count("F")
    totals = sorted(range(flags, flags + squares.count(".") + 1), key=lambda total: abs(total - usual))
    return next((total for total in totals[:_TOTALS_TRIED] if finish(fits_job(position, total))), totals[0])
