"""A game to watch again: its mines and its moves, with undone moves left out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from minewise.base.jobs import Job, finish
from minewise.engine.game import Game, Step
from minewise.engine.grid import Setup
from minewise.engine.moves import Move
from minewise.session.hand import BUTTON_FOR, Hand, Press


class TimedMove(NamedTuple):
    ms: int  # Time counts from the first reveal, and flags set before that have 0.
    move: Move


def plain_moves(step: Step, cols: int) -> list[Move]:
    """The moves that stand for a step in a replay."""
    quick = step.move.kind == "quick"
    return [Move("flag", *divmod(index, cols)) for index in step.indexes] if quick else [step.move]


def presses_for(moves: Iterable[TimedMove]) -> list[Press]:
    return [Press(ms, BUTTON_FOR[move.kind], move.square, 1) for ms, move in moves]


@dataclass(frozen=True)
class Replay:
    """A recorded game, in which every move changes the board. Quick Flags appear as ordinary flags."""

    layout: tuple[str, ...]
    moves: tuple[TimedMove, ...]
    player: str = ""
    hand: Hand | None = None  # The hand is None if it was never recorded.
    opened: tuple[str, ...] | None = None  # A game that began with squares open keeps that position here.
    fair: bool = False  # The Fair rule decided every move, and `layout` is where the mines ended up.

    @property
    def time_ms(self) -> int:
        return self.moves[-1].ms if self.moves else 0

    @property
    def presses(self) -> Sequence[Press]:
        """Every click that is known. If no hand was recorded, each move counts as one click."""
        return self.hand.presses if self.hand else presses_for(self.moves)

    def start(self) -> Game:
        """The game before the first move."""
        if self.opened:
            return Game.from_setup(Setup(self.layout, self.opened))
        return Game.from_layout(self.layout)

    def played(self) -> Game:
        """The game after the last move. Undo and redo then step through it."""
        return finish(self.played_job())

    def played_job(self) -> Job[Game]:
        game = self.start()
        for number, (_, move) in enumerate(self.moves):
            game.play(move)
            if number % 50 == 49:
                yield
        return game
