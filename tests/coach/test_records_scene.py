from itertools import pairwise

import pytest

from autopilot import NOON
from coach.games import ONE_TWO_ONE, played, record
from minewise.career.standings import CHART_POINTS, trend
from minewise.engine.levels import LEVELS, NumberedBoard
from minewise.scenes.records.chart import ticks
from minewise.scenes.shared.routes import RecordsRoute
from minewise.storage.disk import Disk
from minewise.storage.records import Records
from minewise.storage.replays import dump_replay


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
    assert "2\nPlayed\n1\nWins\n50%\nWin rate\n0\nWins in a row (best 1)\n1 of 2\nWon today" in player.text()
    assert "Why you lost\nRevealed a sure mine\n1" in player.text()
    assert "on 2026-12-2" in player.find("best:1").spoken()
    player.press("best:1")
    assert player.board.game.status == "won"
    player.press("back")
    player.press("tab:history")
    assert player.find("game:1").spoken().startswith("Lost: revealed a sure mine")
    player.press("game:1")
    assert "this square (c8) was a mine" in player.host.said[-1]


def test_levels_logics_and_custom_sizes_each_have_their_own_beat(player):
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


def shown(player, key):
    rows = (player.find(f"{key}:{place}") for place in range(1, 13))
    return [row.spoken() for row in rows if row]


def test_time_speed_and_efficiency_each_have_their_best_and_no_flag_games_stand_apart(player):
    games = [
        record(1, time_ms=10_000),  # From before clicks and flags were recorded.
        record(2, time_ms=20_000, bbbv=60, bbbv_done=60, clicks=80, flagged=True, paused=True),
        record(3, time_ms=30_000, clicks=15, flagged=False, opening_move=False),
        record(4, time_ms=1_000, clicks=1, flagged=False, assisted=True),
    ]
    open_with(player, games)
    first, second, third = shown(player, "best")
    assert "10.00 s" in first and first.endswith(tuple("0123456789"))
    assert second.endswith(", paused") and third.endswith(", no Opening Move, no flags")
    assert "Average of your last 3 wins\n20.00 s" in player.text() and "Wins (1 with help)" in player.text()
    player.press("measure:speed")
    assert "3.00 3BV/s" in shown(player, "best")[0]
    player.press("measure:efficiency")
    assert [row.split()[2] for row in shown(player, "best")] == ["100%,", "75%,"]
    player.press("no-flags")
    player.press("measure:time")
    assert [row.split()[2] for row in shown(player, "best")] == ["30.00"]


def test_wins_in_the_last_hundred_and_today_are_counted(launch):
    player = launch()
    old = [record(n, "won" if n < 50 else "lost") for n in range(138)]
    today = [record(200, at=NOON - 60, time_ms=12_340), record(201, "lost", at=NOON)]
    open_with(player, [game._replace(at=NOON - 900_000 + n) for n, game in enumerate(old)] + today)
    assert "11\nWins in the last 100" in player.text()
    assert "1 of 2\nWon today\n12.34 s\nBest time today" in player.text()


def test_history_sorts_filters_and_folds_away_instant_restarts(player):
    restarts = [record(n, "left", time_ms=700, moves=1) for n in range(2, 6)]
    open_with(player, [record(1, time_ms=9_000), *restarts, record(6, "lost"), record(7, time_ms=15_000)])
    player.press("tab:history")
    assert [row.split(",")[0] for row in shown(player, "game")] == [
        "Won",
        "Lost",
        "4 very short games",
        "Won",
    ]
    player.press("game:3")
    assert len(shown(player, "game")) == 7
    for key in ("order", "order:time", "filter", "filter:won"):
        player.press(key)
    assert [row.split(", ")[1] for row in shown(player, "game")] == ["9.00 s", "15.00 s"]
    for key in ("filter", "filter:no-flags"):
        player.press(key)
    assert "No games of this kind." in player.text()


def test_a_long_history_is_read_and_saved_between_frames(launch, tmp_path, monkeypatch):
    player = launch()
    player.app.store.records.add([record(n) for n in range(6000)])
    player.close()
    player = launch()
    monkeypatch.setattr("minewise.scenes.shared.tasks._SLICE_SECONDS", 0)
    player.app.scenes.go(RecordsRoute())
    player.frame()
    assert "Reading the records" in player.text()
    player.settle()
    assert "6000\nPlayed" in player.text()
    player.press("more")
    player.find("csv").press()
    player.frame()
    assert not (tmp_path / "downloads").exists()
    player.settle()
    assert (tmp_path / "downloads" / "minewise-records.csv").read_text().count("\n") == 6001


def test_an_old_verdict_is_corrected_once_when_records_are_opened(launch, home, monkeypatch):
    player = launch()
    records = player.app.store.records
    game = record(1, "lost", verdict="bad_luck")
    records.replay_folder.mkdir(parents=True)
    records.replay_path(game.id).write_text(dump_replay(played(ONE_TWO_ONE, 20, "reveal b1")))
    open_with(player, [game])
    player.press("tab:history")
    assert player.find("game:1").spoken().startswith("Lost: revealed a sure mine")
    assert Records(Disk(home)).games()[0].verdict == "provable_mine"

    read, read_replay = [], Records.read_replay
    monkeypatch.setattr(Records, "read_replay", lambda *args: read.append(args[1]) or read_replay(*args))
    imported = record(2, "lost", verdict="bad_luck")
    records.replay_path(imported.id).write_bytes(records.replay_path(game.id).read_bytes())
    open_with(launch(), [imported])
    assert read == [imported.id] and Records(Disk(home)).games()[1].verdict == "provable_mine"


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
    assert "From 30 s on" in said and "to 15 s on" in said and "From 100% on" in said
    player.press("measure:speed")
    assert "From 0.5 on" in player.text()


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
