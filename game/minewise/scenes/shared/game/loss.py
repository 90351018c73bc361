"""After a loss the mines stay in view, until the player asks to find the safe square or to be shown."""

from collections.abc import Callable
from functools import partial

from minewise.base.i18n import tr
from minewise.base.jobs import Job, SharedJob
from minewise.coach.analysis.game import Analysis, analyse_job
from minewise.coach.learner.model import learner_of
from minewise.coach.modes.second_look import SafeSquare, SecondLook, second_look_job
from minewise.scenes.shared.board.beat_card import BeatCard
from minewise.scenes.shared.board.pane import BoardPane
from minewise.scenes.shared.game.cards import Action, Remark, heading
from minewise.scenes.shared.routes import LessonRoute
from minewise.scenes.shared.services import Services
from minewise.scenes.shared.tasks import Task
from minewise.session.aids import Telling
from minewise.session.controller import Controller, Outcome
from minewise.session.session import Session
from minewise.skills import name_of
from minewise.solver.explanation import Beat


class Loss:
    """The second look at a loss, which takes place on a copy of the board from before the fatal move."""

    def __init__(self, services: Services, pane: BoardPane, start: Callable[[Job[None]], Task]) -> None:
        self._services, self._pane, self._start = services, pane, start
        self.look: SecondLook | None = None  # The second look is None until the loss has been judged.
        self._lost: Controller | None = None
        self._referee: SafeSquare | None = None
        self._task: Task | None = None

    @property
    def covered(self) -> bool:
        """Whether the pane shows the copy of the board, with its mines covered."""
        return self._lost is not None and self._pane.controller is not self._lost

    @property
    def asking(self) -> bool:
        return self.covered and not self._pane.controller.locked

    def look_into(self, analysis: SharedJob[Analysis] | None = None) -> None:
        """Judge the game in the pane. A recorded game passes in the `analysis` that is already under way."""
        self.drop()
        self._lost = self._pane.controller
        self._task = self._start(self._look_job(self._lost.session, analysis))

    def reword(self) -> None:
        """Judge the loss again, after a change of language."""
        if self._lost:
            self.look_into()

    def uncover(self) -> None:
        if self._lost and self.covered:
            self._pane.begin(self._lost)
            self._pane.show(self._lost.aid)

    def drop(self) -> None:
        if self._lost and self.covered:
            self._pane.begin(self._lost)
        self.look = self._lost = None
        if self._task:
            self._task.cancel()

    def go_on(self) -> None:
        """Start the telling, go on to its next beat, and after the last show the mines again."""
        telling = self._pane.controller.aid
        if self.covered and not self.asking and isinstance(telling, Telling):
            self.uncover() if telling.last else self._pane.turn_beat()
        elif look := self.look:
            beats = look.answer if self.asking else look.verdict.beats
            self._cover(look).lock()
            self._pane.show(Telling(beats))

    def answered(self, outcome: Outcome) -> None:
        """Called after each turn on the copy. The referee's reply is on the board already."""
        if self._referee and outcome.beats:
            self._services.sound("right" if self._referee.found else "wrong")
            self._pane.controller.lock(self._referee.found)

    def actions(self) -> list[Action]:
        """The buttons that are offered while the mines are in view."""
        actions = [Action(tr("Why?"), self.go_on, "verdict:show", "help")] if self.look else []
        if (look := self.look) and look.answer:
            retry = partial(self._ask, look)
            actions.insert(0, Action(tr("Try a safer move"), retry, "verdict:find", "reveal"))
        elif look and look.unmet:
            learn = partial(self._services.routes.go, LessonRoute(pattern=look.unmet))
            actions.insert(0, Action(tr("Learn the idea"), learn, "verdict:lesson", "lessons"))
        return actions

    def remark(self) -> Remark:
        """Build the card that asks for a safe square or tells the reason."""
        assert self.look
        services, aid, verdict = self._services, self._pane.controller.aid, self.look.verdict
        telling = aid if isinstance(aid, Telling) else Telling((_question(),))
        told = verdict.proof if telling.beats is verdict.beats else None
        done = Action(tr("Done"), self.uncover, "beat:next", "check")
        card = BeatCard(
            services,
            telling,
            self._pane.turn_beat,
            heading(services.look, "time", tr("Before the blast")),
            "accent",
            name=name_of(told.pattern) if told else "",
            last=Action(tr("Show me"), self.go_on, "beat:next", "peek") if self.asking else done,
            close=Action(tr("Close"), self.uncover, "verdict:close", "close"),
        )
        return Remark((), beats=card)

    def _ask(self, look: SecondLook) -> None:
        self._cover(look)
        self._pane.show(Telling((_question(),)))

    def _cover(self, look: SecondLook) -> Controller:
        session = Session(look.setup, self._services.clock)
        self._referee = SafeSquare(session.game)
        self._pane.begin(copy := Controller(session, referee=self._referee))
        return copy

    def _look_job(self, lost: Session, shared: SharedJob[Analysis] | None) -> Job[None]:
        yield  # The explosion is drawn first.
        if replay := lost.replay():
            analysis = yield from (shared.wait_job() if shared else analyse_job(replay))
            self.look = yield from second_look_job(analysis, learner_of(self._services.progress))
            self._pane.show(Telling((self.look.verdict.headline,)) if self.look else None)


def _question() -> Beat:
    return Beat.plain(tr("Here is the board before the blast. Can you find a safe square?"))
