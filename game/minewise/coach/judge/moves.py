"""The one judge of moves. It sees what the player saw, and the player's own flags count for nothing.

A move has one quality wherever it is made. Modes differ only in their `Tolerance`.
"""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Literal

from minewise.base.jobs import Job
from minewise.coach.judge.provable import (
    Chances,
    Provable,
    chances_job,
    flagged_only,
    nearest,
    squares_showing,
    targets,
)
from minewise.engine.game import Game
from minewise.engine.grid import Square, around
from minewise.engine.moves import Move
from minewise.solver.errors import TooHard
from minewise.solver.guessing import assess_job, unavoidable_job
from minewise.solver.guessing.pockets import had_to_guess_job, may_be_sealed, pocket_job
from minewise.solver.odds import odds_job

# A guess is as good as the best unless it is more than one percentage point worse.
CLOSE_ENOUGH = 0.01
_ROUNDING = 1e-12
_OPEN_GAME = 100  # With more squares in doubt than this, and a few mines, no endgame search is tried.
_NOTHING = Provable()

Quality = Literal[
    "proved",  # The numbers prove the move right.
    "refuted",  # The numbers prove the move wrong.
    "unproved",  # A flag was set or lifted on a square that the numbers leave undecided.
    "needless",  # The move was a guess while a square was provably safe.
    "poor",  # A guess was forced, but another guess was better.
    "best",  # The guess was as good as any.
    "unknown",  # The solver reached its work limit, though the risk may still be known.
]


@dataclass(frozen=True)
class Judgement:
    quality: Quality
    square: Square | None = None  # The judgement is about this square, if it is about just one.
    risk: float | None = None  # The risk is the chance that the move loses, if that could be worked out.
    better: Square | None = None  # The move passed over this safe square or best guess.
    best_risk: float = 0.0
    win_chance: float | None = None  # The chance assumes perfect play, so it needs an exact search.
    best_win_chance: float | None = None
    safest: bool = False  # No square was less likely to be a mine.
    toss_up: tuple[Square, ...] = ()  # The move guesses at these squares, a 50/50 that nothing can settle.
    early: bool = False  # A square was safe, but the guess had to be made sooner or later.
    fair: bool = False  # The guess was on a Fair board, where it ran no risk that odds could state.
    chances: Chances | None = field(default=None, repr=False, compare=False)


@dataclass(frozen=True)
class Tolerance:
    """The qualities of move that a mode accepts."""

    qualities: frozenset[Quality]
    safest: bool = False  # The safest square passes, even where a riskier one wins more often.

    def allows(self, judgement: Judgement) -> bool:
        return judgement.quality in self.qualities or (self.safest and judgement.safest)


REVIEW = Tolerance(frozenset({"proved", "unproved", "best", "unknown"}))
LESSON = Tolerance(frozenset({"proved", "best", "unknown"}), safest=True)
# PROOF_ONLY applies to any puzzle or step that needs no guess, and LESSON to the rest.
PROOF_ONLY = Tolerance(frozenset({"proved"}))


def judge_job(
    game: Game,
    move: Move,
    known: Provable = _NOTHING,
    chances: Chances | None = None,
    *,
    look_ahead: bool = True,
    fair: bool = False,
) -> Job[Judgement | None]:
    """Judge a move before it is made. Returns None for a move that would change nothing.

    `known` holds squares that are proved already, or that the board vouches for. Pass `chances`
    where they have been worked out already. Without `look_ahead`, a riskier guess is "unknown".
    On a `fair` board the odds decide nothing, so a guess is either "best" or "needless".
    """
    if move.flagging:
        return (yield from _flag_job(game, move, known))
    opened = targets(move, game)
    if not opened:
        return None
    if game.layout is None:  # The first reveal is always safe.
        return Judgement("proved", move.square, 0.0)
    if settled := _settled(move, opened, known):
        return settled
    chances = chances or (yield from chances_job(game, known.mines))
    safe, mines = (frozenset(at for at in opened if chances.of.get(at) == sure) for sure in (0, 1))
    if settled := _settled(move, opened, Provable(safe | known.safe, mines)):
        return settled
    risk = (
        chances.of.get(opened[0])
        if len(opened) == 1
        else (yield from _joint_risk_job(game, move, known, chances))
    )
    if risk == 1:
        return Judgement("refuted", None, 1.0)
    if fair and chances.exact:
        return (yield from _fair_guess_job(game, move, opened, chances))
    if risk is None:
        unsettled = next((at for at in opened if at in chances.undecided), None)
        if unsettled and (passed_over := chances.at(0)):
            return Judgement("needless", unsettled, None, nearest(passed_over, move.square), chances=chances)
        return Judgement("unknown", opened[0] if len(opened) == 1 else None)
    # A chord that stands or falls with one of its squares is a guess on that square.
    square = next((at for at in opened if abs(chances.of[at] - risk) < _ROUNDING), None)
    judgement = _by_risk(square, risk, move.square, chances)
    if square and (look_ahead or risk == 0.5):
        with suppress(TooHard):
            position = flagged_only(game, known.mines)
            judgement = yield from _by_engine_job(judgement, square, position, game.mines)
            if judgement.quality == "needless" or (
                judgement.quality == "poor" and judgement.win_chance is None
            ):
                return (yield from _in_pocket_job(judgement, position, game.mines))
            return judgement
    if square and judgement.quality == "poor":  # Only looking ahead could tell whether the guess was poor.
        return replace(judgement, quality="unknown")
    return judgement


def _fair_guess_job(game: Game, move: Move, opened: list[Square], chances: Chances) -> Job[Judgement]:
    safe, risks = chances.at(0), {at: chances.of[at] for at in opened if chances.of[at]}
    if (yield from had_to_guess_job(flagged_only(game, ()), game.mines, risks, bool(safe))):
        return Judgement("best", min(risks), early=bool(safe), fair=True)
    return Judgement("needless", min(risks), better=nearest(safe, move.square) if safe else None, fair=True)


def _by_risk(square: Square | None, risk: float, near: Square, chances: Chances) -> Judgement:
    least = min(chances.of.values())
    quality: Quality = (
        "needless" if not least else "poor" if risk - least > CLOSE_ENOUGH + _ROUNDING else "best"
    )
    better, safest = nearest(chances.at(least), near), risk - least <= _ROUNDING
    return Judgement(quality, square, risk, better, least, safest=safest, chances=chances)


def _by_engine_job(by_risk: Judgement, square: Square, position: list[str], mines: int) -> Job[Judgement]:
    """Judge a guess by its chance of winning the game, which matters more than its risk."""
    assert by_risk.chances
    needless = by_risk.quality == "needless"
    if by_risk.risk == 0.5 and (toss_up := (yield from unavoidable_job(position, mines, square))):
        return replace(by_risk, quality="best", toss_up=toss_up, early=needless)
    doubts = [chance for chance in by_risk.chances.of.values() if 0 < chance < 1]
    if by_risk.quality != "poor" and len(doubts) > _OPEN_GAME and sum(doubts) > 3:
        return by_risk
    risk, wins, best_wins, best = yield from assess_job(position, mines, square)
    if wins is not None and best_wins is not None:
        exact = replace(by_risk, win_chance=wins, best_win_chance=best_wins)
        if needless:  # With a safe square waiting, only a guess that costs nothing at all will do.
            return replace(exact, quality="best", early=True) if best_wins - wins < _ROUNDING else exact
        quality: Quality = "poor" if best_wins - wins > CLOSE_ENOUGH + _ROUNDING else "best"
        return replace(exact, quality=quality, better=best.square, best_risk=best.risk)
    chosen = square == best.square or (
        best.why == "fifty-fifty" and square in best.about and risk == best.risk
    )
    if not needless and (chosen or (best.why == "progress" and risk <= best.risk)):
        return replace(by_risk, quality="best")
    return by_risk


def _in_pocket_job(by_risk: Judgement, position: list[str], mines: int) -> Job[Judgement]:
    """Judge a guess in a sealed pocket against that pocket alone, since it cannot be avoided."""
    square, risk, chances = by_risk.square, by_risk.risk, by_risk.chances
    assert square and risk and chances
    if not may_be_sealed(risk):
        return by_risk
    with suppress(TooHard):
        if pocket := (yield from pocket_job(position, mines, square)):
            least = chances.of[pocket.best]
            quality: Quality = "poor" if pocket.shortfall > CLOSE_ENOUGH and least < risk else "best"
            early = by_risk.quality == "needless"
            return Judgement(quality, square, risk, pocket.best, least, early=early, chances=chances)
    return by_risk


def trusted_flags(game: Game, move: Move) -> list[Square]:
    """Return the flags that a move takes as right: a chord's neighbours, or all for Open Remaining."""
    if move.kind == "chord":
        return [square for square in around(move.square, game.rows, game.cols) if game.at(square) == "F"]
    return list(squares_showing(game, "F")) if move.kind == "sweep" else []


def _settled(move: Move, opened: list[Square], known: Provable) -> Judgement | None:
    if known.safe.issuperset(opened):
        return Judgement("proved", opened[0] if len(opened) == 1 else None, 0.0)
    if mines := known.mines.intersection(opened):
        return Judgement("refuted", nearest(mines, move.square), 1.0)
    return None


def _flag_job(game: Game, move: Move, known: Provable) -> Job[Judgement | None]:
    square, shown = move.square, game.at(move.square)
    if game.finished or shown not in ".F?":
        return None
    if game.layout is None or (shown == "?" and move.kind == "cycle"):
        return Judgement("unproved", square)
    chance: float | None = 1 if square in known.mines else 0 if square in known.safe else None
    if chance is None:
        chance = (yield from chances_job(game, known.mines)).of.get(square)
    if chance is None:
        return Judgement("unknown", square)
    if 0 < chance < 1:
        return Judgement("unproved", square)
    return Judgement("proved" if (chance == 1) == (shown != "F") else "refuted", square)


def _joint_risk_job(game: Game, move: Move, known: Provable, chances: Chances) -> Job[float | None]:
    """Work out the risk of opening several squares, which are safe only if every trusted flag is right."""
    flags = [flag for flag in trusted_flags(game, move) if flag not in known.mines]
    if any(chances.of.get(flag) == 0 for flag in flags):
        return 1.0
    if not chances.exact:
        return None
    all_right, granted = 1.0, list[Square]()
    for flag in flags:
        chance: float | None = chances.of.get(flag, 1.0)  # Known mines may be left out.
        if granted and chance != 1:
            try:
                odds = yield from odds_job(flagged_only(game, [*known.mines, *granted]), game.mines)
            except TooHard:
                return None
            chance = odds[flag[0]][flag[1]]
        if not chance:
            return 1.0
        if chance < 1:
            all_right *= chance
            granted.append(flag)
    return min(1 - all_right, 1 - _ROUNDING)  # A long shot must not round to a certainty.
