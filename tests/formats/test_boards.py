"""MBF, .mine, Mines game IDs and text grids."""

import random
import subprocess

import pytest

from formats.samples import LAYOUT, POSITION, random_layout, read_saved, refusal
from minewise.engine.game import Game
from minewise.engine.grid import around, mine_count
from minewise.storage.formats import read_text, write_layout, write_mbf, write_mine, write_position
from real_window import needs

MBF = bytes.fromhex("04 03 00 02 03 00 01 02")


def test_mbf_puts_width_and_x_first(tmp_path):
    assert write_mbf(LAYOUT) == MBF
    assert read_saved(tmp_path, "board.mbf", MBF).layout == LAYOUT


@pytest.mark.parametrize("name", ["board.abf", "BOARD.MBF", "download"])
def test_mbf_lists_mines_in_any_order_under_any_of_its_names(tmp_path, name):
    assert read_saved(tmp_path, name, MBF[:4] + MBF[6:] + MBF[4:6]).layout == LAYOUT


@pytest.mark.parametrize("text", ["0c 01 00 01 0b 00", "0C\t01 00 01\r\n0B  00\r\n"])
def test_mbf_as_hex_text(tmp_path, text):
    assert read_saved(tmp_path, "board.mbf", text).layout == ("...........*",)


def test_mbf_whose_bytes_are_all_white_space_or_printable_is_still_binary(tmp_path):
    assert read_saved(tmp_path, "board.mbf", b"  \x00\x01\n\t").layout[9][10] == "*"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (MBF[:3], "starts with four bytes"),
        (MBF[:-1], "2 mines take 8 bytes, not 7"),
        (MBF + b"\x00\x00", "2 mines take 8 bytes, not 10"),
        (MBF[:6] + MBF[4:6], "the mine at d1 is listed twice"),
        (MBF[:6] + b"\x04\x00", "the mine at e1 is off the board"),
        (b"\x04\x03\x00\x00", "no mines"),
        (b"\x01\x01\x00\x01\x00\x00", "no safe square"),
        (b"\x00\x03\x00\x01\x00\x00", "0 columns"),
    ],
)
def test_bad_mbf(tmp_path, data, cause):
    assert cause in refusal(tmp_path, "board.mbf", data)


def test_mine_position_both_ways(tmp_path):
    assert write_mine(("001F", "112?", "...."), 2) == "4x3x2\n001F\n112H\nHHHH\n"
    found = read_saved(tmp_path, "a.mine", "4x3x2\n001F\n112H\nHHHH\n")
    assert (found.position, found.mines, found.layout) == (POSITION, 2, None)


def test_mine_is_read_as_leniently_as_its_own_program_reads_it(tmp_path):
    assert read_saved(tmp_path, "a.mine", "4x3x2\n001OHH\n112?\nI\nnotes\n").position == POSITION


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("4x3x2\n001F\n112H\n", "cut short"),
        ("4x3x2\n001F\n112H\nHH", "cut short"),
        ("3x4x2\n001F\n112H\nHHHH\n", "line 1 must give the width first"),
        ("4x3x13\n001F\n112H\nHHHH\n", "13 mines do not fit in 12 squares"),
        ("4x300x2\n001F\n", "from 1 to 255"),
        ("hello\n", "WIDTHxHEIGHTxMINES"),
    ],
)
def test_bad_mine(tmp_path, text, cause):
    assert cause in refusal(tmp_path, "a.mine", text)


@pytest.mark.parametrize(
    "game_id", ["5x4:4,1,m5dd54", "5x4n3a:4,1,M5DD54", "5x4:4,1,u05001", "5x4:4,1,05001"]
)
def test_game_id_masked_or_plain(game_id):
    found = read_text(game_id, "pasted")
    assert (found.layout, found.opening) == ((".....", "*.*..", ".....", "....*"), (1, 4))


def test_game_id_whose_last_byte_is_part_padding():
    found = read_text("9n99:7,8,mc0d6254bc6da9d1f40490", "pasted")
    mines = [(r, c) for r, row in enumerate(found.layout) for c, square in enumerate(row) if square == "*"]
    assert mines == [(0, 2), (0, 5), (2, 1), (2, 5), (3, 7), (5, 3), (6, 0), (6, 2), (6, 4), (7, 5)]
    assert (found.mines, found.opening) == (10, (8, 7))


@needs("sgt-mines")
@pytest.mark.parametrize(("rows", "cols", "mines"), [(9, 9, 10), (7, 11, 12), (16, 30, 99)])
def test_game_ids_from_mines_itself(rows, cols, mines):
    command = ["sgt-mines", "--generate", "5", f"{cols}x{rows}n{mines}#1"]
    game_ids = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    assert len(game_ids) == 5
    for found in (read_text(game_id, "pasted") for game_id in game_ids):
        assert (len(found.layout), len(found.layout[0]), found.mines) == (rows, cols, mines)
        assert all(found.layout[r][c] == "." for r, c in around(found.opening, rows, cols))


@pytest.mark.parametrize(
    ("game_id", "cause"),
    [
        ("9x9n10#12345", "holds no mines yet"),
        ("9x9:r10,u,abc123", "holds no mines yet"),
        ("5x4:4,1,m5dd5", "has 4 digits, but its board needs 5"),
        ("5x4:4,1,m5dd5z", "not hexadecimal"),
        ("5x4:5,1,u05001", "off the board"),
        ("5x4:0,1,u05001", "is a mine"),
        ("99999x99999:u0", "from 1 to 255"),
    ],
)
def test_bad_game_id(tmp_path, game_id, cause):
    assert cause in refusal(tmp_path, "id.txt", game_id)


@pytest.mark.parametrize("seed", range(60))
def test_boards_and_positions_read_back_the_same(tmp_path, seed):
    rng = random.Random(seed)
    layout = random_layout(rng, rng.choice([4, 30]))
    assert read_saved(tmp_path, "a.mbf", write_mbf(layout)).layout == layout
    assert read_saved(tmp_path, "a.txt", write_layout(layout)).layout == layout
    game, mines = Game.from_layout(layout), mine_count(layout)
    for _ in range(rng.randrange(20)):
        row, col = rng.randrange(game.rows), rng.randrange(game.cols)
        (game.flag if layout[row][col] == "*" else game.reveal)(row, col)
    position = tuple(game.position())
    for name, write in (("a.txt", write_position), ("a.mine", write_mine)):
        found = read_saved(tmp_path, name, write(position, mines))
        assert (found.position, found.mines) == (position, mines)


def test_the_largest_board_reads_back(tmp_path):
    layout = ("*." * 127 + "*",) * 255
    assert read_saved(tmp_path, "a.mbf", write_mbf(layout)).layout == layout
    assert read_saved(tmp_path, "a.mbf", write_mbf(layout).hex(" ")).layout == layout
    assert read_saved(tmp_path, "a.txt", write_layout(layout)).layout == layout
