"""Boards, cards and pads are whole in the windows that browsers leave, and controls do what they say."""

import pytest

from minewise.coach.next import NextStep
from minewise.session.figures import figures_of
from playing import begin, lose


def whole(game, key):
    form = game.scene.top_form
    placed = next(placed for placed in form.placed if placed.widget.key == key)
    room = placed.scroll.rect if placed.scroll else game.host.surface().get_rect()
    return room.contains(placed.widget.rect)


@pytest.mark.parametrize("height", range(665, 720, 9))
def test_expert_fits_a_tablets_browser_for_a_finger(launch, height):
    camera = begin(launch((1024, height), "touch"), "expert").board.camera
    assert not camera.scrolls and camera.size >= 30


@pytest.mark.parametrize("level, label", [("100x100/999", "Zoom out"), ("40x40/200", "Whole board")])
def test_whole_board_is_offered_only_where_it_can_be_shown(launch, level, label):
    game = begin(launch(device="touch"), level)
    game.press("more")
    assert game.find("fit").label == label
    game.press("fit")
    assert game.board.camera.scrolls == (label == "Zoom out")
    game.press("more")
    assert game.find("fit").label == "Usual zoom"


@pytest.mark.parametrize("size", [(667, 325), (568, 320), (844, 340), (360, 640)])
@pytest.mark.parametrize("language", ["en", "es"])
def test_the_number_pad_is_whole(launch, size, language):
    game = launch(device="touch", language=language)
    game.host.window.minimum_size = 1, 1
    game.resize(size)
    begin(game, opening=None).press("number")
    assert all(whole(game, key) for key in (*"0123456789", "backspace", "ok", "number"))


@pytest.mark.parametrize("size", [(1024, 768), (1024, 665), (1280, 800), (768, 1024), (820, 1180)])
@pytest.mark.parametrize("end", [lose, lambda game: game.clear_board()])
def test_next_is_whole_with_a_long_reason(launch, monkeypatch, size, end):
    why = "Ya ganas en Experto. Cada repaso muestra en qué se fueron los segundos de la partida."
    step = NextStep("train", "Dos números que se solapan", why)
    monkeypatch.setattr("minewise.scenes.shared.next_button.next_step", lambda *_: step)
    game = begin(launch(size, "touch", language="es"))
    end(game)
    game.settle()
    assert whole(game, "next")


@pytest.mark.parametrize("played, size", [(None, (9, 9)), ("expert", (16, 30)), ("7x8/9", (7, 8))])
def test_the_yellow_button_of_practice_plays_the_level_last_played(launch, played, size):
    game = launch(welcomed=True)
    if played:
        lose(begin(game, played))
    game.go("custom", practice=True)
    game.press("start")
    assert (game.route, game.board.game.rows, game.board.game.cols) == ("practice", *size)


def test_the_won_board_shows_behind_its_figures(launch):
    game = begin(launch())
    game.clear_board()
    game.press("figures")
    assert game.scene.dialog and not game.board.decorations.veiled


def test_a_tap_on_an_open_blank_square_is_a_wasted_left_click(launch):
    game = begin(launch(device="touch"))
    game.play("reveal", 4, 4)
    game.clear_board()
    figures = figures_of(game.scene.session.replay())
    assert (figures.chords, figures.wasted) == (0, 1)
