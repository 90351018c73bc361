"""What the Hint button and the odds overlay show. Nothing here raises."""

from dataclasses import dataclass, replace
from typing import Literal

from minewise.base.i18n import tr, tr_n
from minewise.base.jobs import Job
from minewise.engine.grid import Grid, Square
from minewise.engine.moves import Move
from minewise.solver.certainty import decide_what_can_be
from minewise.solver.errors import Contradiction, TooHard
from minewise.solver.explanation import Beat, Mark
from minewise.solver.flags import clash_job, flags_beside, judge_flags
from minewise.solver.guessing import guess_job
from minewise.solver.hints import Hint, onward_job
from minewise.solver.odds import Odds, odds_job, painted, without_flags
from minewise.solver.proofs.links import COUNTER
from minewise.solver.view import Cell, View, cells_of
from minewise.solver.words.guesses import guess_beats
from minewise.solver.words.phrases import beat_of, pointing
from minewise.solver.words.phrases import percent_text as percent_text


@dataclass(frozen=True)
class Advice:
    """A hint shows where to `look`, tells its `beats`, and plays its `move`."""

    kind: Literal["certain", "guess", "clash", "too_hard"]
    look: Beat
    beats: tuple[Beat, ...] = ()
    move: Move | None = None  # After a clash, the move takes a flag off.
    pattern: str | None = None
    gist: Beat | None = None  # The gist is the beats in one, for a player who knows the pattern.


@dataclass(frozen=True)
class KnownOdds:
    """Odds that are not `complete` cover only the squares proved within the work limit."""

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
        look, beats, flag = yield from clash_job(position, mines)
        return Advice("clash", look, beats, Move("flag", *flag) if flag else None)
    except TooHard:
        text = tr("This position is too tangled to work out, and no short argument proves a square.")
        return Advice("too_hard", Beat.plain(text))


def fair_advice_job(position: Grid, mines: int, near: Square | None = None) -> Job[Advice]:
    """Advise on a Fair board, ignoring unproved flags, since a move that leaned on one would lose."""
    odds = (yield from overlay_job(position, mines)).odds
    proved = [
        "".join("." if shown == "F" and risk != 1 else shown for shown, risk in zip(*line, strict=True))
        for line in zip(position, odds, strict=True)
    ]
    advice = yield from advice_job(proved, mines, near)
    move = advice.move
    if advice.kind == "guess" and move:
        words = tr("Nothing can be proved. On a Fair board, any guess will do.")
        then = tr(
            "Just avoid the mines that the numbers prove. Try {square}.",
            square=pointing(tr("this one"), [move.square]),
        )
        advice = Advice(
            "guess",
            Beat.plain(words),
            (replace(beat_of([then], [Mark("look", (move.square,))]), dim=False),),
            move,
        )
    if move and position[move.row][move.col] == "F":
        lift = Beat.plain(tr("Take its flag off first."), Mark("doubt", (move.square,)))
        return replace(advice, beats=(*advice.beats, lift), move=Move("flag", *move.square), gist=None)
    return advice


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
    look = Beat.plain(tr("Nothing is revealed yet, so there is nothing to work out."))
    text = tr("The first square is always safe. Try {square}.", square=pointing(tr("this one"), [square]))
    return Advice("guess", look, (beat_of([text], [Mark("look", (square,))]),), Move("reveal", *square))


def _doubts(position: Grid, view: View, numbers: list[Cell]) -> Job[tuple[str, Mark]]:
    """A warning about the unproved flags that these numbers count, if any, and their mark."""
    wrong, doubtful = yield from judge_flags(position, view.total, flags_beside(view, numbers))
    squares = tuple(map(view.square, wrong + doubtful))
    flags = pointing(tr_n("a flag that is not proved", "flags that are not proved", len(squares)), squares)
    return tr("Careful: this trusts {flags}.", flags=flags) if squares else "", Mark("doubt", squares)


def _certain(position: Grid, view: View, hint: Hint) -> Job[Advice]:
    numbers = [COUNTER] if hint.pattern == "count" else list(map(view.cell, hint.clues))
    warning, doubt = yield from _doubts(position, view, numbers)
    look, gist, *beats = (
        beat.with_marks(doubt) for beat in (hint.warned_look(warning), hint.gist, *hint.beats)
    )
    return Advice("certain", look, tuple(beats), Move(hint.action, *hint.square), hint.pattern, gist)


def _guess(position: Grid, view: View, near: Square | None) -> Job[Advice]:
    guess = yield from guess_job(position, view.total, near)
    if guess is None:
        return Advice("guess", Beat.plain(tr("There is nothing left to reveal.")))
    beats = guess_beats(guess, (yield from odds_job(position, view.total)))
    warning, doubt = yield from _doubts(position, view, [COUNTER])
    said = [tr("No square is provably safe."), warning or tr("The next move has to be a guess.")]
    look = beat_of(said, [Mark("look", (guess.square,)), doubt])
    return Advice(
        "guess", replace(look, dim=False, stage=beats[0].stage), beats, Move("reveal", *guess.square)
    )
