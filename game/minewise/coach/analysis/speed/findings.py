"""A place in a game where time was lost, and the habit that lost it."""

from typing import NamedTuple

from minewise.engine.grid import Square

# A habit is one of these names, or a pattern that was slow to see. The names are stored, so they must never
# change.
SEARCHING = "scanning"  # A single number showed the move, and it was still slow to find.
DEAD_CLICKS, NEEDLESS_FLAGS, MANY_CLICKS, LONG_TRIPS = HAND_HABITS = "chords", "flags", "clicks", "travel"
REDUCED = "+"  # This suffix on a pattern's name means that known mines had to be subtracted first.


class Finding(NamedTuple):
    habit: str
    move: int  # The finding is shown on the board as it was after this many moves.
    at_ms: int
    lost_ms: int
    square: Square
    reduced: bool = False
    others: tuple[Square, ...] = ()  # A chord would have opened these squares, or a trip left them behind.
    flags: tuple[Square, ...] = ()  # The chord needed these flags first.
    clicks: int = 1  # A chord would have replaced this many clicks, or this many did nothing.
    position: tuple[str, ...] = ()  # A pattern was seen in this position, with the plain mines flagged.
