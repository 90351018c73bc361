"""The solver's odds, looked up by square."""

from collections.abc import Collection
from dataclasses import dataclass

from minewise.engine.grid import Square
from minewise.solver.odds import Odds

_SAME_ODDS = 1e-9


@dataclass(frozen=True)
class Chances:
    of: dict[Square, float]  # Each covered square's chance of being a mine.
    exact: bool = True  # If not, only the certain squares have one.
    undecided: frozenset[Square] = frozenset()  # Squares with no chance given, but known not to be certain.

    @classmethod
    def from_rows(cls, rows: Odds, exact: bool = True, without: Collection[Square] = ()) -> "Chances":
        of = {(r, c): own for r, row in enumerate(rows) for c, own in enumerate(row) if own is not None}
        for square in without:
            del of[square]
        return cls(of, exact)

    @property
    def safest(self) -> list[Square]:
        lowest = min(self.of.values(), default=0.0)
        return [square for square, chance in self.of.items() if chance - lowest < _SAME_ODDS]

    def at(self, chance: float) -> list[Square]:
        return [square for square, own in self.of.items() if own == chance]
