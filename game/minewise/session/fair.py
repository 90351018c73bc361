"""The Fair rule: a guess that had to be made is safe, and any other guess is a mine.

The rule only chooses a layout for the engine to play the move on. Every such layout fits all the open
numbers, so a game's last layout also plays all its earlier moves, and a replay needs no other.
"""

import zlib
from typing import NamedTuple

from minewise.base.jobs import Job, finish
from minewise.engine.game import MINE, Game, Step
from minewise.engine.grid import Grid, split_rows
from minewise.engine.moves import Move
from minewise.engine.rng import Rng
from minewise.solver.errors import TooHard
from minewise.solver.guessing.pockets import had_to_guess_job
from minewise.solver.odds import odds_by_cell
from minewise.solver.sample import mine_among_job, supposing_job
from minewise.solver.tally import census
from minewise.solver.view import View
from minewise.solver.work import Work

WORK_LIMIT = 1_500_000  # The player is waiting for the move, so it gets less work than a hint does.
_NUMBERS_ONLY = bytes.maketrans(b"F?", b"..")


class Fate(NamedTuple):
    """What the rule makes of one move."""

    layout: list[str] | None = None  # The mines move to this layout if the old one gave the wrong result.
    forced: bool = False  # The move is a guess that had to be made.


def fate_job(game: Game, move: Move, number: int = 0) -> Job[Fate]:
    """Decide a move before it is made. The board's `number` seeds any new layout. Raises TooHard."""
    targets = game.targets(move) if game.status == "playing" else []
    if not targets:
        return Fate()
    numbers = game.cells.translate(_NUMBERS_ONLY)
    position = split_rows(numbers.decode(), game.cols)
    view, work = View(position, game.mines), Work(WORK_LIMIT)
    cells, covered = [view.cell(divmod(index, game.cols)) for index in targets], view.undecided
    yield from view.settle(work)  # Single numbers prove most moves, which then need no counting.
    if not any(map(view.is_undecided, cells)):
        return Fate()
    layouts = yield from census(view, work)
    odds = yield from odds_by_cell(view, covered, layouts, work)
    risks = {cell: risk for cell in cells if (risk := odds[cell])}
    if not risks or 1 in risks.values():
        return Fate()
    unproved = {view.square(cell): risk for cell, risk in risks.items()}
    forced = yield from had_to_guess_job(position, game.mines, unproved, any_safe=0 in odds)
    if forced != any(game.under[index] == MINE for index in targets):
        return Fate(None, forced)
    rng = Rng(number, zlib.crc32(game.under + numbers), *targets)
    if forced:
        return Fate((yield from supposing_job(view, layouts, min(risks), False, rng)), True)
    return Fate((yield from mine_among_job(view, layouts, risks, rng)))


class FairGame(Game):
    """A game under the Fair rule, for programs. On screen, the session applies the rule between frames."""

    fair = True  # This turns False past the work limit, and the mines then stay where they are.

    def play(self, move: Move, layout: Grid | None = None) -> Step | None:
        if self.fair:
            try:
                layout = finish(fate_job(self, move)).layout
            except TooHard:
                self.fair = False
                self.fix_mines()
        return super().play(move, layout)
