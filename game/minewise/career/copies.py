"""Telling whether a painted position is a copy of a game that counts: whole or in part, turned or not."""

from datetime import date
from functools import lru_cache
from itertools import product
from math import log2

from minewise.base.jobs import Job, finish
from minewise.career.games import game_to_continue
from minewise.coach.modes import daily
from minewise.engine.grid import Grid, split_rows, turned, uncovered
from minewise.session.session import Session
from minewise.storage.store import Store

# Evidence is counted in bits. A number that agrees gives about as many as its value, since high ones are
# rare. One that disagrees takes some away, so that changing a square or two does not hide a copy.
_DISAGREEMENT = 5
_LEAST_EVIDENCE = 8
_DAILY_MARGIN = 12  # All of the Daily's squares are compared, so it agrees by chance more often.
_MOST_COMPARED = 120


def is_copy_job(store: Store, position: Grid) -> Job[bool]:
    """Whether help on this position would be help with a game under way, or with today's Daily."""
    games = [game for game in (game_to_continue(store), store.saves.waiting) if game]
    for game in games:
        # Only open squares are compared, or a refusal would tell what lies under a cover.
        # Sharing a position makes its game assisted, and then hints on the copy are no secret.
        if not game.assisted and (yield from _copies_job(position, game.game.position(), 0)):
            return True
    today = date.fromtimestamp(store.wall_clock())
    if daily.result(store.progress, today) or any(game.daily == today and game.assisted for game in games):
        return False
    enough = _weight(position) >= _LEAST_EVIDENCE + _DAILY_MARGIN
    return enough and (yield from _copies_job(position, _daily_numbers(today), _DAILY_MARGIN))


@lru_cache(maxsize=1)
def _daily_numbers(day: date) -> Grid:
    board, start = daily.daily_board(day)
    layout = finish(Session(board, lambda: 0.0).deal_job(start))
    return split_rows(uncovered(layout).decode(), board.level.cols)


def _weight(position: Grid) -> int:
    return sum(int(shown) for shown in "".join(position) if shown.isdigit())


def _copies_job(position: Grid, original: Grid, margin: int) -> Job[bool]:
    """Lay the position's numbers on the original in every place and turn, and weigh how well they agree."""
    if not _weight(position):
        return False
    whole = max(_weight(position), _weight(original))  # Even a tiny opening is known if it is all there.
    shown = {(r, c): int(n) for r, row in enumerate(original) for c, n in enumerate(row) if n.isdigit()}
    for way in range(8) if shown else ():
        rows = turned(position, way)
        numbers = [(r, c, int(n)) for r, row in enumerate(rows) for c, n in enumerate(row) if n.isdigit()]
        numbers = numbers[:: 1 + len(numbers) // _MOST_COMPARED]
        downs = _shifts([r for r, _, _ in numbers], len(original))
        rights = _shifts([c for _, c, _ in numbers], len(original[0]))
        same_size = (len(rows), len(rows[0])) == (len(original), len(original[0]))
        anywhere = max(_LEAST_EVIDENCE, log2(8 * len(downs) * len(rights)) + 2) + margin
        for down, right in product(downs, rights):
            evidence = 0
            for r, c, number in numbers:
                if (other := shown.get((r + down, c + right))) is not None:
                    evidence += number if other == number else -_DISAGREEMENT
            in_place = same_size and not (down or right)
            if evidence >= (min(_LEAST_EVIDENCE + margin, whole) if in_place else anywhere):
                return True
            yield
    return False


def _shifts(places: list[int], length: int) -> range:
    """Return the shifts that keep the places on a board this long, or the board within their span."""
    first, last = sorted((-min(places), length - 1 - max(places)))
    return range(first, last + 1)
