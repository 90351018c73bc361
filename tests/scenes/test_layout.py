"""Where things go, for each shape of window, and that they stay there."""

import random

import pygame
import pytest

from minewise.ui.widgets import Button
from playing import begin, lose, pixels, position

WINDOWS = [(1280, 800), (800, 1280), (1024, 768), (768, 1024), (480, 640), (640, 480), (360, 480)]
TABLETS = [
    (768, 1024),
    (768, 954),
    (1024, 768),
    (1024, 690),
    (820, 1180),
    (1180, 820),
    (1280, 800),
    (800, 1280),
]


def shrunk(game, size):
    """A phone's page can be smaller than the desktop lets its window be."""
    game.host.window.minimum_size = 1, 1
    game.resize(size)
    return game


@pytest.mark.parametrize(
    "size, device, level, square",
    [
        ((1024, 768), "mouse", "expert", 31),
        ((1280, 800), "mouse", "expert", 33),
        ((640, 480), "mouse", "expert", 16),
        ((1280, 800), "mouse", "2x2/3", 88),
        ((1280, 800), "mouse", "40x40/200", 16),
        ((1920, 1080), "mouse", "expert", 44),
        ((768, 1024), "touch", "intermediate", 44),
        *((size, "touch", "expert", 30) for size in TABLETS),
        *((size, "touch", "beginner", 30) for size in [(360, 640), (390, 664), (844, 340)]),
    ],
)
def test_a_board_that_can_fit_does(launch, size, device, level, square):
    camera = begin(shrunk(launch(size, device), size), level, opening=(0, 0)).board.camera
    assert camera.size >= square and not camera.scrolls


@pytest.mark.parametrize(
    "device, option, shown", [("mouse", False, 0), ("mouse", True, 3), ("touch", False, 3)]
)
def test_there_are_five_buttons_and_a_mode_bar_for_a_finger_or_by_option(launch, device, option, shown):
    game = begin(launch(device=device, mode_bar=option))
    keys = [placed.widget.key for placed in game.scene.form.placed if isinstance(placed.widget, Button)]
    assert sum(key.startswith("mode:") for key in keys) == shown == len(keys) - 5


@pytest.mark.parametrize("level", ["2x2/1", "2x100/30", "100x2/30", "100x100/1500"])
@pytest.mark.parametrize("size, device", [((360, 480), "touch"), ((1024, 768), "mouse")])
def test_both_ends_of_an_odd_board_can_be_played(launch, size, device, level):
    game = begin(launch(size, device), level, opening=None)
    game.play("flag", 0, 0)
    game.play("reveal", game.board.game.rows - 1, game.board.game.cols - 1)
    assert position(game)[0][0] == "F" and position(game)[-1][-1].isdigit()


@pytest.mark.parametrize("size", [*WINDOWS, (844, 340)])
@pytest.mark.parametrize("level", ["beginner", "expert"])
def test_no_card_moves_the_board_or_a_button(launch, size, level):
    game = begin(shrunk(launch(size, reduced_motion=True), size), level)

    def places():
        return game.board.rect, game.board.camera.size, game.find("hint").rect, game.find("face").rect

    before = places()
    for key in ("h", "h", "escape", "i", "f", "escape"):
        game.keys(key)
        assert places() == before, key
    lose(game)
    assert places() == before


@pytest.mark.parametrize(
    "size", [(768, 1024), (1280, 800), (1920, 1080), (1024, 768), (390, 664), (844, 340)]
)
@pytest.mark.parametrize("left_handed", [False, True])
def test_the_first_finger_brings_the_mode_bar_and_moves_nothing(launch, size, left_handed):
    game = begin(shrunk(launch(size, left_handed=left_handed), size))

    def places():
        return game.board.camera.board, game.find("back").rect, game.find("more").rect

    before = places()
    game.tap(game.pos_of(4, 4))
    assert game.find("mode:flag") and places() == before


@pytest.mark.parametrize("size, text_size", [((360, 640), 100), ((844, 340), 100), ((844, 340), 200)])
def test_on_a_phone_a_hints_sentence_starts_in_view(launch, size, text_size):
    game = begin(shrunk(launch(size, "touch", text_size=text_size, language="es"), size), "expert", 3, (8, 8))
    for _ in range(2):
        game.press("hint")
        words = next(
            p for p in game.scene.form.placed if p.widget.spoken() == game.scene.hints.shown.beat.text
        )
        assert words.visible().top == words.widget.rect.top and words.visible().h >= min(
            60, words.widget.rect.h
        )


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
    game.press("today")
    start = game.board.decorations.start
    game.play("reveal", *start)
    layout = game.board.game.layout
    lose(game)
    game.press("again")
    game.play("reveal", *start)
    assert game.board.game.layout == layout and "Daily" in game.text() and "Assisted" in game.text()


def test_learning_modes_mines_are_not_called_no_guess(launch):
    game = begin(launch(learning_mode=True), no_guess=True)
    assert game.board.game.status == "playing" and "guess" not in game.text()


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


def test_the_first_tap_stays_in_view_when_squares_grow_for_the_finger(launch):
    game = begin(launch((800, 600), "touch"), "expert", opening=(0, 1))
    camera = game.board.camera
    assert camera.size == 48 and camera.window.contains(camera.rect_of((0, 1)))
