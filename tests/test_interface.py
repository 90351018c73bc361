"""The names and shapes that programs may rely on."""

import doctest
import os
import subprocess
import sys
from pathlib import Path

import pytest

import minewise

NOT_WHOLE = [None, True, 1.0, "3", [3], -1]
NOT_GRIDS = [
    None,
    3,
    "..",
    [],
    [""],
    ["..", "."],
    [[".", "."]],
    [b".."],
    ["x."],
    [". ."],
    ["٣."],
    ["." * 256],
]


def test_importing_and_using_it_loads_no_pygame_and_writes_no_file(tmp_path):
    code = (
        "import sys, minewise\n"
        "assert 'minewise.solver.hints' not in sys.modules\n"
        "from minewise import *\n"
        "hint(['1.'], 1), probabilities(['1.'], 1), deal(9, 9, 10, 1, (0, 0), no_guess=True)\n"
        "assert not [name for name in sys.modules if name.startswith('pygame')]"
    )
    environment = os.environ | {"HOME": str(tmp_path), "MINEWISE_HOME": str(tmp_path / "data")}
    done = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, env=environment, capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
    assert not list(tmp_path.iterdir())


def test_the_public_names():
    names = {"deal", "Game", "bbbv", "probabilities", "hint", "guess", "Hint", "Contradiction", "TooHard"}
    assert set(minewise.__all__) == names | {"FairGame"} <= set(dir(minewise))
    assert isinstance(minewise.hint(["1."], 1), minewise.Hint)
    assert issubclass(minewise.Contradiction, ValueError)
    assert not hasattr(minewise, "odds_job")


def test_the_examples_in_the_docs_run():
    page = Path(__file__).parent.parent / "docs" / "interface.md"
    failed, attempted = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert attempted > 10
    assert not failed


def test_whole_numbers_may_be_anything_with_an_index():
    class Whole:
        def __init__(self, value):
            self.value = value

        def __index__(self):
            return self.value

    for no_guess in (False, True):
        layout = minewise.deal(*map(Whole, (9, 8, 10, 7)), (Whole(4), Whole(3)), no_guess=no_guess)
        assert layout == minewise.deal(9, 8, 10, 7, (4, 3), no_guess=no_guess)
    game = minewise.Game.from_layout(layout)
    game.reveal(Whole(4), Whole(3))
    assert game.position()[4][3] == "0"
    for ask in (minewise.probabilities, minewise.hint, minewise.guess):
        assert ask(game.position(), Whole(10)) == ask(game.position(), 10)


def test_a_lost_position_counts_its_exposed_mines():
    assert minewise.probabilities(["*1.", "11."], 1) == [[1.0, None, 0.0], [None, None, 0.0]]


def test_tuples_and_lists_are_alike():
    assert minewise.deal(9, 9, 10, 5, [4, 4]) == minewise.deal(9, 9, 10, 5, (4, 4))
    assert minewise.hint(("1.",), 1) == minewise.hint(["1."], 1)


@pytest.mark.parametrize("no_guess", [False, True])
@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("rows", [*NOT_WHOLE, 1, 101]),
        ("cols", [*NOT_WHOLE, 1, 101]),
        ("mines", [*NOT_WHOLE, 0, 81]),
        ("number", [*NOT_WHOLE, 2**64]),
        ("opening", [None, 4, "44", (4,), (4, 4, 4), (9, 0), (0, 9), (-1, 0), (1.0, 1), (True, 1)]),
        ("opening_move", [None, "no", 2]),
        ("no_guess", [None, "no", 2]),
        ("grade", ["", "Hard", "medium", 1, ["easy"]]),
    ],
)
def test_deal_refuses_bad_arguments(name, values, no_guess):
    good = {"rows": 9, "cols": 9, "mines": 10, "number": 1, "opening": (4, 4), "no_guess": no_guess}
    for value in values:
        with pytest.raises(ValueError):
            minewise.deal(**good | {name: value})


def test_only_a_no_guess_board_has_a_grade():
    with pytest.raises(ValueError, match="no-guess"):
        minewise.deal(9, 9, 10, 1, (4, 4), grade="easy")


@pytest.mark.parametrize("name", ["probabilities", "hint"])
def test_the_solver_refuses_bad_arguments_and_impossible_totals(name):
    ask = getattr(minewise, name)
    for arguments in [*((grid, 1) for grid in [*NOT_GRIDS, ["9."]]), *((["1."], n) for n in NOT_WHOLE)]:
        with pytest.raises(ValueError) as raised:
            ask(*arguments)
        assert not isinstance(raised.value, minewise.Contradiction)
    for mines in (0, 3, 10**30):
        with pytest.raises(minewise.Contradiction):
            ask(["1.."], mines)


@pytest.mark.parametrize("ask", [minewise.bbbv, minewise.Game.from_layout])
def test_bad_layouts_are_refused(ask):
    for layout in [*NOT_GRIDS, ["1*"]]:
        with pytest.raises(ValueError):
            ask(layout)


@pytest.mark.parametrize("move", ["reveal", "flag", "chord"])
def test_a_move_off_the_board_is_refused(move):
    game = minewise.Game.from_layout(["*..", "..."])
    for row in [*NOT_WHOLE, 2]:
        with pytest.raises(ValueError):
            getattr(game, move)(row, 0)
    assert game.position() == ["...", "..."]
