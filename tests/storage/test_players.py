"""Several players on one device, and the table of their progress."""

import csv
import io
import json
import shutil
from pathlib import Path

import pytest

from minewise.base.jobs import finish
from minewise.cli import main
from minewise.storage import backups
from minewise.storage.players import tidy_name
from minewise.storage.store import Store
from minewise.storage.transfer.exporting import export_job
from playing import begin, lose, position, records, stored_bytes

RELEASED = Path(__file__).parent.parent / "samples" / "format-1" / "data"
NAMES = ["../../out", "<b>Zoë</b> {n} %s", "=1+1", "CON", "李雷 🙂", "x" * 300]


def add(game, name):
    game.app.scenes.close_others()
    game.go("players")
    game.press("add")
    game.type(name)
    game.press("ok")


def in_players(game, *keys):
    game.go("players")
    for key in keys:
        game.press(key)


def names(game):
    return [player.name for player in Store(game.home).players.present]


def run(capsys, *words):
    status = main(list(map(str, words)))
    printed, complaint = capsys.readouterr()
    return status, printed.removeprefix("\ufeff"), complaint


@pytest.mark.parametrize("device", ["mouse", "keyboard", "touch"])
def test_each_player_has_their_own_game_records_progress_and_options(launch, device):
    game = launch(device=device, volume=10, square_size=32, zooms={"9x9": 40})
    lose(begin(game))
    under_way = position(begin(game, number=2))
    game.services.progress.add("lesson", lesson="flags", stars=3)
    game.services.ongoing.put("note", 1)
    add(game, "Ana")
    services = game.services
    assert game.route == "menu" and services.players.current.name == "Ana" and not game.find("continue")
    assert (records(game), list(services.progress.events("lesson")), services.ongoing.keys()) == ([], [], [])
    assert (services.settings.volume, services.settings.square_size) == (
        70,
        0,
    ) and not services.settings.zooms
    services.change(volume=90)
    begin(game, number=3)
    game = launch(device=device)
    assert (game.services.players.current.name, game.services.settings.volume) == ("Ana", 90)
    in_players(game, "player:0")
    game.press("continue")
    assert (position(game), len(records(game)), game.services.settings.volume) == (under_way, 1, 10)
    assert (game.services.settings.square_size, game.services.settings.zooms) == (32, {"9x9": 40})


def test_the_first_releases_data_is_the_first_players_and_no_byte_of_it_moves(launch, home):
    shutil.copytree(RELEASED, home)
    game = launch()
    assert game.route == "menu" and game.scene.dialog is None
    games = records(game)
    add(game, "Ana")
    game.close()
    released = stored_bytes(RELEASED, "best-times.jsonl").items()
    assert len(games) == 4 and {(name, stored_bytes(home)[name]) for name, _ in released} == set(released)
    assert (names(game), records(game)) == (["Player 1", "Ana"], [])


def test_the_first_name_given_on_a_new_device_leaves_no_empty_player_behind(launch):
    game = launch()
    for name in ("Ana", "Ben", "ANA"):
        add(game, name)
    assert names(game) == ["Ana", "Ben"] and "Another player has that name." in game.text()


def test_removing_asks_first_and_can_be_undone(launch):
    game = launch()
    for name in ("Ana", "Ben"):
        add(game, name)
    lose(begin(game))
    in_players(game, "edit:1", "remove", "no")
    assert names(game) == ["Ana", "Ben"]
    in_players(game, "edit:1", "remove", "yes")
    assert (names(game), game.route, game.services.players.current.name) == (["Ana"], "players", "Ana")
    game.press("edit:0")
    game.press("rename")
    game.type("Ben")
    game.press("ok")
    game = launch()
    in_players(game, "restore:0", "player:1")
    assert names(game) == ["Ben", "Ben (2)"] and len(records(game)) == 1


@pytest.mark.parametrize("place, name", [(0, "Zebedee"), (1, "Quentin")])
def test_erasing_leaves_no_trace_of_a_player_and_harms_no_other(launch, home, place, name):
    game, ids = launch(), {}
    for player in ("Zebedee", "Quentin"):
        add(game, f"{player}son")
        store = game.app.store
        store.players.rename(store.player, player)
        lose(begin(game))
        ids[player] = [records(game)[0].id]
        backups.clear(store.records)
        lose(begin(game, number=2))
        ids[player] += [records(game)[0].id, begin(game, number=3).app.store.saves.load().id]
        store.disk.set_aside(store.records.journal.path, store.records.journal.path.read_bytes())
    game.close()
    with (home / "players.jsonl").open("a") as file:
        file.write("junk\n")
    (home / "notes.txt").write_text("Not Minewise's")
    game = launch()
    in_players(game, f"edit:{place}", "remove", "yes", "erase:0", "no")
    assert game.find("restore:0")
    game.press("erase:0")
    game.press("yes")
    game.close()
    everything = repr(stored_bytes(home))
    assert not any(secret in everything for secret in (name, *ids.pop(name)))
    assert all(kept in everything for kept in (*ids, *ids.popitem()[1], "notes.txt"))
    in_players(game := launch())
    assert len(names(game)) == 1 and not game.find("restore:0") and len(records(game)) == 1
    assert game.services.players.current.number == 2 - place


def test_someone_who_plays_alone_can_erase_everything(launch, home):
    shutil.copytree(RELEASED, home)
    (home / "progress.jsonl").write_text('{"format": 99, "kind": "minewise-progress"}\n')
    in_players(game := launch(), "edit:0", "remove", "yes", "erase:0", "yes")
    game.close()
    left = {path.name for path in home.iterdir() if path.is_file() or any(path.iterdir())}
    assert left <= {".lock", "players.jsonl", "players", "lessons"} and Store(home).players.removed == []


def test_a_removed_player_comes_back_by_name_and_goes_with_their_folder(launch, home):
    game = launch(volume=10)
    add(game, "Ben")
    lose(begin(game))
    in_players(game, "edit:1", "remove", "yes")
    game.close()
    store = Store(home).playing_as("ben")
    assert (store.player.name, len(store.records.games())) == ("Ben", 1)
    store.players.remove(store.player)
    shutil.rmtree(store.disk.home)
    assert Store(home).players.removed == []


@pytest.mark.parametrize("unseen", "\u200b\u200d\u2060\ufeff\u202e\u00ad\u3164\u2800\ufe0f")
def test_unseen_characters_make_no_blank_or_twin_name(home, unseen):
    players = Store(home).players
    ana = players.add(f"{unseen}Ana")
    assert (ana.name, tidy_name(f"{unseen} {unseen}"), players.named(f"A{unseen}na")) == ("Ana", "", ana)


@pytest.mark.parametrize("name, cause", [("x" * 1001, "at most 1,000 characters"), ("\u200b", "blank")])
def test_a_name_on_the_command_line_is_refused_with_its_cause(capsys, name, cause):
    with pytest.raises(SystemExit):
        main(["records", "--player", name])
    assert cause in capsys.readouterr().err


def test_damage_to_the_list_of_players_loses_nobodys_games(launch, home):
    game = launch(volume=10)
    add(game, "Ana")
    lose(begin(game))
    game.close()
    (home / "players.jsonl").write_text("junk")
    in_players(game := launch(), "player:1")
    assert names(game) == ["Player 1", "Player 2"] and len(records(game)) == 1


def test_a_name_is_never_a_path_markup_or_a_formula(launch, home, capsys):
    for name in NAMES:
        store = Store(home)
        store.of(store.add_player(name)).progress.add("lesson", lesson="flags", stars=2)
    in_players(game := launch())
    assert all(name[:39] in game.text() for name in NAMES)
    assert [path.name for path in home.parent.iterdir()] == ["home"]
    assert all(len(path.name) == 16 and int(path.name, 16) for path in (home / "players").iterdir())
    assert [player["name"] for player in json.loads(run(capsys, "progress", "--json")[1])["players"]] == NAMES
    rows = csv.DictReader(io.StringIO(run(capsys, "progress", "--csv")[1]))
    assert [row["name"] for row in rows] == [name.replace("=", "'=") for name in NAMES]


def test_commands_take_a_player_and_otherwise_use_the_last(launch, home, capsys, monkeypatch):
    def games(*words):
        return len(json.loads(run(capsys, *words, "--json")[1])["games"])

    game = launch()
    lose(begin(game))
    game.close()
    monkeypatch.setattr("minewise.app.App.run", lambda app: app.close())
    assert main(["play", "--player", "Ana"]) == 0
    assert [games("records"), games("records", "--player", "player 1"), games("records")] == [0, 1, 0]
    assert main(["--player", "Player 1"]) == main(["lesson", "flags"]) == 0
    assert [games("records"), games("--player", "ana", "records")] == [1, 0]
    status, printed, complaint = run(capsys, "records", "--player", "Ben")
    assert (status, printed) == (1, "") and "no player “Ben”" in complaint and "“Ana”" in complaint
    assert names(game) == ["Player 1", "Ana"]


@pytest.fixture
def handed_in(launch, home, tmp_path):
    """A folder with Ana's report and Ben's export."""
    game = launch()
    add(game, "Ana")
    progress = game.services.progress
    for lesson, stars in (("one-one", 1), ("one-one", 3), ("own/corner", 2), ("one-number-test", 3)):
        progress.add("lesson", lesson=lesson, stars=stars)
    progress.add("test", lesson="one-number-test", passed=True)
    progress.add("test", lesson="deep-test", passed=False)
    progress.add("game-skills", figures={"1-1": [1, 9, 5000]})
    in_players(game, "report")
    add(game, "Ben")
    game.services.progress.add("lesson", lesson="flags", stars=2)
    folder = game.host.download_folder()
    (folder / "z.minewise").write_bytes(finish(export_job(game.app.store, game.services.settings)).data)
    return folder


def test_reports_exports_and_the_device_give_the_same_table(handed_in, capsys):
    status, printed, complaint = run(capsys, "progress", *sorted(handed_in.iterdir()), "--json")
    ana, ben = players = json.loads(printed)["players"]
    assert (status, complaint) == (0, "") and min(handed_in.iterdir()).stat().st_size < 1000
    assert ana["stars"] == {"one-one": 3, "corner": 2, "one-number-test": 3}
    assert (ana["name"], ana["tests_passed"], ana["weakest"]) == ("Ana", ["one-number-test"], "1-1")
    assert (ben["name"], ben["stars"], ben["next"][-1]) == ("Ben", {"flags": 2}, ".")
    here = json.loads(run(capsys, "progress", "--json")[1])["players"]
    passing = {"file": None, "next": "", "date": ""}
    assert [player | passing for player in players] == [player | passing for player in here]
    head, first, second = run(capsys, "progress", handed_in)[1].splitlines()
    assert "corner" in head and first.split()[:5] == ["Ana", "2", "8", "1", "**"] and second.startswith("Ben")


@pytest.mark.parametrize(
    "spoil, cause",
    [
        (lambda text: text[:-9], "is damaged"),
        (lambda text: text.replace('"corner": 2', '"corner": 7'), "“stars” is missing or wrong"),
        (lambda text: text.replace('"format": 1', '"format": 9'), "newer"),
        (lambda text: "My homework", "neither a progress report nor an export"),
    ],
)
def test_a_bad_file_is_named_and_the_others_are_still_read(handed_in, capsys, spoil, cause):
    (handed_in / "bad.json").write_text(spoil(min(handed_in.iterdir()).read_text()))
    status, printed, complaint = run(capsys, "progress", handed_in, "gone.json", "--csv")
    assert [row["name"] for row in csv.DictReader(io.StringIO(printed))] == ["Ana", "Ben"]
    assert status == 1 and "bad.json" in complaint and cause in complaint and "gone.json" in complaint
