"""What a step can ask for. Each goal knows when it is met, which moves serve it, and its words.

A goal is met in one of three ways: by the position (`is_met`), by one move that stands (`met_by_move`), or
by the use of a control (`met_by_turn`). `Steps`, in steps.py, then goes on to the next step.
"""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import ClassVar, Literal, get_args

from minewise.base.i18n import tr, tr_n, translatable
from minewise.coach.judge.provable import Provable, holds_mine, squares_showing, targets
from minewise.engine.game import ZERO, Game
from minewise.engine.grid import Square, around, square_name
from minewise.engine.moves import Move
from minewise.session.aids import Pencil
from minewise.session.controller import Hinted, Turn, turn_named

Tool = Literal["reveal", "flag", "chord"]
TOOLS: tuple[Tool, ...] = get_args(Tool)


@dataclass(frozen=True)
class Goal:
    squares: tuple[Square, ...] = ()
    guess: bool = False  # Nothing is provably safe, and the best guess is wanted.
    demo: bool = False  # The move needs no proof: it is played to see what happens, then taken back.

    name: ClassVar[str]  # The name is spelt as in a lesson file.
    prompt: ClassVar[str]  # The prompt is said for a step with no words of its own.
    tool: ClassVar[Tool | None] = None  # Only a goal that names squares has a tool.
    uses_board: ClassVar[bool] = True
    open_ended: ClassVar[bool] = False  # The learner chooses where to play.
    welcomes_flags: ClassVar[bool] = False  # A right flag gets no reminder of the step's tools.
    skippable: ClassVar[bool] = False  # A right move goes past the step.

    @property
    def turn(self) -> Turn | None:
        """The one turn that the goal asks for, where there is nothing to prove."""
        return Move(self.tool, *self.squares[0]) if self.demo and self.tool else None

    def is_met(self, game: Game) -> bool:
        done = len(self.squares) - len(self.unmet(game))
        # The squares of a guess are equally good choices, so one of them is enough.
        return game.status == "won" or (done > 0 and (self.guess or done == len(self.squares)))

    def met_by_move(self, move: Move, *, proved: bool) -> bool:
        """Whether this move ends the step by itself. A move that is not `proved` is an accepted guess."""
        return False

    def met_by_turn(self, turn: Turn, pencil: Pencil | None) -> bool:
        return False

    def unmet(self, game: Game) -> list[Square]:
        return [square for square in self.squares if not self._is_done(square, game)]

    def useful_moves(self, game: Game, proof: Provable, tools: Collection[str] = TOOLS) -> list[Move]:
        """The provable moves, with these tools, that bring the goal nearer."""
        moves = dict.fromkeys(self._moves(game, proof, tools))
        return [move for move in moves if move.kind in tools and proof.backs(move, game)]

    def is_detour(self, move: Move, game: Game) -> bool:
        """Whether a right move does nothing for the squares still wanted. A flag is never a detour."""
        return move.kind != "flag" and _misses(move, self.unmet(game), game)

    def keeps_flag_on(self, square: Square) -> bool:
        """Whether a flag on this square must stay once the goal is met."""
        return False

    def framed(self, shown: tuple[Square, ...]) -> tuple[Square, ...]:
        """The squares that get the frame which means "play here", if the step shows them."""
        return shown if self.open_ended else self.squares

    def words(self, tools: tuple[Tool, ...], par: int = 0) -> str:
        if self.guess:
            return tr("Reveal a safe square if there is one, or else the best guess.")
        return tr(self.prompt)

    def objection(self, square: Square, game: Game) -> str | None:
        """Tell the checker why this goal cannot name this square of the starting position, or return None."""
        if game.at(square).isdigit():
            return tr("{square} is already open", square=square_name(square))
        return self._objection_to_cover(square, game)

    def why_unproved(self, names: str) -> str:
        """Word the checker's fault for when no provable move leads to these squares."""
        return tr("what the learner sees does not prove {squares} safe: it would be a guess", squares=names)

    def _is_done(self, square: Square, game: Game) -> bool:
        return False

    def _moves(self, game: Game, proof: Provable, tools: Collection[str]) -> list[Move]:
        return _clearing(game, proof, tools) + _flagging(sorted(proof.mines))

    def _objection_to_cover(self, square: Square, game: Game) -> str | None:
        if self.demo or self.guess or not holds_mine(game, square):
            return None
        problem = tr("the goal is to {goal} {square}, but it is a mine")
        return problem.format(goal=self.name, square=square_name(square))


class Reveal(Goal):
    name, tool, prompt = "reveal", "reveal", translatable("Reveal the squares that you can prove safe.")

    def met_by_move(self, move: Move, *, proved: bool) -> bool:
        return self.guess and not proved

    def _is_done(self, square: Square, game: Game) -> bool:
        return game.at(square).isdigit()

    def _moves(self, game: Game, proof: Provable, tools: Collection[str]) -> list[Move]:
        return _opening(self.unmet(game), game)


class Flag(Goal):
    name, tool, prompt = "flag", "flag", translatable("Flag the mines that you can prove.")

    def is_detour(self, move: Move, game: Game) -> bool:
        return _misses(move, self.unmet(game), game)

    def keeps_flag_on(self, square: Square) -> bool:
        return square in self.squares

    def why_unproved(self, names: str) -> str:
        return tr("what the learner sees does not prove a mine at {squares}", squares=names)

    def _is_done(self, square: Square, game: Game) -> bool:
        return game.at(square) == "F" or game.at(square).isdigit()

    def _moves(self, game: Game, proof: Provable, tools: Collection[str]) -> list[Move]:
        return _flagging(self.unmet(game))

    def _objection_to_cover(self, square: Square, game: Game) -> str | None:
        if self.demo or holds_mine(game, square):
            return None
        return tr("the goal is to flag {square}, but it is not a mine", square=square_name(square))


class Unflag(Goal):
    name, tool, prompt = "unflag", "flag", translatable("Take off the flags that you can prove wrong.")

    def _is_done(self, square: Square, game: Game) -> bool:
        return game.at(square) != "F"

    def _moves(self, game: Game, proof: Provable, tools: Collection[str]) -> list[Move]:
        return _flagging(self.unmet(game))


class Chord(Goal):
    name, tool, prompt = "chord", "chord", translatable("Chord the numbers that have all their flags.")

    def is_detour(self, move: Move, game: Game) -> bool:
        left = self.unmet(game)
        return move.kind != "flag" and _misses(move, left + _neighbours(left, game), game)

    def framed(self, shown: tuple[Square, ...]) -> tuple[Square, ...]:
        return ()

    def words(self, tools: tuple[Tool, ...], par: int = 0) -> str:
        if not par:
            return tr(self.prompt)
        return tr_n(
            "Reveal the ringed number's safe squares in {n} move.",
            "Reveal the ringed number's safe squares in {n} moves.",
            par,
        )

    def objection(self, square: Square, game: Game) -> str | None:
        if game.under[square[0] * game.cols + square[1]] == ZERO:
            return tr("{square} has no number to chord", square=square_name(square))
        return self._objection_to_cover(square, game)

    def why_unproved(self, names: str) -> str:
        return tr("a chord on {squares} needs an open number whose mines are all proved", squares=names)

    def _is_done(self, square: Square, game: Game) -> bool:
        if self.demo:
            return not game.targets(Move("chord", *square))
        # Opening a number's neighbours one by one does the chord's work.
        area = [square, *_neighbours([square], game)]
        return all(game.at(at).isdigit() or holds_mine(game, at) for at in area)

    def _moves(self, game: Game, proof: Provable, tools: Collection[str]) -> list[Move]:
        return _chording(self.unmet(game), game)


class Win(Goal):
    name, prompt, open_ended = "win", translatable("Clear the board."), True

    def words(self, tools: tuple[Tool, ...], par: int = 0) -> str:
        if not par:
            return tr(self.prompt)
        return tr_n("Clear the board in {n} move.", "Clear the board in {n} moves.", par)

    def _moves(self, game: Game, proof: Provable, tools: Collection[str]) -> list[Move]:
        return _clearing(game, proof, tools)


class AnyMove(Goal):
    name, prompt = "move", translatable("Make a move that you can prove.")
    open_ended = welcomes_flags = True

    def met_by_move(self, move: Move, *, proved: bool) -> bool:
        return not (self.guess and move.kind == "flag")

    def words(self, tools: tuple[Tool, ...], par: int = 0) -> str:
        if tools == ("reveal",) and not self.guess:
            return tr("Reveal a square that you can prove safe.")
        return super().words(tools)


class PlayHint(Goal):
    name, prompt = "hint", translatable("For help, {hint} until the move is played.")

    def met_by_turn(self, turn: Turn, pencil: Pencil | None) -> bool:
        return isinstance(turn, Hinted)


class Control(Goal):
    """A goal that is met by using the control of the same name, whatever the board shows."""

    uses_board = False

    @property
    def turn(self) -> Turn:
        return turn_named(self.name)

    def is_met(self, game: Game) -> bool:
        return False

    def met_by_turn(self, turn: Turn, pencil: Pencil | None) -> bool:
        return turn == self.turn


class Suppose(Control):
    name, tool = "suppose", "flag"
    prompt = translatable("To suppose a mine on the framed square, {suppose}.")

    def met_by_turn(self, turn: Turn, pencil: Pencil | None) -> bool:
        return turn == self.turn or bool(pencil and all(map(pencil.supposed.get, self.squares)))

    def _objection_to_cover(self, square: Square, game: Game) -> None:
        """Object to nothing, since any covered square may be supposed a mine."""


class Read(Control):
    name, prompt, skippable = "next", translatable("To go on, {next}."), True


class UseUndo(Control):
    name, prompt = "undo", translatable("To take a move back, {undo}.")


class UseRedo(Control):
    name, prompt = "redo", translatable("To play it again, {redo}.")


class UseRestart(Control):
    name, prompt = "restart", translatable("To start the board again, {restart}.")


class Scroll(Control):
    name, prompt = "scroll", translatable("To see the rest of the board, {scroll}.")


class Zoom(Control):
    name, prompt = "zoom", translatable("To change the size of the squares, {zoom}.")


class ShowOdds(Control):
    name, prompt = "odds", translatable("To see each square's chance of a mine, {odds}.")


class OpenReview(Control):
    name, prompt = "review", translatable("Open the review of this game.")


# A lesson file writes these goals as `flag = "b2 c3"`.
SQUARE_GOALS = {goal.name: goal for goal in (Reveal, Flag, Unflag, Chord, Suppose)}
# A lesson file writes these goals as `do = "undo"`.
ACTIONS = {
    goal.name: goal
    for goal in (AnyMove, Read, UseUndo, UseRedo, PlayHint, UseRestart, Scroll, Zoom, ShowOdds, OpenReview)
}


def _neighbours(squares: Iterable[Square], game: Game) -> list[Square]:
    return [other for square in squares for other in around(square, game.rows, game.cols)]


def _misses(move: Move, wanted: list[Square], game: Game) -> bool:
    return bool(wanted) and set(wanted).isdisjoint([move.square, *targets(move, game)])


def _flagging(squares: Iterable[Square]) -> list[Move]:
    return [Move("flag", *square) for square in squares]


def _opening(squares: list[Square], game: Game) -> list[Move]:
    """The move that brings each square nearer to being open. A wrong flag has to come off first."""
    covered = [square for square in squares if not game.at(square).isdigit()]
    return [Move("flag" if game.at(square) == "F" else "reveal", *square) for square in covered]


def _chording(numbers: list[Square], game: Game) -> list[Move]:
    """Chords on these numbers, and the changes of flag that the chords need."""
    covered = [square for square in _neighbours(numbers, game) if not game.at(square).isdigit()]
    return [Move("chord", *number) for number in numbers] + _flagging(covered)


def _clearing(game: Game, proof: Provable, tools: Collection[str]) -> list[Move]:
    chords = [] if "reveal" in tools else _chording(list(squares_showing(game, "12345678")), game)
    return _opening(sorted(proof.safe), game) + chords
