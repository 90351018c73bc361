"""Walk every screen at each size of window and text, and name what is wrong with its layout.

From each of the states in `_states`, every button is pressed, so a new screen or dialog is found by itself.
"""

import argparse
import os
import random
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import product
from pathlib import Path

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")

import pygame

import minewise
import scripted_players
from autopilot import Autopilot
from layout_check import faults_in
from minewise.base.jobs import finish
from minewise.coach.modes.daily import note_result
from minewise.engine.levels import LEVELS, NumberedBoard
from minewise.engine.moves import Move
from minewise.scenes.shared.dialogs import Actions
from minewise.session.draft import Draft
from minewise.skills import SKILLS
from minewise.storage.records import GameRecord
from minewise.ui.widgets import Switch, Widget
from simulated_player import Clicker, Player

SIZES = (360, 640), (390, 664), (844, 340), (768, 1024), (1180, 820), (1920, 1080)
TEXT_SIZES = 100, 200
_SCREENSHOT = Path(__file__).parents[1] / "docs/pictures/tablet.png"
# These only leave, or change an option. A key's stem is what comes before its colon.
_NOT_PRESSED = {"back", "quit", "close", "no", "yes", "ok", "leave", "board", "face", "fullscreen", "system"}
_NOT_PRESSED |= {"language", "theme", "turn", "text_size", "volume", "square_size", "long_press_ms", "mode"}
_EACH_PRESSED = ("tab", "welcome", "hint", "logic")  # Of other stems, only the first is.
_NOT_PRESSED |= {"up", "home", "less", "counter", "timer"}
_PRESSED_LAST = ("again", "next", "new", "restart", "start", "today", "undo")  # They do away with the screen.
_DEEPEST = 6


@dataclass
class Walk:
    pilot: Autopilot
    pictures: Path | None = None
    only: str = ""
    faults: dict[str, list[str]] = field(default_factory=dict)  # Where each was seen.
    routes: set[str] = field(default_factory=set)
    seen: set[object] = field(default_factory=set)
    _tried: set[object] = field(default_factory=set)

    def explore(self, name: str, come_back: Callable[[], object] | None = None, depth: int = 0) -> None:
        pilot = self.pilot
        scene, kind = pilot.scene, self._kind()
        self._check(name, always=not depth)
        keys = sorted((widget.key for widget in self._controls()), key=_PRESSED_LAST.__contains__)
        for key in keys if depth < _DEEPEST else ():
            if (kind, _stem(key)) in self._tried or _NOT_PRESSED.intersection(key.split(":")):
                continue
            if come_back and self._kind() != kind:
                come_back()
            if pilot.scene is scene and self._kind() == kind and pilot.find(key):
                self._tried.add((kind, _stem(key)))
                self._press(key)
                self.explore(f"{name} > {key}", lambda key=key: self._press(key), depth + 1)  # type: ignore[misc]
                while pilot.scene is not scene and scene in [
                    opened.scene for opened in pilot.app.scenes.opened
                ]:
                    pilot.app.scenes.back()
                if self._kind() != kind:
                    pilot.scene.close_dialog()
                pilot.frame()

    def _kind(self) -> object:
        dialog = self.pilot.scene.dialog
        if isinstance(dialog, Actions):  # Its title may name the board.
            return tuple(item.key for item in dialog.items if item)
        return (type(dialog), getattr(dialog, "title", "")) if dialog else self.pilot.route

    def _controls(self) -> list[Widget]:
        widgets = (placed.widget for placed in self.pilot.scene.top_form.placed)
        return [w for w in widgets if w.focusable and len(w.key) > 1 and not isinstance(w, Switch)]

    def _press(self, key: str) -> None:
        if widget := self.pilot.find(key):
            self.pilot.scene.refresh()
            widget.press()
            self.pilot.settle()

    def _check(self, name: str, always: bool) -> None:
        pilot, services = self.pilot, self.pilot.services
        self.routes.add(pilot.route)
        chosen = {
            w.key for w in self._controls() if w.key.startswith("tab:") and getattr(w, "selected", False)
        }
        shape = self._kind(), frozenset(_stem(w.key) for w in self._controls()), *chosen, always and name
        if shape in self.seen:
            return
        self.seen.add(shape)
        settings, pixels, scene = services.settings, services.pixels, pilot.scene
        for size, text_size in product(SIZES, TEXT_SIZES) if self.only in name else ():
            services.pixels, services.settings = size, replace(settings, text_size=text_size)
            services.inputs.touched = size != SIZES[-1]
            scene.lay_out()
            found = set(faults_in(scene.top_form, pygame.Rect((0, 0), size)))
            where = f"{size[0]}×{size[1]} {text_size}%"
            for fault in sorted(found):
                self.faults.setdefault(f"{pilot.route}: {fault}", []).append(f"{name} at {where}")
            if self.pictures and (found or self.only):
                self._photograph(self.pictures / f"{name} {where}.png".replace(" > ", ",").replace(":", "-"))
        services.pixels, services.settings, services.inputs.touched = pixels, settings, True
        scene.lay_out()

    def _photograph(self, path: Path) -> None:
        scene, surface = self.pilot.scene, pygame.Surface(self.pilot.services.pixels)
        surface.fill(self.pilot.services.look.theme.background)
        for placed in scene.top_form.live:
            placed.widget.changed()
        for live in (False, True):
            scene.top_form.draw(surface, live=live)
        pygame.image.save(surface, path)


def _stem(key: str) -> str:
    return key if key.startswith(_EACH_PRESSED) else key.partition(":")[0]


def _play(pilot: Autopilot, level: str, number: int, stop_at: str = "") -> minewise.Hint | None:
    """A no-guess board, by reasoning: to its end, or until a pattern other than a single number is needed."""
    size = LEVELS[level]
    pilot.go("play", board=NumberedBoard(size, number, no_guess=True, grade="patterns"))
    pane = pilot.scene.pane
    pane.play(Move("reveal", size.rows // 2, size.cols // 2))
    pilot.settle()
    while not pane.game.finished and (hint := minewise.hint(pane.game.position(), pane.game.mines)):
        if hint.action == stop_at and not hint.pattern.startswith("all-"):
            return hint
        pilot.now += 0.7
        pane.play(Move("flag" if hint.action == "flag" else "reveal", *hint.square))
    return None


def _lose(pilot: Autopilot) -> None:
    if not pilot.find("board"):
        return
    game = pilot.board.game
    mines = ((r, c) for r, row in enumerate(game.layout or ()) for c, under in enumerate(row) if under == "*")
    if mine := next((square for square in mines if game.at(square) == "."), None):
        pilot.scene.pane.play(Move("reveal", *mine))


def _states(pilot: Autopilot) -> Iterator[str]:
    """Each is set up, and then named."""
    from minewise.storage.transfer.exporting import export_job
    from minewise.storage.transfer.gauge import Gauge

    yield "welcome"
    pilot.services.change(welcomed=True, allow_cheating=True, live_pace=True)
    _play(pilot, "beginner", 1)
    yield "won"
    if hint := _play(pilot, "intermediate", 2, "flag"):
        pilot.scene.pane.play(Move("reveal", *hint.square))
    yield "lost"
    for presses in (1, 2):
        _play(pilot, "intermediate", 3, "flag")
        for _ in range(presses):
            pilot.keys("h")
        yield f"hint {presses}"
    for lesson in ("one-two", "safest-guess", "two-numbers-test"):
        pilot.go("lesson", lesson=lesson)
        yield lesson
    for name, lesson, player in (
        ("lesson done", "one-two", Player(SKILLS)),
        ("test passed", "one-number-test", Player(SKILLS)),
        ("test failed", "two-numbers-test", Clicker(random.Random(1))),
    ):
        pilot.go("lesson", lesson=lesson)
        player.take(pilot)
        yield name
    note_result(pilot.services.progress, date.fromtimestamp(pilot.services.wall_clock()), True, 123_400, True)
    pilot.go("daily")
    yield "daily won"
    pilot.keys("escape")
    yield "quit"
    pilot.go("train", start=True)
    yield "puzzle"
    pilot.go("train", start=True)
    pilot.slept += 60
    pilot.frame()
    yield "paused"
    pilot.go("train", start=True)
    _lose(pilot)
    yield "missed puzzle"
    pilot.go("rush")
    pilot.press("start")
    _lose(pilot)
    yield "rush miss"
    pilot.go("rush")
    pilot.press("start")
    pilot.wait(600)
    yield "rush over"
    slow, quick = (scripted_players.Player(LEVELS["expert"], 3, habit).play() for habit in ("1-1", None))
    pilot.services.progress.add("course", following=False)
    pilot.go("review", replay=slow, best=quick)
    yield "speed review"
    for number in range(120):
        game = GameRecord(
            f"{number:x}",
            int(pilot.services.wall_clock()),
            "expert",
            "ordinary",
            "won",
            number < 3,
            99_990,
            170,
            170,
            260,
            1,
        )
        game = game._replace(clicks=300, flagged=False, paused=True, opening_move=False)
        pilot.app.store.records.add(
            [game._replace(outcome="left", time_ms=9, moves=1) if number > 116 else game]
        )
        costs = {"1-2-2-1+": 9000 - 70 * number, "travel": 70 * number}
        pilot.services.progress.add("speed", bbbv=170, ms=99_990, costs=costs)
    pilot.go("records")
    yield "full records"
    pilot.go("editor")
    yield "blank editor"
    for name, text in (
        ("painted", "mines: 2\n.F...\n11211\n00000"),
        ("clash", "mines: 2\n.F...\n01211\n00000"),
    ):
        pilot.go("opening", text=text)
        pilot.frame()
        yield name
    pilot.go("editor", draft=Draft((".....", "11211", "00000"), 2))
    pilot.keys("h")
    yield "painted hint"
    pilot.go("editor", picture=pygame.Surface((640, 480)))
    yield "no board in the picture"
    pilot.go("editor", picture=pygame.image.load(_SCREENSHOT))
    yield "screenshot"
    pilot.go("opening", text="no board")
    yield "refused"
    export = pilot.home.parent / "export.minewise"
    export.write_bytes(finish(export_job(pilot.app.store, pilot.services.settings, Gauge())).data)
    pilot.go("importing", file=export)
    yield "import"
    pilot.go("players")
    pilot.press("add")
    pilot.type("María Fernanda de los Ángeles")
    pilot.press("ok")
    pilot.go("players")
    yield "two players"


def walk(folder: Path, language: str, pictures: Path | None = None, only: str = "") -> Walk:
    pilot = Autopilot(folder / "home", SIZES[3], "touch", language=language, reduced_motion=True)
    pilot.host.download_folder().mkdir()
    pilot.stop_drawing()
    pilot.tap((0, 0))
    found = Walk(pilot, pictures, only)
    for name in _states(pilot):
        pilot.settle()
        found.explore(name)
        pilot.app.scenes.close_others()
        pilot.scene.close_dialog()
        pilot.settle()
        if name != "welcome":
            found.explore("menu", depth=1)
    pilot.close()
    return found


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--language", action="append", help="en and es, unless given")
    parser.add_argument("--only", default="", help="check only the screens with this in their names")
    parser.add_argument("--pictures", type=Path, help="a folder for pictures of the faulty or chosen screens")
    args, failed = parser.parse_args(), False
    for language in args.language or ("en", "es"):
        with tempfile.TemporaryDirectory() as folder:
            found = walk(Path(folder), language, args.pictures, args.only)
        print(f"{language}: {len(found.seen)} screens, {len(found.faults)} faults")
        for fault, places in found.faults.items():
            print(f"  {fault}\n      {places[0]}" + f", and {len(places) - 1} more" * (len(places) > 1))
        failed |= bool(found.faults)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
