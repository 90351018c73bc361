"""Moving a player's data between devices."""

import errno
import shutil
import tracemalloc
import zipfile
from pathlib import Path
from types import SimpleNamespace

import pygame
import pytest

from autopilot import Autopilot
from minewise.base.errors import InputError
from minewise.base.jobs import finish
from minewise.career.games import game_to_continue
from minewise.storage import backups
from minewise.storage.store import Store
from minewise.storage.transfer.exporting import export_job
from minewise.storage.transfer.merging import import_job
from playing import begin, covered, lose, position, records, stored_bytes

LESSON = (Path(__file__).parent.parent / "lessons" / "format-1.toml").read_text(encoding="utf-8")
SMALL = {"level": "6x6/8", "opening": (3, 3)}


def open_data(game):
    game.app.scenes.close_others()
    game.go("options")
    game.press("tab:data")


def newest_download(game):
    return max(game.host.download_folder().iterdir(), key=lambda path: path.stat().st_mtime_ns)


def export(game):
    open_data(game)
    game.press("export")
    return newest_download(game)


def take_in(game, path, answer="merge"):
    game.send(pygame.DROPFILE, file=str(path))
    for _ in range(2):
        game.settle()
    if answer and game.find(answer):
        game.press(answer)
    return game.text()


def packed(store, path):
    path.write_bytes(finish(export_job(store, store.settings.read())).data)
    return path


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    game = Autopilot(tmp_path_factory.mktemp("tablet") / "home", (640, 480), theme="light")
    begin(game, "3x3/1", opening=(0, 0)).clear_board()
    lose(begin(game, number=2, **SMALL))
    begin(game, number=3, **SMALL).play("flag", *covered(game, "*")[0])
    game.services.lesson_folder.mkdir()
    (game.services.lesson_folder / "mine.toml").write_text("theirs")
    game.under_way, game.file = position(game), export(game)
    game.close()
    return game


@pytest.fixture
def tablet(played, tmp_path):
    """Another device and its export: a win, a loss, a lesson of its own and a game under way."""
    home, file = shutil.copytree(played.home, tmp_path / "tablet"), shutil.copy(played.file, tmp_path)
    return SimpleNamespace(home=home, file=Path(file), under_way=played.under_way)


def test_a_fresh_device_gets_everything_and_is_asked_nothing(tablet, launch):
    game = launch(square_size=20)
    assert "2 games were added" in take_in(game, tablet.file, None)
    ours, theirs = Store(game.home), Store(tablet.home)
    assert records(game) == records(tablet)
    assert (ours.settings.read().theme, game.services.settings.theme) == ("light", "light")
    assert game.services.settings.square_size == 20
    assert ours.progress.everything() == theirs.progress.everything() != []
    assert all(ours.records.replay(record.id) == theirs.records.replay(record.id) for record in records(game))
    game.press("back")
    game.press("continue")
    assert position(game) == tablet.under_way


def test_merging_loses_nothing_and_doubles_nothing(tablet, launch, home):
    game = launch(volume=10)
    lose(begin(game, number=8))
    under_way = position(begin(game, number=9))
    game.services.lesson_folder.mkdir()
    (game.services.lesson_folder / "mine.toml").write_text("ours")
    assert "under way here was kept" in take_in(game, tablet.file)
    merged = stored_bytes(home)
    assert "0 games were added" in take_in(game, tablet.file)
    take_in(game, export(game))
    assert stored_bytes(home) == merged and len(records(game)) == 3
    assert sorted(path.read_text() for path in game.services.lesson_folder.iterdir()) == ["ours", "theirs"]
    assert game.services.settings.volume == 10 and game.services.settings.theme != "light"
    assert game_to_continue(Store(home)).game.position() == under_way


def test_an_import_can_be_added_as_a_player_and_an_export_holds_one(tablet, launch, home):
    theirs = Store(tablet.home)
    theirs.players.rename(theirs.player, "Ana")
    file = packed(theirs, tablet.file)
    game = launch()
    lose(begin(game, number=8))
    ours = records(game)
    assert "This is the data of Ana" in take_in(game, file, None) and game.scene.form.focus.key == "add"
    game.press("add")
    assert "Ana is now a player here" in game.text() and records(game) == ours
    with zipfile.ZipFile(export(game)) as archive:
        assert archive.read("records.jsonl") == (home / "records.jsonl").read_bytes()
    assert "0 games were added" in take_in(game, file, "merge:namesake")
    game.press("switch")
    assert game.route == "menu" and game.services.settings.theme == "light"
    assert records(game) == records(tablet) and len(game.services.players.present) == 2


def test_a_game_finished_here_does_not_come_back_as_under_way(tablet, launch):
    game = launch()
    take_in(game, tablet.file)
    game.go("play")
    game.clear_board()
    game.press("face")
    take_in(game, tablet.file)
    assert len(records(game)) == 3 and not game_to_continue(Store(game.home)).started


@pytest.fixture
def copied(launch, home, tmp_path):
    """One game on two devices. `on(name, act)` plays there, and returns the position."""
    begin(launch(), **SMALL).close()
    shutil.copytree(home, tmp_path / "b")
    homes = {"a": home, "b": tmp_path / "b"}

    def on(name, act):
        game = Autopilot(homes[name], (640, 480))
        game.go("play")
        act(game)
        shown = position(game)
        game.close()
        return shown

    def merge(source, target):
        fate = finish(import_job(Store(homes[target]), packed(Store(homes[source]), tmp_path / "x"))).save
        return fate, Store(homes[target]).saves.load()

    return on, merge


def flag(*places):
    def act(game):
        mines = covered(game, "*")
        for place in places:
            game.play("flag", *mines[place])

    return act


def test_the_further_copy_of_a_game_stays_however_long_the_other_was_looked_at(copied):
    on, merge = copied
    further = on("b", flag(0, 1, 2))
    on("a", lambda game: [game.wait(4) for _ in range(10)] and game.keys("h"))
    for way, expected in (("ab", ""), ("ba", "taken")):
        fate, saved = merge(*way)
        assert (fate, saved.game.position(), saved.helps) == (expected, further, {"hint"})


def test_copies_that_went_different_ways_lose_no_move(copied):
    on, merge = copied
    ours, _ = on("a", flag(0)), on("b", flag(1, 2))
    fate, saved = merge("b", "a")
    assert (fate, saved.game.position()) == ("diverged", ours)
    all_three = on("b", flag(0))
    assert merge("b", "a")[1].game.position() == all_three


def test_a_game_that_was_lost_on_the_other_device_goes_on_as_assisted(copied):
    on, merge = copied
    on("b", lose)
    assert merge("b", "a")[1].assisted


@pytest.mark.parametrize("refused", ["replays", "records.jsonl", "progress.jsonl", "lessons", "save.jsonl"])
def test_an_import_that_cannot_be_written_says_so_and_can_be_run_again(tablet, launch, refused, monkeypatch):
    theirs, renamed = Store(tablet.home), Path.replace
    theirs.progress.add("note")
    file, game = packed(theirs, tablet.file), launch()

    def refuse(path, target):
        if refused in target.parts:
            raise OSError(errno.EROFS, "Read-only file system")
        return renamed(path, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", refuse)
        words = take_in(game, file)
    assert "The import failed" in words and "Read-only" in words and "added" not in words
    assert game.app.store.records.games() == records(game)
    assert "merged" in take_in(game, file) and records(game) == records(tablet)


def test_export_finishes_after_esc(launch):
    game = launch()
    lose(begin(game))
    open_data(game)
    game.find("export").press()
    for _ in range(2):
        game.key_event("escape", True)
        game.key_event("escape", False)
    game.settle()
    assert game.route == "menu" and "Saved as" in game.text() and zipfile.is_zipfile(newest_download(game))


def test_an_export_holds_all_that_can_be_read_and_names_the_rest(tablet, launch, home):
    shutil.copytree(tablet.home, home)
    (home / "progress.jsonl").write_text('{"format": 99, "kind": "minewise-progress"}\n')
    gone = Store(home).records.replay_path(records(tablet)[0].id)
    gone.unlink()
    (home / "lessons" / "folder.toml").mkdir()
    game = launch()
    file = export(game)
    said = " ".join(game.host.said).partition("The export is not complete.")[2]
    assert all(name in said for name in ("progress.jsonl", gone.name, "folder.toml"))
    other = Store(home.with_name("other"))
    assert (
        finish(import_job(other, file)).games == 2 and len(list(other.records.replay_folder.iterdir())) == 1
    )


def test_an_export_is_whole_though_another_copy_clears_the_records_meanwhile(tablet, tmp_path):
    store = Store(tablet.home)
    games, job = store.records.games(), export_job(store, store.settings.read())
    next(job)
    backups.clear(Store(tablet.home).records)
    data, missing = finish(job)
    tablet.file.write_bytes(data)
    finish(import_job(other := Store(tmp_path / "other"), tablet.file))
    assert not missing and all(other.records.replay(game.id) for game in games)


def test_a_dropped_file_of_records_is_merged_with_the_replays_beside_it(tablet, launch):
    game = launch(volume=10)
    assert "2 games were added" in take_in(game, tablet.home / "records.jsonl", None)
    assert records(game) == records(tablet) and Store(game.home).records.replay(records(game)[0].id)


def test_a_corrected_lesson_replaces_the_old(tablet, launch, home):
    (home / "lessons").mkdir(parents=True)
    for name in ("old.toml", "older.toml"):
        (home / "lessons" / name).write_text(f"{LESSON}# {name}", encoding="utf-8")
    rewritten(tablet.file, {"lessons/new.toml": LESSON})
    assert "1 lesson was replaced" in take_in(launch(), tablet.file)
    assert sorted(stored_bytes(home / "lessons").values()) == sorted([LESSON.encode(), b"theirs"])
    assert sorted(stored_bytes(home / "backups" / "lessons")) == ["old.toml", "older.toml"]


@pytest.mark.parametrize("device", ["mouse", "keyboard", "touch"])
def test_a_file_can_be_picked(tablet, launch, device):
    game = launch(device=device)
    open_data(game)
    game.press("import")
    game.pick(tablet.file)
    game.settle()
    game.settle()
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
        (lambda path: rewritten(path, {"manifest.json": '{"kind":"minewise-data","format":9}'}), "newer"),
        (lambda path: rewritten(path, {"lessons/big.toml": bytes(10**7)}), "holds more"),
    ],
)
def test_a_bad_file_is_refused_and_changes_nothing(tablet, launch, home, spoil, cause):
    spoil(tablet.file)
    assert cause in take_in(launch(), tablet.file) and stored_bytes(home, ".lock") == {}


def test_names_in_the_file_cannot_leave_their_folders(tablet, launch, home):
    rewritten(tablet.file, {"lessons/../../out.toml": "text", "replays/9.txt": "../../out {}"})
    take_in(launch(), tablet.file)
    assert {path.parent for path in home.parent.rglob("*out.*")} == {home / "lessons"}


def test_a_refused_import_keeps_none_of_the_file_in_memory(launch, tmp_path):
    game, swollen = launch(), tmp_path / "swollen.minewise"
    with zipfile.ZipFile(export(game)) as sound, zipfile.ZipFile(swollen, "w", zipfile.ZIP_DEFLATED) as copy:
        for name in sound.namelist():
            copy.writestr(name, b"x" * 8_000_000 if name == "records.jsonl" else sound.read(name))
    tracemalloc.start()
    try:
        with pytest.raises(InputError) as refusal:
            finish(import_job(game.app.store, swollen))
        held, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert "records.jsonl: line 1 is damaged" in str(refusal.value) and held < 1_000_000
