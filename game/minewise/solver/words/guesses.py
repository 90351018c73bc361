"""Why a guess is the best one, as beats. The risks are drawn on the squares, and the words compare them."""

from minewise.base.i18n import tr
from minewise.engine.grid import Square
from minewise.solver.explanation import Beat, Mark
from minewise.solver.guessing import Guess
from minewise.solver.odds import Odds
from minewise.solver.words.phrases import beat_of, percent_text, pointing, staged


def guess_beats(guess: Guess, odds: Odds) -> tuple[Beat, ...]:
    risks = {(r, c): risk for r, line in enumerate(odds) for c, risk in enumerate(line) if risk and risk < 1}
    square, this = guess.square, pointing(tr("this square"), [guess.square])
    group = tuple(sorted((square, *guess.about)))
    if guess.why == "enclosed":
        pocket = pointing(tr("this pocket"), group, 1)
        first = tr("Nothing outside can ever settle {pocket}.", pocket=pocket)
        then = tr("{square} is the best way in, so try it now.", square=this)
    elif guess.why == "fifty-fifty" or set(risks.values()) == {0.5}:
        group = group if guess.why == "fifty-fifty" else tuple(risks)
        these = pointing(tr("these squares"), group, 1)
        if guess.risk == 0.5:
            first = tr("No number can settle {these}. It is a coin toss.", these=these)
        else:
            first = tr("{these} are safe, or else a coin toss that no number can settle.", these=these)
        then = tr("Waiting cannot help, so try {square} now.", square=this)
    else:
        return _comparison(guess, risks)
    marks = [Mark("zone", group, 1), *(_risk(at, risks) for at in group if at in risks)]
    return staged([beat_of([first], marks), beat_of([then], [*marks, Mark("look", (square,))])])


def _risk(square: Square, risks: dict[Square, float], *, better: bool = False) -> Mark:
    return Mark("odds", (square,), int(better), percent_text(risks.get(square, 0)))


def _named(words: str, square: Square, risks: dict[Square, float]) -> str:
    return pointing(words, [square], figure=percent_text(risks.get(square, 0)))


def _comparison(guess: Guess, risks: dict[Square, float]) -> tuple[Beat, ...]:
    """Weigh the guess against the safest square or, if it is that one, against the nearest riskier one."""
    square, own = guess.square, percent_text(guess.risk)

    def apart(other: Square) -> tuple[bool, int]:
        return percent_text(risks[other]) == own, (other[0] - square[0]) ** 2 + (other[1] - square[1]) ** 2

    rival = guess.safest if guess.about else min(risks.keys() - {square}, key=apart, default=square)
    if not guess.about:
        first, then = tr("You could try {square}."), tr("No square is safer than {square}.")
    else:
        first = tr("{square} is the safest.")
        if guess.why == "endgame":
            then = tr("But {square} is the better bet: its number tells you more.")
        else:
            then = tr("But {square} is worth its risk: it is likely to help you more.")
    first = first.format(square=_named(tr("this square"), rival, risks))
    then = then.format(square=_named(tr("this one"), square, risks))
    before = _risk(rival, risks)
    return staged(
        [
            beat_of([first, tr("The figure is its chance of a mine.")], [before, Mark("look", (rival,))]),
            beat_of([then], [before, _risk(square, risks, better=True), Mark("look", (square,))]),
        ]
    )
