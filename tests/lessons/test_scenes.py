"""The course map and the lesson scene, through real events."""

import re
from pathlib import Path

import pygame
import pytest

from lesson_kit import COURSE, TOSS_UP, WALL, finish_lesson, lesson_text, move, save, square
from minewise.coach.lessons.loader import load_lesson
from minewise.engine.levels import LEVELS, NumberedBoard
from minewise.skills import SKILLS
from minewise.ui.inputs import LEFT, RIGHT

OPEN_ONE = lesson_text(WALL, "say = 'Open the middle.'\nreveal = 'c2'")


def drop(pilot, path):
    pilot.send(pygame.DROPFILE, file=str(path))
    pilot.wait(0.1)
    pilot.settle()


def test_the_map_locks_nothing_and_shows_stars_and_what_to_do_next(launch):
    pilot = launch()
    pilot.go("course")
    assert "Next: What a number means" in pilot.text()
    pilot.press("lesson:one-four")
    pilot.press("next")
    pilot.play(*move("reveal e2"))
    finish_lesson(pilot)
    assert "2 of 3 stars" in pilot.text()
    pilot.press("map")
    assert "The 1-4 pattern, 2 of 3 stars" in pilot.text()


def test_enter_on_the_map_opens_the_next_stop(launch):
    pilot = launch(device="keyboard")
    pilot.go("course")
    pilot.keys("return")
    assert pilot.scene.run.lesson.id == "opening-squares"


def test_a_board_that_ends_in_words_needs_only_one_press_of_next(launch):
    pilot = launch()
    pilot.go("lesson", lesson="zeros-and-floods")
    pilot.play(*move("reveal e2"))
    pilot.press("next")
    assert "That is a flood." in pilot.text()
    pilot.press("next")
    assert "Board 2 of 4" in pilot.text()


def test_a_mistake_shows_its_consequence_and_its_number_then_is_taken_back(launch, tmp_path):
    pilot = launch()
    about_pairs = OPEN_ONE.replace("title =", "pattern = '1-2'\ntitle =")
    pilot.go("lesson", lesson=save(tmp_path / "a.toml", about_pairs))
    before = pilot.board.game.position()
    pilot.play(*move("reveal b2"))
    assert pilot.board.game.status == "lost" and "boom" in pilot.host.sounds
    assert square("b2") in pilot.board.decorations.beat.squares
    pilot.wait(1.5)
    assert pilot.board.game.position() == before and "Boom!" in pilot.text()
    pilot.press("beat:next")
    assert re.search(r"\nThis \d .*\n2 of \d", pilot.text()) and pilot.board.decorations.beat.clue


@pytest.mark.parametrize(
    ("device", "words"),
    [("mouse", "right-click it"), ("keyboard", "press F on it"), ("touch", "tap it in Flag mode")],
)
def test_controls_are_named_for_the_device_in_use(launch, device, words):
    pilot = launch(device=device)
    pilot.go("course")
    pilot.press("lesson:flags")
    pilot.press("next")
    assert words in pilot.text()


def test_a_blind_player_hears_the_step_its_squares_each_reply_and_the_ending(launch):
    pilot = launch(device="keyboard")
    pilot.keys("tab")
    pilot.go("lesson", lesson="one-one")

    def heard():
        said, pilot.host.said[:] = " ".join(pilot.host.said), []
        return said

    opening = heard()
    assert opening.count("No single number helps here.") == 1
    pilot.keys("return")
    assert "Marked: a3, 1; a2, covered; b2, covered. To go on, press Enter." in heard()
    pilot.keys("return", "return")
    assert "so its third square is safe." in (last := heard()) and "To play: c2, covered." in last
    pilot.play(*move("reveal b2"))
    assert "A mine at b2. Boom! That was a guess" in heard()
    pilot.keys("h")
    assert "One of these two is the mine" in heard()
    pilot.keys("h")
    assert "The second 1 touches three covered squares" in heard()
    finish_lesson(pilot)
    assert "Lesson complete!" in (ending := heard()) and "2 of 3 stars" in ending


def test_a_lesson_is_in_spanish_with_its_controls(launch):
    pilot = launch(language="es")
    pilot.go("lesson", lesson="flags")
    pilot.press("next")
    assert "Para marcarla, haz clic derecho" in pilot.text() and "Te toca" in pilot.text()


def test_a_click_and_a_half_flags_and_chords(launch):
    pilot = launch()
    pilot.go("lesson", lesson="one-and-a-half")
    pilot.press("next")
    mine, number = pilot.pos_of(*square("c2")), pilot.pos_of(*square("c3"))
    pilot.mouse("down", mine, RIGHT)
    for phase, button in (("move", LEFT), ("down", LEFT), ("up", LEFT), ("up", RIGHT)):
        pilot.mouse(phase, number, button)
    pilot.settle()
    assert "Right on par!" in pilot.text()


def test_lessons_change_no_byte_of_the_records_or_the_saved_game(launch, home):
    pilot = launch(welcomed=True)
    pilot.press("level:beginner")
    pilot.play("reveal", 4, 4)
    pilot.clear_board()
    pilot.press("back")
    pilot.press("level:expert")
    pilot.play("reveal", 4, 4)
    pilot.press("back")

    def stored():
        return {path.name: path.read_bytes() for path in home.rglob("*") if path.is_file()}

    before = stored()
    for lesson in ("opening-squares", "restart-and-records", "undo-and-hints"):
        pilot.go("lesson", lesson=lesson)
        finish_lesson(pilot)
        pilot.press("back")
    pilot.close()
    after = stored()
    assert after.pop("progress.jsonl") != before.pop("progress.jsonl", None)
    for name in ("ongoing.jsonl", "skills.jsonl", ".lock"):
        after.pop(name, None), before.pop(name, None)
    assert (
        after == before and any("record" in name for name in after) and any("save" in name for name in after)
    )


def test_a_hint_in_play_links_to_its_lesson_and_back_to_the_paused_game(launch):
    pilot = launch(welcomed=True)
    pilot.go("play", board=NumberedBoard(LEVELS["expert"], 1))
    pilot.play("reveal", 8, 15)
    pilot.press("hint")
    while not pilot.scene.hints.shown.last:
        pilot.press("hint")
    game, pattern = pilot.scene, pilot.scene.hints.shown.advice.pattern
    position = game.pane.game.position()
    pilot.press("hint:lesson")
    clock = game.session.ms
    assert pilot.scene.run.lesson.patterns == (pattern,)
    finish_lesson(pilot)
    pilot.wait(60)
    assert "Back to the game" in pilot.text()
    pilot.press("next")
    assert pilot.scene is game and game.pane.game.position() == position
    assert game.session.ms - clock < 100


def test_more_like_this_never_ends_and_changes_no_stars(launch):
    pilot = launch(device="touch")
    pilot.go("lesson", lesson="holes")
    finish_lesson(pilot)
    pilot.press("extra")
    seen = set()
    for number in (1, 2, 3):
        assert f"Extra board {number}" in pilot.text()
        seen.add(pilot.board.game.layout)
        for _ in range(60):
            if not pilot.scene.attempt.finished:
                pilot.press("hint")
        pilot.press("next")
    assert len(seen) == 3
    assert [event["stars"] for event in pilot.services.progress.events("lesson")] == [3]


def test_a_saved_file_reloads_even_after_it_was_broken(launch, tmp_path):
    path = save(tmp_path / "mine.toml", OPEN_ONE)
    pilot = launch()
    pilot.go("lesson", lesson=str(path))
    for text, shown in (
        (OPEN_ONE.replace("middle", "centre"), "Open the centre."),
        (OPEN_ONE.replace("reveal", "revael"), 'board 1, step 1: unknown key "revael"'),
        (lesson_text(TOSS_UP, "win = true"), "cannot be finished without a guess"),
        (OPEN_ONE, "Open the middle."),
    ):
        save(path, text)
        pilot.wait(0.5)
        pilot.settle()
        pilot.keys("z", "h", "f")
        assert shown in pilot.text()
    finish_lesson(pilot)


def test_a_reload_opens_the_board_that_was_edited(launch, tmp_path):
    second = OPEN_ONE[OPEN_ONE.index("[[board]]") :]
    path = save(tmp_path / "mine.toml", OPEN_ONE + second)
    pilot = launch()
    pilot.go("lesson", lesson=path)
    save(path, OPEN_ONE + second.replace("middle", "centre"))
    pilot.wait(0.5)
    assert "Board 2 of 2" in pilot.text() and "Open the centre." in pilot.text()


def test_a_dropped_lesson_is_added_once_and_an_earlier_version_is_kept(launch, tmp_path, home):
    pilot = launch()
    edited = OPEN_ONE.replace("middle", "centre")
    for text in (OPEN_ONE, OPEN_ONE, edited, "broken ="):
        drop(pilot, save(tmp_path / "Mine.TOML.txt", text))
        pilot.keys("escape")
    kept = {path.name: path.read_text() for path in (home / "lessons").iterdir()}
    assert kept == {"Mine.toml": edited}
    assert (home / "backups" / "lessons" / "Mine.toml").read_text() == OPEN_ONE
    pilot.go("course")
    pilot.press("lesson:own/sample")
    assert "Open the centre." in pilot.text()


def test_a_broken_lesson_hides_no_other_and_a_new_one_appears_by_itself(launch, home):
    save(home / "lessons" / "a.toml", "[[[")
    (home / "lessons" / "b.toml").mkdir()
    pilot = launch()
    pilot.go("course")
    save(home / "lessons" / "c.toml", OPEN_ONE.replace("'sample'", f"'{COURSE[0].key}'"))
    pilot.wait(1.5)
    pilot.press("lesson:own/a.toml")
    assert "a.toml: not valid TOML" in pilot.text()
    pilot.press("back")
    pilot.press(f"lesson:own/{COURSE[0].key}")
    finish_lesson(pilot)
    pilot.press("map")
    assert "Sample, 3 of 3 stars" in pilot.text() and "What a number means, 0 of 3 stars" in pilot.text()


def test_lesson_text_is_shown_as_text(launch, home):
    words = "a<b c <img src=x> &amp; {0} {run.lesson} %s \\\\n"
    text = lesson_text(WALL, f"say = '{words}'\nhint = '{words}'\nreveal = 'c2'")
    save(home / "lessons" / "a.toml", text.replace("'Sample'", f"'{words}'"))
    pilot = launch()
    pilot.go("course")
    pilot.press("lesson:own/sample")
    pilot.press("hint")
    assert pilot.text().count(words) == 3


def test_the_guides_example_is_a_sound_lesson_and_every_topic_is_listed(launch, tmp_path):
    guide = (Path(__file__).parents[2] / "docs" / "lessons.md").read_text(encoding="utf-8")
    path = save(tmp_path / "corner.toml", re.search(r"```toml\n(.*?)```", guide, re.S)[1])
    pilot = launch()
    pilot.go("lesson", lesson=path)
    finish_lesson(pilot)
    assert pilot.scene.run.lesson == load_lesson(path)
    assert all(f"`{topic}`" in guide for topic in SKILLS)


def test_expert_can_stand_upright_but_a_board_with_words_never_turns(launch):
    pilot = launch((768, 1024), "touch")
    pilot.press("lessons")
    pilot.press("lesson:expert-games")
    assert pilot.board.camera.turned and not pilot.board.camera.scrolls
    pilot.go("lesson", lesson="one-two")
    assert not pilot.board.camera.turned


def test_going_over_par_is_said_and_a_restart_wipes_it_out(launch):
    pilot = launch()
    pilot.go("lesson", lesson="efficiency")
    pilot.play(*move("reveal d1"))
    pilot.play(*move("reveal e1"))
    assert "That took 2 moves, and par is 1. To try again, click Restart." in pilot.text()
    pilot.press("restart")
    finish_lesson(pilot)
    assert "3 of 3 stars" in pilot.text()
