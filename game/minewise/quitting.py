"""Quitting while something is not saved: what would be lost, and a way to keep it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from minewise.base.errors import cause_of
from minewise.base.i18n import tr, tr_n
from minewise.base.jobs import Job
from minewise.career.games import game_to_continue
from minewise.scenes.shared.files import pick_folder
from minewise.scenes.shared.scene import Dialog, Scene
from minewise.scenes.shared.waiting import run_with_progress
from minewise.storage.disk import unused_name, write_atomically_job
from minewise.storage.records import GameRecord
from minewise.storage.store import Store
from minewise.storage.transfer.exporting import export_job, export_name
from minewise.ui.look import HEADING
from minewise.ui.widgets import Button, Column, GridBox, Text, Widget


def _unsaved_parts(store: Store) -> Iterator[str]:
    files = set(store.unsaved_files())
    games = {line.id for line in store.records.journal.unwritten if isinstance(line, GameRecord)}
    games |= {path.stem for path in files if path.parent == store.records.replay_folder}
    if games:
        yield tr_n("{n} finished game", "{n} finished games", len(games))
    if store.saves.journal.path in files and game_to_continue(store):
        yield tr("the game under way")
    if files & {journal.path for journal in (*store.progress.journals, store.ongoing.journal)}:
        yield tr("new progress in ranks and lessons")
    if store.settings.path in files:
        yield tr("changes to the options")


def _loss_of(store: Store) -> str:
    parts = ", ".join(_unsaved_parts(store)) or tr("new progress in ranks and lessons")
    return (
        f"{store.player.short_name}: {parts}." if store.players.several else f"{parts[0].upper()}{parts[1:]}."
    )


def _export_job(stores: list[Store], folder: Path) -> Job[list[str]]:
    """Export each player, and return where the files went. Raises OSError."""
    places = []
    for store in stores:
        exported = yield from export_job(store, store.settings.load())
        path = unused_name(folder / export_name(store))
        yield from write_atomically_job(path, exported.data)
        places.append(str(path))
    return places


@dataclass
class UnsavedDialog(Dialog):
    store: Store
    quit: Callable[[], object]
    exported: str = ""  # These files now hold the unsaved data.
    failure: str = ""  # This says why the last export failed.

    width = 520
    focus = "export"

    def build(self, scene: Scene) -> Widget:
        stores = self.store.with_unsaved_data()
        export = None
        if not stores:  # The disk accepted everything while this dialog was open.
            words = [Text(tr("Everything is saved."), size=HEADING, bold=True)]
        elif self.exported:
            words = [
                Text(tr("The copy is saved"), size=HEADING, bold=True),
                Text(tr("Once Minewise can save again, import this file in Options, Data:")),
                Text(self.exported, bold=True),
            ]
        else:
            words = [
                Text(tr("Not everything is saved"), size=HEADING, bold=True),
                Text(self.store.trouble),
                Text(tr("What was saved before is safe. If you quit now, you lose only this:")),
                Text("\n".join(map(_loss_of, stores)), bold=True),
                *([Text(self.failure, ink="bad")] if self.failure else []),
            ]
            label = tr("Save a copy on another drive")
            choose = partial(pick_folder, scene, label, partial(self._export, scene))
            export = Button(label, choose, key="export", icon="save", style="primary")
        label = tr("Quit anyway") if export else tr("Quit")
        buttons = GridBox(
            Button(tr("Cancel"), scene.close_dialog, key="no", style="quiet"),
            Button(label, self.quit, key="yes", style="danger" if export else "primary"),
            least=120,
        )
        return Column(*words, export, buttons, gap=16)

    def _export(self, scene: Scene, folder: Path) -> None:
        def job() -> Job[None]:
            try:
                self.exported = "\n".join((yield from _export_job(self.store.with_unsaved_data(), folder)))
                self.focus = "yes"
            except OSError as error:
                self.failure = tr("{file} could not be saved ({cause}).", file=folder, cause=cause_of(error))

        run_with_progress(scene, tr("Exporting…"), job(), lambda _: scene.open_dialog(self), lambda: None)
