from datetime import date

import pytest

from minewise.coach.modes import daily
from playing import DEVICES, records, stored_bytes

DAY = 24 * 3600


@pytest.fixture
def game(launch):
    return launch(welcomed=True, reduced_motion=True)


def win(game):
    game.play("reveal", *game.board.decorations.start)
    game.clear_board()
    assert game.board.game.status == "won"


def today(game):
    return date.fromtimestamp(game.services.wall_clock())


def test_a_won_daily_shows_its_result_and_the_line_to_copy(game):
    game.press("daily")
    assert "cleared" not in game.text().lower()
    game.press("today")
    win(game)
    game.press("back")
    assert "1 day in a row" in game.find("daily").spoken() and not game.find("continue")
    game.press("daily")
    game.press("today")
    assert (
        game.route == "daily" and "cleared in" in game.host.clipboard and game.host.clipboard in game.text()
    )


@pytest.mark.parametrize("device", DEVICES)
def test_a_past_day_is_that_days_board_and_changes_nothing(launch, home, device):
    game = launch((360, 640), device, welcomed=True)
    before = stored_bytes(home)
    for key in ("daily", "left", "day:2026-11-30"):
        game.press(key)
    assert (game.scene.session.board, game.board.decorations.start) == daily.daily_board(date(2026, 11, 30))
    game.play("reveal", *game.board.decorations.start)
    game.press("back")
    assert game.route == "daily" and stored_bytes(home) == before and records(game) == []


def test_no_day_to_come_can_be_played(game):
    game.press("daily")
    game.press("right")
    days = [placed.widget.key for placed in game.scene.form.placed if placed.widget.key.startswith("day:")]
    assert days[-1] == f"day:{today(game)}"


@pytest.mark.parametrize("keys, stale", [([], "Cleared! 1 day in a row"), (["daily"], "cleared in")])
def test_a_screen_left_open_past_midnight_is_fresh(launch, game, keys, stale):
    daily.note_result(game.services.progress, today(game), True, 50_000, False)
    game = launch()
    game.settle()
    for key in keys:
        game.press(key)
    assert stale in game.text()
    game.wait(DAY)
    game.settle()
    assert stale not in game.text()


@pytest.mark.parametrize("again", ["r", "z"])
def test_a_won_daily_is_never_dealt_again_or_continued_tomorrow(game, again):
    game.go("play", daily=today(game))
    win(game)
    game.keys(again)
    if start := game.board.decorations.start:
        game.play("reveal", *start)
    game.go("play", daily=today(game))
    assert game.route == "daily" and "cleared in" in game.text()
    game.press("back")
    assert game.find("continue")
    game.wait(DAY)
    game.keys("f1", "escape")
    assert not game.find("continue")


def test_learning_mode_asks_before_it_spoils_the_daily(launch):
    game = launch(learning_mode=True, reduced_motion=True)
    for key in ("daily", "today", "no"):
        game.press(key)
    win(game)
    assert "cleared in" in game.text() and "with help" not in game.text()
