"""The screen that covers a lesson or a puzzle after an absence, so that the first tap makes no move."""

from minewise.base.i18n import tr
from minewise.scenes.shared.scene import Scene
from minewise.ui.inputs import Key
from minewise.ui.look import HEADING
from minewise.ui.widgets import Button, Card, Centred, Picture, Sized, Text, Widget


class PausedScene(Scene):
    def title(self) -> str:
        return tr("Paused")

    def on_key(self, key: Key) -> bool:
        if key.action == "pause":
            self.back()
        return key.action == "pause"

    def build(self) -> Widget:
        card = Card(
            Centred(Picture("icons/pause", 48, ink="accent")),
            Text(self.title(), size=HEADING, bold=True, align="centre"),
            Button(tr("Resume"), self.back, key="resume", icon="play", style="primary"),
            gap=16,
            pad=self.margin + 8,
        )
        return Sized(Centred(card, width=320), pad=8)
