"""The shipped course: every lesson is proved, translated, and played to its end through real events."""

import argparse
import random

import pytest

from lesson_kit import COURSE
from minewise.base.jobs import finish
from minewise.coach import outline
from minewise.coach.judge.provable import squares_showing
from minewise.coach.learner.standing import standing_of
from minewise.coach.lessons.context import LessonContext
from minewise.coach.lessons.model import FreshGame, FreshPuzzle
from minewise.coach.lessons.starting import start_job
from minewise.coach.outline import CHAPTERS, PATH, STOPS
from minewise.coach.puzzles.dealer import ideas_of, play_job
from minewise.coach.puzzles.findings import findings_job
from minewise.commands import check
from minewise.engine.game import Game
from minewise.engine.grid import Setup, around
from minewise.skills import PATTERNS, lesson_of
from simulated_player import Player

LESSONS = {listing.lesson.id: listing.lesson for listing in COURSE}
UPRIGHT, SIDEWAYS = (480, 640), (640, 480)
RELEASED = """
opening-squares reading-numbers edges-and-corners zeros-and-floods flags wrong-flag no-flags chords
chord-kills undo-and-hints big-boards restart-and-records basics-test all-mines all-safe
one-into-the-next one-number-test one-one one-two one-four one-two-one one-two-two-one reduction
any-two-numbers two-numbers-test holes triangles corner-one-three-one corner-two-two-two shapes-test
chains suppose counting deep-test must-guess fifty-fifty safest-guess guessing-test efficiency
when-a-flag-pays one-and-a-half speed-test expert
"""


def drawn(lesson):
    return [board for board in lesson.boards if isinstance(board.start, Setup)]


def test_every_lesson_is_proved_sound_with_no_remark(capsys):
    assert check.run(argparse.Namespace(files=[])) == 0
    lines = capsys.readouterr().out.splitlines()
    assert len(lines) == len(LESSONS) and not any(";" in line for line in lines)


def test_the_outline_lists_the_files_in_order_and_every_topic_has_a_lesson():
    assert list(STOPS) == list(LESSONS)
    assert all(lesson.test == (STOPS[name].kind == "test") for name, lesson in LESSONS.items())


def test_every_released_lesson_opens_with_its_stars(launch):
    pilot, released = launch(), RELEASED.split()
    pilot.stop_drawing()
    for name in released:
        pilot.services.progress.add("lesson", lesson=name, stars=2)
    pilot.go("course")
    assert len(released) == 43
    assert all("2 of 3 stars" in pilot.find(f"lesson:{name}").spoken() for name in released)


def test_the_first_lesson_is_under_100_words_and_a_whole_beginner_comes_by_the_fifth():
    first = LESSONS[PATH[0].id]
    steps = [step for board in first.boards for step in board.steps]
    texts = [first.title, first.summary, *(part.say for step in steps for part in step.parts)]
    assert sum(len(text.original.split()) for text in texts) < 100
    assert isinstance(first.boards[-1].start, FreshGame)
    games = [board.start for stop in PATH[:5] for board in LESSONS[stop.id].boards]
    assert any(isinstance(game, FreshGame) and game.level.name == "beginner" for game in games)


def test_every_chapter_ends_in_real_games_and_every_test_is_fresh():
    for chapter in CHAPTERS:
        last = [stop for stop in chapter.stops if stop.kind != "extra"][-1]
        assert last.kind == "games" and isinstance(LESSONS[last.id].boards[-1].start, FreshGame)
    tests = [lesson for lesson in LESSONS.values() if lesson.test]
    assert all(isinstance(board.start, FreshGame | FreshPuzzle) for test in tests for board in test.boards)


@pytest.mark.parametrize("name", LESSONS)
def test_all_its_words_are_short_and_in_spanish_too(name):
    lesson = LESSONS[name]
    steps = [step for board in lesson.boards for step in board.steps]
    texts = [lesson.title, lesson.summary]
    texts += [text for step in steps for text in (step.hint, *step.wrong.values()) if text]
    texts += [part.say for step in steps for part in step.parts if part.say]
    for text in texts:
        assert len(text.original) <= 150
        assert text.translations["es"] and text.translations["es"].count("{") == text.original.count("{")


@pytest.mark.parametrize("name", [stop.id for stop in STOPS.values() if stop.chapter <= 5])
def test_no_board_needs_a_later_idea_or_shows_a_blank_that_did_not_flood(name):
    taught = outline.taught_by(name)
    for board in LESSONS[name].boards:
        assert taught.issuperset(getattr(board.start, "needs", ()))
    for board in drawn(LESSONS[name]):
        game = Game.from_setup(board.start)
        for blank in squares_showing(game, "0"):
            assert "." not in map(game.at, around(blank, game.rows, game.cols))
        for row, col in list(squares_showing(game, "F")):
            if game.layout[row][col] != "*":
                game.flag(row, col)
        finish(play_job(game, ideas_of(taught)))
        for step in board.steps:
            met = all(game.at(square) != "." for square in step.goal.squares) and step.goal.name != "win"
            assert game.finished or met or step.demo


def test_subtraction_follows_the_first_pattern_and_most_later_boards_need_it():
    order = [stop.id for stop in PATH]
    assert order[order.index("one-one") + 1] == "reduction"
    needed = []
    for name in order[order.index("reduction") + 1 : order.index("chains")]:
        taught = outline.taught_by(name)
        for board in LESSONS[name].boards:
            if not isinstance(board.start, FreshGame):
                game = finish(start_job(board, LessonContext(taught, taught)))[0].game
                needed.append("reduction" in finish(play_job(game, ideas_of(taught))))
    assert sum(needed) > 0.6 * len(needed)


@pytest.mark.parametrize("pattern", PATTERNS)
def test_every_hint_pattern_has_a_lesson_that_starts_where_it_is_the_way_on(pattern):
    lesson = LESSONS[lesson_of(pattern)]
    assert lesson.patterns == (pattern,) and not lesson.test
    offered = finish(findings_job(Game.from_setup(drawn(lesson)[-1].start)))
    assert pattern in {finding.pattern for finding in offered}


# Tests and the longest games are played in the runs of the simulated learners.
@pytest.mark.parametrize(
    "name", [stop.id for stop in STOPS.values() if "expert" not in stop.id and stop.kind != "test"]
)
def test_each_lesson_is_finished_by_one_who_knows_only_what_was_taught(launch, name):
    turn = list(STOPS).index(name)
    pilot = launch(
        (UPRIGHT, SIDEWAYS)[turn % 2], ("touch", "keyboard", "mouse")[turn % 3], reduced_motion=True
    )
    pilot.stop_drawing()
    pilot.go("lesson", lesson=name)
    player = Player(outline.taught_by(name))
    assert player.take(pilot) and not player.stuck
    assert name in standing_of(pilot.services.progress).stars


def mash(pilot, rng):
    game = pilot.board.game
    square = rng.randrange(game.rows), rng.randrange(game.cols)
    pos = pilot.board.camera.rect_of(square).clamp(pilot.board.camera.window).center
    buttons = [
        key for key in ("undo", "redo", "hint", "mode:flag", "mode:chord", "mode:reveal") if pilot.find(key)
    ]
    rng.choice(
        [
            lambda: pilot.click(pos, rng.choice([1, 1, 2, 3, 3])),
            lambda: pilot.click(pos, rng.choice([1, 3])),
            lambda: pilot.tap(pos),
            lambda: pilot.keys(*rng.choices("wasdefchhzym=-", k=3)),
            lambda: pilot.keys(rng.choice("zzyyr")),
            lambda: buttons and pilot.press(rng.choice(buttons)),
            lambda: pilot.frame(0.25),
        ]
    )()


@pytest.mark.parametrize("name", [name for name, lesson in LESSONS.items() if drawn(lesson)][::4])
def test_after_random_inputs_on_every_drawn_board_hints_alone_finish_it(launch, name):
    pilot, rng = launch(SIDEWAYS, reduced_motion=True), random.Random(name)
    pilot.go("lesson", lesson=name)
    while not pilot.scene.ended and pilot.scene.attempt.board in drawn(LESSONS[name]):
        attempt = pilot.scene.attempt
        for _ in range(12):
            if not attempt.over:
                mash(pilot, rng)
        for _ in range(20):
            pilot.keys(*"h" * 16 * (not attempt.over))
        assert attempt.finished
        if not pilot.scene.ended:
            pilot.press("next")
