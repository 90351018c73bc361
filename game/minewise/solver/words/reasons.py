"""A whole proof in words: where to look, its beats, and its gist for a player who knows the pattern."""

from collections.abc import Sequence
from dataclasses import replace

from minewise.base.i18n import tr, translatable
from minewise.base.jobs import Job
from minewise.solver.explanation import Beat, Mark
from minewise.solver.proofs.hard import Proof
from minewise.solver.proofs.links import COUNTER
from minewise.solver.proofs.steps import Case, numbers_in
from minewise.solver.view import View, cells_of
from minewise.solver.words.narrator import beats_job, is_single
from minewise.solver.words.phrases import beat_of, number_phrase, pointing, spelt, staged

_NARROW = 3  # A narrow proof uses at most this many numbers.
_WALLS = {
    "1-2-1": translatable(
        "These numbers read 1-2-1 along a wall: the mines face the 1s, and the rest is safe."
    ),
    "1-2-2-1": translatable(
        "These numbers read 1-2-2-1 along a wall: the mines face the 2s, and the rest is safe."
    ),
}


def reason_job(proof: Proof, view: View) -> Job[tuple[Beat, ...]]:
    if not proof.steps:
        return staged([_too_long(proof, view)])
    *beats, last = yield from beats_job(proof.steps, view, proof.cell)
    # The pattern is named beside the last beat, so all of its numbers show there.
    shape = Mark("lit", tuple(view.square(clue.at) for clue in proof.shape.clues))
    # A claim about a number can be checked only with all its neighbours in view, where there is room.
    checked = proof.clues if len(proof.clues) <= _NARROW else numbers_in(filter(is_single, proof.steps))
    around = (
        () if COUNTER in proof.clues else (view.square(at) for clue in checked for at in view.around(clue))
    )
    return staged([*beats, last.with_marks(shape)], around)


def _too_long(proof: Proof, view: View) -> Beat:
    square = view.square(proof.cell)
    if proof.mine:
        text = tr("{square} is a mine, but there are too many ways to show why.")
    else:
        text = tr("{square} is safe, but there are too many ways to show why.")
    numbers = Mark("clue", tuple(map(view.square, sorted(proof.clues - {COUNTER}))))
    marks = numbers, Mark("mine" if proof.mine else "safe", (square,))
    return beat_of([text.format(square=pointing(tr("this square"), [square]))], marks)


def look_beat(proof: Proof, view: View, warning: str = "") -> Beat:
    """Where to look, with nothing given away. A `warning` takes the place of its question."""
    # Beside a pattern, the mines that single numbers show are not the point.
    cells = sorted(numbers_in(step for step in proof.steps if not is_single(step)) or proof.clues)
    if COUNTER in cells:
        said = [tr("Look at the mine counter."), warning or tr("Where can the last mines be?")]
        return beat_of(said, [Mark("lit", tuple(map(view.square, cells_of(view.undecided))))])
    squares = tuple(map(view.square, cells))
    if len(cells) == 1:
        numbers = number_phrase(view.text[cells[0]], squares[0])
        blank = view.text[cells[0]] == "0"
        question = tr("How many mines does it touch?") if blank else tr("How many mines does it still need?")
    else:
        numbers = pointing(tr("these {count} numbers", count=spelt(len(cells))), squares)
        question = tr("What does each tell the next?")
    if proof.shape.pattern == "suppose":
        question = tr("Suppose something about one of their squares.")
    elif len(cells) == 2 and not all(map(is_single, proof.steps)):
        question = tr("Which covered squares do they share?")
    lit = {cell for at in cells for cell in view.around(at) if not view.text[cell].isdigit()}
    marks = Mark("look", squares), Mark("lit", tuple(map(view.square, sorted(lit))))
    said = [tr("Look at {numbers}.", numbers=numbers), warning or question]
    return beat_of(said, marks, squares[0] if len(squares) == 1 else None)


def gist_beat(proof: Proof, view: View, beats: Sequence[Beat]) -> Beat:
    """The last step in one sentence, with the other numbers left bright."""
    last = beats[-1]
    if not proof.steps:
        return last
    step, square = proof.steps[-1], view.square(proof.cell)
    words = {"square": pointing(tr("this square"), [square])}
    if isinstance(step, Case) and proof.mine:
        text = tr("Leaving {square} safe would break the numbers, so it is a mine.")
    elif isinstance(step, Case):
        text = tr("A mine on {square} would break the numbers, so it is safe.")
    elif step.clue.at == COUNTER and proof.mine:
        text = tr("The mines that are left need every spare square, so {square} is a mine.")
    elif step.clue.at == COUNTER:
        text = tr("The mines that are left all lie elsewhere, so {square} is safe.")
    else:
        words["number"] = number_phrase(view.text[step.clue.at], view.square(step.clue.at))
        if step.givens and proof.mine:
            text = tr("{number} cannot get enough from those squares, so {square} is a mine.")
        elif step.givens:
            text = tr("{number} gets all it needs from those squares, so {square} is safe.")
        elif proof.mine:
            text = tr("{number} has no square to spare, so {square} is a mine.")
        else:
            text = tr("{number} has all its mines, so {square} is safe.")
    numbers = Mark("lit", tuple(map(view.square, sorted(proof.clues - {COUNTER}))))
    earlier = Mark("lit", last.stage)
    gist = beat_of([text.format(**words)], [*last.marks, numbers, earlier], last.clue, last.tally)
    return replace(gist, stage=last.stage, close_up=True)


def wall_summary(proof: Proof, view: View) -> str | None:
    """The rule for a 1-2-1 or 1-2-2-1, where the board shows those very digits."""
    if all(view.text[clue.at] == str(clue.need) for clue in proof.shape.clues):
        return tr(_WALLS.get(proof.shape.pattern, "")) or None
    return None
