"""The public functions. They check their arguments and run the solver's jobs to the end."""

from minewise.base.jobs import finish
from minewise.engine.deal import deal_ordinary
from minewise.engine.grid import POSITION_CHARACTERS, Grid, Square, as_int, index_of, measure
from minewise.engine.levels import Level, NumberedBoard
from minewise.session.fair import FairGame as FairGame
from minewise.solver.guessing import Guess, guess_job
from minewise.solver.hints import Hint, hint_job
from minewise.solver.noguess import no_guess_job
from minewise.solver.odds import odds_job


def deal(
    rows: int,
    cols: int,
    mines: int,
    number: int,
    opening: Square,
    *,
    opening_move: bool = True,
    no_guess: bool = False,
    grade: str | None = None,
) -> list[str]:
    """The layout of a numbered board whose first reveal is `opening`."""
    for name, switch in (("opening_move", opening_move), ("no_guess", no_guess)):
        if not isinstance(switch, bool):
            raise ValueError(f"{name} must be True or False, not {switch!r}")
    level = Level(rows, cols, mines)
    board = NumberedBoard(level, number, opening_move, no_guess, grade)
    square = divmod(index_of(opening, level.rows, level.cols), level.cols)
    return finish(no_guess_job(board, square)) if no_guess else deal_ordinary(board, square)


def probabilities(position: Grid, mines: int) -> list[list[float | None]]:
    """Each square's exact chance of being a mine: None where open, and 1.0 at a flag."""
    return finish(odds_job(*_checked(position, mines)))


def hint(position: Grid, mines: int) -> Hint | None:
    """The easiest certain move with its reason, or None where nothing is certain."""
    return finish(hint_job(*_checked(position, mines)))


def guess(position: Grid, mines: int) -> Guess | None:
    """The square to open for the best chance of winning, or None where nothing is left to open."""
    return finish(guess_job(*_checked(position, mines)))


def _checked(position: Grid, mines: int) -> tuple[Grid, int]:
    measure(position, POSITION_CHARACTERS, "position")
    if (total := as_int(mines)) is None or total < 0:
        raise ValueError(f"mines must be a whole number, 0 or more, not {mines!r}")
    return position, total
