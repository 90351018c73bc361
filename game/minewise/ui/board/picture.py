"""A game's squares on the screen, with their animation."""

from itertools import repeat

import pygame

from minewise.engine.game import COVERED, FLAG, MINE, QUESTION, Game, Step
from minewise.ui.board.camera import Camera
from minewise.ui.board.effects import Effects
from minewise.ui.board.tiles import EXPLODED, WRONG_FLAG, seen_through, tiles_at
from minewise.ui.theme import Theme

_PLANT_FLAGS = bytes.maketrans(b".?", b"FF")


class BoardPicture:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.effects = Effects(len(game.cells))
        self.shown = bytearray()
        self._cells = self._under = b""
        self.follow(b"")

    def follow(self, under: bytes, step: Step | None = None) -> bool:
        """Catch up with the game, seeing `under` through the covers. Returns whether anything changed.

        A `step` is animated. Any other change, such as an undo, ends the animations.
        """
        game = self.game
        if game.cells == self._cells and under == self._under:
            return False
        if step:
            self.effects.show(step, game)
        elif game.cells != self._cells:
            self.effects.clear()
        self._cells, self._under = bytes(game.cells), under
        self.shown = shown = bytearray(game.cells)
        if game.status == "won":
            self.shown = shown.translate(_PLANT_FLAGS)
        elif game.status == "lost":
            for index, cell in enumerate(shown):
                if cell == FLAG and game.under[index] != MINE:
                    shown[index] = WRONG_FLAG
            for index in game.exploded:
                shown[index] = EXPLODED
        elif under:
            for index, cell in enumerate(shown):
                if cell in (COVERED, FLAG, QUESTION):
                    shown[index] = seen_through(cell, under[index])
        return True

    def draw(self, surface: pygame.Surface, camera: Camera, theme: Theme, *, veiled: bool = False) -> None:
        """A `veiled` board shows only covers."""
        across, down = camera.in_view()
        board, size, cols = camera.board, camera.size, self.game.cols
        tiles = tiles_at(theme, size)
        shown = bytes([COVERED]) * len(self.shown) if veiled else self.shown
        stages = self.effects.stages if self.effects.running and not veiled else None
        xs = [board.x + place * size for place in across]
        along, between = (cols, 1) if camera.turned else (1, cols)
        for place in down:
            first = place * between + across.start * along
            line = slice(first, first + len(xs) * along, along)
            if stages and any(stages[line]):
                images = map(tiles.staged.__getitem__, zip(shown[line], stages[line], strict=True))
            else:
                images = map(tiles.__getitem__, shown[line])
            surface.fblits(list(zip(images, zip(xs, repeat(board.y + place * size)), strict=False)))
