"""All that a board shows beside the game itself."""

from dataclasses import dataclass, field

from minewise.engine.grid import Square
from minewise.session.hand import Ghost
from minewise.solver.explanation import Beat, Mark
from minewise.solver.odds import Odds


@dataclass(frozen=True)
class Decorations:
    beat: Beat | None = None  # Its marks are drawn.
    odds: Odds | None = None
    satisfied: tuple[Square, ...] = ()  # Numbers that the pencil's marks fill.
    start: Square | None = None  # Where the first reveal must be.
    under: bytes = b""  # Shown through every cover.
    peeked: tuple[Square, int] | None = None  # A square, and what is under it.
    veiled: bool = False
    # It moves at every frame, so the view redraws it by itself and not the whole board.
    ghost: Ghost | None = field(default=None, compare=False)

    @property
    def marks(self) -> tuple[Mark, ...]:
        return self.beat.marks if self.beat else ()
