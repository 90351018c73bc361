"""Tests, real games and placing, through real events. The learners are simulated."""

import random

import pytest

from lesson_kit import finish_board, finish_lesson
from minewise.base.jobs import finish
from minewise.coach import outline
from minewise.coach.events import EventList
from minewise.coach.judge.provable import proof_job, squares_showing
from minewise.coach.learner.model import learner_of
from minewise.coach.learner.standing import features_shown, standing_of
from minewise.coach.outline import FEATURES
from minewise.coach.puzzles.dealer import game_job, ideas_of, opened_at, play_job
from minewise.engine.levels import LEVELS
from minewise.skills import SKILLS
from minewise.solver.noguess import no_guess_job
from playing import covered
from simulated_player import Player
from simulated_tests import TESTS, passes


def standing(pilot):
    return standing_of(pilot.services.progress)


@pytest.mark.parametrize("test", TESTS)
def test_only_one_who_knows_the_chapter_passes_its_test(pilot, test):
    assert [passes(pilot, test, kind, 1) for kind in ("random", "earlier", "knows")] == [0, 0, 1]


def test_a_test_has_no_hints_or_undo_and_new_boards_at_every_try(pilot):
    layouts = set()
    for _ in range(2):
        pilot.go("lesson", lesson="deep-test")
        layouts.add(pilot.board.game.layout)
        pilot.keys(*"h" * 20, "o")
        assert not any(map(pilot.find, ("hint", "undo", "restart", "odds")))
        assert pilot.board.game.moves_made == 0 and not pilot.board.decorations.odds
        pilot.keys("escape")
    assert len(layouts) == 2


def test_a_lucky_guess_costs_a_life_and_failing_names_the_lesson_that_next_leads_to(pilot):
    for stop in outline.up_to("one-two-two-one"):
        pilot.services.progress.add("lesson", lesson=stop.id, stars=3)
    pilot.wait(60)
    pilot.go("lesson", lesson="two-numbers-test")
    for lives in (2, 1, 0):
        game = pilot.board.game
        safe = finish(proof_job(game, frozenset())).safe
        pilot.play("reveal", *next(square for square in covered(pilot, ".") if square not in safe))
        assert (pilot.scene.run.lives, game.moves_made) == (lives, 0)
        assert "That was a guess. Here is what could be proved." in pilot.text()
        pilot.press("next")
    assert "Not this time" in pilot.text() and "Next: The 1-1 pattern" in pilot.text()
    assert "two-numbers-test" not in standing(pilot).done
    pilot.press("next")
    assert pilot.scene.run.lesson.id == "one-one"


def test_three_mines_fail_the_expert_test_and_leaving_it_loses_nothing(launch):
    pilot = launch(reduced_motion=True)
    pilot.go("lesson", lesson="expert")
    while not pilot.scene.attempt.whole_game:
        finish_board(pilot)
        pilot.press("next")
    for _ in range(4):
        Player(SKILLS).turn(pilot)
    pilot.play("reveal", *covered(pilot, "*")[-1])
    pilot.wait(1.5)
    position = pilot.board.game.position()
    pilot = launch(reduced_motion=True)
    pilot.go("lesson", lesson="expert")
    assert (pilot.board.game.position(), pilot.scene.run.lives) == (position, 2)
    for square in covered(pilot, "*")[:20]:
        pilot.play("reveal", *square)
    pilot.press("next")
    assert "Not this time" in pilot.text() and not standing(pilot).done


@pytest.mark.parametrize(
    ("knows", "place"),
    # No test asks for finding the move, so a quiz checks it before the chains.
    [("one-number-test", "one-one"), ("shapes-test", "scanning"), ("deep-test", "must-guess")],
)
def test_i_already_play_finds_a_players_place(pilot, knows, place):
    pilot.go("course")
    pilot.press("placing")
    player, taken = Player(outline.taught_by(knows), chance=random.Random(1)), 0
    while pilot.scene.run.lesson.test:
        player.take(pilot)
        pilot.press("next")
        taken += 1
        if pilot.route != "lesson":
            break
    assert taken <= 3 and learner_of(pilot.services.progress).next_stop.id == place
    assert place != "scanning" or learner_of(pilot.services.progress).in_doubt == "scanning"
    assert features_shown(pilot.services.progress) == FEATURES


def test_a_chapter_game_is_lost_for_real_looked_at_again_and_dealt_anew(pilot):
    pilot.go("lesson", lesson="beginner-games")
    pilot.play("reveal", 4, 4)
    lost, before = pilot.board.game, pilot.board.game.position()
    pilot.play("reveal", *covered(pilot, "*")[0])
    pilot.keys("z")
    pilot.wait(2)
    assert lost.status == "lost"
    pilot.press("next")
    assert pilot.board.game.position() == before and "Can you find a safe square?" in pilot.text()
    finish_board(pilot)
    pilot.press("next")
    assert "Board 1 of 2" in pilot.text() and pilot.board.game.layout is None
    finish_lesson(pilot)
    pilot.settle()
    assert standing(pilot).stars == {"beginner-games": 2}
    assert any("all-safe" in event["figures"] for event in pilot.services.progress.events("lesson-board"))
    assert not pilot.app.store.records.games()


def test_a_win_with_clicks_to_spare_does_not_finish_an_efficient_game(pilot):
    pilot.go("lesson", lesson="speed-games")
    pilot.play("reveal", 4, 4)
    for _ in range(30):
        pilot.play("flag", *covered(pilot, "*")[0])
        pilot.play("flag", *next(squares_showing(pilot.board.game, "F")))
    pilot.clear_board()
    assert "the aim is 70%" in pilot.text()
    pilot.press("next")
    assert "Board 1 of 2" in pilot.text()


@pytest.mark.parametrize(
    ("level", "lesson", "needs", "earlier"),
    [
        ("beginner", "two-numbers-games", ["1-1", "reduction"], "one-one"),
        ("intermediate", "frontier-games", ["overlap"], "two-numbers-games"),
        ("expert", "expert-games", ["chain"], "frontier-games"),
    ],
)
def test_a_dealt_game_is_a_numbered_board_that_needs_its_ideas_and_no_later_one(
    level, lesson, needs, earlier
):
    board, layout = finish(game_job(LEVELS[level], (3, 3), outline.taught_by(lesson), needs, seed=1))
    assert layout == finish(no_guess_job(board, (3, 3)))
    game = opened_at(layout, (3, 3))
    finish(play_job(game, ideas_of(outline.taught_by(earlier))))
    assert not game.finished
    finish(play_job(game, ideas_of(outline.taught_by(lesson))))
    assert game.status == "won"


def test_controls_appear_as_they_are_taught_and_all_at_once_on_request(pilot):
    def controls():
        return {
            key
            for key in ("hint", "counter", "mode:flag", "mode:chord", "undo", "restart")
            if pilot.find(key)
        }

    pilot.go("lesson", lesson="opening-squares")
    assert controls() == set()
    finish_lesson(pilot)
    assert features_shown(pilot.services.progress) == {"hint"}
    pilot.press("next")
    assert controls() == {"counter", "mode:flag"}
    pilot.press("next")
    assert controls() == {"hint", "counter", "mode:flag"}
    pilot.go("course")
    pilot.press("everything")
    pilot.press("lesson:flags")
    assert len(controls()) == 6


def test_nobody_who_played_before_or_left_the_course_is_short_of_a_control(pilot):
    progress = pilot.services.progress
    assert features_shown(progress) == FEATURES
    pilot.go("lesson", lesson="opening-squares")
    finish_lesson(pilot)
    for _ in range(10):
        progress.add("game-skills", figures={})
    assert features_shown(progress) == FEATURES
    assert not standing_of(
        EventList([{"id": "", "kind": "lesson", "at": 0, "lesson": "opening-squares", "stars": 3}])
    ).following
