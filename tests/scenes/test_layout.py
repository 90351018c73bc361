"""Where things go, for each shape of window, and that they stay there."""

import random

import pygame
import pytest

from minewise.ui.widgets import Text
from playing import begin, covered, lose, pixels, position

WINDOWS = [(1280, 800), (800, 1280), (1024, 768), (768, 1024), (480, 640), (640, 480), (360, 480)]


def ask_until_a_long_hint(game):
    for _ in range(400):
        game.keys("h")
        if len(game.scene.hints.pages) > 3:
            return
    pytest.fail("every hint was short")


@pytest.mark.parametrize(
    "size, device, level, square",
    [
        ((1024, 768), "mouse", "expert", 31),
        ((1280, 800), "mouse", "expert", 30),
        ((640, 480), "mouse", "expert", 16),
        ((768, 1024), "touch", "intermediate", 44),
        ((1280, 800), "mouse", "2x2/3", 88),
    ],
)
def test_a_board_that_can_fit_does(launch, size, device, level, square):
    camera = begin(launch(size, device), level, opening=(0, 0)).board.camera
    assert camera.size >= square and not camera.scrolls


@pytest.mark.parametrize("level", ["2x2/1", "2x100/30", "100x2/30", "100x100/1500"])
@pytest.mark.parametrize("size, device", [((360, 480), "touch"), ((1024, 768), "mouse")])
def test_both_ends_of_an_odd_board_can_be_played(launch, size, device, level):
    game = begin(launch(size, device), level, opening=None)
    game.play("flag", 0, 0)
    game.play("reveal", game.board.game.rows - 1, game.board.game.cols - 1)
    assert position(game)[0][0] == "F" and position(game)[-1][-1].isdigit()


def test_expert_offers_to_stand_upright_on_a_tablet(launch):
    game = launch((768, 1024), "touch")
    game.press("level:expert")
    game.press("turn")
    camera = game.board.camera
    assert camera.size == 44 and camera.board.w <= camera.window.w
    assert begin(game).find("turn") is None


@pytest.mark.parametrize("size", WINDOWS)
def test_becoming_assisted_does_not_shift_the_board(launch, size):
    game = begin(launch(size))
    before = game.board.camera.board
    game.play("flag", *covered(game, "*")[0])
    game.press("undo")
    assert "Assisted" in game.text() and game.board.camera.board == before


@pytest.mark.parametrize("size, text_size", [((480, 640), 100), ((1024, 768), 100), ((360, 480), 200)])
def test_each_page_of_a_hint_starts_in_view_and_leaves_the_board_its_room(launch, size, text_size):
    game = begin(launch(size, text_size=text_size, language="es"), "expert", 3, (8, 8))
    ask_until_a_long_hint(game)
    window = game.board.camera.window
    for page in game.scene.hints.pages[1:]:
        game.wheel(game.find("coach").rect.center, y=-20)
        game.press("hint:next")
        words = next(p for p in game.scene.form.placed if p.widget.spoken() == page.text)
        assert isinstance(words.widget, Text) and game.find("coach").offset == 0
        assert len(set(pixels(game, words.visible().move_to(h=20)))) > 8
        assert game.board.camera.window == window


def test_a_lost_expert_board_is_seen_whole(launch):
    game = begin(launch((480, 640), "touch"), "expert")
    game.play("reveal", *covered(game, "*")[-1])
    assert not game.board.camera.scrolls


@pytest.mark.parametrize("size", WINDOWS)
def test_a_notice_leaves_the_status_bar_and_the_tools_in_view(launch, size):
    game = begin(launch(size), opening=None)
    game.keys("h")
    notice = game.services.notices.rect
    controls = [p.widget for p in game.scene.form.placed if p.widget.focusable]
    assert notice and {w.key for w in controls if w.rect.colliderect(notice)} <= {"board", "number"}


@pytest.mark.parametrize("size", WINDOWS[:-1])
def test_the_menu_fits_without_scrolling(launch, size):
    assert launch(size).find("scroll").reach == 0


def test_a_lost_daily_offers_the_same_board_again(launch):
    game = launch()
    game.press("daily")
    start = game.board.decorations.start
    game.play("reveal", *start)
    layout = game.board.game.layout
    lose(game)
    game.press("again")
    game.play("reveal", *start)
    assert game.board.game.layout == layout and "Daily" in game.text() and "Assisted" in game.text()


def test_learning_modes_mines_are_not_called_no_guess(launch):
    game = begin(launch(learning_mode=True), no_guess=True)
    assert game.board.game.status == "playing" and "guess" not in game.scene.heading()


@pytest.mark.parametrize("size, seed", [((1024, 768), 1), ((480, 640), 2), ((640, 480), 3)])
def test_drawing_only_what_changed_leaves_no_stale_pixel(launch, size, seed):
    game, chance = launch(size, allow_cheating=True), random.Random(seed)
    window, keys = (
        pygame.Rect((0, 0), size),
        ["h", "h", "o", "i", "z", "f", "t", "p", "=", "-", "tab", "left"],
    )
    for turn in range(240):
        if turn % 80 == 10:
            begin(game, chance.choice(["beginner", "expert"]), turn, None)
        pos = chance.randrange(size[0]), chance.randrange(size[1])
        match chance.randrange(7):
            case 0:
                game.keys(chance.choice(keys))
            case 1:
                game.wheel(pos, y=chance.choice([-1, 1]))
            case 2:
                game.finger(chance.choice(["down", "move", "up"]), pos) if seed == 2 else game.wait(1)
            case _:
                game.mouse(chance.choice(["down", "move", "move", "up"]), pos, chance.choice([1, 1, 3]))
        game.frame(0.1)
        game.settle()
        drawn = pixels(game, window)
        game.scene.form.dirty = True
        game.frame(0)
        assert pixels(game, window) == drawn, (turn, game.route)


@pytest.mark.parametrize("size", [(480, 640), (360, 480)])
def test_pencil_marks_do_not_shift_the_board(launch, size):
    game = begin(launch(size), "expert", 3, (8, 8))
    game.press("pencil")
    window = game.board.camera.window
    game.play("flag", 6, 8)
    assert "That satisfies" in game.text() and game.board.camera.window == window


def test_the_first_tap_stays_in_view_when_squares_grow_for_the_finger(launch):
    game = begin(launch((1024, 768), "touch"), "expert", opening=(0, 1))
    camera = game.board.camera
    assert camera.size == 44 and camera.window.contains(camera.rect_of((0, 1)))
