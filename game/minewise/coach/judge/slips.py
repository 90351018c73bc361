"""Slips of the hand: wrong moves that say nothing about what the player knows."""

from collections import deque
from collections.abc import Set

from minewise.base.jobs import Job, finish
from minewise.coach.judge.provable import NUMBERS_ONLY
from minewise.engine.game import FLAG, MINE, Game
from minewise.engine.grid import Square, around, split_rows
from minewise.engine.moves import Move
from minewise.session.replay import Replay
from minewise.solver.view import View
from minewise.solver.work import Work

HURRIED_MS = 1_500
_STRIDE = 4  # The moves before a wrong one that show whether the player was reading the numbers.
_MOVES_A_SLICE = 64


def is_slip(game: Game, move: Move, ms: int) -> bool:
    """For a wrong reveal or flag, about to be made `ms` after the last move.

    It is hurried, and either single numbers settle its square, so the button or the aim was wrong,
    or the same move is plainly right on a square beside it.
    """
    if ms >= HURRIED_MS or move.kind not in ("reveal", "flag", "cycle"):
        return False
    view = _settled(game, game.cells)

    def plain(square: Square) -> bool:
        return game.at(square) in ".?" and not view.is_undecided(view.cell(square))

    beside = filter(plain, around(move.square, game.rows, game.cols))
    flagging = move.kind != "reveal"
    return plain(move.square) or any(view.is_mine(view.cell(square)) == flagging for square in beside)


def slips_job(replay: Replay, wrong: Set[int]) -> Job[set[int]]:
    """Which of these wrong moves, by index, were slips. A chord is one if each wrong flag under it was.

    Someone who has been clicking blindly has no aim to miss, and makes none.
    """
    game = replay.start()
    slips: set[int] = set()
    wrong_flags: dict[Square, bool] = {}  # Whether each was a slip.
    stride: deque[tuple[bytearray, Square]] = deque(maxlen=_STRIDE)
    before = 0
    for number, (ms, move) in enumerate(replay.moves[: max(wrong, default=-1) + 1]):
        square, index = move.square, move.row * game.cols + move.col
        flagging = move.flagging and game.cells[index] != FLAG
        wrong_flag = flagging and game.under[index] != MINE
        if move.kind in ("chord", "sweep"):
            trusted = around(square, game.rows, game.cols) if move.kind == "chord" else wrong_flags
            causes = [wrong_flags[at] for at in trusted if at in wrong_flags and game.at(at) == "F"]
            slipped = bool(causes) and all(causes)
        else:
            suspect = wrong_flag or number in wrong
            slipped = suspect and is_slip(game, move, ms - before) and not _blind(game, stride)
        if wrong_flag:
            wrong_flags[square] = slipped
        if slipped and number in wrong:
            slips.add(number)
        if game.status == "playing":
            stride.append((game.cells.copy(), square))
        game.play(move)
        before = ms
        if wrong_flag or number in wrong or number % _MOVES_A_SLICE == 0:
            yield
    return slips


def _blind(game: Game, stride: deque[tuple[bytearray, Square]]) -> bool:
    views = ((_settled(game, cells), square) for cells, square in stride)
    return len(stride) > 1 and all(view.is_undecided(view.cell(square)) for view, square in views)


def _settled(game: Game, cells: bytearray) -> View:
    view = View(split_rows(cells.translate(NUMBERS_ONLY).decode(), game.cols), game.mines)
    finish(view.settle(Work()))
    return view
