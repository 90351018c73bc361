"""What is said after a loss."""

from collections.abc import Callable

from minewise.base.jobs import Job
from minewise.coach.review.verdict import Verdict, verdict_job
from minewise.scenes.shared.board.pane import BoardPane
from minewise.scenes.shared.services import Services
from minewise.scenes.shared.tasks import Task
from minewise.session.aids import Pager
from minewise.session.replay import Replay


class Loss:
    def __init__(self, services: Services, pane: BoardPane, start: Callable[[Job[None]], Task]) -> None:
        self.verdict: Verdict | None = None
        self._services, self._pane, self._start = services, pane, start
        self._task: Task | None = None

    def look_into(self, replay: Replay) -> None:
        self._task = self._start(self._verdict_job(replay))

    def drop(self) -> None:
        self.verdict = None
        if self._task:
            self._task.cancel()

    def _verdict_job(self, replay: Replay) -> Job[None]:
        self.verdict = verdict = yield from verdict_job(replay)
        if verdict:
            self._services.say(verdict.line)
            self._pane.show(Pager(verdict.pages) if verdict.pages else None)
