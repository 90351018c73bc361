"""Retake the pictures in docs/pictures, by playing the game in a real window under Xvfb.

With --colour-blind, write them to build/colour-blind as people with each colour blindness see them.
"""

import argparse
import os
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

os.environ.update(PYGAME_HIDE_SUPPORT_PROMPT="1", LANG="en_US.UTF-8", LANGUAGE="")

import pygame

import minewise
import scripted_players
import xvfb
from autopilot import Autopilot
from minewise.engine.grid import Square
from minewise.engine.levels import LEVELS, NumberedBoard
from minewise.engine.rng import Rng

ROOT = Path(__file__).resolve().parent.parent
DESKTOP, TABLET = (1280, 800), (1180, 820)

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
    pilot.go("play", board=NumberedBoard(size, number, no_guess=True, grade="patterns"))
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

    def wanted(hint: minewise.Hint) -> bool:
        return hint.pattern in patterns and 4 < hint.square[0] < 11 and 0.35 < pilot.board.game.cleared < 0.8

    for number in range(1_204_517, 1_204_617):
        if square := _play(pilot, level, number, wanted):
            return square
    raise LookupError(patterns)


def _shot(pilot: Autopilot, name: str) -> tuple[str, pygame.Surface]:
    pilot.mouse("move", (0, 0))
    pilot.wait(2)
    pilot.settle()
    return name, pilot.host.surface().copy()


def _desktop(home: Path) -> Iterator[tuple[str, pygame.Surface]]:
    pilot, rng = Autopilot(home, DESKTOP, welcomed=True), Rng(1)
    for lesson in ("opening-squares", "flags", "all-safe"):
        pilot.services.progress.add("lesson", lesson=lesson, stars=3)
    pilot.services.progress.add("course", following=False)
    pilot.go("course")
    yield _shot(pilot, "course")
    for number in range(10):
        pilot.frame(86_400)
        careless = number in (0, 1, 2, 5)
        slip = _pattern("1-2", "1-2-1", "1-2-2-1", "1-4", "overlap") if careless else _pattern()
        if mine := _play(pilot, "intermediate", number, slip, 0.55 - number / 45 + rng.below(9) / 100):
            pilot.frame(4)
            pilot.play("reveal", *mine)
    pilot.app.scenes.close_others()
    pilot.wait(12)
    yield _shot(pilot, "menu")
    pilot.go("records")
    yield _shot(pilot, "records")
    pilot.go("review", replay=scripted_players.Player(LEVELS["expert"], 7003, "1-2").play())
    yield _shot(pilot, "review")
    pilot.services.change(theme="classic")
    pilot.go("lesson", lesson="one-two")
    pilot.wait(1)
    pilot.press("next")
    yield _shot(pilot, "lesson")
    _play_up_to(pilot, "intermediate", "1-2")
    pygame.image.save(_shot(pilot, "")[1].subsurface(pilot.board.rect), home / "screenshot.png")
    pilot.close()


def _newcomer(home: Path, screenshot: Path) -> Iterator[tuple[str, pygame.Surface]]:
    """A player who has mastered no pattern is told every beat."""
    pilot = Autopilot(home, DESKTOP, welcomed=True)
    pilot.send(pygame.DROPFILE, file=str(screenshot))
    pilot.settle()
    yield _shot(pilot, "editor")
    _play_up_to(pilot, "intermediate", "1-2-1")
    for _ in range(3):
        pilot.keys("h")
        pilot.wait(0.5)
    yield _shot(pilot, "hint")
    pilot.close()


def _tablet(home: Path) -> Iterator[tuple[str, pygame.Surface]]:
    pilot = Autopilot(home, TABLET, "touch", welcomed=True, theme="calm")
    _play_up_to(pilot, "expert", "1-1", "1-2")
    yield _shot(pilot, "tablet")
    pilot.close()


def pictures() -> Iterator[tuple[str, pygame.Surface]]:
    with xvfb.screen() as env, tempfile.TemporaryDirectory() as folder:
        os.environ.update(env)
        try:
            yield from _desktop(Path(folder, "desktop"))
            yield from _newcomer(Path(folder, "newcomer"), Path(folder, "desktop", "screenshot.png"))
            yield from _tablet(Path(folder, "tablet"))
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
