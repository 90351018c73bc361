"""A square's picture, for each thing that it can show and each stage of its animation."""

from functools import lru_cache

import pygame

from minewise.engine.game import COVERED, EIGHT, FLAG, MINE, QUESTION, ZERO
from minewise.ui import text
from minewise.ui.sprites import blit_centred, sprite
from minewise.ui.theme import Theme, mix

# What a square can show besides its character in the position.
EXPLODED, WRONG_FLAG = b"XW"
FINISHED = 0x10  # Plus a number: that number dimmed, with nothing left to do around it.
SEEN_THROUGH = 0x80  # From here up, a cover and what lies under it: see `seen_through`.
_COVERS, _UNDERS = b".F?", b"012345678*"

# Stages. Those from 2 to 4 are the steps from covered to done.
DONE, WAITING, SHINING = 0, 1, 5
_COVER_LEFT = {2: 0.7, 3: 0.45, 4: 0.2}
_FLAG_DROP = {2: 0.22, 3: 0.08, 4: -0.04}
_BLAST = {2: 0.75, 3: 1.25, 4: 0.9}


def seen_through(cover: int, under: int) -> int:
    return SEEN_THROUGH + _COVERS.index(cover) * len(_UNDERS) + _UNDERS.index(under)


def dimmed(theme: Theme, colour: str) -> str:
    return mix(colour, theme.open_square, 0.62)


@lru_cache(maxsize=64)
def _digit_master(number: int, size: int, colour: str) -> pygame.Surface:
    image = text.font(size, True).render(str(number), True, colour).convert_alpha()
    return image.subsurface(image.get_bounding_rect())


def _digit(number: int, square: int, colour: str) -> pygame.Surface:
    # Scaled from a few sizes, since opening a font at each step of a pinch would cost frames.
    master_size = max(32, 1 << square.bit_length())
    master = _digit_master(number, master_size, colour)
    share = square * 0.74 / master_size
    return pygame.transform.smoothscale(master, [max(1, round(side * share)) for side in master.get_size()])


def quick_to_blit(image: pygame.Surface) -> pygame.Surface:
    """SDL copies rows that line up on 16 bytes past the CPU's cache, which is ten times slower for a tile."""
    width, height = image.get_size()
    if width % 4:
        return image
    wider = pygame.Surface((width + 1, height)).convert()
    wider.blit(image, (0, 0))
    return wider.subsurface(image.get_rect())


class Tiles(dict[int, pygame.Surface]):
    """Finished squares at one size, drawn when first needed. `staged` has the unfinished ones."""

    def __init__(self, theme: Theme, size: int) -> None:
        self.theme, self.size = theme, size
        self.staged = _Staged(self)

    def __missing__(self, shown: int) -> pygame.Surface:
        if shown >= SEEN_THROUGH:
            cover, under = divmod(shown - SEEN_THROUGH, len(_UNDERS))
            tile = self._seen_through(_COVERS[cover], _UNDERS[under])
        elif shown in (COVERED, FLAG, QUESTION, WRONG_FLAG):
            tile = self._covered(shown)
        else:
            tile = self._opened(shown)
        self[shown] = tile = quick_to_blit(tile)
        return tile

    def stamp(self, tile: pygame.Surface, name: str, share: float = 1.0, lift: float = 0.0) -> pygame.Surface:
        centre = self.size // 2, round(self.size * (0.5 - lift))
        blit_centred(tile, sprite(self.theme.picture(name), round(self.size * share)), centre)
        return tile

    def _covered(self, shown: int) -> pygame.Surface:
        if shown == COVERED:
            return self.stamp(pygame.Surface((self.size, self.size)).convert(), "cover")
        if shown == WRONG_FLAG:
            return self.stamp(self[FLAG].copy(), "cross")
        return self.stamp(self[COVERED].copy(), "flag" if shown == FLAG else "question")

    def _seen_through(self, cover: int, under: int) -> pygame.Surface:
        tile, faint = self[COVERED].copy(), self[under].copy()
        faint.set_alpha(165)
        tile.blit(faint, (0, 0))
        if cover != COVERED:
            side = self.size // 2
            tile.blit(pygame.transform.smoothscale(self[cover], (side, side)), (self.size - side, 0))
        return tile

    def _opened(self, shown: int) -> pygame.Surface:
        size, line = self.size, max(1, self.size // 40)
        tile = pygame.Surface((size, size)).convert()
        tile.fill(self.theme.grid_line)
        tile.fill(
            self.theme.exploded if shown == EXPLODED else self.theme.open_square,
            (0, 0, size - line, size - line),
        )
        if shown == EXPLODED:
            self.stamp(tile, "blast", 1.1)
        if shown in (MINE, EXPLODED):
            self.stamp(tile, "mine", 0.9 if shown == MINE else 0.72)
        elif (number := shown - (FINISHED if shown < ZERO else ZERO)) > 0:
            colour = self.theme.numbers[number - 1]
            digit = _digit(number, size, dimmed(self.theme, colour) if shown < ZERO else colour)
            blit_centred(tile, digit, ((size - line) // 2, (size - line) // 2))
        return tile


class _Staged(dict[tuple[int, int], pygame.Surface]):
    def __init__(self, tiles: Tiles) -> None:
        self._done = tiles

    def __missing__(self, key: tuple[int, int]) -> pygame.Surface:
        self[key] = tile = quick_to_blit(self._paint(*key))
        return tile

    def _paint(self, shown: int, stage: int) -> pygame.Surface:
        tiles = self._done
        if stage in (DONE, WAITING):
            return tiles[COVERED if stage == WAITING else shown]
        if stage == SHINING:
            glow = pygame.Surface((tiles.size, tiles.size))
            glow.fill(tiles.theme.highlight if ZERO <= shown <= EIGHT else tiles.theme.light)
            glow.set_alpha(130)
            tile = tiles[shown].copy()
            tile.blit(glow, (0, 0))
            return tile
        if shown == FLAG:
            return tiles.stamp(tiles[COVERED].copy(), "flag", lift=_FLAG_DROP[stage])
        if shown in (MINE, EXPLODED):
            return tiles.stamp(tiles[shown].copy(), "blast", _BLAST[stage])
        if FINISHED < shown <= FINISHED + 8 or ZERO <= shown <= EIGHT:
            return tiles.stamp(tiles[shown].copy(), "cover", _COVER_LEFT[stage])
        return tiles[shown]


@lru_cache(maxsize=3)
def tiles_at(theme: Theme, size: int) -> Tiles:
    return Tiles(theme, size)
