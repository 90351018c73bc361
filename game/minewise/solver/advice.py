"""What the Hint button and the odds overlay show. Nothing here raises."""

from dataclasses import dataclass, replace
from typing import Literal

from minewise.base.i18n import tr, tr_n
from minewise.base.jobs import Job
from minewise.engine.grid import Grid, Square, square_name
from minewise.engine.moves import Move
from minewise.solver.certainty import decide_what_can_be
from minewise.solver.errors import Contradiction, TooHard
from minewise.solver.explanation import Mark, Page, Span
from minewise.solver.flags import clash_pages, doubt_page, flags_beside, judge_flags
from minewise.solver.guessing import Guess, guess_job
from minewise.solver.hints import Hint, onward_job
from minewise.solver.odds import Odds, odds_job, painted, without_flags
from minewise.solver.proofs.links import COUNTER
from minewise.solver.view import Cell, View, cells_of
from minewise.solver.words.phrases import page
from minewise.solver.words.phrases import percent_text as percent_text


@dataclass(frozen=True)
class Advice:
    """The three presses: `look`, `picture`, `move`. After a clash the move takes a flag off."""

    kind: Literal["certain", "guess", "clash", "too_hard"]
    look: Page
    picture: Page | None = None
    pages: tuple[Page, ...] = ()  # The proof step by step, behind "Why?".
    move: Move | None = None
    pattern: str | None = None


@dataclass(frozen=True)
class KnownOdds:
    """If it is not complete, only squares proved within the work limit have odds."""

    odds: Odds
    complete: bool


def advice_job(position: Grid, mines: int, near: Square | None = None) -> Job[Advice]:
    view = View(position, mines)
    if not view.text.strip(" .?F") and 0 <= view.mines_left < view.undecided.bit_count():
        return _first_move(view)
    try:
        if hint := (yield from onward_job(position, mines, near)):
            return (yield from _certain(position, view, hint))
        return (yield from _guess(position, view, near))
    except Contradiction:
        look, pages, flag = yield from clash_pages(position, mines)
        if flag is None:
            return Advice("clash", look, pages=pages)
        text = tr("The framed flag cannot be trusted. Take it off.")
        picture = page([text], [*pages[-1].marks, Mark("look", (flag,))], dim=True)
        picture = replace(picture, aloud=" ".join(page.text for page in pages))
        return Advice("clash", look, picture, pages, Move("flag", *flag))
    except TooHard:
        text = tr("This position is too tangled to work out in full, and no short argument proves a square.")
        return Advice("too_hard", Page.plain(text))


def overlay_job(position: Grid, mines: int) -> Job[KnownOdds]:
    return known_odds_job(without_flags(position), mines)


def known_odds_job(position: Grid, mines: int) -> Job[KnownOdds]:
    """The odds as far as they can be known, with the flags taken as right."""
    try:
        try:
            return KnownOdds((yield from odds_job(position, mines)), True)
        except TooHard:
            view = View(position, mines)
            covered = view.undecided | view.mines
            yield from decide_what_can_be(view)
            return KnownOdds(view.in_rows(painted(view, covered, None)), False)
    except Contradiction:
        return KnownOdds([[None] * len(row) for row in position], False)


def _first_move(view: View) -> Advice:
    middle = view.cell((view.rows // 2, view.cols // 2))
    cell = middle if view.is_undecided(middle) else cells_of(view.undecided)[0]
    square = view.square(cell)
    look = Page.plain(tr("Nothing is open yet, so there is nothing to work out."))
    text = tr("The first square that you open is always safe. Try {square}.", square=square_name(square))
    spotlight = Mark("look", (square,))
    picture = replace(Page.plain(tr("The first square that you open is always safe."), spotlight), aloud=text)
    return Advice("guess", look, picture, (Page.plain(text, spotlight),), Move("reveal", *square))


def _doubts(position: Grid, view: View, numbers: list[Cell]) -> Job[tuple[Page, ...]]:
    wrong, doubtful = yield from judge_flags(position, view.total, flags_beside(view, numbers))
    return (doubt_page(view, wrong + doubtful),) if wrong or doubtful else ()


def _certain(position: Grid, view: View, hint: Hint) -> Job[Advice]:
    numbers = [COUNTER] if hint.pattern == "count" else list(map(view.cell, hint.clues))
    doubts = yield from _doubts(position, view, numbers)
    picture, move = _warned(hint.picture, doubts), Move(hint.action, *hint.square)
    return Advice("certain", hint.look, picture, doubts + hint.pages, move, hint.pattern)


def _warned(picture: Page, doubts: tuple[Page, ...]) -> Page:
    if not doubts:
        return picture
    (flags,) = doubts[0].marks
    warning = tr_n(
        "Careful: this trusts a flag that is not proved.",
        "Careful: this trusts flags that are not proved.",
        len(flags.squares),
    )
    spans, aloud = (*picture.spans, Span(f" {warning}")), f"{doubts[0].text} {picture.spoken}"
    return replace(picture, spans=spans, marks=(*picture.marks, flags), aloud=aloud)


def _guess(position: Grid, view: View, near: Square | None) -> Job[Advice]:
    guess = yield from guess_job(position, view.total, near)
    if guess is None:
        return Advice("guess", Page.plain(tr("There is nothing left to open.")))
    text = tr("No square is provably safe, so the next move has to be a guess.")
    look = page([text], [Mark("look", (guess.square,))])
    picture = guess_page(guess, (yield from odds_job(position, view.total)))
    doubts = yield from _doubts(position, view, [COUNTER])
    why = replace(picture, spans=(Span(picture.spoken),))
    return Advice("guess", look, _warned(picture, doubts), (*doubts, why), Move("reveal", *guess.square))


def guess_page(guess: Guess, odds: Odds) -> Page:
    """The engine's sentence, with the risk of the guess and of the square that it is weighed against."""
    marks = [Mark("look", (guess.square,)), Mark("odds", (guess.square,), label=percent_text(guess.risk))]
    if guess.why in ("fifty-fifty", "enclosed"):
        marks.append(Mark("group", tuple(sorted((guess.square, *guess.about))), 1))
    else:
        marks += [Mark("odds", ((r, c),), label=percent_text(odds[r][c] or 0)) for r, c in guess.about]
    aloud = tr("Try {square}.", square=square_name(guess.square))
    return replace(page([guess.text], marks), aloud=f"{aloud} {guess.text}")
