"""A figure that shows where odds come from, with a small board for each way that the mines can lie."""

from collections.abc import Sequence
from functools import lru_cache

import pygame

from minewise.base.i18n import tr, tr_n
from minewise.base.jobs import finish
from minewise.coach.judge.layouts import Way, ways_job
from minewise.engine.game import COVERED, ZERO
from minewise.engine.grid import Grid, Square, around, square_name
from minewise.solver.words.phrases import percent_text
from minewise.ui import text
from minewise.ui.board.tiles import tiles_at
from minewise.ui.sprites import dim, sprite
from minewise.ui.widgets import Widget

# These design pixels are a square's least and greatest size, and the gap between boards.
_LEAST, _MOST, _GAP = 15, 24, 8


def layouts_figure(
    position: Grid, mines: int, squares: Sequence[Square], framed: Sequence[Square] = ()
) -> Widget | None:
    """Build the figure, in which `framed` squares stand out, or return None if there are too many ways."""
    ways = _ways(tuple(position), mines, tuple(squares))
    return Layouts(position, ways, squares, framed) if ways else None


@lru_cache(maxsize=4)
def _ways(position: tuple[str, ...], mines: int, squares: tuple[Square, ...]) -> list[Way]:
    return finish(ways_job(position, mines, squares))


class Layouts(Widget):
    key = "layouts"

    def __init__(
        self, position: Grid, ways: Sequence[Way], squares: Sequence[Square], framed: Sequence[Square]
    ) -> None:
        self.ways, self._position = ways, position
        self._squares = {(row, col) for row, col in squares if position[row][col] in ".?"}
        self._framed = self._squares.intersection(framed)
        if self._framed == self._squares:
            self._framed = set()
        rows, cols = zip(*self._squares, strict=True)
        rim = len(self._squares) <= 2  # A bare pair would not be recognised.
        self._rows = range(max(min(rows) - rim, 0), min(max(rows) + 1 + rim, len(position)))
        self._cols = range(max(min(cols) - rim, 0), min(max(cols) + 1 + rim, len(position[0])))
        self._near = {at: set(around(at, len(position), len(position[0]))) for at in self._squares}
        beyond = set[Square]().union(*self._near.values()) - self._squares
        self._numbered = all(position[row][col] not in ".?" for row, col in beyond)

    def spoken(self) -> str:
        said = [tr_n("The mines can lie in {n} way.", "The mines can lie in {n} ways.", len(self.ways))]
        for way in self.ways:
            names = ", ".join(map(square_name, sorted(way.mines))) or tr("no mine")
            said.append(f"{names}: {percent_text(way.share)}.")
        return " ".join(said)

    def height_for(self, width: int) -> int:
        size, across = self._fit(width)
        return -(-len(self.ways) // across) * self._step(size)

    def draw(self, surface: pygame.Surface) -> None:
        size, across = self._fit(self.rect.w)
        wide = size * len(self._cols)
        gap = min(self.look.px(2 * _GAP), (self.rect.w - across * wide) // max(across - 1, 1))
        left = self.rect.centerx - (across * (wide + gap) - gap) // 2
        for place, way in enumerate(self.ways):
            x, y = left + place % across * (wide + gap), self.rect.y + place // across * self._step(size)
            board = pygame.Rect(x, y, wide, size * len(self._rows))
            self._draw_way(surface, board, size, way)
            share = text.label(percent_text(way.share), self._text_size, self.look.theme.text, True)
            surface.blit(share, share.get_rect(midtop=board.midbottom))

    @property
    def _text_size(self) -> int:
        return self.look.px(self.look.grown(13))

    def _step(self, size: int) -> int:
        return size * len(self._rows) + text.line_height(self._text_size) + self.look.px(2)

    def _fit(self, width: int) -> tuple[int, int]:
        """Return the size of a square and the boards to a row, in as few rows as stay readable."""
        px = self.look.px
        for rows in range(1, len(self.ways) + 1):
            across = -(-len(self.ways) // rows)
            size = ((width + px(_GAP)) // across - px(_GAP)) // len(self._cols)
            if size >= px(_LEAST):
                break
        return max(4, min(size, px(_MOST if rows == 1 else _MOST - 6))), across

    def _draw_way(self, surface: pygame.Surface, board: pygame.Rect, size: int, way: Way) -> None:
        theme = self.look.theme
        tiles = tiles_at(theme, size)
        places = {
            (row, col): (board.x + x * size, board.y + y * size)
            for y, row in enumerate(self._rows)
            for x, col in enumerate(self._cols)
        }
        surface.blits([(tiles[ord(self._position[r][c])], place) for (r, c), place in places.items()], False)
        dim(surface, board)
        for square in self._squares:
            surface.blit(tiles[self._shown(square, way)], places[square])
            if square in way.mines:
                surface.blit(sprite("marks/mine", size), places[square])
        for square in self._framed:
            frame = pygame.Rect(places[square], (size, size))
            pygame.draw.rect(surface, theme.shade, frame.inflate(4, 4), max(3, size // 6))
            pygame.draw.rect(surface, theme.highlight, frame.inflate(2, 2), max(2, size // 9))

    def _shown(self, square: Square, way: Way) -> int:
        """The number that a safe square would show, where the ways settle every such number."""
        if square in way.mines or not self._numbered:
            return COVERED
        near = self._near[square]
        return ZERO + len(near & way.mines) + sum(self._position[row][col] == "F" for row, col in near)
