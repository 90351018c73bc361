"""Screenshots with known positions, for the reader's tests, benchmark and fuzzer.

Boards are drawn in our own skins, or in a look that is made up from a seed.
"""

import io
import random
from collections.abc import Callable, Sequence
from itertools import product
from pathlib import Path

import pygame

from minewise.ui.board.tiles import Tiles
from minewise.ui.text import FONT_FOLDER
from minewise.ui.theme import load_skin

FONTS = [FONT_FOLDER / f"{name}.ttf" for name in ("NotoSans-Bold", "NotoSans-Regular", "FiraCode-Regular")]
_WORDS = "File Edit View Help Mines 10 99 Time 042 New game the of a report 2 total 31 Inbox".split()  # noqa: SIM905

Painter = Callable[[str, int, int], pygame.Surface]  # From what a square shows, its row and its column.


def position(
    seed: int, rows: int = 9, cols: int = 12, *, sloppy: bool = False, lost: bool = False
) -> list[str]:
    """A game under way. A sloppy one has wrong flags, question marks and an 8. A lost one shows `*`."""
    rng = random.Random(seed)
    places = list(product(range(rows), range(cols)))

    def around(place: tuple[int, int]) -> set[tuple[int, int]]:
        near = product(range(place[0] - 1, place[0] + 2), range(place[1] - 1, place[1] + 2))
        return {(row, col) for row, col in near if 0 <= row < rows and 0 <= col < cols} - {place}

    start, ringed = (rng.randrange(rows), rng.randrange(cols // 2)), (rows - 2, cols - 2)
    mines = set(rng.sample(places, round(len(places) * rng.uniform(0.12, 0.21)))) - around(start) - {start}
    mines = (mines | around(ringed)) - {ringed} if sloppy else mines
    shown: dict[tuple[int, int], str] = {}
    clicks, wanted = [start, *[ringed] * sloppy], len(places) * rng.uniform(0.2, 0.65)
    while clicks:
        place = clicks.pop()
        shown[place] = str(len(around(place) & mines))
        clicks += sorted(around(place) - set(shown)) if shown[place] == "0" else []
        if not clicks and len(shown) < wanted:
            safe = sorted(set().union(*map(around, shown)) - mines - set(shown))
            clicks = rng.sample(safe, min(3, len(safe)))
    border = set().union(*map(around, shown)) - set(shown)
    flagged = rng.choice((0, 0.5, 0.9))
    shown |= dict.fromkeys(mines if lost else (), "*")
    shown |= {place: "F" for place in sorted(border & mines) if rng.random() < flagged}
    if sloppy:
        safe = sorted(border - mines)
        shown |= zip(rng.sample(safe, min(4, len(safe))), "F?F?", strict=False)
    return ["".join(shown.get((row, col), ".") for col in range(cols)) for row in range(rows)]


def as_read(rows: Sequence[str]) -> tuple[str, ...]:
    return tuple(row.replace("?", ".").replace("*", ".") for row in rows)


def in_skin(rows: Sequence[str], skin: str, size: int) -> pygame.Surface:
    """This needs a display mode to have been set, as the game's own tiles do."""
    tiles = Tiles(theme := load_skin(skin), size)
    return _window(rows, size, pygame.Color(theme.background), lambda shown, row, col: tiles[ord(shown)])


def in_made_up_look(
    rows: Sequence[str], seed: int, size: int, fonts: Sequence[Path] = FONTS
) -> pygame.Surface:
    rng = random.Random(seed)
    dark, style = rng.random() < 0.35, rng.choice(("bevel", "gaps", "rounded", "lines", "chequered"))

    def colour(lightness: float, saturation: float) -> pygame.Color:
        return pygame.Color.from_hsla(
            rng.uniform(0, 359), saturation, 100 - lightness if dark else lightness, 100
        )

    page, opened = colour(rng.uniform(70, 99), 15), colour(rng.uniform(76, 92), rng.uniform(0, 40))
    cover = (
        opened if style == "bevel" and rng.random() < 0.6 else colour(rng.uniform(45, 66), rng.uniform(0, 70))
    )
    line = opened.lerp("white" if dark else "black", rng.uniform(0.15, 0.5))
    inks = [colour(rng.uniform(20, 42), 85) for _ in range(9)] if rng.random() < 0.75 else [colour(12, 0)] * 9
    grounds = [colour(82, 70) for _ in range(9)] if rng.random() < 0.2 else [opened] * 9
    font = pygame.font.Font(rng.choice(fonts), round(size * 3 * rng.uniform(0.55, 0.85)))
    cloth, points_left, has_foot = (
        rng.choice(("red", "orange", inks[0])),
        rng.random() < 0.4,
        rng.random() < 0.5,
    )
    side, gap = size * 3, round(size * 3 * rng.uniform(0.03, 0.07))

    def paint(shown: str, row: int, col: int) -> pygame.Surface:
        tile = pygame.Surface((side, side), depth=32)
        face = cover if shown in ".F?" else grounds[int(shown)] if shown in "12345678" else opened
        tile.fill(face.lerp("black", 0.05 * (style == "chequered" and (row + col) % 2)))
        if style in ("gaps", "rounded"):
            tile.fill(page)
            inner = tile.get_rect().inflate(-2 * gap, -2 * gap)
            pygame.draw.rect(tile, face, inner, border_radius=side // 6 * (style == "rounded"))
        elif style == "bevel" and shown in ".F?":
            tile.fill(face.lerp("black", 0.4))
            pygame.draw.polygon(tile, face.lerp("white", 0.6), [(0, 0), (side, 0), (0, side)])
            tile.fill(face, tile.get_rect().inflate(-4 * gap, -4 * gap))
        elif style != "chequered":
            pygame.draw.lines(tile, line, False, [(1, side), (1, 1), (side, 1)], 3)
        if shown == "F":
            pole, tip = (side * 0.58, side * 0.22) if points_left else (side * 0.35, side * 0.78)
            pygame.draw.line(tile, inks[0], (pole, side * 0.2), (pole, side * 0.78), side // 14)
            pygame.draw.polygon(tile, cloth, [(pole, side * 0.18), (tip, side * 0.36), (pole, side * 0.54)])
            tile.fill(inks[0], (pole - side * 0.18, side * 0.72, side * 0.36 * has_foot, side * 0.09))
        elif shown == "*":
            pygame.draw.circle(tile, inks[0], (side / 2, side / 2), side * 0.27)
        elif shown not in ".0":
            glyph = font.render(shown, True, inks[0 if shown == "?" else int(shown)])
            bounds = glyph.get_bounding_rect()
            tile.blit(glyph, ((side - bounds.w) // 2, (side - bounds.h) // 2), bounds)
        return pygame.transform.smoothscale(tile, (size, size))

    return _window(rows, size, page, paint)


def on_desktop(window: pygame.Surface, seed: int) -> pygame.Surface:
    """The window over a mottled wallpaper, pages of text and a ruled table."""
    rng = random.Random(seed)
    mottle = pygame.image.frombytes(rng.randbytes(40 * 30 * 3), (40, 30), "RGB")
    desktop = pygame.Surface((window.width + 700, window.height + 350), depth=32)
    desktop.blit(pygame.transform.smoothscale(mottle, desktop.size), (0, 0))
    for ruled in (False, True, False):
        page = pygame.Rect(rng.randrange(desktop.width - 400), rng.randrange(desktop.height - 300), 520, 400)
        desktop.fill("white", page)
        spacing = rng.randrange(16, 26)
        font = pygame.font.Font(FONTS[1], spacing * 2 // 3)
        for top in range(page.top, page.bottom - spacing, spacing):
            desktop.blit(font.render(" ".join(rng.sample(_WORDS, 12)), True, "black"), (page.x + 6, top))
            for left in range(page.left, page.right - 64, 64) if ruled else ():
                pygame.draw.rect(desktop, "grey", (left, top, 65, spacing + 1), 1)
    desktop.blit(window, (rng.randrange(700), rng.randrange(350)))
    return desktop


def encoded(picture: pygame.Surface, kind: str) -> bytes:
    pygame.image.save(picture, file := io.BytesIO(), f"picture.{kind}")
    return file.getvalue()


def _window(rows: Sequence[str], size: int, page: pygame.Color, paint: Painter) -> pygame.Surface:
    margin, head = size * 3 // 4 + 5, size * 2 + 9
    window = pygame.Surface((len(rows[0]) * size + 2 * margin, len(rows) * size + head + margin), depth=32)
    window.fill(page)
    ink = "black" if page.grayscale().r > 128 else "white"
    window.blit(
        pygame.font.Font(FONTS[0], size * 3 // 4).render("Mines 40   1:23", True, ink), (margin, size // 2)
    )
    for row, col in product(range(len(rows)), range(len(rows[0]))):
        window.blit(paint(rows[row][col], row, col), (margin + col * size, head + row * size))
    return window
