"""The guessing chapter states only figures that the solver bears out, and draws the layouts behind them."""

import re
import tomllib

import pytest

import brute_force
from minewise.base.jobs import finish
from minewise.base.resources import LESSONS
from minewise.coach.judge.layouts import ways_job
from minewise.solver.guessing import assess_job

BOARDS = [
    pytest.param(board, id=f"{path.stem}-{number}")
    for path in sorted(LESSONS.glob("6-*.toml"))
    for number, board in enumerate(tomllib.loads(path.read_text(encoding="utf-8"))["board"], 1)
    if "grid" in board and any("%" in step.get("say", "") or "layouts" in step for step in board["step"])
]


@pytest.mark.parametrize("board", BOARDS)
def test_each_percentage_is_a_risk_or_a_chance_of_winning_with_its_layouts_drawn(board):
    grid = board["grid"].replace(" ", "").split()
    position, mines = (
        [row.translate(str.maketrans(".*?", "0..")) for row in grid],
        len(re.findall("[*F]", board["grid"])),
    )
    for step in board["step"]:
        stated = re.findall(r"(\d+)%", step.get("say", ""))
        assert stated == re.findall(r"(\d+)%", step.get("es", {}).get("say", ""))
        assert "layouts" in step or not stated
        squares = [(int(name[1:]) - 1, ord(name[0]) - ord("a")) for name in step.get("layouts", "").split()]
        assert not squares or sum(
            way.share for way in finish(ways_job(position, mines, squares))
        ) == pytest.approx(1)
        found = [finish(assess_job(position, mines, square)) for square in squares if stated]
        figures = {round(100 * figure) for each in found for figure in (each.risk, each.win_chance or 0)}
        assert figures.issuperset(map(int, stated))


def test_the_ways_and_their_shares_agree_with_listing_every_layout():
    drawn = 0
    for seed in range(60):
        position, mines = brute_force.random_position(seed, most_covered=10)
        squares, layouts = brute_force.squares(position, ".")[:3], brute_force.layouts(position, mines)
        for way in finish(ways_job(position, mines, squares)):
            drawn += 1
            alike = sum(way.mines == set(layout).intersection(squares) for layout in layouts)
            assert way.share == pytest.approx(alike / len(layouts))
    assert drawn > 60


def test_too_many_ways_or_none_are_not_drawn():
    assert finish(ways_job(["." * 9] * 9, 30, [(0, col) for col in range(9)])) == []
    assert finish(ways_job(["3.", "1."], 1, [(0, 1)])) == []
