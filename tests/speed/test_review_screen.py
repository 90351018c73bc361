"""The speed coach on the review screen."""

from dataclasses import replace
from functools import cache

import pygame
import pytest

import scripted_players
from minewise.engine.levels import LEVELS


@cache
def game_of(weakness):
    return scripted_players.Player(LEVELS["intermediate"], 3, weakness).play()


@pytest.mark.parametrize("device", ["mouse", "touch", "keyboard"])
def test_it_opens_with_the_savings_and_each_leads_to_the_board_and_to_practice(launch, device):
    player = launch(device=device, size=(390, 844) if device == "touch" else (1280, 800))
    player.go("review", replay=game_of("chords"))
    assert player.find("saving:1").spoken().startswith("Clicks that did nothing cost you")
    player.press("saving:1")
    assert "did nothing." in player.text() and player.board.decorations.marks
    first = player.scene.playback.number
    player.press("beat:next")
    assert player.scene.playback.number != first and "did nothing." in player.text()
    player.press("practise")
    assert player.app.scenes.opened[-1].route.timed == "chords"


def test_each_figure_is_explained_beside_its_value(launch):
    player, replay = launch(), game_of("chords")
    player.go("review", replay=replay)
    assert "Wasted" not in player.text()
    player.press("figures")
    assert f"Your clicks\n{len(replay.presses)}\nEvery click" in player.text()


def test_figures_that_an_old_replay_never_held_are_left_out(launch):
    player = launch()
    player.go("review", replay=replace(game_of("chords"), hand=None))
    player.press("figures")
    assert "3BV/s" in player.text() and "Efficiency" not in player.text()


def test_one_who_follows_the_course_sees_no_figures_before_their_lesson(launch):
    player = launch()
    player.services.progress.add("course", following=True)
    player.go("review", replay=game_of("chords"))
    assert not player.find("figures") and not player.find("saving:1") and "3BV" not in player.text()


def test_playback_shows_the_pointer_and_its_clicks_and_leaves_no_trail(launch):
    player, replay = launch(reduced_motion=True), game_of("chords")
    player.go("review", replay=replay)
    player.press("play")
    ghosts = []
    for _ in range(40):
        player.frame(0.1)
        ghosts.append(player.board.decorations.ghost)
    assert len({ghost.pointer for ghost in ghosts}) > 10
    assert {ring.wasted for ghost in ghosts for ring in ghost.rings} == {False, True}
    board = player.host.surface().subsurface(player.board.camera.board)
    drawn = pygame.image.tobytes(board, "RGB")
    player.scene.refresh()
    player.frame(0)
    assert pygame.image.tobytes(board, "RGB") == drawn


def test_a_win_is_set_against_the_best_time(launch):
    player, replay, best = launch(), game_of("chords"), game_of(None)
    player.go("review", replay=replay, best=best)
    assert f"{(replay.time_ms - best.time_ms) / 1000:.1f} s off your best time." in player.text()
    player.go("review", replay=best, best=best)
    assert "best time" not in player.text()
