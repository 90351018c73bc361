"""How a learner stands at one board of a lesson.

The board's controller takes the turns. Its referee (referee.py) and its guide (guide.py) write here what each
turn came to, so taking the session's turns again rebuilds all of it. The scene only reads it.
"""

from dataclasses import replace
from typing import Literal

from minewise.base.jobs import Job
from minewise.coach.judge.provable import Provable, flagged_only, holds_mine, proof_job, squares_showing
from minewise.coach.lessons.context import LessonContext
from minewise.coach.lessons.goals import Goal, Tool
from minewise.coach.lessons.instruction import step_beats
from minewise.coach.lessons.model import Board, FreshGame, LessonStep
from minewise.coach.lessons.replies import Reply
from minewise.coach.lessons.steps import Steps
from minewise.engine.grid import Square
from minewise.engine.moves import Move
from minewise.session.aids import Telling
from minewise.session.figures import figures_of
from minewise.session.session import Session
from minewise.solver.explanation import Beat

# A failure is the reason that a board has to be replaced by a new one.
Failure = Literal["lost", "wasteful", "missed"]


class Attempt:
    def __init__(self, board: Board, session: Session, context: LessonContext) -> None:
        self.board, self.session, self.game, self.context = board, session, session.game, context
        self.steps = Steps(board.steps, self.game)
        self.stumbles: set[Move] = set()  # A stumble is a mistake, a needless guess or a hinted move.
        self.misses: dict[Square | None, str] = {}  # A test notes the skill that each life was lost on.
        self.failure: Failure | None = None
        self.reply: Reply | None = None  # The reply is what the coach says about the last turn.
        # The solver's beats are keyed by the index of their step.
        self.pictures: dict[int, tuple[Beat, ...]] = {}
        self.saw_it = False  # The last turn made the move that some beats were still leading to.
        self.odds_asked = self.what_if = False
        self.closed = False  # The learner has pressed Next since the board ended.
        self.double_tap: Square | None = None  # A second press here would only undo or repeat the first.
        self.proof = Provable()  # An earlier proof stays true, so it judges most later moves at once.
        self.given_flags = frozenset(squares_showing(self.game, "F"))
        all_right = all(holds_mine(self.game, square) for square in self.given_flags)
        self.known_mines = self.given_flags if all_right else frozenset()  # The learner need not prove these.

    @property
    def step(self) -> LessonStep:
        return self.steps.current

    @property
    def goal(self) -> Goal:
        return self.step.goal

    @property
    def finished(self) -> bool:
        return self.steps.finished and not self.failure

    @property
    def over(self) -> bool:
        return self.steps.finished or bool(self.failure)

    @property
    def played_out(self) -> bool:
        """Whether no move is left to make, though there may be words left to read."""
        return self.over or not any(step.goal.uses_board for step in self.steps.ahead)

    @property
    def whole_game(self) -> bool:
        return isinstance(self.board.start, FreshGame)

    @property
    def real(self) -> bool:
        """Whether every move stands, so that a mine loses the game."""
        return self.whole_game and not self.context.test

    @property
    def over_par(self) -> bool:
        return 0 < len(self.board.par) < self.game.moves_made

    @property
    def efficiency(self) -> int:
        """The game's efficiency as a percentage."""
        replay = self.session.replay()
        return round(100 * (figures_of(replay).efficiency or 0)) if replay else 0

    @property
    def instruction(self) -> Telling:
        """The beats of the steps that share the card."""
        told = {index: self._beats_of(index) for index in self.steps.passage}
        earlier = sum(len(beats) for index, beats in told.items() if index < self.steps.index)
        return Telling(tuple(beat for beats in told.values() for beat in beats), earlier + self.steps.beat)

    @property
    def part_in_view(self) -> LessonStep:
        """The part of the step, with the author's words and marks, that the current beat comes from."""
        parts: list[LessonStep] = []
        for index in self.steps.passage:
            step = self.board.steps[index]
            parts += [*step.parts, *(step for _ in self.pictures.get(index, ()))]
        return parts[self.instruction.place]

    @property
    def mid_step(self) -> bool:
        """Whether the step has beats left to tell."""
        return not self.over and self.steps.beat < len(self._beats_of(self.steps.index)) - 1

    @property
    def telling(self) -> Telling:
        """The reply, or else the instruction. A reply that points nowhere else keeps the step's marks."""
        step = Telling((Beat(()),)) if self.over else self.instruction
        if not (reply := self.reply) or any(mark.role in ("clue", "look") for mark in reply.beat.marks):
            return reply or step
        beats = list(reply.beats)
        if not reply.beat.stage:
            kept = step.beat.with_marks(*reply.beat.marks)
            beats[reply.place] = replace(kept, spans=reply.beat.spans, aloud="", clue=None, tally=None)
        return replace(reply, beats=tuple(beats))

    @property
    def known_position(self) -> list[str]:
        """The numbers, with flags only on the mines that the learner need not prove."""
        return flagged_only(self.game, self._flagged_known_mines())

    @property
    def tool_to_hand(self) -> Tool | None:
        """The mode that a finger is given as the step begins. A test never changes the learner's mode."""
        if self.over or self.context.test or not (self.goal.uses_board or self.goal.tool):
            return None
        # A chord against a par takes a flag first, and in Reveal mode a finger can do both.
        return "reveal" if self.board.par and self.step.tool == "chord" else self.step.tool

    @property
    def trial_expires(self) -> bool:
        """Whether a tried move is taken back after a moment. A demonstration stays while discussed."""
        return bool(self.game.on_trial) and not self.steps.finished and self.goal.uses_board

    def asks_for(self, control: str) -> bool:
        return not self.over and self.goal.name == control

    def offers(self, control: str) -> bool:
        """Whether a control is on offer. Tests lack hints and undo, and games undo, unless a step asks."""
        usual = {
            **dict.fromkeys(("undo", "redo", "restart"), not (self.context.test or self.real)),
            "hint": not self.context.test,
            "odds": self.real,
            "sweep": not self.board.par,  # Open Remaining would make nonsense of a par.
        }
        return usual.get(control, True) or self.board.teaches(control)

    def pass_step(self) -> None:
        self.steps.pass_one()
        self.reply = None

    def proof_job(self) -> Job[Provable]:
        self.proof = yield from proof_job(self.game, self._flagged_known_mines())
        return self.proof

    def _beats_of(self, index: int) -> list[Beat]:
        own = step_beats(self.board.steps[index], self.game, len(self.board.par), self.steps.numbers)
        return [*own, *self.pictures.get(index, ())]

    def _flagged_known_mines(self) -> frozenset[Square]:
        return frozenset(square for square in self.known_mines if self.game.at(square) == "F")
