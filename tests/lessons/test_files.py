"""Lesson files: the format, as people really type and save it, and what `minewise check` says."""

import argparse
import random
import re

import pytest

from lesson_kit import SAMPLE, TOSS_UP, WALL, lesson_text, square
from minewise.base.errors import InputError
from minewise.base.i18n import set_language
from minewise.base.jobs import finish
from minewise.coach.lessons.checker import check_job
from minewise.coach.lessons.loader import load_lesson, parse_lesson
from minewise.commands import check

CLEAN = SAMPLE.read_text(encoding="utf-8")


@pytest.fixture
def checked(tmp_path, capsys):
    def run(content):
        path = tmp_path / "mine.toml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        status = check.run(argparse.Namespace(files=[str(path)]))
        (line,) = capsys.readouterr().out.splitlines()
        assert "mine.toml" in line
        return status, line

    return run


def test_the_frozen_sample_of_format_1_still_means_the_same(checked):
    lesson = load_lesson(SAMPLE)
    first = lesson.boards[0]
    assert (lesson.id, lesson.patterns, len(lesson.boards)) == ("every-key", ("1-2-1", "all-safe"), 4)
    assert first.start == ((".*.*.", ".....", "....."), (".....", "11211", "00000"))
    assert (first.steps[0].goal.squares, first.steps[0].tools) == (((0, 1), (0, 3)), ("flag",))
    goals = [step.goal.name for board in lesson.boards for step in board.steps]
    assert goals == ["flag", "chord", "win", "unflag", "reveal", "reveal", "next", "reveal", "win"]
    assert checked(CLEAN)[0] == 0


def test_a_translation_is_used_where_there_is_one():
    step = load_lesson(SAMPLE).boards[0].steps[0]
    set_language("es")
    assert [str(step.say), str(step.wrong[square("c1")]), str(step.hint)] == [
        "Marca las dos minas.",
        "Al 2 le faltaría una.",
        "Try the middle square.",
    ]


FIRST_GRID = "? * ? * ?\n1 1 2 1 1\n. . . . .\n"
TYPED = {
    "bom and crlf": ("\ufeff" + CLEAN.replace("\n", "\r\n")).encode(),
    "utf-16": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 with no mark": CLEAN.encode("utf-16-be"),
    "ansi": CLEAN.encode("cp1252"),
    "title line": "My lesson for Monday\n\n" + CLEAN,
    "title under a comment": CLEAN.replace("format = 1\n", "Monday: 1-2-1\nformat = 1\n"),
    "code fence": f"```toml\n{CLEAN}```\n",
    "blank lines": CLEAN.replace("\n", "\n\n"),
    "indented": CLEAN.replace("\n", "\n \t"),
    "no-break spaces": CLEAN.replace(" = ", "\u00a0=\u00a0"),
    "tabs between squares": CLEAN.replace(FIRST_GRID, FIRST_GRID.replace(" ", "\t")),
    "no spaces between squares": CLEAN.replace(FIRST_GRID, FIRST_GRID.replace(" ", "")),
    "zeros as digits": CLEAN.replace(". . . . .", "0 0 0 0 0"),
    "rulers": CLEAN.replace(FIRST_GRID, "  a b c d e\n1 ? * ? * ?\n2 1 1 2 1 1\n3 . . . . .\n"),
    "title in a grid": CLEAN.replace(FIRST_GRID, "The wall\n" + FIRST_GRID),
    "small f": CLEAN.replace("F F 1", "f f 1"),
    "capital squares": CLEAN.replace("b1 d1", "B1 D1").replace("wrong.c1", "wrong.C1"),
    "commas": CLEAN.replace("b1 d1", "b1, d1,").replace("b2 c2 d2", "b2,c2,d2"),
    "square lists": CLEAN.replace('"b1 d1"', '["b1", "D1"]').replace('["flag"]', '"Flag"'),
    "capital keys": CLEAN.replace("say =", "Say =").replace("win = true", "WIN = true"),
    "capital booleans": CLEAN.replace("true", "True").replace("false", "FALSE"),
    "capital headings": CLEAN.replace("[[board]]", "[[Board]]", 1).replace(
        "[[board.step]]", "[[Board.Step]]", 2
    ),
}


@pytest.mark.parametrize("way", TYPED)
def test_a_file_as_people_type_it_gives_the_clean_result(way, tmp_path):
    content = TYPED[way]
    (tmp_path / "typed.toml").write_bytes(content.encode() if isinstance(content, str) else content)
    assert load_lesson(tmp_path / "typed.toml") == load_lesson(SAMPLE)


WIN = "win = true"
FAULTS = [
    (lesson_text(WALL.replace("1 1 2", "1 1 3"), WIN), "board 1: c3 shows 3, but it touches 2 mines"),
    (lesson_text(WALL.replace("1 1 2", ". 1 2"), WIN), "board 1: a3 shows no number, but it touches 1 mine"),
    (lesson_text(WALL + " .", WIN), "row 4 has 6 squares, but row 1 has 5"),
    (lesson_text(WALL.replace("*", "x", 1), WIN), "a1 is 'X'"),
    (
        lesson_text(WALL, "flag = 'b2'", "revael = 'c2'"),
        'step 2: unknown key "revael". Did you mean "reveal"?',
    ),
    (lesson_text(WALL, WIN).replace("title", "titel"), 'Did you mean "title"?'),
    (lesson_text(WALL, WIN + "\ntools = ['flga']"), 'Did you mean "flag"?'),
    (lesson_text(WALL, WIN, board="say = 'Hello'"), '"say" belongs under [[board.step]]'),
    (lesson_text(WALL, "flag = 'b2 z9'"), "z9, which is off the board: it runs from a1 to e4"),
    (lesson_text(WALL, "flag = '2b'"), "a square is a column letter and a row number"),
    (lesson_text(WALL, "say = 'Hello'"), "board 1, step 1: the step has no goal"),
    (lesson_text(WALL, "flag = 'b2'\nreveal = 'c2'"), "a step has one goal"),
    (lesson_text(WALL, "flag = 'b2'\ntools = ['reveal']"), '"tools" leaves that out'),
    (lesson_text(WALL, "flag = 'c2'"), "step 1: the goal is to flag c2, but it is not a mine"),
    (lesson_text(WALL, "reveal = 'b2'"), "step 1: the goal is to reveal b2, but it is a mine"),
    (lesson_text(WALL, "reveal = 'b3'"), "b3 is already open"),
    (
        lesson_text(WALL, "flag = 'b2'", "flag = 'a1'"),
        "step 2: what the learner sees does not prove a mine at a1",
    ),
    (lesson_text(WALL, "reveal = 'b1'"), "does not prove b1 safe"),
    (lesson_text(WALL, "chord = 'b3'\ntools = ['chord']"), "cannot be met with only these tools: chord"),
    (lesson_text(WALL, WIN + "\ntools = ['flag']"), "cannot be met with only these tools: flag"),
    (lesson_text(TOSS_UP, WIN), "cannot be finished without a guess"),
    (lesson_text(WALL, "reveal = 'b1'\nguess = true"), "declares a guess, but a2 is provably safe"),
    (
        lesson_text("1 * ? ?\n? ? ? ?\n? ? * ?", "reveal = 'a2'\nguess = true"),
        "a2 is not the best guess: it risks 33%",
    ),
    (lesson_text(WALL, "reveal = 'a2 c2'", board="par = 'reveal a2'"), '"par" do not finish the board'),
    (lesson_text("1 *", WIN), "nothing to play"),
    (lesson_text(WALL), "at least one [[board.step]] is needed"),
    (lesson_text(WALL, WIN).replace("format = 1", "format = 2"), "format 2 needs a newer Minewise"),
    (lesson_text(WALL, WIN + "\nsay = “Hello”"), "Use straight quotes."),
    (lesson_text(WALL, WIN + "\nsay = 7"), '"say" must be text in quotes'),
    ("", '"format" is missing'),
    (lesson_text(WALL, WIN, board=f"par = '{'flag b2,' * 1001}'"), "longer than 1000 moves"),
    (
        lesson_text(WALL, WIN + "".join(f"\n{a}{b}.say = ''" for a in "abcdef" for b in "uvwxyz")),
        "32 languages",
    ),
    (lesson_text(WALL, WIN + f"\nsay = '{'a' * 1001}'"), "longer than 1000 characters"),
    (lesson_text("? " * 256, WIN), "at most 255 squares a side"),
    (lesson_text(WALL, *["do = 'next'"] * 201), "limit of 200"),
    (lesson_text(WALL, WIN) + "#" * 300_000, "larger than the limit of 256 KB"),
    (lesson_text(WALL, WIN + "\nshow = " + "[" * 5000 + "]" * 5000), "nested deeper than 32"),
]


@pytest.mark.parametrize(("text", "cause"), FAULTS, ids=[cause for _, cause in FAULTS])
def test_a_fault_is_named_with_its_place_and_cause(checked, text, cause):
    status, line = checked(text)
    assert status == 1
    assert cause in line


def test_a_goal_may_rest_on_what_an_earlier_step_opened(checked):
    assert checked(lesson_text(WALL, "reveal = 'a2 c2 e2'", "reveal = 'c1'"))[0] == 0
    assert checked(lesson_text(WALL, "reveal = 'c1'", "reveal = 'a2 c2 e2'"))[0] == 1


def test_a_wide_empty_row_is_not_taken_for_nesting(checked):
    assert checked(lesson_text("? * 1" + " ." * 60 + "\n1 1 1" + " ." * 60, WIN))[0] == 0


def test_what_is_odd_but_harmless_gets_a_remark(checked):
    wordy = "reveal = 'c2'\nsay = 'One. Two. Then {flga}.'"
    status, line = checked(lesson_text(WALL, wordy, "reveal = 'c2'"))
    assert status == 0
    assert "step 1 says more than two sentences" in line
    assert 'step 1 has {flga}, which names no control. Did you mean "flag"?' in line
    assert "step 2 is already done" in line


def test_a_broken_file_does_not_hide_the_others(tmp_path, capsys):
    (tmp_path / "a.toml").write_bytes(b"\x00\xff[[")
    (tmp_path / "b.toml").write_text(lesson_text(WALL, "flag = 'b2'"))
    status = check.run(argparse.Namespace(files=[str(tmp_path), str(tmp_path / "absent.toml")]))
    assert status == 1
    assert [line.split()[0] for line in capsys.readouterr().out.splitlines()] == ["FAIL", "ok", "FAIL"]


def test_a_mangled_file_is_sound_or_refused_in_one_line():
    rng = random.Random(4)
    values = [
        "1",
        "[]",
        "{}",
        "''",
        "true",
        "[[1]]",
        "'a1'",
        "'c1 e3'",
        "{a1 = 1}",
        "-1",
        "1e99",
        "2001-01-01",
    ]
    outcomes = set()
    for _ in range(400):
        lines = CLEAN.split("\n")
        at = rng.randrange(len(lines))
        changes = [lines[at].partition("=")[0] + "= " + rng.choice(values), rng.choice(lines), ""]
        lines[at] = rng.choice(changes)
        try:
            finish(check_job(parse_lesson("\n".join(lines), "mangled"), "mangled"))
            outcomes.add("sound")
        except InputError as error:
            assert re.fullmatch(r"mangled[:,] .+", str(error))
            outcomes.add("refused")
    assert outcomes == {"sound", "refused"}
