"""Ranks and medals, and the menu and Records that show them."""

import shutil
from datetime import date, timedelta
from pathlib import Path

import pytest

from autopilot import NOON
from coach.games import record
from minewise.base.jobs import finish
from minewise.career.importing import import_job
from minewise.coach.events import EventList
from minewise.coach.learner.ladder import RANKS, ladder_of
from minewise.coach.modes import daily
from minewise.storage import backups
from minewise.storage.records import LOGICS
from minewise.storage.store import Store
from minewise.storage.transfer.exporting import export_job
from minewise.storage.transfer.receipts import receipts
from minewise.storage.transfer.undoing import undo_job
from playing import begin, practise

SAMPLES = Path(__file__).parent.parent / "samples"


def ladder(times):
    return ladder_of(EventList([]), times)


def rank_shown(game):
    game.settle()
    return game.find("rank").spoken()


@pytest.mark.parametrize(
    "level, logic, rank",
    [
        ("30x30/200", "ordinary", "recruit"),
        ("beginner", "ordinary", "scout"),
        ("intermediate", "easy", "sweeper"),
        ("intermediate", "no-guess", "detective"),
        ("expert", "patterns", "captain"),
        ("expert", "no-guess", "ace"),
        ("expert", "ordinary", "legend"),
    ],
)
def test_a_win_earns_the_highest_rank_that_its_board_meets(level, logic, rank):
    assert ladder({(level, logic): 900_000}).rank.id == rank


def test_every_logic_that_records_keep_counts_and_each_rank_has_a_board_of_its_own():
    assert all(ladder({("beginner", logic): 1}).climbed == 1 for logic in LOGICS)
    assert [ladder({(rank.level, rank.logic): 1}).rank for rank in RANKS] == list(RANKS)


@pytest.mark.parametrize(
    "ms, metal", [(600_000, None), (599_999, "bronze"), (200_000, "bronze"), (199_999, "silver"), (0, "gold")]
)
def test_a_medal_needs_a_time_under_its_limit(ms, metal):
    medal = ladder({("expert", "ordinary"): ms, ("expert", "easy"): 700_000}).best_medal("expert")
    assert (medal and medal.metal) == metal


@pytest.mark.parametrize("release", ["ranked-1", "ranked-2"])
def test_a_player_of_an_earlier_release_has_a_rank_at_once(launch, home, release):
    shutil.copytree(SAMPLES / release, home)
    game = launch()
    assert rank_shown(game).startswith("Your rank: Detective") and not game.scene.dialog
    game.press("rank")
    assert game.text().count("Earned") == 6  # Three ranks, two medals at Beginner and one at Intermediate.


def test_the_menu_names_the_one_win_that_earns_the_next_rank_and_can_deal_it(launch, home):
    Store(home).records.add([record(1), record(2, level="expert", assisted=True)])
    game = launch()
    assert rank_shown(game) == "Your rank: Scout, Win Intermediate (No guess: Easy) to become Sweeper"
    game.press("rank")
    game.press("climb")
    board = game.scene.session.board
    assert (board.level.name, board.logic) == ("intermediate", "easy")


def test_after_the_top_rank_the_menu_names_the_easiest_medal_left(launch, home):
    Store(home).records.add([record(1), record(2, level="expert", time_ms=400_000)])
    assert rank_shown(launch()) == "Your rank: Legend, Win Intermediate in under 300 s for bronze"


def test_clearing_the_records_takes_the_medals_and_leaves_the_rank(launch):
    game = begin(launch())
    game.wait(15)
    game.clear_board()
    game.press("back")
    game.press("records")
    assert "Earned\nBronze\nunder 60 s\nEarned\nSilver\nunder 20 s\nGold" in game.text()
    store = game.app.store
    backups.clear(store.records)
    cleared = ladder_of(store.progress, store.records.best_times())
    assert (cleared.rank.id, cleared.medals) == ("scout", frozenset())


def test_next_morning_the_daily_shows_its_streak_and_rush_its_best_score(launch, home):
    progress = Store(home, wall_clock=lambda: NOON).progress
    for ago in (1, 2, 4):
        daily.note_result(progress, date.fromtimestamp(NOON) - timedelta(ago), True, 90_000, False)
    for points in (900, 400):
        progress.add("rush", points=points)
    game = launch()
    game.settle()
    assert game.find("daily").spoken() == "Daily, 2 days in a row. Play today's board!"
    assert list(game.scene._outlook.week.values()) == [False, False, True, False, True, True, False]
    assert game.find("rush").spoken() == "Rush, Best: 900 points"


@pytest.mark.parametrize("kind", ["rush", "daily", "practice"])
def test_one_who_has_played_only_a_side_mode_gets_the_usual_menu(launch, kind):
    game = launch()
    assert game.find("welcome:learn")
    if kind == "practice":
        practise(game)
    else:
        game.services.progress.add(kind, points=10, day="2026-12-01", won=False, ms=5)
    game = launch()
    game.settle()
    assert game.find("next") and not game.find("welcome:learn")


def test_a_teachers_lesson_leads_even_a_newcomers_menu(launch, home):
    (home / "lessons").mkdir(parents=True)
    shutil.copy(SAMPLES.parent / "lessons/format-1.toml", home / "lessons")
    game = launch()
    game.settle()
    assert not game.find("welcome:learn") and "added to your lessons" in game.find("next").spoken()
    game.press("next")
    assert game.route == "lesson"


def test_an_import_brings_its_rank_and_medals_and_undoing_it_takes_them_back(home, tmp_path):
    theirs, ours, file = Store(tmp_path / "theirs"), Store(home), tmp_path / "export.zip"
    theirs.records.add([record(1, level="expert")])
    theirs.progress.add("game-skills", level="expert", logic="ordinary", outcome="won")
    ours.records.add([record(2)])
    before = ladder_of(ours.progress, ours.records.best_times())
    file.write_bytes(finish(export_job(theirs, theirs.settings.read()))[0])
    finish(import_job(ours, file))
    merged = ladder_of(ours.progress, ours.records.best_times())
    assert (merged.rank.id, merged.best_medal("expert").metal) == ("legend", "gold")
    finish(undo_job(ours, receipts(ours)[0]))
    assert ladder_of(ours.progress, ours.records.best_times()) == before


def test_a_streak_that_yesterdays_board_can_mend_is_offered(launch, home):
    daily.note_result(Store(home).progress, date.fromtimestamp(NOON) - timedelta(2), True, 90_000, False)
    game = launch()
    game.settle()
    assert "yesterday's" in game.find("daily").spoken()
