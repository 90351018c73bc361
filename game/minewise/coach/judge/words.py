"""A judged move, told in beats: the verdict first and by itself, and then the reason."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from minewise.base.i18n import tr
from minewise.coach.judge.moves import Judgement
from minewise.engine.grid import Square
from minewise.solver.explanation import Beat, Mark
from minewise.solver.hints import Hint
from minewise.solver.words.phrases import beat_of, percent_text, pointing, staged


class Reason(NamedTuple):
    """All that there is to tell about one move."""

    verdict: Beat | None
    beats: tuple[Beat, ...] = ()
    hint: Hint | None = None  # If the beats spell out a single deduction, this is its hint.

    def told(self, *, briefly: bool = False) -> tuple[Beat, ...]:
        """Return the verdict and then the beats. With `briefly`, the deduction's gist replaces the beats."""
        beats = (self.hint.gist,) if briefly and self.hint and len(self.beats) > 1 else self.beats
        if self.verdict is None:
            return beats
        if beats and set(self.verdict.squares) <= set(beats[0].stage):  # A shared stage keeps the view still.
            return replace(self.verdict, stage=beats[0].stage, close_up=beats[0].close_up), *beats
        return self.verdict, *beats


def framing(squares: Sequence[Square], *sentences: str) -> Beat:
    """Make a beat that frames each square, and leaves the rest of the board as it is."""
    beat = beat_of(sentences, [Mark("look", (square,)) for square in squares])
    return replace(beat, dim=False, stage=tuple(squares))


def about_square(square: Square, *sentences: str) -> Beat:
    """Make a beat that frames a square. In the sentences, `{square}` points at it."""
    this = pointing(tr("this square"), [square])
    return framing([square], *(sentence.replace("{square}", this) for sentence in sentences))


def reveal_sentence(judgement: Judgement) -> str:
    """Say what kind of move it was to open `{square}`, which the numbers did not prove safe."""
    match judgement.quality:
        case "refuted":
            return tr("The numbers proved that {square} was a mine.")
        case "needless" if judgement.fair:
            return tr("Another square was safe, so {square} became a mine.")
        case "best" if judgement.fair:
            return tr("There was no way to know, so {square} was safe.")
        case "needless":
            return tr("{square} was a risk, and another was safe.")
        case "poor":
            return tr("You had to guess, but {square} was not the best bet.")
        case "best" if judgement.toss_up:
            return tr("{square} was a coin toss that no number could settle.")
        case "best" if judgement.early:
            return tr("{square} had to be guessed sooner or later.")
        case "best":
            return tr("You had to guess, and {square} was as good as any.")
    return tr("The numbers around {square} are too tangled to work out.")


def guess_beats(judgement: Judgement, square: Square) -> tuple[Beat, ...]:
    """Draw the risk on the square played, and then on any better one."""
    other, own = judgement.better or square, percent_text(judgement.risk or 0)
    this, played = pointing(tr("this square"), [square], figure=own), Mark("odds", (square,), label=own)
    first = tr("The figure on {square} is its chance of a mine.", square=this)
    marks = [played]
    if judgement.toss_up:
        these = pointing(tr("these squares"), judgement.toss_up, 1)
        then = tr("No number can settle {these}. It is a coin toss.", these=these)
        marks = [Mark("odds", (at,), label=own) for at in dict.fromkeys((square, *judgement.toss_up))]
        marks.insert(0, Mark("zone", judgement.toss_up, 1))
    elif judgement.quality == "needless":
        then = tr("The numbers proved that {square} was safe.", square=pointing(tr("this one"), [other]))
        marks.append(Mark("safe", (other,)))
    elif judgement.quality == "poor":
        best = percent_text(judgement.best_risk)
        if best != own and judgement.best_risk < (judgement.risk or 0):
            then = tr("{square} was safer.")
        else:
            then = tr("{square} was the better bet: its number would tell you more.")
        then = then.format(square=pointing(tr("this one"), [other], figure=best))
        marks += [Mark("odds", (other,), 1, best), Mark("look", (other,))]
    elif judgement.quality == "best":
        then = tr("Waiting would not have helped.") if judgement.early else tr("No square was a better bet.")
    else:
        then = tr("The rest is too tangled to work out.")
    return staged([beat_of([first], [played, Mark("look", (square,))]), beat_of([then], marks)])
