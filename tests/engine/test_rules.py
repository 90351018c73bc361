import random

import pytest

from minewise import Game, bbbv
from minewise.engine.grid import around
from minewise.engine.levels import LEVELS, Level
from minewise.engine.moves import Move

# One opening on the left, and a column that the mines wall off.
WALL = ["...*.", ".....", "...*."]


def played(layout, *moves):
    game = Game.from_layout(layout)
    for kind, row, col in moves:
        game.play(Move(kind, row, col))
    return game


def test_the_three_levels():
    assert [tuple(vars(level).values()) for level in LEVELS.values()] == [
        (9, 9, 10),
        (16, 16, 40),
        (16, 30, 99),
    ]


@pytest.mark.parametrize("text", ["2x2/1", "2x2/3", "100x100/9999", " 9 X 30 / 5 ", "EXPERT"])
def test_custom_sizes_at_the_limits_are_allowed(text):
    assert Level.parse(Level.parse(text).name) == Level.parse(text)


@pytest.mark.parametrize("text", ["1x9/1", "101x9/1", "9x9/0", "9x9/81", "9x9", "hard", ""])
def test_custom_sizes_past_the_limits_are_refused(text):
    with pytest.raises(ValueError, match=r"must be|is not"):
        Level.parse(text)


def test_a_number_counts_eight_neighbours_and_the_board_does_not_wrap():
    assert played(["***", "*.*", "***"], ("reveal", 1, 1)).position()[1] == ".8."
    assert played(["*...", "...."], ("reveal", 0, 3)).position() == [".100", ".100"]


def test_a_flood_passes_question_marks_and_leaves_flags():
    game = played(WALL, ("cycle", 0, 1), ("cycle", 0, 1), ("flag", 2, 0), ("reveal", 0, 0))
    assert game.position() == ["001..", "002..", "F01.."]


def test_a_flag_left_by_a_flood_can_come_off_and_the_game_be_won():
    game = played(["....", "...*"], ("flag", 0, 0), ("reveal", 1, 0), ("reveal", 0, 3))
    assert game.status == "playing"
    game.flag(0, 0)
    game.reveal(0, 0)
    assert game.status == "won"


def test_a_flag_blocks_a_reveal_and_an_open_square_takes_no_flag():
    game = played(WALL, ("flag", 0, 3), ("reveal", 0, 3), ("reveal", 0, 2), ("flag", 0, 2))
    assert (game.position()[0], game.status, game.moves_made) == ("..1F.", "playing", 2)


def test_the_counter_goes_below_zero_and_ignores_question_marks():
    game = played(WALL, *(("flag", 0, col) for col in range(3)))
    assert (game.mines_left, game.status) == (-1, "ready")
    game.play(Move("cycle", 0, 0))
    assert (game.at((0, 0)), game.mines_left) == ("?", 0)
    game.play(Move("cycle", 0, 0))
    assert game.at((0, 0)) == "."


def test_a_question_mark_protects_nothing():
    assert played(WALL, ("cycle", 0, 3), ("cycle", 0, 3), ("reveal", 0, 3)).status == "lost"


def test_a_chord_opens_the_unflagged_neighbours():
    game = played(WALL, ("reveal", 0, 0), ("flag", 0, 3), ("chord", 0, 2))
    assert game.position() == ["001F.", "0022.", "001.."]


def test_a_chord_on_a_misplaced_flag_explodes():
    game = played(WALL, ("reveal", 0, 0), ("flag", 1, 3), ("chord", 0, 2))
    assert (game.status, game.exploded) == ("lost", (3,))
    assert game.position() == ["001*.", "002F.", "001*."]


@pytest.mark.parametrize(
    "before, square",
    [
        ([], (0, 0)),  # a zero
        ([], (0, 4)),  # a covered square
        ([], (0, 2)),  # too few flags
        ([("flag", 0, 3), ("flag", 1, 3)], (0, 2)),  # too many
        ([("flag", 0, 3), ("reveal", 1, 3)], (0, 2)),  # nothing left to open
    ],
)
def test_a_chord_that_does_nothing_is_no_step(before, square):
    game = played(WALL, ("reveal", 0, 0), *before)
    position, steps = game.position(), game.moves_made
    game.chord(*square)
    assert (game.position(), game.moves_made) == (position, steps)


def test_open_remaining_wins_with_right_flags_and_loses_with_a_wrong_one():
    opening = [("reveal", 0, 0), ("flag", 0, 3)]
    assert played(WALL, *opening, ("sweep", 0, 0)).moves_made == 2
    assert played(WALL, *opening, ("flag", 2, 3), ("sweep", 0, 0)).status == "won"
    assert played(WALL, *opening, ("flag", 1, 3), ("sweep", 0, 0)).status == "lost"


def test_flagging_every_mine_does_not_win_and_flags_are_optional():
    assert played(WALL, ("reveal", 0, 0), ("flag", 0, 3), ("flag", 2, 3)).status == "playing"
    assert played(["..*"], ("reveal", 0, 0)).status == "won"


def test_a_chord_that_opens_a_mine_and_the_last_unflagged_safe_square_loses():
    game = played([".*.", "..."], ("reveal", 1, 0), ("reveal", 1, 1), ("reveal", 1, 2), ("flag", 0, 0))
    game.chord(1, 1)
    assert (game.status, game.position()) == ("lost", ["F*1", "111"])


@pytest.mark.parametrize("ending", [("reveal", 0, 3), ("sweep", 0, 0)])
def test_a_finished_board_takes_no_move(ending):
    flags = [("flag", 0, 3), ("flag", 2, 3)] if ending[0] == "sweep" else []
    game = played(WALL, ("reveal", 0, 0), *flags, ending)
    position = game.position()
    for kind in ("reveal", "flag", "cycle", "chord"):
        for index in range(15):
            assert game.play(Move(kind, *divmod(index, 5))) is None
    assert game.finished and game.position() == position


def test_undo_restores_an_ending_and_a_new_move_drops_the_redo_steps():
    game = played(WALL, ("reveal", 0, 0), ("reveal", 0, 3))
    game.undo()
    assert (game.status, game.position()[0]) == ("playing", "001..")
    game.redo()
    assert game.status == "lost"
    game.undo()
    game.flag(0, 3)
    game.redo()
    assert (game.status, game.can_redo) == ("playing", False)


def test_undoing_the_first_reveal_takes_the_mines_away_again():
    game = Game(3, 5, 2)
    game.flag(2, 4)
    game.play(Move("reveal", 0, 0), WALL)
    game.undo()
    assert (game.layout, game.status, game.at((2, 4))) == (None, "ready", "F")
    game.redo()
    assert list(game.layout) == WALL


@pytest.mark.parametrize("layout, expected", [(["..*"], 1), (WALL, 5), (["*.*", "...", "*.*"], 5)])
def test_3bv(layout, expected):
    assert bbbv(layout) == expected


@pytest.mark.parametrize("seed", range(60))
def test_a_flood_opens_what_a_square_by_square_search_does(seed):
    chance = random.Random(seed)
    rows, cols = chance.randint(1, 14), chance.randint(1, 14)
    squares = [(row, col) for row in range(rows) for col in range(cols)]
    start = squares.pop(chance.randrange(len(squares)))
    mines, flags = (set(chance.sample(squares, len(squares) // 12)) for _ in range(2))
    game = Game.from_layout(["".join(".*"[(r, c) in mines] for c in range(cols)) for r in range(rows)])
    for square in flags:
        game.flag(*square)
    game.reveal(*start)
    expected = [start]
    for square in expected:
        if mines.isdisjoint(touching := around(square, rows, cols)):
            expected += [other for other in touching if other not in flags and other not in expected]
    assert sorted(expected) == [square for square in sorted([start, *squares]) if game.at(square).isdigit()]
