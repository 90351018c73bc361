import pygame
import pytest

from minewise.storage.settings import DEFAULT_KEYS
from minewise.ui.inputs import Key
from playing import begin, position, practise, work_at


def test_the_focus_starts_in_the_centre_and_arrows_or_wasd_move_it(launch):
    game = begin(launch(), "expert", opening=None)
    assert game.board.square == (8, 15) and game.board.focused
    game.keys("up", "w", "left", "a", "a", "s", "d")
    assert game.board.square == (7, 13)
    game.keys(*["up"] * 20)
    assert game.board.square == (0, 13) and game.board.game.moves_made == 0


def test_wasd_are_no_other_shortcut():
    assert [action for action, key in DEFAULT_KEYS.items() if key in "wasd"] == [
        "up",
        "left",
        "down",
        "right",
    ]


def test_the_view_follows_the_focus(launch):
    game = begin(launch(device="keyboard"), "100x100/900", opening=None)
    for corner in ((0, 0), (99, 99)):
        game.focus_square(corner)
        game.frame()
        assert game.board.camera.window.contains(game.board.camera.rect_of(corner))


def test_a_held_arrow_repeats_and_a_held_enter_does_not(launch):
    game = begin(launch(), "expert", opening=None)
    game.key_event("right", True)
    game.wait(0.8)
    game.key_event("right", False)
    game.wait(1)
    assert 19 <= game.board.square[1] <= 24
    game.key_event("f", True)
    game.wait(2)
    assert game.board.game.moves_made == 1


def test_enter_acts_on_the_focus_wherever_the_mouse_rests(launch):
    game = practise(launch())
    game.mouse("move", game.pos_of(0, 3))
    game.keys("return", "right", "right", "f")
    assert position(game) == [".....", "..2.F", "....."]


def test_a_mouse_player_can_flag_under_the_pointer_with_a_key(launch):
    game = practise(launch())
    game.play("reveal", 0, 0)
    game.mouse("move", game.pos_of(2, 3))
    game.keys("f")
    assert position(game)[2] == "001F."


def test_clicking_a_button_leaves_the_focus_on_the_board(launch):
    game = practise(launch())
    game.play("flag", 0, 3)
    game.play("flag", 2, 3)
    game.press("undo")
    game.keys("left", "return")
    assert position(game) == ["...F.", ".....", "..1.."]


@pytest.mark.parametrize("undo, redo, mod", [("z", "y", 0), ("z", "y", pygame.KMOD_LCTRL)])
def test_undo_and_redo_keys(launch, undo, redo, mod):
    game = practise(launch())
    game.keys("f")
    game.keys(undo, mod=mod)
    assert position(game)[1] == "....."
    game.keys(redo, mod=mod)
    assert position(game)[1] == "..F.."


def test_restart_asks_first_in_mid_game(launch):
    game = work_at(begin(launch()))
    game.keys("r", "escape")
    assert game.board.game.status == "playing"
    game.keys("r", "return")
    assert game.board.game.status == "ready"
    assert game.scene.session.board.number == 1


@pytest.mark.parametrize("key, level", [("1", "beginner"), ("2", "intermediate"), ("3", "expert")])
def test_the_digits_pick_the_level(launch, key, level):
    game = begin(launch(), "7x7/5")
    game.keys(key)
    assert (game.scene.session.board.level.name, game.board.game.status) == (level, "ready")


@pytest.mark.parametrize("ask", [lambda game: game.press("face"), lambda game: game.keys("n")])
def test_after_one_click_a_new_board_is_dealt_without_asking(launch, ask):
    game = begin(launch())
    ask(game)
    assert game.board.game.status == "ready" and game.scene.session.board.number != 1


def test_f1_opens_help_and_escape_comes_back_but_never_quits(launch):
    game = begin(launch())
    game.keys("f1", "f1")
    assert game.route == "help"
    game.keys("escape")
    assert game.route == "play"
    game.keys("escape", "escape", "escape", "escape")
    assert game.route == "menu" and game.app.running
    game.keys("return")
    assert not game.app.running


def test_the_arrows_alone_reach_every_button_of_the_menu(launch):
    game = launch(device="keyboard")
    form = game.scene.form
    reached, frontier = set(), [form.attention.focus]
    while frontier:
        reached.add(start := frontier.pop())
        for arrow in ("up", "down", "left", "right"):
            form.move_focus(start)
            game.scene.handle(Key(arrow, arrow))
            frontier += {form.attention.focus} - reached - set(frontier)
    assert reached == {placed.widget.key for placed in form.placed if placed.widget.focusable}


def test_the_arrows_scroll_a_page_that_is_all_text(launch):
    game = launch((360, 480), "keyboard")
    game.keys("f1", *["down"] * 60)
    page = game.find("page")
    assert page.offset == page.reach > 0


def test_a_rebound_key_works_at_once_swaps_with_its_rival_and_is_kept(launch):
    game = launch(device="keyboard")
    for key in ("options", "tab:keys", "key:flag"):
        game.press(key)
    game.keys("c")
    assert "C, Flag" in game.text() and "F, Chord" in game.text()
    game = practise(launch())
    game.keys("f")
    assert position(game)[1] == "....."
    game.keys("c")
    assert position(game)[1] == "..F.."


def test_the_systems_own_shortcuts_do_nothing_in_the_game(launch):
    game = begin(launch(), opening=None)
    game.keys("tab", "return", "f", mod=pygame.KMOD_LALT)
    assert game.scene.form.focus is game.board and not game.board.game.can_undo


def test_the_tips_follow_how_the_board_is_played_and_not_a_shortcut(launch):
    game = begin(launch(), opening=None)
    game.play("flag", 0, 0)
    for key, tip in (("t", "Click to reveal"), ("left", "Enter reveals")):
        game.keys(key)
        game.frame()
        assert tip.replace(" ", "\N{NO-BREAK SPACE}") in game.text()
