"""A long job, with a bar to watch."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from minewise.base.i18n import tr
from minewise.base.jobs import Job
from minewise.scenes.shared.scene import Dialog, DialogOwner, Scene
from minewise.scenes.shared.tasks import Failed, Task
from minewise.ui.look import HEADING
from minewise.ui.widgets import Button, Column, ProgressBar, Text, Widget

T = TypeVar("T")


@dataclass(eq=False)
class _Waiting(Dialog):
    title: str
    bar: ProgressBar
    stops: Task | None = None

    def build(self, scene: Scene) -> Widget:
        leave = Button(
            tr("Cancel") if self.stops else tr("Hide"), scene.close_dialog, key="no", style="quiet"
        )
        return Column(Text(self.title, size=HEADING, bold=True), self.bar, leave, gap=16)

    def closed(self) -> None:
        if self.stops:
            self.stops.cancel()


def run_with_progress(
    owner: DialogOwner,
    title: str,
    job: Job[T],
    done: Callable[[T], object],
    failed: Failed | None = None,
    expected: tuple[type[Exception], ...] = (),
    *,
    share: Callable[[], float | None] = lambda: None,
    cancellable: bool = False,
) -> Task:
    """Unless it is `cancellable`, the job finishes even if the dialog is closed or the scene is left."""
    dialog = _Waiting(title, ProgressBar(share))

    def then(act: Callable[..., object] | None) -> Callable[[object], None]:
        def end(result: object) -> None:
            if owner.dialog is dialog:
                owner.close_dialog()
            if act:
                act(result)

        return end

    task = owner.services.tasks.start(job, then(done), then(failed), expected, owner=dialog)
    dialog.stops = task if cancellable else None
    owner.open_dialog(dialog)
    return task
