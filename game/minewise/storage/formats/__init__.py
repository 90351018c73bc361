"""Other people's boards, positions and replays. Readers raise `InputError` with a one-line reason."""

from minewise.storage.formats.codes import board_code, share_code
from minewise.storage.formats.grids import write_layout, write_position
from minewise.storage.formats.imported import Imported
from minewise.storage.formats.mbf import write_mbf
from minewise.storage.formats.mine import write_mine
from minewise.storage.formats.rawvf_writer import write_rawvf
from minewise.storage.formats.reading import (
    read_file,
    read_file_job,
    read_file_or_code,
    read_text,
    read_text_job,
)

__all__ = [
    "Imported",
    "board_code",
    "read_file",
    "read_file_job",
    "read_file_or_code",
    "read_text",
    "read_text_job",
    "share_code",
    "write_layout",
    "write_mbf",
    "write_mine",
    "write_position",
    "write_rawvf",
]
