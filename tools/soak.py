"""Send random mouse, key, finger, resize and focus events through every scene.

It fails on any error, on a scene that Esc or its buttons cannot leave, and on growing memory.
"""

import argparse
import gc
import os
import random
import sys
import tempfile
from collections import Counter
from itertools import count, cycle
from pathlib import Path
from unittest import mock

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")

import pygame

import scripted_players
from autopilot import Autopilot
from minewise.base.jobs import finish
from minewise.engine.deal import deal_ordinary
from minewise.engine.game import Game
from minewise.engine.levels import LEVELS, NumberedBoard
from minewise.engine.moves import Move
from minewise.scenes.shared.files import FileDialog
from minewise.session.replay import Replay, TimedMove
from minewise.storage.settings import DEFAULT_KEYS
from minewise.storage.transfer.exporting import export_job
from minewise.ui.inputs import Point
from minewise.ui.placement import MIN_SIZE

ROUTES = (
    "play",
    "practice",
    "custom",
    "course",
    "lesson",
    "records",
    "review",
    "train",
    "rush",
    "options",
    "help",
    "daily",
    "players",
    "importing",
)
_KEYS = [*DEFAULT_KEYS.values(), *"0123456789x", *["up", "down", "left", "right", "return", "tab"] * 4]
_KEYS += ["backspace", "page down", "page up", "home", "end", "left ctrl", "left shift"]
_PASTES = ("", "mines: 2\n.....\n11211\n00000", "*..\n...\n..*", "MW-1234", "<b>\x00\ud800", "9" * 500)
_WINDOW_EVENTS = (pygame.WINDOWFOCUSLOST, pygame.WINDOWFOCUSGAINED, pygame.WINDOWLEAVE, pygame.WINDOWEXPOSED)
_WAYS_OUT = ("yes", "no", "close", "ok")
_EVENTS_A_VISIT = 400
_ENOUGH_TO_FILL_CACHES = 100_000
MOST_GROWTH_MB = 16
MOST_MB = 150  # For a run too short to show growth.


def resident_mb() -> float:
    gc.collect()
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20


class Monkey:
    def __init__(self, pilot: Autopilot, seed: int) -> None:
        self.pilot, self.rng = pilot, random.Random(seed)
        self.sent: Counter[str] = Counter()
        self._pos: Point = (0, 0)
        # So no file of this computer's is ever opened. `visit` tries the dialog.
        pilot.host.has_file_picker = True

    def visit(self, route: str) -> None:
        pilot, rng = self.pilot, self.rng
        logic = rng.choice(("ordinary", "no-guess", "fair"))
        board = NumberedBoard.of_logic(rng.choice(list(LEVELS.values())), rng.randrange(1000), logic)
        if route == "review":
            pilot.go(route, replay=self._some_replay(), best=self._some_replay())
        elif route == "importing":
            export = pilot.home.with_name("soak.minewise")
            export.write_bytes(finish(export_job(pilot.app.store, pilot.services.settings)).data)
            pilot.go(route, file=export)
        else:
            pilot.go(route, **({"board": board} if route in ("play", "practice") else {}))
        if route == "custom":
            pilot.scene.open_dialog(FileDialog(pilot.scene, "Files", lambda path: None, ()))
        until = self.sent.total() + _EVENTS_A_VISIT
        while self.sent.total() < until:
            where = pilot.route
            self.sent[where] += sum(self._post_something() for _ in range(rng.randint(1, 6)))
            pilot.frame(rng.choice((0.004, 0.016, 0.016, 0.1, 0.4)))
            # Quit is a way out like any other, but the run must go on.
            pilot.app.running, pilot.app.scenes.quitting = True, False

    def leave(self) -> None:
        """Back to the menu, by one device alone."""
        pilot = self.pilot
        pilot.send(pygame.WINDOWFOCUSLOST)
        pilot.send(pygame.WINDOWRESTORED)
        pilot.device = self.rng.choice(("mouse", "keyboard", "touch"))
        for _ in range(40):
            if pilot.route == "menu" and not pilot.scene.dialog:
                return
            if pilot.device == "keyboard" and not pilot.find("yes"):
                pilot.keys("escape")
            else:
                pilot.press(next((key for key in _WAYS_OUT if pilot.find(key)), "back"))
        raise AssertionError(f"there is no way out of {pilot.route} by {pilot.device}")

    def _some_replay(self) -> Replay:
        """A simulated player's game, or random reveals on a Beginner board, up to its ending."""
        rng = self.rng
        if rng.random() < 0.5:
            weakness = rng.choice(scripted_players.WEAKNESSES)
            return scripted_players.Player(LEVELS["intermediate"], rng.randrange(1000), weakness).play()
        layout = deal_ordinary(NumberedBoard(LEVELS["beginner"], rng.randrange(1000)), (4, 4))
        game, moves, move = Game.from_layout(layout), list[TimedMove](), Move("reveal", 4, 4)
        while not game.finished:
            if game.play(move):
                moves.append(TimedMove(3000 * len(moves), move))
            move = Move("reveal", rng.randrange(9), rng.randrange(9))
        return Replay(tuple(layout), tuple(moves))

    def _point(self) -> Point:
        """Mostly on a control or near the last point, or little would ever be pressed."""
        rng, (width, height) = self.rng, self.pilot.services.pixels
        controls = [
            placed.widget for placed in self.pilot.app.scenes.top.top_form.placed if placed.widget.focusable
        ]
        roll = rng.random()
        if roll < 0.6 and controls:
            weights = [
                len(controls) if widget.takes_pointer else 0.2 if widget.key == "back" else 1
                for widget in controls
            ]
            rect = rng.choices(controls, weights)[0].rect
            self._pos = rect.x + rng.randint(0, max(rect.w, 0)), rect.y + rng.randint(0, max(rect.h, 0))
        elif roll < 0.9:
            self._pos = self._pos[0] + rng.randint(-12, 12), self._pos[1] + rng.randint(-12, 12)
        else:
            self._pos = rng.randint(-50, width + 50), rng.randint(-50, height + 50)
        return self._pos

    def _post_something(self) -> int:
        """Returns how many events it posted."""
        pilot, rng = self.pilot, self.rng
        roll = rng.random()
        whole = rng.random() < 0.6
        phases = ("down", "up") if whole else (rng.choice(("down", "move", "move", "up")),)
        if roll < 0.3:
            pos, button = self._point(), rng.choice((1, 1, 1, 1, 2, 3, 3, 4, 6))
            for phase in phases:
                pilot.mouse(phase, pos, button, touch=rng.random() < 0.03)
        elif roll < 0.6:
            pos, finger = self._point(), rng.choice((0, 0, 0, 1, 2))
            for phase in phases:
                pilot.finger(phase, pos, finger)
        elif roll < 0.95:
            name = rng.choice(_KEYS) if rng.random() < 0.99 else rng.choice(("escape", "escape", "f1"))
            mod = rng.choice((0,) * 12 + (pygame.KMOD_LSHIFT, pygame.KMOD_LCTRL))
            for phase in phases:
                pilot.key_event(name, phase != "up", mod)
        else:
            self._post_something_rare()
            return 1
        return len(phases)

    def _post_something_rare(self) -> None:
        pilot, rng = self.pilot, self.rng
        roll = rng.random()
        if roll < 0.15:
            pilot.post(
                pygame.TEXTINPUT, text=rng.choice(("a", "É", "李", "<b>", "%{x}", "/", " ", "\U0001f600"))
            )
        elif roll < 0.5:
            pilot.post(pygame.MOUSEWHEEL, x=rng.randint(-2, 2), y=rng.randint(-9, 9))
        elif roll < 0.8:
            pilot.post(rng.choice(_WINDOW_EVENTS))
        elif roll < 0.9:
            pilot.send(rng.choice((pygame.WINDOWHIDDEN, pygame.WINDOWMINIMIZED)))
            pilot.post(pygame.WINDOWRESTORED)
        elif roll < 0.98:
            pilot.host.window.size = rng.randint(MIN_SIZE[0], 1400), rng.randint(MIN_SIZE[1], 1000)
        else:
            pilot.host.clipboard = rng.choice(_PASTES)
            pilot.host.paste()


def soak(home: Path, events: int, seed: int) -> tuple[Counter[str], list[float]]:
    """The events that each scene got, and the memory in use after each tenth of the run."""
    pilot = Autopilot(home, (800, 600))
    monkey, memory = Monkey(pilot, seed), list[float]()
    for visit, route in enumerate(cycle(ROUTES)):
        monkey.visit(route)
        monkey.leave()
        pilot.host.said.clear()
        pilot.host.sounds.clear()
        if visit % 7 == 6:
            rng = monkey.rng
            pilot.services.change(
                keys=dict(DEFAULT_KEYS),
                text_size=rng.choice((100, 100, 200)),
                language=rng.choice(("en", "es")),
            )
        while monkey.sent.total() >= events * (len(memory) + 1) / 10:
            pilot.resize((800, 600))
            memory.append(resident_mb())
        if len(memory) >= 10:
            break
    pilot.close()
    return monkey.sent, memory


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    # Fresh boards and the length of a job's slice follow the seed too, so that a failure can be repeated.
    with (
        mock.patch("os.urandom", random.Random(args.seed).randbytes),
        mock.patch("time.perf_counter", count(step=0.002).__next__),
        tempfile.TemporaryDirectory() as folder,
    ):
        sent, memory = soak(Path(folder, "home"), args.events, args.seed)
    print(
        f"{sent.total():,} events with no error:",
        ", ".join(f"{route} {n:,}" for route, n in sent.most_common()),
    )
    print("MB in memory after each tenth:", " ".join(f"{mb:.0f}" for mb in memory))
    # The first half fills the caches, which are all bounded.
    growth = max(memory[5:]) - max(memory[:5])
    print(f"The second half's peak is {growth:+.1f} MB on the first's.")
    return growth > MOST_GROWTH_MB if args.events >= _ENOUGH_TO_FILL_CACHES else max(memory) > MOST_MB


if __name__ == "__main__":
    sys.exit(main())
