"""The deduction that a player missed, or that was waiting for them."""

from dataclasses import dataclass, replace

from minewise.base.i18n import tr, tr_n
from minewise.base.jobs import Job
from minewise.coach.judge import Judgement, judge_job
from minewise.coach.nearness import nearest
from minewise.coach.review.walk import Walk
from minewise.engine.grid import Square, around, square_name
from minewise.solver.errors import TooHard
from minewise.solver.explanation import Mark, Page
from minewise.solver.hints import Hint, explain_job, hint_job

_MOST_NAMED = 6


@dataclass(frozen=True)
class Deduction:
    """It starts from the mines that single numbers show, as a player would, and never from their flags."""

    position: tuple[str, ...]  # With flags on just those mines.
    hint: Hint
    pages: tuple[Page, ...]

    @property
    def square(self) -> Square:
        return self.hint.square

    @property
    def pattern(self) -> str:
        return self.hint.pattern


def judged_job(walk: Walk) -> Job[tuple[Judgement, Deduction | None]]:
    """The judgement of the walk's next move, with the deduction that it missed."""
    judgement = yield from judge_job(walk.game, walk.move, walk.known(walk.targets()))
    assert judgement, "every move of a replay changes something"
    if judgement.quality == "refuted" and judgement.square:
        return judgement, (yield from proof_job(walk, judgement.square))
    if judgement.quality != "needless" or not judgement.chances:
        return judgement, None
    # Of the safe squares, name one that was easy to see.
    proof = yield from waiting_job(walk, walk.move.square)
    if proof and proof.hint.action == "reveal":
        return replace(judgement, better=proof.square), proof
    square = nearest(judgement.chances.at(0), proof.square if proof else walk.move.square)
    return replace(judgement, better=square), (yield from proof_job(walk, square))


def proof_job(walk: Walk, square: Square) -> Job[Deduction | None]:
    """Why a square is certain. None if it is not, or past the work limit."""
    position = walk.numbers(walk.plain_mines(before=square))
    return (yield from _proof(walk, position, explain_job(position, walk.game.mines, square)))


def waiting_job(walk: Walk, near: Square | None) -> Job[Deduction | None]:
    """The easiest step forward. Flagging a mine that is already plain is no step forward."""
    position = walk.numbers(walk.plain_mines())
    return (yield from _proof(walk, position, hint_job(position, walk.game.mines, near)))


def _proof(walk: Walk, position: list[str], job: Job[Hint | None]) -> Job[Deduction | None]:
    try:
        hint = yield from job
    except TooHard:
        return None
    return Deduction(tuple(position), hint, _pages(walk, position, hint)) if hint else None


def _pages(walk: Walk, position: list[str], hint: Hint) -> tuple[Page, ...]:
    """The hint's pages, after one on any mines that it takes as known and the player had not flagged."""
    game = walk.game
    touching = {square for clue in hint.clues for square in around(clue, game.rows, game.cols)}
    leaned_on = walk.plain_mines() if hint.pattern == "count" else sorted(touching)
    unseen = tuple((r, c) for r, c in leaned_on if position[r][c] == "F" != game.at((r, c)))
    if not unseen:
        return hint.pages
    known = Mark("mine", unseen)
    if len(unseen) > _MOST_NAMED:
        text = tr("The numbers had already shown {n} more mines. Count them as flagged.", n=len(unseen))
    else:
        text = tr_n(
            "The numbers nearby had already shown a mine at {squares}. Count it as flagged.",
            "The numbers nearby had already shown mines at {squares}. Count them as flagged.",
            len(unseen),
            squares=", ".join(map(square_name, unseen)),
        )
    return (Page.plain(text, known), *(Page(page.spans, (known, *page.marks)) for page in hint.pages))
