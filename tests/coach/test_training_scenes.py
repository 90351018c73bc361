import pygame

from coach.games import ONE_TWO_ONE, played
from minewise.base.jobs import finish
from minewise.coach.training import deck
from minewise.coach.training.drills import harvest_job
from minewise.coach.training.rush import high_scores
from minewise.solver.hints import hint_job

DAY = 86_400


def solve_drill(player):
    exercise = player.scene.puzzle.exercise
    while exercise.remaining:
        row, col = exercise.remaining[0]
        player.play("flag" if exercise.game.layout[row][col] == "*" else "reveal", row, col)


def with_a_drill(player):
    finish(harvest_job(played(ONE_TWO_ONE, "reveal b1"), player.services.progress))
    player.go("train")
    player.press("start")
    return player.scene.puzzle.exercise


def answer_rush(player, right=True):
    game = player.board.game
    hint = finish(hint_job(game.position(), game.mines))
    player.play(hint.action if right else {"flag": "reveal", "reveal": "flag"}[hint.action], *hint.square)


def next_board(player):
    before = player.scene.puzzle.exercise
    while player.scene.puzzle.exercise is before:
        player.frame(0.2)
        player.settle()


def start_rush(player):
    player.press("rush")
    player.press("start")
    if player.scene.puzzle.exercise is None:
        next_board(player)
    return player.scene.rush


def test_a_missed_drill_is_explained_counts_once_and_returns_turned(player):
    exercise = with_a_drill(player)
    mine = next((row, col) for row, col in exercise.remaining if exercise.game.layout[row][col] == "*")
    player.play("reveal", *mine)
    assert "is a mine" in player.host.said[-1] and not exercise.game.can_undo
    player.press("reason:next")
    assert any(mark.role == "clue" for mark in player.board.decorations.marks)
    solve_drill(player)
    assert "comes back in 10 minutes" in player.text()
    assert [event["right"] for event in player.services.progress.events("drill-answer")] == [False]
    player.press("next")
    player.press("back")
    player.wait(601)
    player.press("start")
    assert player.scene.puzzle.exercise.question != exercise.question


def test_being_shown_the_answer_is_a_miss_and_a_drill_can_be_practised_early(player):
    with_a_drill(player)
    player.press("show")
    assert player.board.decorations.marks
    player.press("next")
    assert "0/1" in player.text()
    player.press("early")
    solve_drill(player)
    assert deck.due_count(player.services.progress, player.services.wall_clock() + DAY / 2) == 0


def test_a_drill_is_read_out_and_its_clock_stops_while_hidden(launch):
    player = launch(device="keyboard")
    with_a_drill(player)
    assert "Numbers by a cover:" in player.host.said[-1] and "each marked square" in player.host.said[-1]
    player.send(pygame.WINDOWMINIMIZED)
    player.wait(600)
    player.send(pygame.WINDOWRESTORED)
    solve_drill(player)
    assert player.services.progress.events("drill-answer")[0]["ms"] < 1000


def test_a_rush_ends_with_its_third_life_and_leaves_the_records_alone(player, home):
    rush = start_rush(player)
    for _ in range(4):
        answer_rush(player)
        next_board(player)
    assert (rush.points, rush.multiplier, rush.level) == (500, 2, 2)
    for _ in range(3):
        answer_rush(player, right=False)
        assert "Not that one" in player.text()
        player.press("next")
        player.settle()
    assert "A new high score!" in player.text() and "Just now" in player.text()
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
    player.wait(78)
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


def test_daily_gives_a_line_to_copy_and_a_streak(launch):
    player = launch()
    player.press("daily")
    player.press("today")
    player.play("reveal", *player.board.decorations.start)
    player.clear_board()
    player.press("copy")
    assert player.host.clipboard.startswith("Minewise Daily 2026-12-2")
    assert player.host.clipboard.endswith(" s · 1 day in a row")
