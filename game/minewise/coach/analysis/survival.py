"""The risks that a game ran, and how much of a record was luck."""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from operator import mul
from typing import NamedTuple


class Gamble(NamedTuple):
    move: int
    ms: int
    risk: float | None  # None where it could not be worked out.
    cost: float  # What it gave up, where it was a mistake.
    exact: bool = False  # The cost is in chances of winning, and not in risk.


def survival(gambles: Iterable[Gamble]) -> list[float]:
    """The chance of having survived so far, after each gamble."""
    return list(accumulate((1 - (gamble.risk or 0.0) for gamble in gambles), mul))


def total_risk(gambles: Sequence[Gamble]) -> float | None:
    risks = [gamble.risk for gamble in gambles if gamble.risk is not None]
    return round(sum(risks, 0.0), 4) if len(risks) == len(gambles) else None


class Luck(NamedTuple):
    games: int
    wins: int
    expected: float  # The wins that the same risks bring on average.


def luck(games: Iterable[tuple[str, float]]) -> Luck:
    """From each game's outcome and total risk.

    Each risk taken loses that share of a game on average, so the risks add up to the losses to expect.
    Multiplying chances of survival would overstate the wins: a loss hides the guesses still to come.
    """
    outcomes, risked = [], 0.0
    for outcome, risk in games:
        outcomes.append(outcome)
        risked += risk
    wins = outcomes.count("won")
    return Luck(len(outcomes), wins, max(0.0, wins + outcomes.count("lost") - risked))
