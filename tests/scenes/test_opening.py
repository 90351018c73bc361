"""Dropping, pasting and sharing boards."""

import os

import pygame
import pytest

from minewise.cli import main
from minewise.coach.lessons.loader import load_lesson
from minewise.storage import formats
from playing import begin, lose, position, practise, records, stored_bytes


def drop(game, path, data=None):
    if data is not None:
        path.write_bytes(data)
    game.send(pygame.DROPFILE, file=str(path))
    game.settle()
    game.settle()


def paste(game, text):
    game.host.clipboard = text
    game.keys("v", mod=pygame.KMOD_LCTRL)
    game.settle()
    game.settle()


def test_a_dropped_board_opens_in_practice_and_touches_nothing(launch, home, tmp_path):
    game = begin(launch())
    name = "a&amp;wall.txt" if os.name == "nt" else "<b>wall.txt"  # Windows allows no < in a name.
    drop(game, tmp_path / name, b"...*.\r\n.....\r\n...*.\r\n")
    before = stored_bytes(home)
    assert game.route == "practice" and name in game.text()
    game.clear_board()
    assert game.board.game.status == "won" and stored_bytes(home) == before
    game.keys("escape")
    assert game.route == "play"


def test_a_pasted_position_opens_in_the_editor_and_undo_brings_back_what_was_there(launch):
    game = launch()
    paste(game, "mines: 2\nF....\n11211\n00000\n")
    paste(game, "mines: 1\n..\n22\n")
    assert game.route == "editor" and position(game) == ["..", "22"] and "at least 2 mines" in game.text()
    game.press("undo")
    assert position(game)[0] == "F...."


@pytest.mark.parametrize(
    "text, cause",
    [("", "nothing to paste"), ("hello\x00 <img>", "Pasted text")],
)
def test_a_bad_paste_names_its_cause_and_the_game_goes_on(launch, text, cause):
    game = begin(launch())
    paste(game, text)
    assert cause in game.text()
    game.press("back")
    assert game.route == "play" and game.board.game.status == "playing"


@pytest.mark.parametrize("learning_mode, no_guess", [(False, False), (False, True), (True, False)])
def test_a_share_code_carries_the_board_and_its_opening(launch, learning_mode, no_guess):
    game = begin(launch(learning_mode=learning_mode), "expert", opening=(2, 6), no_guess=no_guess)
    layout = game.board.game.layout
    for key in ("more", "share", "share:code"):
        game.press(key)
    assert learning_mode or ("Assisted" in game.text() and len(game.host.clipboard) < 45)
    lose(game)
    paste(game, game.host.clipboard)
    assert (game.route, game.board.game.layout, game.board.decorations.start) == ("practice", layout, (2, 6))


@pytest.mark.parametrize("kind, route", [("mbf", "practice"), ("layout", "practice"), ("rawvf", "review")])
def test_what_is_shared_as_a_file_opens_again(launch, kind, route):
    game = begin(launch())
    lose(game)
    layout, counted = game.board.game.layout, records(game)
    for key in ("more", "share", f"share:{kind}"):
        game.press(key)
    (path,) = game.host.download_folder().iterdir()
    assert str(path) in game.text() and formats.read_file(path).layout == layout
    drop(game, path)
    assert game.route == route and records(game) == counted


def test_sharing_the_position_is_help_since_the_copy_can_be_asked(launch):
    game = begin(launch())
    for key in ("more", "share", "share:position"):
        game.press(key)
    (path,) = game.host.download_folder().iterdir()
    assert list(formats.read_file(path).position) == position(game) and "Assisted" in game.text()


def test_a_practice_position_becomes_a_lesson_that_can_be_dropped_back(launch):
    game = practise(launch(), (".*.*.", ".....", "....."), (".....", "11211", "00000"))
    for key in ("more", "share", "share:lesson", "share:lesson"):
        game.press(key)
    (path,) = game.host.download_folder().iterdir()
    assert load_lesson(path).boards
    drop(game, path)
    assert game.route == "lesson" and position(game) == [".....", "11211", "00000"]


def test_where_two_readings_fit_the_one_taken_is_said(launch, tmp_path, capsys, monkeypatch):
    lose(game := begin(launch()))
    text = 2 * formats.write_rawvf(game.app.store.saves.load().replay())
    (note,) = formats.read_text(text, "two.txt").notes
    paste(game, text)
    assert game.route == "review" and note in game.text()
    game.close()
    shown = []

    def look_and_close(app):
        shown.extend(app.services.notices.waiting)
        app.close()

    monkeypatch.setattr("minewise.app.App.run", look_and_close)
    (tmp_path / "two.txt").write_text(text)
    assert main(["open", str(tmp_path / "two.txt")]) == 0
    assert f"two.txt: {note}" in capsys.readouterr().err and f"two.txt: {note}" in shown


def test_a_replay_of_the_game_under_way_waits_until_it_has_ended(launch, tmp_path):
    game = begin(launch())
    replay = formats.write_rawvf(game.app.store.saves.load().replay()).encode()
    drop(game, tmp_path / "mine.rawvf", replay)
    assert game.route == "opening" and "once that has ended" in game.text()
    game.press("back")
    lose(game)
    drop(game, tmp_path / "mine.rawvf")
    assert game.route == "review"
