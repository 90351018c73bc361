"""A game's speed figures, each with a line that says what it is."""

from minewise.base.i18n import tr
from minewise.coach.analysis.speed.figures import listed
from minewise.scenes.shared.scene import Dialog, Scene
from minewise.session.figures import figures_of
from minewise.session.replay import Replay
from minewise.ui.look import SMALL
from minewise.ui.widgets import Column, Row, Text, Widget
from minewise.ui.widgets.rows import closable_heading


class FiguresDialog(Dialog):
    width = 520
    focus = "close"

    def __init__(self, replay: Replay) -> None:
        self._figures = listed(figures_of(replay))

    def build(self, scene: Scene) -> Widget:
        rows = (
            Column(
                Row(Text(title, bold=True, grow=1), Text(value, bold=True, ink="accent")),
                Text(explanation, size=SMALL, ink="muted"),
                gap=0,
            )
            for _, title, value, explanation in self._figures
        )
        return Column(closable_heading(tr("Statistics"), scene.close_dialog, "close"), *rows, gap=12)
