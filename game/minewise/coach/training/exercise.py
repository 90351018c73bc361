"""A short puzzle being answered. Drills and Rush both play these."""

from typing import NamedTuple

from minewise.base.i18n import tr
from minewise.base.jobs import Job
from minewise.coach.training.question import Question
from minewise.engine.game import Game, Step
from minewise.engine.grid import Square, square_name
from minewise.engine.moves import Move
from minewise.solver.explanation import Mark, Page
from minewise.solver.hints import explain_job, hint_job
from minewise.solver.odds import certain_job


class Answer(NamedTuple):
    step: Step | None  # None where the move was wrong, and so was not made.
    pages: tuple[Page, ...] = ()  # Why it was wrong.


class Exercise:
    def __init__(self, question: Question) -> None:
        self.question = question
        self.game = Game.from_setup(question.setup)

    @property
    def remaining(self) -> tuple[Square, ...]:
        return tuple(square for square in self.question.goal if self.game.at(square) == ".")

    @property
    def solved(self) -> bool:
        return self.game.finished or (not self.remaining if self.question.goal else self.game.can_undo)

    def answer_job(self, move: Move) -> Job[Answer | None]:
        """Make the move if it is provably right. None where it is no answer at all."""
        game, flagging = self.game, move.kind in ("flag", "cycle")
        if self.solved or not (game.at(move.square) == "." if flagging else game.targets(move)):
            return None
        # Every flag here is right, so a chord that opens anything is provably safe.
        if move.kind not in ("chord", "sweep"):
            certain = yield from certain_job(game.position(), game.mines)
            if move.square not in (certain.mines if flagging else certain.safe):
                return Answer(None, (yield from self._refusal_job(move.square)))
        return Answer(game.play(move))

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
