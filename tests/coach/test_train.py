from collections import Counter
from itertools import pairwise

import pygame
import pytest

from coach.games import ONE_TWO_ONE, learn_from, played, square
from minewise.base.jobs import finish
from minewise.coach import outline
from minewise.coach.learner import deck
from minewise.coach.learner.model import learner_of
from minewise.coach.modes.train import Round
from minewise.coach.next import next_step
from minewise.coach.puzzles.findings import findings_job
from minewise.coach.puzzles.puzzle import Puzzle
from minewise.coach.puzzles.search import puzzle_job
from minewise.engine.game import Game
from minewise.engine.levels import LEVELS, NumberedBoard
from minewise.skills import TRAINED, name_of
from minewise.solver.guessing import guess_job
from minewise.solver.hints import hint_job

HOUR, DAY = 3600, 86_400


def take_up_to(progress, lesson):
    for stop in outline.up_to(lesson):
        progress.add("lesson", lesson=stop.id, stars=3)


def hint_on(player):
    return finish(hint_job(player.board.game.position(), player.board.game.mines))


def solve(player):
    referee = player.scene.state.referee
    while not referee.solved:
        if referee.remaining:
            row, col = referee.remaining[0]
            player.play("flag" if referee.game.layout[row][col] == "*" else "reveal", row, col)
        else:
            player.play((hint := hint_on(player)).action, *hint.square)


def with_a_drill(player):
    learn_from(played(ONE_TWO_ONE, "reveal b1"), player.services.progress)
    player.go("train")
    player.press("start")
    return player.scene.state.referee


def posed(progress, calendar, count, **choices):
    round_ = Round(progress, calendar, 5, **choices)
    return [finish(round_.pose_job()) for _ in range(count)]


def test_a_mistake_comes_back_through_next_and_a_round_ends_with_stars(player):
    player.go("play", board=NumberedBoard(LEVELS["beginner"], 11))
    player.play("reveal", 4, 4)
    player.wait(3)
    player.play("reveal", *square("c8"))
    take_up_to(player.services.progress, "all-safe")
    step = next_step(player.services.progress, player.services.wall_clock())
    assert step.sentence == "Train: A moment from one of your games is now a puzzle."
    player.go("train")
    assert "A moment from one of your games" in player.text()
    player.press("start")
    assert player.scene.state.source == "mistake"
    for _ in range(deck.ROUND):
        name = name_of(player.scene.state.referee.puzzle.skill)
        assert name not in player.text()
        solve(player)
        assert name in player.text()
        player.press("next")
    assert "A perfect round!" in player.text() and "8 of 8" in player.text()
    assert player.find("next").spoken().startswith("Next: ")
    player.press("map")
    assert "keep your ideas fresh" in player.text()


def test_a_missed_drill_is_pictured_counts_once_and_returns_turned(player):
    referee = with_a_drill(player)
    player.play("reveal", *next(at for at in referee.remaining if referee.game.layout[at[0]][at[1]] == "*"))
    assert "is a mine" in player.host.said[-1] and not referee.game.can_undo
    player.press("beat:next")
    assert player.board.decorations.beat.dim
    solve(player)
    assert "comes back in 10 minutes" in player.text()
    assert [event["right"] for event in player.services.progress.events("drill-answer")] == [False]
    player.press("back")
    player.wait(601)
    player.frame()
    player.press("start")
    assert player.scene.state.source and player.scene.state.referee.puzzle != referee.puzzle


def test_show_me_explains_every_square_and_links_to_the_lesson(launch):
    player = launch()
    referee = with_a_drill(player)
    assert len(referee.remaining) >= 3
    player.press("show")
    pictures = [beat for beat in player.scene.pane.controller.aid.beats if beat.dim]
    decided = {
        at for beat in pictures for mark in beat.marks if mark.role in ("mine", "safe") for at in mark.squares
    }
    assert decided >= set(referee.remaining)
    assert [result.right for result in player.scene.round.results] == [False]
    while not player.find("lesson"):
        player.press("beat:next")
    player.press("lesson")
    assert player.route == "lesson" and "1-2-1" in player.scene.title()


def test_a_puzzle_is_read_out_and_its_clock_stops_while_hidden(launch):
    player = launch(device="keyboard")
    with_a_drill(player)
    assert "Numbers by a cover:" in player.host.said[-1] and "each framed square" in player.host.said[-1]
    player.send(pygame.WINDOWMINIMIZED)
    player.wait(600)
    player.send(pygame.WINDOWRESTORED)
    player.press("resume")
    solve(player)
    assert player.services.progress.events("drill-answer")[0]["ms"] < 1000


def test_one_slip_is_let_go_but_not_two(launch):
    player = launch()
    player.go("train", start=True)
    hint = hint_on(player)
    wrong = "reveal" if hint.action == "flag" else "flag"
    player.play(wrong, *hint.square)
    assert "A slip of the hand" in player.text() and not player.scene.round.results
    player.play(wrong, *hint.square)
    assert [result.right for result in player.scene.round.results] == [False]


def test_a_good_guess_is_right_without_being_played(launch):
    player = launch()
    take_up_to(player.services.progress, "must-guess")
    player.go("train", timed="guess")
    game = player.board.game
    player.play("reveal", *finish(guess_job(game.position(), game.mines)).square)
    assert player.scene.round.right == 1 and not game.can_undo


def test_timed_practice_goes_on_by_itself_and_keeps_a_time_to_beat(launch):
    player = launch()
    for seconds, heading in ((2, "A perfect round!"), (1, "Best time!")):
        player.go("train", timed="1-1+")
        for _ in range(deck.ROUND):
            assert all(finding.reduced for finding in finish(findings_job(player.board.game)))
            player.wait(seconds)
            solve(player)
            player.wait(0.5)
            player.settle()
        assert heading in player.text()


def test_a_habit_of_the_hand_is_practised_on_a_whole_board(launch):
    player = launch()
    player.go("train", timed="chords")
    assert "no click that does nothing" in player.text()
    player.clear_board()
    assert "Cleanly done" in player.text() and player.scene.round.right == 1


def test_the_map_shows_what_is_known_and_the_idea_that_is_next(launch):
    player = launch()
    take_up_to(player.services.progress, "all-mines")
    player.go("train")
    assert [skill for skill in TRAINED if player.find(f"skill:{skill}")] == list(TRAINED[:6])
    assert "Next idea: 1-1" in player.text() and "due" not in player.text()
    player.press("skill:1-1")
    assert player.route == "lesson" and "1-1" in player.scene.title()
    player.services.progress.add("lesson", lesson="one-one", stars=3)
    player.press("back")
    assert player.find("skill:1-1").spoken() == "1-1, Learning" and "Next idea: Subtracting" in player.text()


def test_what_is_due_comes_first_then_a_mix_of_what_has_been_met(progress, calendar):
    progress.add("test", lesson="two-numbers-test", passed=True)
    calendar.now += 3 * DAY
    round_ = Round(progress, calendar, 5)
    puzzles = [finish(round_.pose_job()) for _ in range(30)]
    assert [bool(round_.card_of[puzzle]) for puzzle in puzzles] == [True] * 8 + [False] * 22
    skills = [puzzle.skill for puzzle in puzzles[8:]]
    assert len(set(skills)) >= 4 and set(skills) <= learner_of(progress).met
    assert all(one != other for one, other in pairwise(skills))
    pairs = [finish(findings_job(Game.from_setup(it.setup)))[0] for it in puzzles]
    pairs = [finding for finding in pairs if len(finding.clues) > 1]
    assert len(pairs) > sum(finding.reduced for finding in pairs) > len(pairs) / 2
    assert len({puzzle.setup for puzzle in puzzles}) == 30


def test_only_one_who_skips_the_course_is_tried_on_the_next_idea(progress, calendar):
    def skills():
        return {puzzle.skill for puzzle in posed(progress, calendar, 6)}

    progress.add("rush", figures={"all-mines": [9, 0, 9000], "all-safe": [9, 0, 9000]})
    assert "1-1" in skills() <= {"all-mines", "all-safe", "1-1"}
    progress.add("lesson", lesson=outline.PATH[0].id, stars=3)
    assert skills() == {"all-mines", "all-safe"}


def test_a_drill_of_one_one_behind_flags_counts_for_subtracting(progress, calendar):
    for reduced in (False, True):
        puzzle = finish(puzzle_job("1-1", 1, reduced=reduced))
        deck.new_drill(progress, Puzzle(puzzle.setup, "1-1", puzzle.safe), "mistake").add_to(progress)
    assert [it.skill for it in posed(progress, calendar, 2)] == ["reduction", "1-1"]


def test_a_round_leans_on_the_weakest_skill(progress, calendar):
    take_up_to(progress, "one-two-one")
    progress.add("rush", figures={"reduction": [1, 3, 0]})
    skills = Counter(puzzle.skill for puzzle in posed(progress, calendar, 16))
    assert skills["reduction"] >= 7


def test_finding_the_move_is_posed_on_a_full_size_frontier(progress, calendar):
    take_up_to(progress, "scanning")
    (puzzle,) = posed(progress, calendar, 1, timed="scanning")
    assert len(puzzle.setup.layout) == 16


@pytest.mark.parametrize("habit", ["1-2+", "flags"])
def test_next_takes_up_the_speed_coachs_advice_between_games(progress, calendar, habit):
    take_up_to(progress, outline.PATH[-1].id)
    for _ in range(3):
        progress.add("game-skills", figures={}, level="expert", logic="ordinary", outcome="won")
        progress.add("speed", bbbv=150, ms=90_000, costs={habit: 12_000})
    step = next_step(progress, calendar.now)
    assert (step.kind, step.topic) == ("train", habit) and "about 12 s a game" in step.why
    calendar.now += 60
    progress.add("timed-round", habit=habit, clean=True, ms=20_000)
    assert next_step(progress, calendar.now).kind == "game"
