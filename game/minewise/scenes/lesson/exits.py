"""The ways out of a lesson: Next, the game that linked here, and the map."""

from collections.abc import Callable, Set
from functools import partial
from pathlib import Path

from minewise.base.i18n import tr
from minewise.coach.lessons.run import Run
from minewise.scenes.lesson import bars
from minewise.scenes.lesson.cards import Press
from minewise.scenes.lesson.source import Source
from minewise.scenes.shared.next_button import Offer
from minewise.scenes.shared.routes import CourseRoute, LessonRoute, PlayRoute, PracticeRoute
from minewise.scenes.shared.services import Services
from minewise.ui.widgets import Button, Widget


class Exits:
    def __init__(self, services: Services, source: Source, *, linked: bool) -> None:
        """A `linked` lesson was opened from a hint or a verdict, and leads back there."""
        self._services, self._routes, self._source = services, services.routes, source
        self._linked = linked
        self._offer: tuple[Run, Offer] | None = None

    def onward(self, run: Run, refresh: Callable[[], object]) -> Widget:
        """The main button of the lesson's ending."""
        if self._linked:
            return Button(self._back_label(), self._routes.back, key="next", icon="next", style="primary")
        if not self._offer or self._offer[0] is not run:
            self._offer = run, Offer(self._services, "ending", after_test=run.failed or self._source.placing)
        return self._offer[1].button(refresh)

    def others(self, run: Run, features: Set[str], use: Press) -> list[Widget]:
        tool, tools = partial(bars.tool, self._services), list[Widget]()
        if run.completed and run.attempt.real and "review" in features:
            tools.append(tool("review", tr("Review"), partial(use, "review")))
        if run.completed and run.has_more:
            tools.append(tool("extra", tr("More like this"), partial(use, "next"), "new"))
        again = tool(
            "again", tr("Try again") if run.failed else tr("Take it again"), partial(use, "again"), "restart"
        )
        return [*tools, again, tool("map", tr("Course map"), self._to_map, "lessons")]

    def way_back(self) -> list[Widget]:
        return (
            [bars.tool(self._services, "game", self._back_label(), self._routes.back, "play")]
            if self._linked
            else []
        )

    def open_file(self, path: Path) -> None:
        self._routes.swap(LessonRoute(path, dropped=True))

    def _back_label(self) -> str:
        in_game = isinstance(self._routes.below(), PlayRoute | PracticeRoute)
        return tr("Back to the game") if in_game else tr("Back")

    def _to_map(self) -> None:
        routes = self._routes
        routes.back() if isinstance(routes.below(), CourseRoute) else routes.swap(CourseRoute())
