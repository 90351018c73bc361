"""The speed coach on the review screen."""

from dataclasses import replace
from functools import cache

import pygame
import pytest

import scripted_players
from minewise.base.jobs import finish
from minewise.coach.analysis.game import analyse_job
from minewise.coach.learner import habits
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
    assert "did nothing, and took" in player.text() and player.board.decorations.marks
    first = player.scene.playback.number
    player.press("first" if player.find("first").enabled else "last")
    assert player.scene.playback.number != first and "did nothing, and took" in player.text()
    player.press("summary")
    player.press("practise:1")
    assert player.app.scenes.opened[-1].route.timed == "chords"


def test_the_parts_of_the_time_add_up_as_shown_and_each_figure_explains_itself(launch):
    player, replay = launch(), game_of("chords")
    player.go("review", replay=replay)
    lines = player.text().split("\n")
    parts = [float(lines[lines.index(part) - 1].split()[0]) for part in ("Thinking", "Moving", "Wasted")]
    assert f"Won in {sum(parts):.1f} s" in lines
    player.press("figures")
    player.press("figure:efficiency")
    assert "divided by all your clicks" in player.text()


def test_what_an_old_replay_never_held_shows_as_unknown(launch):
    player = launch()
    player.go("review", replay=replace(game_of("chords"), hand=None))
    assert "–\nWasted" in player.text()
    player.press("figures")
    player.press("figure:left")
    assert "–, Left clicks" in player.text() and "It is unknown for this game." in player.text()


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


def test_the_pace_is_set_against_the_best_game_and_a_shrinking_habit_says_so(launch):
    player = launch()
    for number, weakness in enumerate(["chords"] * 3 + [None] * 3):
        habits.habits_of(str(number), finish(analyse_job(game_of(weakness))).speed).add_to(
            player.services.progress
        )
    player.go("review", replay=game_of("chords"), best=game_of(None))
    assert "in your best game" in player.find("timeline").spoken()
    assert "It is shrinking" in player.find("saving:1").spoken()
