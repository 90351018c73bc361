"""Damaged files, newer files, and disks that refuse."""

import errno
import re
from datetime import date
from pathlib import Path

import pytest

from autopilot import NOON
from minewise.coach.modes import daily
from minewise.storage.records import GameRecord
from minewise.storage.store import Store
from playing import begin, covered, lose, position, records, stored_bytes

FILES = ["settings.toml", "save.jsonl", "records.jsonl", "progress.jsonl"]


@pytest.fixture
def used(launch, home):
    game = begin(launch(theme="light"))
    lose(game)
    begin(game, number=2)
    game.services.progress.add("note")
    game.close()
    return home


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("junk", [b"\xff\x00junk", b"[" * 100_000])
def test_a_damaged_file_is_set_aside_the_player_is_told_and_the_game_starts(launch, used, name, junk):
    for _ in range(2):
        (used / name).write_bytes(junk)
        game = launch()
        assert game.route == "menu" and name in game.text() and "set aside" in game.text()
    assert [path.read_bytes() for path in (used / "damaged").iterdir()] == [junk, junk]
    begin(game).clear_board()
    assert records(game)[-1].won


@pytest.mark.parametrize("name", FILES)
def test_a_file_from_a_newer_version_is_left_untouched(launch, used, name):
    newer = re.sub(rb'(format = |"format": )', rb"\g<1>9", (used / name).read_bytes())
    (used / name).write_bytes(newer)
    game = launch()
    assert "newer Minewise" in game.text()
    begin(game).clear_board()
    game.press("timer")
    game.services.progress.add("note")
    game.close()
    assert (used / name).read_bytes() == newer and not (used / "damaged").exists()


def test_a_save_cut_in_its_last_line_goes_on_from_the_move_before(launch, home):
    game = begin(launch())
    before = position(game)
    game.play("flag", *covered(game, "*")[0])
    cut = (home / "save.jsonl").read_bytes()[:-5]
    game.close()
    (home / "save.jsonl").write_bytes(cut)
    game = launch()
    game.press("continue")
    assert position(game) == before


def test_a_folder_that_cannot_be_written_gives_one_notice_and_play_goes_on(launch, home):
    home.write_text("a file where the folder should be")
    game = launch()
    for _ in range(2):
        begin(game).clear_board()
        game.press("timer")
    assert sum(said.count("cannot save") for said in game.host.said) == 1
    assert len(game.app.store.records.games()) == 2


def test_a_win_that_was_saved_but_not_yet_counted_is_counted_once(launch, home):
    game = begin(launch())
    game.clear_board()
    game.close()
    lines = (home / "save.jsonl").read_bytes().splitlines(keepends=True)
    uncounted = b"".join(line for line in lines if b"counted" not in line)
    for record_is_lost in (False, True):
        (home / "save.jsonl").write_bytes(uncounted)
        if record_is_lost:
            (home / "records.jsonl").unlink()
        launch().close()
        assert [
            line.outcome for line in Store(home).records.journal.entries() if isinstance(line, GameRecord)
        ] == ["won"]


def test_a_daily_whose_ending_was_saved_just_before_a_crash_has_its_result(launch, home):
    game, today = launch(), date.fromtimestamp(NOON)
    game.go("play", daily=today)
    game.play("reveal", *daily.daily_board(today)[1])
    lose(game)
    game.close()
    (home / "progress.jsonl").unlink()
    for _ in range(2):
        result = daily.result(launch().services.progress, today)
        assert (result.won, result.tries) == (False, 1)


def test_starting_and_quitting_changes_nothing(launch, used):
    before = stored_bytes(used)
    launch().close()
    assert stored_bytes(used) == before


@pytest.mark.parametrize("name", FILES)
def test_a_file_damaged_while_the_game_runs_is_not_overwritten(launch, used, name):
    game = launch()
    game.press("continue")
    (used / name).write_bytes(b"\xff junk")
    game.press("timer")
    game.clear_board()
    game.services.progress.add("note")
    game.frame()
    assert (used / "damaged" / name).read_bytes() == b"\xff junk" and "set aside" in game.text()
    assert records(game)[-1].won and Store(used).settings.load() == game.services.settings


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("stranger", ["a folder", "another kind"])
def test_the_wrong_thing_in_a_files_place_is_set_aside(launch, used, name, stranger):
    other = (used / FILES[FILES.index(name) - 1]).read_bytes()
    (used / name).unlink()
    (used / name).mkdir() if stranger == "a folder" else (used / name).write_bytes(other)
    game = launch()
    assert name in game.text() and (used / "damaged" / name).exists()
    begin(game).clear_board()
    assert records(game)[-1].won


def test_a_save_damaged_in_the_middle_goes_on_from_before_the_damage(launch, home):
    game = begin(launch())
    before = position(game)
    for square in covered(game, "*")[:3]:
        game.play("flag", *square)
    game.close()
    (home / "save.jsonl").write_bytes((home / "save.jsonl").read_bytes().replace(b"flag", b"flog", 1))
    game = launch()
    game.press("continue")
    assert position(game) == before and "set aside" in game.text()


@pytest.mark.parametrize("name", FILES)
def test_an_unreadable_file_is_left_alone_and_reported(launch, used, name, monkeypatch):
    before, opened = (used / name).read_bytes(), Path.open

    def refuse(path, *args, **options):
        if path == used / name:
            raise PermissionError(errno.EACCES, "Permission denied")
        return opened(path, *args, **options)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "open", refuse)
        game = launch()
        assert f"{name}: cannot be read (Permission denied)" in game.text()
        begin(game).clear_board()
        game.press("timer")
        game.services.progress.add("note")
    assert (used / name).read_bytes() == before and not (used / "damaged").exists()
    game.close()  # It can be read again, so what was held back is added.
    store = Store(used)
    assert records(game)[0].outcome == "lost" and records(game)[-1].won
    assert len(store.progress.events("note")) == 2
    assert (store.settings.load().theme, store.settings.load().show_clicks) == ("light", True)
