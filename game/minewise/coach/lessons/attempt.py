"""A learner at one board of a lesson. Every move is judged before it may stay."""

from dataclasses import replace

from minewise.base.i18n import tr
from minewise.base.jobs import Job
from minewise.coach.chances import Chances
from minewise.coach.lessons import guidance, replies
from minewise.coach.lessons.goals import CONTROL_GOALS, demonstration, is_met, unmet_squares, useful_moves
from minewise.coach.lessons.model import Board, Deal, LessonStep
from minewise.coach.lessons.proof import Provable, chances_job, proof_job, squares_showing
from minewise.coach.lessons.replies import Reply
from minewise.engine.deal import deal_ordinary
from minewise.engine.game import COVERED, MINE, Game, Step
from minewise.engine.grid import Setup, Square
from minewise.engine.moves import Move
from minewise.solver.errors import NoBoard
from minewise.solver.explanation import Page
from minewise.solver.noguess import no_guess_job


def start_job(board: Board) -> Job["Attempt"]:
    """Raises NoBoard where a deal cannot be made."""
    start = board.start
    if isinstance(start, Setup):
        return Attempt(board, Game.from_setup(start))
    level = start.board.level
    if start.opening is None:
        return Attempt(board, Game(level.rows, level.cols, level.mines))
    layout = yield from no_guess_job(start.board, start.opening)
    opened = Game.from_layout(layout)
    opened.reveal(*start.opening)
    return Attempt(board, Game.from_setup(Setup(tuple(layout), tuple(opened.position()))))


class Attempt:
    def __init__(self, board: Board, game: Game) -> None:
        self.board, self.game = board, game
        self.step_index = 0
        self.slips: set[Move] = set()  # Mistakes, guesses, and moves that a hint explained.
        self.reply: Reply | None = None
        self.page_index = 0
        self.on_trial: Step | None = None  # A move that is showing its consequence.
        self._redoable: list[Step] = []
        self._steps_around: list[tuple[int, int]] = []  # For each move, the step before and after it.
        self._undo_floor = 0  # Undo never goes back to a control that was already practised.
        self._nudged: set[int] = set()
        self._proof = Provable()
        self._given = frozenset(squares_showing(game, "F"))
        # A board whose flags are all right gives them as known mines.
        honest = all(game.layout and game.layout[row][col] == "*" for row, col in self._given)
        self._vouched = self._given if honest else frozenset()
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
        return (
            self.step_index == len(self.board.steps) - 1 and self.step.goal == "next" and not self.board.par
        )

    @property
    def moves_made(self) -> int:
        return self.game.moves_made - bool(self.on_trial)

    @property
    def over_par(self) -> bool:
        return 0 < len(self.board.par) < self.moves_made

    @property
    def instruction(self) -> Page:
        game = self.game
        changed = {
            divmod(index, game.cols)
            for change, (step_index, _) in zip(
                game.steps[: self.moves_made], self._steps_around, strict=False
            )
            if step_index == self.step_index and self.step.show
            for index in change.indexes
        }
        if self.on_trial:
            changed.add(self.on_trial.move.square)
        return guidance.instruction(self.step, game, len(self.board.par), changed)

    @property
    def reply_page(self) -> Page | None:
        return self.reply.pages[self.page_index] if self.reply else None

    @property
    def more_to_read(self) -> bool:
        return self.reply is not None and self.page_index + 1 < len(self.reply.pages)

    def play_job(self, move: Move) -> Job[Step | None]:
        """Judge a move and make it. One that may not stay is left `on_trial`, with a `reply`."""
        # Pressing a mistake's square again is the learner taking it back, not making it twice.
        again = self.reply and self.on_trial and self.on_trial.move.square == move.square
        self.take_back()
        game, step = self.game, self.step
        if again or self.finished or game.finished:
            return None
        if move.kind == "cycle":  # Lessons have no question marks.
            move = move._replace(kind="flag")
        if not (game.at(move.square) in ".F" if move.kind == "flag" else game.targets(move)):
            self._say(replies.why_nothing_happened(move, game, step) or self.reply)
            return None
        if move == demonstration(step):
            self._pass_step()
            return self._try(move, whole=True)
        proof = self._proof
        if step.guess or not proof.backs(move, game) or _tool(move) not in step.tools:
            proof = yield from self.proof_job()
        if proof.backs(move, game):
            step = self._skip_reading()
        other_tool = _tool(move) not in step.tools and bool(useful_moves(step, game, proof))
        if step.goal in CONTROL_GOALS or step.demo:
            self._say(Reply("note", guidance.plain_hint(step).pages))
        elif proof.backs(move, game) or self._lifts_own_flag(move):
            aside = other_tool and not self._lifts_own_flag(move)
            change = self._accept(move, (yield from self._layout_job(move)), counts=not aside)
            if aside and self.step is step and not self.finished:
                self._say(replies.right_with_other_tool(step))
            return change
        elif other_tool:
            self._say(replies.wrong_tool(step))
        else:
            return (yield from self._doubt_job(move, proof))
        return None

    def take_back(self) -> None:
        """End the showing of a consequence. The reply stays."""
        if not self.on_trial:
            return
        move, self.on_trial = self.on_trial.move, None
        self.game.undo()
        self.game.steps[self.game.moves_made :] = self._redoable
        if self.reply and self.reply.mood == "unlucky":
            reply = self.reply
            self._vouched |= {move.square}
            self._accept(move._replace(kind="flag"), counts=False)
            self._say(reply)

    def hint_job(self) -> Job[Step | None]:
        """One press of Hint: where to look, then each page of the reason, then the move."""
        self.take_back()
        if self.finished:
            return None
        reply = self.reply
        if self.more_to_read:
            self.read_on()
        elif not reply or reply.mood != "hint":
            self._say((yield from self._new_hint_job()))
        elif reply.move is None:
            self.use(self.step.goal)
        else:
            index = self.step_index
            change = yield from self.play_job(reply.move)
            if self.step_index == index and self.step.goal == "hint":
                self._pass_step()
            return change
        return None

    def read_on(self) -> None:
        if self.reply and self.more_to_read:
            taught_here = any(step.goal == "hint" for step in self.board.steps)
            if self.reply.move and not taught_here:
                self.slips.add(self.reply.move)
            self.page_index += 1

    def use(self, control: str) -> None:
        """Undo, redo or restart, or note that the learner pressed Next, scrolled or zoomed."""
        asked = not self.finished and self.step.goal == control
        if control not in ("undo", "redo", "restart") and not asked:
            return
        # Undo has nothing more to do for a move that was about to be taken back.
        undone = control == "undo" and self.on_trial is not None and not asked
        self.take_back()
        if undone:
            return
        game, index = self.game, self.step_index
        if control == "undo" and game.can_undo:
            game.undo()
            index = max(self._steps_around[game.moves_made][0], self._undo_floor)
        elif control == "redo" and game.can_redo:
            index = max(self._steps_around[game.moves_made][1], index)
            game.redo()
        elif control == "restart":
            while game.can_undo:
                game.undo()
            game.steps.clear()
            index = self._undo_floor = 0
        self._proof = Provable()
        if asked:
            self._pass_step()
        else:
            self.step_index = index
            self._advance()

    def proof_job(self) -> Job[Provable]:
        """Later moves only add to what is known, so the proof is kept for judging them at once."""
        self._proof = yield from proof_job(self.game, self._known_mines())
        return self._proof

    def chances_job(self) -> Job[Chances]:
        return chances_job(self.game, self._known_mines())

    def _skip_reading(self) -> LessonStep:
        """A learner who already sees a right move need not press Next first."""
        ahead = next((step for step in self.board.steps[self.step_index :] if step.goal != "next"), self.step)
        if ahead.goal not in CONTROL_GOALS and not ahead.demo and not is_met(ahead, self.game):
            while self.step is not ahead:
                self._pass_step()
        return self.step

    def _known_mines(self) -> frozenset[Square]:
        return frozenset(square for square in self._vouched if self.game.at(square) == "F")

    def _lifts_own_flag(self, move: Move) -> bool:
        others = self._given | self._vouched
        return move.kind == "flag" and self.game.at(move.square) == "F" and move.square not in others

    def _layout_job(self, move: Move) -> Job[list[str] | None]:
        deal = self.board.start
        if not isinstance(deal, Deal) or not self.game.needs_mines(move):
            return None
        self._proof = Provable()
        try:
            return (yield from no_guess_job(deal.board, move.square))
        except NoBoard:
            return deal_ordinary(deal.board, move.square)

    def _doubt_job(self, move: Move, proof: Provable) -> Job[Step | None]:
        game, step = self.game, self.step
        if game.layout is None:
            self._say(Reply.note(tr("There are no numbers to go on yet. Open any square first.")))
            return None
        reply = yield from replies.mistake_job(move, game, proof, step)
        if reply is None:
            odds = yield from self.chances_job()
            forced = not proof.safe and (step.guess or not useful_moves(step, game, proof))
            if forced and game.at(move.square) == "F":  # An unproved flag may hide the best guess.
                return self._accept(move, counts=False)
            if forced and move.kind == "reveal" and move.square in odds.safest:
                if game.layout[move.row][move.col] != "*":
                    return self._accept(move, guessed=True)
                self._say(replies.bad_luck(move.square, odds))
                return self._try(move)
            hint = None if forced else (yield from guidance.easiest_job(step, game, proof, move.square))
            reply = replies.guess(move, game, odds, hint.pages[0] if hint else None, step)
        self.slips.add(move)
        self._say(reply)
        return self._try(move)

    def _new_hint_job(self) -> Job[Reply]:
        game, step = self.game, self.step
        if step.goal in CONTROL_GOALS or step.demo:
            return guidance.plain_hint(step)
        proof = yield from self.proof_job()
        hint = yield from guidance.certain_hint_job(step, self.board.par, game, proof)
        hint = hint or guidance.guess_hint(step, game, (yield from self.chances_job()))
        if step.hint and self.step_index not in self._nudged:
            self._nudged.add(self.step_index)
            hint = replace(hint, pages=(Page.plain(str(step.hint), *hint.pages[0].marks), *hint.pages[1:]))
        return hint

    def _accept(
        self, move: Move, layout: list[str] | None = None, *, guessed: bool = False, counts: bool = True
    ) -> Step | None:
        step, before = self.step, self.step_index
        counts = counts and not self._lifts_own_flag(move)
        left = unmet_squares(step, self.game)
        change = self.game.play(move, layout)
        if step.guess and step.goal != "win":
            self.step_index += guessed or (step.goal == "move" and move.kind != "flag")
        else:
            self.step_index += step.goal == "move" and counts
        self._advance()
        self._steps_around[self.game.moves_made - 1 :] = [(before, self.step_index)]
        if counts and self.step_index == before and left and left == unmet_squares(step, self.game):
            self._say(replies.also_right(move, step))
        return change

    def _try(self, move: Move, *, whole: bool = False) -> Step | None:
        game = self.game
        self._redoable = game.steps[game.moves_made :]
        change = game.play(move)
        if change and change.exploded and not whole:
            change = _hide_other_mines(game, change)
        self.on_trial = change
        return change

    def _pass_step(self) -> None:
        self.step_index += 1
        self._undo_floor = min(self.step_index, len(self.board.steps) - 1)
        self._advance()

    def _advance(self) -> None:
        self._say(None)
        while not self.finished and is_met(self.step, self.game):
            self.step_index += 1

    def _say(self, reply: Reply | None) -> None:
        if reply is not self.reply:
            self.reply, self.page_index = reply, 0


def _tool(move: Move) -> str:
    return "reveal" if move.kind == "sweep" else move.kind


def _hide_other_mines(game: Game, loss: Step) -> Step:
    """A loss exposes every mine, which would give the board away."""
    game.undo()
    covers, mines = (bytes([cell]) * len(loss.exploded) for cell in (COVERED, MINE))
    game.steps[-1] = replace(loss, indexes=loss.exploded, before=covers, after=mines)
    game.redo()
    return game.steps[-1]
