"""Which tile each of a game's squares shows, and how far its animation has got."""

from minewise.engine.game import COVERED, EIGHT, FLAG, MINE, QUESTION, ZERO, Game, Step
from minewise.ui.board.effects import Effects
from minewise.ui.board.tiles import EXPLODED, FINISHED, WRONG_FLAG, seen_through

_PLANT_FLAGS = bytes.maketrans(b".?", b"FF")
# What a square adds to each of its neighbours' sums. A cover outweighs any number of flags.
_WEIGHTS = bytes({FLAG: 1, COVERED: 16, QUESTION: 16}.get(cell, 0) for cell in range(256))


class BoardPicture:
    def __init__(self, game: Game) -> None:
        self.game = game
        self.effects = Effects(len(game.cells))
        self.cells = self._under = self._plain = b""
        self._dimmed: bytes | None = None
        self.follow(b"")

    def tiles(self, *, dim_finished: bool) -> bytes:
        if not dim_finished or self.game.finished:
            return self._plain
        if self._dimmed is None:
            self._dimmed = _with_finished(self._plain, self.cells, self.game.cols)
        return self._dimmed

    def follow(self, under: bytes, step: Step | None = None) -> None:
        """Catch up with the game, seeing `under` through the covers.

        A `step` is animated. Any other change, such as an undo, ends the animations.
        """
        game = self.game
        if game.cells == self.cells and under == self._under:
            return
        if step:
            self.effects.show(step, game)
        elif game.cells != self.cells:
            self.effects.clear()
        self.cells, self._under = bytes(game.cells), under
        shown = bytearray(game.cells)
        if game.status == "won":
            shown = shown.translate(_PLANT_FLAGS)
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
        self._plain, self._dimmed = bytes(shown), None


def _with_finished(tiles: bytes, cells: bytes, cols: int) -> bytes:
    """Dim each number that has just its flags, and no other cover, around it."""
    # One integer holds a byte for each square and a blank after each row, so four shifts make all the sums.
    rows = range(0, len(cells), cols)
    padded = b"".join(cells[start : start + cols] + b" " for start in rows)
    weights = int.from_bytes(padded.translate(_WEIGHTS), "little")
    in_row = weights + (weights << 8) + (weights >> 8)
    around = in_row + (in_row << 8 * (cols + 1)) + (in_row >> 8 * (cols + 1))
    sums = bytearray(around.to_bytes(len(padded) + cols + 2, "little")[: len(padded)])
    del sums[cols :: cols + 1]
    return bytes(
        FINISHED + flags if ZERO < tile <= EIGHT and tile - ZERO == flags else tile
        for tile, flags in zip(tiles, sums, strict=True)
    )
