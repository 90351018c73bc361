"""A learner at one board of a lesson. It is the controller's referee, and follows the steps."""

from dataclasses import replace

from minewise.base.i18n import tr
from minewise.base.jobs import Job
from minewise.coach.judge import PROOF_ONLY, Judgement, judge_job
from minewise.coach.lessons import goals, guidance, replies
from minewise.coach.lessons.goals import CONTROL_GOALS, is_met, useful_moves
from minewise.coach.lessons.model import Board, LessonStep
from minewise.coach.lessons.replies import Reply
from minewise.coach.provable import Provable, proof_job, squares_showing
from minewise.engine.game import Game, Step
from minewise.engine.grid import Setup, Square
from minewise.engine.moves import Move
from minewise.session.controller import Controller, Outcome, Ruling
from minewise.session.session import Session
from minewise.session.stopwatch import Clock
from minewise.solver.explanation import Page
from minewise.solver.noguess import no_guess_job


def start_job(board: Board, clock: Clock = float) -> Job["Attempt"]:
    """Raises NoBoard where a deal cannot be made."""
    start = board.start
    if isinstance(start, Setup):
        return Attempt(board, Session(start, clock))
    if start.opening is None:
        return Attempt(board, Session(start.board, clock))
    layout = yield from no_guess_job(start.board, start.opening)
    opened = Game.from_layout(layout)
    opened.reveal(*start.opening)
    return Attempt(board, Session(Setup(tuple(layout), tuple(opened.position())), clock))


class Attempt:
    def __init__(self, board: Board, session: Session) -> None:
        self.board, self.game = board, session.game
        self.controller = Controller(session, referee=self)
        self.step_index = 0
        self.slips: set[Move] = set()  # Mistakes, guesses, and moves that a hint explained.
        self.reply: Reply | None = None
        self._mistaken: Square | None = None  # Where a mistake is showing its consequence.
        self._passes = False  # Whether the move that was ruled to stand ends the step by itself.
        self._afterwards: Reply | None = None
        self._steps_around: list[tuple[int, int]] = []  # For each move, the step before and after it.
        self._undo_floor = 0  # Undo never goes back to a control that was already practised.
        self._nudged: set[int] = set()
        self._proof = Provable()
        self._given = frozenset(squares_showing(self.game, "F"))
        # A board whose flags are all right gives them as known mines.
        self._vouched = self._given if all(map(self._holds_mine, self._given)) else frozenset()
        self._numbers: tuple[int, frozenset[Square]] = -1, frozenset()  # Those open as a step began.
        self._advance()

    @property
    def finished(self) -> bool:
        return self.step_index == len(self.board.steps)

    @property
    def step(self) -> LessonStep:
        return self.board.steps[min(self.step_index, len(self.board.steps) - 1)]

    @property
    def on_closing_words(self) -> bool:
        """Only a last step to read is left, and there is no par to report on."""
        last = self.step_index == len(self.board.steps) - 1
        return last and self.step.goal == "next" and not self.board.par

    @property
    def over_par(self) -> bool:
        return 0 < len(self.board.par) < self.game.moves_made

    @property
    def instruction(self) -> Page:
        return guidance.instruction(self.step, self.game, len(self.board.par), self._numbers[1])

    def rule_job(self, move: Move) -> Job[Ruling]:
        game, step = self.game, self.step
        # Pressing a mistake's square again is the learner taking it back, not making it twice.
        again, self._mistaken = self._mistaken == move.square, None
        if again or self.finished:
            return Ruling("refused")
        if move.kind == "cycle":  # Lessons have no question marks.
            move = move._replace(kind="flag")
        if move == goals.demonstration(step):
            self._pass_step()
            return Ruling("tried", move=move, all_mines=True)
        if step.guess or not self._proof.backs(move, game) or goals.tool_of(move) not in step.tools:
            yield from self.proof_job()
        judgement = yield from judge_job(game, move, self._proof)
        if judgement is None:
            return self._refuse(replies.why_nothing_happened(move, game, step) or self.reply)
        if proved := PROOF_ONLY.allows(judgement):
            step = self._skip_reading()
        if step.goal in CONTROL_GOALS or step.demo:
            return self._refuse(Reply(guidance.plain_hint(step).pages))
        if self._lifts_own_flag(move):
            return self._allow(move)
        if goals.tool_of(move) not in step.tools and useful_moves(step, game, self._proof):
            aside = replies.right_with_other_tool(step)
            return self._allow(move, reply=aside) if proved else self._refuse(replies.wrong_tool(step))
        if proved:
            passes = step.goal == "move" and not (step.guess and move.kind == "flag")
            return self._allow(move, passes=passes, reply=replies.also_right(move, step, game))
        return (yield from self._doubt_job(move, judgement))

    def moved(self, step: Step) -> None:
        before = self.step_index
        self.step_index += self._passes
        if step.laid:
            self._proof = Provable()
        self._advance()
        self._steps_around[self.game.moves_made - 1 :] = [(before, self.step_index)]
        if self.step_index == before or (self._afterwards and self._afterwards.mood == "unlucky"):
            self.reply = self._afterwards

    def take_back(self) -> None:
        """End the showing of a consequence. The reply stays."""
        self._mistaken = None
        self.game.take_back()

    def hint_job(self) -> Job[Outcome | None]:
        """One press of Hint: where to look, then each page of the reason, then the move."""
        self.take_back()
        reply, index = self.reply, self.step_index
        if self.finished:
            return None
        if reply and not reply.last:
            if reply.move and not any(step.goal == "hint" for step in self.board.steps):
                self.slips.add(reply.move)
            self.reply = reply.turned()
        elif not reply or reply.mood != "hint":
            self.reply = yield from self._new_hint_job()
        elif reply.move is None:
            return self.use(self.step.goal)
        else:
            outcome = yield from self.controller.apply_job(reply.move)
            if self.step_index == index and self.step.goal == "hint":
                self._pass_step()
            return outcome
        return None

    def use(self, control: str) -> Outcome | None:
        """Undo, redo or restart, or note that the learner pressed Next, scrolled or zoomed."""
        game, index, outcome = self.game, self.step_index, None
        asked = not self.finished and self.step.goal == control
        if control not in ("undo", "redo", "restart") and not asked:
            return None
        # Undo has nothing more to do for a move that was about to be taken back.
        undone = control == "undo" and game.on_trial and not asked
        self.take_back()
        if undone:
            return None
        if control == "undo" and game.can_undo:
            outcome = self.controller.undo()
            index = max(self._steps_around[game.moves_made][0], self._undo_floor)
        elif control == "redo" and game.can_redo:
            index = max(self._steps_around[game.moves_made][1], index)
            outcome = self.controller.redo()
        elif control == "restart":
            game.rewind()
            index = self._undo_floor = 0
        self._proof = Provable()
        if asked:
            self._pass_step()
        else:
            self.step_index = index
            self._advance()
        return outcome

    def proof_job(self) -> Job[Provable]:
        """Later moves only add to what is known, so the proof is kept for judging them at once."""
        known = frozenset(square for square in self._vouched if self.game.at(square) == "F")
        self._proof = yield from proof_job(self.game, known)
        return self._proof

    def _doubt_job(self, move: Move, judgement: Judgement) -> Job[Ruling]:
        game, step, proof = self.game, self.step, self._proof
        if game.layout is None:
            return self._refuse(Reply.note(tr("There are no numbers to go on yet. Open any square first.")))
        if judgement.quality == "refuted":
            return self._mistake(move, (yield from replies.mistake_job(move, judgement, game, proof, step)))
        in_order = step.guess or not useful_moves(step, game, proof)
        if in_order and not proof.safe and game.at(move.square) == "F":  # The flag may hide the best guess.
            return self._allow(move)
        if in_order and move.kind == "reveal" and goals.tolerance(step, judgement).allows(judgement):
            if not self._holds_mine(move.square):
                return self._allow(move, passes=step.goal == "move" or (step.guess and step.goal != "win"))
            self._vouched |= {move.square}
            return self._allow(move._replace(kind="flag"), reply=replies.bad_luck(judgement))
        forced = in_order and not proof.safe
        hint = None if forced else (yield from guidance.easiest_job(step, game, proof, move.square))
        return self._mistake(move, replies.guess(move, judgement, game, hint.page if hint else None, step))

    def _new_hint_job(self) -> Job[Reply]:
        game, step = self.game, self.step
        if step.goal in CONTROL_GOALS or step.demo:
            return guidance.plain_hint(step)
        proof = yield from self.proof_job()
        hint = yield from guidance.certain_hint_job(step, self.board.par, game, proof)
        hint = hint or (yield from guidance.guess_hint_job(step, game, proof))
        if step.hint and self.step_index not in self._nudged:
            self._nudged.add(self.step_index)
            hint = replace(hint, pages=(Page.plain(str(step.hint), *hint.page.marks), *hint.pages[1:]))
        return hint

    def _skip_reading(self) -> LessonStep:
        """A learner who already sees a right move need not press Next first."""
        ahead = next((step for step in self.board.steps[self.step_index :] if step.goal != "next"), self.step)
        if ahead.goal not in CONTROL_GOALS and not ahead.demo and not is_met(ahead, self.game):
            while self.step is not ahead:
                self._pass_step()
        return self.step

    def _holds_mine(self, square: Square) -> bool:
        return bool(self.game.layout and self.game.layout[square[0]][square[1]] == "*")

    def _lifts_own_flag(self, move: Move) -> bool:
        others = self._given | self._vouched
        return move.kind == "flag" and self.game.at(move.square) == "F" and move.square not in others

    def _allow(self, move: Move, *, passes: bool = False, reply: Reply | None = None) -> Ruling:
        self._passes, self._afterwards = passes, reply
        return Ruling(move=move)

    def _refuse(self, reply: Reply | None) -> Ruling:
        self.reply = reply
        return Ruling("refused")

    def _mistake(self, move: Move, reply: Reply) -> Ruling:
        self.slips.add(move)
        self.reply, self._mistaken = reply, move.square
        return Ruling("tried", move=move)

    def _pass_step(self) -> None:
        self.step_index += 1
        self._undo_floor = min(self.step_index, len(self.board.steps) - 1)
        self._advance()

    def _advance(self) -> None:
        self.reply = None
        while not self.finished and is_met(self.step, self.game):
            self.step_index += 1
        if self._numbers[0] != self.step_index:
            self._numbers = self.step_index, frozenset(squares_showing(self.game, "012345678"))
