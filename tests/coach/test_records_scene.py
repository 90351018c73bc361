from itertools import pairwise

import pytest

from coach.games import record
from minewise.engine.levels import LEVELS, NumberedBoard
from minewise.scenes.records.chart import ticks
from minewise.storage.disk import Disk
from minewise.storage.records import Records
from minewise.storage.standings import CHART_POINTS, trend


def open_with(player, games):
    player.app.store.records.add(games)
    player.press("records")


def test_a_win_and_a_loss_are_found_in_records_and_open_their_reviews(player):
    player.go("play", board=NumberedBoard(LEVELS["beginner"], 11))
    player.play("reveal", 4, 4)
    player.clear_board()
    player.press("back")
    player.go("play", board=NumberedBoard(LEVELS["beginner"], 11))
    player.play("reveal", 4, 4)
    player.play("reveal", 7, 2)
    player.press("back")
    player.press("records")
    assert (
        "2\nPlayed\n1\nWins\n0\nOf them assisted\n50%\nWin rate\n0\nStreak\n1\nBest streak" in player.text()
    )
    assert "1\nBy mistake\n0\nBy bad luck" in player.text()
    assert "on 2026-12-2" in player.find("best:1").spoken()
    player.press("best:1")
    assert player.board.game.status == "won"
    player.press("back")
    player.press("tab:history")
    assert player.find("game:1").spoken().startswith("Lost: provable mine")
    player.press("game:1")
    assert "c8 was a mine" in player.text()


def test_levels_logics_and_custom_sizes_each_have_their_own_page(player):
    games = [
        record(1, time_ms=11_000, logic="hard"),
        record(2, time_ms=22_000, level="5x7/3"),
        record(3, time_ms=33_000),
    ]
    open_with(player, games)
    assert "33.00 s" in player.text() and "11.00 s" not in player.text()
    player.press("variant")
    player.press("variant:beginner:hard")
    assert "11.00 s" in player.text() and "33.00 s" not in player.text()
    player.press("level:custom")
    assert "22.00 s" in player.text() and "5×7, 3 mines" in player.text()
    player.press("level:expert")
    assert "No games here yet" in player.text()


def test_any_game_of_a_long_history_can_be_reached(player):
    open_with(player, [record(n, time_ms=1000 * n) for n in range(1, 301)])
    player.press("tab:history")
    player.press("page:right")
    assert "288.00 s" in player.find("game:1").spoken()
    for key in ("page:number", "backspace", "2", "5", "ok"):
        player.press(key)
    assert "Won, 1.00 s" in player.find("game:12").spoken()
    player.press("game:12")
    assert "This game has no replay." in player.text()


def test_clearing_asks_first_and_keeps_a_backup(player, home):
    open_with(player, games := [record(1), record(2, "lost")])
    for answer, left in (("no", games), ("yes", [])):
        for key in ("more", "clear", answer):
            player.press(key)
        assert Records(Disk(home)).games() == left
    (backup,) = (home / "backups").iterdir()
    assert Records(Disk(backup)).games() == games
    assert "No games here yet" in player.text() and "Restore" in player.text()


def test_the_records_can_be_saved_as_csv(launch, tmp_path):
    player = launch()
    open_with(player, [record(1), record(2, level="expert")])
    player.press("more")
    player.press("csv")
    assert (tmp_path / "downloads" / "minewise-records.csv").read_text().count(",won,") == 3


def test_charts_are_read_out_and_leave_assisted_times_out(launch):
    player = launch()
    open_with(
        player, [record(1, time_ms=30_000), record(2, time_ms=15_000), record(3, time_ms=1, assisted=True)]
    )
    said = player.host.said[-1]
    assert (
        "From 30 s on" in said and "to 15 s on" in said and "From 0.5 on" in said and "From 100% on" in said
    )


def test_a_trend_takes_in_every_game_once():
    games = [record(n, time_ms=n) for n in range(CHART_POINTS * 3)]
    assert [point.value for point in trend(games, lambda game: game.time_ms)] == list(range(1, len(games), 3))
    assert [point.value for point in trend(games[:4], lambda game: game.time_ms, least=3)] == [0, 0.5, 1, 2]
    assert trend([], lambda game: 0) == []


@pytest.mark.parametrize(("low", "high"), [(0, 0), (20, 20), (0.3, 0.31), (59.4, 151), (0.001, 1e9)])
def test_a_charts_scale_takes_in_its_values(low, high):
    scale = ticks(low, high)
    assert 2 <= len(scale) <= 5 and scale[0] <= low + 1e-9 and high <= scale[-1] + 1e-9
    assert all(later > earlier for earlier, later in pairwise(scale))
