"""Which square is closest."""

from collections.abc import Iterable

from minewise.engine.grid import Square


def distance(one: Square, other: Square) -> int:
    """Squared, since it only ranks."""
    return (one[0] - other[0]) ** 2 + (one[1] - other[1]) ** 2


def nearest(squares: Iterable[Square], to: Square) -> Square:
    return min(squares, key=lambda square: (distance(square, to), square))
