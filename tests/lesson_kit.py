"""Small lessons to test with, and ways to take them."""

import os
import re
from pathlib import Path

from minewise.base.jobs import finish
from minewise.coach.lessons.catalogue import shipped
from minewise.coach.lessons.loader import parse_lesson
from minewise.coach.lessons.starting import start_job
from minewise.engine.moves import Move
from minewise.session.controller import turn_named
from minewise.skills import SKILLS

SAMPLE = Path(__file__).parent / "lessons" / "format-1.toml"
COURSE = list(shipped())
WALL = "* ? ? * ?\n? * ? * ?\n1 1 2 1 1\n. . . . ."  # The 1-2-1, with more behind it.
TOSS_UP = "? 1 .\n* 3 1\nF F 1\n2 2 1"


def lesson_text(grid, *steps, board=""):
    head = f"format = 1\nid = 'sample'\ntitle = 'Sample'\n\n[[board]]\ngrid = '''\n{grid}\n'''\n{board}\n"
    return head + "".join(f"\n[[board.step]]\n{step}\n" for step in steps)


def save(path, text):
    """Write a file with a later date than before, however quickly it follows."""
    before = path.stat().st_mtime if path.exists() else 0
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    os.utime(path, (before + 5, before + 5))
    return path


def attempt_at(grid, *steps, board=""):
    """An attempt, with its controller attached so that a test has one thing to hold."""
    lesson = parse_lesson(lesson_text(grid, *steps, board=board), "sample")
    attempt, attempt.controller = finish(start_job(lesson.boards[0]))
    return attempt


def square(name):
    letter, number = re.fullmatch(r"([a-z])(\d+)", name).groups()
    return int(number) - 1, ord(letter) - ord("a")


def move(words):
    kind, name = words.split()
    return Move(kind, *square(name))


def press(attempt, *controls):
    for control in controls:
        finish(attempt.controller.turn_job(turn_named(control)))
    return attempt


def finish_lesson(pilot):
    """As a simulated player who knows everything."""
    from simulated_player import Player

    assert Player(SKILLS).take(pilot)


def finish_board(pilot):
    from simulated_player import Player

    while not pilot.scene.attempt.over:
        Player(SKILLS).turn(pilot)
