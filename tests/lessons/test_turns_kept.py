"""All that a lesson knows comes from its turns, so leaving it, or starting over, loses and gains nothing."""

import shutil
from pathlib import Path

import pytest

from lesson_kit import WALL, finish_board, finish_lesson, lesson_text, move, save, square
from minewise.base.jobs import finish
from minewise.coach.events import BoardTried, TestTaken
from minewise.coach.judge.provable import proof_job, squares_showing
from minewise.coach.learner.standing import standing_of
from minewise.coach.lessons.notebook import Notebook
from minewise.skills import TEACHING_ORDER
from simulated_player import Player

TestTaken.__test__ = False  # Its name would make pytest collect it.


def reopen(pilot, lesson):
    pilot.keys("escape")
    pilot.go("lesson", lesson=lesson)


def open_a_mine(pilot):
    game = pilot.board.game
    pilot.play("reveal", *next(at for at in squares_showing(game, ".") if game.layout[at[0]][at[1]] == "*"))


def open_a_safe_square(pilot):
    game = pilot.board.game
    pilot.play("reveal", *min(at for at in finish(proof_job(game, frozenset())).safe if game.at(at) == "."))


@pytest.mark.parametrize("presses", [1, 2])
def test_the_odds_still_cost_a_star_after_leaving(pilot, presses):
    pilot.go("lesson", lesson="intermediate-games")
    pilot.play("reveal", 8, 8)
    pilot.keys(*"o" * presses)
    reopen(pilot, "intermediate-games")
    pilot.frame()
    pilot.settle()
    assert bool(pilot.board.decorations.odds) == (presses == 1)
    pilot.clear_board()
    assert pilot.scene.run.stars == 2


def test_the_moves_of_a_resumed_game_keep_their_times(pilot):
    pilot.go("lesson", lesson="intermediate-games")
    pilot.play("reveal", 8, 8)
    for _ in range(2):
        pilot.wait(3)
        open_a_safe_square(pilot)
    before = pilot.scene.attempt.session.replay().moves
    reopen(pilot, "intermediate-games")
    open_a_safe_square(pilot)
    *earlier, last = pilot.scene.attempt.session.replay().moves
    assert tuple(earlier) == before and last.ms >= before[-1].ms >= 6000


def test_starting_a_test_over_counts_as_a_try(pilot):
    pilot.go("lesson", lesson="two-numbers-test")
    for _ in range(2):
        open_a_mine(pilot)
        pilot.press("next")
    reopen(pilot, "two-numbers-test")
    pilot.press("start-over")
    pilot.press("yes")
    assert [(test.lesson, test.passed) for test in TestTaken.all(pilot.services.progress)] == [
        ("two-numbers-test", False)
    ]
    assert pilot.scene.run.lives == 3 and len(BoardTried.all(pilot.services.progress)) == 2


def test_starting_over_keeps_the_misses_of_an_unfinished_game(pilot):
    pilot.go("lesson", lesson="one-number-test")
    open_a_mine(pilot)
    reopen(pilot, "one-number-test")
    pilot.press("start-over")
    pilot.press("yes")
    figures = [
        counts for event in BoardTried.all(pilot.services.progress) for counts in event.figures.values()
    ]
    assert figures == [[0, 1, 0]]


@pytest.mark.parametrize("edited_board", [0, 2])
def test_a_test_starts_again_when_its_file_is_saved(pilot, tmp_path, edited_board):
    head, board = lesson_text(WALL, "say = 'Go.'\nreveal = 'c2'").split("[[board]]")
    boards = [f"[[board]]{board}"] * 3
    path = save(tmp_path / "test.toml", "".join([head, "test = true\n", *boards]))
    pilot.go("lesson", lesson=path)
    pilot.play(*move("reveal c2"))
    pilot.press("next")
    pilot.play(*move("reveal b2"))
    boards[edited_board] = boards[0].replace("Go.", "Begin.")
    save(path, "".join([head, "test = true\n", *boards]))
    pilot.wait(0.5)
    pilot.settle()
    assert (pilot.scene.run.place.index, pilot.scene.run.lives) == (0, 3)


@pytest.mark.parametrize("reload_in_first_test", [False, True])
def test_placing_goes_on_after_a_reload(launch, reload_in_first_test):
    pilot = launch(reduced_motion=True)
    pilot.press("welcome:place")
    if reload_in_first_test:
        finish_board(pilot)
        pilot = launch(reduced_motion=True)
        pilot.go("lesson", lesson="two-numbers-test")
    pilot.stop_drawing()
    finish_lesson(pilot)
    pilot = launch(reduced_motion=True)
    pilot.press("next")
    assert pilot.scene.run.lesson.id == "shapes-test"
    pilot.stop_drawing()
    finish_lesson(pilot)
    pilot.press("next")
    assert pilot.scene.run.lesson.id == "deep-test"


def test_a_newcomer_who_backs_out_of_placing_can_still_learn_to_play(pilot):
    pilot.press("welcome:place")
    pilot.keys("escape")
    pilot.go("lesson")
    assert pilot.scene.run.lesson.id == "opening-squares"


def test_the_right_moves_of_a_tests_games_count_towards_skills(pilot):
    pilot.go("lesson", lesson="one-number-test")
    open_a_mine(pilot)
    finish_lesson(pilot)
    pilot.settle()
    figures = [event.figures for event in BoardTried.all(pilot.services.progress)]
    assert all(sum(at[skill][0] for at in figures if skill in at) > 3 for skill in ("all-safe", "all-mines"))
    assert sum(counts[1] for at in figures for counts in at.values()) == 1
    assert standing_of(pilot.services.progress).stars == {"one-number-test": 2}


def test_a_test_never_changes_the_mode_not_even_across_a_reload(launch):
    pilot = launch((768, 1024), "touch", reduced_motion=True)
    pilot.go("course")
    pilot.press("placing")
    pilot.press("mode:reveal")
    while not pilot.scene.attempt.over:
        pilot.tap(pilot.pos_of(*pilot.scene.attempt.goal.unmet(pilot.board.game)[0]))
    pilot.press("next")
    assert (pilot.scene.run.place.index, pilot.scene.pane.mode, pilot.scene.run.lives) == (1, "reveal", 3)
    pilot.press("mode:flag")
    pilot.press("back")
    pilot.press("placing")
    assert (pilot.scene.run.place.index, pilot.scene.pane.mode) == (1, "flag")


def test_a_guided_step_says_when_it_has_changed_the_mode(launch, tmp_path):
    path = save(tmp_path / "a.toml", lesson_text(WALL, "flag = 'b2'", "flag = 'd2'", "reveal = 'c2'"))
    pilot = launch((768, 1024), "touch")
    pilot.tap((1, 1))
    pilot.go("lesson", lesson=path)
    for name, note in (("b2", ["Flag mode is on."]), ("d2", []), ("c2", ["Reveal mode is on."])):
        assert [line for line in pilot.text().splitlines() if "mode is on" in line] == note
        pilot.tap(pilot.pos_of(*square(name)))
    assert pilot.scene.run.stars == 3 and pilot.scene.ended


def test_undo_takes_back_a_pencil_mark_and_the_marks_survive_a_hint_and_leaving(pilot, tmp_path):
    path = save(tmp_path / "a.toml", lesson_text(WALL, "flag = 'b2 d2'"))
    pilot.go("lesson", lesson=path)
    pilot.play(*move("flag b2"))
    pilot.keys(pilot.services.settings.keys["pencil"])
    pilot.play(*move("flag a1"))
    pilot.play(*move("flag e1"))
    pilot.keys("z", "h")
    reopen(pilot, path)
    assert pilot.board.game.moves_made == 1 and pilot.scene.attempt.reply.mood == "hint"
    assert [mark.squares for mark in pilot.board.decorations.marks if mark.role == "if_mine"][-1] == (
        square("a1"),
    )


def test_a_square_can_be_played_at_once_after_reading_why_it_was_wrong(pilot, tmp_path):
    text = lesson_text(WALL, "flag = 'b2 d2'").replace("title =", "pattern = '1-2'\ntitle =")
    pilot.go("lesson", lesson=save(tmp_path / "a.toml", text))
    pilot.play(*move("reveal b2"))
    pilot.press("beat:next")
    pilot.play(*move("flag b2"))
    assert pilot.board.game.at(square("b2")) == "F"


def test_each_press_saves_once(pilot, monkeypatch):
    pilot.go("lesson", lesson="all-mines")
    saves, keep = [], Notebook.save
    monkeypatch.setattr(Notebook, "save", lambda *args: saves.append(keep(*args)))
    pilot.play(*move("flag c3"))
    pilot.keys("h", "h", "h", "z")
    assert len(saves) == 5


def test_corrected_words_keep_a_lessons_place_but_a_changed_goal_does_not(pilot, tmp_path):
    text = lesson_text(WALL, "say = 'Flag.'\nflag = 'b2 d2'")
    pilot.go("lesson", lesson=(path := save(tmp_path / "a.toml", text)))
    pilot.play(*move("flag b2"))
    for edited, moves in (
        (text.replace("Flag.", "Mark."), 1),
        (text.replace("flag = 'b2 d2'", "win = true"), 0),
    ):
        pilot.keys("escape")
        pilot.go("lesson", lesson=save(path, edited))
        assert pilot.board.game.moves_made == moves


def test_the_frozen_sample_of_version_2_goes_on_from_the_same_move(launch, home):
    shutil.copytree(Path(__file__).parent / "under-way-2", home)
    pilot = launch(reduced_motion=True)
    pilot.go("lesson", lesson="all-mines")
    assert (pilot.scene.attempt.steps.index, pilot.scene.run.stumbles, pilot.scene.pane.mode) == (
        1,
        1,
        "flag",
    )
    assert pilot.board.game.at(square("c3")) == "F"
    pilot.go("lesson", lesson="intermediate-games")
    assert [timed.ms // 1000 for timed in pilot.scene.attempt.session.replay().moves] == [0, 3]
    assert pilot.scene.attempt.odds_asked and pilot.scene.run.stumbles == 1
    pilot.go("lesson", lesson="two-numbers-test")
    assert (pilot.scene.run.place.index, pilot.scene.run.lives) == (1, 2)
    assert Player(TEACHING_ORDER).take(pilot)


def test_what_if_hands_a_finger_the_tool_that_supposes_a_mine(launch):
    pilot = launch((768, 1024), "touch")
    pilot.go("lesson", lesson="suppose")
    pilot.press("mode:reveal")
    pilot.press("pencil")
    pilot.tap(pilot.pos_of(*square("d5")))
    assert pilot.scene.attempt.steps.index == 1
