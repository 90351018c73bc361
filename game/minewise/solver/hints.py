"""The easiest certain move, with its reason."""

from dataclasses import dataclass
from typing import Literal

from minewise.base.jobs import Job
from minewise.engine.grid import Grid, Square, square_name
from minewise.solver.certainty import check
from minewise.solver.explanation import Mark, Page
from minewise.solver.odds import certain_job
from minewise.solver.pairs import find_run, name_pair, overlaps
from minewise.solver.view import View
from minewise.solver.work import Work


@dataclass(frozen=True)
class Hint:
    action: Literal["reveal", "flag"]
    square: Square
    clues: tuple[Square, ...]
    pattern: str
    pages: tuple[Page, ...]

    @property
    def text(self) -> str:
        return " ".join(page.text for page in self.pages)


def hint_job(position: Grid, mines: int, near: Square | None = None) -> Job[Hint | None]:
    found = yield from _hints(position, mines)
    row, col = near or (0, 0)
    return min(
        (hint for tier, hint in found if tier == found[0][0]),
        key=lambda hint: (hint.square[0] - row) ** 2 + (hint.square[1] - col) ** 2,
        default=None,
    )


def explain_job(position: Grid, mines: int, square: Square) -> Job[Hint | None]:
    return next((hint for _, hint in (yield from _hints(position, mines)) if hint.square == square), None)


def _hints(position: Grid, mines: int) -> Job[list[tuple[int, Hint]]]:
    view, work = View(position, mines), Work()
    yield from check(view.copy(), work)
    clues = yield from view.clues(work)
    found = []

    def add(tier: int, pattern: str, square: Square, mine: bool, *used: int) -> None:
        text = f"{square_name(square)} is {'a mine' if mine else 'safe'}."
        numbers = tuple(map(view.square, used))
        page = Page.plain(text, Mark("mine" if mine else "safe", (square,)), Mark("clue", numbers))
        found.append((tier, Hint("flag" if mine else "reveal", square, numbers, pattern, (page,))))

    for at, need, cells in clues:
        for cell in cells if need in (0, len(cells)) else ():
            add(0, "all-mines" if need else "all-safe", view.square(cell), need > 0, at)
    for small, large in (yield from overlaps(clues, work)):
        run = find_run(small, large, {clue.at: clue for clue in clues}, view)
        name = run[0] if run else name_pair(small, large, view)
        for cell in small.cells ^ large.cells:
            add(1, name, view.square(cell), cell in large.cells, small.at, large.at)
    certain = yield from certain_job(position, mines)
    for square in sorted(certain.safe | certain.mines):
        add(2, "suppose", square, square in certain.mines, *(clue.at for clue in clues))
    return found
