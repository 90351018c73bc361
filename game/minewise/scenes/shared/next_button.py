"""Next: one button that leads to what is most worth doing, and says why."""

from collections.abc import Callable

from minewise.base.i18n import tr
from minewise.coach.next import NextStep, next_step
from minewise.engine.levels import LEVELS, NumberedBoard
from minewise.scenes.shared.routes import LessonRoute, PlayRoute, Route, TrainRoute
from minewise.scenes.shared.services import Services
from minewise.session.session import fresh_number
from minewise.ui.widgets import Button, Column, Widget

_LOOK_AGAIN_SECONDS = 30


class Watch(Widget):
    """Shows nothing. It calls `refresh` when the time, or work that has ended, changes what `read` gives."""

    live = True

    def __init__(
        self, services: Services, shown: object, read: Callable[[], object], refresh: Callable[[], object]
    ) -> None:
        self._services, self._shown, self._read, self._refresh = services, shown, read, refresh
        self._looked, self._busy = services.wall_clock(), services.tasks.busy

    def changed(self) -> bool:
        now, was_busy, self._busy = self._services.wall_clock(), self._busy, self._services.tasks.busy
        if abs(now - self._looked) >= _LOOK_AGAIN_SECONDS or (was_busy and not self._busy):
            self._looked = now
            if self._read() != self._shown:
                self._refresh()
        return False


def next_button(
    services: Services,
    refresh: Callable[[], object] | None = None,
    *,
    key: str = "next",
    primary: bool = True,
    replace: bool = False,
) -> Widget:
    """With the scene's `refresh` it stays fresh. At an ending, it should `replace` the scene."""

    def read() -> NextStep:
        return next_step(services.progress, services.wall_clock())

    step = read()
    button = Button(
        tr("Next: {step}", step=step.title),
        lambda: take_step(services, read(), replace=replace),  # A game may just have been studied.
        key=key,
        icon={"lesson": "lessons", "train": "drills", "game": "play"}[step.kind],
        detail=step.why,
        size=services.look.size("heading" if services.look.compact else "bar"),
        style="primary" if primary else "plain",
    )
    return Column(button, Watch(services, step, read, refresh), gap=0) if refresh else button


def take_step(services: Services, step: NextStep, *, replace: bool = False) -> None:
    (services.routes.swap if replace else services.routes.go)(_route(step))


def _route(step: NextStep) -> Route:
    if step.rung:
        level, logic = step.rung
        return PlayRoute(NumberedBoard.of_logic(LEVELS[level], fresh_number(), logic))
    return LessonRoute(step.lesson) if step.lesson else TrainRoute(start=True, timed=step.timed)
