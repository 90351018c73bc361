"""The shipped course: every lesson is proved, translated, and played to its end through real events."""

import argparse
import random

import pytest

from lesson_kit import COURSE, finish_lesson, use
from minewise.base.jobs import finish
from minewise.coach.course.outline import lesson_for
from minewise.coach.lessons.attempt import start_job
from minewise.coach.lessons.findings import findings_job
from minewise.coach.lessons.model import TOPICS
from minewise.coach.lessons.stars import best_stars
from minewise.coach.provable import squares_showing
from minewise.commands import check
from minewise.engine.game import Game
from minewise.engine.grid import around
from minewise.solver.patterns import PATTERNS

LESSONS = [listing.lesson for listing in COURSE]
IDS = [lesson.id for lesson in LESSONS]
UPRIGHT, SIDEWAYS = (480, 640), (640, 480)


def test_every_lesson_is_proved_sound_with_no_remark(capsys):
    assert check.run(argparse.Namespace(files=[])) == 0
    lines = capsys.readouterr().out.splitlines()
    assert len(lines) == len(set(IDS)) and not any(";" in line for line in lines)


def test_the_course_has_seven_chapters_that_each_end_in_a_test():
    chapters = {lesson.chapter.original: lesson for lesson in LESSONS}
    assert len(chapters) == 7 and all(last.test for last in chapters.values())
    assert sum(not lesson.test for lesson in LESSONS) >= 30
    assert all(3 <= len(lesson.boards) <= 6 for lesson in LESSONS[:-1])
    final = LESSONS[-1].boards[-1].start.board
    assert (final.level.name, final.no_guess) == ("expert", True)


@pytest.mark.parametrize("lesson", LESSONS, ids=IDS)
def test_a_lesson_shows_then_guides_then_lets_go(lesson):
    def has(board, what):
        return any(getattr(step, what) for step in board.steps)

    first, second, last = lesson.boards[0], lesson.boards[:2][-1], lesson.boards[-1]
    if lesson.test:
        assert not any(has(board, "say") or has(board, "show") for board in lesson.boards)
    else:
        assert has(first, "show") and has(second, "say") and not has(second, "show")
        assert not has(last, "say") and not has(last, "show")


@pytest.mark.parametrize("lesson", LESSONS, ids=IDS)
def test_all_its_words_are_short_and_in_spanish_too(lesson):
    steps = [step for board in lesson.boards for step in board.steps]
    texts = [lesson.title, lesson.chapter, lesson.summary]
    texts += [text for step in steps for text in (step.say, step.hint, *step.wrong.values()) if text]
    for text in texts:
        assert len(text.original) <= 150
        assert text.translations["es"] and text.translations["es"].count("{") == text.original.count("{")


@pytest.mark.parametrize("lesson", LESSONS, ids=IDS)
def test_no_board_shows_a_blank_square_that_did_not_flood(lesson):
    for board in lesson.boards:
        game = finish(start_job(board)).game
        for blank in squares_showing(game, "0"):
            assert "." not in map(game.at, around(blank, game.rows, game.cols))


@pytest.mark.parametrize("pattern", ["1-3-1 corner", "2-2-2 corner"])
def test_no_pair_of_numbers_can_stand_in_for_the_corner_being_taught(pattern):
    for board in LESSONS[IDS.index(lesson_for(pattern))].boards:
        assert {finding.pattern for finding in finish(findings_job(Game.from_setup(board.start)))} == {
            pattern
        }


@pytest.mark.parametrize("pattern", PATTERNS)
def test_every_hint_pattern_has_a_lesson_whose_last_board_needs_it(pattern):
    lesson = LESSONS[IDS.index(lesson_for(pattern))]
    assert lesson.patterns == (pattern,) and not lesson.test and pattern in TOPICS
    offered = finish(findings_job(Game.from_setup(lesson.boards[-1].start)))
    assert {finding.pattern for finding in offered} == {pattern}


@pytest.mark.parametrize("size", [UPRIGHT, SIDEWAYS], ids=["upright", "sideways"])
@pytest.mark.parametrize("device", ["mouse", "keyboard", "touch"])
def test_the_whole_course_is_played_with_one_device_and_no_slip(launch, device, size):
    pilot = launch(size, device, reduced_motion=True)
    pilot.press("welcome:learn")
    for lesson in LESSONS:
        assert pilot.scene.run.lesson.id == lesson.id
        finish_lesson(pilot)
        use(pilot, "next")
    assert pilot.route == "course"
    assert best_stars(pilot.services.progress.events("lesson")) == dict.fromkeys(IDS, 3)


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
            lambda: pilot.press(rng.choice(buttons)),
            lambda: pilot.frame(0.25),
        ]
    )()


@pytest.mark.parametrize("lesson", LESSONS[:-1], ids=IDS[:-1])
def test_after_random_inputs_on_every_board_hints_alone_finish_the_lesson(launch, lesson):
    pilot, rng = launch(SIDEWAYS, reduced_motion=True), random.Random(lesson.id)
    pilot.go("lesson", lesson=lesson.id)
    mashes_left = dict.fromkeys(range(len(lesson.boards)), 12)

    def mash_then_hint(pilot):
        index = pilot.scene.run.index
        mashes_left[index] -= 1
        mash(pilot, rng) if mashes_left[index] >= 0 else pilot.keys(*"h" * 16)

    finish_lesson(pilot, mash_then_hint)
    assert lesson.id in best_stars(pilot.services.progress.events("lesson"))
