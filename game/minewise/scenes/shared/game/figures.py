"""A game's figures, each of which explains itself on a press."""

from functools import partial

from minewise.base.i18n import tr
from minewise.base.jobs import Job
from minewise.coach.analysis.speed.figures import listed
from minewise.engine.zini import zini_job
from minewise.scenes.shared.scene import Dialog, Scene
from minewise.session.figures import figures_of
from minewise.session.replay import Replay
from minewise.ui.widgets import Button, Column, GridBox, Text, Widget
from minewise.ui.widgets.rows import closable_heading


class FiguresDialog(Dialog):
    width = 560
    focus = "figure:bbbv"

    def __init__(self, replay: Replay) -> None:
        self._replay, self._figures = replay, figures_of(replay)
        self._zini: int | None = None
        self._chosen = "bbbv"

    def zini_job(self) -> Job[None]:
        self._zini = yield from zini_job(self._replay.layout)

    def build(self, scene: Scene) -> Widget:
        figures = {figure.key: figure for figure in listed(self._figures, self._zini)}

        def choose(key: str) -> None:
            self._chosen = key
            scene.services.say(figures[key].explanation)

        tiles = (
            Button(
                value,
                partial(choose, key),
                key=f"figure:{key}",
                detail=title,
                style="quiet",
                selected=key == self._chosen,
            )
            for key, title, value, _ in figures.values()
        )
        explanations = [figure.explanation for figure in figures.values()]
        return Column(
            closable_heading(tr("Figures"), scene.close_dialog, "close"),
            Text(
                figures[self._chosen].explanation,
                size=scene.services.look.size("card"),
                room_for=explanations,
            ),
            GridBox(*tiles, least=96),
            gap=12,
        )
