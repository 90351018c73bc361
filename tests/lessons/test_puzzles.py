"""Fresh positions for "More like this", pars, skeletons and stars."""

import pytest

from lesson_kit import TOSS_UP, WALL
from minewise.base.jobs import finish
from minewise.coach.events import EventList
from minewise.coach.learner.standing import standing_of, stars_for
from minewise.coach.lessons.checker import check_job
from minewise.coach.lessons.diagram import read_diagram
from minewise.coach.lessons.loader import parse_lesson
from minewise.coach.lessons.model import AuthorText, Board, Lesson
from minewise.coach.lessons.skeleton import skeleton
from minewise.coach.lessons.starting import steps_for
from minewise.coach.puzzles.par import par_job
from minewise.coach.puzzles.search import puzzle_job
from minewise.engine.bbbv import bbbv
from minewise.engine.deal import deal_ordinary
from minewise.engine.game import Game
from minewise.engine.grid import Setup, mine_count
from minewise.engine.levels import Level, NumberedBoard
from minewise.skills import PATTERNS, SKILLS
from minewise.solver.hints import hint_job
from minewise.solver.odds import certain_job, without_flags


@pytest.mark.parametrize("topic", [at for at in SKILLS if at not in ("wrong-flag", "chord", "scanning")])
def test_puzzles_are_fresh_sound_and_need_their_pattern_and_nothing_harder(topic):
    puzzles = [finish(puzzle_job(topic, seed)) for seed in range(3)]
    assert len({puzzle.setup for puzzle in puzzles}) == 3
    assert (
        finish(
            check_job(
                Lesson("", AuthorText(), tuple(Board(at.setup, steps_for(at), at.par) for at in puzzles)),
                topic,
            )
        )
        == []
    )
    for puzzle in puzzles:
        position, mines = puzzle.setup.position, mine_count(puzzle.setup.layout)
        flags = {(r, c) for r, row in enumerate(position) for c, shown in enumerate(row) if shown == "F"}
        assert flags <= finish(certain_job(without_flags(position), mines)).mines
        hints = [finish(hint_job(position, mines, near)) for near in ((0, 0), (0, 5), (5, 0), (5, 5))]
        if topic in PATTERNS:
            assert {hint.pattern for hint in hints} == {topic}
            assert {hint.square for hint in hints} & {*puzzle.safe, *puzzle.mines}
        elif topic in ("guess", "50/50"):
            assert hints == [None] * 4


def test_a_seed_repeats_its_puzzle():
    assert finish(puzzle_job("hole", 7)) == finish(puzzle_job("hole", 7))


@pytest.mark.parametrize("number", range(8))
def test_par_by_reveals_is_the_3bv_and_chords_never_lengthen_it(number):
    layout = tuple(deal_ordinary(NumberedBoard(Level(3, 4, 2), number, opening_move=False), (0, 0)))
    setup = Setup(layout, ("....",) * 3)
    assert len(finish(par_job(setup, chords=False))) == bbbv(layout)
    game, par = Game.from_setup(setup), finish(par_job(setup))
    assert all(game.play(move) for move in par)
    assert game.status == "won" and len(par) <= bbbv(layout)


@pytest.mark.parametrize(
    "grid", [WALL, TOSS_UP, ". 1 ! ? .\n. 1 * 1 .\n. 1 1 1 .", "1 *", "? ? ?\n? * ?", "1 *\n? ?", "F ?\n? ?"]
)
def test_a_skeleton_holds_its_position_and_passes_the_checker(grid):
    lesson = parse_lesson(skeleton(read_diagram(grid)), "skeleton")
    assert lesson.boards[0].start == read_diagram(grid)
    assert finish(check_job(lesson, "skeleton")) == []


def test_fewer_slips_earn_more_stars_and_the_best_is_kept():
    assert [stars_for(slips) for slips in (0, 1, 3, 4, 50)] == [3, 2, 2, 1, 1]
    events = [
        {"lesson": "a", "stars": 3},
        {"lesson": "a", "stars": 1},
        {"lesson": [], "stars": 2},
        {"stars": 9},
    ]
    stored = EventList({"id": "", "kind": "lesson", "at": 0} | event for event in events)
    assert standing_of(stored).stars == {"a": 3}
