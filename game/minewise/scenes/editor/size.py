"""Setting a draft's size and its mines, as the total or as the counter shows them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from minewise.base.i18n import tr
from minewise.engine.levels import LEVELS, MAX_SIDE
from minewise.scenes.editor.pane import DraftPane
from minewise.scenes.shared.boards import level_label
from minewise.scenes.shared.scene import Dialog, Scene
from minewise.scenes.shared.typing_dialogs import AskNumber
from minewise.solver.clashes import total_in_words
from minewise.ui.look import SMALL
from minewise.ui.widgets import Choice, Column, Stepper, Text, Widget
from minewise.ui.widgets.rows import closable_heading


def figure_label(is_counter: bool) -> str:
    return tr("Left on the counter") if is_counter else tr("Mines in all")


def ask_figure(
    scene: Scene, pane: DraftPane, is_counter: bool, then: Callable[[], object] = lambda: None
) -> None:
    """Ask for the mines, offering the draft's own number or else that of the level of the same size."""
    draft, (rows, cols) = pane.draft, pane.draft.size
    usual = next((level.mines for level in LEVELS.values() if {level.rows, level.cols} == {rows, cols}), 0)
    offered = max(0, (draft.total or usual) - draft.flags * is_counter)

    def take(figure: int) -> None:
        pane.change(replace(draft, figure=figure, is_counter=is_counter))
        then()

    note = tr("The number that your game shows now.") if is_counter else tr("Flagged mines count too.")
    scene.open_dialog(AskNumber(figure_label(is_counter), offered, 0, rows * cols, take, note))


class SizeDialog(Dialog):
    width = 480

    def __init__(self, pane: DraftPane) -> None:
        self._pane, self._uncut = pane, pane.draft

    def build(self, scene: Scene) -> Widget:
        pane, draft, (rows, cols) = self._pane, self._pane.draft, self._pane.draft.size
        again = partial(scene.open_dialog, self)

        def side(key: str, label: str, value: int, resize: Callable[[int], object]) -> Widget:
            def typed(number: int) -> None:
                resize(number)
                again()

            ask = partial(scene.open_dialog, AskNumber(label, value, 1, MAX_SIDE, typed))
            return Stepper(label, value, range(1, max(value, MAX_SIDE) + 1), resize, key=key, typed=ask)

        levels = {name: level_label(level) for name, level in LEVELS.items()}
        own = (rows, cols, draft.total)
        level = next((name for name, it in LEVELS.items() if (it.rows, it.cols, it.mines) == own), "")
        kinds = {is_counter: figure_label(is_counter) for is_counter in (False, True)}
        return Column(
            closable_heading(tr("Size and mines"), scene.close_dialog),
            Choice(levels, level, self._take_level, key="level"),
            side("rows", tr("Rows"), rows, lambda rows: self._resize(rows, cols)),
            side("cols", tr("Columns"), cols, lambda cols: self._resize(rows, cols)),
            Stepper(
                tr("Mines"),
                draft.figure or 0,
                range(max(rows * cols, draft.figure or 0) + 1),
                lambda figure: pane.change(replace(draft, figure=figure)),
                key="mines",
                shown="?" if draft.figure is None else "",
                typed=partial(ask_figure, scene, pane, draft.is_counter, again),
            ),
            Choice(
                kinds,
                draft.is_counter,
                lambda kind: pane.change(replace(draft, is_counter=kind)),
                key="figure",
            ),
            Text(
                "" if draft.total is None else total_in_words(draft.total, draft.flags),
                size=SMALL,
                ink="muted",
                align="centre",
            ),
        )

    def _resize(self, rows: int, cols: int) -> None:
        """Resize the draft. Squares that were cut off come back if it regrows while the dialog is open."""
        draft = self._pane.draft
        self._pane.change(
            replace(self._uncut.resized(rows, cols), figure=draft.figure, is_counter=draft.is_counter)
        )

    def _take_level(self, name: str) -> None:
        level = LEVELS[name]
        self._pane.change(
            replace(self._uncut.resized(level.rows, level.cols), figure=level.mines, is_counter=False)
        )
