from datetime import date
from math import dist

import pygame
import pytest

from playing import begin, pixels, position, practise


@pytest.fixture
def game(launch):
    return practise(launch((768, 1024), "touch"))


@pytest.fixture
def expert(launch):
    game = launch((800, 600), "touch")
    game.press("level:expert")
    return game


def test_a_long_press_shows_a_ring_then_flags_and_never_also_reveals(game):
    pos = game.pos_of(1, 3)
    around = pygame.Rect(0, 0, 140, 140).move(pos[0] - 70, pos[1] - 70)
    game.finger("down", pos)
    game.frame(0)
    game.wait(0.12)
    early = pixels(game, around)
    game.wait(0.2)
    assert position(game)[1] == "....." and pixels(game, around) != early
    game.wait(0.06)
    assert position(game)[1] == "...F."
    game.wait(1)
    game.finger("up", pos)
    game.frame()
    assert game.board.game.moves_made == 1


def test_the_long_press_time_is_an_option(launch):
    game = practise(launch(device="touch", long_press_ms=800))
    game.tap(game.pos_of(0, 2), hold=0.6)
    game.tap(game.pos_of(0, 3), hold=0.9)
    assert position(game)[0] == "..1F."


def test_a_long_press_on_a_number_chords_as_a_tap_does(game):
    game.play("reveal", 0, 0)
    game.tap(game.pos_of(1, 3), hold=0.5)
    game.tap(game.pos_of(0, 2), hold=0.5)
    assert position(game) == ["001*.", "002F.", "001*."]


@pytest.mark.parametrize("mode", ["reveal", "chord"])
def test_tapping_a_flag_leaves_it_covered(game, mode):
    game.play("flag", 0, 3)
    game.play(mode, 0, 3)
    assert position(game)[0] == "...F." and game.board.game.moves_made == 1


@pytest.mark.parametrize("lost", [pygame.WINDOWFOCUSLOST, pygame.WINDOWHIDDEN, pygame.WINDOWMINIMIZED])
def test_losing_the_window_cancels_a_touch(game, lost):
    game.finger("down", pos := game.pos_of(0, 3))
    game.send(lost)
    game.wait(1)
    game.send(pygame.WINDOWRESTORED)
    game.finger("up", pos)
    game.wait(1)
    assert game.board.game.moves_made == 0


@pytest.mark.parametrize(
    "order, marked",
    [("md fd mu fu", True), ("fd md fu mu", False), ("fd fu md mu", False), ("fd md mu fu", False)],
)
def test_a_tap_and_its_mouse_twin_make_one_move(game, order, marked):
    game.press("mode:flag")
    pos = game.pos_of(0, 3)
    for source, phase in order.split():
        phase = {"d": "down", "u": "up"}[phase]
        game.finger(phase, pos) if source == "f" else game.mouse(phase, pos, touch=marked)
        game.frame()
    assert position(game)[0] == "...F." and game.board.game.moves_made == 1


def test_a_small_wobble_is_a_tap_and_ten_pixels_is_a_drag(game):
    x, y = game.pos_of(0, 2)
    game.drag((x, y), (x + 10, y))
    assert game.board.game.moves_made == 0
    game.drag((x, y), (x + 9, y))
    assert position(game)[0] == "..1.."


def test_squares_fit_a_finger_once_one_is_used_and_one_finger_drags(expert):
    camera = expert.board.camera
    assert camera.size == 48 and camera.scrolls
    (x, y), before = camera.window.center, camera.board
    expert.drag((x, y), (x - 120, y - 30))
    assert camera.board.topleft == (before.x - 120, before.y - 30) and expert.board.game.moves_made == 0


def test_the_very_first_tap_lands_on_the_square_that_was_under_it(launch):
    game = begin(launch((800, 600)), "expert", opening=None)
    game.tap(game.pos_of(2, 3))
    assert game.board.game.history[0].move.square == (2, 3) and game.board.camera.size == 48


@pytest.mark.parametrize("way", [1, -1])
def test_edge_squares_can_be_pulled_clear_of_the_frame(expert, way):
    camera = expert.board.camera
    x, y = camera.window.center
    for _ in range(8):
        expert.drag((x, y), (x + 200 * way, y + 200 * way))
    corner = camera.rect_of((0, 0) if way == 1 else (15, 29))
    assert camera.window.inflate(-2 * camera.size, -2 * camera.size).contains(corner)


@pytest.mark.parametrize("reach", [(60, 140), (140, 110)])
def test_a_pinch_keeps_its_middle_and_does_not_jump_when_a_finger_lifts(expert, reach):
    camera = expert.board.camera
    x, y = expert.pos_of(6, 12)
    expert.finger("down", (x - reach[0], y), 1)
    expert.finger("down", (x + reach[0], y), 2)
    for step in range(1, 11):
        half = reach[0] + (reach[1] - reach[0]) * step // 10
        expert.finger("move", (x - half, y), 1)
        expert.finger("move", (x + half, y), 2)
        expert.frame()
    assert camera.size == pytest.approx(48 * reach[1] / reach[0], abs=1)
    assert dist(camera.rect_of((6, 12)).center, (x, y)) <= 3
    zoomed = camera.board
    expert.finger("up", (x + half, y), 2)
    expert.finger("move", (x - half - 1, y), 1)
    expert.wait(1)
    expert.finger("up", (x - half - 1, y), 1)
    expert.frame()
    assert camera.board == zoomed.move(-1, 0) and expert.board.game.moves_made == 0


def test_mode_buttons_have_words_and_a_highlight(game):
    game.press("mode:flag")
    game.wait(0.5)
    buttons = [game.find(f"mode:{mode}") for mode in ("reveal", "flag", "chord")]
    assert [button.spoken() for button in buttons] == ["Reveal", "Flag, selected", "Chord"]
    reveal, flag, _ = (game.host.surface().get_at(button.rect.move(8, 0).midleft) for button in buttons)
    assert flag.grayscale().r > reveal.grayscale().r + 80


def test_the_left_handed_mode_bar_is_mirrored(launch):
    def places(left_handed):
        game = practise(launch((768, 1024), "touch", left_handed=left_handed))
        game.press("mode:flag")
        return [game.find(f"mode:{mode}").rect.centerx for mode in ("reveal", "flag", "chord")]

    assert places(True) == pytest.approx([768 - x for x in places(False)], abs=2)


def test_a_wide_board_stands_upright_and_can_be_turned_back(launch):
    game = launch((768, 1024), "touch")
    game.press("level:expert")
    for upright in (True, False):
        board = game.board.camera.board
        assert (board.h > board.w) == upright
        game.play("flag", 2, 27)
        assert (position(game)[2][27] == "F") == upright
        game.press("turn")


@pytest.mark.parametrize("hold_reveals, square", [(False, "F"), (True, "1")])
def test_a_long_press_in_flag_mode_reveals_by_option(launch, hold_reveals, square):
    game = practise(launch(device="touch", hold_reveals=hold_reveals))
    game.press("mode:flag")
    game.tap(game.pos_of(0, 2), hold=0.5)
    assert position(game)[0][2] == square


@pytest.mark.parametrize("device, buzzes", [("touch", 1), ("mouse", 0)])
def test_a_flag_buzzes_under_a_finger(launch, device, buzzes):
    game, felt = practise(launch(device=device)), []
    game.host.vibrate = felt.append
    game.play("reveal", 0, 0)
    game.play("flag", 0, 3)
    assert len(felt) == buzzes


def test_a_new_board_keeps_the_mode(launch):
    game = begin(launch(device="touch"))
    game.press("mode:flag")
    game.press("face")
    game.tap(game.pos_of(4, 4))
    assert game.board.game.at((4, 4)) == "F"


def test_a_scrolling_board_opens_where_play_goes_on(launch):
    game = begin(launch((360, 480), "touch"), "expert", opening=(14, 28))
    game = launch((360, 480), "touch")
    game.press("continue")
    assert game.board.camera.window.contains(game.board.camera.rect_of((14, 28)))
    for day in range(1, 6):
        game.go("play", daily=date(2027, 1, day))
        assert game.board.camera.window.contains(game.board.camera.rect_of(game.board.decorations.start))
