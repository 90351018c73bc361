"""Safari deletes the data of a site that is not visited for a week. The player is told so, once."""

from minewise.base.i18n import tr
from minewise.scenes.options.data import export
from minewise.scenes.shared.dialogs import closing
from minewise.scenes.shared.scene import Dialog, Scene
from minewise.storage.store import Store
from minewise.ui.look import HEADING
from minewise.ui.widgets import Button, Column, GridBox, Text, Widget


class ForgettingNote(Dialog):
    width = 480
    focus = "ok"

    def __init__(self, store: Store) -> None:
        self._store = store

    def build(self, scene: Scene) -> Widget:
        why = tr("Safari deletes a site's games and progress if you do not visit it for 7 days.")
        remedy = tr(
            "Apps on the Home Screen are spared: tap Share, then Add to Home Screen."
            " The app starts empty, so save a backup here and import it there, in Options."
        )
        backup = closing(scene, lambda: export(scene, self._store))
        buttons = GridBox(
            Button(tr("Save a backup"), backup, key="export", icon="save"),
            Button(tr("OK"), scene.close_dialog, key="ok", style="primary"),
            least=180,
        )
        return Column(
            Text(tr("Keep your progress"), size=HEADING, bold=True), Text(why), Text(remedy), buttons, gap=16
        )
