"""The board that plays itself behind the menu."""

import pygame

from minewise.engine.deal import deal_ordinary
from minewise.engine.game import COVERED, EIGHT, FLAG, ZERO, Game
from minewise.engine.grid import neighbours
from minewise.engine.levels import Level, NumberedBoard
from minewise.engine.moves import Move
from minewise.session.session import fresh_number
from minewise.ui import text
from minewise.ui.board.tiles import tiles_at
from minewise.ui.look import Look
from minewise.ui.sprites import blit_centred

_SQUARE = 56
_MOVES_AT_ONCE = 3


class Demo:
    """A self-playing board that repaints only changed squares, so that an idle menu costs next to nothing."""

    def __init__(self, pixels: tuple[int, int], look: Look) -> None:
        self.pixels, self.look = pixels, look
        self.image = pygame.Surface(pixels).convert()
        self._size = max(look.px(_SQUARE), max(pixels) // 40)
        self._faded: dict[int, pygame.Surface] = {}
        self._deal()

    def play(self) -> list[pygame.Rect]:
        """Make a few moves that single numbers prove, and return the areas that changed."""
        changed: list[int] = []
        for _ in range(_MOVES_AT_ONCE):
            if (move := self._next_move()) and (step := self._game.play(move)):
                changed += step.indexes
                self._last = move.row * self._game.cols + move.col
        if not changed:
            self._deal()
            return [self.image.get_rect()]
        return [self._paint(index) for index in changed]

    def _deal(self) -> None:
        cols, rows = (max(3, -(-side // self._size)) for side in self.pixels)
        board = NumberedBoard(Level(rows, cols, rows * cols // 7), fresh_number())
        opening = rows // 2, cols // 8
        self._game = Game.from_layout(deal_ordinary(board, opening))
        self._game.reveal(*opening)
        self._last = opening[0] * cols + opening[1]
        for index in range(rows * cols):
            self._paint(index)

    def _next_move(self) -> Move | None:
        game = self._game
        cells, table = game.cells, neighbours(game.rows, game.cols)
        for offset in range(len(cells)):
            index = (self._last + offset) % len(cells)
            if ZERO < cells[index] <= EIGHT and (
                covered := [at for at in table[index] if cells[at] == COVERED]
            ):
                needed = cells[index] - ZERO - sum(cells[at] == FLAG for at in table[index])
                if needed == 0:
                    return Move("chord", *divmod(index, game.cols))
                if needed == len(covered):
                    return Move("flag", *divmod(covered[0], game.cols))
        return None

    def _fade(self, cell: int) -> pygame.Surface:
        theme = self.look.theme
        tile = pygame.Surface((self._size, self._size)).convert()
        tile.fill(theme.background_low)
        if cell in (COVERED, FLAG):
            image = tiles_at(theme, self._size)[cell].copy()
        elif cell != ZERO:
            image = text.label(chr(cell), self._size * 3 // 5, theme.muted, True).copy()
        else:
            return tile
        image.set_alpha(round(255 * theme.pattern))
        blit_centred(tile, image, tile.get_rect().center)
        return tile

    def _paint(self, index: int) -> pygame.Rect:
        cell = self._game.cells[index]
        if cell not in self._faded:
            self._faded[cell] = self._fade(cell)
        row, col = divmod(index, self._game.cols)
        return self.image.blit(self._faded[cell], (col * self._size, row * self._size))
