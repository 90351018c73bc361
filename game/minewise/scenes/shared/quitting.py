"""Quitting while something is not saved: what would be lost, and a way to keep it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from minewise.base.i18n import tr, tr_n
from minewise.career.games import game_to_continue
from minewise.scenes.shared.scene import Dialog, Scene
from minewise.storage.records import GameRecord
from minewise.storage.store import Store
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
        yield tr("recent progress")
    if store.settings.path in files:
        yield tr("changes to the options")


def _loss_of(store: Store) -> str:
    parts = ", ".join(_unsaved_parts(store)) or tr("recent progress")
    return (
        f"{store.player.short_name}: {parts}." if store.players.several else f"{parts[0].upper()}{parts[1:]}."
    )


@dataclass
class UnsavedDialog(Dialog):
    store: Store
    quit: Callable[[], object]

    width = 520
    focus = "no"

    def build(self, scene: Scene) -> Widget:
        stores = self.store.with_unsaved_data()
        buttons = GridBox(
            Button(tr("Cancel"), scene.close_dialog, key="no", style="quiet"),
            Button(tr("Quit anyway") if stores else tr("Quit"), self.quit, key="yes", style="danger"),
            least=120,
        )
        if not stores:  # The disk has taken it all while this dialog was open.
            return Column(Text(tr("Everything is saved."), size=HEADING, bold=True), buttons, gap=16)
        return Column(
            Text(tr("Not everything is saved"), size=HEADING, bold=True),
            Text(f"{self.store.trouble} {tr('If you quit now, you lose this:')}"),
            Text("\n".join(map(_loss_of, stores)), bold=True),
            buttons,
            gap=16,
        )
