"""Every way that mines can lie on a few squares, with its share of all the layouts."""

from collections.abc import Sequence
from typing import NamedTuple

from minewise.base.jobs import Job
from minewise.engine.grid import Grid, Square
from minewise.solver.errors import Contradiction, TooHard
from minewise.solver.odds import odds_job
from minewise.solver.work import Work

MOST_WAYS, MOST_SQUARES = 12, 24
_WORK = 60_000  # The work is kept small, because the ways are listed while a card is being built.


class Way(NamedTuple):
    mines: frozenset[Square]
    share: float


def ways_job(position: Grid, mines: int, squares: Sequence[Square]) -> Job[list[Way]]:
    """List the ways, likeliest first, taking flags as right. The list is empty if there are too many."""
    covered = sorted(square for square in set(squares) if position[square[0]][square[1]] in ".?")
    if not 0 < len(covered) <= MOST_SQUARES:
        return []
    work, ways = Work(_WORK), []
    waiting = [(dict[Square, bool](), 1.0)]
    try:
        while waiting:
            chosen, share = waiting.pop()
            odds = yield from odds_job(_supposing(position, chosen), mines, work)
            chances = {(row, col): odds[row][col] or 0.0 for row, col in covered}
            if doubt := next((square for square in covered if 0 < chances[square] < 1), None):
                waiting.append((chosen | {doubt: False}, share * (1 - chances[doubt])))
                waiting.append((chosen | {doubt: True}, share * chances[doubt]))
            else:
                ways.append(Way(frozenset(square for square in covered if chances[square]), share))
            if len(ways) + len(waiting) > MOST_WAYS:
                return []
    except (Contradiction, TooHard):
        return []
    return sorted(ways, key=lambda way: -round(way.share, 9))


def _supposing(position: Grid, chosen: dict[Square, bool]) -> list[str]:
    """Fill in the supposed squares. A safe one is left blank, which the solver takes for no square at all."""
    rows = list(position)
    for (row, col), mine in chosen.items():
        rows[row] = f"{rows[row][:col]}{'F' if mine else ' '}{rows[row][col + 1 :]}"
    return rows
