"""Importing a player's data: read it, ask whose it is, merge it, and say what came of it."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from minewise.base.errors import InputError
from minewise.base.i18n import tr, tr_n
from minewise.scenes.shared.scene import Scene
from minewise.scenes.shared.services import Services
from minewise.scenes.shared.tasks import Task, in_long_slices
from minewise.storage.players import Player, shortened
from minewise.storage.store import Store
from minewise.storage.transfer.gauge import Gauge
from minewise.storage.transfer.merging import Merged, merge_job
from minewise.storage.transfer.parcel import Parcel, parcel_job
from minewise.ui.look import HEADING
from minewise.ui.widgets import Button, Card, Centred, Picture, ProgressBar, Scroll, Sized, Text, Widget


class ImportingScene(Scene):
    def __init__(self, services: Services, store: Store, file: Path) -> None:
        super().__init__(services)
        services.routes.close_others()  # No game may stay open beneath, since the saved one can be replaced.
        self._store = store
        self._merge: Task | None = None
        self._gauge: Gauge | None = Gauge()
        self._show("clock", tr("Opening…"))
        self.start(
            in_long_slices(parcel_job(file, store.clock, self._gauge)),
            self._ask,
            self._refused,
            (InputError,),
        )

    def title(self) -> str:
        return tr("Import data")

    def build(self) -> Widget:
        gauge, asking = self._gauge, self._face == "smile"
        buttons = [
            Button(label, action, key=key, style="primary" if asking and not place else "plain")
            for place, (key, label, action) in enumerate(self._choices)
        ]
        ended = not (gauge or asking)
        card = Card(
            Picture(f"faces/{self._face}", 64),
            Text(self._heading, size=HEADING, bold=True, align="centre"),
            Text(self._words, align="centre") if self._words else None,
            ProgressBar(lambda: gauge.share) if gauge else None,
            *buttons,
            Button(
                tr("OK") if ended else tr("Cancel"),
                self.back,
                key="back",
                style="primary" if ended else "quiet",
            ),
            gap=16,
        )
        return Sized(Scroll(Centred(card, width=480)), pad=self.margin)

    def pause(self) -> None:
        if self._merge and not self._merge.running and self._gauge:
            self.services.notice(tr("The import was stopped. Import the file again to finish it."))

    def _show(self, face: str, heading: str, *lines: str) -> None:
        self._face, self._heading, self._words = face, heading, "\n".join(filter(None, lines))
        self._choices: list[tuple[str, str, Callable[[], object]]] = []
        self._gauge = self._gauge if face == "clock" else None
        self.read_out()

    def _ask(self, parcel: Parcel) -> None:
        store, players = self._store, self._store.players
        if not players.several and (store.vacant or not parcel.archive):
            self._merge_into(parcel, None if parcel.player else store.player)
            return
        name, namesake = shortened(parcel.player), players.named(parcel.player)
        about = tr("This is the data of {name}.", name=name) if name else ""
        self._show(
            "smile",
            tr("Merge, or add a player?"),
            about,
            tr("Merging adds what is missing, and removes nothing."),
        )
        targets = {"merge": store.player}
        if namesake and namesake.id != store.player.id:
            targets = {"merge:namesake": namesake, **targets}
        self._choices = [
            (key, tr("Merge into {name}", name=player.short_name), partial(self._merge_into, parcel, player))
            for key, player in targets.items()
        ]
        add = "add", tr("Add as a new player"), partial(self._merge_into, parcel, None)
        self._choices.insert(0 if name and not namesake else len(self._choices), add)
        self.refresh(focus=self._choices[0][0])

    def _merge_into(self, parcel: Parcel, player: Player | None) -> None:
        try:
            store = self._store.of(player or self._store.add_player(parcel.player))
        except InputError as error:
            parcel.close()
            self._failed(error)
            return
        self._gauge = Gauge()
        self._show("clock", tr("Importing…"))
        done = partial(self._merged, parcel, store, player is None)
        self._merge = self.start(
            in_long_slices(merge_job(store, parcel, self._gauge)), done, self._failed, (InputError,)
        )

    def _refused(self, error: Exception) -> None:
        self._show("dead", tr("That cannot be opened"), str(error))

    def _failed(self, error: Exception) -> None:
        advice = tr("Nothing here was lost. Once that is mended, import the file again.")
        self._show("dead", tr("The import failed"), str(error), advice)

    def _merged(self, parcel: Parcel, store: Store, new: bool, merged: Merged) -> None:
        name, ours = store.player.short_name, store is self._store
        if merged.settings and ours:
            self.services.change(**vars(merged.settings))
        heading = tr("{name} is now a player here", name=name) if new else tr("Your data is merged")
        self._show("cool", heading, *_account(merged), f"{parcel.damage}." if parcel.damage else "")
        if not ours:
            switch = partial(self.services.switch_player, store.player, None)
            self._choices = [("switch", tr("Play as {name}", name=name), switch)]
        self.refresh(focus="back")


def _account(merged: Merged) -> list[str]:
    new, replaced = merged.lessons
    saves = {
        "taken": tr("Its game under way is now yours to continue."),
        "kept": tr("The game under way here was kept. Finish it, and import again to take the other."),
        "diverged": tr("The game under way went differently here, and was kept as it is."),
        "": "",
    }
    return [
        tr_n("{n} game was added.", "{n} games were added.", merged.games),
        tr_n("{n} piece of progress was added.", "{n} pieces of progress were added.", merged.progress),
        tr_n("{n} lesson was added.", "{n} lessons were added.", new) if new else "",
        tr_n("{n} lesson was replaced.", "{n} lessons were replaced.", replaced) if replaced else "",
        saves[merged.save],
    ]
