"""Retake the pictures in docs/pictures, by playing the game in a real window under Xvfb.

With --colour-blind, write them to build/colour-blind as people with each colour blindness see them.
"""

import argparse
import os
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

os.environ.update(PYGAME_HIDE_SUPPORT_PROMPT="1", LC_ALL="C.UTF-8")

import pygame

import minewise
import xvfb
from autopilot import Autopilot
from minewise.engine.grid import Square
from minewise.engine.levels import LEVELS, NumberedBoard
from minewise.engine.rng import Rng

ROOT = Path(__file__).resolve().parent.parent
DESKTOP = 1280, 800

# Machado, Oliveira and Fernandes (2009), at full severity, for linear RGB.
_DEFICIENCIES = {
    "protanopia": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "deuteranopia": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
    "tritanopia": ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)),
    "monochromacy": ((0.2126, 0.7152, 0.0722),) * 3,
}


def _play(
    pilot: Autopilot, level: str, number: int, until: Callable[[minewise.Hint], bool], pace: float = 0.4
) -> Square | None:
    """Play a no-guess board by reasoning. Returns the square of the step that `until` stopped at."""
    size = LEVELS[level]
    pilot.go("play", board=NumberedBoard(size, number, no_guess=True))
    pilot.play("reveal", size.rows // 2, size.cols // 2)
    game = pilot.board.game
    while not game.finished and (hint := minewise.hint(game.position(), game.mines)):
        if until(hint):
            return hint.square
        pilot.frame(pace)
        pilot.play("flag" if hint.action == "flag" else "reveal", *hint.square)
    return None


def _pattern(*names: str) -> Callable[[minewise.Hint], bool]:
    return lambda hint: hint.pattern in names and hint.action == "flag"


def _play_up_to(pilot: Autopilot, level: str, *patterns: str) -> Square:
    """The first board that needs one of the patterns, well into the game."""
    wanted = _pattern(*patterns)
    for number in range(1_204_517, 1_204_617):
        if square := _play(
            pilot, level, number, lambda hint: wanted(hint) and pilot.board.game.cleared > 0.4
        ):
            return square
    raise LookupError(patterns)


def _desktop(home: Path) -> Iterator[tuple[str, pygame.Surface]]:
    pilot, rng = Autopilot(home, DESKTOP, welcomed=True), Rng(1)

    def shot(name: str) -> tuple[str, pygame.Surface]:
        pilot.mouse("move", (0, 0))
        pilot.wait(2)
        return name, pilot.host.surface().copy()

    for number in range(14):
        pilot.frame(86_400)
        careless = number in (0, 1, 2, 4, 5, 8)
        mine = _play(
            pilot,
            "intermediate",
            number,
            _pattern("1-2", "1-2-1", "1-2-2-1") if careless else _pattern(),
            0.55 - number / 55 + rng.below(9) / 100,
        )
        if mine:
            pilot.play("reveal", *mine)
    pilot.go("records")
    yield shot("records")
    pilot.play("reveal", *_play_up_to(pilot, "intermediate", "1-2-1"))
    yield shot("verdict")
    pilot.press("review")
    yield shot("review")
    _play_up_to(pilot, "expert", "1-2-1")
    for _ in range(3):
        pilot.press("hint")
    yield shot("hint")
    pilot.press("hint:close")
    pilot.press("odds")
    yield shot("odds")
    pilot.press("back")
    for _ in range(12):
        pilot.wait(1.1)
    yield shot("menu")
    pilot.press("lessons")
    yield shot("course")
    pilot.services.change(theme="light")
    pilot.go("lesson", lesson="one-two-one")
    yield shot("lesson")
    pilot.close()


def pictures() -> Iterator[tuple[str, pygame.Surface]]:
    with xvfb.screen() as env, tempfile.TemporaryDirectory() as folder:
        os.environ.update(env)
        try:
            yield from _desktop(Path(folder, "home"))
        finally:
            pygame.display.quit()


def as_seen(image: pygame.Surface, matrix: tuple[tuple[float, ...], ...]) -> pygame.Surface:
    def convert(pixel: tuple[int, ...]) -> bytes:
        linear = [(part / 255) ** 2.2 for part in pixel]
        mixed = (sum(weight * part for weight, part in zip(row, linear, strict=True)) for row in matrix)
        return bytes(round(255 * max(0.0, min(part, 1.0)) ** (1 / 2.2)) for part in mixed)

    data = pygame.image.tobytes(image, "RGB")
    pixels = list(zip(data[::3], data[1::3], data[2::3], strict=True))
    seen = {pixel: convert(pixel) for pixel in set(pixels)}
    return pygame.image.frombytes(b"".join(map(seen.__getitem__, pixels)), image.get_size(), "RGB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--colour-blind", action="store_true")
    colour_blind = parser.parse_args().colour_blind
    folder = ROOT / ("build/colour-blind" if colour_blind else "docs/pictures")
    folder.mkdir(parents=True, exist_ok=True)
    for name, image in pictures():
        views = {
            f"{name}-{kind}": as_seen(image, matrix) for kind, matrix in _DEFICIENCIES.items() if colour_blind
        }
        for stem, view in (views or {name: image}).items():
            pygame.image.save(view, folder / f"{stem}.png")
    print(f"The pictures are in {folder}.")


if __name__ == "__main__":
    main()
