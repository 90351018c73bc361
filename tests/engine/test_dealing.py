"""Board numbers are for ever: the expected values here must never be changed."""

import hashlib
from collections import Counter

import pytest

from minewise import deal
from minewise.engine.deal import deal_in_view
from minewise.engine.levels import LEVELS, NumberedBoard
from minewise.engine.rng import Rng


def digest(layout):
    return hashlib.sha256("".join(layout).encode()).hexdigest()[:16]


def test_the_generator_is_splitmix64():
    rng = Rng()
    assert [rng.next(), rng.next()] == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]


def test_beginner_board_one():
    assert deal(9, 9, 10, 1, (4, 4)) == [
        ".*.....*.",
        ".........",
        "...*...*.",
        "*.......*",
        ".........",
        "*.....*.*",
        ".........",
        ".........",
        "...*.....",
    ]


@pytest.mark.parametrize(
    "rows, cols, mines, number, opening, opening_move, expected",
    [
        (16, 16, 40, 0, (0, 0), True, "fb779f81f4a81f7c"),
        (16, 30, 99, 1234567, (8, 15), True, "6ee226dfb5e308b8"),
        (16, 30, 99, 1234567, (8, 15), False, "fc23f16eaa1ca4e4"),
        (100, 100, 2000, 18446744073709551615, (99, 0), True, "caaa4cf67232aeab"),
        (9, 9, 73, 5, (4, 4), True, "7a0b2eab87207ea3"),
        (2, 2, 3, 9, (1, 0), True, "1b4231b606c0bcc7"),
    ],
)
def test_frozen_boards(rows, cols, mines, number, opening, opening_move, expected):
    assert digest(deal(rows, cols, mines, number, opening, opening_move=opening_move)) == expected


def test_a_frozen_learning_mode_board_moves_only_the_mine_under_the_opening():
    board = NumberedBoard(LEVELS["beginner"], 1)
    seen = "".join(deal_in_view(board))
    assert digest(seen) == "bb642d3e015c9c76"
    assert "".join(deal_in_view(board, divmod(seen.index("."), 9))) == seen
    moved = "".join(deal_in_view(board, divmod(seen.index("*"), 9)))
    assert moved[seen.index("*")] == "."
    assert sum(before != after for before, after in zip(seen, moved, strict=True)) == 2


def test_every_square_outside_the_opening_is_a_mine_about_equally_often():
    boards = ("".join(deal(9, 9, 10, number, (4, 4))) for number in range(20_000))
    counts = Counter(index for board in boards for index, square in enumerate(board) if square == "*")
    assert set(range(81)) - set(counts) == {30, 31, 32, 39, 40, 41, 48, 49, 50}
    expected = 20_000 * 10 / 72
    assert all(abs(count - expected) < 4.5 * expected**0.5 for count in counts.values())


def test_every_allowed_layout_is_about_equally_likely():
    counts = Counter(tuple(deal(2, 3, 2, number, (0, 0), opening_move=False)) for number in range(10_000))
    assert len(counts) == 10
    assert all(880 < count < 1120 for count in counts.values())


@pytest.mark.parametrize("mines, area_is_clear", [(72, True), (73, False), (80, False)])
def test_a_dense_board_keeps_the_area_clear_only_where_there_is_room(mines, area_is_clear):
    layout = deal(9, 9, mines, 3, (4, 4))
    assert layout[4][4] == "." and "".join(layout).count("*") == mines
    assert ([row[3:6] for row in layout[3:6]] == ["..."] * 3) == area_is_clear


def test_without_opening_move_only_the_square_itself_is_kept_clear():
    layouts = [deal(9, 9, 10, number, (0, 0), opening_move=False) for number in range(200)]
    assert all(layout[0][0] == "." for layout in layouts)
    assert any(layout[0][1] == "*" for layout in layouts)
