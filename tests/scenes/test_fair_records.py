"""Nothing spoils the saved game unasked, gives its mines away, or claims what the records do not hold."""

from datetime import date

import pygame
import pytest

from autopilot import Autopilot
from minewise.coach.modes.daily import daily_board
from minewise.engine.grid import Setup
from minewise.engine.levels import LEVELS, NumberedBoard
from minewise.scenes.shared.boards import seconds_label
from minewise.storage import formats
from playing import begin, covered, lose, records

DECLINED = "once it has ended"


def switch_learning_mode(game):
    for key in ("options", "learning_mode", "back"):
        game.press(key)


@pytest.mark.parametrize("opening", [(4, 4), None])
@pytest.mark.parametrize("answer, spoilt", [("no", False), ("yes", True)])
def test_learning_mode_set_in_practice_asks_before_it_spoils_the_saved_game(launch, opening, answer, spoilt):
    game = begin(launch(), opening=opening)
    game.press("back")
    game.go("practice", board=NumberedBoard(LEVELS["beginner"], 2))
    switch_learning_mode(game)
    assert game.board.decorations.under
    game.press("back")
    game.press("continue")
    assert not game.board.decorations.under and not game.scene.session.helps
    game.press(answer)
    game.keys("f1", "escape")
    assert not game.scene.dialog
    assert bool(game.board.decorations.under) == ("Not recorded" in game.text()) == spoilt


@pytest.mark.parametrize("learning_at_first", [False, True])
def test_restart_gives_the_same_mines_whatever_has_changed(launch, learning_at_first):
    game = begin(launch(learning_mode=learning_at_first))
    layout = game.board.game.layout
    lose(game)
    switch_learning_mode(game)
    game.services.change(opening_move=False)
    for _ in range(2):
        game.keys("r")
        game.play("reveal", 4, 4)
        assert game.board.game.layout == layout
        assert bool(game.board.decorations.under) != learning_at_first


def test_after_an_ordinary_stand_in_a_new_board_is_no_guess_again(launch):
    game = begin(launch(), "2x2/1", opening=(0, 0), no_guess=True)
    game.press("yes")
    game.keys("r")
    assert not game.scene.session.board.no_guess
    game.keys("n")
    assert game.scene.session.board.no_guess


def test_a_kill_takes_no_second_off_the_clock(launch, home):
    game = begin(launch())
    for _ in range(3):
        game.wait(1.1)
    game.app.lock.release()
    after = Autopilot(home)
    after.press("continue")
    assert after.find("timer").reading() == game.find("timer").reading() == ("003", False)
    after.close()


def test_a_verdict_cut_short_is_worked_out_at_the_next_start(launch, home, monkeypatch):
    game = begin(launch())
    monkeypatch.setattr(game.services.tasks, "run_slice", lambda: None)
    for phase in ("move", "down", "up"):
        game.mouse(phase, game.pos_of(*covered(game, "*")[0]))
    game.frame()
    assert [(record.outcome, record.verdict) for record in records(game)] == [("lost", "")]
    game.app.lock.release()
    after = Autopilot(home)
    after.settle()
    assert records(after)[0].verdict and not after.app.store.records.unreviewed()
    after.close()


@pytest.mark.parametrize("opening", [(4, 4), None])
def test_practice_declines_the_number_of_the_game_under_way_until_it_ends(launch, opening):
    game = begin(launch(), number=7, opening=opening)
    for ended in (False, True):
        game.go("practice", board=NumberedBoard(LEVELS["beginner"], 2))
        for key in ("number", "7", "ok"):
            game.press(key)
        assert (game.scene.session.board.number == 7) == ended == (DECLINED not in game.text())
        game.go("play")
        if not ended:
            game.play("reveal", 4, 4)
            lose(game)
        game.press("back")
        if ended:
            break


@pytest.mark.parametrize("source", ["code", "unopened code", "file", "daily code", "daily number"])
def test_practice_declines_a_board_that_counts_however_it_comes(launch, source):
    game = begin(launch(), number=7, opening=None if source == "unopened code" else (4, 4))
    board, start = game.scene.session.board, (4, 4)
    if source.startswith("daily"):
        board, start = daily_board(date.fromtimestamp(game.services.wall_clock()))
    if source == "file":
        game.go("practice", setup=Setup(game.board.game.layout, ("." * 9,) * 9))
    elif source == "daily number":
        game.go("practice", board=board)
    else:
        game.send(pygame.DROPTEXT, text=formats.board_code(board, start))
        game.settle()
        game.frame()
    assert game.route == "practice" and DECLINED in game.text()
    assert game.board.game.layout is None and game.scene.session.board.number != board.number


def test_the_card_agrees_with_the_records_after_undo_and_redo(launch):
    game = begin(launch())
    game.wait(5)
    game.clear_board()
    game.keys("z")
    game.wait(20)
    game.keys("y")
    (record,) = records(game)
    assert record.sets_times and seconds_label(record.time_ms) in game.text()
    assert "Best time!" in game.text() and "assisted" not in game.text().lower()


def test_todays_daily_cannot_be_tried_out_under_its_number(launch):
    game = launch()
    board, _ = daily_board(date.fromtimestamp(game.services.wall_clock()))
    game.go("play", board=board, known=True)
    assert "Daily" in game.text() and game.scene.session.board.number != board.number


@pytest.mark.parametrize("shared", [False, True])
def test_a_copy_of_the_position_is_declined_unless_sharing_has_made_the_game_assisted(launch, shared):
    game = begin(launch(), "intermediate")
    copy = game.board.game.position()
    for key in ("more", "share", "share:position") if shared else ():
        game.press(key)
    game.play("reveal", *covered(game, ".")[0])
    game.send(pygame.DROPTEXT, text=formats.write_position(copy, 40))
    game.settle()
    game.settle()
    game.keys("h")
    assert game.route == "editor" and bool(game.find("beat:next")) == shared
    game.go("practice", setup=Setup(game.app.store.saves.load().game.layout, tuple(copy)))
    assert DECLINED in game.text()
    game.go("play")
    assert game.scene.session.assisted == shared
