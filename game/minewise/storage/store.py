"""All of a player's stored data. Practice and lessons are never handed this."""

import time
from collections.abc import Callable
from pathlib import Path

from minewise.session.session import Session
from minewise.session.stopwatch import Clock
from minewise.storage.disk import Disk
from minewise.storage.ongoing import Ongoing
from minewise.storage.progress import Progress
from minewise.storage.records import Records
from minewise.storage.saves import Saves
from minewise.storage.settings import SettingsFile


class Store:
    def __init__(
        self,
        home: Path,
        clock: Clock = time.monotonic,
        wall_clock: Callable[[], float] = time.time,
        on_write: Callable[[], None] = lambda: None,
    ) -> None:
        self.disk = Disk(home, on_write)
        self.clock = clock
        self.settings = SettingsFile(self.disk)
        self.ongoing = Ongoing(self.disk)
        self.saves = Saves(self.disk, clock, self.ongoing)
        self.records = Records(self.disk, wall_clock, self.ongoing)
        self.progress = Progress(self.disk, wall_clock)
        self.lesson_folder = home / "lessons"

    def recover(self) -> None:
        """Find damage, and count a game whose ending was saved just before a crash."""
        self.records.journal.check()
        self.records.best_times()
        self.progress.journal.check()
        if (session := self.saves.load()) and session.game.finished:
            self.records.record(session)
            self.saves.save(session)

    def catch_up(self) -> None:
        """Try again whatever a full disk or an error left unwritten."""
        self.settings.retry()
        self.records.retry()
        self.progress.retry()
        self.saves.retry()
        self.ongoing.retry()

    def game_to_continue(self) -> Session | None:
        session = self.saves.load()
        return session if session and not session.game.finished else None
