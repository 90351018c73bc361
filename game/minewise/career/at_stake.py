"""Checks on whether a board would give away a game that counts, for scenes that have no store."""

from contextlib import suppress
from datetime import date

from minewise.base.jobs import finish
from minewise.career.copies import is_copy_job
from minewise.career.games import game_to_continue
from minewise.coach.modes import daily
from minewise.engine.grid import Setup, Square
from minewise.engine.levels import NumberedBoard
from minewise.session.session import Session
from minewise.solver.errors import NoBoard
from minewise.storage.store import Store


def gives_away(store: Store, origin: NumberedBoard | Setup, start: Square | None) -> bool:
    """Whether this board would give away the saved game, or today's Daily while that is unfinished."""
    games = game_to_continue(store), store.saves.waiting
    if any(game and _same_mines(game, origin, start) for game in games) or is_daily(store, origin, start):
        return True
    return isinstance(origin, Setup) and finish(is_copy_job(store, origin.position))


def is_daily(store: Store, origin: NumberedBoard | Setup, start: Square | None) -> bool:
    """Whether this board has the mines of today's Daily, and the player has yet to finish that Daily."""
    board, marked = daily.daily_board(today := date.fromtimestamp(store.wall_clock()))
    same = _same_mines(Session(board, store.clock, start=marked), origin, start)
    return same and daily.result(store.progress, today) is None


def _same_mines(game: Session, origin: NumberedBoard | Setup, start: Square | None) -> bool:
    assert game.board
    level = game.board.level
    if isinstance(origin, NumberedBoard):
        return (origin.level, origin.number) == (level, game.board.number)
    layout = tuple(origin.layout)
    if (len(layout), len(layout[0]), "".join(layout).count("*")) != (level.rows, level.cols, level.mines):
        return False
    if game.game.layout:
        return layout == game.game.layout
    with suppress(NoBoard):
        if opening := game.start or start:
            return layout == tuple(finish(game.deal_job(opening)))
    return False
