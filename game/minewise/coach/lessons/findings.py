"""What a position offers at its easiest level of reasoning. Flags are taken as right."""

from collections.abc import Iterable
from typing import NamedTuple

from minewise.base.jobs import Job
from minewise.engine.game import Game
from minewise.engine.grid import Square
from minewise.solver.hints import hint_job
from minewise.solver.pairs import find_run, name_pair, overlaps
from minewise.solver.view import Cell, Clue, View
from minewise.solver.work import Work


class Finding(NamedTuple):
    pattern: str
    clues: frozenset[Square]
    safe: frozenset[Square]
    mines: frozenset[Square]
    reduced: bool = False  # It shows only once flags are subtracted from its numbers.

    def play(self, game: Game) -> None:
        for square in sorted(self.mines):
            if game.at(square) != "F":
                game.flag(*square)
        for square in sorted(self.safe):
            game.reveal(*square)


def findings_job(game: Game) -> Job[list[Finding]]:
    """All that single numbers prove, or else all that pairs prove, or else the solver's hint."""
    view, work = View(game.position(), game.mines), Work()
    clues = yield from view.clues(work)
    found = [
        _finding(view, "all-mines" if clue.need else "all-safe", [clue], clue.cells if clue.need else ())
        for clue in clues
        if clue.need in (0, len(clue.cells))
    ]
    if found:
        return found
    by_place = {clue.at: clue for clue in clues}
    for small, large in (yield from overlaps(clues, work)):
        if run := find_run(small, large, by_place, view):
            found.append(_finding(view, *run))
        else:
            name, shared = name_pair(small, large, view), small.cells & large.cells
            found.append(_finding(view, name, [small, large], large.cells - shared, shared))
    if found:
        return found
    hint = yield from hint_job(game.position(), game.mines)
    if hint is None:
        return []
    marks = [mark for page in hint.pages for mark in page.marks if mark.role in ("safe", "mine")]
    proved = {hint.square, *(square for mark in marks for square in mark.squares if game.at(square) == ".")}
    mines = frozenset(
        square for square in proved if game.under[square[0] * game.cols + square[1]] == ord("*")
    )
    reduced = _reduced(view, (clue for clue in clues if view.square(clue.at) in hint.clues))
    return [Finding(hint.pattern, frozenset(hint.clues), frozenset(proved) - mines, mines, reduced)]


def _finding(
    view: View, pattern: str, clues: Iterable[Clue], mines: Iterable[Cell], unsettled: Iterable[Cell] = ()
) -> Finding:
    clues, mines = list(clues), set(mines)
    safe = {cell for clue in clues for cell in clue.cells}.difference(mines, unsettled)

    def squares(cells: Iterable[Cell]) -> frozenset[Square]:
        return frozenset(map(view.square, cells))

    numbers = squares(clue.at for clue in clues)
    return Finding(pattern, numbers, squares(safe), squares(mines), _reduced(view, clues))


def _reduced(view: View, clues: Iterable[Clue]) -> bool:
    return any(clue.need != int(view.text[clue.at]) for clue in clues)
