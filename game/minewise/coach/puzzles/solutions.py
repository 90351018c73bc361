"""The beats that explain a puzzle, or a wrong answer to it."""

from collections.abc import Sequence, Set

from minewise.base.i18n import tr
from minewise.base.jobs import Job
from minewise.coach.judge.words import square_fact
from minewise.engine.game import Game
from minewise.engine.grid import Square, square_name
from minewise.solver.explanation import Beat, Mark
from minewise.solver.guessing import guess_job
from minewise.solver.hints import Hint, explain_job, hint_job
from minewise.solver.odds import odds_job
from minewise.solver.words.guesses import guess_beats

Known = Set[str] | None


def solution_job(game: Game, goal: Sequence[Square], known: Known) -> Job[tuple[Beat, ...]]:
    """Every square of the goal is explained. With no goal, the easiest move is."""
    hints: list[Hint] = []
    shown: set[Square] = set()
    wanted: Sequence[Square | None] = goal or (None,)
    for square in wanted:
        if square not in shown and (hint := (yield from _hint_job(game, square, known))):
            hints.append(hint)
            shown.update(
                at for mark in hint.beats[-1].marks if mark.role in ("mine", "safe") for at in mark.squares
            )
    return tuple(beat for hint in hints for beat in hint.beats)


def refusal_job(game: Game, square: Square, goal: Sequence[Square], known: Known) -> Job[tuple[Beat, ...]]:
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
    first, *rest = proof.beats if proof else (yield from solution_job(game, goal, known))
    return first.led_by(line, Mark("look", (square,)), aloud=aloud), *rest


def best_guess_job(game: Game) -> Job[tuple[Beat, ...]]:
    guess = yield from guess_job(game.position(), game.mines)
    assert guess, "a puzzle has a square left to open"
    first, *rest = guess_beats(guess, (yield from odds_job(game.position(), game.mines)))
    return first.led_by(tr("Nothing is certain here.")), *rest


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
