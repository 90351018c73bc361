"""A loss teaches: the board is covered again, and the player is asked before being told."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from minewise.base.i18n import tr
from minewise.base.jobs import Job, SharedJob
from minewise.coach.analysis.game import Analysis, analyse_job
from minewise.coach.learner.model import learner_of
from minewise.coach.modes.second_look import SafeSquare, SecondLook, second_look_job
from minewise.scenes.shared.board.pane import BoardPane
from minewise.scenes.shared.game.cards import Action
from minewise.scenes.shared.routes import LessonRoute
from minewise.scenes.shared.services import Services
from minewise.scenes.shared.tasks import Task
from minewise.session.aids import Telling
from minewise.session.controller import Controller, Outcome
from minewise.session.session import Session
from minewise.solver.explanation import Beat, Mark
from minewise.ui.sound import Sound

_BLAST_SECONDS = 1.2  # Long enough to see what happened, and too short to learn the mines.

# The board is covered again in the stages from "asking" to "telling".
LossPhase = Literal["blast", "asking", "missed", "telling", "found", "over"]


class Loss:
    def __init__(
        self,
        services: Services,
        pane: BoardPane,
        start: Callable[[Job[None]], Task],
        show_board: Callable[[Controller | None], object],
    ) -> None:
        """`show_board` asks the scene to show the board of the question, or with None the game again."""
        self._show_board = show_board
        self._second_look: SecondLook | None = None
        self._services, self._pane, self._start = services, pane, start
        self._stage: LossPhase = "over"
        self._since_blast = 0.0
        self._lost: Session | None = None
        self._task: Task | None = None

    @property
    def covered(self) -> bool:
        """The pane shows the board as it was before the fatal move."""
        return self._stage in ("asking", "missed", "telling")

    @property
    def asking(self) -> bool:
        return self._stage == "asking"

    def look_into(self, lost: Session, analysis: SharedJob[Analysis] | None = None) -> None:
        """A recorded game is being analysed already, and hands in that `analysis`."""
        self.drop()
        self._stage, self._since_blast = "blast", 0.0
        self._lost, self._task = lost, self._start(self._look_job(lost, analysis))

    def reword(self) -> None:
        """Look at the loss again, after a change of language."""
        if self._lost:
            self.look_into(self._lost)

    def update(self, seconds: float) -> None:
        self._since_blast += seconds
        if self._stage == "blast" and self._second_look and self._since_blast >= _BLAST_SECONDS:
            self._ask(self._second_look)

    def uncover(self) -> None:
        if self.covered:
            self._show_board(None)
        self._stage = "over"

    def drop(self) -> None:
        self.uncover()
        self._second_look = self._lost = None
        if self._task:
            self._task.cancel()

    def go_on(self) -> None:
        """Tell, turn the beats, and at the last show the mines again."""
        telling = self._pane.controller.aid
        if self._stage == "telling" and isinstance(telling, Telling):
            self.uncover() if telling.last else self._pane.turn_beat()
        elif self._second_look:
            self._cover(self._second_look).lock()
            self._stage = "telling"
            self._pane.show(Telling(self._second_look.beats))

    def answered(self, outcome: Outcome) -> None:
        move = outcome.move
        if move and outcome.kind == "refused":
            self._stage = "missed"
            self._reply("wrong")
        elif move and outcome.step and not move.flagging:
            self.uncover()
            self._stage = "found"
            self._reply("right", Mark("safe", (divmod(outcome.step.indexes[0], self._pane.game.cols),)))

    def words(self) -> str | Beat:
        look, telling = self._second_look, self._pane.controller.aid
        match self._stage:
            case "telling" if isinstance(telling, Telling):
                return telling.beat
            case "asking":
                return tr("Can you find a safe square?")
            case "missed":
                return tr("The numbers do not prove that one safe. Try another.")
            case "found":
                return tr("Yes! The numbers prove that one safe.")
            case "over" if look:
                return look.line
        return ""

    def action(self) -> Action | None:
        look, telling = self._second_look, self._pane.controller.aid
        if look is None:
            return None
        if look.unmet and not self.covered:
            learn = partial(self._services.routes.go, LessonRoute(pattern=look.unmet))
            return Action(tr("Learn it"), learn, "verdict:lesson", "lessons")
        if self._stage == "telling" and isinstance(telling, Telling):
            return Action(tr("Done") if telling.last else tr("Go on"), self.go_on, "verdict:next", "right")
        return Action(tr("Show me"), self.go_on, "verdict:show", "peek")

    def _ask(self, look: SecondLook) -> None:
        self._cover(look)
        self._stage = "asking"
        self._services.say(str(self.words()))

    def _reply(self, sound: Sound, *marks: Mark) -> None:
        self._services.sound(sound)
        self._pane.show(Telling((Beat.plain(str(self.words()), *marks),)))

    def _cover(self, look: SecondLook) -> Controller:
        session = Session(look.setup, self._services.clock)
        self._show_board(question := Controller(session, referee=SafeSquare(session.game)))
        return question

    def _look_job(self, lost: Session, shared: SharedJob[Analysis] | None) -> Job[None]:
        yield  # The explosion is drawn first.
        if replay := lost.replay():
            analysis = yield from (shared.wait_job() if shared else analyse_job(replay))
            self._second_look = yield from second_look_job(analysis, learner_of(self._services.progress))
            if self._second_look and not self._second_look.asks:
                self._stage = "over"
                self._services.say(self._second_look.line)
            self._pane.show(None)
