"""A whole proof in words: where to look, its steps, and the pattern to remember."""

from dataclasses import replace

from minewise.base.i18n import tr, translatable
from minewise.base.jobs import Job
from minewise.engine.grid import Square
from minewise.solver.explanation import Mark, Page
from minewise.solver.proofs.hard import Proof
from minewise.solver.proofs.links import COUNTER
from minewise.solver.proofs.shapes import Shape
from minewise.solver.proofs.steps import Inference, numbers_in, outcome
from minewise.solver.view import View
from minewise.solver.words.narrator import Narrator
from minewise.solver.words.phrases import MOST_NAMED, listed, number_phrase, page
from minewise.solver.words.picture import reduced_label

_TOLD_BEFORE_COUNT = 3  # With more steps than this before a count, only their result is shown.

_TO_REMEMBER = {
    "1-1": translatable(
        "This is the 1-1 pattern: when one 1 sees all the squares of another, its extra squares are safe."
    ),
    "1-2": translatable("This is the 1-2 pattern: the one square that the 2 has to itself is a mine."),
    "1-4": translatable("This is the 1-4 pattern: the three squares that the 4 has to itself are mines."),
    "1-2-1": translatable(
        "This is the 1-2-1 pattern: the mines face the two 1s, and the square facing the 2 is safe."
    ),
    "1-2-2-1": translatable(
        "This is the 1-2-2-1 pattern: the mines face the two 2s, and the squares facing the 1s are safe."
    ),
    "hole": translatable(
        "This is a hole: the mine lies at one side of the gap, so the squares beyond it are safe."
    ),
    "triangle": translatable(
        "This is a triangle: two numbers share three squares around a corner, so treat those as one group."
    ),
    "1-3-1 corner": translatable("This is the 1-3-1 corner: the square at the tip of the corner is a mine."),
    "2-2-2 corner": translatable("This is the 2-2-2 corner: the square at the tip of the corner is safe."),
}


def reason_pages(proof: Proof, view: View) -> Job[tuple[Page, ...]]:
    narrator = Narrator(view)
    if not proof.steps:
        _too_long(proof, narrator)
        return tuple(narrator.pages)
    steps = _skip_groundwork(proof.steps, narrator)
    yield from narrator.tell(steps)
    if len(outcome(steps[-1])[0]) > MOST_NAMED:
        narrator.mark("look", [proof.cell])
        narrator.say(tr("Start with {square}.", square=narrator.named([proof.cell])))
    if proof.shape.pattern in _TO_REMEMBER:
        _name_shape(proof.shape, narrator)
    return tuple(narrator.pages)


def _skip_groundwork(steps: tuple[Inference, ...], narrator: Narrator) -> tuple[Inference, ...]:
    """A count on a board without flags rests on every mine found so far."""
    first = next((place for place, step in enumerate(steps) if COUNTER in numbers_in([step])), 0)
    if first <= _TOLD_BEFORE_COUNT:
        return steps
    for step in steps[:first]:
        narrator.learn(*outcome(step))
    narrator.say(tr("First settle every square that the numbers decide. Those are marked."))
    return steps[first:]


def _name_shape(shape: Shape, narrator: Narrator) -> None:
    said = [tr(_TO_REMEMBER[shape.pattern])]
    if shape.pattern[0].isdigit() and any(
        narrator.view.text[clue.at] != str(clue.need) for clue in shape.clues
    ):
        needs = "-".join(str(clue.need) for clue in shape.clues)
        said.insert(
            0, tr("Count only the mines that they still need, and these numbers read {needs}.", needs=needs)
        )
    if others := [cell for cell in shape.mines if not narrator.knows(cell)]:
        said.insert(
            0,
            tr(
                "From the other end, the same argument puts a mine at {square}.",
                square=narrator.named(others),
            ),
        )
    for clue in shape.clues:
        narrator.mark("clue", [clue.at], label=reduced_label(narrator.view, clue.at, clue.need))
    narrator.learn(shape.mines, True)
    narrator.learn(shape.safe, False)
    narrator.say(*said)


def _too_long(proof: Proof, narrator: Narrator) -> None:
    square = narrator.named([proof.cell])
    narrator.mark("clue", proof.clues - {COUNTER})
    narrator.learn([proof.cell], proof.mine)
    if proof.mine:
        claim = tr(
            "There is a mine at {square}. Pencil it in as safe and follow the marked numbers.", square=square
        )
    else:
        claim = tr(
            "There is no mine at {square}. Pencil one in and follow the marked numbers.", square=square
        )
    narrator.say(
        claim, tr("Each way breaks a number or the counter, but there are too many ways to show here.")
    )


def look_page(view: View, picture: Page, square: Square, pattern: str) -> Page:
    """The numbers of the picture, with their squares lit and nothing given away."""
    clues = tuple(sorted(at for mark in picture.marks if mark.role == "clue" for at in mark.squares))
    digits = [view.text[view.cell(clue)] for clue in clues]
    if pattern == "count":
        text = tr("Look at the mine counter. Where can the last mines be?")
    elif pattern == "suppose":
        text = tr(
            "Look at these {n} numbers. Suppose something about one of their squares: what follows?",
            n=len(clues),
        )
    elif len(clues) == 1 and digits == ["0"]:
        text = tr("Look at this blank square. How many mines does it touch?")
    elif len(clues) == 1:
        text = tr("Look at this {digit}. How many mines does it still need?", digit=digits[0])
    elif len(clues) == 2:
        text = tr("Look at these two numbers. Which covered squares do they share?")
    else:
        text = tr("Look at these {n} numbers. What does each tell the next?", n=len(clues))
    lit = {view.square(cell) for clue in clues for cell in view.around(view.cell(clue))}
    marks = [Mark("look", clues or (square,)), Mark("lit", tuple(sorted(lit.difference(clues))))]
    if pattern == "count" or not 0 < len(clues) <= MOST_NAMED:
        return page([text], marks, dim=pattern != "count")
    named = listed([number_phrase(digit, clue) for digit, clue in zip(digits, clues, strict=True)])
    return replace(page([text], marks, dim=True), aloud=page([text, f"{named}."]).text)
