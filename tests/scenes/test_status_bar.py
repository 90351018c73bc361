"""The counter, the face, the clock and the pause."""

import pygame
import pytest

from minewise.scenes.shared.boards import seconds_label
from minewise.ui.board.tiles import EXPLODED, WRONG_FLAG
from playing import begin, covered, lose, pixels, position, practise, records


def timer(game):
    return game.find("timer").reading()


def test_counter_face_and_timer_go_from_left_to_right(launch):
    game = begin(launch(), opening=None)
    places = [game.find(key).rect.x for key in ("counter", "face", "timer")]
    assert places == sorted(places)
    assert (game.find("counter").reading(), game.find("face").reading()) == (("010", False), "smile")


def test_the_clock_runs_only_from_the_first_reveal_to_the_ending(launch):
    game = begin(launch(), opening=None)
    game.play("flag", 0, 0)
    game.play("flag", 0, 0)
    game.wait(30)
    assert timer(game) == ("000", False)
    game.play("reveal", 4, 4)
    game.wait(5)
    game.clear_board()
    game.wait(60)
    assert timer(game)[0] == "005" and 5000 < records(game)[0].time_ms < 6000


@pytest.mark.parametrize(
    "away, back",
    [
        (lambda game: game.send(pygame.WINDOWMINIMIZED), lambda game: game.send(pygame.WINDOWRESTORED)),
        (lambda game: game.send(pygame.WINDOWHIDDEN), lambda game: game.send(pygame.WINDOWSHOWN)),
        (lambda game: game.keys("p"), lambda game: game.keys("p")),
        (lambda game: game.press("pause"), lambda game: game.press("resume")),
        (lambda game: game.keys("f1"), lambda game: game.keys("escape")),
        (lambda game: game.press("back"), lambda game: game.press("continue")),
    ],
)
def test_time_away_is_not_counted(launch, away, back):
    game = begin(launch())
    game.wait(3)
    away(game)
    game.wait(60)
    back(game)
    if game.scene.dialog:  # A game that was hidden for so long comes back paused.
        game.wait(30)
        game.press("resume")
    game.wait(2)
    assert timer(game)[0] == "005"


def test_a_paused_board_shows_nothing_and_takes_no_move(launch):
    views = []
    for number in (1, 2):
        game = begin(launch(reduced_motion=True, learning_mode=True), number=number)
        game.keys("o", "h", "p", "f", "c", "v")
        assert game.board.game.moves_made == 1
        views.append(pixels(game, game.board.rect))
    assert views[0] == views[1]


def test_a_lost_game_is_still_lost_after_a_pause(launch):
    game = begin(launch())
    lose(game)
    game.keys("p", "p")
    game.wait(5)
    assert (game.scene.session.game.status, game.find("face").reading(), timer(game)[0]) == (
        "lost",
        "dead",
        "000",
    )


def test_the_display_stops_at_999_and_the_record_keeps_the_true_time(launch):
    game = begin(launch())
    game.wait(1200)
    assert timer(game)[0] == "999"
    game.clear_board()
    assert 1_200_000 < records(game)[0].time_ms < 1_201_000


def test_pressing_the_timer_is_the_show_clicks_option(launch):
    game = begin(launch())
    game.play("flag", *covered(game, "*")[0])
    game.press("timer")
    assert timer(game) == ("002", True) and game.services.settings.show_clicks
    game.keys("z")
    assert timer(game) == ("001", True)


def test_the_counter_goes_below_zero(launch):
    game = practise(launch())
    for col in range(4):
        game.play("flag", 1, col)
    assert game.find("counter").reading() == ("-02", False)


@pytest.mark.parametrize(
    "option, flag, blue, status",
    [(True, 2, True, "won"), (True, 1, True, "lost"), (False, 2, False, "playing")],
)
def test_the_blue_counter_opens_the_rest(launch, option, flag, blue, status):
    game = practise(launch(open_remaining=option))
    for move in (("reveal", 0, 0), ("flag", 0, 3), ("flag", flag, 3)):
        game.play(*move)
    assert game.find("counter").reading() == ("000", blue)
    game.press("counter")
    assert game.board.game.status == status


def test_a_loss_marks_its_mine_and_crosses_out_wrong_flags(launch):
    game = practise(launch())
    for move in (("reveal", 0, 0), ("flag", 1, 4), ("reveal", 0, 3)):
        game.play(*move)
    shown = game.board.picture.tiles(dim_finished=False)
    assert (shown[3], shown[9], chr(shown[13])) == (EXPLODED, WRONG_FLAG, "*")
    assert game.host.sounds[-1] == "boom"


@pytest.mark.parametrize("size", [(1280, 800), (800, 1280), (480, 640), (360, 480)])
def test_the_result_shows_its_figures_beside_the_board(launch, size):
    game = begin(launch(size))
    game.wait(10)
    game.clear_board()
    (record,) = records(game)
    assert seconds_label(record.time_ms) in game.text() and "0 mines left" in game.find("counter").spoken()
    assert game.find("face").reading() == "cool"
    assert not game.find("coach").rect.colliderect(game.board.rect)


def test_an_option_or_a_resize_in_mid_game_disturbs_nothing(launch):
    game = begin(launch(device="keyboard"))
    game.focus_square((1, 7))
    game.wait(3)
    before = position(game)
    for key in ("pause", "options", "marks", "tab:look", "theme:light", "back"):
        game.press(key)
    game.resize((480, 640))
    game.wait(2)
    assert (position(game), game.board.square, timer(game)[0]) == (before, (1, 7), "005")
    assert game.board.camera.window.right < 480


def test_an_idle_board_is_not_drawn_again(launch):
    game = begin(launch(), opening=None)
    game.wait(1)
    drawn = game.host.frames_shown
    game.wait(2)
    assert game.host.frames_shown == drawn
