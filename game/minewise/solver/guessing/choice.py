"""Choosing a guess: search an endgame exactly, take what cannot be avoided, or else look ahead."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from minewise.base.jobs import Job
from minewise.engine.grid import Grid, Square
from minewise.solver.errors import TooHard
from minewise.solver.guessing import words
from minewise.solver.guessing.endgame import Endgame
from minewise.solver.guessing.field import Field, field_job
from minewise.solver.guessing.listing import list_all, list_layouts
from minewise.solver.guessing.lookahead import Lookahead
from minewise.solver.guessing.supposing import Supposer
from minewise.solver.guessing.toss_ups import sealed_job, threats_job
from minewise.solver.view import Cell
from minewise.solver.work import Work

SURE_LAYOUTS, SURE_WORK = 1000, 60_000_000  # Endgames this small are searched to the end.
TRIED_LAYOUTS, TRIED_WORK = 3000, 600_000  # Larger endgames are tried, and left if they prove long.
LOOKAHEAD_WORK = 1_000_000

Why = Literal["safe", "endgame", "fifty-fifty", "enclosed", "safest", "progress"]


@dataclass(frozen=True)
class Guess:
    square: Square
    risk: float
    win_chance: float | None  # The chance assumes perfect play, and is known only if the search is exact.
    text: str
    why: Why = field(repr=False)
    safest: Square = field(repr=False)
    about: tuple[Square, ...] = field(repr=False)  # The text also speaks of these squares.


class Assessment(NamedTuple):
    """How good it is to open one square. The chances of winning are known only where the search is exact."""

    risk: float
    win_chance: float | None
    best_win_chance: float | None
    best: Guess


def guess_job(position: Grid, mines: int, near: Square | None = None) -> Job[Guess | None]:
    """Choose the best guess, taking flags as right. Among equals, take the one nearest to `near`."""
    counted = yield from field_job(position, mines)
    return (yield from _Chooser(counted, near).guess()) if counted.covered else None


def assess_job(position: Grid, mines: int, square: Square) -> Job[Assessment]:
    """Assess a guess on one square. The position must have something left to open."""
    counted = yield from field_job(position, mines)
    chooser, cell = _Chooser(counted, square), counted.view.cell(square)
    best = yield from chooser.guess()
    risk, wins = counted.risk[cell], None
    if chooser.endgame:
        with suppress(TooHard):
            wins = (yield from chooser.endgame.wins(cell)) / chooser.endgame.layouts if risk < 1 else 0.0
    return Assessment(risk, wins, None if wins is None else best.win_chance, best)


def unavoidable_job(position: Grid, mines: int, square: Square) -> Job[tuple[Square, ...]]:
    """Return the squares of the unavoidable 50/50 that this square is in, or none if it is in none."""
    counted = yield from field_job(position, mines)
    cells = yield from sealed_job(counted, Supposer(counted, Work()), counted.view.cell(square))
    return tuple(map(counted.view.square, cells))


class _Chooser:
    def __init__(self, counted: Field, near: Square | None) -> None:
        self.endgame: Endgame | None = None  # The endgame is set once its search has succeeded.
        self._field, view, risk = counted, counted.view, counted.risk
        self._supposer = Supposer(counted, Work(LOOKAHEAD_WORK))
        cells = counted.covered
        if near:
            origin = view.cell(near)
            cells = sorted(cells, key=lambda cell: view.distance(cell, origin))
        self._cells = sorted(cells, key=risk.__getitem__)  # The safest cell comes first.
        self._least = risk[self._cells[0]]

    def guess(self) -> Job[Guess]:
        with suppress(TooHard):
            if found := (yield from self._by_search()):
                return found
        if not self._least:
            return self._guess(self._cells[0], "safe", words.safe())
        with suppress(TooHard):
            if found := (yield from self._in_a_pocket()):
                return found
        with suppress(TooHard):
            if found := (yield from self._by_looking_ahead()):
                return found
        return self._guess(self._cells[0], "safest", words.safest(self._least, 0.0))

    def _is_dead(self, cell: Cell) -> Job[bool]:
        outcomes = yield from Supposer(self._field, Work()).outcomes(cell)
        return outcomes is not None and len(outcomes) == 1

    def _by_search(self) -> Job[Guess | None]:
        if (layouts := self._field.layouts_at_most(TRIED_LAYOUTS)) is None:
            return None
        work = Work(SURE_WORK if layouts <= SURE_LAYOUTS else TRIED_WORK)
        endgame = Endgame((yield from list_all(self._field, work)), work)
        risk, safest = self._field.risk, self._cells[0]
        if not self._least:
            wins = yield from endgame.wins(safest)
            self.endgame = endgame
            return self._guess(safest, "safe", words.safe(), wins / layouts)
        best, wins = yield from endgame.best(self._cells)
        text = words.safest_in_endgame(wins / layouts, wins == 1)
        if risk[best] > self._least:
            safest, rival = yield from endgame.best(
                [cell for cell in self._cells if risk[cell] == self._least]
            )
            if rival == wins:
                best = safest
            else:
                settles = wins == round(layouts * (1 - risk[best]))
                dead = yield from self._is_dead(safest)
                text = words.riskier_in_endgame(wins / layouts, rival / layouts, settles, dead)
        self.endgame = endgame
        return self._guess(best, "endgame", text, wins / layouts, safest=safest)

    def _in_a_pocket(self) -> Job[Guess | None]:
        """Guess in a sealed pocket, which is a small game of its own since nothing outside affects it."""
        counted = self._field
        for part in counted.census.steady:
            cells = {cell for layer in part.layers for cell in layer.cells}
            if part.counts[0] <= SURE_LAYOUTS and all(
                cells.issuperset(counted.doubts_around(c)) for c in cells
            ):
                work = Work(TRIED_WORK)
                listing = yield from list_layouts(counted, part.layers, [], part.fewest, (), work)
                best, _ = yield from Endgame(listing, work).best([c for c in self._cells if c in cells])
                if listing.layouts == 2:
                    return self._guess(best, "fifty-fifty", words.toss_up(True), about=sorted(cells))
                return self._guess(best, "enclosed", words.enclosed(counted.risk[best]), about=sorted(cells))
        return None

    def _by_looking_ahead(self) -> Job[Guess | None]:
        counted, risk, supposer = self._field, self._field.risk, self._supposer
        for cell in self._cells:
            if risk[cell] == 0.5 and (sealed := (yield from sealed_job(counted, supposer, cell))):
                return self._guess(cell, "fifty-fifty", words.toss_up(True), about=sealed)
        threats = yield from threats_job(counted, supposer)
        for threat in threats:
            for cell in threat.cells:
                if threat.is_only_risk(risk[cell]):
                    return self._guess(
                        cell, "fifty-fifty", words.toss_up(risk[cell] == 0.5), about=threat.cells
                    )
        prospect = yield from Lookahead(counted, supposer, threats).best(self._cells)
        if prospect is None:
            return None
        own = risk[prospect.cell]
        if own == self._least:
            return self._guess(prospect.cell, "safest", words.safest(own, prospect.goes_on))
        dead = yield from self._is_dead(self._cells[0])
        text = words.riskier(own, self._least, dead, prospect.spares > (own - self._least) / 2)
        return self._guess(prospect.cell, "progress", text)

    def _guess(
        self,
        cell: Cell,
        why: Why,
        text: str,
        wins: float | None = None,
        *,
        safest: Cell | None = None,
        about: Sequence[Cell] = (),
    ) -> Guess:
        risk, square = self._field.risk[cell], self._field.view.square
        safest = cell if risk == self._least else self._cells[0] if safest is None else safest
        others = [square(other) for other in about or [safest] if other != cell]
        return Guess(square(cell), risk, wins, text, why, square(safest), tuple(others))
