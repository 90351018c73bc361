"""Before the endgame: weigh the likeliest squares by what each number that they could show would leave.

A score is the chance of surviving the guess, adjusted for what comes after it. The weights were fitted
by least squares to the results of playing out rival guesses, on boards that no benchmark uses.
"""

from collections.abc import Sequence
from heapq import nlargest
from itertools import islice
from math import prod
from typing import NamedTuple

from minewise.base.jobs import Job
from minewise.solver.guessing.field import OPEN, Field
from minewise.solver.guessing.supposing import PossibleNumber, Supposer
from minewise.solver.guessing.toss_ups import Threat
from minewise.solver.view import Cell

COMPARED = 20
_WITHIN = 0.86  # Of the best first impression.

# The square itself.
_SAFETY, _TOSS_UP, _PROGRESS = 0.786, 0.575, 0.017
_AWAY_FROM_NUMBERS, _NEW_GROUND, _MINE_BESIDE = -0.012, 0.0014, 0.0026
# Any number that it shows: the change in how doubtful the squares by the numbers are.
_DOUBT = -0.024
# A number that leaves nothing safe: the two least risks, and the least again as far as it is small.
_STUCK, _NEXT_RISK, _SECOND_RISK, _SMALL_RISK, _SMALL = -0.01, -0.245, -0.337, -0.362, 0.08
# A number that leaves safe squares: the least risk shared among them, and the chance that all stall.
_FEW_SAFE, _STALLING = -0.34, -0.025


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
            for cell in cells + witnesses:
                self._spared[cell] = self._spared.get(cell, 0.0) + cost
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
        field, view, risk, rated = self._field, self._field.view, self._field.risk, []
        features = view.board(field.part_of) | ~view.undecided & view.spread(view.undecided)
        near = hex(view.spread(features) & view.undecided)[:1:-1].ljust(len(risk), "0")
        least, seen_inland = min(risk[cell] for cell in cells), False
        for count, cell in enumerate(cells):
            if not count & 63:
                yield
            rating = 1 - risk[cell] + 0.75 * self._spared.get(cell, 0.0)
            if rating < _WITHIN - least:
                continue
            if near[cell] == "0" and cell >= view.stride:  # Far from everything, one square is like another.
                if seen_inland:
                    continue
                seen_inland = True
            if (progress := self._progress(cell, risk)) is not None:
                rating += 0.08 * progress - 0.006 * len(self._neighbours(cell))
                rating -= 0 if cell in field.part_of else 0.03
                rated.append((round(rating, 9), -count, cell, progress))
        top = nlargest(COMPARED, rated)
        return [(cell, progress) for rating, _, cell, progress in top if rating >= top[0][0] * _WITHIN]

    def _prospect(self, cell: Cell, progress: float) -> Job[Prospect | None]:
        field = self._field
        safety, spared = 1 - field.risk[cell], self._spared.get(cell, 0.0)
        score = _SAFETY * safety + _TOSS_UP * spared + _PROGRESS * progress
        score += _AWAY_FROM_NUMBERS * (cell not in field.part_of)
        score += _NEW_GROUND * sum([other not in field.part_of for other in self._neighbours(cell)])
        score += _MINE_BESIDE * sum([field.risk[other] == 1 for other in field.view.around(cell)])
        outcomes = yield from self._supposer.outcomes(cell)
        if outcomes is None:
            return Prospect(cell, score + (_NEXT_RISK + _SECOND_RISK) * (1 - safety), 0.0, spared)
        if len(outcomes) < 2:
            return None
        goes_on = 0.0
        for outcome in outcomes:
            worth, any_safe = self._worth(cell, outcome)
            score += safety * outcome.chance * worth
            goes_on += outcome.chance * any_safe
            if len(outcome.changed) > 50:
                yield
        return Prospect(cell, score, goes_on, spared)

    def _worth(self, opened: Cell, outcome: PossibleNumber) -> tuple[float, bool]:
        """Of the position after one number, and whether it has a safe square that could tell more."""
        changed, outside, before = outcome.changed, outcome.outside, self._field.risk
        risk, doubt = before.copy(), 0.0
        for cell, own in changed.items():
            risk[cell] = own
            doubt += own * (1 - own) - before[cell] * (1 - before[cell])
        risk[opened] = OPEN
        beside, safe, stalls = self._neighbours(opened), 0, 1.0
        lowest = second = 0.5 if outside is None else min(outside, 0.5)
        others = islice((cell for cell in self._by_risk if cell not in changed and cell != opened), 4)
        for cell in sorted([*changed, *others], key=risk.__getitem__):
            if (own := risk[cell]) and (own >= second or (safe and own >= lowest)):
                break
            if (progress := self._progress(cell, risk, beside)) is None:
                continue
            if own:
                lowest, second = sorted([lowest, own])
            else:
                safe, stalls = safe + 1, stalls * (1 - progress)
        if safe:
            return _DOUBT * doubt + _FEW_SAFE * lowest / safe + _STALLING * stalls, True
        risks = _NEXT_RISK * lowest + _SECOND_RISK * second + _SMALL_RISK * min(lowest, _SMALL)
        return _DOUBT * doubt + _STUCK + risks, False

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
