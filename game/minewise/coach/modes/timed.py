"""Timed practice for a habit of the hand: a board that single numbers solve, and a word on how it went."""

from itertools import count

from minewise.base.i18n import tr, tr_n, translatable
from minewise.base.jobs import Job
from minewise.coach.analysis.game import analyse_job
from minewise.coach.analysis.speed.findings import DEAD_CLICKS, LONG_TRIPS, MANY_CLICKS, NEEDLESS_FLAGS
from minewise.coach.judge.provable import setup_of
from minewise.engine.bbbv import bbbv_progress
from minewise.engine.game import Game
from minewise.engine.grid import Setup
from minewise.engine.levels import MAX_NUMBER, Level, NumberedBoard
from minewise.engine.zini import zini_job
from minewise.session.replay import Replay
from minewise.solver.errors import NoBoard
from minewise.solver.noguess import no_guess_job

_SMALL, _WIDE = Level(8, 9, 12), Level(9, 16, 24)
_LEAST_3BV = 12
_TASKS = {
    DEAD_CLICKS: translatable(
        "Clear the board with no click that does nothing. Count the flags before you chord."
    ),
    NEEDLESS_FLAGS: translatable("Clear the board, and flag a mine only when a chord will use it."),
    MANY_CLICKS: translatable("Clear the board, and chord wherever that saves clicks."),
    LONG_TRIPS: translatable("Clear the board, and finish what is under your hand before you move away."),
}


def task(habit: str) -> str:
    return tr(_TASKS[habit])


def board_job(habit: str, seed: int) -> Job[Setup]:
    level = _WIDE if habit == LONG_TRIPS else _SMALL
    opening = level.rows // 2, level.cols // 2
    numbers = count(seed * 1000)
    while True:
        board = NumberedBoard(level, next(numbers) % MAX_NUMBER, no_guess=True, grade="easy")
        try:
            layout = yield from no_guess_job(board, opening)
        except NoBoard:
            continue
        game = Game.from_layout(layout)
        game.reveal(*opening)
        done, whole = bbbv_progress(game)
        # Chords must pay, or a player who never chords would pass.
        if whole - done >= _LEAST_3BV and (
            habit != MANY_CLICKS or (yield from zini_job(layout)) <= whole - 6
        ):
            return setup_of(game)


def verdict_job(habit: str, replay: Replay) -> Job[tuple[bool, str]]:
    """Return whether the task was met, and a sentence that says so."""
    report = (yield from analyse_job(replay)).speed
    found = report.found(habit)
    if not report.figures.won:
        return False, tr("The board was not cleared.")
    if not found:
        return True, tr_n("Cleanly done, in {n} click.", "Cleanly done, in {n} clicks.", len(replay.presses))
    if habit == DEAD_CLICKS:
        clicks = sum(finding.clicks for finding in found)
        return False, tr_n("{n} click did nothing.", "{n} clicks did nothing.", clicks)
    if habit == NEEDLESS_FLAGS:
        return False, tr_n("{n} flag was never used.", "{n} flags were never used.", len(found))
    if habit == LONG_TRIPS:
        return False, tr_n("You left work behind {n} time.", "You left work behind {n} times.", len(found))
    return False, tr_n(
        "A chord would have saved clicks {n} time.", "A chord would have saved clicks {n} times.", len(found)
    )
