"""A simulated player, who takes whatever lesson, test or game is up, through real events.

It reads the position and the step's goal, never the mines. It can see only the ideas that it `knows`, and
where those find nothing it guesses as a person would: beside the numbers that look least dangerous.
"""

import random
from collections.abc import Iterable

from autopilot import Autopilot
from minewise.base.jobs import finish
from minewise.coach.judge.provable import squares_showing
from minewise.coach.lessons.attempt import Attempt
from minewise.coach.puzzles.dealer import ideas_of
from minewise.coach.puzzles.findings import OfferedMove, findings_job
from minewise.engine.game import Game
from minewise.engine.grid import Setup, Square, around
from minewise.engine.moves import Move
from minewise.skills import SINGLES
from minewise.solver.errors import Contradiction
from minewise.solver.guessing import guess_job

_MOST_TURNS = 5000


class Player:
    def __init__(self, knows: Iterable[str], slip: float = 0.0, chance: random.Random | None = None) -> None:
        """`slip` is the share of its moves past single numbers that go to a wrong square."""
        self.knows, self.slip, self.chance = set(knows), slip, chance or random.Random(0)
        self.used: set[str] = set()  # The ideas that it has played.
        self._seen: tuple[Game | None, set[Square]] = None, set()  # Safe squares that it has yet to open.
        self.stuck = 0  # How often it had to guess where no guess was called for.

    def take(self, pilot: Autopilot) -> bool:
        """Play the lesson that is up to its ending. Returns whether it was completed."""
        scene = pilot.scene
        for _ in range(_MOST_TURNS):
            if scene.ended:
                return bool(scene.run.completed)
            self.turn(pilot)
        raise AssertionError(f"stuck in {scene.title()}: {pilot.text()}")

    def turn(self, pilot: Autopilot) -> None:
        attempt: Attempt = pilot.scene.attempt
        step = attempt.step
        if pilot.find("next"):
            pilot.press("next")
            if pilot.route == "review":
                pilot.keys("escape") if pilot.device == "keyboard" else pilot.press("back")
        elif attempt.game.on_trial and step.goal.uses_board:
            pilot.wait(1.5)
        elif not step.goal.uses_board or attempt.asks_for("hint"):
            use_control(pilot, step.goal.name, step.goal.squares)
        elif isinstance(shown := step.goal.turn, Move):
            _play(pilot, shown)
        else:
            self._make(pilot, self._moves_in(attempt, bool(pilot.find("mode:flag"))))

    def play_game(self, pilot: Autopilot, *, may_guess: bool = False) -> bool:
        """Play the board that is up in any scene, to its end. Returns whether it was won."""
        game = pilot.board.game
        while not game.finished:
            self._make(pilot, self.moves(game, may_guess=may_guess))
        return game.status == "won"

    def moves(
        self, game: Game, *, flags: bool = True, may_guess: bool = False, doubt: bool = False
    ) -> list[Move]:
        """What it sees next. With `doubt` it checks the flags, if it knows that one can be wrong."""
        if game.layout is None:
            return [Move("reveal", game.rows // 2, game.cols // 2)]
        position = [row.replace("F", ".") if doubt else row for row in game.position()]
        # The engine wants a layout, but only flags are played in its head, so no mine is consulted.
        head, moves = Game.from_setup(Setup(game.layout, tuple(position))), list[Move]()
        if self._seen[0] is not game:
            self._seen = game, set()
        if left := sorted(square for square in self._seen[1] if game.at(square) == "."):
            self._seen[1].clear()
            return [Move("reveal", *square) for square in left]
        while found := self._look(head):
            for finding in found:
                self.used |= finding.ideas
                if finding.pattern not in SINGLES and self.chance.random() < self.slip:
                    return [*moves, self._slipped(head, finding)]
            for square in sorted({square for finding in found for square in finding.mines}):
                head.flag(*square)
                moves += [Move("flag", *square)] if flags and game.at(square) != "F" else []
            if safe := sorted({square for finding in found for square in finding.safe}):
                self._seen[1].update(safe)
                lifted = [Move("flag", *square) for square in safe if game.at(square) == "F"]
                return lifted or [*moves, *(Move("reveal", *square) for square in safe)]
        return moves or [self._guess(game, head, may_guess)]

    def _moves_in(self, attempt: Attempt, can_flag: bool) -> list[Move]:
        game, step, board = attempt.game, attempt.step, attempt.board
        if board.par and ("chord" if attempt.asks_for("chord") else "efficiency") in self.knows:
            made = [change.move for change in game.history]
            if planned := [move for move in board.par if move not in made]:
                return planned[:1]  # The par stands in for its planning.
        sparing = bool(getattr(board.start, "efficiency", 0)) and "efficiency" in self.knows
        guessing = step.goal.guess or bool(getattr(board.start, "ordinary", False))
        doubt = "wrong-flag" in self.knows and board.teaches("unflag")
        doubt |= (
            "wrong-flag" in self.knows and not (board.skill or attempt.whole_game) and _has_wrong_flag(game)
        )
        flags = can_flag and "flag" in step.tools and not sparing and not step.goal.guess
        moves = self.moves(game, flags=flags, may_guess=guessing, doubt=doubt)
        if step.goal.guess and step.goal.squares and "guess" in self.knows:
            return [Move("reveal", *step.goal.squares[0])]  # The step's words have led it there.
        if attempt.asks_for("flag") and game.mines_left:
            return [move for move in moves if move.kind == "flag"] or moves
        return (
            sorted(moves, key=lambda move: move.kind != "flag" and not _floods(game, move))
            if sparing
            else moves
        )

    def _look(self, head: Game) -> list[OfferedMove]:
        try:
            return finish(findings_job(head, self._ideas())) if self.knows else []
        except Contradiction:
            return []

    def _ideas(self) -> frozenset[str]:
        return ideas_of(self.knows)

    def _slipped(self, head: Game, finding: OfferedMove) -> Move:
        near = {
            at for clue in finding.clues for at in around(clue, head.rows, head.cols) if head.at(at) == "."
        }
        return Move(
            "reveal", *self.chance.choice(sorted(near - finding.safe or near or finding.safe | finding.mines))
        )

    def _guess(self, game: Game, head: Game, called_for: bool) -> Move:
        covered = [square for square in squares_showing(head, ".") if game.at(square) != "F"]
        self.stuck += not called_for
        if called_for and "guess" in self.knows and (guess := finish(guess_job(head.position(), head.mines))):
            return Move("reveal", *guess.square)
        if not covered:
            return Move("flag", *self.chance.choice(list(squares_showing(game, "F"))))
        if called_for or "all-safe" not in self.knows:  # Weighing the danger takes that much.
            return Move("reveal", *self.chance.choice(covered))
        danger = {square: _danger(head, square) for square in covered}
        likely = sorted(covered, key=lambda square: (danger[square], self.chance.random()))
        return Move(
            "reveal", *self.chance.choice(likely[: max(3, sum(at < 2 for at in danger.values()) // 2)])
        )

    def _make(self, pilot: Autopilot, moves: list[Move]) -> None:
        game, attempt = pilot.board.game, getattr(pilot.scene, "attempt", None)
        step = attempt and attempt.steps.index
        for move in moves:
            if game.finished or (attempt and (attempt.over or attempt.steps.index != step)):
                return
            if move.kind != "reveal" or game.at(move.square) == ".":
                _play(pilot, move)


class Clicker(Player):
    """It reads nothing. It opens and flags covered squares at random, and presses Next."""

    def __init__(self, chance: random.Random) -> None:
        super().__init__((), chance=chance)

    def _moves_in(self, attempt: Attempt, can_flag: bool) -> list[Move]:
        square = self.chance.choice(list(squares_showing(attempt.game, ".F")))
        return [Move(self.chance.choice(["reveal", "reveal", "flag"]), *square)]


def use_control(pilot: Autopilot, goal: str, squares: Iterable[Square] = ()) -> None:
    """With the pilot's own device."""
    by_keys = pilot.device == "keyboard"
    if goal == "scroll":
        pilot.wait(0.1)
        corner = pilot.board.game.rows - 1, 0
        pilot.focus_square(corner) if by_keys else pilot.pos_of(*corner)
        pilot.wait(0.1)
    elif goal == "zoom":
        pilot.wait(0.1)
        pilot.keys("=") if by_keys else pilot.press("zoom_in")
        pilot.wait(0.1)
    else:
        control = "pencil" if goal == "suppose" else goal
        pilot.keys(pilot.services.settings.keys[control]) if by_keys else pilot.press(control)
        for square in squares:
            pilot.play("flag", *square)


def _play(pilot: Autopilot, move: Move) -> None:
    pilot.play("flag" if move.kind == "flag" else "chord" if move.kind == "chord" else "reveal", *move.square)


def _danger(head: Game, square: Square) -> float:
    """The worst that any one number beside it says. Away from all numbers, 2."""
    shares = []
    for number in around(square, head.rows, head.cols):
        if head.at(number).isdigit():
            near = [head.at(other) for other in around(number, head.rows, head.cols)]
            shares.append((int(head.at(number)) - near.count("F")) / near.count("."))
    return max(shares, default=2)


def _floods(game: Game, move: Move) -> bool:
    """A guess at which safe squares are zeros: those that touch the fewest numbers."""
    return sum(game.at(at).isdigit() for at in around(move.square, game.rows, game.cols)) <= 1


def _has_wrong_flag(game: Game) -> bool:
    """On a drawn board, the lesson's words say when a flag is in doubt."""
    return any(game.layout and game.layout[row][col] != "*" for row, col in squares_showing(game, "F"))
