"""A game to watch again: its mines and its moves, with undone moves left out."""

from dataclasses import dataclass
from typing import NamedTuple

from minewise.engine.game import Game
from minewise.engine.moves import Move


class TimedMove(NamedTuple):
    ms: int  # Since the first reveal. Flags set before it have 0.
    move: Move


@dataclass(frozen=True)
class Replay:
    """Every move changes the board, and none follows the ending."""

    layout: tuple[str, ...]
    moves: tuple[TimedMove, ...]
    player: str = ""

    @property
    def time_ms(self) -> int:
        return self.moves[-1].ms if self.moves else 0

    def played(self) -> Game:
        """The game after the last move. Undo and redo then step through it."""
        game = Game.from_layout(self.layout)
        for _, move in self.moves:
            game.play(move)
        return game
