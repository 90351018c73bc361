"""A short puzzle being answered: the referee of Train and Rush."""

from minewise.base.i18n import tr
from minewise.base.jobs import Job
from minewise.coach.judge import PROOF_ONLY, judge_job
from minewise.coach.provable import Provable, squares_showing
from minewise.coach.training.question import Question
from minewise.engine.game import Step
from minewise.engine.grid import Square, square_name
from minewise.engine.moves import Move
from minewise.session.controller import Controller, Ruling
from minewise.session.session import Session
from minewise.session.stopwatch import Clock
from minewise.solver.explanation import Mark, Page
from minewise.solver.hints import explain_job, hint_job


class Exercise:
    def __init__(self, question: Question, clock: Clock = float) -> None:
        self.question = question
        self.controller = Controller(Session(question.setup, clock), referee=self)
        self.game = self.controller.game

    @property
    def remaining(self) -> tuple[Square, ...]:
        return tuple(square for square in self.question.goal if self.game.at(square) == ".")

    @property
    def solved(self) -> bool:
        return self.game.finished or (not self.remaining if self.question.goal else self.game.can_undo)

    def rule_job(self, move: Move) -> Job[Ruling]:
        """A wrong move is refused with its reason. Every flag here is right, and stays."""
        game = self.game
        if self.solved or (move.kind in ("flag", "cycle") and game.at(move.square) == "F"):
            return Ruling("refused")
        judgement = yield from judge_job(game, move, Provable(mines=frozenset(squares_showing(game, "F"))))
        if judgement is None or PROOF_ONLY.allows(judgement):
            return Ruling()
        return Ruling("refused", (yield from self._refusal_job(move.square)))

    def moved(self, step: Step) -> None:
        pass

    def solution_job(self) -> Job[tuple[Page, ...]]:
        position, mines = self.game.position(), self.game.mines
        job = explain_job(position, mines, self.remaining[0]) if self.remaining else hint_job(position, mines)
        proof = yield from job
        return proof.pages if proof else ()

    def _refusal_job(self, square: Square) -> Job[tuple[Page, ...]]:
        proof = yield from explain_job(self.game.position(), self.game.mines, square)
        name = square_name(square)
        if proof is None:
            line = tr("That was a guess: the numbers do not settle {square}.", square=name)
        elif proof.action == "flag":
            line = tr("Not that one: {square} is a mine.", square=name)
        else:
            line = tr("Not that one: {square} is safe.", square=name)
        why = proof.pages if proof else (yield from self.solution_job())
        return (Page.plain(line, Mark("look", (square,))), *why)
