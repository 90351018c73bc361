"""Players who walk away, hold the tablet, tap slowly, point without clicking, or type on AZERTY."""

import pygame
import pytest

from minewise.session.stopwatch import AwakeClock
from playing import begin, covered, position, practise

LAYOUTS = {
    "azerty": {"w": "z", "a": "q", "z": "w", "q": "a"},
    "dvorak": {"w": ",", "s": "o", "d": "e", "o": "r", "e": ".", "r": "p"},
    "colemak": {"s": "r", "d": "s", "g": "d"},
}


def hide(game, seconds):
    game.send(pygame.WINDOWHIDDEN)
    game.wait(seconds)
    game.post(pygame.WINDOWSHOWN)


def sleep(game, seconds):
    game.slept += seconds


@pytest.mark.parametrize("leave", [hide, sleep])
def test_a_game_comes_back_paused_and_the_waking_tap_makes_no_move(launch, leave):
    game = begin(launch(device="touch"))
    pos, session = game.pos_of(*covered(game, "*")[0]), game.scene.session
    leave(game, 3600)
    game.finger("down", pos)
    game.frame()
    assert "Paused" in game.text() and game.board.decorations.veiled and not session.ticking
    game.finger("up", pos)
    game.frame()
    assert session.game.moves_made == 1 and session.ms < 1000


def test_a_glance_at_another_window_is_no_pause(launch):
    game = begin(launch())
    hide(game, 2)
    game.wait(60)
    assert not game.scene.dialog and game.scene.session.ticking


@pytest.mark.parametrize("leave", [hide, sleep])
@pytest.mark.parametrize("place", ["train", "rush", "lesson"])
def test_every_board_with_a_clock_comes_back_paused(launch, leave, place):
    game = launch()
    game.go(place, **{"train": {"start": True}, "lesson": {"lesson": "beginner-games"}}.get(place, {}))
    if place == "rush":
        game.press("start")
    game.wait(0.5)
    game.settle()
    if place == "lesson":
        game.play("reveal", *(game.board.decorations.start or (4, 4)))
    leave(game, 600)
    game.frame()
    assert "Paused" in game.text()
    game.keys("p")
    assert game.route == place and "Paused" not in game.text()


def test_the_clock_skips_a_sleep_that_the_system_counts():
    readings = iter([0, 0.1, 3600.1, 3600.2])
    clock = AwakeClock(lambda: next(readings))
    assert [clock(), clock(), clock()] == pytest.approx([0.1, 0.1, 0.2])


@pytest.mark.parametrize("thumbs", [[(2, 400)], [(1277, 300)], [(600, 797)], [(2, 400), (1270, 400)]])
def test_taps_count_while_thumbs_hold_the_tablet(launch, thumbs):
    game = practise(launch(device="touch"))
    for finger, pos in enumerate(thumbs, 5):
        game.finger("down", pos, finger)
    game.frame()
    game.wait(1.1)
    game.finger("move", game.pos_of(0, 3), 5)
    game.tap(game.pos_of(0, 0))
    game.tap(game.pos_of(2, 3), hold=0.5)
    game.finger("up", game.pos_of(0, 3), 5)
    game.frame()
    assert position(game) == ["001..", "002..", "001F."]


@pytest.mark.parametrize("pos, rest", [((2, 400), 0.5), ((100, 400), 2)])
def test_any_other_second_finger_still_cancels_a_tap(launch, pos, rest):
    game = practise(launch(device="touch"))
    game.finger("down", pos, 5)
    game.frame()
    game.wait(rest)
    game.tap(game.pos_of(0, 0))
    assert game.board.game.moves_made == 0


@pytest.mark.parametrize("on, seconds, moves", [("board", 2, 1), ("board", 0.5, 2), ("back", 2, 1)])
def test_a_thumb_presses_nothing_beneath_it_but_a_long_press_at_the_edge_flags(launch, on, seconds, moves):
    game = begin(launch((390, 664), "touch"), "9x12/20", opening=(0, 11))
    rect = game.board.camera.rect_of((8, 0)) if on == "board" else game.find(on).rect
    assert rect.left < 20
    game.tap((rect.left + 1, rect.centery), hold=seconds)
    assert game.route == "play" and game.board.game.moves_made == moves


@pytest.mark.parametrize("mode", ["reveal", "flag", "chord"])
def test_a_slow_tap_on_a_number_chords(launch, mode):
    game = practise(launch(device="touch"), ("*...", "....", "...*"))
    game.play("reveal", 1, 1)
    game.play("flag", 0, 0)
    game.press(f"mode:{mode}")
    game.tap(game.pos_of(1, 1), hold=0.8)
    assert position(game)[1][:3] == "111"


def test_a_slow_start_to_a_drag_on_a_number_makes_no_move(launch):
    game = practise(launch(device="touch"), ("*...", "....", "...*"))
    game.play("reveal", 1, 1)
    game.play("flag", 0, 0)
    game.finger("down", pos := game.pos_of(1, 1))
    game.wait(0.8)
    for phase in ("move", "up"):
        game.finger(phase, (pos[0] + 40, pos[1]))
    game.frame()
    assert game.board.game.moves_made == 2


@pytest.mark.parametrize("before", ["continue", "menu", "hint", "arrows", "dialog"])
def test_a_key_acts_under_the_pointer_without_a_click_first(launch, before):
    game = launch()
    if before == "menu":
        game.press("level:beginner")
    else:
        begin(game)
    if before == "continue":
        game = launch()
        game.press("continue")
    game.keys(*{"hint": "hhh", "arrows": ["left"], "dialog": "pp"}.get(before, ()))
    square = (0, 0) if before == "menu" else covered(game, "*")[-1]
    game.mouse("move", game.pos_of(*square))
    game.keys("f")
    assert game.board.game.last_step.move == ("flag", *square)


def test_a_knock_to_the_mouse_does_not_take_the_keys_from_the_focus(launch):
    game = practise(launch())
    game.mouse("move", pos := game.pos_of(0, 0))
    game.keys("right")
    game.mouse("move", (pos[0] + 3, pos[1]))
    game.keys("f")
    assert position(game)[1] == "...F."


def press(game, layout, place, mod=0):
    """Press the key that is in the place of that QWERTY letter."""
    typed, scancode = LAYOUTS[layout].get(place, place), getattr(pygame, f"KSCAN_{place.upper()}")
    for kind in (pygame.KEYDOWN, pygame.KEYUP):
        game.send(kind, key=ord(typed), scancode=scancode, mod=mod, unicode=typed)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_four_places_steer_on_any_layout_and_every_action_keeps_a_key(launch, layout):
    game = begin(launch(device="keyboard"))
    for place, square in zip("wasd", [(3, 4), (3, 3), (4, 3), (4, 4)], strict=True):
        press(game, layout, place)
        assert game.board.square == square
    names = [game.services.key_name(action) for action in game.services.settings.keys]
    assert len(set(names)) == len(names) and not game.scene.session.assisted


def test_on_azerty_undo_takes_the_free_letter_and_the_help_says_so(launch):
    game = begin(launch(device="keyboard"))
    for place in "wa":
        press(game, "azerty", place)
    press(game, "azerty", "z")
    assert game.board.game.moves_made == 0
    game.keys("y")
    press(game, "azerty", "w", pygame.KMOD_LCTRL)
    assert game.board.game.moves_made == 0
    game.keys("f1")
    assert "Arrows or Z Q S D" in game.text() and "Undo\nW" in game.text()


def test_keys_that_an_azerty_player_chose_by_letter_stay(launch):
    game = launch(device="keyboard")
    game.services.change(keys=game.services.settings.keys | {"up": "z", "undo": "w", "flag": "q"})
    begin(game)
    press(game, "azerty", "w")
    press(game, "azerty", "a")
    assert game.board.square == (3, 4) and game.services.key_name("flag") == "Q"


def test_the_mode_is_kept_with_the_saved_game(launch):
    game = begin(launch(device="touch"))
    game.press("mode:flag")
    game = launch(device="touch")
    game.press("continue")
    game.tap(game.pos_of(*(mine := covered(game, "*")[0])))
    assert game.board.game.at(mine) == "F"


def test_the_next_puzzle_keeps_the_mode(launch):
    game = launch(device="touch")
    game.tap((0, 0))
    game.go("rush")
    game.press("start")
    game.wait(0.5)
    game.press("mode:flag")
    first = game.board.game
    game.tap(game.pos_of(*covered(game, ".")[0]))
    game.press("next")
    game.wait(1)
    assert game.board.game is not first and game.find("mode:flag").selected
