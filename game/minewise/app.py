"""The loop: a fixed-step update, the events, a slice of long work, and a drawing if anything changed."""

import contextlib
import time
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from threading import Thread

import pygame

from minewise.base.i18n import tr
from minewise.base.jobs import Job, finish
from minewise.career.games import digest_job, recover
from minewise.dispatcher import Dispatcher
from minewise.engine.grid import Grid, Setup, Square
from minewise.engine.levels import NumberedBoard
from minewise.painter import Painter
from minewise.scenes.shared.dialogs import Message
from minewise.scenes.shared.routes import MenuRoute, Route
from minewise.scenes.shared.services import Services
from minewise.scenes.shared.tasks import Task
from minewise.session.stopwatch import AwakeClock, Clock
from minewise.stack import SceneStack
from minewise.storage.disk import Disk
from minewise.storage.folder_lock import FolderLock
from minewise.storage.players import Player
from minewise.storage.store import Store, device_options
from minewise.ui.host import Host
from minewise.ui.inputs import Inputs
from minewise.ui.placement import Placement

STEP = 1 / 60
MOST_CATCH_UP = 0.25
_IDLE_STEP = 0.09
_LIVELY_AFTER_INPUT = 1.0
_MOST_FAILURES_IN_A_ROW = 5
_WINDOW_AT_REST = 0.5
_RETRY_SECONDS = 2.0

_HIDING = (pygame.WINDOWHIDDEN, pygame.WINDOWMINIMIZED, pygame.APP_WILLENTERBACKGROUND)
_SHOWING = (pygame.WINDOWSHOWN, pygame.WINDOWRESTORED, pygame.WINDOWMAXIMIZED, pygame.APP_DIDENTERFOREGROUND)
_PLACING = (pygame.WINDOWMOVED, pygame.WINDOWSIZECHANGED, pygame.WINDOWMAXIMIZED, pygame.WINDOWRESTORED)


def preload_job(tips: bool = True) -> Job[None]:
    """Import modules while the player looks at the menu, so that the first board and tip open at once."""
    for name in (
        "solver.advice",
        "coach.analysis.game",
        "scenes.play",
        "coach.learner.from_game",
        *["ui.gui.tooltip"] * tips,
    ):
        yield
        import_module(f"minewise.{name}")


class App:
    def __init__(
        self,
        home: Path,
        *,
        clock: Clock | None = None,
        wall_clock: Callable[[], float] = time.time,
        host: Host | None = None,
        size: tuple[int, int] | None = None,
        player: str | None = None,
    ) -> None:
        """Open the game, adding `player` if the name is new. Raises InputError if another window is open."""
        self.lock = FolderLock(home)
        pygame.display.init()
        pygame.font.init()
        self.host = host = host or Host()
        clock = clock or AwakeClock()
        disk = Disk(home, host.stored, lock=self.lock)
        self.store = store = Store(disk, clock, wall_clock).playing_as(player)
        wall_clock = store.wall_clock
        settings = store.settings.load()
        self._keeps_place = size is None and host.can_quit
        if self._keeps_place:
            host.placement = Placement(settings.window)
        host.open_window(size)
        self.scenes = SceneStack(store)
        self.services = self.scenes.services = Services(
            routes=self.scenes,
            host=host,
            clock=clock,
            wall_clock=wall_clock,
            players=store.players,
            switch_player=self._switch_player,
            progress=store.progress,
            ongoing=store.ongoing,
            lesson_folder=store.lesson_folder,
            is_copy_job=self._is_copy_job,
            gives_away=self._gives_away,
            best_times=lambda: self.store.records.best_times(),
            settings=settings,
            save_settings=store.settings.save,
            inputs=Inputs(host.touch_first),
            pixels=host.surface().get_size(),
        )
        self.running = True
        self.last_error: Exception | None = None
        self.dispatcher = Dispatcher(self.services, self.scenes)
        self._painter = Painter(self.services)
        self._time, self._owed = clock(), 0.0
        self._lively_until = 0.0
        # The window last moved at this time, and its place is not yet saved.
        self._moved_at: float | None = None
        self._title = ""
        self._failures = 0
        self._retry_at = 0.0
        self.storage_refused = ""  # The page sets this, since a browser's storage fails only after a write.
        self._begin()

    @property
    def unsaved(self) -> bool:
        return bool(self.services.unsaved)

    def run(self) -> None:
        """Run the desktop's loop. While idle it looks for input at every tick, but runs only some frames.

        `event.wait` polls too, and would cost more.
        """
        pace, flusher = pygame.time.Clock(), Thread()
        try:
            self.frame()
            self.lock.take_or_leave()
            self.host.start_sound()
            self.services.tasks.start(preload_job())
            while self.running:
                pace.tick(0 if self.services.tasks.busy else 60)
                if (
                    self._time < self._lively_until
                    or self.services.clock() - self._time > _IDLE_STEP
                    or pygame.event.peek()
                ):
                    self.frame()
                # Flushing makes each move safe from a power cut, but would stall a frame.
                if self.store.disk.needs_flush and not flusher.is_alive():
                    flusher = Thread(target=self.store.disk.flush_all)
                    flusher.start()
        finally:
            self.close()

    def frame(self) -> None:
        try:
            self._frame()
            self._failures = 0
        except Exception as error:
            self._recover(error)

    def close(self) -> None:
        """Close the scenes, which save as they pause, and let the coach finish with the last game.

        An export that was left running is finished, however long it takes.
        """
        self.running = False
        self._save_place()
        self.scenes.close_all()
        give_up = time.monotonic() + 2
        while self.services.tasks.awaited or (self.services.tasks.busy and time.monotonic() < give_up):
            self.services.tasks.run_slice()
        self.store.catch_up()
        finish(digest_job(self.store))
        self.store.disk.flush_all()
        self.lock.release()

    def _gives_away(self, origin: NumberedBoard | Setup, start: Square | None) -> bool:
        from minewise.career.at_stake import gives_away  # The first frame does not wait for the coach.

        return gives_away(self.store, origin, start)

    def _is_copy_job(self, position: Grid) -> Job[bool]:
        from minewise.career.copies import is_copy_job

        return is_copy_job(self.store, position)

    def _begin(self) -> None:
        self.services.tasks.start(recover(self.store))
        self.scenes.go(MenuRoute())

    def _switch_player(self, player: Player, then: Route | None) -> Task:
        """Switch players once the work under way is done, since that work belongs to the last player."""

        def switch_job() -> Job[None]:
            yield
            services = self.services
            self.scenes.close_all()
            self.store.catch_up()
            self.store.players.select(player)
            self.store = self.scenes.store = store = self.store.of(player)
            services.progress, services.ongoing = store.progress, store.ongoing
            services.save_settings = store.settings.save
            services.change(**vars(store.settings.load()) | device_options(services.settings))
            self._begin()
            if then:
                self.scenes.go(then)

        return self.services.tasks.start(switch_job())

    def _frame(self) -> None:
        services, scenes = self.services, self.scenes
        events = self.host.events()
        services.pixels = self.host.surface().get_size()
        scenes.settle()
        self._catch_up()
        for event in events:
            self._handle(event)
            scenes.settle()
        services.tasks.run_slice()
        if self._moved_at is not None and self._time - self._moved_at > _WINDOW_AT_REST:
            self._save_place()
        if self.host.voice_is_missing():
            services.notice(tr("No screen reader or system voice was found."))
        self._watch_storage()
        scenes.settle()
        self.host.follow(scenes.top.top_form, services.visible)
        if services.visible and (areas := self._painter.paint(scenes.top, self.host.surface())):
            self.host.present(areas)
            self._name_window()
            self._stay_lively(STEP)
        self.dispatcher.double_clicks.frame_shown()
        if events or services.tasks.busy or services.inputs.repeating:
            self._stay_lively(_LIVELY_AFTER_INPUT)
        if services.unsaid:
            # Only the player's own action cuts speech short, so a late verdict waits its turn.
            if self.dispatcher.acted:
                self.host.hush()
            self.dispatcher.acted = False
            self.host.announce(" ".join(services.unsaid))
            services.unsaid.clear()
        if scenes.quitting:
            self.running = False

    def _watch_storage(self) -> None:
        """Try again what the disk has refused, and tell the player when saving stops or works again."""
        services, disk = self.services, self.store.disk
        if disk.held and self._time >= self._retry_at:
            disk.retry()
            self._retry_at = self._time + _RETRY_SECONDS if disk.held else 0.0
        while disk.notices:
            services.notice(disk.notices.pop(0))
        trouble = self.store.trouble if disk.held else ""
        advice = trouble and tr(
            "You can play on, but new games and progress are lost if you quit before that is mended."
        )
        was, services.unsaved = services.unsaved, self.storage_refused or f"{trouble} {advice}".strip()
        if bool(was) != bool(services.unsaved):
            services.notice(services.unsaved or tr("Everything is saved."))
            self.scenes.top.refresh()

    def _save_place(self) -> None:
        self._moved_at = None
        if self._keeps_place and self.services.visible:
            self.services.change(window=self.host.placement.of(self.host.window))

    def _stay_lively(self, seconds: float) -> None:
        self._lively_until = max(self._lively_until, self._time + seconds)

    def _catch_up(self) -> None:
        services, now = self.services, self.services.clock()
        self._owed, self._time = min(self._owed + now - self._time, MOST_CATCH_UP), now
        while self._owed >= STEP * 0.999:
            self._owed -= STEP
            if services.visible:
                self.scenes.top.top_form.update(STEP)
                self.scenes.top.update(STEP)
                services.notices.update(STEP)
                services.confetti.update(STEP)
                self._painter.update(STEP)
                self.scenes.settle()
                if repeated := services.inputs.tick(STEP):
                    self.dispatcher.deliver(repeated)

    def _handle(self, event: pygame.Event) -> None:
        services = self.services
        if event.type in _PLACING:
            self._moved_at = self._time
        if event.type in (pygame.WINDOWMAXIMIZED, pygame.WINDOWRESTORED) and services.visible:
            self.host.placement.maximized = event.type == pygame.WINDOWMAXIMIZED
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.scenes.quit()
        elif event.type in (*_HIDING, pygame.WINDOWFOCUSLOST):
            services.visible &= event.type == pygame.WINDOWFOCUSLOST
            services.inputs.release_all()
            self.scenes.top.interrupt()
        elif event.type in (*_SHOWING, pygame.WINDOWEXPOSED, pygame.WINDOWSIZECHANGED):
            services.visible |= event.type in _SHOWING
            self._painter.forget()
        else:
            self.dispatcher.read(event)

    def _name_window(self) -> None:
        mark = tr("Not saved") if self.services.unsaved else ""
        title = " · ".join(filter(None, ("Minewise", self.scenes.top.title(), mark)))
        if title != self._title:
            self._title = title
            self.host.set_title(title)

    def _recover(self, error: Exception) -> None:
        """Save the game, leave a log, and start again from the menu."""
        from minewise.storage.error_log import log_error

        self.last_error = error
        self._failures += 1
        log = log_error(self.store.disk.home, error)
        if self._failures >= _MOST_FAILURES_IN_A_ROW:
            raise SystemExit(tr("Minewise has to stop. The details are in {log}.", log=log))
        with contextlib.suppress(Exception):
            self.scenes.close_all()
        with contextlib.suppress(Exception):
            self.store.catch_up()
            self.services.tasks.start(recover(self.store))
        self.host.surface().set_clip(None)
        self.scenes.go(MenuRoute())
        text = self.store.trouble or tr("Your game is saved. The details are in {log}.", log=log)
        self.scenes.top.open_dialog(Message(tr("Something went wrong"), text))
