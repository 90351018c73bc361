"""Choosing a board, one press from the menu."""

from collections.abc import Callable
from dataclasses import dataclass

from minewise.base.i18n import tr
from minewise.engine.levels import Level
from minewise.scenes.shared.boards import logic_choice
from minewise.scenes.shared.dialogs import closing
from minewise.scenes.shared.level_buttons import level_buttons
from minewise.scenes.shared.routes import CustomRoute, Route
from minewise.scenes.shared.scene import Dialog, Scene
from minewise.ui.inputs import Key
from minewise.ui.widgets import Button, Column, GridBox, Widget
from minewise.ui.widgets.rows import closable_heading


@dataclass
class PlayDialog(Dialog):
    play: Callable[[Level], object]
    go: Callable[[Route], object]

    width = 600
    focus = "level:beginner"

    def build(self, scene: Scene) -> Widget:
        look = scene.services.look

        def way(key: str, label: str, icon: str, detail: str, route: Route) -> Button:
            go = closing(scene, lambda: self.go(route))
            shown = "" if look.compact else detail
            return Button(
                label, go, key=key, icon=icon, style="quiet", detail=shown, size=look.size("button")
            )

        others = GridBox(
            way("custom", tr("Custom"), "options", tr("Any size"), CustomRoute()),
            way("practice", tr("Practice"), "practice", tr("Nothing counts"), CustomRoute(practice=True)),
            least=96,
        )
        logic = logic_choice(scene.services.settings.logic, lambda logic: scene.services.change(logic=logic))
        heading = closable_heading(tr("Play"), scene.close_dialog, "close")
        return Column(heading, level_buttons(scene.services, self.play), logic, others, gap=look.margin)

    def on_key(self, scene: Scene, key: Key) -> bool:
        """Pass keys on to the menu, which owns the keys that start each level."""
        return scene.on_key(key)
