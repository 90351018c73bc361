"""A place in a game where time was lost, and the habit that lost it."""

from typing import NamedTuple

from minewise.engine.grid import Square

# A habit is one of these, or a pattern that was slow to see. They are stored, so they are for ever.
SEARCHING = "scanning"  # A single number showed the move, and it was still slow to find.
DEAD_CLICKS, NEEDLESS_FLAGS, MANY_CLICKS, LONG_TRIPS = HAND_HABITS = "chords", "flags", "clicks", "travel"
REDUCED = "+"  # After a pattern's name: known mines had to be subtracted first.


class Finding(NamedTuple):
    habit: str
    move: int  # It shows on the board as it was after this many moves.
    at_ms: int
    lost_ms: int
    square: Square
    reduced: bool = False
    others: tuple[Square, ...] = ()  # What a chord would have opened, or the work that a trip left behind.
    flags: tuple[Square, ...] = ()  # The flags that the chord needed first.
    clicks: int = 1  # The clicks that a chord would have replaced, or that did nothing.
    position: tuple[str, ...] = ()  # A pattern was seen in this position, with the plain mines flagged.
