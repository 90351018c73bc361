"""Draw hints from the game's own screen with the last beat left out, to see whether a reader can finish them.

Each sheet shows one hint's beats in order. Its last frame names the covered squares with letters.
"""

import argparse
import json
import os
import random
import tempfile
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from string import ascii_uppercase

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")

import pygame

from autopilot import Autopilot
from minewise.base.jobs import finish
from minewise.engine.grid import Setup, Square
from minewise.engine.levels import LEVELS
from minewise.solver.advice import advice_job
from minewise.solver.hints import hint_job
from minewise.ui import text
from selfplay import start

WINDOWS = {"tablet": (768, 1024), "phone": (390, 844)}
_MOST_BEATS = 12  # A longer reason would not be legible on one sheet.
_LETTERS = [*ascii_uppercase, *map("".join, product(ascii_uppercase, repeat=2))]
_GAP, _HEADING, _ACROSS = 16, 32, 3


def examples(first: int, games: int) -> Iterator[tuple[str, Setup]]:
    """Every hint beyond one number in some games, with its kind. Every fourth game has no flags."""
    for number in range(first, first + games):
        level = LEVELS["expert" if number % 3 else "intermediate"]
        game, last = start(level, number)
        while not game.finished and game.layout:
            position = game.position()
            hint = finish(hint_job(position, level.mines, last))
            if hint is None:  # Guess rightly, so that the game reaches its end.
                squares = product(range(level.rows), range(level.cols))
                game.reveal(*next((r, c) for r, c in squares if position[r][c] == game.layout[r][c] == "."))
                continue
            if len(hint.clues) > 1 or hint.pattern == "count":
                shown = [line.replace("F", ".") for line in position] if number % 4 == 0 else position
                advice = finish(advice_job(shown, level.mines, (level.rows // 2, level.cols // 2)))
                if advice.pattern and 1 < len(advice.beats) <= _MOST_BEATS:
                    yield advice.pattern, Setup(tuple(game.layout), tuple(shown))
            getattr(game, hint.action)(*hint.square)
            last = hint.square


def chosen(count: int, seed: int) -> list[Setup]:
    """One of each kind, and the rest drawn from all, so that kinds come as often as they do in play."""
    found, rng = list(examples(1000 * seed + 1, max(count, 10))), random.Random(seed)
    for kind in {"chain", "suppose", "count"} - {kind for kind, _ in found}:  # These are rare.
        found.append(next(example for example in examples(1000 * seed + 500, 500) if example[0] == kind))
    rng.shuffle(found)
    picked = list(dict.fromkeys([*dict(found).values(), *(setup for _, setup in found)]))[:count]
    return rng.sample(picked, len(picked))


def frame(pilot: Autopilot, letters: dict[Square, str]) -> pygame.Surface:
    """The reason's part of the board above the card, at their size on the screen."""
    screen, view = pilot.host.surface().copy(), pilot.board
    camera, beat = view.camera, view.decorations.beat
    slot = pilot.find("slot")
    assert beat and slot
    drawn_on = {square for mark in beat.marks if mark.role != "lit" for square in mark.squares}
    for shown in filter(None, (camera, camera.enlarged)):
        for square, letter in letters.items():
            if any(square in mark.squares for mark in beat.marks if mark.mines):
                continue  # A letter would hide the zone's label.
            rect = shown.rect_of(square)
            if shown.window.collidepoint(rect.center) and not shown.hidden.colliderect(rect):
                tag = text.font(16 if shown.size >= 40 and square not in drawn_on else 12, True).render(
                    letter, True, "white", "black"
                )
                tag = tag.subsurface(tag.get_rect().inflate(0, -4))
                # A marked square's letter goes in its corner farthest from the number, clear of any label.
                number = shown.rect_of(beat.clue or square)
                away = [
                    size if own > other else -size
                    for own, other, size in zip(rect.topleft, number.topleft, rect.size, strict=True)
                ]
                corner = tag.get_rect(center=rect.center).move(away).clamp(rect.scale_by(0.9))
                screen.blit(tag, corner if square in drawn_on else tag.get_rect(center=rect.center))
    area = camera.around(beat.stage).inflate(3 * camera.size, 3 * camera.size)
    area = (area.union(camera.hidden.inflate(8, 8)) if camera.hidden else area).clip(view.rect)
    card = next(
        placed.widget.rect for placed in pilot.scene.form.placed if type(placed.widget).__name__ == "Card"
    )
    image = pygame.Surface((max(area.w, card.w), area.h + card.h + 8))
    image.fill(pilot.services.look.theme.background)
    image.blit(screen, ((image.get_width() - area.w) // 2, 0), area)
    image.blit(screen, ((image.get_width() - card.w) // 2, area.h + 8), card)
    return image


def sheet(frames: list[pygame.Surface]) -> pygame.Surface:
    wide, high = (max(sides) for sides in zip(*(image.get_size() for image in frames), strict=True))
    across = min(len(frames), _ACROSS if wide < 500 or len(frames) > 4 else 2)
    beat = pygame.Surface((across * (wide + _GAP), -(-len(frames) // across) * (high + _HEADING)))
    beat.fill("white")
    for place, image in enumerate(frames):
        x, y = place % across * (wide + _GAP), place // across * (high + _HEADING)
        beat.blit(text.label(f"Step {place + 1}", 20, "black", True), (x, y))
        beat.blit(image, (x, y + _HEADING))
    return beat


def draw_hint(setup: Setup, window: str, path: Path) -> dict[str, object]:
    """Save the sheet, and return its answer."""
    with tempfile.TemporaryDirectory() as folder:
        pilot = Autopilot(Path(folder) / "home", WINDOWS[window], "touch", reduced_motion=True)
        pilot.go("practice", setup=setup)
        pilot.tap((0, 0))
        pilot.press("hint")
        advice = pilot.scene.hints.shown.advice
        *told, last = advice.beats
        rows, cols = (range(max(min(line) - 1, 0), max(line) + 2) for line in zip(*last.stage, strict=True))
        squares = ((r, c) for r, line in enumerate(setup.position) for c, at in enumerate(line) if at == ".")
        letters = dict(zip((at for at in squares if at[0] in rows and at[1] in cols), _LETTERS, strict=False))
        frames = []
        for beat in told:
            pilot.press("beat:next")
            frames.append(frame(pilot, letters if beat is told[-1] else {}))
        pygame.image.save(sheet(frames), path)
        pilot.close()
    role = "mine" if advice.move.flagging else "safe"
    before = {at for mark in told[-1].marks if mark.role == role for at in mark.squares}
    right = [
        letters[at] for mark in last.marks if mark.role == role for at in mark.squares if at not in before
    ]
    return {
        "window": window,
        "pattern": advice.pattern,
        "beats": len(advice.beats),
        "answer": role,
        "squares": right,
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the sheets go")
    parser.add_argument("key", type=Path, help="the file for the answers, which the reader must not see")
    parser.add_argument("--count", type=int, default=40)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    answers = {}
    for number, setup in enumerate(chosen(args.count, args.seed), 1):
        window = list(WINDOWS)[number % len(WINDOWS)]
        answers[f"{number:02}"] = draw_hint(setup, window, args.folder / f"{number:02}.png")
    args.key.write_text(json.dumps(answers, indent=1), encoding="utf-8")


if __name__ == "__main__":
    main()
