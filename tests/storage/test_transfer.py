"""Moving a player's data between devices."""

import errno
import re
import shutil
import tracemalloc
import zipfile
from dataclasses import replace
from itertools import islice
from pathlib import Path
from types import SimpleNamespace

import pygame
import pytest

from autopilot import Autopilot
from minewise.base.errors import InputError
from minewise.base.jobs import finish
from minewise.career.games import game_to_continue
from minewise.career.importing import import_job
from minewise.storage import backups
from minewise.storage.store import Store
from minewise.storage.transfer.exporting import export_job
from minewise.storage.transfer.receipts import receipts
from minewise.storage.transfer.undoing import undo_job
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
    game = Autopilot(tmp_path_factory.mktemp("tablet") / "home", (640, 480), theme="light", square_size=40)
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
    game = launch(window={"width": 700})
    assert "2 games were added" in take_in(game, tablet.file, None)
    ours, theirs = Store(game.home), Store(tablet.home)
    assert records(game) == records(tablet)
    assert (ours.settings.read().theme, game.services.settings.theme) == ("light", "light")
    assert (game.services.settings.square_size, game.services.settings.window) == (40, {"width": 700})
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
    words = take_in(game, tablet.file)
    assert "yours was kept" in words and "Your own options were kept" in words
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
    assert "the games and progress of Ana" in take_in(game, file, None) and game.scene.form.focus.key == "add"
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
    assert "added." in take_in(game, file) and records(game) == records(tablet)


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


def test_an_export_is_whole_though_the_records_are_cleared_meanwhile(tablet, tmp_path):
    store = Store(tablet.home)
    games, job = store.records.games(), export_job(store, store.settings.read())
    next(job)
    backups.clear(store.records)
    data, missing = finish(job)
    tablet.file.write_bytes(data)
    finish(import_job(other := Store(tmp_path / "other"), tablet.file))
    assert not missing and all(other.records.replay(game.id) for game in games)


def test_a_dropped_file_of_records_is_asked_about_and_merged_with_the_replays_beside_it(tablet, launch):
    game = launch(volume=10)
    assert "Is this file yours?" in take_in(game, tablet.home / "records.jsonl", None) and records(game) == []
    game.press("merge")
    assert "2 games were added" in game.text()
    assert records(game) == records(tablet) and Store(game.home).records.replay(records(game)[0].id)


def test_an_import_never_brings_back_a_lesson_that_was_corrected_here(tablet, launch, home):
    (home / "lessons").mkdir(parents=True)
    (home / "lessons" / "mended.toml").write_bytes(f"{LESSON}# mended".encode())
    rewritten(tablet.file, {"lessons/old.toml": LESSON})
    assert "1 lesson differs from the one on this device, which stays" in take_in(launch(), tablet.file)
    assert stored_bytes(home / "lessons") == {
        "mended.toml": f"{LESSON}# mended".encode(),
        "mine.toml": b"theirs",
    }


@pytest.mark.parametrize("name", ["", "Ana", "Ben"])
def test_enter_never_merges_an_export_whatever_name_it_has(tablet, launch, name):
    theirs, game = Store(tablet.home), launch(volume=10)
    theirs.players.rename(theirs.player, name)
    game.services.players.rename(game.app.store.player, "Ana")
    take_in(game, packed(theirs, tablet.file), None)
    game.keys("return")
    game.settle()
    assert records(game) == [] and len(game.services.players.present) == 2


def test_taking_the_imported_game_in_place_of_one_on_a_streak_is_asked(tablet, launch):
    game = launch()
    begin(game, number=4, **SMALL).clear_board()
    under_way = position(begin(game, number=9, **SMALL))
    theirs = Store(tablet.home)
    backups.clear(theirs.records)
    take_in(game, packed(theirs, tablet.file))
    game.press("take-game")
    assert "end your streak" in game.text()
    game.press("no")
    assert game_to_continue(Store(game.home)).game.position() == under_way
    game.press("take-game")
    game.press("yes")
    assert game_to_continue(Store(game.home)).game.position() == tablet.under_way
    assert [record.outcome for record in records(game)] == ["won", "left"]


def test_cleared_records_work_under_way_and_comments_travel(tablet, launch, home):
    theirs = Store(tablet.home)
    games = theirs.records.games()
    replays = [theirs.records.replay(record.id) for record in games]
    backups.clear(theirs.records)
    theirs.ongoing.put("lesson:flags", {"index": 2})
    theirs.settings.path.write_text("# Quiet at night\nvolume = 20\n")
    game = launch()
    assert "2 games in the file had been cleared" in take_in(game, packed(theirs, tablet.file))
    assert "cleared" not in take_in(game, tablet.file)
    ours = Store(home)
    assert (ours.records.games(), ours.ongoing.get("lesson:flags")) == ([], {"index": 2})
    assert ours.settings.path.read_text().startswith("# Quiet at night\nvolume = 20\n")
    [backup] = backups.backups(ours.records)
    finish(backups.restore_job(ours.records, backup))
    assert ours.records.games() == games and [ours.records.replay(record.id) for record in games] == replays


def test_an_export_from_a_full_disk_holds_what_is_not_saved(launch, tmp_path, monkeypatch):
    def refuse(path, target):
        raise OSError(errno.ENOSPC, "No space left on device")

    game = launch()
    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", refuse)
        lose(begin(game, **SMALL))
        under_way = position(begin(game, number=2, **SMALL))
        game.services.change(volume=20)
        game.services.ongoing.put("lesson:flags", 1)
        data, missing = finish(export_job(game.app.store, game.services.settings))
        assert records(game) == [] == missing
    (tmp_path / "x.minewise").write_bytes(data)
    finish(import_job(other := Store(tmp_path / "other"), tmp_path / "x.minewise"))
    [lost] = other.records.games()
    assert other.records.replay(lost.id) and game_to_continue(other).game.position() == under_way
    assert (other.settings.read().volume, other.ongoing.get("lesson:flags")) == (20, 1)
    assert other.progress.everything() == game.services.progress.everything() != []


@pytest.mark.parametrize(
    "name, part", [("Ana María", "Ana-María"), ("../<b>: x?", "b-x"), ("🙂", "1"), ("", "Player-1")]
)
def test_an_export_is_named_after_its_player(launch, name, part):
    game = launch()
    game.services.players.rename(game.app.store.player, name)
    assert re.fullmatch(rf"minewise-{part}-[\d-]{{10}}\.minewise", export(game).name)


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
        (lambda path: rewritten(path, {"lessons/big.toml": bytes(10**7)}), "limit of 256 KB"),
        (
            lambda path: rewritten(path, {f"lessons/{n}.toml": "" for n in range(2000)}),
            "limit of 2000 lessons",
        ),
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


def undo(game, place=0):
    open_data(game)
    for key in ("undo-import", f"undo:{place}", "yes"):
        game.press(key)
    game.settle()


def contents(home):
    """All that the current player has, as a fresh start would find it."""
    store = Store(home)
    games, saved = store.records.games(), game_to_continue(store)
    return {
        "players": [player.name for player in store.players.present + store.players.removed],
        "games": [(game, store.records.replay(game.id)) for game in games],
        "replays": sorted(path.name for path in home.rglob("replays/*")),
        "best": store.records.best_times(),
        "cleared": backups.backups(store.records),
        "events": store.progress.everything(),
        "work": store.ongoing.keys(),
        "save": saved and saved.started and saved.game.position(),
        "options": replace(store.settings.read(), welcomed=False),
        "lessons": sorted(store.lesson_folder.glob("*")),
    }


@pytest.mark.parametrize("answer", [None, "add", "merge"])
@pytest.mark.parametrize("cleared", [False, True])
def test_an_import_is_undone_from_its_own_screen(tablet, launch, home, answer, cleared):
    theirs, game = Store(tablet.home), launch()
    theirs.players.rename(theirs.player, "Ana")
    theirs.ongoing.put("lesson:flags", 1)
    if cleared:
        backups.clear(theirs.records)
    if answer:
        lose(begin(game, number=8))
    before = contents(home)
    take_in(game, packed(theirs, tablet.file), answer)
    assert contents(home) != before
    game.press("undo")
    game.press("yes")
    game.settle()
    assert "The import was undone" in game.text() and contents(home) == before
    assert game.services.settings.theme != "light" and not list(home.glob("players/*"))
    assert game.app.store.records.games() == records(game)


@pytest.mark.parametrize("answer", ["add", "merge"])
@pytest.mark.parametrize("clear", [False, True])
def test_undoing_an_import_later_keeps_what_was_played_since(tablet, launch, home, answer, clear):
    game = launch(welcomed=True)
    game.services.progress.add("note")
    take_in(game, tablet.file, answer)
    game.press("switch" if answer == "add" else "back")
    game.press("continue")
    game.clear_board()
    game.services.change(volume=20)
    if clear:
        backups.clear(game.app.store.records)
    game.close()
    undo(game := launch())
    store = Store(home)
    for backup in backups.backups(store.records):
        finish(backups.restore_job(store.records, backup))
    [own] = store.records.games()
    assert (
        own.number == 3
        and store.records.replay(own.id)
        and list(store.records.best_times()) == [own.category]
    )
    assert (game.services.settings.volume, game.services.settings.square_size) == (20, 0)
    open_data(game)
    assert not game.find("undo-import")


def test_undoing_the_import_of_the_player_who_is_playing_erases_them(tablet, launch, home):
    game = launch(volume=10)
    before = contents(home)
    take_in(game, tablet.file, "add")
    game.press("switch")
    undo(game)
    assert (game.route, game.services.settings.volume) == ("menu", 10)
    game.close()
    assert contents(home) == before and not list(home.glob("players/*"))


@pytest.mark.parametrize("restored", [False, True])
def test_undoing_brings_back_a_loss_that_the_import_turned_into_a_win(copied, home, restored):
    on, merge = copied
    on("a", lose), on("b", lambda game: game.clear_board())
    before = contents(home)
    merge("b", "a")
    store = Store(home)
    assert store.records.games()[0].won
    if restored:
        finish(backups.restore_job(store.records, backups.clear(store.records)))
    finish(undo_job(store, receipts(store)[0]))
    assert contents(home) == before


def test_undoing_never_takes_the_players_own_cleared_games(tablet):
    store = Store(tablet.home)
    games, backup = store.records.games(), backups.clear(store.records)
    finish(import_job(store, tablet.file))
    finish(backups.restore_job(store.records, backup))
    for receipt in receipts(store):
        finish(undo_job(store, receipt))
    assert Store(tablet.home).records.games() == games


def test_an_import_that_was_cut_short_anywhere_can_be_undone(tablet, tmp_path):
    theirs = Store(tablet.home)
    backups.clear(theirs.records)
    theirs.records.record(game_to_continue(theirs))
    packed(theirs, tablet.file)
    for steps in range(1000):
        home = tmp_path / f"cut-{steps}"
        before, job = contents(home), import_job(Store(home), tablet.file)
        ended = len(list(islice(job, steps))) < steps
        job.close()
        store = Store(home)
        for receipt in receipts(store):
            finish(undo_job(store, receipt))
        assert contents(home) == before
        if ended:
            break
    assert ended and steps > 10
