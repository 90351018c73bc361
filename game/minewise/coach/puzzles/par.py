"""The fewest moves that clear a small position whose mines are all known."""

from heapq import heappop, heappush
from typing import NamedTuple

from minewise.base.jobs import Job
from minewise.coach.judge.provable import squares_showing
from minewise.engine.game import ZERO, Game
from minewise.engine.grid import Setup, Square, around
from minewise.engine.moves import Move


class _Option(NamedTuple):
    """A reveal or a chord. Sets of squares are bits, by index."""

    move: Move
    opens: int
    needs_open: int = 0
    needs_flags: tuple[Square, ...] = ()


def par_job(setup: Setup, *, chords: bool = True) -> Job[tuple[Move, ...]]:
    """Search for the fewest moves. A flag is set only just before the first chord that needs it."""
    options = _options(Game.from_setup(setup), chords)
    covered = 0
    for option in options:
        covered |= option.opens
    queue: list[tuple[int, int, tuple[Move, ...]]] = [(0, covered, ())]
    seen = set()
    while True:
        _, covered, moves = heappop(queue)
        if not covered:
            return moves
        flags = frozenset(move.square for move in moves if move.kind == "flag")
        if (covered, flags) in seen:
            continue
        seen.add((covered, flags))
        for move, opens, needs_open, needs_flags in options:
            if opens & covered and not needs_open & covered:
                longer = (*moves, *(Move("flag", *at) for at in needs_flags if at not in flags), move)
                heappush(queue, (len(longer), covered & ~opens, longer))
        if len(seen) % 16 == 0:
            yield


def _options(game: Game, chords: bool) -> list[_Option]:
    opens: dict[Square, int] = {}
    for square in list(squares_showing(game, ".")):
        change = game.play(Move("reveal", *square))
        if change and not change.exploded:
            opens[square] = sum(1 << index for index in change.indexes)
        game.undo()
    options = [_Option(Move("reveal", *square), bits) for square, bits in opens.items()]
    beside = {other for square in opens for other in around(square, game.rows, game.cols)} if chords else ()
    for square in sorted(beside):
        index = square[0] * game.cols + square[1]
        if game.under[index] > ZERO:
            near = [other for other in around(square, game.rows, game.cols) if game.at(other) == "."]
            bits = 0
            for other in near:
                bits |= opens.get(other, 0)
            mines = tuple(other for other in near if other not in opens)
            options.append(_Option(Move("chord", *square), bits, 1 << index, mines))
    return options
