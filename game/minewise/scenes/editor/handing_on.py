"""The ways out of the editor: as text, as a file, as a lesson, or into Practice."""

from collections.abc import Callable
from functools import partial

from minewise.base.i18n import tr
from minewise.base.jobs import Job
from minewise.engine.grid import Grid, Setup
from minewise.scenes.editor.pane import DraftPane
from minewise.scenes.shared.dialogs import Actions, Confirm, Item
from minewise.scenes.shared.routes import PracticeRoute
from minewise.scenes.shared.scene import Scene
from minewise.session.draft import Draft
from minewise.session.session import fresh_number
from minewise.solver.errors import Contradiction, TooHard
from minewise.solver.odds import without_flags
from minewise.solver.sample import layout_job
from minewise.storage import formats


class HandingOn:
    def __init__(self, scene: Scene, pane: DraftPane, layout: Grid | None) -> None:
        """Practice hands over its `layout`, which a lesson keeps for as long as the draft is unchanged."""
        self._scene, self._services, self._pane = scene, scene.services, pane
        self._laid: dict[Draft, Grid] = {pane.draft: layout} if layout else {}

    def share(self) -> None:
        services, rows, total = self._services, self._pane.draft.rows, self._pane.draft.total or 0
        text, mine = formats.write_position(rows, total), formats.write_mine(rows, total)

        def file(key: str, label: str, name: str, content: str) -> Item:
            return Item(f"share:{key}", label, partial(services.save_file, name, content.encode()), "save")

        items = [
            Item("share:copy", tr("Copy as text"), partial(services.copy, text), "copy"),
            file("position", tr("Position as text"), "minewise-position.txt", text),
            file("mine", tr("Position as .mine"), "minewise-position.mine", mine),
            Item("share:lesson", tr("Save as a lesson"), partial(self._deal, self._save_lesson), "lessons"),
        ]
        items[-1].enabled = not self._pane.withheld
        self._scene.open_dialog(Actions(tr("Share"), items))

    def play_out(self) -> None:
        words = tr(
            "Minewise will deal mines that fit, for you to play in Practice."
            " The numbers that you open there will not be those of your own game."
        )
        deal = partial(self._deal, self._practise)
        self._scene.open_dialog(Confirm(tr("Play it out"), words, tr("Deal the mines"), deal))

    def _practise(self, setup: Setup) -> None:
        self._services.routes.go(PracticeRoute(setup=setup, title=tr("Mines dealt to fit")))

    def _save_lesson(self, setup: Setup) -> None:
        from minewise.coach.lessons.skeleton import skeleton

        self._services.save_file("minewise-lesson.toml", skeleton(setup).encode())

    def _deal(self, use: Callable[[Setup], object]) -> None:
        self._pane.study(partial(self._deal_job, use))

    def _deal_job(self, use: Callable[[Setup], object]) -> Job[None]:
        draft = self._pane.draft
        try:
            layout = self._laid.get(draft) or (yield from _fitting_job(draft.rows, draft.total or 0))
        except Contradiction:
            self._services.notice(tr("No mines fit this position. Mend it first."))
        except TooHard:
            self._services.notice(tr("This position is too tangled to deal mines for."))
        else:
            use(Setup(tuple(layout), draft.rows))


def _fitting_job(position: Grid, total: int) -> Job[Grid]:
    try:
        return (yield from layout_job(position, total, fresh_number()))
    except Contradiction:  # The numbers may still fit, with some flag wrong.
        return (yield from layout_job(without_flags(position), total, fresh_number()))
