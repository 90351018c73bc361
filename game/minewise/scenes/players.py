"""Who is playing: choose, add, rename, remove and erase the players of this device."""

from collections.abc import Callable
from functools import partial

import pygame

from minewise.base.errors import InputError
from minewise.base.i18n import tr
from minewise.scenes.shared.dialogs import Actions, Confirm, Item, Message
from minewise.scenes.shared.report_button import report_button
from minewise.scenes.shared.routes import PlayersRoute
from minewise.scenes.shared.scene import Scene
from minewise.scenes.shared.services import Services
from minewise.scenes.shared.tasks import Task
from minewise.scenes.shared.typing_dialogs import AskText
from minewise.storage.players import SHOWN_NAME, Player
from minewise.storage.store import Store
from minewise.ui.board.tiles import tiles_at
from minewise.ui.look import SMALL, Look
from minewise.ui.widgets import Button, Canvas, Card, Centred, Chip, Column, GridBox, Row, Sized, Text, Widget
from minewise.ui.widgets.rows import ListRow

_BADGE = 40


class PlayersScene(Scene):
    def __init__(self, services: Services, store: Store) -> None:
        super().__init__(services)
        self._store, self._players = store, store.players
        self._switch: Task | None = None
        self.refresh(focus=f"player:{self._players.present.index(self._players.last)}")

    def title(self) -> str:
        return tr("Players")

    def build(self) -> Widget:
        about = tr("Each player has their own records, progress and options.")
        add = Button(tr("Add a player"), self._ask_to_add, key="add", icon="plus", style="primary")
        body = Column(
            Text(tr("One moment…") if self._switch else about, ink="muted"),
            *(self._row(place, player) for place, player in enumerate(self._players.present)),
            GridBox(add, report_button(self), least=240),
            self._removed(),
            gap=12,
        )
        return self.page(self.header(self.title()), body, width=640)

    def pause(self) -> None:
        if self._switch:
            self._switch.cancel()
            self._switch = None

    def _row(self, place: int, player: Player) -> Widget:
        name, playing = player.short_name, player.id == self._players.current.id
        look = self.services.look
        roomy = not look.compact or look.text_scale == 1
        row = ListRow(
            Centred(Canvas(partial(_draw_badge, player), _BADGE, width=_BADGE)),
            Text(name, bold=True, grow=1),
            Centred(Chip(tr("You"), "good")) if playing and roomy else None,
            key=f"player:{place}",
            says=f"{name}, {tr('You')}" if playing else name,
            action=self.back if playing else partial(self._play_as, player),
            selected=playing,
        )
        edit = partial(self._offer_changes, player)
        more = Button(
            tr("Change {name}", name=name),
            edit,
            key=f"edit:{place}",
            icon="more",
            shape="icon",
            style="quiet",
        )
        return Row(Sized(row, grow=1), Centred(more))

    def _removed(self) -> Widget | None:
        rows = [self._removed_row(place, player) for place, player in enumerate(self._players.removed)]
        return Card(Text(tr("Removed players"), size=SMALL, bold=True, ink="muted"), *rows) if rows else None

    def _removed_row(self, place: int, player: Player) -> Widget:
        restore, erase = partial(self._restore, player), partial(self._ask_to_erase, player)
        idle = player.id != self._players.current.id  # Until the switch, the game still writes their files.
        buttons = GridBox(
            Button(tr("Bring back"), restore, key=f"restore:{place}", icon="undo", size=15),
            Button(
                tr("Erase for good"),
                erase,
                key=f"erase:{place}",
                icon="trash",
                style="danger",
                size=15,
                enabled=idle,
            ),
            least=150,
        )
        return Column(Text(player.short_name, bold=True), buttons, gap=4)

    def _offer_changes(self, player: Player) -> None:
        items = [
            Item("rename", tr("Rename"), partial(self._ask_to_rename, player), "pencil"),
            Item("remove", tr("Remove"), partial(self._ask_to_remove, player), "trash", "danger"),
        ]
        self.open_dialog(Actions(player.short_name, items))

    def _ask_to_add(self) -> None:
        def add(name: str) -> None:
            self._change(lambda: self._play_as(self._store.add_player(name)))

        self.open_dialog(AskText(tr("New player's name"), "", add, most=SHOWN_NAME, fault=self._taken))

    def _ask_to_rename(self, player: Player) -> None:
        def rename(name: str) -> None:
            self._change(partial(self._players.rename, player, name))

        most, fault = max(SHOWN_NAME, len(player.name)), partial(self._taken, owner=player)
        self.open_dialog(AskText(tr("Rename"), player.name, rename, most=most, fault=fault))

    def _taken(self, name: str, owner: Player | None = None) -> str:
        return tr("Another player has that name.") if self._players.named(name) not in (None, owner) else ""

    def _ask_to_remove(self, player: Player) -> None:
        title = tr("Remove {name}?", name=player.short_name)
        words = tr("Their games and progress are put away. You can then bring them back, or erase them.")
        remove = partial(self._change, partial(self._remove, player))
        self.open_dialog(Confirm(title, words, tr("Remove"), remove, danger=True))

    def _remove(self, player: Player) -> None:
        self._players.remove(player)
        self.services.say(tr("{name} was removed.", name=player.short_name))
        if player.id == self._players.current.id:
            # Leaving this screen must not cancel the switch, since nobody may play as a removed player.
            self.services.switch_player(self._players.last, PlayersRoute())

    def _restore(self, player: Player) -> None:
        self._change(partial(self._players.restore, player))
        self.read_out()

    def _ask_to_erase(self, player: Player) -> None:
        title = tr("Erase {name} for good?", name=player.short_name)
        words = tr(
            "Everything of theirs that Minewise keeps on this device will be deleted. This cannot be undone."
        )
        erase = partial(self._erase, player)
        self.open_dialog(Confirm(title, words, tr("Erase"), erase, danger=True))

    def _erase(self, player: Player) -> None:
        try:
            self._store.forget(player)
            self._players.erase(player)
        except InputError as error:
            self.open_dialog(Message(tr("Not everything could be erased"), str(error)))
        else:
            self.services.notice(tr("{name} was erased.", name=player.short_name))
        self.refresh()

    def _play_as(self, player: Player) -> None:
        self.pause()
        self._switch = self.services.switch_player(player, None)

    def _change(self, change: Callable[[], object]) -> None:
        try:
            change()
        except InputError as error:
            self.open_dialog(Message(tr("Nothing was changed"), str(error)))
        self.refresh()


def _draw_badge(player: Player, surface: pygame.Surface, rect: pygame.Rect, look: Look) -> None:
    """Draw a numbered square, which a child who cannot yet read their name can find."""
    surface.blit(tiles_at(look.theme, rect.h)[ord("1") + (player.number - 1) % 8], rect)
