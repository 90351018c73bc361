"""A long job, with a bar to watch."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from minewise.base.i18n import tr
from minewise.base.jobs import Job
from minewise.scenes.shared.scene import Dialog, Scene
from minewise.ui.look import HEADING
from minewise.ui.widgets import Button, Column, ProgressBar, Text, Widget

T = TypeVar("T")


@dataclass(eq=False)
class Waiting(Dialog):
    title: str
    bar: ProgressBar
    cancel: Callable[[], object] | None = None  # With no `cancel`, closing the dialog leaves the job running.

    def closed(self) -> None:
        if self.cancel:
            self.cancel()

    def build(self, scene: Scene) -> Widget:
        hide = Button(
            tr("Cancel") if self.cancel else tr("Hide"), scene.close_dialog, key="no", style="quiet"
        )
        return Column(Text(self.title, size=HEADING, bold=True), self.bar, hide, gap=16)


def run_with_progress(
    scene: Scene,
    title: str,
    job: Job[T],
    done: Callable[[T], object],
    share: Callable[[], float | None],
) -> None:
    """Run a job behind a progress bar. The job finishes even if the dialog is closed or the scene is left."""
    dialog = Waiting(title, ProgressBar(share))

    def end(result: T) -> None:
        if scene.dialog is dialog:
            scene.close_dialog()
        done(result)

    scene.services.tasks.start(job, end, owner=dialog)
    scene.open_dialog(dialog)
