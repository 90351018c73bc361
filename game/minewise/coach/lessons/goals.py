"""When a step's goal is met, and which provable moves bring it nearer."""

from minewise.coach.judge.moves import LESSON, REVIEW, Judgement, Tolerance
from minewise.coach.judge.provable import Provable, holds_mine, squares_showing
from minewise.coach.lessons.model import LessonStep
from minewise.engine.game import Game
from minewise.engine.grid import Square, around
from minewise.engine.moves import Kind, Move

# Goals that are met by pressing something, whatever the board shows.
CONTROL_GOALS = ("next", "undo", "redo", "restart", "scroll", "zoom", "odds", "review", "suppose")


def is_met(step: LessonStep, game: Game) -> bool:
    if step.goal in CONTROL_GOALS:
        return False
    if game.status == "won":
        return True
    left = unmet_squares(step, game)
    if step.guess:  # Its squares are equally good choices.
        return len(left) < len(step.squares)
    return bool(step.squares) and not left


def unmet_squares(step: LessonStep, game: Game) -> list[Square]:
    def met(square: Square) -> bool:
        if step.goal == "flag":
            return game.at(square) == "F" or game.at(square).isdigit()
        if step.goal == "suppose":
            return False
        if step.goal == "unflag":
            return game.at(square) != "F"
        if step.goal == "reveal":
            return game.at(square).isdigit()
        if step.demo:
            return not game.targets(Move("chord", *square))
        # Opening a number's neighbours one by one does the chord's work.
        area = [square, *around(square, game.rows, game.cols)]
        return all(game.at(at).isdigit() or holds_mine(game, at) for at in area)

    return [square for square in step.squares if not met(square)]


def demonstration(step: LessonStep) -> Move | None:
    return Move(step.tool, *step.squares[0]) if step.demo else None


def tool_of(move: Move) -> str:
    return "reveal" if move.kind == "sweep" else move.kind


def tolerance(step: LessonStep, judgement: Judgement) -> Tolerance:
    """The safest square will do for a guess, unless the step names others as the ones to find."""
    return REVIEW if step.guess and step.squares and judgement.square not in step.squares else LESSON


def useful_moves(step: LessonStep, game: Game, proof: Provable) -> list[Move]:
    """The provable moves, among the step's tools, that work towards its goal."""
    left = unmet_squares(step, game)
    if step.goal in ("flag", "unflag"):
        moves = _moves("flag", left)
    elif step.goal == "reveal":
        moves = _opening(left, game)
    elif step.goal == "chord":
        moves = _chording(left, game)
    else:
        moves = _opening(sorted(proof.safe), game)
        if "reveal" not in step.tools:
            moves += _chording(list(squares_showing(game, "12345678")), game)
        if step.goal != "win":
            moves += _moves("flag", sorted(proof.mines))
    return [move for move in dict.fromkeys(moves) if move.kind in step.tools and proof.backs(move, game)]


def _moves(kind: Kind, squares: list[Square]) -> list[Move]:
    return [Move(kind, *square) for square in squares]


def _opening(squares: list[Square], game: Game) -> list[Move]:
    """A wrong flag has to come off first."""
    covered = [square for square in squares if not game.at(square).isdigit()]
    return [Move("flag" if game.at(square) == "F" else "reveal", *square) for square in covered]


def _chording(numbers: list[Square], game: Game) -> list[Move]:
    """Chords, and the changes of flag that they need."""
    near = [other for square in numbers for other in around(square, game.rows, game.cols)]
    return _moves("chord", numbers) + _moves("flag", [at for at in near if not game.at(at).isdigit()])
