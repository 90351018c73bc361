"""What a lesson shows and says fits the learner, the step and the mode."""

import re
from pathlib import Path

from lesson_kit import finish_lesson, move, square
from minewise.engine.levels import LEVELS, NumberedBoard
from minewise.skills import SKILLS
from simulated_player import Player


def marked(pilot, *roles):
    return {at for mark in pilot.board.decorations.marks if mark.role in roles for at in mark.squares}


def go_to_board(pilot, lesson, number):
    pilot.go("lesson", lesson=lesson)
    while pilot.scene.run.place.index < number - 1:
        Player(SKILLS).turn(pilot)


def test_a_double_tap_does_not_lift_the_flag_that_met_the_goal(launch):
    pilot = launch((768, 1024), "touch")
    pilot.press("lessons")
    pilot.press("lesson:all-mines")
    for _ in range(3):
        pilot.tap(pilot.pos_of(*square("c3")))
        assert (pilot.board.game.at(square("c3")), pilot.scene.attempt.steps.index) == ("F", 1)
    assert pilot.scene.run.stumbles == 0


def test_a_reply_uses_only_what_this_learner_has_met(launch):
    pilot = launch(reduced_motion=True)
    go_to_board(pilot, "zeros-and-floods", 4)
    pilot.play(*move("reveal b3"))
    simple = pilot.scene.attempt.reply
    assert len(simple.beats) == 2
    assert not re.search(r"\d-\d|share", " ".join(beat.spoken for beat in simple.beats))
    assert simple.beat.text.startswith("Boom! That was a mine.")


def test_a_written_reply_keeps_the_steps_marks_and_marks_the_square(launch, tmp_path):
    guide = (Path(__file__).parents[2] / "docs" / "lessons.md").read_text(encoding="utf-8")
    (path := tmp_path / "corner.toml").write_text(re.search(r"```toml\n(.*?)```", guide, re.S)[1])
    pilot = launch()
    pilot.go("lesson", lesson=path)
    pilot.play(*move("flag a2"))
    pilot.press("beat:next")
    assert "The 1 at c3 does not touch that square." in pilot.text()
    assert (marked(pilot, "clue"), marked(pilot, "doubt")) == ({square("c3")}, {square("a2")})


def test_supposing_uses_what_if_and_is_then_followed_number_by_number(launch):
    pilot = launch()
    pilot.go("lesson", lesson="suppose")
    pilot.press("pencil")
    pilot.play(*move("flag d5"))
    while not marked(pilot, "clash"):
        pilot.press("next")
    assert marked(pilot, "clash") == {square("d3")} and pilot.board.game.moves_made == 0
    assert marked(pilot, "if_safe") >= {square("c4"), square("d4"), square("e4")}


def test_words_follow_the_mode(launch):
    pilot = launch((768, 1024), "touch")
    go_to_board(pilot, "one-and-a-half", 2)
    assert pilot.scene.pane.mode == "reveal"
    pilot.press("next")
    assert "Hold your finger on the mine, then tap the number" in pilot.text()
    pilot.press("mode:flag")
    assert "Tap the mine in Flag mode, then tap the number" in pilot.text()


def test_more_like_this_keeps_the_way_back_to_the_game(launch):
    pilot = launch(welcomed=True)
    pilot.go("practice", board=NumberedBoard(LEVELS["beginner"], 1))
    pilot.go("lesson", pattern="1-1")
    finish_lesson(pilot)
    pilot.press("extra")
    assert "Back to the game" in pilot.text()
    pilot.press("game")
    assert pilot.route == "practice"


def test_a_listener_hears_the_cursor_the_keys_and_which_squares_to_play(launch):
    pilot = launch(device="keyboard")
    pilot.keys("tab")
    pilot.go("lesson", lesson="all-mines")
    heard = " ".join(pilot.host.said)
    assert "The cursor is on d3, 3." in heard and re.search(r"V reads .* J jumps .* B says", heard)
    assert "Marked: d4, 1. To play: c3, mine." in heard


def test_the_review_is_part_of_the_course_even_after_a_loss(launch):
    pilot = launch(reduced_motion=True)
    pilot.go("lesson", lesson="reviewing")
    pilot.play("reveal", 4, 4)
    layout = pilot.board.game.layout
    pilot.play("reveal", *divmod("".join(layout).index("*"), len(layout[0])))
    pilot.press("next")
    assert pilot.route == "review"
    pilot.press("back")
    pilot.press("next")
    assert "Lesson complete!" in pilot.text()
