"""The play scene with nothing at stake. It is never handed the store."""

from minewise.base.i18n import tr
from minewise.engine.grid import Setup, Square
from minewise.engine.levels import NumberedBoard
from minewise.scenes.shared.services import Services
from minewise.scenes.shared.session.screen import Ending, SessionScene
from minewise.session.session import Session
from minewise.ui.widgets import Chip
from minewise.ui.widgets.base import Child


class PracticeScene(SessionScene):
    practice = True

    def __init__(
        self,
        services: Services,
        board: NumberedBoard | None = None,
        setup: Setup | None = None,
        start: Square | None = None,
        title: str = "",
        guessed: bool = False,
    ) -> None:
        origin = board or setup
        assert origin, "practice needs a board or a setup"
        super().__init__(services, Session(origin, services.clock, start=start))
        self._name = title
        if guessed:
            services.notice(
                tr("A position has no mines of its own, so these are one arrangement that fits it.")
            )

    def heading(self) -> str:
        return self._name or super().heading()

    def title(self) -> str:
        return f"{tr('Practice')} · {self.heading()}"

    def chip(self) -> Child:
        return Chip(tr("Practice"), "good")

    def ending(self) -> Ending:
        return super().ending()._replace(note=tr("Practice is not recorded."))
