from datetime import date, timedelta

from minewise.base.jobs import finish
from minewise.coach.learner.model import learner_of
from minewise.coach.training import daily
from minewise.coach.training.exercise import Exercise
from minewise.coach.training.rush import LADDER, TABLE_SIZE, Rush, high_scores
from minewise.engine.moves import Move
from minewise.solver.hints import hint_job
from minewise.solver.noguess import no_guess_job
from minewise.solver.patterns import PATTERNS

DAY = date(2027, 3, 1)


def test_rush_lasts_three_minutes_or_three_lives():
    timed, hasty = Rush(1), Rush(1)
    timed.spend(179_999)
    assert not timed.over
    timed.spend(5)
    assert timed.over and timed.left_ms == 0
    for _ in range(3):
        assert not hasty.over
        hasty.answer("1-1", False, 0)
    assert hasty.over


def test_a_combo_multiplies_points_until_a_slip():
    rush = Rush(1)
    assert [rush.answer("1-1", True, 0) for _ in range(7)] == [100, 100, 100, 200, 400, 400, 600]
    rush.answer("1-1", False, 0)
    assert (rush.answer("1-1", True, 0), rush.best_combo, rush.points) == (300, 7, 2200)


def test_rush_positions_get_harder_and_each_has_an_answer(progress):
    rush, tiers = Rush(7), []
    while rush.solved < 4 * len(LADDER):
        exercise = Exercise(finish(rush.question_job(rush.answered)))
        hint = finish(hint_job(exercise.game.position(), exercise.game.mines))
        assert finish(exercise.controller.apply_job(Move(hint.action, *hint.square))).step and exercise.solved
        tiers.append(PATTERNS[hint.pattern].tier)
        rush.answer(exercise.question.pattern, True, 2000)
    assert max(tiers[:4]) < min(tiers[4:]) and max(tiers[:16]) < min(tiers[-4:])
    rush.note(progress)
    grasps = learner_of(progress).grasps.values()
    assert sum(skill.right for skill in grasps) == len(tiers)
    assert {skill.seconds for skill in grasps if skill.right} == {2}


def test_the_table_keeps_the_ten_best_and_the_earlier_of_equals(progress):
    def run(solved):
        rush = Rush(0)
        for right in [True] * solved + [False] * 3:
            rush.answer("1-1", right, 0)
        return rush.note(progress)

    assert [run(0), run(2), run(3), run(2)] == [None, 1, 1, 3]
    assert [run(4) for _ in range(TABLE_SIZE + 1)] == [*range(1, TABLE_SIZE + 1), None]
    assert [score.points for score in high_scores(progress)] == [500] * TABLE_SIZE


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
