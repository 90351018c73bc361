"""Train: what is due, then fresh puzzles, with the map of skills."""

from minewise.base.i18n import tr
from minewise.scenes.shared.routes import DrillsRoute
from minewise.scenes.shared.scene import Scene
from minewise.scenes.shared.services import Services
from minewise.scenes.train.home import home
from minewise.ui.widgets import Widget


class TrainScene(Scene):
    def __init__(self, services: Services, start: bool = False, timed: str = "") -> None:
        super().__init__(services)
        self.refresh(focus="start")

    def title(self) -> str:
        return tr("Train")

    def build(self) -> Widget:
        return home(self, lambda _: self.services.routes.go(DrillsRoute()))
