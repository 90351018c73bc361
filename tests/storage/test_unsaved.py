"""What the disk refuses is held, shown as unsaved, and never dropped without the player's word."""

import os
from pathlib import Path

import pygame
import pytest

from autopilot import NOON
from coach.games import record
from minewise.base.jobs import finish
from minewise.career.games import game_to_continue
from minewise.career.importing import import_job
from minewise.storage.disk import Disk
from minewise.storage.error_log import log_error
from minewise.storage.progress import CODEC as EVENTS
from minewise.storage.records import CODEC
from minewise.storage.store import Store
from mishaps.full_disk import FlakyDisk
from playing import begin, covered, pixels, position, records


@pytest.fixture
def disk(home):
    with FlakyDisk(home).mounted() as flaky:
        yield flaky


def win_two(game):
    for number in (1, 2):
        begin(game, "6x6/5", number).clear_board()
    return game


def ask_to_quit(game, way):
    if way == "window":
        game.post(pygame.WINDOWCLOSE)
        game.send(pygame.QUIT)
        return
    game.press("back")
    game.keys("escape") if way == "escape" else game.press("quit")


@pytest.mark.parametrize("way", ["escape", "button", "window"])
def test_quit_says_what_would_be_lost(launch, disk, way):
    game = launch()
    disk.room = 0
    ask_to_quit(win_two(game), way)
    assert game.app.running and "Everything is saved" not in game.text()
    assert "2 finished games" in game.text() and "No space left" in game.text()
    game.keys("escape")
    assert game.app.running and not game.scene.dialog
    game.send(pygame.QUIT)
    game.press("yes")
    assert not game.app.running


def test_what_cannot_be_saved_can_be_exported_elsewhere(launch, home, disk, tmp_path):
    (stick := tmp_path / "stick").mkdir()
    game = launch()
    disk.room = 0
    under_way = position(begin(win_two(game), number=3))
    game.send(pygame.QUIT)
    for folder, words in ((home, "could not be saved"), (stick, "The copy is saved")):
        game.host.last_folder = folder
        game.press("export")
        game.press("here")
        assert words in game.text()
    game.press("yes")
    assert not game.app.running
    finish(import_job(store := Store(tmp_path / "later"), *stick.iterdir()))
    assert [bool(store.records.replay(won.id)) for won in store.records.games()] == [True, True]
    assert game_to_continue(store).game.position() == under_way


@pytest.mark.parametrize("now", [-5e8, 0, 1e13])
def test_games_played_under_an_absurd_clock_are_kept(launch, home, now):
    game = launch()
    game.now += now - NOON
    game.app._time = game.now
    win_two(game).go("daily")
    game = launch()
    game.go("records")
    assert len(records(game)) == 2 and not (home / "damaged").exists()


def test_games_that_an_earlier_release_stored_before_1970_are_kept(home):
    home.mkdir()
    (home / "records.jsonl").write_bytes(CODEC.encode([record(1)._replace(at=-5000)]))
    (home / "progress.jsonl").write_bytes(EVENTS.encode([{"id": "a", "kind": "note", "at": -5000}]))
    store = Store(home)
    assert [game.at for game in store.records.games()] == [0] and len(store.progress.everything()) == 1
    assert not store.disk.notices


def test_an_error_is_logged_and_the_log_stays_small(home):
    for _ in range(30):
        log = log_error(home, ValueError("x" * 100_000))
    assert "ValueError: xxx" in log.read_text() and "Minewise 1." in log.read_text()
    assert sum(path.stat().st_size for path in home.iterdir()) < 1_100_000


def test_the_mark_stays_until_the_disk_takes_everything(launch, disk):
    game, top = launch(reduced_motion=True), pygame.Rect(0, 0, 1280, 2)
    game.wait(1)
    clean = pixels(game, top)
    disk.room = 0
    win_two(game).press("back")
    for _ in range(20):
        game.wait(2)
    assert pixels(game, top) != clean and "Not saved" in game.host.window.title and records(game) == []
    disk.room = None
    game.wait(3)
    assert pixels(game, top) == clean and "Everything is saved" in game.text()
    assert [bool(Store(game.home).records.replay(won.id)) for won in records(game)] == [True, True]


def test_pressing_the_mark_says_why_in_the_players_language(launch, disk):
    game = launch(language="es")
    disk.room = 0
    win_two(game).press("back")
    game.wait(2)
    while game.services.notices.waiting:
        game.services.notices.dismiss()
    game.click((720, 10))
    assert game.services.notices.waiting[0].startswith("No queda espacio en el dispositivo: Minewise")


def test_held_games_outlast_a_change_of_player(launch, disk):
    game = launch()
    first, ben = game.app.store.player, game.services.players.add("Ben")
    disk.room = 0
    win_two(game)
    for player, games in ((ben, 0), (first, 2), (ben, 0)):
        game.services.switch_player(player, None)
        game.settle()
        assert len(game.app.store.records.games()) == games
    game.send(pygame.QUIT)
    assert "Player 1: 2 finished games" in game.text()
    game.press("no")
    disk.room = None
    game.send(pygame.QUIT)
    assert not game.app.running and len(Store(game.home).of(first).records.games()) == 2


def test_a_game_stays_in_the_save_until_its_record_is_written(launch, home, disk):
    game = begin(launch(), "6x6/8", 1)
    left = position(game)
    disk.refusing = "records.jsonl"
    begin(game, "6x6/8", 2)
    disk.room = 0
    game.close()
    assert game_to_continue(Store(home)).game.position() == left


def test_a_browser_that_refuses_to_store_shows_the_same_mark(launch):
    game = launch()
    game.app.storage_refused = "The storage is full."
    game.frame()
    assert game.app.unsaved and "The storage is full." in game.text()
    game.app.storage_refused = ""
    game.frame()
    assert not game.app.unsaved


def test_a_replace_that_windows_refuses_for_a_moment_is_tried_again(home, monkeypatch):
    refusals, replace = [PermissionError()] * 2, Path.replace

    def busy(path, target):
        if refusals:
            raise refusals.pop()
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", busy)
    monkeypatch.setattr("minewise.storage.disk._RENAME_WAITS", (0, 0))
    assert Disk(home).write(home / "file", b"new") and (home / "file").read_bytes() == b"new"


def test_every_move_is_flushed_to_the_drive_but_never_within_a_frame(launch, home, monkeypatch):
    game, flushed = begin(launch()), []
    game.app.store.disk.flush_all()
    monkeypatch.setattr("os.fsync", lambda descriptor: flushed.append(os.fstat(descriptor).st_ino))
    game.play("flag", *covered(game, "*")[0])
    assert not flushed
    pygame.time.set_timer(pygame.QUIT, 200, 1)
    monkeypatch.setattr(game.app, "close", lambda: None)
    game.app.run()
    assert (home / "save.jsonl").stat().st_ino in flushed
