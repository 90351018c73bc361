"""A simulated household: several players share one data folder, and mishaps come in any order.

A story is a seeded run of what people do, through the real commands and real events. At its end, every game
that the screen showed as finished or saved must be in its player's data and nobody else's, unless the player
was told what would be lost and agreed.
"""

import gc
import io
import os
import random
import re
import shutil
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import pygame

from autopilot import Autopilot
from minewise import cli
from minewise.app import App
from minewise.base.jobs import finish
from minewise.career.importing import import_job
from minewise.painter import Painter
from minewise.scenes.shared.scene import Scene
from minewise.storage.disk import Disk
from minewise.storage.store import Store
from mishaps.copies import SIZE, Lost, expect
from mishaps.full_disk import FlakyDisk, Killed
from mishaps.ledger import Ledger, Standing, Whose, holdings

_LEVEL = "4x4/3"
_NAMES = ("Ana", "Ben", "Cy")
_STEPS = 16
_STRANGERS_EXPORT = Path(__file__).parents[2] / "tests" / "samples" / "format-1" / "export"


class Export(NamedTuple):
    path: Path
    player: str  # Whose it is, or "" for someone outside the household.
    games: dict[str, Standing]


def _read_export(path: Path, player: str, scratch: Path) -> Export:
    finish(import_job(store := Store(scratch), path))
    games = holdings(store)
    shutil.rmtree(scratch)
    return Export(path, player, games)


class Story:
    def __init__(self, folder: Path, seed: int, stranger: Export, tally: Counter[str]) -> None:
        self.folder, self.home, self.rng, self.tally = folder, folder / "home", random.Random(seed), tally
        self.disk, self.ledger, self.exports = FlakyDisk(self.home), Ledger(), [stranger]
        self.windows: list[Autopilot] = []
        self.told: list[str] = []  # What happened, for the report of a failure.

    def run(self) -> int:
        """Return how many games were checked."""
        weights: dict[Callable[[], None], int] = {
            self.play: 12,
            self.change_player: 3,
            self.launch: 2,
            self.read_records: 1,
            self.export: 2,
            self.import_data: 3,
            self.undo_import: 2,
            self.clear_or_restore: 1,
            self.erase_a_player: 1,
            self.fill_the_disk: 3,
            self.free_the_disk: 3,
            self.doom: 2,
            self.kill: 1,
            self.quit: 2,
        }
        with self.disk.mounted():
            for action in self.rng.choices(list(weights), list(weights.values()), k=_STEPS):
                self._do(action)
            while self.windows:
                self._do(self.quit)
        return self.ledger.audit(self.home)

    def _do(self, action: Callable[[], None]) -> None:
        self.told.append(action.__name__)
        try:
            if not self.windows:
                self.launch()
            if self.windows:
                self.rng.shuffle(self.windows)
                action()
            if self.windows:
                self._look()
        except Killed:
            self.kill()

    # The screen.

    @property
    def window(self) -> Autopilot:
        return self.windows[0]

    @property
    def player(self) -> str:
        return self.window.services.players.current.id

    def _look(self) -> None:
        if not self.window.app.unsaved:
            self.ledger.promise()

    def _press(self, *keys: str) -> bool:
        """Press each in turn, and return False at the first that is not on offer."""
        for key in keys:
            if not ((button := self.window.find(key)) and getattr(button, "enabled", True)):
                return False
            self.window.press(key)
        return True

    def _visit(self, route: str = "") -> None:
        """Go back to the menu, and on to a scene. Pressing the way there would double the cost of a story."""
        scenes = self.window.app.scenes
        scenes.close_others()
        scenes.top.close_dialog()
        self.window.go(route) if route else self.window.frame()

    @contextmanager
    def _starting_a_game(self, store: Store) -> Iterator[None]:
        """When a game is started away from the board, a streak may end only after a question."""
        saved = store.saves.load()
        kind = saved and saved.board and (saved.board.level.name, saved.board.logic)
        earlier = [game for game in store.records.games() if game.category == kind]
        at_stake = saved and saved.under_way and not saved.counted and earlier and earlier[-1].won
        yield
        if self.windows and "Leave this game?" in self.window.text():
            self.tally["questions before a game was given up"] += 1
            self._press(self.rng.choice(("yes", "no")))
        elif self.windows and self.window.route == "play" and at_stake and saved:
            expect(self.window.scene.session.id == saved.id, "a streak was ended unasked")

    # What people do.

    def launch(self) -> None:
        """Start a window by one of the commands, whether or not another is open."""
        export, level = self.rng.choice(self.exports), ["--level", _LEVEL]
        words = self.rng.choice(([], [], ["play", *level], ["play", *level], ["open", str(export.path)]))
        name = self.rng.choice((None, None, *_NAMES))
        self.told.append(f"({words[:1]} as {name})")
        self._command([*words, *(["--player", name] if name else [])], export)

    def _command(self, words: list[str], export: Export) -> None:
        opened: list[Autopilot] = []

        def open_window(home: Path, player: str | None) -> App:
            with patch("autopilot.App", partial(App, player=player)):
                pilot = Autopilot(home, SIZE, custom=_LEVEL, welcomed=True, reduced_motion=True)
            pilot.app.lock.take_or_leave()
            vars(pilot.app)["run"] = lambda: None
            self.windows.insert(0, pilot)
            opened.append(pilot)
            checks.enter_context(self._starting_a_game(pilot.app.store))
            return pilot.app

        with ExitStack() as checks, patch("minewise.app.App", open_window):
            self.tally["second launches"] += bool(self.windows)
            with redirect_stderr(io.StringIO()):
                cli.main(words)
            if opened and words[:1] == ["open"]:
                self._answer_import(export, self.window.settle)
            elif opened:
                self.window.settle()

    def play(self) -> None:
        """Go on with a game or start one, and play a few moves or to its end."""
        if self.window.route != "play" or self.window.scene.dialog or self.rng.random() < 0.2:
            saved = self.window.app.store.saves.load()
            if self.rng.random() < 0.6 and saved and not saved.game.finished:
                self._visit()
                self._press("continue")
            else:
                self.window.services.change(custom=_LEVEL, logic="ordinary")
                self._visit("custom")
                with self._starting_a_game(self.window.app.store):
                    self._press("start")
        elif self.window.scene.session.game.finished or self.rng.random() < 0.2:
            self._new_board()
            if self.rng.random() < 0.3:  # Whatever comes next finds the new board untouched.
                return
        if self.window.route != "play" or self.window.scene.dialog:
            return
        session = self.window.scene.session
        game, wanted = session.game, self.rng.choice("....*")
        # A game that came counted as lost counts once, so short of a win its record is the import's to undo.
        imported_loss = session.counted == "lost"
        for _ in range(self.rng.choice((1, 2, 9))):
            squares = [
                (row, col)
                for row in range(game.rows)
                for col in range(game.cols)
                if game.at((row, col)) == "." and (not game.layout or game.layout[row][col] == wanted)
            ]
            if squares and not game.finished:
                self.ledger.played.add((self.player, session.id))
                self.window.play("reveal", *self.rng.choice(squares))
                if session.started and (game.status == "won" or not imported_loss):
                    self.ledger.show(self.player, session)
                self._look()

    def _new_board(self) -> None:
        """N asks nothing and records nothing, and the game that it leaves can be taken up again."""
        window, store = self.window, self.window.app.store
        left, recorded = window.scene.session, store.records.games()
        window.keys("n")
        expect(not window.scene.dialog, "N asked a question")
        if left.under_way:
            expect(store.records.games() == recorded, "a game was recorded as left before the next reveal")
            if self.rng.random() < 0.3:
                self.tally["games taken up again"] += self._press("take-up")
                expect(window.scene.session.id == left.id, "the game that was left could not be taken up")

    def change_player(self) -> None:
        self._visit("players")
        players = len(self.window.services.players.present)
        self._press(f"player:{self.rng.randrange(players)}")

    def erase_a_player(self) -> None:
        self._visit("players")
        players = self.window.services.players
        self._press(f"edit:{self.rng.randrange(len(players.present))}", "remove", "yes")
        if (removed := players.removed) and self.rng.random() < 0.5 and self._press("erase:0"):
            self.ledger.erase(removed[0].id)
            self.tally["players erased"] += self._press("yes")

    def read_records(self) -> None:
        before = _files(self.home)
        with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
            cli.main([self.rng.choice(("records", "progress"))])
        expect(_files(self.home) == before, "a command that only reads changed a file")

    def clear_or_restore(self) -> None:
        self._visit("records")
        if self._press("more") and not self._press("restore"):
            self._press("clear", "yes")

    def export(self) -> None:
        self._visit("options")
        for export in self._exports_from(partial(self._press, "tab:data", "export")):
            for (player, game), standing in (self.ledger.promised | self.ledger.unsaved).items():
                kept = player != self.player or export.games.get(game, Standing(-1)) >= standing
                expect(kept, "an export lacks one of its player's games")
            self.exports.append(export._replace(player=self.player))

    def _exports_from(self, act: Callable[[], object]) -> list[Export]:
        (downloads := self.window.host.download_folder()).mkdir(exist_ok=True)
        before = set(downloads.iterdir())
        act()
        return [_read_export(new, "", self.folder / "scratch") for new in set(downloads.iterdir()) - before]

    def import_data(self) -> None:
        export = self.rng.choice(self.exports)

        def drop_the_file() -> None:
            self.window.send(pygame.DROPFILE, file=str(export.path))
            for _ in range(2):
                self.window.settle()

        self._answer_import(export, drop_the_file)

    def _answer_import(self, export: Export, begin: Callable[[], object]) -> None:
        """Enter alone must never put one person's games among another's."""
        chosen = self.rng.choice(("", "", "merge", "add"))
        with_games = {player for player, _ in self.ledger.promised}
        allowed = {export.player, self.player if chosen == "merge" else ""}
        try:
            before = self._games_in_memory()
            begin()
            if self.window.find("add") and not self._press(chosen):
                self.window.keys("return")
            self.tally["imports"] += 1
            if self.rng.random() < 0.3 and self._press("take-game"):
                self._press("yes")
            elif (
                self.rng.random() < 0.3
                and self._press("undo", "yes")
                and "not undone" not in self.window.text()
            ):
                self.tally["imports undone"] += 1
                expect(self._games_in_memory() <= before, "an import that was undone left a game behind")
        finally:
            device = Store(self.home)
            for player in (*device.players.present, *device.players.removed):
                if player.id in allowed or player.id not in with_games:
                    self.ledger.imports.setdefault(player.id, []).append(set(export.games))

    def _games_in_memory(self) -> set[Whose]:
        store = self.window.app.store
        return {(player.id, game) for player in store.players.present for game in holdings(store.of(player))}

    def undo_import(self) -> None:
        self._visit("options")
        self.tally["imports undone"] += self._press("tab:data", "undo-import", "undo:0", "yes")

    def quit(self) -> None:
        """Close the window. If it says what would be lost, export that, agree to lose it, or stay."""
        window, ledger = self.window, self.ledger
        window.send(pygame.QUIT)
        if window.app.running:
            self.tally["warnings at Quit"] += 1
            self._check_the_warning(window.text())
            answer = self.rng.choice(("export", "yes", "no"))
            if answer == "no":
                self._press("no")
                return
            if answer == "export":
                window.host.last_folder = window.host.download_folder()
                exports = self._exports_from(partial(self._press, "export", "here"))
                kept = {game for export in exports for game in export.games}
                at_risk = {game for player, game in ledger.unsaved if game not in self._on_disk(player)}
                expect(at_risk <= kept, "the export at Quit lacks an unsaved game")
            self._press("yes")
            ledger.unsaved.clear()
        window.close()
        pygame.event.clear()  # Those of the closed window would reach any other.
        self.windows.remove(window)
        ledger.promise()

    def _on_disk(self, player_id: str) -> dict[str, Standing]:
        device = Store(Disk(self.home, read_only=True))
        everyone = (*device.players.present, *device.players.removed)
        return next((holdings(device.of(player)) for player in everyone if player.id == player_id), {})

    def _check_the_warning(self, words: str) -> None:
        named = sum(map(int, re.findall(r"(\d+) finished game", words))) + words.count("game under way")
        at_risk = [
            game
            for (player, game), standing in self.ledger.unsaved.items()
            if self._on_disk(player).get(game, Standing(-1)) < standing
        ]
        expect(named >= len(at_risk), "Quit did not name all that would be lost")

    # What befalls them.

    def fill_the_disk(self) -> None:
        """The disk is full now or after a few more writes, or one file is held by another program."""
        if self.rng.random() < 0.7:
            self.disk.room = self.rng.choice((0, 0, self.rng.randrange(20)))
        else:
            self.disk.refusing = self.rng.choice(("records.jsonl", "save.jsonl", "ongoing.jsonl"))

    def free_the_disk(self) -> None:
        self.disk.room, self.disk.refusing = None, ""
        self.window.frame(self.rng.choice((0.1, 3)))

    def doom(self) -> None:
        """The program will be killed at one of its next writes."""
        self.disk.life = self.rng.randrange(15)

    def kill(self) -> None:
        self.tally["kills"] += 1
        for window in self.windows:
            window.app.lock.release()
            window.host.close_window()
        self.windows, self.disk.life = [], None
        self.ledger.unsaved.clear()
        gc.collect(1)


def _files(home: Path) -> dict[Path, bytes]:
    return {path: path.read_bytes() for path in home.rglob("*") if path.is_file()}


def _follow_without_drawing(painter: Painter, scene: Scene, surface: pygame.Surface) -> None:
    for placed in scene.form.live:
        placed.widget.changed()


def stories(home: Path, seed: int, count: int) -> str:
    tally, games = Counter[str](), 0
    archive = shutil.make_archive(str(home.with_name("stranger")), "zip", _STRANGERS_EXPORT)
    stranger = _read_export(Path(archive).rename(home.with_name("stranger.minewise")), "", home)
    with (
        patch.object(Painter, "paint", _follow_without_drawing),
        patch.object(cli, "_parser", cache(cli._parser)),
        patch("gc.freeze", lambda: None),
        patch("os.fsync", lambda descriptor: None),
    ):
        for number in range(seed, seed + count):
            story = Story(home / str(number), number, stranger, tally)
            fresh_ids = patch("os.urandom", random.Random(-number).randbytes)
            with fresh_ids, patch.dict(os.environ, MINEWISE_HOME=str(story.home)):
                try:
                    games += story.run()
                except Lost as lost:
                    raise Lost(f"story {number}: {lost}, after: {' '.join(story.told)}") from None
            tally["refused writes"] += story.disk.refusals
            shutil.rmtree(story.folder, ignore_errors=True)
    expect(games, "no game was played, so nothing was shown")
    met = ", ".join(f"{number} {what}" for what, number in sorted(tally.items()))
    return f"{count} household stories: all {games} games are with their own players, through {met}"
