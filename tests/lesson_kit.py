"""Small lessons to test with, and a learner who always knows a right thing to do."""

import re
from pathlib import Path

from minewise.base.jobs import finish
from minewise.coach.lessons.attempt import start_job
from minewise.coach.lessons.catalogue import shipped
from minewise.coach.lessons.goals import CONTROL_GOALS, demonstration, useful_moves
from minewise.coach.lessons.guidance import guess_hint_job
from minewise.coach.lessons.loader import parse_lesson
from minewise.engine.moves import Move

SAMPLE = Path(__file__).parent / "lessons" / "format-1.toml"
COURSE = list(shipped())
WALL = "* ? ? * ?\n? * ? * ?\n1 1 2 1 1\n. . . . ."  # The 1-2-1, with more behind it.
TOSS_UP = "? 1 .\n* 3 1\nF F 1\n2 2 1"


def lesson_text(grid, *steps, board=""):
    head = f"format = 1\nid = 'sample'\ntitle = 'Sample'\n\n[[board]]\ngrid = '''\n{grid}\n'''\n{board}\n"
    return head + "".join(f"\n[[board.step]]\n{step}\n" for step in steps)


def attempt_at(grid, *steps, board=""):
    return finish(start_job(parse_lesson(lesson_text(grid, *steps, board=board), "sample").boards[0]))


def square(name):
    letter, number = re.fullmatch(r"([a-z])(\d+)", name).groups()
    return int(number) - 1, ord(letter) - ord("a")


def move(words):
    kind, name = words.split()
    return Move(kind, *square(name))


def right_things(attempt):
    """The name of a control to use, or moves that are each right now."""
    step, game = attempt.step, attempt.game
    if step.goal in (*CONTROL_GOALS, "hint"):
        return step.goal
    if shown := demonstration(step):
        return [shown]
    if game.layout is None:
        return [Move("reveal", game.rows // 2, game.cols // 2)]
    if attempt.board.par:
        return [attempt.board.par[game.moves_made]]
    proof = finish(attempt.proof_job())
    return useful_moves(step, game, proof) or [finish(guess_hint_job(step, game, proof)).move]


def take_step(pilot):
    """Do one right thing, with the pilot's own device."""
    attempt = pilot.scene.attempt
    if attempt.game.on_trial and attempt.step.goal not in CONTROL_GOALS:
        pilot.wait(1.5)
        return
    things, index = right_things(attempt), attempt.step_index
    if isinstance(things, list):
        for thing in things:
            if attempt.step_index == index and (thing.kind == "flag" or attempt.game.targets(thing)):
                pilot.play(*thing)
            if attempt.step.goal != "win" or attempt.board.par or "reveal" not in attempt.step.tools:
                break
    elif things in ("scroll", "zoom"):
        pilot.wait(0.1)
        scroll(pilot) if things == "scroll" else zoom(pilot)
        pilot.wait(0.1)
    else:
        use(pilot, things)


def use(pilot, control):
    if pilot.device == "keyboard":
        pilot.keys({"next": "return", "undo": "z", "redo": "y", "hint": "h", "restart": "r"}[control])
    else:
        pilot.press(control)


def scroll(pilot):
    corner = pilot.board.game.rows - 1, 0
    pilot.focus_square(corner) if pilot.device == "keyboard" else pilot.pos_of(*corner)


def zoom(pilot):
    if pilot.device == "keyboard":
        pilot.keys("=")
    elif pilot.device == "mouse":
        pilot.press("zoom_in")
    else:
        x, y = pilot.board.rect.center
        for phase, finger, dx in (
            ("down", 0, -30),
            ("down", 1, 30),
            ("move", 1, 60),
            ("up", 1, 60),
            ("up", 0, -30),
        ):
            pilot.finger(phase, (x + dx, y), finger)


def finish_lesson(pilot, step=take_step):
    scene = pilot.scene
    for _ in range(5000):
        if scene.completed:
            return
        use(pilot, "next") if scene.attempt.finished else step(pilot)
    raise AssertionError(f"stuck on board {scene.run.index + 1}, step {scene.attempt.step_index + 1}")
