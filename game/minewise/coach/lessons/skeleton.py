"""A position as the start of a lesson file, for a teacher to fill in."""

import zlib

import tomli_w

from minewise.base.i18n import tr
from minewise.base.jobs import Job, finish
from minewise.coach.lessons.diagram import read_diagram, write_diagram
from minewise.coach.lessons.goals import AnyMove
from minewise.coach.lessons.hints import easiest_job
from minewise.coach.lessons.model import FORMAT, Board, LessonStep
from minewise.coach.lessons.starting import start_job
from minewise.engine.grid import Setup, square_name
from minewise.skills import DEDUCTIONS


def skeleton(setup: Setup) -> str:
    """Write a lesson's TOML, which passes the checker unedited as long as a move is left to make."""
    grid = write_diagram(setup)
    heading = {
        "format": FORMAT,
        "id": f"my-lesson-{zlib.crc32(grid.encode()):08x}",
        "title": tr("My lesson"),
    }
    step = finish(_first_step_job(read_diagram(grid)))
    # Tables are written one by one, since tomli-w would fold a short step into one awkward line.
    return "\n".join(
        (
            tomli_w.dumps(heading),
            "[[board]]\n" + tomli_w.dumps({"grid": grid}, multiline_strings=True),
            "[[board.step]]\n" + tomli_w.dumps(step),
        )
    )


def _first_step_job(setup: Setup) -> Job[dict[str, object]]:
    any_move = LessonStep(AnyMove())
    attempt, _ = yield from start_job(Board(setup, (any_move,)))
    game = attempt.game
    words: dict[str, object] = {"say": tr("Write here what the learner should notice.")}
    if game.finished:
        return words | {"do": "next"}
    proof = yield from attempt.proof_job()
    hint = yield from easiest_job(any_move, game, proof, (game.rows // 2, game.cols // 2), set(DEDUCTIONS))
    if hint is None or hint.move is None:
        return words | {"do": "move", "guess": True}
    if clues := [
        at
        for at in hint.beat.squares
        if game.at(at).isdigit() and any(at in mark.squares for mark in hint.beat.marks if mark.role != "lit")
    ]:
        words["show"] = " ".join(map(square_name, clues))
    return words | {"flag" if hint.move.square in proof.mines else "reveal": square_name(hint.move.square)}
