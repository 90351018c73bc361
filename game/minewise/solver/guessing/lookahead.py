"""Before the endgame: weigh the likeliest squares by what each number that they could show would leave.

A score is the chance of surviving the guess, adjusted for what comes after it. The weights were fitted
by least squares to the results of playing out rival guesses, on boards that no benchmark uses.
"""

from collections.abc import Sequence
from heapq import nlargest
from math import prod
from typing import NamedTuple

from minewise.base.jobs import Job
from minewise.solver.guessing.field import Field
from minewise.solver.guessing.supposing import Outcome, Supposer
from minewise.solver.guessing.toss_ups import Threat
from minewise.solver.view import Cell

COMPARED = 10
_WITHIN = 0.93  # Of the best first impression.
_FIRST_PROGRESS = 0.2

_SAFETY = 0.8
_IN_TOSS_UP, _WATCHES_TOSS_UP = 0.6, 0.43
_PROGRESS, _AWAY_FROM_NUMBERS = 0.017, -0.01
_NEXT_RISK, _SECOND_RISK = -0.38, -0.46  # When a number leaves nothing safe.
_FEW_SAFE, _STALLING = -0.3, -0.18  # When it does: times the least risk that is left.
_MINE_FOUND, _MOST_MINES = 0.007, 4


class Prospect(NamedTuple):
    cell: Cell
    score: float
    goes_on: float  # The chance, once it is safe, that its number makes another square safe.
    spares: float  # The share of layouts that a 50/50 would have lost anyway.


class Lookahead:
    def __init__(self, field: Field, supposer: Supposer, threats: Sequence[Threat]) -> None:
        self._field, self._supposer = field, supposer
        self._spared: dict[Cell, float] = {}
        for cells, witnesses, cost in threats:
            for group, weight in ((cells, _IN_TOSS_UP), (witnesses, _WATCHES_TOSS_UP)):
                for cell in group:
                    self._spared[cell] = self._spared.get(cell, 0.0) + weight * cost
        self._by_risk = sorted(field.part_of, key=field.risk.__getitem__)
        self._around: dict[Cell, list[Cell]] = {}
        self._shared: dict[Cell, list[list[Cell]]] = {}

    def best(self, cells: Sequence[Cell]) -> Job[Prospect | None]:
        """Among equals, the first of `cells`. None if all are dead."""
        best = None
        hopefuls = yield from self._hopefuls(cells)
        for cell, progress in hopefuls:
            prospect = yield from self._prospect(cell, progress)
            if prospect and (best is None or prospect.score > best.score + 1e-9):
                best = prospect
        return best

    def _hopefuls(self, cells: Sequence[Cell]) -> Job[list[tuple[Cell, float]]]:
        """By a first impression, which needs no counting."""
        field, risk, rated = self._field, self._field.risk, []
        inland = field.view.board(field.part_of) | ~field.view.undecided & field.view.spread(
            field.view.undecided
        )
        near = hex(field.view.spread(inland) & field.view.undecided)[:1:-1].ljust(len(risk), "0")
        least, seen_inland = min(risk[cell] for cell in cells), False
        for count, cell in enumerate(cells):
            if not count & 63:
                yield
            safety = 1 - risk[cell] + self._spared.get(cell, 0.0) / _IN_TOSS_UP
            if safety < 0.85 - least:
                continue
            if near[cell] == "0" and cell >= field.view.stride:
                # Far from everything, one square is like another.
                if seen_inland:
                    continue
                seen_inland = True
            if (progress := self._progress(cell, risk)) is not None:
                rated.append((round(safety * (1 + _FIRST_PROGRESS * progress), 9), -count, cell, progress))
        top = nlargest(COMPARED, rated)
        return [(cell, progress) for rating, _, cell, progress in top if rating >= top[0][0] * _WITHIN]

    def _prospect(self, cell: Cell, progress: float) -> Job[Prospect | None]:
        safety, spared = 1 - self._field.risk[cell], self._spared.get(cell, 0.0)
        score = _SAFETY * safety + spared + _PROGRESS * progress
        score += 0 if cell in self._field.part_of else _AWAY_FROM_NUMBERS
        outcomes = yield from self._supposer.outcomes(cell)
        if outcomes is None:
            return Prospect(cell, score + _NEXT_RISK * (1 - safety), 0.0, spared)
        if len(outcomes) < 2:
            return None
        goes_on = 0.0
        for outcome in outcomes:
            worth, any_safe = self._worth(cell, outcome)
            score += safety * outcome.chance * worth
            goes_on += outcome.chance * any_safe
        return Prospect(cell, score, goes_on, spared)

    def _worth(self, opened: Cell, outcome: Outcome) -> tuple[float, bool]:
        """Of the position after one number, and whether it has a safe square that could tell more."""
        changed, outside = outcome.changed, outcome.outside
        risk = self._field.risk.copy()
        for cell, own in changed.items():
            risk[cell] = own
        beside = self._neighbours(opened)
        safe, stalls, mines = 0, 1.0, 0
        lowest = [0.5, 0.5] if outside is None else [min(outside, 0.5)] * 2
        others = [cell for cell in self._by_risk if cell not in changed][:4]
        for cell in sorted([*changed, *others], key=risk.__getitem__):
            own = risk[cell]
            if own == 1:
                mines += 1
            elif 0 <= own < lowest[1] or own == 0:
                if (progress := self._progress(cell, risk, beside)) is None:
                    continue
                if own:
                    lowest = sorted([lowest[0], own])
                else:
                    safe, stalls = safe + 1, stalls * (1 - progress)
        worth = _MINE_FOUND * min(mines, _MOST_MINES)
        if safe:
            return worth + lowest[0] * (_FEW_SAFE / safe + _STALLING * stalls), True
        return worth + _NEXT_RISK * lowest[0] + _SECOND_RISK * lowest[1], False

    def _progress(self, cell: Cell, risk: list[float], also: list[Cell] | None = None) -> float | None:
        """Roughly, the chance that a square shows its least number. None if it is plainly dead.

        Where a number's squares all touch it, their mines are accounted for. `also` is one more number's.
        """
        doubts = {other for other in self._neighbours(cell) if 0 < risk[other] < 1}
        if not doubts:
            return None
        chance = best = prod([1 - risk[other] for other in doubts])
        for squares in (*self._numbers_near(cell), also or ()):
            inside = [other for other in squares if other != cell and 0 < risk[other] < 1]
            if inside and doubts.issuperset(inside):
                if len(inside) == len(doubts):
                    return None
                best = max(best, chance / prod([1 - risk[other] for other in inside]))
        return best

    def _neighbours(self, cell: Cell) -> list[Cell]:
        if cell not in self._around:
            self._around[cell] = self._field.doubts_around(cell)
        return self._around[cell]

    def _numbers_near(self, cell: Cell) -> list[list[Cell]]:
        """The doubtful squares of each number that shares one with this square."""
        if cell not in self._shared:
            field = self._field
            numbers = {
                at
                for other in self._neighbours(cell)
                if other in field.part_of
                for step in field.view.offsets
                if field.risk[at := other + step] < 0
            }
            self._shared[cell] = [self._neighbours(at) for at in sorted(numbers)]
        return self._shared[cell]
