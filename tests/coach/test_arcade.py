from datetime import date, timedelta

import pytest

from minewise.base.jobs import finish
from minewise.coach import outline
from minewise.coach.learner.model import learner_of
from minewise.coach.modes import daily
from minewise.coach.modes.referee import PuzzleReferee
from minewise.coach.modes.rush import LADDER, SIZE, TABLE_SIZE, Rush, count_saved_runs, high_scores, place_of
from minewise.coach.puzzles.findings import findings_job
from minewise.engine.game import Game
from minewise.engine.moves import Move
from minewise.skills import PATTERNS
from minewise.solver.hints import hint_job
from minewise.solver.noguess import no_guess_job
from minewise.storage.disk import Disk
from minewise.storage.ongoing import Ongoing

DAY = date(2027, 3, 1)


@pytest.fixture
def ongoing(tmp_path):
    return Ongoing(Disk(tmp_path / "progress"))


def new_rush(progress, seed=1):
    return Rush(seed, learner_of(progress))


def test_rush_lasts_three_minutes_or_three_lives(progress):
    timed, hasty = new_rush(progress), new_rush(progress)
    timed.spend(179_999)
    assert not timed.over
    timed.spend(5)
    assert timed.over and timed.left_ms == 0
    for answer in ("wrong", "slip", "wrong"):
        assert not hasty.over
        hasty.answer("1-1", answer, 0)
    assert hasty.over


def test_a_combo_multiplies_points_until_a_miss(progress):
    progress.add("test", lesson="deep-test", passed=True)
    rush = new_rush(progress)
    assert [rush.answer("1-1", "right", 0) for _ in range(7)] == [100, 100, 100, 200, 400, 400, 600]
    rush.answer("1-1", "wrong", 0)
    assert (rush.answer("1-1", "right", 0), rush.best_combo, rush.points) == (300, 7, 2200)


def test_rush_positions_get_harder_and_each_has_an_answer(progress, ongoing):
    progress.add("test", lesson="deep-test", passed=True)
    rush, tiers = new_rush(progress, 7), []
    while rush.solved < 4 * len(LADDER):
        referee = PuzzleReferee(finish(rush.puzzle_job(rush.answered)))
        assert (referee.game.rows, referee.game.cols) == SIZE
        hint = finish(hint_job(referee.game.position(), referee.game.mines))
        assert finish(referee.controller.turn_job(Move(hint.action, *hint.square))).step and referee.solved
        tiers.append(PATTERNS[hint.pattern].tier)
        rush.answer(referee.puzzle.skill, "right", 2000)
    assert max(tiers[:4]) < min(tiers[4:]) and max(tiers[:16]) < min(tiers[-4:])
    rush.save(ongoing)
    count_saved_runs(progress, ongoing)
    grasps = learner_of(progress).grasps.values()
    assert sum(skill.right for skill in grasps) == len(tiers)
    assert {skill.seconds for skill in grasps if skill.right} == {2}


def test_a_newcomers_rush_needs_only_what_they_know(progress):
    def needed(boards):
        rush = new_rush(progress)
        games = (Game.from_setup(finish(rush.puzzle_job(number)).setup) for number in boards)
        return {idea for game in games for finding in finish(findings_job(game)) for idea in finding.ideas}

    assert needed(range(8)) == {"all-mines", "all-safe"}
    assert needed([8, 9]) == {"1-1", "1-2"}, "one who skips the course may know more than they have shown"
    for stop in outline.up_to("one-one"):
        progress.add("lesson", lesson=stop.id, stars=3)
    assert needed(range(4, 40, 5)) == {"1-1"}


def test_the_table_keeps_the_ten_best_and_the_earlier_of_equals(progress, ongoing):
    def run(solved):
        rush = new_rush(progress)
        for answer in ["right"] * solved + ["wrong"] * 3:
            rush.answer("1-1", answer, 0)
        rush.save(ongoing)
        count_saved_runs(progress, ongoing)
        return place_of(rush, progress)

    assert [run(0), run(2), run(3), run(2)] == [None, 1, 1, 3]
    assert [run(4) for _ in range(TABLE_SIZE + 1)] == [*range(1, TABLE_SIZE + 1), None]
    assert [score.points for score in high_scores(progress)] == [500] * TABLE_SIZE


def test_a_run_that_another_window_counted_early_has_one_place_and_its_whole_score(progress, ongoing):
    rush = new_rush(progress)
    for _ in range(2):
        rush.answer("all-safe", "right", 0)
        rush.save(ongoing)
        count_saved_runs(progress, ongoing)
    assert [score.points for score in high_scores(progress)] == [200]


def test_every_day_has_a_no_guess_board_of_its_own():
    boards = [daily.daily_board(DAY + timedelta(days))[0] for days in range(1000)]
    assert len(set(boards)) == 1000 and all(board.no_guess for board in boards)


def test_the_daily_streak_survives_today_but_not_a_missed_day(progress):
    for days in (0, 2, 3):
        daily.note_result(progress, DAY + timedelta(days), True, 60_000, False)
    daily.note_result(progress, DAY + timedelta(1), False, 60_000, False)
    assert [daily.streak(progress, DAY + timedelta(days)) for days in range(6)] == [1, 1, 1, 2, 2, 0]


def test_the_result_line_owns_up_to_tries_and_help(progress):
    assert daily.result_line(progress, DAY) is None
    daily.note_result(progress, DAY, False, 5_000, False)
    assert daily.result_line(progress, DAY) == "Minewise Daily 2027-03-01 · not cleared yet"
    daily.note_result(progress, DAY, True, 83_440, True)
    daily.note_result(progress, DAY, True, 9_000, False)
    assert daily.result_line(progress, DAY) == (
        "Minewise Daily 2027-03-01 · cleared in 83.4 s · try 2 · with help · 1 day in a row"
    )


def test_a_dates_board_is_for_ever():
    board, start = daily.daily_board(date(2027, 1, 1))
    assert (board.level.name, board.number, start) == ("intermediate", 128_801_202, (13, 13))
    assert finish(no_guess_job(board, start)) == [
        "..*.*..*......**",
        ".*...**.........",
        "....*.......**..",
        "*......*....*...",
        "....*...........",
        "......*......*..",
        ".**.*....*.**.*.",
        "....**....*..*..",
        ".....*......*...",
        "................",
        ".........*...**.",
        ".....*..........",
        ".....**.........",
        "....*..........*",
        "..*.............",
        "........*.......",
    ]
    board, start = daily.daily_board(date(2030, 6, 15))
    assert (board.number, start) == (966_701_826, (11, 11))
