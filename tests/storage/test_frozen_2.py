"""The formats that came with players, as they were first written. Never change the samples."""

import shutil
import zipfile
from pathlib import Path

import pytest

from minewise.base.jobs import finish
from minewise.career.games import game_to_continue, recover
from minewise.career.hand_ins import read_report
from minewise.career.importing import import_job
from minewise.coach.modes.rush import high_scores
from minewise.storage import backups, progress
from minewise.storage.digest import read_digest
from minewise.storage.store import Store
from playing import position

SAMPLE = Path(__file__).parent.parent / "samples" / "format-2"
NAME, STARS = "Zoë =1+1", {"opening-squares": 3, "one-number-test": 3}


@pytest.fixture
def export(tmp_path):
    with zipfile.ZipFile(tmp_path / "old.minewise", "w") as archive:
        for path in sorted((SAMPLE / "export").rglob("*.*")):
            archive.write(path, path.relative_to(SAMPLE / "export"))
    return tmp_path / "old.minewise"


@pytest.fixture(params=["as a data folder", "as an export"])
def store(request, home, export):
    if request.param == "as a data folder":
        shutil.copytree(SAMPLE / "data", home)
    else:
        finish(import_job(Store(home), export))
    store = Store(home)
    recover(store)
    yield store
    assert store.disk.notices == []


def test_settings(store):
    settings = store.settings.load()
    assert (settings.theme, settings.turn, settings.keys["flag"], settings.keys["level_1"]) == (
        "calm",
        "never",
        "1",
        "",
    )
    assert settings.dim_finished and settings.mode_bar and settings.hold_reveals and settings.live_pace


def test_records_keep_their_order_and_replays_their_hand(store):
    games = store.records.games()
    assert [game[1:19] for game in games] == [
        (1798200007, "6x6/5", "ordinary", "won", False, 2200, 8, 8, 12, 1, False, "",
         0, 13, True, False, True, 1.5),
        (1798113615, "beginner", "ordinary", "lost", False, 3017, 20, 1, 2, 2, False, "needless_guess",
         1798200007, 2, False, False, True, 0.1364),
    ]  # fmt: skip
    assert store.records.best_times() == {("6x6/5", "ordinary"): 2200}
    assert [len(store.records.replay(game.id).hand.presses) for game in games] == [13, 2]


def test_the_saved_game(store):
    session = game_to_continue(store)
    assert session.game.position()[:4] == ["000001F10", "000001110", "111000000", "2.1000000"]
    assert (session.helps, session.paused, len(session.replay().hand.presses)) == ({"hint"}, True, 3)


def test_progress_and_lessons(store):
    assert len(store.progress.everything()) == 209
    assert {event["lesson"]: event["stars"] for event in store.progress.events("lesson")} == STARS
    assert [path.name for path in store.lesson_folder.iterdir()] == ["corner.toml"]


def test_reports(export):
    for path in (SAMPLE / "report.json", export):
        assert read_report(path, path.name)[:3] == (NAME, STARS, ["one-number-test"])


def test_what_stays_on_its_device(launch, home):
    shutil.copytree(SAMPLE / "data", home)
    game = launch()
    players, settings = game.services.players, game.services.settings
    assert [[player.name for player in group] for group in (players.present, players.removed)] == [
        [NAME, "Ben"],
        ["Gone"],
    ]
    assert (settings.square_size, settings.zooms, settings.told_of_ios) == (24, {"16x30": 52}, True)
    assert read_digest(SAMPLE / "data" / "digest.json", 2, progress.CODEC.load).events
    game.go("lesson", lesson="corner")
    assert position(game)[:2] == ["...10", "1F210"]
    game.go("rush")
    assert [score.points for score in high_scores(game.services.progress)] == [100]
    records = game.app.store.records
    assert finish(backups.restore_job(records, *backups.backups(records))) == 1
    game.go("players")
    game.press("player:1")
    assert [bool(lost.verdict) for lost in game.app.store.records.games()] == [True]
    assert not list(home.rglob("damaged"))
