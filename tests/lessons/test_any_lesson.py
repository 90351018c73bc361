"""Seeded lessons such as a teacher might write: the checker's word holds, and nobody gets stuck."""

import random
from collections import Counter

import brute_force
import minewise
from lesson_kit import attempt_at, lesson_text, press
from minewise.base.errors import InputError
from minewise.base.jobs import finish
from minewise.coach.lessons.checker import check_job
from minewise.coach.lessons.diagram import write_diagram
from minewise.coach.lessons.loader import parse_lesson
from minewise.engine.grid import Setup, layout_from, square_name
from minewise.engine.moves import Move

TOOLS = ["reveal", "flag", "chord"]
SQUARES = [divmod(index, 4) for index in range(16)]


def begun(rng):
    """A 4×4 game under way, with its mines and its covered safe squares."""
    while True:
        places = rng.sample(range(16), 3)
        game, mines = minewise.Game.from_layout(layout_from(places, 4, 4)), [SQUARES[at] for at in places]
        for square in rng.sample([square for square in SQUARES if square not in mines], 3):
            game.reveal(*square)
        if not game.finished:
            return game, mines, [at for at in brute_force.squares(game.position(), ".") if at not in mines]


def grid_of(game):
    return write_diagram(Setup(game.layout, game.position()))


def passes(grid, *steps):
    try:
        finish(check_job(parse_lesson(lesson_text(grid, *steps), "sample"), "sample"))
    except InputError:
        return False
    return True


def hints_finish(attempt):
    for _ in range(400):
        press(attempt, "hint")
    return attempt.finished


def test_a_goal_passes_exactly_when_every_layout_agrees_with_it():
    verdicts = Counter()
    for rng in map(random.Random, range(200)):
        game, mines, safe = begun(rng)
        goal, square = rng.choice([("flag", rng.choice(mines)), ("reveal", rng.choice(safe))])
        certain = brute_force.odds(game.position(), game.mines)[square] in (0, 1)
        assert passes(grid_of(game), f"{goal} = '{square_name(square)}'") == certain
        verdicts[certain] += 1
    assert min(verdicts[True], verdicts[False]) > 40


def any_step(rng, game, mines, safe):
    numbers = brute_force.squares(game.position(), "0123")
    named = {"flag": mines, "reveal": safe, "unflag": safe, "chord": numbers}
    goals = [f"{goal} = '{square_name(rng.choice(squares))}'" for goal, squares in named.items()]
    goals += [f"do = '{action}'" for action in ("move", "next", "undo", "redo", "hint", "restart")]
    goals += ["win = true", "win = true\nguess = true", "do = 'move'\nguess = true"]
    return f"{rng.choice(goals)}\ntools = {rng.sample(TOOLS, rng.randint(1, 3))}"


def test_whatever_a_learner_does_in_a_lesson_that_passes_hints_finish_it():
    finished = 0
    for rng in map(random.Random, range(400)):
        game, mines, safe = begun(rng)
        for square in rng.sample(mines + safe, rng.randrange(3)):
            game.flag(*square)
        steps = [any_step(rng, game, mines, safe) for _ in range(2)]
        if passes(grid_of(game), *steps):
            attempt = attempt_at(grid_of(game), *steps)
            for _ in range(rng.randrange(20)):
                finish(attempt.controller.turn_job(Move(rng.choice(TOOLS), *rng.choice(SQUARES))))
                press(attempt, rng.choice(["undo", "redo", "restart", "more", "pencil", *["next"] * 12]))
            assert hints_finish(attempt), lesson_text(grid_of(game), *steps)
            finished += 1
    assert finished > 80


def test_a_flag_on_the_best_guess_leaves_nobody_stuck():
    assert hints_finish(attempt_at("? * ? ?\n* ? * ?\n? * ! 1\n1 ! ? ?", "win = true\nguess = true"))
    assert hints_finish(attempt_at("F 1 .\n! 1 .", "do = 'move'\nguess = true"))
