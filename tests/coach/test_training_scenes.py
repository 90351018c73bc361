import shutil

import pygame
import pytest

from minewise.base.jobs import finish
from minewise.coach.modes.rush import high_scores
from minewise.solver.hints import hint_job
from minewise.ui.board import bezel


def answer_rush(player, right=True):
    game = player.board.game
    hint = finish(hint_job(game.position(), game.mines))
    player.wait(0 if right else 2)  # Or it would be a slip.
    player.play(hint.action if right else {"flag": "reveal", "reveal": "flag"}[hint.action], *hint.square)


def next_board(player):
    before = player.scene.puzzle_board.referee
    while player.scene.puzzle_board.referee is before:
        player.frame(0.2)
        player.settle()


def start_rush(player):
    player.press("rush")
    player.press("start")
    if player.scene.puzzle_board.referee is None:
        next_board(player)
    return player.scene.rush


def test_a_rush_ends_with_its_third_life_and_leaves_the_records_alone(player, home):
    rush = start_rush(player)
    for _ in range(4):
        answer_rush(player)
        next_board(player)
    assert (rush.points, rush.multiplier, rush.level) == (500, 2, 1)
    for _ in range(3):
        answer_rush(player, right=False)
        assert "is a mine. Let us see why." in player.text() or "is safe. Let us see why." in player.text()
        player.press("next")
        player.settle()
    assert "A new high score!" in player.text() and "Just now" in player.text()
    player.press(f"missed:{rush.misses[0].pattern}")
    assert player.route == "lesson"
    assert [score.points for score in high_scores(player.services.progress)] == [500]
    assert not (home / "records.jsonl").exists() and not (home / "save.jsonl").exists()


def test_the_rush_clock_runs_only_while_a_board_can_be_answered(launch):
    player = launch()
    rush = start_rush(player)
    started = player.now
    player.wait(100)
    answer_rush(player, right=False)
    player.wait(500)
    player.press("next")
    player.settle()
    player.send(pygame.WINDOWMINIMIZED)
    player.wait(500)
    player.send(pygame.WINDOWRESTORED)
    player.wait(500)
    answer_rush(player)
    assert player.board.decorations.veiled and rush.solved == 0
    player.press("next")
    player.wait(75)
    assert player.scene.rush is rush
    while player.scene.rush:
        player.frame(0.25)
    assert player.now - started < 1600 + 80 + 3
    player.keys("return")
    assert "Time is up" in player.text()
    player.wait(1)
    player.keys("return")
    assert player.scene.rush


def test_a_double_click_does_not_answer_the_next_board(launch):
    player = launch()
    rush = start_rush(player)
    answer_rush(player)
    for col in range(player.board.game.cols):
        player.play("reveal", 0, col)
    assert (rush.solved, rush.lives) == (1, 3)


def test_leaving_a_rush_asks_first_and_keeps_the_score(player):
    start_rush(player)
    answer_rush(player)
    player.press("back")
    player.press("yes")
    assert [score.points for score in high_scores(player.services.progress)] == [100]
    player.press("back")
    assert player.route == "menu"


def test_a_hurried_miss_is_called_a_slip_and_counts_against_no_skill(launch):
    player = launch()
    start_rush(player)
    hint = finish(hint_job(player.board.game.position(), player.board.game.mines))
    player.play("reveal" if hint.action == "flag" else "flag", *hint.square)
    player.press("back")
    player.press("yes")
    assert "1 slip of the hand" in player.text()
    assert [event["figures"] for event in player.services.progress.events("rush")] == [{}]


@pytest.mark.parametrize("cut_short", ["under way", "paused", "last life lost"])
def test_a_rush_score_outlives_a_kill(launch, home, tmp_path, cut_short):
    player = launch()
    start_rush(player)
    answer_rush(player)
    next_board(player)
    if cut_short == "paused":
        player.press("pause")
    for life in range(3 if cut_short == "last life lost" else 0):
        answer_rush(player, right=False)
        if life < 2:
            player.press("next")
            player.settle()
    as_killed = shutil.copytree(home, tmp_path / "killed")
    player.close()
    shutil.rmtree(home)
    shutil.copytree(as_killed, home)
    for _ in range(2):
        player = launch()
        player.settle()
        assert [score.points for score in high_scores(player.services.progress)] == [100]


@pytest.mark.parametrize("calm", [False, True])
def test_a_combo_builds_in_sound_and_its_points_fly_unless_motion_is_reduced(launch, calm):
    player = launch(reduced_motion=calm)
    start_rush(player)
    sizes = set()
    for _ in range(5):
        sizes.add(player.board.camera.size)
        before = player.find("score").reading()
        answer_rush(player)
        assert (player.find("score").reading() == before) != calm, "the score waits for its points to land"
        player.wait(0.8)
        player.settle()
    answer_rush(player, right=False)
    assert sizes == {player.board.camera.size}
    notes = [sound for sound in player.host.sounds if sound.startswith("combo")]
    assert notes == [f"combo-{note}" for note in (1, 2, 3, 2, 3)]
    assert player.find("score").reading()[0] == "000700"


@pytest.mark.parametrize("calm", [False, True])
def test_the_last_ten_seconds_tick_and_pulse(launch, calm):
    player = launch(reduced_motion=calm)
    start_rush(player)
    player.wait(169)
    assert "tick" not in player.host.sounds
    edge, colours = bezel.outside(player.board.camera).move(1, 0).midleft, set()
    while player.scene.rush:
        if player.host.sounds.count("tick"):
            colours.add(tuple(player.host.surface().get_at(edge)))
        player.frame(0.25)
    assert player.host.sounds.count("tick") == 10 and "time-up" in player.host.sounds
    assert (len(colours) == 1) == calm


def test_daily_gives_a_line_to_copy_and_a_streak(launch):
    player = launch()
    player.press("daily")
    player.press("today")
    player.play("reveal", *player.board.decorations.start)
    player.clear_board()
    player.press("copy")
    assert player.host.clipboard.startswith("Minewise Daily 2026-12-2")
    assert player.host.clipboard.endswith(" s · 1 day in a row")
