import pygame
import pytest

from minewise.ui.inputs import LEFT, MIDDLE, RIGHT
from playing import begin, covered, pixels, position, practise, work_at


@pytest.fixture
def ready_to_chord(launch):
    game = practise(launch(area_open=False))
    game.play("reveal", 0, 0)
    game.play("flag", 0, 3)
    return game


def test_a_reveal_happens_on_release_with_the_square_pressed_meanwhile(launch):
    game = practise(launch(reduced_motion=True))
    pos, square = game.pos_of(0, 2), game.board.camera.rect_of((0, 2))
    game.mouse("move", pos)
    game.frame()
    cover = pixels(game, square)
    game.mouse("down", pos)
    game.frame()
    assert position(game)[0] == "....." and pixels(game, square) != cover
    game.mouse("up", pos)
    game.frame()
    assert position(game)[0] == "..1.."


def test_sliding_moves_the_press_and_sliding_off_the_board_cancels_it(launch):
    game = practise(launch())
    for phase, pos in (("down", game.pos_of(0, 3)), ("move", (2, 400)), ("up", (2, 400))):
        game.mouse(phase, pos)
    game.frame()
    assert game.board.game.moves_made == 0
    for phase, pos in (("down", game.pos_of(0, 3)), ("move", game.pos_of(0, 2)), ("up", game.pos_of(0, 2))):
        game.mouse(phase, pos)
    game.frame()
    assert position(game)[0] == "..1.."


def test_a_flag_happens_on_press(launch):
    game = practise(launch())
    game.mouse("down", game.pos_of(0, 3), RIGHT)
    game.frame()
    assert position(game)[0] == "...F."


def test_a_move_shows_on_the_next_frame_while_it_animates(launch):
    game = practise(launch())
    game.wait(1)
    square = game.board.camera.rect_of((1, 2)).inflate(-16, -16)
    before = pixels(game, square)
    game.key_event("return", True)
    game.frame(0)
    assert game.board.picture.effects.running and pixels(game, square) != before
    game.play("flag", 0, 3)
    assert position(game)[0][3] == "F"


@pytest.mark.parametrize("first, second", [(LEFT, RIGHT), (RIGHT, LEFT)])
@pytest.mark.parametrize("released_first", [LEFT, RIGHT])
def test_both_buttons_make_one_chord_in_any_order(ready_to_chord, first, second, released_first):
    game, pos = ready_to_chord, ready_to_chord.pos_of(0, 2)
    game.mouse("down", pos, first)
    game.mouse("down", pos, second)
    game.frame()
    assert game.board.pressed_squares() == [(1, 3)]
    game.mouse("up", pos, released_first)
    game.mouse("move", elsewhere := game.pos_of(2, 3))
    game.mouse("up", elsewhere, LEFT + RIGHT - released_first)
    game.frame()
    assert position(game) == ["001F.", "0022.", "001.."] and game.board.game.moves_made == 3


def test_the_one_and_a_half_click_flags_then_chords(launch):
    game = practise(launch(area_open=False))
    game.play("reveal", 0, 0)
    game.mouse("down", game.pos_of(0, 3), RIGHT)
    number = game.pos_of(0, 2)
    for phase, button in (("move", LEFT), ("down", LEFT), ("up", RIGHT), ("up", LEFT)):
        game.mouse(phase, number, button)
    game.frame()
    assert position(game) == ["001F.", "0022.", "001.."]


def test_without_area_open_only_the_middle_button_chords(ready_to_chord):
    game = ready_to_chord
    game.click(game.pos_of(0, 2))
    game.keys("return")
    assert position(game)[1] == "002.."
    game.click(game.pos_of(0, 2), MIDDLE)
    assert position(game)[1] == "0022."


@pytest.mark.parametrize("device", ["mouse", "keyboard", "touch"])
def test_with_area_open_a_plain_press_on_a_number_chords(launch, device):
    game = practise(launch(device=device))
    for move in (("reveal", 0, 0), ("flag", 0, 3), ("reveal", 0, 2)):
        game.play(*move)
    assert position(game)[1] == "0022."


def test_marks_cycle_only_when_switched_on(launch):
    for marks, expected in ((False, "F.F"), (True, "F?.")):
        game, seen = practise(launch(marks=marks)), ""
        for _ in range(3):
            game.play("flag", 0, 0)
            seen += position(game)[0][0]
        assert seen == expected


def test_the_wheel_scrolls_the_board_while_the_status_bar_stays_put(launch):
    game = begin(launch(), "100x100/900", opening=None)
    camera, face = game.board.camera, game.find("face").rect.copy()
    before = camera.board
    game.wheel(camera.window.center, x=1, y=-2)
    assert camera.board.x < before.x and camera.board.y < before.y and camera.size == 20
    assert game.find("face").rect == face


def test_ctrl_and_the_wheel_zoom_about_the_pointer(launch):
    game = begin(launch(), "expert", opening=None)
    camera, pos = game.board.camera, game.pos_of(3, 4)
    size = camera.size
    game.key_event("left ctrl", True)
    game.wheel(pos, y=4)
    assert camera.size > size * 1.5 and camera.square_at(pos) == (3, 4)


def test_a_scroll_bar_can_be_dragged_by_a_mouse_with_no_wheel(launch):
    game = begin(launch(), "100x100/900", opening=None)
    window = game.board.camera.window
    for phase, y in (("down", window.centery), ("move", window.bottom), ("up", window.bottom)):
        game.mouse(phase, (window.right + 8, y))
    game.frame()
    assert game.board.camera.board.bottom == window.bottom and game.board.game.moves_made == 0


def test_losing_the_window_cancels_a_held_button(launch):
    game = practise(launch())
    game.mouse("down", pos := game.pos_of(0, 3))
    game.send(pygame.WINDOWFOCUSLOST)
    game.mouse("up", pos)
    game.frame()
    assert game.board.game.moves_made == 0


def test_a_button_is_not_pressed_by_a_click_that_slides_off_it(launch):
    game = launch()
    game.mouse("down", game.find("options").rect.center)
    game.mouse("up", (1, 1))
    game.frame()
    assert game.route == "menu"


def test_a_flag_under_a_resting_pointer_shows_in_the_same_frame(launch):
    game = practise(launch())
    game.mouse("move", game.pos_of(0, 3))
    game.wait(1)
    square = game.board.camera.rect_of((0, 3))
    before = pixels(game, square)
    game.mouse("down", square.center, RIGHT)
    game.frame()
    assert pixels(game, square) != before


def double_click(game, pos, gap=0.12):
    press = game.finger if game.device == "touch" else game.mouse
    for _ in range(2):
        press("down", pos)
        game.frame()
        press("up", pos)
        game.frame()
        game.frame(gap)


@pytest.mark.parametrize("device", ["mouse", "touch"])
@pytest.mark.parametrize("way_out, way_back", [("pause", "resume"), ("back", "continue"), ("restart", "no")])
def test_a_double_click_on_a_button_opens_no_square_behind_it(launch, device, way_out, way_back):
    game = work_at(begin(launch(device=device), "40x40/700", opening=(0, 0)))
    before = position(game)
    game.press(way_out)
    game.wait(1)
    pos = game.find(way_back).rect.center
    double_click(game, pos)
    assert game.board.game.at(game.board.camera.square_at(pos)) == "." and position(game) == before
    game.wait(0.3)
    double_click(game, pos)
    assert position(game) != before


def test_a_double_click_on_one_button_presses_it_twice(launch):
    game = begin(launch())
    game.play("flag", *covered(game, "*")[0])
    double_click(game, game.find("undo").rect.center)
    assert game.board.game.status == "ready"


def test_in_flag_mode_a_chord_still_waits_for_the_release(launch):
    game = practise(launch(), ("*..", "...", "..."), ("F..", "11.", "00."))
    game.press("mode:flag")
    game.mouse("down", game.pos_of(1, 1))
    game.frame()
    assert game.board.game.status == "playing"
    game.mouse("up", game.pos_of(1, 1))
    game.frame()
    assert game.board.game.status == "won"


def test_a_tip_shows_under_the_pointer_until_its_button_is_pressed(launch):
    game = begin(launch())
    game.mouse("move", game.find("hint").rect.center)
    game.frame()
    assert game.scene.form.tip().tip == "Hint (H)"
    game.press("hint")
    assert game.scene.form.tip() is None


def test_a_huge_flood_shows_at_once_and_the_buttons_follow_a_frame_later(launch):
    game = begin(launch(), "100x100/400", opening=None)
    game.wait(1)
    before = pixels(game, game.board.camera.window)
    game.mouse("down", pos := game.pos_of(50, 50))
    game.mouse("up", pos)
    game.frame()
    assert game.board.game.cleared > 0.5 and pixels(game, game.board.camera.window) != before
    game.frame()
    assert game.find("undo").enabled
