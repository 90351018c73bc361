"""The cost of a frame, beside a bare loop that blits a windowful of tiles of the same size.

The two take turns, frame by frame, in one 1280×800 window. Only frames that draw are counted.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from math import cos, sin
from pathlib import Path
from statistics import median

import pygame

import xvfb
from autopilot import Autopilot
from benchmarks.report import Row, percentile
from minewise.engine.levels import Level, NumberedBoard
from minewise.scenes.shared.routes import PlayRoute
from minewise.ui.board.tiles import quick_to_blit
from minewise.ui.inputs import LEFT, RIGHT

# It posts one frame's events each time it is advanced.
Script = Callable[[Autopilot], Iterator[None]]
_FRAME_MS = 1000 / 60


def _click(pilot: Autopilot, square: tuple[int, int], button: int = LEFT) -> Iterator[None]:
    """Ten clicks a second, which is quicker than any player."""
    pos = pilot.board.camera.rect_of(square).center
    for phase in ("move", "down", "up"):
        pilot.mouse(phase, pos, button)
        yield from (None, None)


def _wait(frames: int) -> Iterator[None]:
    yield from [None] * frames


def expert(pilot: Autopilot) -> Iterator[None]:
    """Whole games, with their wins, records and confetti."""
    for number in range(1000):
        pilot.app.scenes.go(PlayRoute(NumberedBoard(Level.parse("expert"), number)))
        yield from _wait(12)
        yield from _click(pilot, (8, 15))
        game = pilot.board.game
        for index, under in enumerate(game.under):
            if game.cells[index] == ord(".") and not game.finished:
                yield from _click(pilot, divmod(index, game.cols), RIGHT if under == ord("*") else LEFT)
        yield from _wait(120)


def flooding(pilot: Autopilot) -> Iterator[None]:
    """Nearly the whole board at each click, with the view zoomed right out."""
    pilot.go("play", board=NumberedBoard(Level(100, 100, 400), 1))
    pilot.board.camera.show_all()
    while True:
        yield from _click(pilot, (50, 50))
        yield from _wait(36)
        pilot.key_event("z", True)
        pilot.key_event("z", False)
        yield


def _half_open(pilot: Autopilot) -> tuple[int, int]:
    pilot.go("play", board=NumberedBoard(Level(100, 100, 900), 1))
    pilot.play("reveal", 50, 50)
    pilot.wait(1)
    return pilot.board.camera.window.center


def panning(pilot: Autopilot) -> Iterator[None]:
    x, y = _half_open(pilot)
    pilot.finger("down", (x, y))
    for step in range(10**6):
        pilot.finger("move", (x + round(300 * sin(step / 20)), y + round(250 * cos(step / 31))))
        yield


def zooming(pilot: Autopilot) -> Iterator[None]:
    x, y = _half_open(pilot)
    pilot.finger("down", (x - 60, y), 1)
    pilot.finger("down", (x + 60, y), 2)
    for step in range(10**6):
        reach = round(140 - 110 * cos(step / 25))
        pilot.finger("move", (x - reach, y), 1)
        pilot.finger("move", (x + reach, y), 2)
        yield


def telling(pilot: Autopilot) -> Iterator[None]:
    """The hints of a no-guess Expert game, with each beat's motion played to its end."""
    for number in range(1000):
        pilot.go("play", board=NumberedBoard(Level.parse("expert"), number, no_guess=True, grade="patterns"))
        pilot.play("reveal", 8, 15)
        while not pilot.board.game.finished:
            pilot.key_event("h", True)
            pilot.key_event("h", False)
            yield from _wait(40)


SCRIPTS: dict[str, Script] = {
    "playing Expert": expert,
    "a beat in motion": telling,
    "flooding 100×100": flooding,
    "panning 100×100": panning,
    "zooming 100×100": zooming,
}


def _bare_frame(pilot: Autopilot) -> float:
    window, size = pilot.host.window, pilot.board.camera.size
    surface = window.get_surface()
    tile, shown = quick_to_blit(pygame.Surface((size, size)).convert()), surface.copy()
    started = time.perf_counter()
    pygame.event.pump()
    for y in range(0, surface.get_height(), size):
        for x in range(0, surface.get_width(), size):
            surface.blit(tile, (x, y))
    window.flip()
    spent = time.perf_counter() - started
    surface.blit(shown, (0, 0))
    return spent * 1000


def _measure(script: Script, frames: int) -> tuple[list[float], list[float]]:
    ours, bare = [], []
    with tempfile.TemporaryDirectory() as folder:
        pilot = Autopilot(Path(folder, "home"))
        for _ in script(pilot):
            drawn, started = pilot.host.frames_shown, time.perf_counter()
            pilot.frame()
            if pilot.host.frames_shown > drawn:
                ours.append((time.perf_counter() - started) * 1000)
                bare.append(_bare_frame(pilot))
            if len(ours) == frames:
                break
        pilot.close()
    return ours, bare


def run(quick: bool) -> list[Row]:
    with xvfb.screen() as env:
        command = [sys.executable, "-m", __name__, str(60 if quick else 1000)]
        env |= {"PYTHONPATH": str(Path(xvfb.__file__).parent), "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
        measured = json.loads(subprocess.run(command, env=env, check=True, stdout=subprocess.PIPE).stdout)
    rows = []
    for name, (ours, bare) in measured.items():
        rows += [
            Row(f"{name}: median frame", median(ours), "ms", median(bare), "bare loop"),
            Row(
                f"{name}: 99th percentile",
                percentile(ours, 0.99),
                "ms",
                percentile(bare, 0.99),
                "bare loop",
                2,
            ),
        ]
    slowest = max(percentile(ours, 0.99) for ours, _ in measured.values())
    return [*rows, Row("the slowest of those 99th percentiles", slowest, "ms", _FRAME_MS, "a 60 Hz frame", 1)]


if __name__ == "__main__":
    os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
    print(json.dumps({name: _measure(script, int(sys.argv[1])) for name, script in SCRIPTS.items()}))
