"""The referee of a short puzzle in Train and Rush."""

from collections.abc import Set
from typing import Literal

from minewise.base.i18n import tr
from minewise.base.jobs import Job
from minewise.coach.judge.moves import LESSON, PROOF_ONLY, judge_job
from minewise.coach.judge.provable import Provable, squares_showing
from minewise.coach.judge.slips import is_slip
from minewise.coach.judge.words import Reason, about_square, guess_beats
from minewise.coach.puzzles.puzzle import Puzzle
from minewise.coach.puzzles.solutions import best_guess_job, refusal_job, solution_job
from minewise.engine.game import Step
from minewise.engine.grid import Square
from minewise.engine.moves import Move
from minewise.session.controller import Controller, Ruling
from minewise.session.session import Session
from minewise.session.stopwatch import Clock, Stopwatch
from minewise.skills import FIFTY_FIFTY, GUESS

Answer = Literal["right", "wrong", "slip"]


class PuzzleReferee:
    def __init__(
        self, puzzle: Puzzle, clock: Clock = float, known: Set[str] | None = None, *, spares: int = 0
    ) -> None:
        """Reasons keep to `known` patterns where they can. Up to `spares` slips are let go unexplained."""
        self.puzzle = puzzle
        self.controller = Controller(Session(puzzle.setup, clock), referee=None if puzzle.habit else self)
        self.game = self.controller.game
        self.stopwatch = Stopwatch(clock)  # Unlike the session's clock, this one runs before the first move.
        self.answer: Answer | None = None  # This is the judgement on the last move, if it was judged.
        self.reason: Reason | None = None  # This says why the last move was wrong, unless it was let go.
        self.spared = False  # The last move was a slip, and was let go.
        self._known, self._spares = known, spares
        self._moved_ms = 0
        self._guessed_well = False

    @property
    def wants_guess(self) -> bool:
        return self.puzzle.skill in (GUESS, FIFTY_FIFTY)

    @property
    def remaining(self) -> tuple[Square, ...]:
        return tuple(square for square in self.puzzle.goal if self.game.at(square) == ".")

    @property
    def solved(self) -> bool:
        if self.puzzle.habit or self.game.finished:
            return self.game.finished
        return not self.remaining if self.puzzle.goal else self.game.can_undo or self._guessed_well

    def watch(self, watched: bool) -> None:
        self.stopwatch.run(watched and not self.solved)
        self.controller.watch(watched)

    def rule_job(self, move: Move) -> Job[Ruling]:
        """Refuse a wrong move, with its reason. Every flag in a puzzle is right, so none may be lifted."""
        game, ms, self.answer, self.reason = self.game, self.stopwatch.ms, None, None
        if self.solved or (move.flagging and game.at(move.square) == "F"):
            return Ruling("refused")
        judgement = yield from judge_job(game, move, Provable(mines=frozenset(squares_showing(game, "F"))))
        if judgement is None:
            return Ruling()
        ms, self._moved_ms = ms - self._moved_ms, ms
        if PROOF_ONLY.allows(judgement):
            self.answer = "right"
            return Ruling()
        if self.wants_guess and move.kind == "reveal" and LESSON.allows(judgement):
            # The move is not played, since a good guess may still be a mine.
            self.answer, self._guessed_well = "right", True
            return Ruling("refused", (about_square(move.square, tr("No guess was better.")),))
        self.answer = "slip" if is_slip(game, move, ms) else "wrong"
        self.spared = self.answer == "slip" and self._spares > 0
        if self.spared:
            self._spares -= 1
            return Ruling("refused")
        if not self.wants_guess:
            self.reason = yield from refusal_job(game, move.square, self.remaining, self._known)
        elif judgement.quality == "poor":
            verdict = about_square(move.square, tr("You had to guess, but {square} was not the best bet."))
            self.reason = Reason(verdict, guess_beats(judgement, move.square))
        else:
            self.reason = yield from best_guess_job(game)
        if self.answer == "slip":
            slipped = about_square(move.square, tr("A slip of the hand on {square}."))
            self.reason = self.reason._replace(verdict=slipped)
        return Ruling("refused", self.reason.told())

    def moved(self, step: Step) -> None:
        self.stopwatch.run(not self.solved)

    def solution_job(self) -> Job[Reason]:
        if self.wants_guess:
            return (yield from best_guess_job(self.game))
        return (yield from solution_job(self.game, self.remaining, self._known))
