"""All of one player's stored data. Practice and lessons are never handed this."""

import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from minewise.base import dates
from minewise.session.stopwatch import Clock
from minewise.storage.disk import Disk
from minewise.storage.journal import stamp_of
from minewise.storage.ongoing import Ongoing
from minewise.storage.players import Player, Players
from minewise.storage.progress import Progress
from minewise.storage.records import Records
from minewise.storage.saves import Saves, take_on_help
from minewise.storage.settings import DEVICE_OPTIONS, Settings
from minewise.storage.settings_file import SettingsFile


def device_options(settings: Settings) -> dict[str, Any]:
    return {option: getattr(settings, option) for option in DEVICE_OPTIONS}


def untouched(settings: Settings) -> bool:
    """Whether the player has chosen no option but the language, which a new player inherits."""
    usual = Settings()
    return replace(settings, **device_options(usual), welcomed=False, language=usual.language) == usual


class Store:
    def __init__(
        self,
        home: Path | Disk | Players,
        clock: Clock = time.monotonic,
        wall_clock: Callable[[], float] = time.time,
        player: Player | None = None,
    ) -> None:
        """With no `player`, this is the store of whoever last played."""
        home = Disk(home) if isinstance(home, Path) else home
        self.players = players = Players(home) if isinstance(home, Disk) else home
        self._player = player or players.current
        self.disk = players.disk.within(players.folder(self._player))
        self.clock = clock
        self.wall_clock: Clock = lambda: min(max(wall_clock(), dates.EARLIEST), dates.LATEST)
        # A device's stores share this table, since each may hold data.
        self._opened = {self._player.id: self}
        self.settings = SettingsFile(self.disk)
        self.ongoing = Ongoing(self.disk)
        self.records = Records(self.disk, self.wall_clock, self.ongoing)
        self.saves = Saves(self.disk, clock, self.records)
        self.progress = Progress(self.disk, self.wall_clock)
        self.lesson_folder = players.disk.home / "lessons"

    @property
    def player(self) -> Player:
        return self.players.as_now(self._player)

    @property
    def vacant(self) -> bool:
        """Whether nobody has given this player a name, a game, progress or an option."""
        saved = self.saves.load()
        files = self.records.journal.path, self.progress.journal.path, self.disk.home / "backups"
        used = any(map(stamp_of, files)) or self.ongoing.keys() or (saved and saved.game.moves_made)
        return not (used or self.player.given_name) and untouched(self.settings.read())

    def of(self, player: Player) -> "Store":
        """The store of another player on this device."""
        if player.id not in self._opened:
            store = self._opened[player.id] = Store(self.players, self.clock, self.wall_clock, player)
            store._opened = self._opened
        return self._opened[player.id]

    def forget(self, player: Player) -> None:
        """Drop all that is held in memory for a player whose files are being erased."""
        if store := self._opened.pop(player.id, None):
            for path in store.unsaved_files():
                self.disk.drop_held(path)

    def unsaved_files(self) -> list[Path]:
        """This player's files that lack something which the disk has refused."""
        folders = self.disk.home, self.records.replay_folder
        return [
            path for path in self.disk.held if path.parent in folders and path != self.players.journal.path
        ]

    def with_unsaved_data(self) -> list["Store"]:
        """The stores of every player on this device for whom something is not saved."""
        return [store for store in self._opened.values() if store.unsaved_files()]

    @property
    def trouble(self) -> str:
        """Why something is not saved, for any player, or an empty string while all is well."""
        files = [path for store in self._opened.values() for path in store.unsaved_files()]
        return str(self.players.disk.not_saved(files[0])) if files else ""

    def playing_as(self, name: str | None) -> "Store":
        """The store of the player of that name, who is brought back or added if need be. Raises NotSaved."""
        if name is None:
            return self
        player = self.players.called(name) or self.add_player(name)
        self.players.select(player)
        return self.of(player)

    def add_player(self, name: str) -> Player:
        """Add a player, who becomes the first one if nobody has used the device. Raises NotSaved."""
        if self.vacant and not self.players.several:
            return self.players.rename(self.player, name)
        player = self.players.add(name)
        here = self.settings.read()
        self.of(player).settings.save(Settings(**device_options(here), language=here.language))
        return player

    def mend(self) -> None:
        """Find damage in the files and set it aside. This is done once, on opening."""
        self.records.journal.check()
        self.progress.journal.check()
        if saved := self.saves.load():
            # Earlier releases noted under this key the help that was taken in a second window.
            noted = self.ongoing.get(f"helps:{saved.id}")
            take_on_help(saved, noted if isinstance(noted, list) else [])
        self.disk.retry()
        self.records.best_times()

    def catch_up(self) -> None:
        """Store whatever an error or a full disk has left unwritten."""
        if session := self.saves.load():
            self.saves.save(session)
        self.disk.retry()
