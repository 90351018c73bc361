"""What a scene without the store may ask about the games that count."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date

from minewise.base.jobs import finish
from minewise.career.games import game_to_continue
from minewise.coach.modes import daily
from minewise.engine.grid import Setup, Square
from minewise.engine.levels import NumberedBoard
from minewise.session.session import Session
from minewise.solver.errors import NoBoard
from minewise.storage.store import Store


def gives_away(
    store: Store, now: Callable[[], float], origin: NumberedBoard | Setup, start: Square | None
) -> bool:
    """Whether this board would help with the saved game or with today's Daily, which has not ended."""
    saved = game_to_continue(store)
    # Sharing a position makes its game assisted, and then hints on the copy are no secret.
    if saved and (_same_mines(saved, origin, start) or (not saved.assisted and _same_numbers(saved, origin))):
        return True
    waiting = store.saves.waiting
    return bool(waiting and _same_mines(waiting, origin, start)) or is_daily(store, now, origin, start)


def is_daily(
    store: Store, now: Callable[[], float], origin: NumberedBoard | Setup, start: Square | None
) -> bool:
    """Whether this board has the mines of today's Daily, and that has not ended."""
    board, marked = daily.daily_board(today := date.fromtimestamp(now()))
    same = _same_mines(Session(board, store.clock, start=marked), origin, start)
    return same and daily.result(store.progress, today) is None


def _same_numbers(game: Session, origin: NumberedBoard | Setup) -> bool:
    """Whether it is a copy of the game's position, as it is or was."""
    own = game.game.position()
    if not isinstance(origin, Setup) or list(map(len, origin.position)) != list(map(len, own)):
        return False
    squares = zip("".join(origin.position), "".join(own), strict=True)
    agreed = [copied == shown for copied, shown in squares if copied.isdigit()]
    return bool(agreed) and all(agreed)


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
