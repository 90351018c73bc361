"""Next, as a player meets it."""

import random
import shutil
from datetime import date, datetime, timedelta
from pathlib import Path

import pytest

from autopilot import NOON
from minewise.base.jobs import finish
from minewise.coach import outline
from minewise.coach.events import EventList
from minewise.coach.judge.provable import proof_job, squares_showing
from minewise.coach.learner import deck
from minewise.coach.learner.condensing import condensed_job
from minewise.coach.learner.model import learner_of
from minewise.coach.learner.standing import features_shown
from minewise.coach.modes import daily
from minewise.coach.next import is_following, is_unwanted, next_step
from minewise.engine.levels import LEVELS, NumberedBoard
from minewise.skills import TRAINED
from minewise.storage.disk import Disk
from minewise.storage.progress import Progress
from simulated_player import Player

SAMPLE = Path(__file__).parent.parent / "samples" / "next-1"
DAY = 86_400


def offered(pilot):
    pilot.settle()
    return (button := pilot.find("next")) and button.label


def take(progress, *lessons):
    for lesson in lessons:
        progress.add("lesson", lesson=lesson, stars=3)


def win(pilot):
    assert Player(outline.taught_by("deep-test")).play_game(pilot)


def begin_easy(pilot, number=1):
    pilot.go("play", board=NumberedBoard.of_logic(LEVELS["beginner"], number, "easy"))


def guess(pilot):
    game = pilot.board.game
    safe = finish(proof_job(game, frozenset())).safe
    pilot.play("reveal", *next(square for square in squares_showing(game, ".") if square not in safe))


def test_one_who_ignores_next_hears_nothing_three_times_and_then_no_more(pilot):
    begin_easy(pilot)
    heard = []
    for _ in range(8):
        win(pilot)
        heard.append(offered(pilot))
        pilot.keys("n")
    assert all(heard[:5]) and heard[5:] == [None] * 3
    assert all(len(set(heard[at : at + 3])) > 1 for at in range(3))
    assert not any("number means" in label for label in heard[:5])
    pilot.keys("escape")
    assert pilot.route == "menu" and offered(pilot)


def test_next_never_changes_once_it_has_appeared(pilot):
    pilot.go("play", board=NumberedBoard(LEVELS["expert"], 4))
    pilot.play("reveal", 8, 15)
    pilot.wait(3)
    pilot.mouse("down", pos := pilot.pos_of(0, 6))
    pilot.mouse("up", pos)
    seen = set()
    for _ in range(300):
        pilot.frame()
        seen.add((button := pilot.find("next")) and button.label)
    assert pilot.board.game.status == "lost" and seen - {None} == {"Next: A quick quiz"}


def test_next_stays_the_yellow_button_for_one_who_follows_it(pilot):
    take(pilot.services.progress, *(stop.id for stop in outline.PATH[:3]))
    pilot.go("course")
    pilot.press("start")
    win(pilot)
    assert offered(pilot) and pilot.find("next")._style == "primary"
    pilot.keys("n")
    win(pilot)
    assert offered(pilot) and pilot.find("next")._style != "primary"


def test_a_game_in_learning_mode_is_explained_and_not_asked_for_again(pilot):
    take(pilot.services.progress, *(stop.id for stop in outline.up_to("beginner-games")))
    pilot.services.change(learning_mode=True)
    pilot.go("course")
    assert "Learning Mode is on" in pilot.find("start").spoken()
    pilot.press("start")
    assert next_step(pilot.services.progress, NOON).lesson == "wrong-flag"


def test_a_half_done_lesson_and_then_an_added_one_come_first(pilot):
    folder = pilot.services.lesson_folder
    folder.mkdir(parents=True)
    text = outline.FILES["holes"].read_text(encoding="utf-8").replace('id = "holes"', 'id = "week-1"')
    (folder / "week-1.toml").write_text(text, encoding="utf-8")
    pilot.go("lesson", lesson="all-safe")
    learner = Player(outline.taught_by("all-safe"))
    while not pilot.scene.run.place.index:
        learner.turn(pilot)
    pilot.keys("escape")
    assert offered(pilot) and "where you left it" in pilot.find("next").spoken()
    pilot.press("next")
    assert pilot.scene.run.place.index == 1 and learner.take(pilot) and offered(pilot)
    pilot.press("next")
    assert pilot.scene.run.lesson.id == "week-1"


@pytest.mark.parametrize(
    ("missed", "lesson", "placing"), [("1-2", "one-two", True), ("1-1", "one-one", False)]
)
def test_a_failed_test_leads_to_the_idea_that_was_missed(pilot, missed, lesson, placing):
    pilot.press("welcome:place") if placing else pilot.go("lesson", lesson="two-numbers-test")
    player = Player(outline.taught_by("two-numbers-test"), chance=random.Random(1))
    while not pilot.scene.ended:
        misses = pilot.scene.attempt.board.skill == missed and not pilot.find("next")
        guess(pilot) if misses else player.turn(pilot)
    assert offered(pilot)
    pilot.press("next")
    assert pilot.scene.run.lesson.id == lesson


def test_the_course_skips_a_lesson_whose_idea_the_players_games_show(progress, calendar):
    take(progress, *(stop.id for stop in outline.up_to("intermediate-games")))
    progress.add("game-skills", figures={"1-1": [7, 0, 9000]}, level="beginner", outcome="won")
    assert next_step(progress, calendar.now).lesson == "reduction"


@pytest.mark.parametrize(("figures", "lesson"), [({}, "wrong-flag"), ({"1-1": [9, 0, 9]}, "reduction")])
def test_the_course_passes_over_the_stops_that_a_players_wins_have_left_behind(
    progress, calendar, figures, lesson
):
    take(progress, *(stop.id for stop in outline.PATH[:3]))
    progress.add("game-skills", figures=figures, level="intermediate", logic="patterns", outcome="won")
    assert next_step(progress, calendar.now).lesson == lesson


@pytest.mark.parametrize(("assisted", "stop"), [(False, "wrong-flag"), (True, "beginner-games")])
def test_a_win_of_ones_own_stands_in_for_the_chapters_games(progress, assisted, stop):
    take(progress, *(stop.id for stop in outline.up_to("one-number-test")))
    progress.add("game-skills", level="beginner", logic="easy", outcome="won", assisted=assisted)
    assert learner_of(progress).next_stop.id == stop


def test_one_wild_game_does_not_outweigh_a_test_but_a_second_does(progress, calendar):
    progress.add("test", lesson="deep-test", passed=True)
    lessons = []
    for _ in range(2):
        calendar.now += 60
        progress.add("game-skills", figures={"all-safe": [0, 5, 0]}, level="expert", outcome="lost")
        lessons.append(next_step(progress, calendar.now).lesson)
    assert lessons == ["", "all-safe"]


def test_an_idea_taken_on_trust_is_asked_about_once_the_next_main_idea_is_lacking(progress):
    before = TRAINED[: TRAINED.index("scanning") + 1]
    progress.add("game-skills", figures={skill: [9, 0, 9000] for skill in before})
    assert learner_of(progress).in_doubt == "chain"
    for skill in ("chain", "chain"):
        progress.add("puzzle", pattern=skill, right=False, ms=3000)
    asked = []
    while skill := learner_of(progress).in_doubt:
        asked.append(skill)
        progress.add("puzzle", pattern=skill, right=True, ms=3000)
    assert asked == ["hole"] * 3 + ["triangle"] * 3 + ["scanning"] * 3
    assert learner_of(progress).next_stop.id == "chains"


def test_right_moves_among_many_misses_are_not_taken_for_knowledge(progress, calendar):
    figures = {"all-safe": [300, 0, 9], "1-1": [4, 3, 9], "overlap": [6, 0, 9]}
    progress.add("game-skills", figures=figures, level="expert", outcome="lost")
    assert next_step(progress, calendar.now).lesson == "one-one"


def test_a_lesson_that_did_not_help_with_a_test_gives_way_to_a_look_at_subtracting(progress, calendar):
    take(progress, *(stop.id for stop in outline.up_to("find-the-move")))
    steps = []
    for _ in range(2):
        calendar.now += 60
        progress.add("test", lesson="shapes-test", passed=False, revisit="holes")
        steps.append(next_step(progress, calendar.now).key)
        calendar.now += 60
        take(progress, "holes")
    assert steps == ["lesson:holes", "train:reduction"]


def test_the_course_map_opens_at_the_current_stop(launch):
    pilot = launch(size=(390, 844), device="touch")
    take(pilot.services.progress, *(stop.id for stop in outline.up_to("chains")))
    pilot.go("course")
    pilot.wait(0.1)
    assert pilot.find("page").rect.contains(pilot.find("lesson:suppose").rect)


def test_a_tool_is_introduced_by_a_tip_at_the_first_loss(pilot):
    progress = pilot.services.progress
    progress.add("course", following=True)
    take(progress, "opening-squares")
    begin_easy(pilot)
    pilot.play("reveal", 4, 4)
    game = pilot.board.game
    pilot.play("reveal", *next(at for at in squares_showing(game, ".") if game.layout[at[0]][at[1]] == "*"))
    pilot.wait(3)
    assert features_shown(progress) == {"hint", "review"}
    assert sum("Tip: Review" in said for said in pilot.host.said) == 1


def test_yesterdays_board_mends_a_run(pilot):
    progress, today = pilot.services.progress, date.fromtimestamp(NOON)
    for days in (3, 2):
        daily.note_result(progress, today - timedelta(days), True, 60_000, False)
    pilot.go("daily")
    assert "mends your run of 2 days" in pilot.text()
    pilot.press("mend")
    pilot.play("reveal", *daily.daily_board(today - timedelta(1))[1])
    win(pilot)
    assert (daily.streak(progress, today), daily.mendable_streak(progress, today)) == (3, 0)


def test_a_slow_right_answer_lengthens_the_wait_which_ends_as_its_day_starts(progress, calendar):
    calendar.now = datetime(2027, 3, 1, 18).timestamp()
    take(progress, "one-one")
    waits = []
    for _ in range(3):
        (card,) = deck.cards(progress)
        due = deck.note_answer(progress, card, "1-1", True, 20_000, calendar.now)
        waits.append(due - calendar.now)
        morning = datetime.fromtimestamp(due).replace(hour=9).timestamp()
        assert deck.due(progress, morning) and not deck.due(progress, morning - 10 * 3600)
        calendar.now = due
    assert DAY <= waits[0] < waits[1] < waits[2]


def test_a_lesson_with_no_idea_to_pose_has_no_card(progress):
    take(progress, "flags", "own/week-1", "one-one")
    assert [card.lesson for card in deck.cards(progress)] == ["one-one"]


def conclusions(events):
    return next_step(events, NOON).key, is_following(events), is_unwanted(events), features_shown(events)


def test_stored_passes_and_tips_mean_the_same_when_merged_or_condensed(home, tmp_path):
    """The sample is frozen. Never change it."""
    shutil.copytree(SAMPLE, home)
    stored = Progress(Disk(home), lambda: NOON)
    expected = "game:scout", False, True, {"hint", "review"}
    assert conclusions(stored) == expected
    events, other = stored.everything(), Progress(Disk(tmp_path / "other"), lambda: NOON)
    other.merge(events[1::2])
    other.merge(events[::2])
    condensed = finish(condensed_job(events))
    assert (
        len(condensed) < len(events) and conclusions(other) == conclusions(EventList(condensed)) == expected
    )
