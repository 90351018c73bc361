"""Could I have known? One line on a loss, and its reason on the board."""

from dataclasses import dataclass
from typing import NamedTuple

from minewise.base.i18n import tr
from minewise.base.jobs import Job
from minewise.coach.judge import Judgement, trusted_flags
from minewise.coach.nearness import nearest
from minewise.coach.review.kinds import MISTAKES, Kind
from minewise.coach.review.proof import Deduction, judged_job, proof_job
from minewise.coach.review.walk import Walk
from minewise.coach.review.words import clock
from minewise.engine.grid import Square, square_name
from minewise.session.replay import Replay
from minewise.solver.advice import percent_text
from minewise.solver.explanation import Mark, Page

_KINDS: dict[str, Kind] = {
    "refuted": "provable_mine",
    "needless": "needless_guess",
    "poor": "poor_guess",
    "best": "bad_luck",
    "unknown": "unjudged",
}


class WrongFlag(NamedTuple):
    square: Square
    move: int  # The index of the move that set it.
    ms: int


@dataclass(frozen=True)
class Verdict:
    kind: Kind
    line: str
    pages: tuple[Page, ...]  # For the position just before the fatal move.
    proof: Deduction | None = None  # The deduction that was missed.
    risk: float | None = None
    flag: WrongFlag | None = None  # Behind a fatal chord or Open Remaining.

    @property
    def mistake(self) -> bool:
        return self.kind in MISTAKES


def verdict_job(replay: Replay) -> Job[Verdict | None]:
    """None unless the game was lost."""
    walk = yield from Walk.before_job(replay, len(replay.moves) - 1)
    if walk.over or not any(map(walk.holds_mine, walk.targets())):
        return None
    return (yield from fatal_move_job(walk))


def fatal_move_job(walk: Walk) -> Job[Verdict]:
    """The verdict on the walk's next move, which loses."""
    if walk.game.status == "ready":
        line = tr("Bad luck: the very first square was a mine.")
        return Verdict("bad_luck", line, (Page.plain(line, Mark("look", (walk.move.square,))),))
    judgement, proof = yield from judged_job(walk)
    wrong = [flag for flag in trusted_flags(walk.game, walk.move) if not walk.holds_mine(flag)]
    if wrong:
        return (yield from _traced_to_flag(walk, judgement, proof, wrong))
    line, square = _reveal_line(judgement, walk.move.square), walk.move.square
    pages = proof.pages if proof else reason(judgement, square, line)
    return Verdict(_KINDS[judgement.quality], line, pages, proof, judgement.risk)


def reason(judgement: Judgement, square: Square, line: str) -> tuple[Page, ...]:
    """Where no proof was missed: the line itself, with its squares marked."""
    marks = [Mark("look", (square,))]
    if judgement.better and judgement.quality in ("needless", "poor"):
        marks.append(Mark("safe" if judgement.quality == "needless" else "if_safe", (judgement.better,)))
    return (Page.plain(line, *marks),)


def names(judgement: Judgement, square: Square) -> dict[str, str]:
    """What a line about a judgement may mention."""
    return {
        "square": square_name(square),
        "other": square_name(judgement.better or square),
        "risk": percent_text(judgement.risk or 0),
        "best": percent_text(judgement.best_risk),
    }


def _reveal_line(judgement: Judgement, square: Square) -> str:
    words = names(judgement, square)
    match judgement.quality:
        case "refuted":
            return tr("You could have known: the numbers proved that {square} was a mine.", **words)
        case "needless":
            return tr("No need to guess yet: {other} was provably safe when you tried {square}.", **words)
        case "poor":
            return tr(
                "You had to guess, but the risk was {risk} at {square} and only {best} at {other}.", **words
            )
        case "best":
            return tr(
                "Bad luck: you had to guess, and {square}, with a risk of {risk}, was as good as any.",
                **words,
            )
    return tr("No verdict: this position is too tangled to work out.")


def _flag_line(judgement: Judgement, flag: WrongFlag) -> str:
    words = names(judgement, flag.square) | {"time": clock(flag.ms)}
    match judgement.quality:
        case "refuted":
            return tr("You could have known: the flag set on {square} at {time} was wrong.", **words)
        case "needless":
            return tr(
                "No need to guess: you trusted the flag set on {square} at {time} while {other} was safe.",
                **words,
            )
        case "poor":
            return tr(
                "You had to guess, but the flag set on {square} at {time} had a risk of {risk}, "
                "and {other} only {best}.",
                **words,
            )
        case "best":
            return tr("Bad luck: the flag set on {square} at {time} was as good a guess as any.", **words)
    return tr("The flag set on {square} at {time} was wrong. The rest is too tangled to judge.", **words)


def _traced_to_flag(
    walk: Walk, judgement: Judgement, missed: Deduction | None, wrong: list[Square]
) -> Job[Verdict]:
    blast = next(target for target in walk.targets() if walk.holds_mine(target))
    square, proof = nearest(wrong, blast), None
    if judgement.quality == "refuted":
        # Of several wrong flags, blame one that the numbers had ruled out.
        for suspect in [square, *(flag for flag in wrong if flag != square)]:
            if proof := (yield from proof_job(walk, suspect)):
                square = suspect
                break
    flag, then = yield from _planting(walk, square)
    earlier_proof = yield from proof_job(then, square)
    words = {"square": square_name(square), "time": clock(flag.ms)}
    if earlier_proof:
        story = tr("You flagged {square} at {time}, when the numbers already proved it safe.", **words)
    elif proof:
        story = tr("Your flag on {square} was a guess at {time}. Later numbers proved it safe.", **words)
    elif judgement.quality == "refuted":
        story = tr(
            "Your flag on {square} was a guess at {time}. Together, your flags broke the numbers.", **words
        )
    else:
        story = tr("You flagged {square} at {time}, but nothing proved it a mine.", **words)
    proof = proof or missed
    line = _flag_line(judgement, flag)
    why = proof.pages if proof else reason(judgement, square, line)
    pages = (Page.plain(story, Mark("doubt", (square,))), *why)
    return Verdict(_KINDS[judgement.quality], line, pages, proof, judgement.risk, flag)


def _planting(walk: Walk, square: Square) -> Job[tuple[WrongFlag, Walk]]:
    """When the flag now on a square was set, and the game just before."""
    index = walk.index(square)
    number = max(n for n, step in enumerate(walk.game.steps) if step.indexes == (index,))
    then = yield from Walk.before_job(walk.replay, number)
    return WrongFlag(square, number, then.ms), then
