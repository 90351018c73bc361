"""A teacher's lessons on the map: adding, replacing and removing them, and what the checker refuses."""

import argparse

import pygame
import pytest

from lesson_kit import WALL, lesson_text
from minewise.base.errors import InputError
from minewise.coach.lessons import catalogue
from minewise.coach.lessons.checker import DRAWABLE
from minewise.coach.lessons.loader import parse_lesson
from minewise.commands import check
from minewise.ui import text

LESSON = lesson_text(WALL, "say = 'Open the middle.'\nreveal = 'c2'")
HEAD = "format = 1\nid = 'a'\ntitle = 'A'\n[[board]]\n"


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content, encoding="utf-8")
    return path


def tiles(pilot):
    return [at.widget.key for at in pilot.scene.form.placed if at.widget.key.startswith("lesson:own/")]


def test_a_lesson_is_picked_corrected_and_removed(launch, tmp_path):
    broken = write(tmp_path / "first.toml", LESSON.replace("reveal", "revael"))
    sound = write(tmp_path / "second.toml", LESSON)
    corrected = write(tmp_path / "third.toml", LESSON.replace("Sample", "Corrected"))
    pilot = launch((768, 1024), "touch", reduced_motion=True)
    pilot.go("course")
    assert str(pilot.services.lesson_folder) not in pilot.text()
    pilot.press("add")
    pilot.pick(broken)
    assert 'unknown key "revael"' in pilot.text()
    pilot.press("pick")
    pilot.pick(sound)
    pilot.press("back")
    pilot.press("add")
    pilot.pick(corrected)
    pilot.press("back")
    assert tiles(pilot) == ["lesson:own/sample"] and "Corrected" in pilot.text()
    pilot.press("remove:own/sample")
    pilot.press("yes")
    assert tiles(pilot) == [] and not list(pilot.services.lesson_folder.iterdir())


def test_a_lesson_that_is_handed_out_wins_and_cannot_be_removed(launch, home, tmp_path, monkeypatch):
    monkeypatch.setattr(catalogue, "CLASS_LESSONS", tmp_path / "class")
    write(tmp_path / "class" / "a.toml", LESSON.replace("Sample", "Handed out"))
    write(home / "lessons" / "a.toml", LESSON)
    pilot = launch()
    pilot.go("course")
    assert tiles(pilot) == ["lesson:own/sample"] and not pilot.find("remove:own/sample")
    assert "From your teacher\nHanded out" in pilot.text()


def test_a_map_of_many_lessons_reads_them_between_frames_and_shows_a_beat(launch, home):
    for number in range(200):
        write(home / "lessons" / f"{number:03}.toml", LESSON.replace("'sample'", f"'n{number}'"))
    pilot = launch()
    pilot.go("course")
    assert tiles(pilot) == [f"lesson:own/n{number}" for number in range(12)]
    pilot.press("own:left")
    assert tiles(pilot)[-1] == "lesson:own/n199"


@pytest.mark.parametrize("key", ["id = 'sample'", "title = 'Sample'"])
@pytest.mark.parametrize("blank", ["", " ", "\\t", "\u200b", "\u00a0\u2003"])
def test_a_blank_id_or_title_is_refused(key, blank):
    name = key.split()[0]
    with pytest.raises(InputError, match=f'"{name}" is blank'):
        parse_lesson(LESSON.replace(key, f'{name} = "{blank}"'), "a.toml")


def test_the_checker_names_characters_that_cannot_be_drawn(tmp_path, capsys):
    path = write(tmp_path / "a.toml", LESSON.replace("middle", "→ ✓ ≥ 🙂 雷 ñ Ж").replace("Sample", "扫"))
    check.run(argparse.Namespace(files=[str(path)]))
    said = capsys.readouterr().out
    assert "the heading has 扫 (U+626B)" in said and "ñ" not in said
    assert "step 1 has → (U+2192), ✓ (U+2713), ≥ (U+2265), 🙂 (U+1F642), 雷 (U+96F7), which" in said


def test_the_font_has_every_character_that_the_checker_lets_pass():
    pygame.font.init()
    font = text.font(12)

    def drawn(character):
        return font.size(character)[0] and pygame.image.tobytes(font.render(character, True, "white"), "RGBA")

    box = drawn("雷")
    assert drawn("→") == box
    assert [hex(code) for span in DRAWABLE for code in span if drawn(chr(code)) == box] == []


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        ("puzzle = { needs = '1-3' }", '"needs" cannot be "1-3"'),
        ("puzzle = {}", '"needs" is missing'),
        ("puzzle = { needs = 'guess', level = 'expert' }", '"needs" cannot be "guess"'),
        ("game = { level = '100x100/9' }", "at most 900 squares"),
        ("game = { level = 'expert', ordinary = true, needs = '1-1' }", 'takes no "needs"'),
        ("game = { level = 'beginner', efficiency = 500 }", "up to 100"),
        ("game = { level = 'beginner' }\n[[board.step]]\nreveal = 'a1'", '"reveal" cannot go here'),
        ("game = { level = 'beginner' }\npuzzle = { needs = '1-1' }", "a game or a puzzle, not both"),
        ("game = { level = '3x3/1', needs = 'chain' }", "board was found"),
    ],
)
def test_a_fresh_board_that_cannot_be_is_refused_with_its_cause(tmp_path, capsys, board, cause):
    assert check.run(argparse.Namespace(files=[str(write(tmp_path / "a.toml", HEAD + board))])) == 1
    said = capsys.readouterr().out
    assert "a.toml: board 1" in said and cause in said
