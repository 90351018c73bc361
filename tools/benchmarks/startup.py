"""Time to the menu and peak memory in a real window, beside a bare pygame_gui script."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import xvfb
from benchmarks.report import Row

_BARE = """
import pygame, pygame_gui
pygame.init()
screen = pygame.display.set_mode((1280, 800))
pygame.display.set_caption("Minewise baseline")
manager = pygame_gui.UIManager((1280, 800))
pygame_gui.elements.UIButton(pygame.Rect(540, 375, 200, 50), "Play", manager)
manager.update(0)
manager.draw_ui(screen)
pygame.display.flip()
print(flush=True)
clock = pygame.time.Clock()
while not any(event.type == pygame.QUIT for event in pygame.event.get()):
    clock.tick(60)
"""
_OURS = """
import os, sys
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
from minewise.cli import main
from minewise.ui.host import Host
present = Host.present
def present_once(host, area):
    present(host, area)
    Host.present = present
    print(flush=True)
Host.present = present_once
main(sys.argv[1:])
"""


def _to_first_frame(script: str, env: dict[str, str]) -> float:
    started = time.perf_counter()
    with xvfb.running([sys.executable, "-c", script], env, stdout=subprocess.PIPE) as process:
        assert process.stdout and process.stdout.readline() == b"\n"
        return (time.perf_counter() - started) * 1000


def _peak_megabytes(command: list[str], env: dict[str, str], keys: list[str]) -> float:
    with xvfb.running([sys.executable, "-c", *command], env, stdout=subprocess.PIPE) as process:
        assert process.stdout and process.stdout.readline() == b"\n"
        if keys:
            window = xvfb.Window(env)
            window.do("windowfocus", "--sync", window.id, "key", "--delay", 60, *keys)
        time.sleep(1)
        status = Path(f"/proc/{process.pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) / 1024


def run(quick: bool) -> list[Row]:
    with xvfb.screen() as env, tempfile.TemporaryDirectory() as home:
        env |= {"MINEWISE_HOME": home, "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
        env["SDL_FRAMEBUFFER_ACCELERATION"] = "0"  # The game sets this, so the baseline gets it too.
        env.pop("PYTHONDONTWRITEBYTECODE", None)
        pairs = [
            (_to_first_frame(_OURS, env), _to_first_frame(_BARE, env)) for _ in range(2 if quick else 16)
        ]
        ours, bare = map(median, zip(*pairs[1:], strict=True))
        bare_memory = _peak_megabytes([_BARE], env, [])
        busy = ["Return", "h", "h", "h", "o", *["equal"] * 14, *["minus"] * 20]
        memory = _peak_megabytes([_OURS, "play", "--level", "100x100/1500"], env, busy)
    return [
        Row("launch to the menu on screen", ours, "ms", bare, "bare script"),
        Row("peak memory: the bare script", bare_memory, "MB"),
        Row("peak memory: 100×100 with a hint, the odds and every zoom", memory, "MB", most=150),
    ]
