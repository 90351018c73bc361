"""Moving a player's data between devices."""

import zipfile

import pygame
import pytest

from autopilot import Autopilot
from minewise.storage.store import Store
from playing import begin, covered, lose, position, records, stored_bytes


def export(game):
    game.app.scenes.close_others()
    game.frame()
    for key in ("options", "tab:data", "export"):
        game.press(key)
    return max(game.host.download_folder().iterdir(), key=lambda path: path.stat().st_mtime_ns)


def take_in(game, path):
    game.send(pygame.DROPFILE, file=str(path))
    game.settle()
    return game.text()


@pytest.fixture
def tablet(tmp_path):
    """Another device's export: a win, a loss, a lesson of its own and a game under way."""
    game = Autopilot(tmp_path / "tablet" / "home", theme="light")
    begin(game).clear_board()
    lose(begin(game, number=2))
    begin(game, number=3).play("flag", *covered(game, "*")[0])
    game.services.lesson_folder.mkdir()
    (game.services.lesson_folder / "mine.toml").write_text("theirs")
    game.under_way, game.file = position(game), export(game)
    game.close()
    return game


def test_a_fresh_device_gets_everything(tablet, launch):
    game = launch()
    assert "2 games were added" in take_in(game, tablet.file)
    ours, theirs = Store(game.home), Store(tablet.home)
    assert records(game) == records(tablet) and game.services.settings.theme == "light"
    assert ours.progress.everything() == theirs.progress.everything() != []
    assert all(ours.records.replay(record.id) == theirs.records.replay(record.id) for record in records(game))
    game.press("back")
    game.press("continue")
    assert position(game) == tablet.under_way


def test_merging_loses_nothing_and_doubles_nothing(tablet, launch, home):
    game = launch(volume=10)
    begin(game, number=8).clear_board()
    under_way = position(begin(game, number=9))
    game.services.lesson_folder.mkdir()
    (game.services.lesson_folder / "mine.toml").write_text("ours")
    assert "under way here was kept" in take_in(game, tablet.file)
    merged = stored_bytes(home)
    assert "0 games were added" in take_in(game, tablet.file)
    take_in(game, export(game))
    assert stored_bytes(home) == merged and len(records(game)) == 3
    assert sorted(path.read_text() for path in game.services.lesson_folder.iterdir()) == ["ours", "theirs"]
    assert (game.services.settings.volume, game.services.settings.theme) == (10, "dark")
    assert Store(home).game_to_continue().game.position() == under_way


def test_a_game_finished_here_does_not_come_back_as_under_way(tablet, launch):
    game = launch()
    take_in(game, tablet.file)
    game.go("play")
    game.clear_board()
    game.press("face")
    take_in(game, tablet.file)
    assert len(records(game)) == 3 and not Store(game.home).game_to_continue().started


@pytest.mark.parametrize("device", ["mouse", "keyboard", "touch"])
def test_a_file_in_the_download_folder_can_be_chosen(tablet, launch, device):
    game = launch(device=device)
    game.host.save_file(tablet.file.name, tablet.file.read_bytes())
    for key in ("options", "tab:data", "import", "import:0"):
        game.press(key)
    assert len(records(game)) == 2


def rewritten(path, changes):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()} | changes
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)


@pytest.mark.parametrize(
    "spoil, cause",
    [
        (lambda path: path.write_bytes(path.read_bytes()[:-30]), "not a whole"),
        (lambda path: rewritten(path, {"progress.jsonl": b"junk"}), "progress.jsonl: line 1"),
        (lambda path: rewritten(path, {"manifest.json": '{"kind":"minewise-data","format":2}'}), "newer"),
        (lambda path: rewritten(path, {"lessons/big.toml": bytes(10**7)}), "holds more"),
    ],
)
def test_a_bad_file_is_refused_and_changes_nothing(tablet, launch, home, spoil, cause):
    spoil(tablet.file)
    assert cause in take_in(launch(), tablet.file) and stored_bytes(home, ".lock") == {}


def test_names_in_the_file_cannot_leave_the_lessons_folder(tablet, launch, home):
    rewritten(tablet.file, {"lessons/../../out.toml": "text"})
    take_in(launch(), tablet.file)
    assert {path.parent for path in home.parent.rglob("*out.toml")} == {home / "lessons"}
