"""A virtual X screen, and a real window on it driven by xdotool."""

import contextlib
import os
import re
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")
NEEDS = ("Xvfb", "xdotool", "xwininfo")


@contextlib.contextmanager
def running(
    command: list[str], env: dict[str, str] | None = None, **options: object
) -> Iterator[subprocess.Popen[bytes]]:
    process: subprocess.Popen[bytes] = subprocess.Popen(command, env=env, **options)  # type: ignore[call-overload]
    try:
        yield process
    finally:
        process.terminate()
        try:
            process.wait(20)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()


@contextlib.contextmanager
def screen(size: str = "1600x1400") -> Iterator[dict[str, str]]:
    """Start a screen on a free display number, and give the environment for a program on it."""
    reading, writing = os.pipe()
    command = [
        "Xvfb",
        "-displayfd",
        str(writing),
        "-screen",
        "0",
        f"{size}x24",
        "-nolisten",
        "tcp",
        "-noreset",
    ]
    with running(command, pass_fds=[writing], stderr=subprocess.DEVNULL), os.fdopen(reading) as answer:
        os.close(writing)
        display = {
            "DISPLAY": f":{int(answer.readline())}",
            "SDL_VIDEODRIVER": "x11",
            "SDL_AUDIODRIVER": "dummy",
        }
        yield {**os.environ, **display}


def until(look: Callable[[], T | None], what: str, seconds: float = 60) -> T:
    give_up = time.monotonic() + seconds
    while not (found := look()):
        if time.monotonic() > give_up:
            raise TimeoutError(f"waited {seconds} s for {what}")
        time.sleep(0.02)
    return found


class Window:
    """The game's window. xdotool cannot read SDL's titles, so xwininfo finds it."""

    def __init__(self, env: dict[str, str]) -> None:
        self._env = env
        self.id = until(self._find, "the window")

    def do(self, *words: object) -> None:
        subprocess.run(["xdotool", *map(str, words)], env=self._env, check=True, timeout=60)

    def click(self, x: int, y: int, button: int = 1) -> None:
        self.do("mousemove", "--window", self.id, x, y, "click", button)

    def size(self) -> tuple[int, int]:
        width, height = re.findall(r"(?:Width|Height): (\d+)", self._info("-id", self.id))
        return int(width), int(height)

    def win_by_keys(self, layout: Sequence[str]) -> None:
        """Open every safe square, starting from the centre one, which has the focus at first."""
        here, keys = (len(layout) // 2, len(layout[0]) // 2), ["Return"]
        for row, line in enumerate(layout):
            for col in (col for col, under in enumerate(line) if under == "."):
                down, right = row - here[0], col - here[1]
                keys += ["Down"] * down + ["Up"] * -down + ["Right"] * right + ["Left"] * -right + ["Return"]
                here = row, col
        self.do("windowfocus", "--sync", self.id, "key", "--delay", 4, *keys)

    def _info(self, *words: str) -> str:
        return subprocess.run(
            ["xwininfo", *words], env=self._env, capture_output=True, errors="replace"
        ).stdout

    def _find(self) -> str | None:
        ids = re.findall(r'(0x[0-9a-f]+) "Minewise', self._info("-root", "-tree"))
        return next((found for found in ids if "IsViewable" in self._info("-id", found)), None)
