"""Fast, sloppy and foreign input does what was meant."""

import pygame
import pytest

from minewise.ui.inputs import LEFT
from playing import begin, covered, position, practise

TABLET = 768, 1024


def quick_presses(game, *places, gap=0.15):
    press = game.finger if game.device == "touch" else game.mouse
    for pos in places:
        press("down", pos)
        game.frame()
        press("up", pos)
        game.frame(0)
        game.frame(gap)
    game.settle()


def pinch(game, first, second, hold=0.0, lifted_first=1):
    game.finger("down", first, 1)
    game.frame()
    game.finger("down", second, 2)
    game.frame()
    game.wait(hold)
    for finger in (lifted_first, 3 - lifted_first):
        game.finger("up", (first, second)[finger - 1], finger)
        game.wait(hold)
    game.settle()


@pytest.mark.parametrize("device", ["mouse", "touch"])
def test_quick_presses_each_side_of_a_line_are_two_moves(launch, device):
    game = begin(launch(device=device), "expert", opening=(8, 15))
    lonely = [
        square
        for square in covered(game, ".")
        if "*" in game.board.game.layout[square[0]][square[1] + 1 :][:1]
    ]
    row, col = next(square for square in lonely if (square[0], square[1] - 1) in covered(game, "."))
    x, y = game.pos_of(row, col)[0] - game.board.camera.size // 2, game.pos_of(row, col)[1]
    game.wait(1)
    quick_presses(game, (x + 4, y), (x - 4, y))
    assert [step.move.square for step in game.board.game.history[1:]] == [(row, col), (row, col - 1)]


@pytest.mark.parametrize("hold", [0.05, 0.6])
@pytest.mark.parametrize("board_first", [True, False])
@pytest.mark.parametrize("other", ["frame", "corner", "face", "back", "notice"])
def test_a_second_finger_anywhere_cancels_every_tap_hold_and_button(launch, other, board_first, hold):
    game = begin(launch(TABLET, "touch"))
    playing, before, mine = game.board.game, position(game), game.pos_of(*covered(game, "*")[-1])
    game.services.notice("A notice")
    game.frame()
    places = {
        "frame": (game.board.rect.centerx, game.board.rect.top - 2),
        "corner": (1, TABLET[1] - 1),
        "notice": game.services.notices.rect.center,
    }
    elsewhere = places.get(other) or game.find(other).rect.center
    for lifted_first in (1, 2):
        pinch(game, *((mine, elsewhere) if board_first else (elsewhere, mine)), hold, lifted_first)
    assert game.route == "play" and not game.scene.dialog
    assert game.board.game is playing and position(game) == before
    game.tap(game.pos_of(*covered(game, ".")[-1]))
    assert position(game) != before


def test_a_pinch_zooms_with_one_finger_just_off_the_board(launch):
    game = begin(launch(TABLET, "touch"), "expert")
    size, (x, top) = game.board.camera.size, game.board.rect.midtop
    game.finger("down", (x, top - 4), 1)
    game.finger("down", (x, top + 150), 2)
    game.finger("move", (x, top + 300), 2)
    game.frame()
    assert game.board.camera.size > size * 1.5


def test_a_tap_beside_a_dialog_closes_it_and_a_pinch_does_not(launch):
    game = launch(TABLET, "touch")
    game.press("play")
    game.wait(1)
    pinch(game, (2, 2), game.find("level:expert").rect.center)
    assert game.scene.dialog and game.route == "menu"
    game.tap((2, 2))
    assert not game.scene.dialog


def test_two_fingers_on_two_buttons_press_neither(launch):
    game = launch(TABLET, "touch")
    pinch(game, game.find("daily").rect.center, game.find("options").rect.center)
    assert game.route == "menu" and not game.scene.form.attention.held


@pytest.mark.parametrize("device", ["mouse", "touch"])
def test_a_double_press_on_next_passes_one_step(launch, device):
    def after(presses):
        game = launch(TABLET, device)
        game.go("lesson", lesson="chains")
        game.wait(1)
        quick_presses(game, *[game.find("next").rect.center] * presses)
        said = game.text()
        game.close()
        for path in game.home.glob("*.jsonl"):
            path.unlink()
        return said

    assert after(0) != after(1) == after(2)


def test_a_double_tap_is_one_press_even_when_its_first_half_takes_a_second(launch, monkeypatch):
    def slowly(areas):
        game.now += 1

    game = launch(TABLET, "touch", reduced_motion=True)
    game.tap((0, 0))
    game.wait(1)
    monkeypatch.setattr(game.host, "present", slowly)
    quick_presses(game, *[game.find("play").rect.center] * 2, gap=0)
    assert game.route == "menu" and game.find("level:expert") and game.host.sounds.count("click") == 1


@pytest.mark.parametrize("size", [(360, 640), (390, 664), (1280, 800)])
@pytest.mark.parametrize("gap", [0.15, 0.6])
def test_text_size_can_be_stepped_without_moving_the_finger(launch, size, gap):
    game = launch(size, "touch", language="es")
    game.go("options")
    game.press("tab:comfort")
    game.scene.form.move_focus("text_size:more")
    game.wait(1)
    quick_presses(game, *[game.find("text_size:more").rect.center] * 2, gap=gap)
    assert (game.services.settings.text_size, game.services.settings.language) == (150, "es")
    game.wait(2)
    quick_presses(game, *[game.find("text_size:less").rect.center] * 2, gap=gap)
    assert (game.services.settings.text_size, game.services.settings.language) == (100, "es")


def test_cmd_z_with_no_release_undoes_one_move(launch):
    game = practise(launch())
    for col in range(4):
        game.play("flag", 1, col)
    game.key_event("z", True, pygame.KMOD_LGUI)
    game.wait(2)
    assert position(game)[1] == "FFF.."


def test_ctrl_click_is_the_right_button_until_its_release(launch):
    game = practise(launch())
    game.key_event("left ctrl", True)
    game.mouse("down", pos := game.pos_of(0, 3), LEFT)
    game.key_event("left ctrl", False)
    game.mouse("up", pos, LEFT)
    game.settle()
    assert position(game)[0] == "...F."
    game.click(game.pos_of(0, 2))
    assert position(game)[0] == "..1F."


def test_a_trackpad_scrolls_by_its_whole_notches(launch):
    game = begin(launch(), "100x100/900", opening=None)
    game.mouse("move", game.board.camera.window.center)
    before = game.board.camera.board.y
    game.send(pygame.MOUSEWHEEL, x=0, y=-1, precise_x=0.0, precise_y=-0.04)
    assert before - game.board.camera.board.y == 64


@pytest.mark.parametrize("flag, undo", ["ая", "φζ"])
def test_letter_keys_work_by_their_place_on_a_layout_without_them(launch, flag, undo):
    game = practise(launch(device="keyboard"))
    game.send(pygame.KEYDOWN, key=ord(flag), scancode=pygame.KSCAN_F, mod=0, unicode=flag)
    assert "F" in position(game)[1]
    game.send(pygame.KEYDOWN, key=ord(undo), scancode=pygame.KSCAN_Z, mod=pygame.KMOD_LCTRL, unicode="")
    assert "F" not in position(game)[1]


def test_a_latin_layout_keeps_its_own_letters(launch):
    game = practise(launch(device="keyboard"))
    game.send(pygame.KEYDOWN, key=pygame.K_u, scancode=pygame.KSCAN_F, mod=0, unicode="u")
    assert "F" not in position(game)[1]


@pytest.mark.parametrize(
    "reduced_motion, rest, glides", [(False, 0, True), (False, 0.3, False), (True, 0, False)]
)
def test_a_flicked_list_slides_on_and_a_touch_stops_it(launch, reduced_motion, rest, glides):
    game = launch((360, 480), "touch", reduced_motion=reduced_motion, text_size=200)
    game.go("options")
    settings = game.services.settings
    game.finger("down", (180, 420))
    for y in range(410, 350, -10):
        game.finger("move", (180, y))
        game.frame()
    game.wait(rest)
    game.finger("up", (180, 360))
    game.frame(0)
    game.wait(0.2)
    slid = game.find("page").offset
    assert slid > 100 if glides else slid == 60
    if glides:
        game.tap((180, 400))
        slid = game.find("page").offset
        game.wait(1)
        assert (game.find("page").offset, game.services.settings) == (slid, settings)
