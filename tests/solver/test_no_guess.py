import re
from hashlib import sha256
from pathlib import Path
from statistics import mean

import pytest

import brute_force
import minewise
from minewise.engine.levels import GRADES, Level, NumberedBoard
from minewise.skills import PATTERNS
from minewise.solver import noguess, work
from minewise.solver.errors import NoBoard

# Board numbers are for ever. If one of these fails, the code is wrong, not the test.
FROZEN = [
    (16, 30, 99, 1, (8, 15), None, "0a4d6a88c24b77cb"),
    (16, 30, 99, 18446744073709551615, (0, 0), "easy", "a633dd9d141c2f7f"),
    (16, 30, 99, 3, (15, 29), "patterns", "4bb06f455244cdff"),
    (16, 30, 99, 4, (3, 3), "hard", "4cefc7b74fc00fa8"),
    (16, 30, 170, 5, (8, 15), None, "144db1f98cbe4e02"),
    (16, 16, 40, 6, (0, 7), "hard", "c0f1938e4ad7dca5"),
    (9, 9, 10, 7, (4, 4), "hard", "2b0d1a943a648dc7"),
    (5, 5, 5, 8, (0, 0), "hard", "6b378f4a06f952ab"),
    (30, 30, 12, 9, (9, 9), "patterns", "4e2d9ff092b115ca"),
    (9, 9, 40, 10, (8, 0), None, "af8ae3628c489ed3"),
    (100, 100, 2000, 11, (50, 50), None, "c6dcaa73d56c1449"),
]


def test_a_frozen_board_in_full():
    assert minewise.deal(9, 9, 10, 1, (4, 4), no_guess=True) == [
        ".*.....*.",
        ".........",
        "..*......",
        "..*......",
        ".*.......",
        ".........",
        "......**.",
        ".*...*...",
        "........*",
    ]


@pytest.mark.parametrize(("rows", "cols", "mines", "number", "opening", "grade", "digest"), FROZEN)
def test_frozen_boards_however_the_job_is_sliced(
    monkeypatch, rows, cols, mines, number, opening, grade, digest
):
    monkeypatch.setattr(work, "SLICE", 50 + number % 7 * 900)
    layout = minewise.deal(rows, cols, mines, number, opening, no_guess=True, grade=grade)
    assert sha256("\n".join(layout).encode()).hexdigest()[:16] == digest


def test_the_generator_shares_no_deduction_with_the_hints():
    source = "".join(path.read_text() for path in Path(noguess.__file__).parent.glob("*.py"))
    assert set(re.findall(r"minewise\.solver\.(\w+)", source)) == {"errors", "noguess", "work"}


def grades_needed(layout, opening, mines):
    game = minewise.Game.from_layout(layout)
    game.reveal(*opening)
    needed = set()
    while game.status == "playing":
        hint = minewise.hint(game.position(), mines)
        getattr(game, hint.action)(*hint.square)
        needed.add(PATTERNS[hint.pattern].grade)
    assert game.status == "won"
    return needed


@pytest.mark.parametrize("grade", [None, *GRADES])
@pytest.mark.parametrize(
    ("rows", "cols", "mines", "boards"),
    [
        (9, 9, 10, 3),
        (16, 16, 40, 3),
        (16, 30, 99, 2),
        (16, 30, 150, 1),
        (5, 5, 5, 3),
        (4, 24, 18, 4),
        (12, 12, 4, 1),
    ],
)
def test_hints_alone_finish_it_and_need_exactly_its_grade(rows, cols, mines, boards, grade):
    for number in range(boards):
        opening = (number * 5 % rows, number * 7 % cols)
        layout = minewise.deal(rows, cols, mines, number, opening, no_guess=True, grade=grade)
        assert (len(layout), len(layout[0]), len(brute_force.squares(layout, "*"))) == (rows, cols, mines)
        assert all(layout[r][c] == "." for r, c in [opening, *brute_force.touching(layout, *opening)])
        needed = grades_needed(layout, opening, mines)
        assert grade is None or max(needed, key=GRADES.index) == grade


def test_an_easy_board_is_not_won_by_its_first_reveal():
    for number in range(20):
        layout = minewise.deal(9, 9, 3, number, (4, 4), no_guess=True, grade="easy")
        assert grades_needed(layout, (4, 4), 3) == {"easy"}


@pytest.mark.parametrize(
    ("rows", "cols", "mines"), [(30, 30, 240), (9, 9, 72), (9, 9, 80), (2, 2, 3), (2, 100, 20)]
)
def test_dense_and_odd_sizes(rows, cols, mines):
    opening = (rows // 2, cols // 2)
    layout = minewise.deal(rows, cols, mines, 1, opening, no_guess=True, opening_move=False)
    grades_needed(layout, opening, mines)
    assert len(brute_force.squares(layout, "*")) == mines


@pytest.mark.parametrize(
    ("rows", "cols", "mines", "grade"),
    [(2, 2, 1, None), (9, 2, 3, None), (9, 9, 76, None), (9, 9, 1, "hard"), (9, 9, 80, "easy")],
)
def test_an_impossible_board_is_refused(rows, cols, mines, grade):
    with pytest.raises(NoBoard, match=f"{rows}x{cols}/{mines}"):
        minewise.deal(rows, cols, mines, 1, (1, 1), no_guess=True, grade=grade)


def test_a_refusal_on_the_largest_board_comes_in_many_slices():
    slices = 0
    with pytest.raises(NoBoard):
        for _ in noguess.no_guess_job(NumberedBoard(Level(100, 100, 8000), 1, no_guess=True), (50, 50)):
            slices += 1
    assert 1000 < slices < 3000


def mine_neighbours(layout):
    mines = set(brute_force.squares(layout, "*"))
    return mean(len(mines.intersection(brute_force.touching(layout, *mine))) for mine in mines)


@pytest.mark.parametrize(
    ("mines", "grade"), [(99, None), (130, None), (170, None), (99, "easy"), (130, "easy")]
)
def test_mines_are_spread_like_ordinary_ones(mines, grade):
    ours = [minewise.deal(16, 30, mines, n, (8, 15), no_guess=True, grade=grade) for n in range(40)]
    usual = [minewise.deal(16, 30, mines, n, (8, 15)) for n in range(40)]
    assert len(set(map(tuple, ours))) == 40
    assert 0.9 < mean(map(mine_neighbours, ours)) / mean(map(mine_neighbours, usual)) < 1.1
