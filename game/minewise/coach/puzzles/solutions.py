"""The reason for a puzzle's answer, or against a wrong answer to it."""

from collections.abc import Sequence, Set

from minewise.base.i18n import tr
from minewise.base.jobs import Job
from minewise.coach.judge.words import Reason, about_square
from minewise.engine.game import Game
from minewise.engine.grid import Square
from minewise.solver.guessing import guess_job
from minewise.solver.hints import Hint, explain_job, hint_job
from minewise.solver.odds import odds_job
from minewise.solver.words.guesses import guess_beats
from minewise.solver.words.phrases import beat_of

Known = Set[str] | None


def solution_job(game: Game, goal: Sequence[Square], known: Known) -> Job[Reason]:
    """Explain every square of the goal, or the easiest move if there is no goal."""
    hints: list[Hint] = []
    shown: set[Square] = set()
    wanted: Sequence[Square | None] = goal or (None,)
    for square in wanted:
        if square not in shown and (hint := (yield from _hint_job(game, square, known))):
            hints.append(hint)
            shown.update(
                at for mark in hint.beats[-1].marks if mark.role in ("mine", "safe") for at in mark.squares
            )
    beats = tuple(beat for hint in hints for beat in hint.beats)
    return Reason(None, beats, hints[0] if len(hints) == 1 else None)


def refusal_job(game: Game, square: Square, goal: Sequence[Square], known: Known) -> Job[Reason]:
    """Explain why a move at `square` was wrong or, if that takes an idea not yet met, what was right."""
    position, mines = game.position(), game.mines
    proof = yield from explain_job(position, mines, square)
    if proof is None:
        verdict = tr("{square} was a guess.")
    else:
        verdict = tr("{square} is a mine.") if proof.action == "flag" else tr("{square} is safe.")
        proof = proof if known is None else (yield from explain_job(position, mines, square, known))
    if proof:
        return Reason(about_square(square, verdict, tr("Let us see why.")), proof.beats, proof)
    instead = about_square(square, verdict, tr("Let us find a move that you could prove."))
    return (yield from solution_job(game, goal, known))._replace(verdict=instead)


def best_guess_job(game: Game) -> Job[Reason]:
    guess = yield from guess_job(game.position(), game.mines)
    assert guess, "a puzzle has a square left to open"
    beats = guess_beats(guess, (yield from odds_job(game.position(), game.mines)))
    return Reason(beat_of([tr("No square is proved safe, so you have to guess.")], []), beats)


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
