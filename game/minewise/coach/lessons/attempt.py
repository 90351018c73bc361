"""A learner at one board of a lesson. It is the controller's referee.

A guided board takes every mistake back. A real game lets every move stand. A test judges as a guided
board does, but a miss costs a life, and ends a puzzle.
"""

from dataclasses import replace
from typing import Literal

from minewise.base.i18n import tr
from minewise.base.jobs import Job, finish
from minewise.coach.judge.moves import PROOF_ONLY, REVIEW, Judgement, judge_job
from minewise.coach.judge.provable import (
    Provable,
    flagged_only,
    holds_mine,
    proof_job,
    squares_showing,
    targets,
)
from minewise.coach.lessons import goals, guidance, replies
from minewise.coach.lessons.goals import CONTROL_GOALS, useful_moves
from minewise.coach.lessons.model import Board, FreshGame, LessonStep
from minewise.coach.lessons.replies import Reply
from minewise.coach.lessons.steps import Steps
from minewise.coach.lessons.terms import Terms
from minewise.coach.puzzles.dealer import ideas_of
from minewise.engine.game import Step
from minewise.engine.grid import Square
from minewise.engine.moves import Move
from minewise.session.controller import Controller, Outcome, Redo, Ruling, Undo
from minewise.session.figures import figures_of
from minewise.session.session import Session
from minewise.skills import GUESS
from minewise.solver.errors import NoBoard
from minewise.solver.explanation import Page

# Why a board has to be replaced by a new one.
Failure = Literal["lost", "wasteful", "missed"]


class Attempt:
    def __init__(self, board: Board, session: Session, terms: Terms) -> None:
        self.board, self.game, self.terms = board, session.game, terms
        self.controller = Controller(session, terms.keeper, self)
        self.steps = Steps(board.steps, self.game)
        self.presses: list[str] = []  # Made again in order, they rebuild the attempt.
        self.slips: set[Move] = set()  # Mistakes, guesses, and moves that a hint explained.
        self.misses: dict[Square | None, str] = {}  # In a test: the skill that each life was lost on.
        self.failure: Failure | None = None
        self.reply: Reply | None = None
        self._ideas = ideas_of(terms.known)
        self._echo: Square | None = None  # Where a second press would only undo or repeat the first.
        self._passes = False  # Whether the move that was ruled to stand ends the step by itself.
        self._afterwards: Reply | None = None
        self._picture: tuple[int, Page] | None = None  # For the step of that index.
        self._nudged: set[int] = set()
        self._proof = Provable()
        self._given = frozenset(squares_showing(self.game, "F"))
        # A board whose flags are all right gives them as known mines.
        self._vouched = self._given if all(holds_mine(self.game, at) for at in self._given) else frozenset()

    @property
    def finished(self) -> bool:
        return self.steps.finished and not self.failure

    @property
    def over(self) -> bool:
        return self.steps.finished or bool(self.failure)

    @property
    def step(self) -> LessonStep:
        return self.steps.current

    @property
    def whole_game(self) -> bool:
        return isinstance(self.board.start, FreshGame)

    @property
    def real(self) -> bool:
        return self.whole_game and not self.terms.test

    @property
    def over_par(self) -> bool:
        return 0 < len(self.board.par) < self.game.moves_made

    @property
    def efficiency(self) -> int:
        """As a percentage."""
        replay = self.controller.session.replay()
        return round(100 * (figures_of(replay).efficiency or 0)) if replay else 0

    @property
    def instruction(self) -> Page:
        page = guidance.instruction(self.step, self.game, len(self.board.par), self.steps.numbers)
        if self._picture and self._picture[0] == self.steps.index:
            return replace(page, marks=self._picture[1].marks, dim=True)
        return page

    @property
    def known_position(self) -> list[str]:
        """The numbers, and only the flags that the board vouches for."""
        return flagged_only(self.game, [at for at in self._vouched if self.game.at(at) == "F"])

    def offers(self, control: str) -> bool:
        """A test has no hints or undo, and a real game no undo, unless a step asks for them."""
        if any(step.goal == control for step in self.board.steps):
            return True
        if control in ("undo", "redo", "restart"):
            return not (self.terms.test or self.real)
        if control == "odds":
            return self.real
        return control != "hint" or not self.terms.test

    # Moves.

    def rule_job(self, move: Move) -> Job[Ruling]:
        self.presses.append(" ".join(map(str, move)))
        echo, self._echo = self._echo == move.square, None
        if echo or self.over:
            return Ruling("refused")
        if self.whole_game and (self.real or self.game.layout is None or move.flagging):
            return (yield from self._unjudged_job(move))
        return (yield from self._judged_job(move._replace(kind="flag") if move.kind == "cycle" else move))

    def moved(self, step: Step) -> None:
        before, start = self.steps.index, self.board.start
        if step.laid:
            self._proof = Provable()
        wasteful = (
            isinstance(start, FreshGame) and self.game.status == "won" and self.efficiency < start.efficiency
        )
        if wasteful or (step.exploded and not self._passes):
            self.failure, self.reply = "wasteful" if wasteful else "lost", None
            return
        self.steps.moved(passes=self._passes)
        stays = self.steps.index == before
        self.reply = (
            self._afterwards if stays or (self._afterwards and self._afterwards.mood == "unlucky") else None
        )
        if not stays and step.move.kind == "flag":  # A double tap must not take back what met the goal.
            self._echo = step.move.square
        if self.terms.test and self.over_par:
            self._miss(None, self.board.topic)
            self.failure, self.reply = "missed", None

    def _unjudged_job(self, move: Move) -> Job[Ruling]:
        game, start, opened = self.game, self.board.start, targets(move, self.game)
        assert isinstance(start, FreshGame)
        if game.needs_mines(move):
            self.controller.dealing = True
            try:
                return self._allow(move)._replace(layout=(yield from self.terms.deal_job(start, move.square)))
            except NoBoard:
                return self._refuse(Reply.note(tr("No board was found from that square. Try another.")))
            finally:
                self.controller.dealing = False
        excused = False  # Whether the step is done even though the game is lost.
        if any(holds_mine(game, at) for at in opened):
            judgement = (yield from judge_job(game, move)) if start.ordinary else None
            reviewed = any(step.goal == "review" for step in self.board.steps)
            excused = reviewed or bool(judgement and REVIEW.allows(judgement))
        return self._allow(move, passes=excused)

    def _judged_job(self, move: Move) -> Job[Ruling]:
        game, step = self.game, self.step
        if move == goals.demonstration(step):
            self._pass_step()
            return Ruling("tried", move=move, all_mines=True)
        if step.guess or not self._proof.backs(move, game) or goals.tool_of(move) not in step.tools:
            yield from self.proof_job()
        judgement = yield from judge_job(game, move, self._proof)
        if judgement is None:
            return self._refuse(replies.why_nothing_happened(move, game, step) or self.reply)
        if proved := PROOF_ONLY.allows(judgement):
            self.steps.skip_reading()
            step = self.step
        if step.goal in CONTROL_GOALS or step.demo:
            return self._refuse(Reply(guidance.plain_hint(step).pages))
        if move.kind == "flag" and game.at(move.square) == "F":
            if any(past.goal == "flag" and move.square in past.squares for past in self.steps.behind):
                return self._refuse(Reply.note(tr("That flag is on a known mine, so it stays.")))
            if move.square not in self._given | self._vouched:
                return self._allow(move)
        if goals.tool_of(move) not in step.tools and useful_moves(step, game, self._proof):
            aside = (
                None if step.goal == "move" and move.kind == "flag" else replies.right_with_other_tool(step)
            )
            return self._allow(move, reply=aside) if proved else self._refuse(replies.wrong_tool(step))
        if proved:
            passes = step.goal == "move" and not (step.guess and move.kind == "flag")
            return self._allow(move, passes=passes, reply=replies.also_right(move, step, game))
        return (yield from self._doubt_job(move, judgement))

    def _doubt_job(self, move: Move, judgement: Judgement) -> Job[Ruling]:
        game, step, proof = self.game, self.step, self._proof
        if game.layout is None:
            return self._refuse(Reply.note(tr("There are no numbers to go on yet. Open any square first.")))
        in_order = step.guess or not useful_moves(step, game, proof)
        forced, refuted = in_order and not proof.safe, judgement.quality == "refuted"
        if forced and not refuted and game.at(move.square) == "F":  # The flag may hide the best guess.
            return self._allow(move)
        if in_order and move.kind == "reveal" and goals.tolerance(step, judgement).allows(judgement):
            passes = step.goal == "move" or (step.guess and step.goal != "win")
            if not holds_mine(game, move.square):
                return self._allow(move, passes=passes)
            self._vouched |= {move.square}
            ends = passes and bool(self.board.topic)  # A puzzle asks for one good guess, and has had it.
            return self._allow(move._replace(kind="flag"), passes=ends, reply=replies.bad_luck(judgement))
        self.slips.add(move)
        self._echo, square = move.square, judgement.square or move.square
        reason = (yield from replies.reason_job(game, proof, square, self._ideas)) if refuted else None
        self.reply = replies.mistake(move, square, reason, game, proof, step) if refuted else None
        way = (
            None if forced else (yield from guidance.easiest_job(step, game, proof, move.square, self._ideas))
        )
        if self.terms.test:
            self._miss(
                move.square, self.board.topic or (reason and reason.pattern) or (way and way.pattern) or ""
            )
            self.failure = "missed" if self.board.topic or len(self.misses) >= self.terms.lives else None
            if not (self.reply or forced):
                self.reply = replies.unproved_in_a_test(move, way if self.failure else None)
                return Ruling("refused")  # Its number would help with the rest.
        figures = step.guess or GUESS in self.terms.known
        self.reply = self.reply or replies.guess(
            move, judgement, game, way.page if way else None, step, figures=figures
        )
        return Ruling("tried", move=move)

    # Other presses.

    def press_job(self, control: str) -> Job[Outcome | None]:
        """Hint, Why?, Undo, Redo, Restart, "back" to end a consequence, or what a step asks for."""
        if not self.offers(control):
            return None
        self.presses.append(control)
        if control == "why" and (reply := self.reply):
            self.game.take_back()
            more = replace(reply, pages=reply.pages + reply.proof, proof=())
            self.reply = reply if more.last else more.turned()
        elif control == "back":
            self._echo = None
            self.game.take_back()
        elif control == "hint":
            return (yield from self._hint_job())
        else:
            return self._use(control)
        return None

    def picture_job(self) -> Job[None]:
        """Work out the solver's picture, for a step that asks for one."""
        if (square := self.step.picture) and not self.game.finished:
            reason = yield from replies.reason_job(self.game, (yield from self.proof_job()), square, None)
            self._picture = (self.steps.index, reason.picture) if reason else None

    def proof_job(self) -> Job[Provable]:
        """Later moves only add to what is known, so the proof is kept for judging them at once."""
        known = frozenset(square for square in self._vouched if self.game.at(square) == "F")
        self._proof = yield from proof_job(self.game, known)
        return self._proof

    def _hint_job(self) -> Job[Outcome | None]:
        """Where to look, then why, then the move."""
        self._echo = None
        self.game.take_back()
        reply, index = self.reply, self.steps.index
        if self.over:
            return None
        if not reply or (reply.mood != "hint" and reply.last):
            self.reply = yield from self._new_hint_job()
        elif not reply.last:
            if reply.move and not any(step.goal == "hint" for step in self.board.steps):
                self.slips.add(reply.move)
            self.reply = reply.turned()
        elif reply.move is None:
            return self._use(self.step.goal)
        else:
            outcome = yield from self.controller.turn_job(reply.move)
            self.presses.pop()  # The press of Hint makes the move again.
            self._echo = None
            if self.steps.index == index and self.step.goal == "hint":
                self._pass_step()
            return outcome
        return None

    def _new_hint_job(self) -> Job[Reply]:
        game, step = self.game, self.step
        if step.goal in CONTROL_GOALS or step.demo:
            return guidance.plain_hint(step)
        proof = yield from self.proof_job()
        hint = yield from guidance.certain_hint_job(step, self.board.par, game, proof, self._ideas)
        hint = hint or (yield from guidance.guess_hint_job(step, game, proof))
        if step.hint and self.steps.index not in self._nudged:
            self._nudged.add(self.steps.index)
            hint = replace(hint, pages=(Page.plain(str(step.hint), *hint.page.marks), *hint.pages[1:]))
        return hint

    def _use(self, control: str) -> Outcome | None:
        game, outcome = self.game, None
        asked = not self.over and self.step.goal == control
        if self.failure or (control not in ("undo", "redo", "restart") and not asked):
            return None
        # Undo has nothing more to do for a move that was about to be taken back.
        undone = control == "undo" and game.on_trial and not asked
        self._echo = None
        game.take_back()
        if undone:
            return None
        follow = None
        if control == "undo" and game.can_undo:
            outcome, follow = finish(self.controller.turn_job(Undo())), self.steps.undone
        elif control == "redo" and game.can_redo:
            outcome, follow = finish(self.controller.turn_job(Redo())), self.steps.redone
        elif control == "restart":
            game.rewind()
            follow = self.steps.restarted
        self._proof, self.reply = Provable(), None
        if asked:
            self.steps.pass_one()
        elif follow:
            follow()
        return outcome

    def _miss(self, square: Square | None, skill: str) -> None:
        self.misses.setdefault(square, skill)

    def _allow(self, move: Move, *, passes: bool = False, reply: Reply | None = None) -> Ruling:
        self._passes, self._afterwards = passes, reply
        return Ruling(move=move)

    def _refuse(self, reply: Reply | None) -> Ruling:
        self.reply = reply
        return Ruling("refused")

    def _pass_step(self) -> None:
        self.steps.pass_one()
        self.reply = None
