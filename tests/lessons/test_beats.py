"""Lessons speak in beats: short, true, about what is on the board, and at the learner's pace."""

import re

import pytest

from lesson_kit import COURSE, WALL, lesson_text, move, save, square
from minewise.base.errors import InputError
from minewise.base.i18n import set_language
from minewise.base.jobs import finish
from minewise.coach import outline
from minewise.coach.judge.provable import squares_showing
from minewise.coach.lessons.checker import check_job
from minewise.coach.lessons.context import LessonContext
from minewise.coach.lessons.controls import control_names, name_controls
from minewise.coach.lessons.loader import parse_lesson
from minewise.coach.lessons.model import FreshGame
from minewise.coach.lessons.starting import start_job
from minewise.engine.grid import Setup
from minewise.engine.moves import Move
from minewise.session.controller import Use

LESSONS = {listing.lesson.id: listing.lesson for listing in COURSE}
KEYS = dict.fromkeys(("reveal", "flag", "chord", "pencil", "odds", "undo", "redo", "hint", "restart"), "K")
COORDINATE = re.compile(r"\b[a-z]\d{1,2}\b")


def words_in(text):
    """On whichever device has the longest names for its controls."""
    devices = ("mouse", "keyboard", "touch")
    return max(len(name_controls(text, control_names(device, KEYS)).split()) for device in devices)


def marked(pilot, role):
    return {at for mark in pilot.board.decorations.marks if mark.role == role for at in mark.squares}


def to_last_beat(pilot):
    while pilot.scene.attempt.mid_step or pilot.scene.attempt.asks_for("next"):
        pilot.press("next")


@pytest.mark.parametrize("language", ["en", "es"])
def test_nothing_that_the_course_says_passes_16_words_or_names_a_square(language):
    set_language(language)
    steps = [step for lesson in LESSONS.values() for board in lesson.boards for step in board.steps]
    texts = [part.say for step in steps for part in step.parts]
    texts += [text for step in steps for text in (step.hint, *step.wrong.values())]
    assert {text for text in map(str, texts) if words_in(text) > 16 or COORDINATE.search(text)} == set()


def test_a_beat_that_says_this_3_rings_a_3_and_its_coloured_words_have_zones():
    named = 0
    for lesson in LESSONS.values():
        for board in (board for board in lesson.boards if isinstance(board.start, Setup)):
            for part in (part for step in board.steps for part in step.parts):
                ringed = {board.start.position[row][col] for row, col in part.show}
                for digit in re.findall(r"\b(?:[Tt]his|these|ringed) (\d)s?\b", part.say.original):
                    named += 1
                    assert digit in ringed, (lesson.id, part.say.original)
                assert len({text.count("[") for text in part.say.versions}) == 1
                assert part.say.original.count("[") <= len(part.holds)
    assert named > 80


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize(
    "name", ["opening-squares", "all-mines", "chords", "one-one", "one-two", "dead-squares"]
)
def test_every_reply_to_every_first_move_is_in_short_beats_with_few_marks(name, language):
    set_language(language)
    taught, replies = outline.taught_by(name), 0
    for board in (board for board in LESSONS[name].boards if not isinstance(board.start, FreshGame)):
        attempt, controller = finish(start_job(board, LessonContext(taught, taught)))
        for kind in ("reveal", "flag"):
            for at in list(squares_showing(attempt.game, "."))[:12]:
                outcome = finish(controller.turn_job(Move(kind, *at)))
                if reply := attempt.reply:
                    replies += 1
                    for beat in reply.beats:
                        assert words_in(beat.text) <= 16 and not COORDINATE.search(beat.text), beat
                    assert sum(len(mark.squares) for mark in reply.beat.marks) <= 3
                if outcome.kind == "moved" or attempt.steps.index:
                    attempt, controller = finish(start_job(board, LessonContext(taught, taught)))
                finish(controller.turn_job(Use("dismiss")))
    assert replies > 10


@pytest.mark.parametrize(("size", "device"), [((390, 844), "touch"), ((1280, 800), "mouse")])
def test_steps_turn_forwards_and_back_and_nothing_moves(launch, size, device):
    pilot = launch(size, device, reduced_motion=True)
    pilot.go("lesson", lesson="one-one")
    places, said = set(), []
    for key in ("next", "next", "next", "beat:back", "beat:back", "beat:back"):
        places.add((*pilot.find("beat:back").rect, *pilot.board.camera.board))
        said.append(pilot.board.decorations.beat.text)
        pilot.press(key)
    assert len(places) == 1 and len(set(said)) == 4 and said[4:] == [said[2], said[1]]
    assert "No single number helps" in pilot.text() and not pilot.board.rulers


@pytest.mark.parametrize("size", [(360, 640), (844, 390)])
def test_next_stays_in_view_on_a_phone_with_large_spanish_text(launch, size):
    pilot = launch(size, "touch", language="es", text_size=200)
    pilot.go("lesson", lesson="one-two")
    assert pilot.find("coach").rect.contains(pilot.find("next").rect)


def test_the_move_may_be_made_at_any_beat_and_the_learner_is_told_that_they_saw_it(launch):
    pilot = launch(reduced_motion=True)
    pilot.go("lesson", lesson="one-two")
    pilot.play(*move("flag f2"))
    assert "You saw it!" in pilot.text() and pilot.scene.attempt.steps.index == 2
    to_last_beat(pilot)
    pilot.play(*move("reveal c2"))
    assert not pilot.scene.attempt.saw_it
    pilot.press("next")
    pilot.press("hint")
    pilot.play(*pilot.scene.attempt.reply.move)
    assert pilot.scene.attempt.saw_it and pilot.scene.run.stumbles == 0


def test_enter_goes_on_except_on_a_square_to_play(launch):
    pilot = launch(device="keyboard")
    pilot.go("lesson", lesson="all-safe")
    pilot.focus_square(square("b1"))
    pilot.keys("return")
    assert "So the other two squares" in pilot.text() and pilot.board.game.moves_made == 0
    pilot.press("beat:back")
    pilot.play(*move("reveal a2"))
    assert pilot.board.game.moves_made == 1


@pytest.mark.parametrize(
    ("lesson", "mine", "ring", "frame"), [("opening-squares", "d2", "c2", "d1"), ("flags", "b3", "a2", "b3")]
)
def test_after_a_tap_on_a_mine_the_ring_and_the_frame_stay(launch, lesson, mine, ring, frame):
    pilot = launch(reduced_motion=True)
    pilot.go("lesson", lesson=lesson)
    to_last_beat(pilot)
    pilot.play(*move(f"reveal {mine}"))
    pilot.wait(2)
    assert pilot.scene.attempt.reply
    assert (marked(pilot, "clue"), marked(pilot, "look")) == ({square(ring)}, {square(frame)})
    pilot.press("beat:next")
    assert not pilot.scene.attempt.reply


def test_the_first_tap_reveals_a_square_whose_wrong_flag_has_just_come_off(launch):
    pilot = launch((390, 700), "touch", reduced_motion=True)
    pilot.go("lesson", lesson="wrong-flag")
    pilot.press("next")
    assert "Flag mode is on." in pilot.text()
    for _ in range(2):
        pilot.tap(pilot.pos_of(*square("c1")))
    assert pilot.scene.attempt.finished and pilot.scene.run.stumbles == 0


def test_a_tap_on_a_mine_while_reading_costs_nothing_and_enter_leads_back(launch):
    pilot = launch()
    pilot.go("lesson", lesson="opening-squares")
    pilot.play(*move("reveal d2"))
    assert "Read on first." in pilot.text() and pilot.scene.run.stumbles == 0
    pilot.keys("return")
    assert "Some covered squares hide mines." in pilot.text()


def test_a_pattern_is_named_once_it_has_been_used(launch):
    pilot = launch(reduced_motion=True)
    pilot.go("lesson", lesson="one-one")
    assert not any("1-1" in beat.text for beat in pilot.scene.attempt.instruction.beats)
    pilot.play(*move("reveal c2"))
    assert "The 1-1 pattern\nWhen two 1s share a mine" in pilot.text()


def test_a_listener_hears_a_known_mine_called_a_mine(launch):
    pilot = launch(device="keyboard")
    pilot.keys("tab")
    pilot.go("lesson", lesson="opening-squares")
    pilot.keys(*["return"] * 4)
    heard = " ".join(pilot.host.said)
    assert "Marked: c2, 1; d2, mine. To play: d1, covered." in heard


def test_a_hint_that_the_lesson_invites_is_no_stumble():
    for board, stumbles in ((LESSONS["opening-squares"].boards[2], 0), (LESSONS["all-safe"].boards[3], 1)):
        attempt, controller = finish(start_job(board))
        finish(controller.turn_job(Move("reveal", 3, 3)))
        for _ in range(2):
            finish(controller.turn_job(Use("hint")))
        assert (attempt.reply.place, len(attempt.stumbles)) == (1, stumbles)


def test_a_poor_guess_is_shown_beside_the_safest_by_their_risks(launch):
    pilot = launch(reduced_motion=True)
    pilot.go("lesson", lesson="safest-guess")
    to_last_beat(pilot)
    pilot.play(*move("reveal d1"))
    assert "That square risks 38%. The framed one is a better guess, at 12%." in pilot.text()
    assert marked(pilot, "look") == {square("c1")}


@pytest.mark.parametrize(
    ("test", "rule"),
    [("guessing-test", "best guess is free"), ("speed-test", "more moves than par"), ("deep-test", "lucky")],
)
def test_a_test_says_how_it_is_judged(launch, test, rule):
    pilot = launch()
    pilot.go("lesson", lesson=test)
    assert rule in pilot.text()


def test_a_miss_in_a_test_is_told_beat_by_beat_by_key_too(launch, tmp_path):
    text = lesson_text(WALL, "reveal = 'c2'").replace("title =", "test = true\npattern = '1-2'\ntitle =")
    pilot = launch(device="keyboard", reduced_motion=True)
    pilot.go("lesson", lesson=save(tmp_path / "a.toml", text))
    pilot.play(*move("reveal b2"))
    assert pilot.scene.attempt.reply.beat.text == "Boom! That was a mine."
    pilot.keys(*"h" * 9)
    assert pilot.scene.attempt.reply.last and pilot.scene.attempt.reply.mood == "mistake"
    assert marked(pilot, "mine") >= {square("b2")} and pilot.board.game.moves_made == 0


def test_a_released_step_keeps_its_words_and_its_picture_follows_in_beats(launch, tmp_path):
    step = "say = 'Why [a] mine?'\nshow = 'c3'\nless = 'c3'\npicture = 'd2'\nflag = 'd2'"
    pilot = launch()
    pilot.go("lesson", lesson=save(tmp_path / "a.toml", lesson_text(WALL, step)))
    assert "Why [a] mine?" in pilot.text() and pilot.board.rulers
    to_last_beat(pilot)
    assert square("d2") in marked(pilot, "mine")


@pytest.mark.parametrize(
    ("more", "fault"),
    [
        ("holds.'a2 b2' = 2", "needs more squares than mines"),
        ("holds.'a2 b2' = 'some'", "needs more squares than mines"),
        ("holds.'a2 z9' = 1", "off the board"),
        ("holds = 3", "expected a table"),
        ("holds.'a2 b2 c2' = 2", '"holds" is wrong: a2 b2 c2 hold 1'),
        ("holds.'b2 c2 d2' = 'max 1'", '"holds" is wrong'),
        ("[[board.step.beat]]\nshow = 'a3'", 'step 1, beat 2: "say" is missing'),
        ("[[board.step.beat]]\nsay = 'a'\nflag = 'b2'", '"flag" belongs under [[board.step]]'),
    ],
)
def test_a_faulty_beat_is_refused_with_its_place(more, fault):
    with pytest.raises(InputError, match=re.escape(fault)):
        finish(check_job(parse_lesson(lesson_text(WALL, f"reveal = 'c2'\n{more}"), "a.toml"), "a.toml"))
