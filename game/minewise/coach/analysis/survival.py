"""The risks that a game ran."""

from collections.abc import Iterable
from itertools import accumulate
from operator import mul
from typing import NamedTuple


class Gamble(NamedTuple):
    move: int
    ms: int
    risk: float | None  # None where the risk could not be worked out.
    cost: float  # What the move gave up, if it was a mistake.
    exact: bool = False  # The cost is in chances of winning, and not in risk.


def survival(gambles: Iterable[Gamble]) -> list[float]:
    """The chance of having survived so far, after each gamble."""
    return list(accumulate((1 - (gamble.risk or 0.0) for gamble in gambles), mul))
