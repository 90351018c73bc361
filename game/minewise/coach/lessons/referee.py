"""What becomes of each move in a lesson.

A guided board takes every mistake back. A real game lets every move stand. A test judges as a guided
board does, but a miss costs a life, and ends a puzzle.
"""

from minewise.base.i18n import tr
from minewise.base.jobs import Job
from minewise.coach.judge.moves import LESSON, PROOF_ONLY, REVIEW, Judgement, judge_job
from minewise.coach.judge.provable import Provable, holds_mine, targets
from minewise.coach.lessons import hints, replies
from minewise.coach.lessons.attempt import Attempt
from minewise.coach.lessons.goals import Goal
from minewise.coach.lessons.model import FreshGame
from minewise.coach.lessons.replies import Reply
from minewise.engine.game import Step
from minewise.engine.moves import Move
from minewise.session.controller import Ruling
from minewise.skills import GUESS


def is_good_guess(goal: Goal, judgement: Judgement) -> bool:
    """Whether a guess passes. The safest square does, unless the goal names other squares to find."""
    unnamed = goal.guess and goal.squares and judgement.square not in goal.squares
    return (REVIEW if unnamed else LESSON).allows(judgement)


class LessonReferee:
    def __init__(self, attempt: Attempt) -> None:
        self._attempt, self._game = attempt, attempt.game
        self._passes = False  # True means that the allowed move ends the step by itself.
        self._afterwards: Reply | None = None  # The coach says this once the allowed move is made.

    def rule_job(self, move: Move) -> Job[Ruling]:
        attempt, start = self._attempt, self._attempt.board.start
        repeated, attempt.double_tap = attempt.double_tap == move.square, None
        if repeated or attempt.over:
            return Ruling("refused")
        if isinstance(start, FreshGame) and (attempt.real or self._game.layout is None or move.flagging):
            return (yield from self._unjudged_job(move, start))
        return (yield from self._judged_job(move._replace(kind="flag") if move.kind == "cycle" else move))

    def moved(self, change: Step) -> None:
        attempt, start = self._attempt, self._attempt.board.start
        if change.laid:
            attempt.proof = Provable()
        won_game = isinstance(start, FreshGame) and self._game.status == "won" and start
        wasteful = won_game and attempt.efficiency < won_game.efficiency
        if wasteful or (change.exploded and not self._passes):
            attempt.failure, attempt.reply = "wasteful" if wasteful else "lost", None
            return
        before, attempt.reply = attempt.steps.index, self._afterwards
        attempt.steps.moved(passes=self._passes)
        if attempt.steps.index != before:
            if attempt.reply and attempt.reply.mood != "unlucky":  # The reply was about the finished step.
                attempt.reply = None
            if change.move.kind == "flag":  # A double tap must not take back what met the goal.
                attempt.double_tap = change.move.square
        if attempt.context.test and attempt.over_par:
            attempt.misses.setdefault(None, attempt.board.skill)
            attempt.failure, attempt.reply = "missed", None

    def _unjudged_job(self, move: Move, start: FreshGame) -> Job[Ruling]:
        """Let a move stand. A loss still ends the step if it was bad luck, or is there to be reviewed."""
        attempt, game = self._attempt, self._game
        if game.needs_mines(move):
            return self._allow(move)._replace(deal=attempt.context.deal_job(start, move.square))
        if attempt.session.fair or not any(holds_mine(game, square) for square in targets(move, game)):
            return self._allow(move)
        judgement = (yield from judge_job(game, move)) if start.ordinary else None
        bad_luck = bool(judgement and REVIEW.allows(judgement))
        return self._allow(move, passes=bad_luck or attempt.board.teaches("review"))

    def _judged_job(self, move: Move) -> Job[Ruling]:
        attempt, game, step = self._attempt, self._game, self._attempt.step
        tool = "reveal" if move.kind == "sweep" else move.kind
        if move == step.goal.turn:  # A demonstration needs no proof.
            attempt.pass_step()
            return Ruling("tried", move=move, all_mines=True)
        if step.goal.guess or not attempt.proof.backs(move, game) or tool not in step.tools:
            yield from attempt.proof_job()
        judgement = yield from judge_job(game, move, attempt.proof)
        if judgement is None:
            return self._refuse(replies.why_nothing_happened(move, game, step) or attempt.reply)
        if proved := PROOF_ONLY.allows(judgement):
            attempt.steps.skip_reading()
        step, goal = attempt.step, attempt.goal
        if goal.turn:
            return self._refuse(Reply(hints.plain_hint(step).beats))
        if move.kind == "flag" and game.at(move.square) == "F":
            if any(past.goal.keeps_flag_on(move.square) for past in attempt.steps.behind):
                return self._refuse(Reply.note(tr("That flag is on a known mine, so it stays.")))
            if move.square not in attempt.given_flags | attempt.known_mines:
                return self._allow(move)
        if tool not in step.tools and step.useful_moves(game, attempt.proof):
            if not proved:
                return self._refuse(replies.wrong_tool(step))
            welcome = goal.welcomes_flags and move.kind == "flag"
            return self._allow(move, reply=None if welcome else replies.right_with_other_tool(step))
        if proved:
            reply = replies.also_right() if goal.is_detour(move, game) else None
            return self._allow(move, passes=goal.met_by_move(move, proved=True), reply=reply)
        return (yield from self._unproved_job(move, judgement))

    def _unproved_job(self, move: Move, judgement: Judgement) -> Job[Ruling]:
        """Accept a good guess where one is called for. Any other unproved move is a stumble."""
        attempt, game, goal = self._attempt, self._game, self._attempt.goal
        if game.layout is None:
            return self._refuse(Reply.note(tr("There are no numbers to go on yet. Reveal any square first.")))
        may_guess = goal.guess or not attempt.step.useful_moves(game, attempt.proof)
        forced = may_guess and not attempt.proof.safe
        if forced and judgement.quality != "refuted" and game.at(move.square) == "F":
            return self._allow(move)  # The flag may hide the best guess.
        if not (may_guess and move.kind == "reveal" and is_good_guess(goal, judgement)):
            return (yield from self._stumble_job(move, judgement, forced=forced))
        passes = goal.met_by_move(move, proved=False)
        if not holds_mine(game, move.square):
            return self._allow(move, passes=passes)
        attempt.known_mines |= {move.square}
        ends = passes and bool(attempt.board.skill)  # A puzzle asks for one good guess, and has had it.
        return self._allow(move._replace(kind="flag"), passes=ends, reply=replies.bad_luck(judgement))

    def _stumble_job(self, move: Move, judgement: Judgement, *, forced: bool) -> Job[Ruling]:
        """Explain a wrong move, and point to the easiest right one unless a guess was `forced`."""
        attempt, game, step, context = self._attempt, self._game, self._attempt.step, self._attempt.context
        square, proof, refuted = (
            judgement.square or move.square,
            attempt.proof,
            judgement.quality == "refuted",
        )
        reason = (yield from replies.reason_job(game, proof, square, context.ideas)) if refuted else None
        way = (
            None if forced else (yield from hints.easiest_job(step, game, proof, move.square, context.ideas))
        )
        attempt.stumbles.add(move)
        attempt.double_tap = move.square
        mistake = replies.mistake(move, square, reason, game, step) if refuted else None
        if context.test:
            skill = attempt.board.skill or (reason and reason.pattern) or (way and way.pattern) or ""
            attempt.misses.setdefault(move.square, skill)
            if attempt.board.skill or len(attempt.misses) >= context.lives:
                attempt.failure = "missed"
            if not (mistake or forced):  # The square is not shown, since its number would help with the rest.
                return self._refuse(replies.unproved_in_a_test(move, way if attempt.failure else None))
        figures = step.goal.guess or GUESS in context.known
        look = way.beat if way else None
        attempt.reply = mistake or replies.guess(move, judgement, game, look, step, figures=figures)
        return Ruling("tried", move=move)

    def _allow(self, move: Move, *, passes: bool = False, reply: Reply | None = None) -> Ruling:
        self._passes, self._afterwards = passes, reply
        return Ruling(move=move)

    def _refuse(self, reply: Reply | None) -> Ruling:
        self._attempt.reply = reply
        return Ruling("refused")
