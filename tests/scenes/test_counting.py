"""What enters the records, what is saved, and what practice leaves alone."""

from datetime import date

import pygame
import pytest

from autopilot import Autopilot
from minewise import deal
from minewise.career.standings import standing
from playing import DEVICES, begin, covered, lose, position, records, stored_bytes, work_at


def outcomes(game):
    return [(record.outcome, record.assisted) for record in records(game)]


def win(game, seconds=5, **board):
    begin(game, **board).wait(seconds)
    game.clear_board()


@pytest.mark.parametrize("device", DEVICES)
def test_a_newcomer_wins_a_board_and_finds_it_in_records(launch, device):
    game = launch((800, 1280), device)
    game.press("level:beginner")
    game.play("reveal", 4, 4)
    game.wait(12.3)
    game.clear_board()
    assert "Best time!" in game.text() and "first-win" in game.host.sounds
    game.press("back")
    game.press("records")
    (record,) = records(game)
    assert record.sets_times and f"{record.time_ms // 1000}." in game.text()


def test_only_a_quicker_win_is_a_best_time(launch):
    game = launch()
    for seconds, best in ((20, True), (30, False), (10, True)):
        win(game, seconds)
        assert ("Best time!" in game.text()) == best
    assert "Your best was 20." in game.text()


def test_a_quick_loss_is_not_a_best_time(launch):
    game = begin(launch())
    lose(game)
    assert outcomes(game) == [("lost", False)] and game.app.store.records.best_times() == {}


def test_no_guess_boards_grades_and_custom_sizes_are_kept_apart(launch):
    game = launch()
    for board in ({}, {"no_guess": True}, {"no_guess": True, "grade": "easy"}, {"level": "9x9/11"}):
        win(game, **board)
        assert "Best time!" in game.text()
    assert len({record.category for record in records(game)}) == 4


@pytest.mark.parametrize("keys", [("f", "z"), ("h", "escape"), ("o", "o")])
def test_help_makes_a_win_assisted(launch, keys):
    game = begin(launch(device="keyboard"))
    assert "Assisted" not in game.text()
    game.focus_square(covered(game, "*")[0])
    game.keys(*keys)
    assert "Assisted" in game.text()
    game.clear_board()
    assert outcomes(game) == [("won", True)] and game.app.store.records.best_times() == {}


def test_a_restart_gives_the_same_mines_and_no_best_time(launch):
    game = launch()
    win(game, 30)
    layout, best = game.board.game.layout, dict(game.app.store.records.best_times())
    for _ in range(2):
        game.press("restart")
        assert game.board.game.layout is None
        game.play("reveal", 4, 4)
        assert game.board.game.layout == layout
        game.clear_board()
    assert outcomes(game) == [("won", False), ("won", True), ("won", True)]
    assert game.app.store.records.best_times() == best


@pytest.mark.parametrize("device", DEVICES)
def test_a_typed_board_number_deals_that_board_and_is_assisted(launch, device):
    game = begin(launch(device=device), opening=None)
    game.press("number")
    for key in ("4", "0", "9", "backspace", "2", "ok"):
        game.press(key)
    game.play("reveal", 0, 0)
    assert list(game.board.game.layout) == deal(9, 9, 10, 402, (0, 0))
    assert "#402" in game.text() and "Assisted" in game.text()


def test_a_game_counts_once_however_its_ending_is_undone_or_the_program_restarted(launch):
    game = begin(launch())
    lose(game)
    game.keys("z", "y", "z", "y", "z")
    assert outcomes(game) == [("lost", False)]
    game = launch()
    game.press("continue")
    game.clear_board()
    game.keys("z", "y", "z", "y")
    game = launch()
    assert outcomes(game) == [("won", True)] and game.app.store.records.best_times() == {}
    assert game.find("continue") is None


def test_undoing_a_win_and_losing_leaves_the_win(launch):
    game = launch()
    win(game)
    game.keys("z")
    lose(game)
    assert outcomes(game) == [("won", False)]


def test_leaving_a_started_game_counts_as_played_and_ends_the_streak(launch):
    game = launch()
    win(game)
    work_at(begin(game)).press("back")
    game.press("level:expert")
    assert game.route == "menu" and len(records(game)) == 1
    game.press("yes")
    game.press("face")
    assert outcomes(game) == [("won", False), ("left", False)]
    assert (standing(records(game)).streak, standing(records(game)).best_streak) == (0, 1)


def test_a_crash_loses_no_move_undo_step_or_help(launch, home):
    game = begin(launch())
    game.wait(7)
    for square in covered(game, "*")[:2]:
        game.play("flag", *square)
    game.keys("z")
    before = position(game)
    game.app.lock.release()
    after_crash = Autopilot(home)
    after_crash.press("continue")
    assert position(after_crash) == before and after_crash.find("timer").reading()[0] == "007"
    assert "Assisted" in after_crash.text()
    after_crash.keys("y")
    assert after_crash.board.game.mines_left == 8
    after_crash.close()


def test_quitting_before_the_first_reveal_continues_as_a_normal_board(launch):
    game = begin(launch(), opening=None)
    game.play("flag", 0, 0)
    game.send(pygame.QUIT)
    assert not game.app.running
    game = launch()
    game.press("continue")
    game.play("reveal", 4, 4)
    assert list(game.board.game.layout) == deal(9, 9, 10, 1, (4, 4)) and position(game)[0][0] == "F"


@pytest.mark.parametrize("device", DEVICES)
def test_practice_changes_no_byte_and_resets_on_leaving(launch, home, device):
    game = launch(device=device, welcomed=True)
    win(game)
    begin(game).press("back")
    before = stored_bytes(home)
    game.press("practice")
    game.press("level:beginner")
    assert game.route == "practice" and "Practice" in game.text()
    game.play("reveal", 4, 4)
    game.clear_board()
    game.press("again")
    game.play("reveal", 4, 4)
    game.press("back")
    game.press("level:beginner")
    assert game.board.game.status == "ready" and stored_bytes(home) == before


def test_the_daily_board_starts_on_its_mark_and_gives_a_line_to_copy(launch):
    game = launch()
    game.press("daily")
    game.press("today")
    start = game.board.decorations.start
    game.play("reveal", 0, 0)
    assert game.board.game.status == "ready" and "Start on the marked square" in game.text()
    game.play("reveal", *start)
    game.press("back")
    game.press("daily")
    game.press("today")
    game.clear_board()
    game.press("copy")
    today = date.fromtimestamp(game.services.wall_clock()).isoformat()
    assert today in game.host.clipboard and "1 day" in game.host.clipboard
    game.press("back")
    game.wait(1)
    assert "1 day" in game.find("daily").spoken()
    assert outcomes(game) == [("won", False)]


def test_only_a_streak_that_can_end_is_warned_of(launch):
    game = work_at(begin(launch()))
    game.keys("r")
    assert "will be lost" in game.text() and "streak" not in game.text()
    game.keys("escape")
    game.clear_board()
    game.keys("z", "r")
    assert "will be lost" in game.text() and "streak" not in game.text()
    begin(game, number=2).keys("r")
    assert "end your streak" in game.text()
