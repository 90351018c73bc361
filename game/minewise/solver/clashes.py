"""Why a painted position cannot be, in one beat. A hint then gives the argument in full."""

from contextlib import suppress

from minewise.base.i18n import tr, tr_n
from minewise.base.jobs import Job
from minewise.engine.grid import Grid, Square
from minewise.solver.certainty import simplify, survey
from minewise.solver.errors import Contradiction, TooHard
from minewise.solver.explanation import Beat, Mark
from minewise.solver.proofs.hard import why_not
from minewise.solver.proofs.search import counter_of
from minewise.solver.view import Clue, View
from minewise.solver.words.phrases import beat_of, number_phrase, pointing
from minewise.solver.work import Work


def total_in_words(total: int, flags: int) -> str:
    """Word the total and the flags, so that a player who gave the counter's figure instead can notice."""
    mines = tr_n("{n} mine in all", "{n} mines in all", total)
    if not flags:
        return mines
    if flags > total:
        return tr_n("{mines}, but {n} flag", "{mines}, but {n} flags", flags, mines=mines)
    return tr_n("{mines}, {n} of them flagged", "{mines}, {n} of them flagged", flags, mines=mines)


def first_clash_job(position: Grid, total: int | None, near: Square) -> Job[Beat | None]:
    """Explain the first clash, or return None if none is found. With no `total`, only numbers are checked."""
    view, work = View(position, total or 0), Work()
    try:
        clues = yield from view.every_clue(work)
        if broken := [clue for clue in clues if not 0 <= clue.need <= len(clue.cells)]:
            nearest = min(broken, key=lambda clue: view.distance(clue.at, view.cell(near)))
            squares = tuple(view.square(clue.at) for clue in broken)
            return beat_of([_broken_number(view, nearest)], [Mark("clash", squares)])
        clues = yield from simplify(view, work)
        frontier = yield from survey(clues, view.stride, view.undecided.bit_count(), view.mines_left, work)
    except Contradiction:
        return (yield from _clashing_numbers_job(position))
    except TooHard:
        return None
    if total is None or frontier.totals:
        return None
    totals, found = frontier.totals_before()[-1], view.mines.bit_count()
    fewest, most = (
        found + (totals & -totals).bit_length() - 1,
        found + totals.bit_length() - 1 + frontier.outside,
    )
    if total < fewest:
        words = tr_n("This needs at least {n} mine in all.", "This needs at least {n} mines in all.", fewest)
    elif total > most:
        words = tr_n("There is room for only {n} mine.", "There is room for only {n} mines.", most)
    else:
        words = tr("No layout of that many mines fits these numbers.")
    return Beat.plain(f"{words} {tr('You gave {total}.', total=total)}")


def _broken_number(view: View, clue: Clue) -> str:
    digit = view.text[clue.at]
    number, flags = number_phrase(digit, view.square(clue.at)), int(digit) - clue.need
    if clue.need < 0:
        return tr_n(
            "{number} touches {n} flag, which is too many.",
            "{number} touches {n} flags, which is too many.",
            flags,
            number=number,
        )
    if not (room := flags + len(clue.cells)):
        return tr("{number} touches no covered square, so something here is wrong.", number=number)
    return tr_n(
        "{number} touches only {n} covered square, which is too few.",
        "{number} touches only {n} covered squares, which is too few.",
        room,
        number=number,
    )


def _clashing_numbers_job(position: Grid) -> Job[Beat]:
    """Point at the numbers that no total would reconcile, though each could be right by itself."""
    view, squares = View(position, 0), tuple[Square, ...]()
    with suppress(TooHard):
        numbers, _ = yield from why_not((yield from view.every_clue(Work())), counter_of(view), view.stride)
        squares = tuple(map(view.square, sorted(numbers)))
    words = tr("No mines can satisfy {numbers} at once.", numbers=pointing(tr("these numbers"), squares))
    return beat_of([words, tr("Check them, and the squares beside them.")], [Mark("clash", squares)])
