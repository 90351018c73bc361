"""A lesson that is left, by a quit or a kill, goes on from the same move."""

import random
import shutil
from pathlib import Path

import pytest

from lesson_kit import finish_lesson, move
from minewise.coach.learner.standing import standing_of
from minewise.skills import SKILLS
from simulated_player import Player


def state(pilot):
    run = pilot.scene.run
    pilot.scene.attempt.game.take_back()
    return run.place.index, run.attempt.steps.index, run.stumbles, run.lives, pilot.board.game.position()


@pytest.mark.parametrize(
    "lesson", ["opening-squares", "undo-and-hints", "suppose", "basics-test", "beginner-games"]
)
def test_killed_after_any_press_it_goes_on_from_there(launch, home, tmp_path, lesson):
    chance, pilot = random.Random(lesson), launch(reduced_motion=True)
    pilot.go("lesson", lesson=lesson)
    for _ in range(3):
        pilot.stop_drawing()
        for _ in range(chance.randint(1, 3)):
            Player(SKILLS).turn(pilot)
        pilot.keys(*"h" * chance.randrange(3))
        before = state(pilot)
        killed = shutil.copytree(home, tmp_path / "killed")  # The files as they are, with no chance to close.
        pilot.close()
        shutil.rmtree(home)
        killed.rename(home)
        pilot = launch(reduced_motion=True)
        pilot.go("lesson", lesson=lesson)
        assert state(pilot) == before
    finish_lesson(pilot)
    assert pilot.services.ongoing.keys("lesson:") == []


@pytest.mark.parametrize(
    "damage",
    [
        {"index": 99},
        {"seed": -1},
        {"missed": [1]},
        {"turns": "0 reveal 9 9,0 flag -1 x,,boom,0 flag,0 hinted undo 1 1,0 more,-1 flag 2 2"},
        {"turns": 7},
        {"lesson": 0},
        {"board": 0},
        {"v": 3},
    ],
)
def test_a_stored_place_that_does_not_fit_starts_the_board_anew(launch, damage):
    pilot = launch()
    pilot.go("lesson", lesson="all-mines")
    start, ongoing = pilot.board.game.position(), pilot.services.ongoing
    pilot.play(*move("flag c3"))
    pilot.keys("escape")
    ongoing.put("lesson:all-mines", ongoing.get("lesson:all-mines") | damage)
    pilot.go("lesson", lesson="all-mines")
    assert pilot.board.game.position() == start


def test_a_game_under_way_is_dropped_only_when_the_learner_agrees(launch):
    pilot = launch()
    pilot.go("lesson", lesson="intermediate-games")
    pilot.play("reveal", 8, 8)
    pilot.keys("n", "r", "escape")
    pilot.go("lesson", lesson="intermediate-games")
    pilot.press("start-over")
    assert pilot.board.game.status == "playing"
    pilot.press("yes")
    assert pilot.board.game.layout is None and not pilot.find("start-over")


def test_a_board_that_scrolls_comes_back_at_the_last_move(launch):
    pilot = launch((390, 664), "touch")
    pilot.go("lesson", lesson="expert-games")
    pilot.play("reveal", 1, 1)
    pilot.press("back")
    pilot.go("lesson", lesson="expert-games")
    pilot.wait(1)
    assert pilot.board.camera.window.contains(pilot.board.camera.rect_of((1, 1)))


def test_the_frozen_sample_of_a_course_under_way_opens_whole(launch, home):
    shutil.copytree(Path(__file__).parent / "under-way", home)
    pilot = launch()
    standing = standing_of(pilot.services.progress)
    assert standing.stars == {"opening-squares": 3, "one-number-test": 3}
    assert (standing.following, standing.passed) == (True, {"one-number-test"})
    assert "one-number-test" in standing.done and "beginner-games" not in standing.done
    pilot.go("lesson", lesson="all-mines")
    assert state(pilot) == (0, 1, 0, 3, ["....10", "....10", ".FF310", "232100"])


def test_the_frozen_sample_of_pictures_and_fresh_boards_is_played_to_its_end(launch):
    pilot = launch(reduced_motion=True)
    pilot.go("lesson", lesson=Path(__file__).parent / "fresh-boards.toml")
    pilot.wait(0.1)
    pilot.settle()
    assert pilot.find("layouts") and pilot.board.decorations.odds
    finish_lesson(pilot)
