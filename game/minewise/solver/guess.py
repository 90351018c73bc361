"""Which of the equally safe squares to guess: the one most likely to spare a second guess."""

from contextlib import suppress
from heapq import nsmallest
from itertools import chain
from math import inf, prod

from minewise.base.jobs import Job
from minewise.engine.grid import Grid, Square, around
from minewise.solver.errors import Contradiction, TooHard
from minewise.solver.odds import Odds, odds_job
from minewise.solver.work import Work

COMPARED = 6
LOOKAHEAD_LIMIT = 5_000  # So that a guess on Expert is still offered within a frame.
UNLIKELY = 0.03  # A number this rare is not worth following.


def safest_square(position: Grid, mines: int, odds: Odds, near: Square | None = None) -> Job[Square]:
    """The lowest risk now; among equals the lowest expected risk for the next move, then the nearest."""
    least = _least(odds)
    options = []
    for row, line in enumerate(odds):
        for col, chance in enumerate(line):
            if chance == least:
                doubts = _doubts_around((row, col), odds)
                # A square with no doubtful neighbour can tell nothing new.
                opens_area = round(prod(1 - doubt for doubt in doubts), 9) if doubts else -1
                distance = (row - near[0]) ** 2 + (col - near[1]) ** 2 if near else 0
                options.append((-opens_area, distance, (row, col)))
                if len(options) % 100 == 0:
                    yield
    squares = [square for _, _, square in nsmallest(COMPARED, options)]
    best, lowest, work = squares[0], inf, Work(LOOKAHEAD_LIMIT)
    with suppress(TooHard):
        for square in squares if len(squares) > 1 else ():
            risk = yield from _next_risk(position, mines, odds, square, lowest, work)
            if risk < lowest:
                best, lowest = square, risk
    return best


def _least(odds: Odds) -> float:
    return min((chance for chance in set(chain(*odds)) if chance is not None), default=1.0)


def _doubts_around(square: Square, odds: Odds) -> list[float]:
    chances = (odds[row][col] for row, col in around(square, len(odds), len(odds[0])))
    return [chance for chance in chances if chance and chance < 1]


def _next_risk(
    position: Grid, mines: int, odds: Odds, square: Square, enough: float, work: Work
) -> Job[float]:
    """An estimate, which weighs each number as if the neighbours were independent. It stops at `enough`."""
    row, col = square
    doubts = _doubts_around(square, odds)
    known = sum(odds[r][c] == 1 for r, c in around(square, len(odds), len(odds[0])))
    weights = [1.0]  # By how many of the doubtful neighbours are mines.
    for doubt in doubts:
        weights = [a * (1 - doubt) + b * doubt for a, b in zip([*weights, 0], [0, *weights], strict=True)]
    risk, possible = 0.0, 1.0
    # With no doubtful neighbour a mine, the next move is safe.
    for more in sorted(range(bool(doubts), len(weights)), key=lambda more: -weights[more]):
        if weights[more] < UNLIKELY or risk >= enough * possible:
            break
        after = list(position)
        after[row] = f"{position[row][:col]}{known + more}{position[row][col + 1 :]}"
        try:
            least = _least((yield from odds_job(after, mines, work)))
            risk += weights[more] * least if least < 1 else 0.0
        except Contradiction:
            possible -= weights[more]
    return round(risk / possible, 6)
