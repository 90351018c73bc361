"""Cutting a grid's squares out of the picture, and finding how far the board reaches."""

from itertools import product
from math import dist

import pygame

from minewise.base.jobs import Job
from minewise.engine.levels import MAX_SIDE
from minewise.screenshot.grid import Grid, Sides, walls
from minewise.screenshot.squares import Look, Place, Square, describe, nearest, opaque

_SAME_COLOUR = 9
_TEXTURE = 40  # A glyph with no more contrast than this may be only the gloss on a tile.


class Cutter:
    """The squares of one grid. The grid was found in a copy of the picture `scale` times smaller."""

    def __init__(self, picture: pygame.Surface, scale: int, grid: Grid) -> None:
        self._picture, self._scale, self._grid = picture, scale, grid
        self._seen: dict[int, Square] = {}

    def squares_job(self, area: pygame.Rect) -> Job[dict[Place, Square]]:
        squares = {}
        for row, col in product(range(area.top, area.bottom), range(area.left, area.right)):
            pixels = self._grid.pixels(pygame.Rect(col, row, 1, 1), self._scale)
            image = opaque(self._picture, pixels.clip(self._picture.get_rect()))
            key = hash(image.get_buffer().raw)
            if key not in self._seen:
                self._seen[key] = describe(image)
            squares[row, col] = self._seen[key]
            yield
        return squares

    def whole_board_job(self, sides: Sides) -> Job[dict[Place, Square]]:
        """Add the rows and columns that lack walls, but carry on from the board's own."""
        limit = self._grid.within(pygame.Rect(0, 0, sides[0].width, sides[1].width))
        area, before = self._grid.squares, None
        squares = yield from self.squares_job(area)
        while area != before:
            before = area
            for step in ((0, -1), (0, 1), (-1, 0), (1, 0)):
                grounds = list({square.ground for square in squares.values()})[:200]
                reached, pending = area, dict[Place, Square]()
                while limit.contains(moved := reached.move(step)) and max(moved.union(area).size) <= MAX_SIDE:
                    line = _front(moved, step)
                    added = yield from self.squares_job(line)
                    misfits = twins = 0
                    for (row, col), square in added.items():
                        before_it = row - step[1], col - step[0]
                        inner = pending.get(before_it) or squares[before_it]
                        misfits += not _carries_on(square, inner, grounds)
                        twins += not square.flat and dist(square.tile, inner.tile) < _SAME_COLOUR
                        yield
                    if misfits > len(added) * 0.25:
                        break
                    reached, pending = moved, pending | added
                    between, behind = self._walls(sides, line, step)
                    marked = sum(map(_marked, added.values()))
                    tiled = max(sum(between), twins if twins > len(added) / 3 else 0)
                    if sum(behind) > 0.8 * len(added) and max(2 * marked, tiled) < len(added) * 0.6:
                        break  # That wall is the board's border.
                    # An empty line may be the page round the board, so it waits for one that is not empty.
                    if tiled > 1 or (marked and not misfits):
                        area, squares, pending = area.union(line), squares | pending, {}
                    elif misfits:
                        break
        return squares

    def _walls(self, sides: Sides, line: pygame.Rect, step: tuple[int, int]) -> tuple[list[bool], list[bool]]:
        """The walls between a line's squares, and those that part them from the line before."""
        along = abs(step[0])  # The line runs along this axis.
        rulings, start, at = (self._grid.across, self._grid.down), line[along], line[1 - along]
        ahead, aside = rulings[1 - along], rulings[along]
        back, places = at + (sum(step) < 0), range(start, start + line.size[along] + 1)
        behind = [
            walls(sides[1 - along], ahead, aside, place, range(back, back + 1))[0] for place in places[:-1]
        ]
        return walls(sides[along], aside, ahead, at, places), behind


def _front(area: pygame.Rect, step: tuple[int, int]) -> pygame.Rect:
    """The row or column of an area that leads when it takes a step."""
    if step[1]:
        return pygame.Rect(area.x, area.top if step[1] < 0 else area.bottom - 1, area.w, 1)
    return pygame.Rect(area.left if step[0] < 0 else area.right - 1, area.y, 1, area.h)


def _marked(square: Square) -> bool:
    return square.glyph is not None and square.glyph.contrast > _TEXTURE


def _carries_on(square: Square, inner: Square, grounds: list[Look]) -> bool:
    """Whether a square could be the next on a board, after the square `inner`."""
    if not (_marked(square) or _marked(inner)):
        return dist(square.ground, inner.ground) < 2 * _SAME_COLOUR
    if square.glyph and _marked(square) and not square.glyph.centred:
        return False
    return square.flat or nearest(square.ground, grounds) < _SAME_COLOUR
