"""Grids as people really type and save them give the clean file's result, or say why not."""

import codecs
from dataclasses import replace

import pytest

from formats.samples import LAYOUT, POSITION, read_saved, refusal
from minewise.storage.formats import share_code, write_layout, write_mine, write_position

GRIDS = {
    "layout.txt": write_layout(LAYOUT),
    "position.txt": write_position(POSITION, 2),
    "position.mine": write_mine(POSITION, 2),
}
LINES = {
    "hex.mbf": "04 03 00 02 03 00 01 02\n",
    "id.txt": "5x4:4,1,m5dd54\n",
    "code.txt": share_code(LAYOUT, (0, 0)) + "\n",
}
HABITS = {
    "title": lambda text: "My hard board\n" + text,
    "title with figures": lambda text: "Puzzle 12, from 3.4.2021:\n=====\n" + text,
    "comment": lambda text: "# saved for Ana\n\n" + text,
    "blank lines": lambda text: "\n\n" + text.replace("\n", "\n \n"),
    "indented": lambda text: "".join(f"  \t{line}" for line in text.splitlines(keepends=True)),
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "no last newline": str.rstrip,
    "upper case": str.upper,
    "lower case": str.lower,
    "code fence": lambda text: f"```\n{text}```\n",
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "old mac": lambda text: text.replace("\n", "\r"),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "utf-16 unmarked": lambda text: text.encode("utf-16-le"),
    "ansi title": lambda text: f"Posición difícil\n{text}".encode("cp1252"),
    "ellipses": lambda text: text.replace("...", "…"),
}


def same(tmp_path, name, typed, clean):
    return replace(read_saved(tmp_path, name, typed), name=name) == read_saved(tmp_path, name, clean)


@pytest.mark.parametrize("habit", HABITS)
@pytest.mark.parametrize(("name", "clean"), (GRIDS | LINES).items(), ids=list(GRIDS | LINES))
def test_ways_of_saving(tmp_path, name, clean, habit):
    assert same(tmp_path, name, HABITS[habit](clean), clean)


@pytest.mark.parametrize("gap", [" ", "  ", "\t", ",", ", ", ";", " | ", "\u00a0"])
@pytest.mark.parametrize(("name", "clean"), GRIDS.items(), ids=list(GRIDS))
def test_gaps_between_squares(tmp_path, name, clean, gap):
    lines = (line if "x" in line or ":" in line else gap.join(line) for line in clean.splitlines())
    assert same(tmp_path, name, "\n".join(lines), clean)


@pytest.mark.parametrize(
    "text",
    [
        "Mines = 2\n001F\n112.\n....",
        "mines: 2\n1 001F\n2 112.\n3 ....",
        "mines: 2\nRow 1: 0 0 1 F\nRow 2: 1 1 2 #\nRow 3: # # # #",
        "mines: 2\n  1 2 3 4\nA 0 0 1 F\nB 1 1 2 x\nC x x x x",
        "mines: 2\n+---------+\n| 0 0 1 F |\n| 1 1 2 - |\n| - - - - |\n+---------+",
        "mines = 2\nboard = [[0, 0, 1, 11], [1, 1, 2, 10], [10, 10, 10, 10]]",
        "mines: 2\narray([[ 0.,  0.,  1., 11.],\n [ 1.,  1.,  2., 10.],\n [10., 10., 10., 10.]])",
        'mines: 2\n["001F", "112.", "...."]',
        "4x3x2\nMy puzzle\n  abcd\n1 001F\n2 112H\n3 HHHH\nWhat next?",
        "mines 2\n001F\n112.\n....",
        "mines: 2\n  a b c d\n1 0 0 1 F\n2 1 1 2 .\n3 . . . .",
        "mines: 2\nABCD\n001F\n112.\n....",
        "2 mines\n001F\n112.\n....",
        "Total mines: 2\n001F\n112.\n....",
        "minas: 2\n001F\n112.\n....",
        "mines: 2\nMy puzzle\n001F\n112.\n....\nWhat next?",
        "001F\n112.\n....\nmines: 2",
        "No. 7\nmines: 2\n001F\n112.\n....",
        'mines: 2\n["001F",\n "112.",\n "...."]',
    ],
)
def test_ways_of_writing_a_position(tmp_path, text):
    found = read_saved(tmp_path, "a.txt", text)
    assert (found.position, found.mines, found.notes) == (POSITION, 2, ())


def test_a_position_with_nothing_open_is_no_layout(tmp_path):
    assert read_saved(tmp_path, "a.txt", "mines: 1\n..\n..").position == ("..", "..")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("001F\n112.\n....", "needs a line with its mine total"),
        ("mines: 2\n001F\n112\n....", "line 3 has 3 squares, but other rows have 4"),
        ("mines: 2\n001F\n112.\n..", "line 4 has 2 squares"),
        ("mines: 2\n0o1F\n112.\n....", "line 2: 'o' is not a square"),
        ("mines: 2\n001F\n112.\n..9.", "line 4: '9' is not a square"),
        ("mines: 2\n001F\n112.\nHHHH", "line 4: 'H' and '.' cannot both"),
        ("mines: 2\n####\n112.\n001F", "line 3: '.' and '#' cannot both"),
        ("mines: 2\n001F\n112.\n----", "line 4: '-' and '.' cannot both"),
        ("mines: 2\n001F\n112.\n....\nmines: 3", "line 5 gives a second mine total"),
        ("001F\nmines: 2\n112.\n....", "rows both above and below"),
        ("mines: 2\nGGGG\n112.\n001F", "line 2: 'G' is not a square"),
        ("mines: 2\n++++\n1121\n0000", "line 2: '+' is not a square"),
        ("mines: 2\n001F\n112.\n....  <- stuck here", "line 4: '<' is not a square"),
        ("mines: 2\ntop: . . . .\n1 1 2 .\n0 0 1 F", "line 2: 't' is not a square"),
        ("mines: 2\n1,,1\n2,,2", "line 2 has an empty cell"),
        ("mines: 2\n[[1, 10, 10],\n [1, 10]]", "line 3 has 2 squares"),
        ("mines: 2\n[[1, 10, 10],\n [1, 10, 42]]", "line 3: '42' is not a square"),
        ("rows: 4\nmines: 2\n001F\n112.\n....", "line 1 says “rows:4”, but the board has 3 rows"),
        ("mines: 3\n...*\n....\n.*..", "it states 3 mines, but the board has 2"),
        ("mines: 2\n", "no rows"),
        ("....\n....", "needs a line with its mine total"),
        ("*" + "." * 255, "256 columns"),
    ],
)
def test_an_unclear_grid_is_refused_with_its_place_and_cause(tmp_path, text, cause):
    assert cause in refusal(tmp_path, "a.txt", text)
