"""Files that are no board at all."""

import os

import pytest

from formats.samples import LAYOUT, POSITION, read_saved, refusal
from minewise.base.errors import InputError
from minewise.base.i18n import set_language
from minewise.storage.formats import read_file, read_text, write_layout, write_mbf, write_mine
from minewise.storage.formats.reading import MAX_BYTES


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", "", "it is empty"),
        ("a.avf", " \r\n", "it is empty"),
        ("a.txt", "Dear Ana, the board is attached", "no board, position, replay or share code"),
        ("a.png", b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "no board, position, replay or share code"),
        ("a.json", '{"name": "other"}', "not a Minewise replay"),
        ("a.mine", write_mbf(LAYOUT), "this is an MBF board, so its name should end in .mbf, not .mine"),
        ("a.mbf", write_mine(POSITION, 2), "this is a .mine position"),
        ("a.avf", write_layout(LAYOUT), "this is a text grid"),
        ("a.txt", "." * 600_000, "limit of 524288 characters"),
        ("a.txt", ".\n" * 40_001, "limit of 40000 lines"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_the_reason_is_one_line(tmp_path, name, content, cause):
    assert cause in refusal(tmp_path, name, content)


def test_a_huge_file_is_refused_unread(tmp_path):
    with (tmp_path / "a.avf").open("wb") as file:
        file.truncate(MAX_BYTES * 8)
    with pytest.raises(InputError, match=r"a\.avf: larger than the limit of 8192 KB"):
        read_file(tmp_path / "a.avf")


def test_a_huge_paste_is_refused():
    with pytest.raises(InputError, match="pasted: larger than the limit"):
        read_text("." * (MAX_BYTES + 1), "pasted")


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="there are no named pipes here")
def test_a_folder_or_pipe_is_refused(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for path in (tmp_path, tmp_path / "pipe"):
        with pytest.raises(InputError, match="not an ordinary file"):
            read_file(path)


@pytest.mark.skipif(os.name == "nt", reason="Windows allows no such name")
def test_a_files_name_is_shown_as_text(tmp_path):
    assert read_saved(tmp_path, "<b>\x1b[2J\n{x}.txt", ".*").name == "<b> [2J {x}.txt"
    with pytest.raises(InputError) as caught:
        read_file(tmp_path / "no\nsuch\x1b[2J")
    assert str(caught.value).endswith("no such [2J: there is no such file")


def test_reasons_are_translated(tmp_path):
    set_language("es")
    assert refusal(tmp_path, "a.txt", "") == "está vacío"
