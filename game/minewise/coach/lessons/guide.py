"""A lesson's answer to its controls: which are allowed, what Hint does next, and what the board shows."""

from dataclasses import replace

from minewise.base.i18n import tr
from minewise.base.jobs import Job
from minewise.coach.judge.provable import Provable
from minewise.coach.lessons import hints
from minewise.coach.lessons.attempt import Attempt
from minewise.coach.lessons.replies import Reply, reason_job
from minewise.engine.moves import Move
from minewise.session.aids import Pencil
from minewise.session.controller import Guidance, Hinted, Outcome, Turn, Undo, Use
from minewise.solver.explanation import Span


class LessonGuide:
    def __init__(self, attempt: Attempt) -> None:
        self._attempt = attempt
        self._began_on = 0  # The present turn began on the step with this index.
        self._nudged: set[int] = set()  # The author's hint has been given for these steps.

    def admit(self, turn: Turn) -> Turn | None:
        attempt = self._attempt
        self._began_on = attempt.steps.index
        unmet = attempt.goal.unmet(attempt.game)
        attempt.saw_it = type(turn) is Move and self._is_foreseen(turn)
        # The move that the step asks for is never taken for a double tap.
        if type(turn) is not Move or (turn.kind == attempt.goal.tool and turn.square in unmet):
            attempt.double_tap = None
        if isinstance(turn, Move):
            return turn
        if turn == Use("hint") and attempt.reply and not attempt.reply.last:
            return Use("more")  # Even in a test, Hint moves on through the beats that explain a mistake.
        if not attempt.offers(turn.control) or (attempt.failure and not isinstance(turn, Use)):
            return None
        if turn == Use("hint"):
            return self._next_of_hint()
        if turn == Undo() and attempt.game.on_trial and not attempt.asks_for("undo"):
            return Use("back")  # Taking back the tried move is all that this Undo has to do.
        return turn

    def follow_job(self, turn: Turn, outcome: Outcome, pencil: Pencil | None) -> Job[None]:
        attempt, steps = self._attempt, self._attempt.steps
        if isinstance(turn, Use):
            yield from self._use_job(turn.control)
        elif isinstance(turn, Hinted):
            attempt.double_tap = None
        if outcome.kind == "no-board":
            attempt.reply = Reply.note(tr("No board was found from that square. Try another."))
        elif outcome.kind in ("undone", "redone", "restarted", "supposed"):
            attempt.proof, attempt.reply = Provable(), None
        if steps.index == self._began_on and not attempt.over and attempt.goal.met_by_turn(turn, pencil):
            attempt.pass_step()
        else:
            steps.retrace(outcome)
        if steps.index != self._began_on or attempt.over:
            attempt.what_if = False
        attempt.saw_it &= outcome.kind == "moved" and not attempt.game.finished

    def guidance_job(self) -> Job[Guidance]:
        attempt, game = self._attempt, self._attempt.game
        for index in attempt.steps.passage:
            square = attempt.board.steps[index].picture
            if square and index not in attempt.pictures and not (game.finished or game.at(square).isdigit()):
                reason = yield from reason_job(game, (yield from attempt.proof_job()), square, None)
                attempt.pictures[index] = reason.beats if reason else ()
        odds = attempt.odds_asked or (attempt.step.odds and not attempt.over)
        return Guidance(attempt.telling, odds, attempt.what_if)

    def _is_foreseen(self, move: Move) -> bool:
        """Whether the player has made the certain move that a hint or the instruction is leading to."""
        attempt, reply = self._attempt, self._attempt.reply
        goal = attempt.board.steps[attempt.steps.passage[-1]].goal
        if goal.guess or attempt.over:
            return False
        if reply:
            return reply.mood == "hint" and (move == reply.move or reply.proves(move, [move.square]))
        return move.square in goal.squares and not attempt.instruction.last

    def _next_of_hint(self) -> Turn | None:
        """Choose what Hint does next. Its presses say where to look, then why, and then make the move."""
        attempt, reply = self._attempt, self._attempt.reply
        if attempt.over:
            return Use("back")
        if not reply and attempt.goal.skippable:
            return Use("more" if attempt.mid_step else "next")
        if not reply or reply.mood != "hint":
            return Use("new-hint")
        return Hinted(*reply.move) if reply.move else attempt.goal.turn

    def _use_job(self, control: str) -> Job[None]:
        attempt = self._attempt
        if control == "new-hint" and not attempt.over:
            attempt.reply = yield from self._hint_job()
        elif control in ("more", "previous"):
            self._turn_beat(1 if control == "more" else -1)
        elif control == "dismiss":
            attempt.reply = None
        elif control == "odds":
            attempt.odds_asked = not attempt.odds_asked
        elif control == "pencil" and not attempt.over:
            attempt.what_if, attempt.reply = not attempt.what_if, None
        elif control == "next":
            attempt.closed = attempt.over

    def _turn_beat(self, by: int) -> None:
        attempt, reply = self._attempt, self._attempt.reply
        if reply:
            if reply.move and by > 0 and not attempt.board.invites_hints:
                attempt.stumbles.add(reply.move)
            attempt.reply = reply.turned(by) if 0 <= reply.place + by < len(reply.beats) else reply
        elif attempt.mid_step if by > 0 else not attempt.over and attempt.instruction.place:
            attempt.steps.beat += by

    def _hint_job(self) -> Job[Reply]:
        attempt, game, step = self._attempt, self._attempt.game, self._attempt.step
        if step.goal.turn:
            return hints.plain_hint(step)
        proof = yield from attempt.proof_job()
        hint = yield from hints.certain_hint_job(step, attempt.board.par, game, proof, attempt.context.ideas)
        if not hint and attempt.session.fair:
            return Reply.note(tr("Nothing can be proved, so any guess will do."), mood="hint")
        hint = hint or (yield from hints.guess_hint_job(step.goal, game, proof))
        if step.hint and attempt.steps.index not in self._nudged:
            self._nudged.add(attempt.steps.index)
            nudge = replace(hint.beat, spans=(Span(str(step.hint)),), aloud="")
            hint = replace(hint, beats=(nudge, *hint.beats[1:]))
        return hint
