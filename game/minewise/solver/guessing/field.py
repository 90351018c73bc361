"""A position, counted once for all the questions that choosing a guess asks of it."""

from dataclasses import dataclass
from math import comb, prod

from minewise.base.jobs import Job
from minewise.engine.grid import Grid
from minewise.solver.odds import odds_by_cell
from minewise.solver.tally import Census, Tally, census
from minewise.solver.view import Cell, View, cells_of
from minewise.solver.work import Work

OPEN = -1.0  # `Field.risk` has this where nothing can be opened, and `WALL` on the board's border.
WALL = 1.0


@dataclass(frozen=True)
class Field:
    """A counted position. Certain mines are decided in `view`, so flagging them changes nothing here."""

    view: View
    census: Census
    parts: list[Tally]
    part_of: dict[Cell, int]  # Squares that touch no number are in no part.
    risk: list[float]  # Risks are by cell, with a border all round so that any neighbour can be looked up.
    covered: list[Cell]  # These cells may be opened, safe or not.
    safe: list[Cell]

    def doubts_around(self, cell: Cell) -> list[Cell]:
        risk = self.risk
        return [at for step in self.view.offsets if 0 < risk[at := cell + step] < 1]

    @property
    def outside(self) -> list[Cell]:
        return [cell for cell in cells_of(self.view.undecided) if cell not in self.part_of]

    def layouts_at_most(self, most: int) -> int | None:
        """How many layouts fit, or None if more than `most` do."""
        total = (self.tied_layouts_at_most(most) or 0) * prod(part.counts[0] for part in self.census.steady)
        return total if 0 < total <= most else None

    def tied_layouts_at_most(self, most: int) -> int | None:
        """Like `layouts_at_most`, but without the steady parts, which the counter does not tie."""
        _, varying, _, outside, spare = self.census
        total = 0
        for extra, count in enumerate(varying.counts):
            mines = spare - extra
            if count and 0 <= mines <= outside:
                if min(mines, outside - mines) > most.bit_length():
                    return None
                total += count * comb(outside, mines)
        return total if total <= most else None


def field_job(position: Grid, mines: int, kind: type[View] = View) -> Job[Field]:
    """Count a position. Raises Contradiction or TooHard."""
    view, work = kind(position, mines), Work()
    unflagged = view.undecided
    layouts = yield from census(view, work)
    odds = yield from odds_by_cell(view, unflagged | view.mines, layouts, work)
    if certain := [cell for cell in cells_of(view.undecided) if odds[cell] in (0, 1)]:
        view.decide([cell for cell in certain if not odds[cell]], [cell for cell in certain if odds[cell]])
        layouts = yield from census(view, Work())
    parts = layouts.varying.tallies() + layouts.steady
    part_of = {cell: n for n, part in enumerate(parts) for layer in part.layers for cell in layer.cells}
    squares = zip(view.text, odds, strict=True)
    risk = [WALL if shown == " " else OPEN if own is None else own for shown, own in squares]
    covered = [cell for cell in cells_of(unflagged) if risk[cell] < 1]
    risk += [WALL] * (2 * view.stride + 3)  # This catches negative indexes too.
    return Field(view, layouts, parts, part_of, risk, covered, [cell for cell in covered if not risk[cell]])
