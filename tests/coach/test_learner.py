import pytest

from coach.games import ONE_TWO_ONE, learn_from, played
from minewise.base.jobs import finish
from minewise.coach import outline
from minewise.coach.analysis.walk import Walk
from minewise.coach.learner import deck
from minewise.coach.learner.ladder import RANKS
from minewise.coach.learner.model import FIND_LEVEL, learner_of
from minewise.coach.next import next_step
from minewise.engine.game import Game
from minewise.engine.grid import layout_from
from minewise.engine.moves import Move
from minewise.engine.rng import Rng
from minewise.session.replay import Replay, TimedMove
from minewise.skills import SKILLS, TRAINED, foundations, lesson_of
from minewise.solver.view import View, cells_of
from minewise.solver.work import Work
from minewise.storage.disk import Disk
from minewise.storage.progress import Progress

HOUR, DAY = 3600, 86_400


def take(progress, *lessons):
    for lesson in lessons:
        progress.add("lesson", lesson=lesson, stars=3)


def take_up_to(progress, lesson):
    take(progress, *(stop.id for stop in outline.up_to(lesson)))


def answer(progress, skill, *results):
    for right in results:
        progress.add("puzzle", pattern=skill, right=right, ms=3000)


def clear_what_is_due(progress, calendar):
    for card in deck.due(progress, calendar.now):
        deck.note_answer(progress, card, "no skill", True, 1000, calendar.now)


def finish_game(progress, rank, outcome):
    progress.add("game-skills", figures={}, level=rank.level, logic=rank.logic, outcome=outcome)


def lost_by_slip(replay):
    walk = Walk(replay)
    for _ in replay.moves[:-1]:
        finish(walk.advance_job())
    return walk.slips


def plain_expert(seed, last_ms=None):
    """Plain moves 0.4 s apart until none is left. With `last_ms`, it ends on a plain mine."""
    rng = Rng(seed)
    far = [index for index in range(480) if abs(index // 30 - 8) > 2 or abs(index % 30 - 15) > 2]
    game = Game.from_layout(layout := tuple(layout_from(rng.sample(far, 99), 16, 30)))
    moves, squares = [], [(8, 15)]
    while squares and len(moves) < 12:
        moves.append(TimedMove(400 * len(moves), Move("reveal", *squares[0])))
        game.play(moves[-1].move)
        view = View(game.position(), 99)
        covered = view.undecided
        finish(view.settle(Work()))
        squares = [view.square(cell) for cell in cells_of(covered & ~view.undecided & ~view.mines)]
    if last_ms:
        moves.append(TimedMove(moves[-1].ms + last_ms, Move("reveal", *view.square(cells_of(view.mines)[0]))))
    return Replay(layout, tuple(moves))


def test_every_skill_is_taught_after_all_that_it_needs():
    for place, skill in enumerate(TRAINED):
        assert foundations(skill) <= set(list(TRAINED)[:place])
        taught = outline.taught_by(lesson_of(skill))
        assert all(need in taught or SKILLS[need].rare for need in foundations(skill))


def test_a_finished_lesson_meets_its_skill_and_comes_back(progress, calendar):
    assert learner_of(progress).state("1-1") == "unmet"
    take(progress, "one-one")
    assert learner_of(progress).state("1-1") == "learning"
    assert [len(deck.due(progress, calendar.now + wait)) for wait in (0, HOUR)] == [0, 1]


def test_a_passed_test_meets_all_that_it_credits(progress):
    progress.add("test", lesson="two-numbers-test", passed=True)
    learner = learner_of(progress)
    assert learner.met == set(list(SKILLS)[: list(SKILLS).index("1-2-2-1") + 1])
    assert not learner.knows("hole")
    take(progress, "any-two-numbers")
    assert learner_of(progress).knows("hole") and learner_of(progress).state("hole") == "unmet"


def test_mastery_takes_a_second_day_and_can_be_lost(progress, calendar):
    take(progress, "one-one")
    answer(progress, "1-1", *[True] * 10)
    assert learner_of(progress).state("1-1") == "learning"
    calendar.now += DAY
    answer(progress, "1-1", True)
    assert learner_of(progress).state("1-1") == "mastered"
    answer(progress, "1-1", False)
    assert (learner_of(progress).state("1-1"), learner_of(progress).weakest) == ("mastered", None)
    answer(progress, "1-1", False)
    assert (learner_of(progress).state("1-1"), learner_of(progress).weakest) == ("learning", "1-1")


@pytest.mark.parametrize("kind", ["game-skills", "rush", "lesson-board"])
def test_games_rush_and_tests_all_feed_it(progress, kind):
    take(progress, "one-two")
    progress.add(kind, figures={"1-2": [1, 3, 900]})
    assert learner_of(progress).weakest == "1-2"


def test_misses_before_the_lesson_are_not_held_against_anyone(progress, calendar):
    answer(progress, "1-1", False, False, False)
    assert learner_of(progress).weakest is None
    calendar.now += 60
    take(progress, "one-one")
    assert learner_of(progress).weakest is None


def test_the_earliest_weak_prerequisite_comes_first(progress):
    take_up_to(progress, "chains")
    answer(progress, "chain", False, False, False, False)
    answer(progress, "hole", True, False, False)
    assert learner_of(progress).weakest == "chain"
    answer(progress, "1-2", True, False, False)
    answer(progress, "reduction", True, True, False, False)
    assert learner_of(progress).weakest == "reduction"


def test_hurried_clicks_on_plain_mines_are_slips_and_make_no_drill(progress):
    take(progress, "opening-squares")
    for seed in range(6):
        replay = plain_expert(seed, last_ms=300)
        assert lost_by_slip(replay)
        assert learn_from(replay, progress) == 0
    learner = learner_of(progress)
    assert learner.weakest is None and not any(grasp.wrong for grasp in learner.grasps.values())


def test_the_same_click_after_thought_is_a_missing_idea(progress):
    replay = plain_expert(1, last_ms=1900)
    assert not lost_by_slip(replay)
    assert learn_from(replay, progress) == 1
    assert learner_of(progress).grasps["all-mines"].wrong == 1


def test_a_hurried_mistake_in_a_pattern_is_no_slip():
    assert not lost_by_slip(played(ONE_TWO_ONE, "reveal b1"))


def test_a_chord_is_a_slip_only_if_its_wrong_flag_was():
    diagram = """
        * ? * ? *
        1 2 1 ? ?
        1 1 1 ? ?
        1 * 1 ? ?
        1 1 1 ? *
    """
    assert lost_by_slip(played(diagram, "flag d4", "chord c4"))
    assert not lost_by_slip(played(diagram, 5, "flag d4", "chord c4"))


def test_the_course_makes_no_drill_of_an_idea_not_yet_met(progress):
    take(progress, "opening-squares")
    assert learn_from(played(ONE_TWO_ONE, "reveal b1"), progress) == 0
    take(progress, "one-two")
    assert learn_from(played(ONE_TWO_ONE, "reveal b1"), progress) == 1


def test_a_drill_missed_under_a_wrong_clock_comes_due(progress, calendar):
    learn_from(played(ONE_TWO_ONE, "reveal b1"), progress)
    deck.note_answer(progress, deck.drills(progress)[0], "1-2-1", True, 3000, calendar.now)
    calendar.now += 365 * DAY
    deck.note_answer(progress, deck.drills(progress)[0], "1-2-1", False, 3000, calendar.now)
    calendar.now -= 365 * DAY
    assert len(deck.due(progress, calendar.now)) == 1


def test_two_devices_agree_once_they_have_merged(tmp_path, calendar):
    one, other = (Progress(Disk(tmp_path / name), calendar) for name in "ab")
    rng = Rng(3)
    for stop in outline.PATH[:24]:
        for _ in range(4):
            calendar.now += 1 + rng.below(DAY // 4)
            answer((one, other)[rng.below(2)], rng.sample(list(TRAINED)[:6], 1)[0], rng.below(3) > 0)
        take((one, other)[rng.below(2)], stop.id)
    assert learner_of(one).grasps != learner_of(other).grasps
    events = one.everything(), other.everything()
    one.merge(events[1])
    other.merge(events[0])
    assert learner_of(one).grasps == learner_of(other).grasps
    assert next_step(one, calendar.now) == next_step(other, calendar.now)


def test_next_is_the_next_lesson_then_what_is_due(progress, calendar):
    assert next_step(progress, calendar.now).lesson == outline.PATH[0].id
    take(progress, *(stop.id for stop in outline.PATH[:4]))
    assert next_step(progress, calendar.now).rank == RANKS[0]
    finish_game(progress, RANKS[0], "won")
    assert next_step(progress, calendar.now).lesson == outline.PATH[4].id
    calendar.now += DAY
    step = next_step(progress, calendar.now)
    assert (step.kind, step.why) == ("train", "A few puzzles will keep your ideas fresh.")
    clear_what_is_due(progress, calendar)
    assert next_step(progress, calendar.now).lesson == outline.PATH[4].id


def test_a_chapter_leads_to_one_real_game_that_needs_only_what_is_known(progress, calendar):
    take_up_to(progress, "beginner-games")
    assert next_step(progress, calendar.now).rank == RANKS[0]
    finish_game(progress, RANKS[0], "lost")
    assert next_step(progress, calendar.now).kind == "lesson"


def test_an_idea_that_practice_does_not_bring_back_gets_its_lesson_once(progress, calendar):
    take_up_to(progress, "one-two")
    calendar.now += 60
    answer(progress, "1-1", False, False, False)
    assert next_step(progress, calendar.now).lesson == "one-one"
    calendar.now += 60
    take(progress, "one-one")
    assert next_step(progress, calendar.now).lesson != "one-one"


def test_a_lesson_that_did_not_help_gives_way_to_the_next_lost_idea(progress, calendar):
    take_up_to(progress, "one-two")
    offered = []
    for _ in range(2):
        calendar.now += 60
        answer(progress, "1-1", False, False, False)
        answer(progress, "reduction", False, False, False)
        offered.append(next_step(progress, calendar.now).lesson)
        calendar.now += 60
        take(progress, offered[-1])
    assert offered == ["one-one", "reduction"]


def test_after_the_course_next_climbs_the_ranks_and_steps_down_after_three_losses(progress, calendar):
    take(progress, *(stop.id for stop in outline.PATH))
    for rank in RANKS:
        assert next_step(progress, calendar.now).rank == rank
        for _ in range(3):
            finish_game(progress, rank, "lost")
        easier = RANKS[RANKS.index(rank) - (rank not in (RANKS[0], RANKS[-1]))]
        assert next_step(progress, calendar.now).rank == easier
        finish_game(progress, rank, "won")
    assert "where the seconds went" in next_step(progress, calendar.now).why


def test_one_who_only_plays_is_asked_about_an_idea_before_being_sent_to_its_lesson(progress, calendar):
    progress.add("game-skills", figures={skill: [30, 0, 9000] for skill in list(TRAINED)[:4]})
    assert next_step(progress, calendar.now).topic == FIND_LEVEL
    assert learner_of(progress).in_doubt == "1-2"
    answer(progress, "1-2", False, False)
    assert next_step(progress, calendar.now).lesson == "one-two"


def test_one_who_wins_expert_without_the_course_is_not_sent_to_a_smaller_board(progress, calendar):
    progress.add("game-skills", figures={skill: [30, 0, 9000] for skill in TRAINED})
    finish_game(progress, RANKS[-2], "won")
    assert next_step(progress, calendar.now).rank == RANKS[-1]
