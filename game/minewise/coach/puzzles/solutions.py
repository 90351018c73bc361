"""The pages that explain a puzzle: its picture first, and the proof behind that."""

from collections.abc import Sequence, Set
from dataclasses import replace

from minewise.base.i18n import tr
from minewise.base.jobs import Job
from minewise.coach.judge.provable import holds_mine
from minewise.coach.judge.words import square_fact
from minewise.engine.game import Game
from minewise.engine.grid import Square, square_name
from minewise.solver.explanation import Mark, Page
from minewise.solver.guessing import guess_job
from minewise.solver.hints import Hint, explain_job, hint_job

Known = Set[str] | None


def solution_job(game: Game, goal: Sequence[Square], known: Known) -> Job[tuple[Page, ...]]:
    """Every square of the goal is explained. With no goal, the easiest move is."""
    hints: list[Hint] = []
    shown: set[Square] = set()
    wanted: Sequence[Square | None] = goal or (None,)
    for square in wanted:
        if square not in shown and (hint := (yield from _hint_job(game, square, known))):
            hints.append(hint)
            shown.update(
                at for mark in hint.picture.marks if mark.role in ("mine", "safe") for at in mark.squares
            )
    if len(hints) <= 1:
        return tuple(page for hint in hints for page in (hint.picture, *hint.pages))
    mines = tuple(square for square in goal if holds_mine(game, square))
    safe = tuple(square for square in goal if square not in mines)
    answer = Page.plain(
        tr("Here is each square that was asked for."), Mark("mine", mines), Mark("safe", safe)
    )
    aloud = " ".join(square_fact(square, square in mines) for square in goal)
    return replace(answer, aloud=aloud), *(hint.picture for hint in hints)


def refusal_job(game: Game, square: Square, goal: Sequence[Square], known: Known) -> Job[tuple[Page, ...]]:
    """Why a move at `square` was wrong or, if that takes an idea not yet met, what was right."""
    position, mines = game.position(), game.mines
    proof = yield from explain_job(position, mines, square)
    if proof is None:
        line = tr("That was a guess.")
        aloud = tr("That was a guess: the numbers do not settle {square}.", square=square_name(square))
    else:
        line = tr("That is a mine.") if proof.action == "flag" else tr("That square is safe.")
        aloud = square_fact(square, proof.action == "flag")
        proof = proof if known is None else (yield from explain_job(position, mines, square, known))
    first, *rest = (proof.picture, *proof.pages) if proof else (yield from solution_job(game, goal, known))
    return first.led_by(line, Mark("look", (square,)), aloud=aloud), *rest


def guess_page_job(game: Game) -> Job[Page]:
    guess = yield from guess_job(game.position(), game.mines)
    assert guess, "a puzzle has a square left to open"
    words = f"{tr('Nothing is certain here, and the framed square is the best guess.')} {guess.text}"
    return replace(
        Page.plain(words, Mark("look", (guess.square,))), aloud=f"{square_name(guess.square)}. {words}"
    )


def _hint_job(game: Game, square: Square | None, known: Known) -> Job[Hint | None]:
    position = game.position()
    for patterns in (known, None):
        if square:
            hint = yield from explain_job(position, game.mines, square, patterns)
        else:
            hint = yield from hint_job(position, game.mines, None, patterns)
        if hint:
            return hint
    return None
