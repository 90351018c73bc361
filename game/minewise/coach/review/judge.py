"""What could be known about a move before it was made. The player's flags count for nothing."""

from dataclasses import dataclass
from typing import Literal

from minewise.base.jobs import Job
from minewise.coach.chances import Chances
from minewise.coach.nearness import nearest
from minewise.coach.review.proof import Deduction, proof_job, waiting_job
from minewise.coach.review.walk import Walk
from minewise.engine.grid import Square, around
from minewise.solver.advice import overlay_job
from minewise.solver.errors import TooHard
from minewise.solver.odds import odds_job

# A guess is as good as the best unless it is more than one percentage point riskier.
CLOSE_ENOUGH = 0.01
_ROUNDING = 1e-12

Quality = Literal["safe", "doomed", "needless", "poor", "best", "unknown"]


@dataclass(frozen=True)
class Judgement:
    quality: Quality
    risk: float | None = None  # The chance that the move would lose, where it could be worked out.
    square: Square | None = None  # A mine it had to hit, a safe square it passed over, or the best guess.
    best_risk: float = 0.0
    proof: Deduction | None = None  # Of that mine or safe square.


def odds_before_job(walk: Walk) -> Job[Chances]:
    overlay = yield from overlay_job(walk.numbers(), walk.game.mines)
    yield
    return Chances.from_rows(overlay.odds, overlay.complete)


def judge_job(walk: Walk) -> Job[Judgement]:
    """Judge the walk's next move, which opens squares."""
    targets, here = walk.targets(), walk.move.square
    if all(map(walk.plainly_safe, targets)):
        return Judgement("safe", 0.0)
    if mines := list(filter(walk.plainly_mined, targets)):
        return (yield from _doomed(walk, nearest(mines, here)))
    odds = yield from odds_before_job(walk)
    chances = odds.of
    if all(chances.get(target) == 0 for target in targets):
        return Judgement("safe", 0.0)
    if mines := [target for target in targets if chances.get(target) == 1]:
        return (yield from _doomed(walk, nearest(mines, here)))
    risk = chances.get(targets[0]) if len(targets) == 1 else (yield from _joint_risk(walk, odds))
    if risk == 1:
        return Judgement("doomed", 1.0)
    if risk is None:
        return Judgement("unknown")
    least = min(chances.values())
    if least == 0:
        return (yield from _needless(walk, risk, odds.at(0)))
    quality: Quality = "poor" if risk - least > CLOSE_ENOUGH + _ROUNDING else "best"
    return Judgement(quality, risk, nearest(odds.at(least), here), least)


def trusted_flags(walk: Walk) -> list[Square]:
    """The flags that the next move takes as right: a chord's neighbours, or all for Open Remaining."""
    game, move = walk.game, walk.move
    if move.kind == "chord":
        return [square for square in around(move.square, game.rows, game.cols) if game.at(square) == "F"]
    return walk.flags() if move.kind == "sweep" else []


def _doomed(walk: Walk, mine: Square) -> Job[Judgement]:
    return Judgement("doomed", 1.0, mine, proof=(yield from proof_job(walk, mine)))


def _needless(walk: Walk, risk: float, safe: list[Square]) -> Job[Judgement]:
    """Of the safe squares, name one that was easy to see."""
    here = walk.move.square
    proof = yield from waiting_job(walk, here)
    if proof is None or proof.hint.action != "reveal":
        square = nearest(safe, proof.square if proof else here)
        return Judgement("needless", risk, square, proof=(yield from proof_job(walk, square)))
    return Judgement("needless", risk, proof.square, proof=proof)


def _joint_risk(walk: Walk, odds: Chances) -> Job[float | None]:
    """Several squares open safely exactly when every trusted flag is right."""
    flags = trusted_flags(walk)
    if any(odds.of.get(flag) == 0 for flag in flags):
        return 1.0
    if not odds.exact:
        return None
    all_right, granted = 1.0, list[Square]()
    for flag in flags:
        chance: float | None = odds.of[flag]
        if granted and chance != 1:
            try:
                chance = (yield from odds_job(walk.numbers(granted), walk.game.mines))[flag[0]][flag[1]]
            except TooHard:
                return None
        if not chance:
            return 1.0
        if chance < 1:
            all_right *= chance
            granted.append(flag)
    return min(1 - all_right, 1 - _ROUNDING)  # A long shot must not round to a certainty.
