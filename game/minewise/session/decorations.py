"""All that a board shows beside the game itself."""

from dataclasses import dataclass, field

from minewise.engine.grid import Square
from minewise.session.hand import Ghost
from minewise.solver.explanation import Beat, Mark
from minewise.solver.odds import Odds


@dataclass(frozen=True)
class Decorations:
    beat: Beat | None = None  # The board draws this beat's marks.
    odds: Odds | None = None
    satisfied: tuple[Square, ...] = ()  # The pencil's marks satisfy these numbers.
    start: Square | None = None  # The first reveal must be on this square.
    under: bytes = b""  # These contents are shown through every cover.
    peeked: tuple[Square, int] | None = None  # A peek shows one square's content.
    veiled: bool = False
    # The ghost moves at every frame, so the view redraws it alone and not the whole board.
    ghost: Ghost | None = field(default=None, compare=False)

    @property
    def marks(self) -> tuple[Mark, ...]:
        return self.beat.marks if self.beat else ()
