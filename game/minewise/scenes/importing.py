"""Importing a player's data: read it, ask whose it is, merge it, say what came of it, and undo it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from minewise.base.errors import InputError
from minewise.base.i18n import tr, tr_n
from minewise.base.jobs import Job
from minewise.career.games import game_to_continue
from minewise.career.importing import Merged, merge_job, take_save
from minewise.scenes.shared.boards import cost_of_leaving, leave_game
from minewise.scenes.shared.dialogs import face_page
from minewise.scenes.shared.scene import Scene
from minewise.scenes.shared.services import Services
from minewise.scenes.shared.tasks import Task, in_long_slices
from minewise.storage.players import Player, shortened
from minewise.storage.store import Store, device_options
from minewise.storage.transfer.gauge import Gauge
from minewise.storage.transfer.parcel import Parcel, parcel_job
from minewise.storage.transfer.receipts import Receipt, receipts
from minewise.storage.transfer.undoing import undo_job
from minewise.ui.widgets import Button, ProgressBar, Text, Widget


class ImportingScene(Scene):
    def __init__(self, services: Services, store: Store, file: Path) -> None:
        """`file` is an export or a journal to import, or the receipt of an earlier import to undo."""
        super().__init__(services)
        services.routes.close_others()  # No game may stay open beneath, since the saved one can be replaced.
        self._store = store
        self._task: Task | None = None
        self._if_stopped = ""  # A player who leaves while the task runs is told this.
        self._gauge: Gauge | None = None
        if receipt := next((at for at in receipts(store) if at.journal.path == file), None):
            self._ask_to_undo(store, receipt)
        else:
            gauge = Gauge()
            self._run(tr("Opening…"), parcel_job(file, store.clock, gauge), gauge, self._ask, self._refused)

    def title(self) -> str:
        return tr("Import data")

    def build(self) -> Widget:
        gauge, lines = self._gauge, (Text(line) for line in self._lines if line)
        bar = ProgressBar(lambda: gauge.share) if gauge else None
        return face_page(self.services.look, self._face, self._heading, *lines, bar, *self._choices)

    def pause(self) -> None:
        if self._gauge and self._if_stopped and self._task and not self._task.running:
            self.services.notice(self._if_stopped)
            self._apply_options()

    def _show(self, face: str, heading: str, lines: list[str], *choices: Button, focus: str = "") -> None:
        self._face, self._heading, self._lines = face, heading, lines
        self._choices, self._gauge = choices, None
        self.read_out()
        self.refresh(focus=focus or choices[0].key)

    def _cancel(self) -> Button:
        return Button(tr("Cancel"), self.back, key="back", style="quiet")

    def _okay(self) -> Button:
        return Button(tr("OK"), self.back, key="back", style="primary")

    def _run(
        self,
        heading: str,
        job: Job[Any],
        gauge: Gauge,
        done: Callable[[Any], None],
        failed: Callable[[Exception], None],
    ) -> None:
        self._show("clock", heading, [], self._cancel())
        self._gauge = gauge
        self._task = self.start(in_long_slices(job), done, failed, (InputError,))

    def _refused(self, error: Exception) -> None:
        self._show("dead", tr("That cannot be opened"), [str(error)], self._okay())

    def _ask(self, parcel: Parcel) -> None:
        """Ask whose data it is. A new player is the default, since a name proves nothing."""
        store, players = self._store, self._store.players
        if parcel.archive and store.vacant and not players.several:
            self._merge_into(parcel, None)
            return
        targets = {"merge": store.player}
        if (namesake := players.named(parcel.player)) and namesake.id != store.player.id:
            targets = {"merge:namesake": namesake, **targets}
        merges = (
            Button(
                tr("I am {name}: add it to my data", name=player.short_name),
                partial(self._merge_into, parcel, player),
                key=key,
            )
            for key, player in targets.items()
        )
        about = tr("This file holds the games and progress of {name}.", name=shortened(parcel.player))
        lines = [about if parcel.player else shortened(parcel.path.name), tr("Either choice can be undone.")]
        add = Button(
            tr("Add as a new player"), partial(self._merge_into, parcel, None), key="add", style="primary"
        )
        self._show("smile", tr("Is this file yours?"), lines, add, *merges, self._cancel())

    def _merge_into(self, parcel: Parcel, player: Player | None) -> None:
        try:
            store = self._store.of(player or self._store.add_player(parcel.player))
            receipt = Receipt.begin(store, parcel.path, new_player=player is None)
        except InputError as error:
            parcel.close()
            self._failed(error)
            return
        self._if_stopped = tr("The import was stopped. Import the file again to finish it.")
        gauge = Gauge()
        done = partial(self._merged, parcel, store, receipt)
        self._run(tr("Importing…"), merge_job(store, parcel, receipt, gauge), gauge, done, self._failed)

    def _failed(self, error: Exception) -> None:
        self._apply_options()
        advice = tr("Nothing here was lost. Once that is mended, import the file again.")
        self._show("dead", tr("The import failed"), [str(error), advice], self._okay())

    def _merged(self, parcel: Parcel, store: Store, receipt: Receipt, merged: Merged) -> None:
        self._apply_options()
        name, choices = store.player.short_name, [self._okay()]
        heading = tr("Imported for {name}", name=name)
        if receipt.heading.new_player:
            heading = tr("{name} is now a player here", name=name)
        if store is not self._store:
            switch = partial(self.services.switch_player, store.player, None)
            choices.append(Button(tr("Play as {name}", name=name), switch, key="switch"))
        if merged.save == "kept" and parcel.saved:
            cost = cost_of_leaving(game_to_continue(store), store.records)
            take = partial(self._take_game, parcel, store, receipt, merged)
            ask = partial(leave_game, self.open_dialog, cost, take)
            choices.append(Button(tr("Swap my unfinished game for the file's"), ask, key="take-game"))
        if receipt.folder.exists():
            undo = partial(self._ask_to_undo, store, receipt)
            choices.append(Button(tr("Undo the import"), undo, key="undo", style="quiet"))
        self._show(
            "cool", heading, [*_account(merged), f"{parcel.damage}." if parcel.damage else ""], *choices
        )

    def _take_game(self, parcel: Parcel, store: Store, receipt: Receipt, merged: Merged) -> None:
        assert parcel.saved
        if ours := game_to_continue(store):
            store.records.record(ours)
        try:
            take_save(store, parcel.saved, receipt)
        except InputError as error:
            self._failed(error)
        else:
            self._merged(parcel, store, receipt, replace(merged, save="taken"))

    def _ask_to_undo(self, store: Store, receipt: Receipt) -> None:
        words = tr(
            "{name} will lose what came from this file, and keep everything that was played on this device."
            " The file can be imported again.",
            name=store.player.short_name,
        )
        undo = Button(tr("Undo the import"), partial(self._undo, store, receipt), key="yes", style="danger")
        lines = [shortened(receipt.heading.file), words]
        self._show("smile", tr("Undo the import?"), lines, undo, self._cancel(), focus="back")

    def _undo(self, store: Store, receipt: Receipt) -> None:
        def failed(error: Exception) -> None:
            self._apply_options()
            self._show("dead", tr("The import was not undone"), [str(error)], self._okay())

        self._if_stopped = tr("The import is only partly undone. Undo it again in Options, Data.")
        gauge = Gauge()
        job = gauge.stage(self._undo_job(store, receipt), 1, len(receipt.noted("game")))
        self._run(tr("Undoing…"), job, gauge, self._undone, failed)

    def _undo_job(self, store: Store, receipt: Receipt) -> Job[Player | None]:
        """Undo an import. If it added a player who has not played since, remove and return them."""
        players, was_new = store.players, receipt.heading.new_player
        if (yield from undo_job(store, receipt)) and was_new:
            if players.several:
                return players.remove(store.player)
            players.rename(store.player, "")
        return None

    def _undone(self, removed: Player | None) -> None:
        services, store = self.services, self._store
        self._apply_options()
        self._show("cool", tr("The import was undone"), [], self._okay())
        if removed:
            if removed.id == store.player.id:
                services.switch_player(store.players.last, None)
                services.notice(self._heading)
            # A task with no owner waits for the switch, and outlives this scene.
            services.tasks.start(_erase_job(services, store, removed))

    def _apply_options(self) -> None:
        self.services.change(**vars(self._store.settings.load()) | device_options(self.services.settings))


def _erase_job(services: Services, store: Store, player: Player) -> Job[None]:
    yield
    try:
        store.forget(player)
        store.players.erase(player)
    except InputError as error:
        services.notice(str(error))


def _account(merged: Merged) -> list[str]:
    new, _, declined = merged.lessons
    saves = {
        "taken": tr("The file has an unfinished game, which you can now continue."),
        "kept": tr("The file has an unfinished game. So do you, and yours was kept."),
        "diverged": tr("Your unfinished game is in the file too, with other moves. Yours was kept."),
    }
    options = {"taken": tr("The file's options are now in use."), "kept": tr("Your own options were kept.")}
    cleared = tr_n(
        "{n} game in the file had been cleared from Records. It can be restored there.",
        "{n} games in the file had been cleared from Records. They can be restored there.",
        merged.cleared,
    )
    lessons_kept = tr_n(
        "{n} lesson differs from the one on this device, which stays.",
        "{n} lessons differ from those on this device, which stay.",
        declined,
    )
    return [
        tr_n("{n} game was added.", "{n} games were added.", merged.games),
        cleared if merged.cleared else "",
        tr("Progress in lessons and puzzles was added.") if merged.progress else "",
        tr_n("{n} lesson was added.", "{n} lessons were added.", new) if new else "",
        lessons_kept if declined else "",
        options.get(merged.options, ""),
        saves.get(merged.save, ""),
    ]
