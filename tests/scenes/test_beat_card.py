"""A hint's beats in play: the card, the close-up and the motion."""

import pygame
import pytest

import layout_check
from minewise.ui.look import CONTROL
from playing import DEVICES, begin, pixels, position, practise

# A 1-1 along a wall. c2 is safe, and a2 is a mine.
PAIR = ("*.*.*", "*..*.", "....."), (".....", ".....", "11111")
SAFE = 1, 2
DAY = 86_400


def wide(launch, size=(1280, 800), device="mouse", **options):
    """The pair in the corner of a board whose squares are small."""
    layout = [line + "." * 25 for line in PAIR[0]]
    layout = ["." * 29 + "*"] * 13 + layout
    shown = ["." * 30] * 15 + ["111" + "." * 27]
    return practise(launch(size, device, **options), tuple(layout), tuple(shown))


def hint(game, presses):
    for _ in range(presses):
        game.keys("h")


def beat(game):
    return game.board.decorations.beat


@pytest.mark.parametrize("device", DEVICES)
def test_the_player_goes_forwards_and_back_and_no_button_or_square_moves(launch, device):
    game = practise(launch(device=device), *PAIR)
    game.press("hint")
    assert {mark.role for mark in beat(game).marks} == {"look", "lit"}
    places, told = set(), []
    for _ in range(3):
        game.press("beat:next")
        told.append(beat(game).text)
        assert ("The 1-1 pattern" in game.text()) == (len(told) == 3)
        rects = (game.find("beat:next").rect, game.find("beat:back").rect, game.board.camera.board)
        places.add(tuple(map(tuple, rects)))
    assert len(places) == 1 and told[-1] == "So its other square is safe." and "4 of 4" in game.text()
    assert "(c2) is safe" in game.host.said[-1]
    game.press("beat:back")
    assert beat(game).text == told[1]
    game.press("beat:next")
    game.press("beat:next")
    assert game.board.game.at(SAFE).isdigit() and "You saw it" not in game.text()


def test_shift_and_the_hint_key_step_back(launch):
    game = practise(launch(), *PAIR)
    hint(game, 3)
    game.keys("h", mod=pygame.KMOD_SHIFT)
    assert game.scene.hints.shown.place == 1


@pytest.mark.parametrize("presses", [1, 2, 4])
@pytest.mark.parametrize(("square", "praised"), [(SAFE, True), ((0, 1), False)])
def test_a_player_who_makes_the_move_at_any_beat_is_told_that_they_saw_it(launch, presses, square, praised):
    game = practise(launch(), *PAIR)
    hint(game, presses)
    game.play("reveal", *square)
    assert ("You saw it! The 1-1 pattern" in game.text()) == praised
    assert beat(game) is None


def test_a_mastered_pattern_takes_one_beat_and_can_be_had_in_full(launch):
    game = launch()
    game.services.progress.add("lesson", lesson="one-one", stars=3)
    for _ in range(8):
        game.services.progress.add("game-skills", figures={"1-1": [3, 0, 900]})
        game.now += DAY
    practise(game, *PAIR)
    hint(game, 2)
    assert "gets all it needs" in beat(game).text and "Play it" in game.text()
    game.press("hint:steps")
    assert "2 of 4" in game.text()


@pytest.mark.parametrize("device", ["mouse", "touch"])
def test_small_squares_get_a_close_up_that_takes_only_the_proved_move(launch, device):
    game = wide(launch, device=device)
    game.press("hint")
    camera = game.board.camera
    assert camera.size < CONTROL and not camera.enlarged
    game.press("beat:next")
    panel, close = camera.hidden.copy(), camera.enlarged
    assert close.size >= CONTROL and not panel.colliderect(camera.around(beat(game).stage))
    game.press("beat:next")
    assert camera.hidden == panel
    before, touch = position(game), game.tap if device == "touch" else game.click
    for pos in (close.rect_of((14, 0)).center, close.rect_of((14, 1)).center, panel.move(2, 2).topleft):
        touch(pos)
    assert position(game) == before and beat(game)
    safe = close.rect_of((14, 2)).center
    touch(safe)
    assert game.board.game.at((14, 2)).isdigit() and not camera.hidden
    opened = position(game)
    (game.finger if device == "touch" else game.mouse)("down", safe)  # The second half of a double click.
    (game.finger if device == "touch" else game.mouse)("up", safe)
    game.settle()
    assert position(game) == opened


@pytest.mark.parametrize("reduced", [False, True])
def test_a_beat_arrives_with_a_motion_that_ends_as_a_full_redraw_would(launch, reduced):
    game = wide(launch, reduced_motion=reduced)
    hint(game, 2)
    area = game.board.camera.window
    first = pixels(game, area)
    game.wait(1)
    settled = pixels(game, area)
    assert (first == settled) == reduced
    game.board.draw(game.host.surface())
    assert pixels(game, area) == settled


def test_a_scrolling_board_stays_still_after_the_first_press(launch):
    game = begin(launch((390, 844), "touch"), "expert", 7, (8, 15), no_guess=True)
    for _ in range(12):
        game.press("hint")
        board = game.board.camera.board
        while not game.scene.hints.shown.last:
            game.press("hint")
            assert game.board.camera.board == board
        game.press("hint")


@pytest.mark.parametrize("size", [(390, 844), (844, 390), (768, 1024), (360, 640), (1280, 800)])
def test_the_card_is_whole_in_large_spanish_and_leaves_the_mode_bar(launch, size):
    game = wide(launch, size, "touch", language="es", text_size=200)
    game.tap((0, 0))
    places = set()
    for _ in range(4):
        game.press("hint")
        places.add(tuple(game.find("beat:next").rect))
        assert len(places) == 1
        assert game.find("mode:flag") and not game.find("coach")
        assert not list(layout_check.faults_in(game.scene.form, game.host.surface().get_rect()))
