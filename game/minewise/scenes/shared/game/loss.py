"""A loss teaches: the board is covered again, and the player is asked before being told."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from minewise.base.i18n import tr
from minewise.base.jobs import Job
from minewise.coach.learner.model import learner_of
from minewise.coach.review.second_look import SafeSquare, SecondLook, second_look_job
from minewise.scenes.shared.board.pane import BoardPane
from minewise.scenes.shared.game.cards import Action
from minewise.scenes.shared.routes import LessonRoute
from minewise.scenes.shared.services import Services
from minewise.scenes.shared.tasks import Task
from minewise.session.aids import Pager
from minewise.session.controller import Controller, Outcome
from minewise.session.session import Session
from minewise.solver.explanation import Page


class Loss:
    def __init__(self, services: Services, pane: BoardPane, start: Callable[[Job[None]], Task]) -> None:
        self.look: SecondLook | None = None
        self._services, self._pane, self._start = services, pane, start
        self._stage: Literal["lost", "asking", "missed", "found", "telling"] = "lost"
        self._lost: Controller | None = None  # The game itself, whatever the pane shows.
        self._task: Task | None = None

    @property
    def covered(self) -> bool:
        """The pane shows the board as it was before the fatal move."""
        return self._stage != "lost"

    def look_into(self, lost: Controller) -> None:
        self.drop()
        self._lost, self._task = lost, self._start(self._look_job(lost))

    def reword(self) -> None:
        """In another language."""
        if self._lost:
            self.look_into(self._lost)

    def uncover(self) -> None:
        if self._lost and self.covered:
            self._stage = "lost"
            self._pane.begin(self._lost)

    def drop(self) -> None:
        self.uncover()
        self.look = self._lost = None
        if self._task:
            self._task.cancel()

    def go_on(self) -> None:
        """Ask, then tell, then turn the pages."""
        if self._stage == "telling":
            self._pane.turn_page()
        elif self.look and self.look.asks and self._stage == "lost":
            self._cover(self.look)
            self._stage = "asking"
            self._services.say(self._line(self.look))
        else:
            self._tell()

    def answered(self, outcome: Outcome) -> None:
        found = outcome.step is not None and outcome.step.move.kind not in ("flag", "cycle")
        if (
            self.look
            and self._stage in ("asking", "missed")
            and (found or (outcome.kind == "refused" and outcome.move))
        ):
            self._stage = "found" if found else "missed"
            self._pane.controller.locked = found
            self._services.sound("right" if found else "wrong")
            self._services.say(self._line(self.look))
            self._pane.show(None)

    def words(self) -> str | Page:
        pager = self._pane.controller.aid
        return pager.page if isinstance(pager, Pager) else self._line(self.look) if self.look else ""

    def actions(self) -> list[Action]:
        look, pager = self.look, self._pane.controller.aid
        tell = Action(
            tr("Why?") if self._stage == "found" else tr("Show me"), self._tell, "verdict:show", "peek"
        )
        if look is None:
            return []
        if look.unmet and not self.covered:
            learn = partial(self._services.routes.go, LessonRoute(pattern=look.unmet))
            return [Action(tr("Learn it"), learn, "verdict:lesson", "lessons")]
        if not isinstance(pager, Pager):
            ask = Action(tr("Try"), self.go_on, "verdict:ask", "practice")
            return [ask, tell] if look.asks and not self.covered else [tell]
        label = tr("Once more") if pager.last else tr("Go on") if pager.place else tr("Why?")
        return [Action(label, self.go_on, "verdict:next", "right")] if len(pager.pages) > 1 else []

    def _line(self, look: SecondLook) -> str:
        match self._stage:
            case "asking":
                return tr("Can you find a safe square? Open one that the numbers prove.")
            case "missed":
                return tr("The numbers do not prove that one safe. Try another.")
            case "found":
                return tr("Yes! The numbers prove that one safe.")
        return look.line

    def _tell(self) -> None:
        if look := self.look:
            self._cover(look)
            self._stage, self._pane.controller.locked = "telling", True
            self._pane.show(Pager(look.pages))

    def _cover(self, look: SecondLook) -> None:
        session = Session(look.setup, self._services.clock)
        self._pane.begin(Controller(session, referee=SafeSquare(session.game)))
        self._pane.set_mode("reveal")

    def _look_job(self, lost: Controller) -> Job[None]:
        yield  # The explosion is drawn first.
        if replay := lost.session.replay():
            self.look = yield from second_look_job(replay, learner_of(self._services.progress))
            self._services.say(self.look.line if self.look else "")
            self._pane.show(None)
