"""Bytes into text, and other people's text made safe."""

import random

import pytest

from formats.samples import read_saved
from minewise.base.errors import InputError
from minewise.base.files import decode
from minewise.base.text import printable


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_a_grid_reads_the_same_in_every_encoding(encoding):
    rng = random.Random(1)
    for _ in range(100):
        symbols = rng.choice(["..*", "..012F?", "##12 ", "×12F" if encoding == "cp1252" else "■■12F"])
        rows = ("".join(rng.choices(symbols, k=rng.randint(1, 9))) for _ in range(rng.randint(1, 9)))
        text = rng.choice(["", "mines: 3\n", "“Año”\n"]) + "".join(f"{row}\n" for row in rows)
        assert decode(text.replace("\n", "\r\n").encode(encoding), "f") == text


def test_what_is_not_text_is_refused_by_name():
    with pytest.raises(InputError, match=r"a\.toml: this is not a text file"):
        decode(random.Random(1).randbytes(2001), "a.toml")


def test_a_replay_opens_whatever_code_page_names_its_player(tmp_path):
    head = b"Player: \x81\x8d\nWidth: 2\nHeight: 1\nMines: 1\nBoard:\n0*\nEvents:\n"
    assert read_saved(tmp_path, "a.rawvf", head + b"0.00 lc (5 5)\n0.10 lr (5 5)\n").layout == (".*",)


def test_only_harmful_and_invisible_characters_are_filtered():
    assert printable("a\x1b[1m\n\u202eb\u200b\ud800") == "a [1m b "
    assert printable("می\u200cخواهم 👩\u200d🏫\u00a0é") == "می\u200cخواهم 👩\u200d🏫\u00a0é"
