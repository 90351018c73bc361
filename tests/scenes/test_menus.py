"""The menu, custom boards, the options, and trouble."""

import tomllib

import pygame
import pytest

from minewise.engine.levels import Level
from minewise.scenes.play import PlayScene
from minewise.storage.settings import Settings
from playing import DEVICES, begin, covered, position


@pytest.mark.parametrize("key, route", [("welcome:learn", "lesson"), ("welcome:play", "play")])
def test_a_first_start_offers_the_first_lesson_and_plain_play_once(launch, key, route):
    game = launch()
    game.press(key)
    assert game.route == route
    assert launch().find(key) is None


@pytest.mark.parametrize("device", DEVICES)
def test_every_scene_of_the_menu_opens_and_closes_in_the_smallest_window(launch, device):
    game = launch((360, 480), device)
    routes = {"lessons": "course", "practice": "custom", "daily": "play", "level:expert": "play"}
    for key in (*routes, "custom", "rush", "train", "records", "options", "help"):
        game.press(key)
        assert game.route == routes.get(key, key)
        game.press("back")
        assert game.route == "menu"


@pytest.mark.parametrize("device", DEVICES)
def test_a_custom_board_needs_no_other_device(launch, device):
    game = launch((480, 640), device)
    for key in ("custom", "rows", "5", "ok", "cols:less", "mines", "9", "5", "ok"):
        game.press(key)
    assert game.scene.dialog and "From 1 to 94." in game.text()
    for key in ("backspace", "ok", "mines:more", "start"):
        game.press(key)
    assert game.scene.session.board.level == Level(5, 19, 10)
    assert launch().services.settings.custom == "5x19/10"


def test_a_number_can_be_typed_or_pasted(launch):
    game = launch()
    game.press("custom")
    game.press("rows")
    game.keys("1", "x", "2", "return")
    game.press("cols")
    game.host.clipboard = "#34"
    game.keys("v", mod=pygame.KMOD_LCTRL)
    game.keys("return")
    game.press("start")
    assert game.scene.session.board.level == Level(12, 34, 70)


def test_shrinking_a_custom_board_keeps_a_safe_square(launch):
    game = launch(custom="3x3/8")
    for key in ("custom", "rows:less", "rows:less", "start"):
        game.press(key)
    assert game.scene.session.board.level == Level(2, 3, 5)


def test_the_default_options():
    on = {name for name, value in vars(Settings()).items() if value is True}
    assert on == {"opening_move", "area_open", "open_remaining"}


@pytest.mark.parametrize("device", DEVICES)
def test_options_apply_at_once_and_are_saved_as_toml(launch, home, device):
    game = launch((480, 640), device)
    switches = (
        "opening_move",
        "area_open",
        "open_remaining",
        "marks",
        "show_clicks",
        "allow_cheating",
        "learning_mode",
    )
    comfort = (
        "theme:light",
        "text_size:more",
        "reduced_motion",
        "volume:less",
        "long_press_ms:more",
        "left_handed",
    )
    for key in ("options", *switches, "tab:comfort", *comfort):
        game.press(key)
    assert game.host.surface().get_at((1, 1)).grayscale().r > 200
    saved = tomllib.loads((home / "settings.toml").read_text())
    assert [saved[name] for name in switches] == [False] * 3 + [True] * 4
    expected = {"format": 1, "theme": "light", "text_size": 125, "volume": 60, "long_press_ms": 400}
    assert expected.items() <= saved.items() and saved["reduced_motion"] and saved["left_handed"]


def test_opening_move_applies_to_a_board_whose_mines_are_not_laid(launch):
    game = begin(launch(), opening=None)
    for key in ("pause", "options", "opening_move", "back"):
        game.press(key)
    assert not game.scene.session.board.opening_move


def test_volume_zero_is_silent_and_reduced_motion_is_still(launch):
    game = begin(launch(volume=0, reduced_motion=True))
    assert not game.board.picture.effects.running
    game.clear_board()
    assert game.host.sounds == [] and game.services.confetti.pieces == []


def test_a_board_plays_itself_behind_the_menu(launch):
    game = launch()
    game.wait(0.5)
    before = pygame.image.tobytes(game.host.surface(), "RGB")
    for _ in range(4):
        game.wait(2)
    assert pygame.image.tobytes(game.host.surface(), "RGB") != before


def test_the_window_is_titled(launch):
    assert launch().host.window.title.startswith("Minewise")
    assert begin(launch(), "expert").host.window.title == "Minewise · Expert"


def test_a_long_stall_is_caught_up_by_at_most_a_quarter_second(launch, monkeypatch):
    game, steps = launch(), []
    monkeypatch.setattr(game.scene, "update", steps.append)
    game.frame(10)
    assert steps == [1 / 60] * 15


def test_an_unexpected_error_saves_the_game_and_tells_the_player_of_a_log(launch, home, monkeypatch):
    game = begin(launch())
    monkeypatch.setattr(PlayScene, "show_step", lambda *_: 1 / 0)
    square = covered(game, "*")[0]
    with pytest.raises(ZeroDivisionError):
        game.play("flag", *square)
    game.frame()
    assert game.route == "menu" and str(home / "errors.log") in game.text()
    assert "ZeroDivisionError" in (home / "errors.log").read_text()
    game = launch()
    game.press("continue")
    assert position(game)[square[0]][square[1]] == "F"


@pytest.mark.parametrize("key, focus", [("welcome:learn", "lessons"), ("welcome:play", "continue")])
def test_back_from_the_first_choice_the_focus_is_on_the_way_to_go_on(launch, key, focus):
    game = launch(device="keyboard")
    game.press(key)
    game.keys("escape")
    assert game.scene.form.attention.focus == focus
