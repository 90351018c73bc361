"""Slips of the hand: wrong moves that say nothing about what the player knows."""

from collections.abc import Callable

from minewise.base.jobs import finish
from minewise.coach.judge.provable import flagged_only
from minewise.engine.game import Game
from minewise.engine.grid import Square, around
from minewise.engine.moves import Move
from minewise.solver.view import View
from minewise.solver.work import Work

HURRIED_MS = 1_500

Plain = Callable[[Square], bool | None]  # Single numbers show a mine (True), a safe square or neither (None).


def is_slip(game: Game, move: Move, ms: int, plain: Plain | None = None) -> bool:
    """Whether a wrong reveal or flag, about to be made `ms` after the last move, is a slip.

    A slip is hurried, and either single numbers settle its square, so the button or the aim was wrong,
    or the same move is plainly right on a square beside it.
    """
    if ms >= HURRIED_MS or move.kind not in ("reveal", "flag", "cycle"):
        return False
    plain = plain or _single_numbers(game)
    beside = (square for square in around(move.square, game.rows, game.cols) if game.at(square) in ".?")
    return plain(move.square) is not None or any(plain(square) is move.flagging for square in beside)


def _single_numbers(game: Game) -> Plain:
    view = View(flagged_only(game, ()), game.mines)
    finish(view.settle(Work()))
    return lambda square: None if view.is_undecided(view.cell(square)) else view.is_mine(view.cell(square))
