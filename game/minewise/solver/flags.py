"""Finding the flags that are unproved or wrong, since hints otherwise take every flag as right."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from minewise.base.i18n import tr, tr_n
from minewise.base.jobs import Job
from minewise.engine.grid import Grid, Square
from minewise.solver.certainty import decide_all
from minewise.solver.errors import Contradiction, TooHard
from minewise.solver.explanation import Beat, Mark
from minewise.solver.odds import without_flags
from minewise.solver.proofs.hard import why_not
from minewise.solver.proofs.links import COUNTER
from minewise.solver.proofs.search import counter_of
from minewise.solver.proofs.steps import Inference
from minewise.solver.view import Cell, View, cells_of
from minewise.solver.words.narrator import beats_job
from minewise.solver.words.phrases import beat_of, pointing, staged
from minewise.solver.work import Work


def flags_beside(view: View, numbers: Iterable[Cell]) -> list[Cell]:
    """The flags that these numbers count. The mine counter counts them all."""
    places = set(numbers)
    cells = (
        range(len(view.text)) if COUNTER in places else {cell for at in places for cell in view.around(at)}
    )
    return sorted(cell for cell in cells if view.text[cell] == "F")


def judge_flags(position: Grid, mines: int, flags: list[Cell]) -> Job[tuple[list[Cell], list[Cell]]]:
    """Return the flags that the numbers prove wrong, and the flags that they leave in doubt."""
    if not flags:
        return [], []
    bare = View(without_flags(position), mines)
    board = bare.board(flags)
    yield from bare.settle(Work())
    if board & bare.undecided:
        yield from decide_all(bare)
    return cells_of(board & ~bare.mines & ~bare.undecided), cells_of(board & bare.undecided)


def clash_job(position: Grid, mines: int) -> Job[tuple[Beat, tuple[Beat, ...], Square | None]]:
    """Explain a position that no layout fits. Returns where to look, why, and the flag to take off."""
    view = View(position, mines)
    numbers = {COUNTER}
    steps: tuple[Inference, ...] = ()
    with suppress(TooHard):
        numbers, steps = yield from why_not(
            (yield from view.every_clue(Work())), counter_of(view), view.stride
        )
    beats = yield from beats_job(steps, view)
    squares = tuple(map(view.square, sorted(numbers - {COUNTER})))
    clash = Mark("clash", squares)
    try:
        wrong, doubtful = yield from judge_flags(position, mines, flags_beside(view, numbers))
        yield from decide_all(View(without_flags(position), mines))
    except Contradiction:
        text = tr("No layout of mines fits these numbers, whatever is flagged.")
        return beat_of([text], [clash]), staged(beats), None
    suspects = tuple(map(view.square, wrong[:1] or doubtful))
    flag = pointing(tr("this flag"), suspects[:1])
    if len(suspects) == 1:
        blame = tr("So {flag} must be wrong. Take it off.", flag=flag)
    else:
        flags = pointing(tr("these flags"), suspects)
        blame = tr("So one of {flags} must be wrong. Take {flag} off first.", flags=flags, flag=flag)
    beats.append(beat_of([blame], [clash, Mark("doubt", suspects), Mark("look", suspects[:1])]))
    if COUNTER in numbers:
        text = tr("Your flags do not fit the mine counter.")
    else:
        these = pointing(tr_n("this number", "these numbers", len(squares)), squares)
        text = tr("Your flags do not fit {numbers}.", numbers=these)
    told = staged(beats)
    return replace(beat_of([text], [clash]), dim=False, stage=told[0].stage), told, suspects[0]
