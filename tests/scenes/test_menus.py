"""The menu, custom boards, the options, and trouble."""

import tomllib

import pygame
import pytest

from minewise.coach.next import next_step
from minewise.engine.levels import LEVELS, Level
from minewise.scenes.shared.board.pane import BoardPane
from minewise.storage.settings import Settings
from playing import DEVICES, begin, covered, position


@pytest.mark.parametrize(
    "key, route", [("welcome:learn", "lesson"), ("welcome:place", "lesson"), ("level:beginner", "play")]
)
def test_a_first_start_offers_the_first_lesson_and_plain_play_once(launch, key, route):
    game = launch()
    game.press(key)
    assert game.route == route
    assert launch().find("welcome:learn") is None


def choices(game):
    return [placed.widget.key for placed in game.scene.top_form.placed if placed.widget.focusable]


def test_the_menu_leads_with_continue_or_next_and_offers_each_thing_once(launch):
    game = launch()
    assert choices(game) == [
        "welcome:learn",
        "welcome:place",
        "rank",
        "play",
        "rush",
        "daily",
        "editor",
        "players",
        "options",
    ]
    game = launch(welcomed=True)
    game.settle()
    step = next_step(game.services.progress, game.services.wall_clock())
    assert choices(game)[0] == "next" and step.why in game.find("next").spoken()
    begin(game).press("back")
    assert choices(game) == [
        "continue",
        "next",
        "rank",
        "play",
        "rush",
        "daily",
        "lessons",
        "train",
        "records",
        "editor",
        "players",
        "options",
    ]
    game.press("next")
    assert game.route == "lesson"


@pytest.mark.parametrize("device", DEVICES)
def test_everything_is_within_two_presses_in_the_smallest_window(launch, device):
    game = launch((360, 480), device, welcomed=True)
    ways = {f"play level:{level}": "play" for level in LEVELS}
    ways |= {"play practice": "custom", "play custom": "custom", "rush": "rush", "lessons": "course"}
    for keys, route in (
        ways | {key: key for key in ("daily", "train", "records", "editor", "players", "options")}
    ).items():
        for key in keys.split():
            assert key in choices(game)
            game.press(key)
        assert game.route == route
        game.press("back")
        assert game.route == "menu" and not game.scene.dialog


def test_a_digit_starts_its_level_from_the_menu_unless_the_player_has_bound_it(launch, home):
    home.mkdir()
    (home / "settings.toml").write_text('format = 1\n[keys]\nflag = "1"\n')
    game = launch()
    game.keys("1")
    assert game.route == "menu"
    game.keys("3")
    assert game.scene.session.board.level == LEVELS["expert"]
    game.keys("1")
    assert game.board.game.mines_left == 98
    game.keys("f1")
    assert "Pick the level\n2 3" in game.text()


def test_esc_on_the_menu_asks_before_it_quits(launch):
    game = launch()
    game.keys("escape", "escape", "escape")
    assert game.app.running
    game.press("yes")
    assert not game.app.running
    game = launch()
    game.press("quit")
    assert not game.app.running


def test_choosing_no_guess_moves_no_button(launch):
    game = launch()
    game.press("play")
    before = game.find("logic:no-guess").rect, game.find("level:expert").rect
    game.press("logic:no-guess")
    assert (game.find("logic:no-guess").rect, game.find("level:expert").rect) == before
    for key in ("grade:easy", "level:beginner"):
        game.press(key)
    assert game.scene.session.board.logic == "easy"


def test_help_in_a_browser_lists_only_what_works_there(launch):
    game = launch()
    game.keys("f1")
    assert "F3" in game.text() and "Peek" not in game.text()
    game.host.has_own_speech = True
    game.services.change(allow_cheating=True)
    game.frame()
    assert "F3" not in game.text() and "Peek" in game.text()


def test_the_new_options_are_set_from_their_pages(launch):
    game = launch(zooms={"9x9": 100})
    look = "tab:look", "theme:calm", "dim_finished", "turn:never", "square_size:more"
    for key in ("options", "live_pace", "tab:comfort", "hold_reveals", "mode_bar", *look):
        game.press(key)
    settings = launch().services.settings
    assert (settings.theme, settings.turn, settings.square_size, settings.zooms) == ("calm", "never", 16, {})
    assert settings.live_pace and settings.hold_reveals and settings.mode_bar and settings.dim_finished
    game = launch()
    for key in ("options", "tab:look", "square_size:less"):
        game.press(key)
    assert game.services.settings.square_size == 0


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
        "text_size:more",
        "reduced_motion",
        "volume:less",
        "long_press_ms:more",
        "left_handed",
    )
    for key in ("options", *switches, "tab:comfort", *comfort, "tab:look", "theme:light"):
        game.press(key)
    assert game.host.surface().get_at((1, 1)).grayscale().r > 200
    saved = tomllib.loads((home / "settings.toml").read_text())
    assert [saved[name] for name in switches] == [False] * 3 + [True] * 4
    expected = {"theme": "light", "text_size": 125, "volume": 60, "long_press_ms": 400}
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
    monkeypatch.setattr(BoardPane, "present", lambda *_: 1 / 0)
    square = covered(game, "*")[0]
    with pytest.raises(ZeroDivisionError):
        game.play("flag", *square)
    game.frame()
    assert game.route == "menu" and str(home / "errors.log") in game.text()
    assert "ZeroDivisionError" in (home / "errors.log").read_text()
    game = launch()
    game.press("continue")
    assert position(game)[square[0]][square[1]] == "F"


@pytest.mark.parametrize("key, focus", [("welcome:learn", "next"), ("level:beginner", "continue")])
def test_back_from_the_first_choice_the_focus_is_on_the_way_to_go_on(launch, key, focus):
    game = launch(device="keyboard")
    game.press(key)
    game.keys("escape")
    assert game.scene.form.attention.focus == focus


def test_enter_goes_back_to_a_game_that_a_digit_began(launch):
    game = launch(welcomed=True)
    game.keys("3", "space")
    begun = game.board.game.position()
    game.keys("escape")
    assert game.route == "menu"
    game.keys("return")
    assert (game.route, game.board.game.position()) == ("play", begun)
