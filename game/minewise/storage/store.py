"""All of one player's stored data. Practice and lessons are never handed this."""

import time
from collections.abc import Callable
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import Any

from minewise.session.session import Session
from minewise.session.stopwatch import Clock
from minewise.storage.disk import Disk
from minewise.storage.journal import stamp_of
from minewise.storage.ongoing import Ongoing
from minewise.storage.players import Player, Players
from minewise.storage.progress import Progress
from minewise.storage.records import Records
from minewise.storage.saves import Saves
from minewise.storage.settings import DEVICE_OPTIONS, Settings, SettingsFile


def device_options(settings: Settings) -> dict[str, Any]:
    return {option: getattr(settings, option) for option in DEVICE_OPTIONS}


def untouched(settings: Settings) -> bool:
    """Whether the player has chosen no option but the language, which a new player inherits."""
    usual = Settings()
    return replace(settings, **device_options(usual), welcomed=False, language=usual.language) == usual


class Store:
    def __init__(
        self,
        home: Path | Players,
        clock: Clock = time.monotonic,
        wall_clock: Callable[[], float] = time.time,
        on_write: Callable[[], None] = lambda: None,
        player: Player | None = None,
    ) -> None:
        """With no `player`, it is that of who last played."""
        self.players = players = home if isinstance(home, Players) else Players(Disk(home, on_write))
        self._player = player or players.current
        self.disk = players.disk.within(players.folder(self._player))
        self.clock, self.wall_clock = clock, wall_clock
        self.settings = SettingsFile(self.disk)
        self.ongoing = Ongoing(self.disk)
        self.saves = Saves(self.disk, clock, self.ongoing)
        self.records = Records(self.disk, wall_clock, self.ongoing)
        self.progress = Progress(self.disk, wall_clock)
        self.lesson_folder = players.disk.home / "lessons"

    @property
    def player(self) -> Player:
        return self.players.as_now(self._player)

    @property
    def vacant(self) -> bool:
        """Nobody has given this player a name, a game, progress or an option."""
        saved = self.saves.load()
        files = self.records.journal.path, self.progress.journal.path, self.disk.home / "backups"
        used = any(map(stamp_of, files)) or self.ongoing.keys() or (saved and saved.game.moves_made)
        return not (used or self.player.given_name) and untouched(self.settings.read())

    def of(self, player: Player) -> "Store":
        """The store of another player on this device."""
        if player.id == self._player.id:
            return self
        return Store(self.players, self.clock, self.wall_clock, player=player)

    def playing_as(self, name: str | None) -> "Store":
        """The store of the player of that name, who is added if need be. Raises NotSaved."""
        if name is None:
            return self
        player = self.players.named(name) or self.add_player(name)
        self.players.select(player)
        return self.of(player)

    def add_player(self, name: str) -> Player:
        """On a device that nobody has used, they become its first player. Raises NotSaved."""
        if self.vacant and not self.players.several:
            return self.players.rename(self.player, name)
        player = self.players.add(name)
        here = self.settings.read()
        self.of(player).settings.save(Settings(**device_options(here), language=here.language))
        return player

    def recover(self) -> None:
        """Find damage, and count a game whose ending was saved just before a crash."""
        self.records.journal.check()
        self.records.best_times()
        self.progress.journal.check()
        if (session := self.saves.load()) and session.game.finished:
            self.records.record(session)
            self.saves.save(session)
            if session.daily and not session.saw_mines:
                from minewise.coach.modes import daily

                won = session.game.status == "won"
                if won or daily.result(self.progress, session.daily) is None:
                    daily.note_result(self.progress, session.daily, won, session.ms, session.assisted)

    def catch_up(self) -> None:
        """Try again whatever a full disk or an error left unwritten."""
        for part in (self.settings, self.records, self.progress, self.saves, self.ongoing):
            part.retry()

    def game_to_continue(self) -> Session | None:
        """Not a Daily that was only looked at, nor one that was won on an earlier day."""
        session = self.saves.load()
        if session is None or session.game.finished:
            return None
        if day := session.daily:
            over = day != date.fromtimestamp(self.wall_clock()) and self.daily_won(day)
            return None if over or not session.game.moves_made else session
        return session

    def daily_won(self, day: date) -> bool:
        from minewise.coach.modes import daily

        result = daily.result(self.progress, day)
        return bool(result and result.won)
