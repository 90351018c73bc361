"""Hints take the player's flags as right. This is what they say when a flag may not be, or cannot be."""

from collections.abc import Iterable
from contextlib import suppress

from minewise.base.i18n import tr, tr_n
from minewise.base.jobs import Job
from minewise.engine.grid import Grid, Square
from minewise.solver.certainty import decide_all
from minewise.solver.errors import Contradiction, TooHard
from minewise.solver.explanation import Mark, Page
from minewise.solver.odds import without_flags
from minewise.solver.proofs.hard import why_not
from minewise.solver.proofs.links import COUNTER
from minewise.solver.proofs.search import counter_of
from minewise.solver.proofs.steps import Inference
from minewise.solver.view import Cell, View, cells_of
from minewise.solver.words.narrator import Narrator
from minewise.solver.words.phrases import page, squares_phrase
from minewise.solver.work import Work


def flags_beside(view: View, numbers: Iterable[Cell]) -> list[Cell]:
    """The counter is beside every flag."""
    places = set(numbers)
    cells = (
        range(len(view.text)) if COUNTER in places else {cell for at in places for cell in view.around(at)}
    )
    return sorted(cell for cell in cells if view.text[cell] == "F")


def judge_flags(position: Grid, mines: int, flags: list[Cell]) -> Job[tuple[list[Cell], list[Cell]]]:
    """Of these flags, those that the numbers prove wrong, and those that they leave in doubt."""
    if not flags:
        return [], []
    bare = View(without_flags(position), mines)
    board = bare.board(flags)
    yield from bare.settle(Work())
    if board & bare.undecided:
        yield from decide_all(bare)
    return cells_of(board & ~bare.mines & ~bare.undecided), cells_of(board & bare.undecided)


def doubt_page(view: View, flags: list[Cell]) -> Page:
    squares = tuple(map(view.square, flags))
    text = tr_n(
        "Careful: this trusts your flag at {squares}, which the numbers do not prove.",
        "Careful: this trusts your flags at {squares}, which the numbers do not prove.",
        len(squares),
        squares=squares_phrase(squares),
    )
    return page([text], [Mark("doubt", squares)])


def clash_pages(position: Grid, mines: int) -> Job[tuple[Page, tuple[Page, ...], Square | None]]:
    """For a position that no layout fits: where to look, why, and the flag to take off."""
    view = View(position, mines)
    numbers = {COUNTER}
    steps: tuple[Inference, ...] = ()
    with suppress(TooHard):
        numbers, steps = yield from why_not(
            (yield from view.every_clue(Work())), counter_of(view), view.stride
        )
    narrator = Narrator(view)
    yield from narrator.tell(steps)
    squares = tuple(map(view.square, sorted(numbers - {COUNTER})))
    try:
        wrong, doubtful = yield from judge_flags(position, mines, flags_beside(view, numbers))
        yield from decide_all(View(without_flags(position), mines))
    except Contradiction:
        look = page(
            [tr("No layout of mines fits these numbers, whatever is flagged.")], [Mark("clash", squares)]
        )
        return look, tuple(narrator.pages), None
    if COUNTER in numbers:
        text = tr("Your flags do not fit the mine counter.")
    else:
        text = tr_n(
            "Your flags do not fit this number.", "Your flags do not fit these {n} numbers.", len(squares)
        )
    suspects = tuple(map(view.square, wrong[:1] or doubtful))
    blame = tr_n(
        "The flag at {squares} must be wrong. Take it off.",
        "At least one of the flags at {squares} must be wrong. Take them off and think again.",
        len(suspects),
        squares=squares_phrase(suspects),
    )
    last = page([blame], [Mark("clash", squares), Mark("doubt", suspects)])
    return page([text], [Mark("clash", squares)]), (*narrator.pages, last), suspects[0]
