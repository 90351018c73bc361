"""The judgement of a forced guess, in a sentence and on the board."""

from minewise.base.i18n import tr
from minewise.coach.judge.moves import Judgement
from minewise.engine.grid import Square, square_name
from minewise.solver.explanation import Beat, Mark
from minewise.solver.words.phrases import percent_text


def names(judgement: Judgement, square: Square) -> dict[str, str]:
    """What a line about a judgement may mention."""
    return {
        "square": square_name(square),
        "other": square_name(judgement.better or square),
        "risk": percent_text(judgement.risk or 0),
        "best": percent_text(judgement.best_risk),
        "wins": percent_text(judgement.win_chance or 0),
        "best_wins": percent_text(judgement.best_win_chance or 0),
    }


def guess_line(judgement: Judgement, square: Square) -> str:
    """For a forced guess. A chance of winning is stated only where it is exact."""
    words = names(judgement, square)
    if judgement.quality == "poor" and judgement.win_chance is not None:
        text = tr("You had to guess, but {square} wins {wins} from there, and {other} wins {best_wins}.")
    elif judgement.quality == "poor":
        text = tr("You had to guess, but the risk was {risk} at {square} and only {best} at {other}.")
    elif judgement.quality == "unknown":
        text = tr("You had to guess, and {square} had a risk of {risk}.")
    elif judgement.toss_up and judgement.early:
        text = tr("A forced guess, rightly taken early: nothing could ever settle the 50/50 at {square}.")
    elif judgement.toss_up:
        text = tr("You had to guess: nothing could ever settle the 50/50 at {square}.")
    elif judgement.early:
        text = tr("A forced guess, rightly taken early: waiting would have won no more often than {square}.")
    else:
        text = tr("You had to guess, and {square}, with a risk of {risk}, was as good as any.")
    return text.format(**words)


def guess_beat(judgement: Judgement, square: Square, line: str) -> Beat:
    """The square played and a better one, each with the figure that the line compares."""
    words, marks = names(judgement, square), [Mark("look", (square,))]
    by_wins = judgement.quality == "poor" and judgement.win_chance is not None
    if judgement.toss_up:
        marks.append(Mark("zone", judgement.toss_up, 1))
    if judgement.quality != "refuted" and judgement.risk:
        marks.append(Mark("odds", (square,), label=words["wins" if by_wins else "risk"]))
    if judgement.better and judgement.quality == "needless":
        marks.append(Mark("safe", (judgement.better,)))
    elif judgement.better and judgement.quality == "poor":
        marks.append(Mark("odds", (judgement.better,), 1, words["best_wins" if by_wins else "best"]))
    return Beat.plain(line, *marks)


def square_fact(square: Square, mine: bool) -> str:
    name = square_name(square)
    return tr("{square} is a mine.", square=name) if mine else tr("{square} is safe.", square=name)
