"""The deduction that a player missed, or that was waiting for them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from minewise.base.jobs import Job
from minewise.coach.analysis.walk import Walk
from minewise.coach.judge.moves import Judgement, judge_job
from minewise.coach.judge.provable import Provable, nearest
from minewise.engine.game import Game
from minewise.engine.grid import Square
from minewise.solver.errors import TooHard
from minewise.solver.hints import Hint, explain_job, hint_job

_REACHES = (4, 12)  # On a large board, a proof is first sought among the numbers within these distances.
_NO_NUMBERS = str.maketrans("012345678", " " * 9)


@dataclass(frozen=True)
class Deduction:
    """A proof that starts from the mines that the player could see: plain ones and proved flags."""

    position: tuple[str, ...]  # The position has flags on just those mines.
    hint: Hint

    @property
    def square(self) -> Square:
        return self.hint.square

    @property
    def pattern(self) -> str:
        return self.hint.pattern


def judged_job(walk: Walk) -> Job[tuple[Judgement, Deduction | None]]:
    """Judge the walk's next move, which opens squares, and find the deduction that it missed."""
    certain, targets = walk.certain, walk.targets()
    undecided = yield from certain.settle_job(targets)
    known, chances = certain.about(targets), None
    fatal = any(map(walk.holds_mine, targets))
    if not known.mines and len(known.safe) < len(targets):
        chances = yield from certain.chances_job(fatal, undecided)
    look_ahead = fatal or certain.may_look_ahead
    job = judge_job(walk.game, walk.move, known, chances, look_ahead=look_ahead, fair=walk.replay.fair)
    judgement = yield from certain.charged(job)
    assert judgement, "every move of a replay changes something"
    if judgement.quality == "refuted" and judgement.square:
        return judgement, (yield from proof_job(walk, judgement.square))
    if judgement.quality != "needless" or not judgement.better:
        return judgement, None
    # The review should name a safe square that was easy to see.
    proof = yield from waiting_job(walk, judgement.better if certain.large else walk.move.square)
    if proof and proof.hint.action == "reveal":
        return replace(judgement, better=proof.square), proof
    square = nearest(certain.safe(), proof.square if proof else walk.move.square)
    return replace(judgement, better=square), (yield from proof_job(walk, square))


def proof_job(walk: Walk, square: Square) -> Job[Deduction | None]:
    """Prove a square, or return None if it is not certain or the work limit is reached."""
    if walk.certain.large and not walk.certain.counter_may_tell:
        yield from walk.certain.settle_job([square])
        if walk.certain.about([square]) == Provable():
            return None
    position = walk.plain_position(before=square)
    return (
        yield from _proof(walk, position, square, lambda seen: explain_job(seen, walk.game.mines, square))
    )


def waiting_job(walk: Walk, near: Square | None) -> Job[Deduction | None]:
    """Find the easiest step forward. Flagging a mine that is already plain does not count as one."""
    position = walk.plain_position()
    return (yield from _proof(walk, position, near, lambda seen: hint_job(seen, walk.game.mines, near)))


def _proof(
    walk: Walk, position: list[str], near: Square | None, ask: Callable[[list[str]], Job[Hint | None]]
) -> Job[Deduction | None]:
    whole = as_seen(position, walk.game)
    for seen in _widening(whole, near) if near and walk.certain.large else [whole]:
        try:
            hint = yield from walk.certain.charged(ask(seen), free=seen is not whole)
        except TooHard:
            return None
        if hint:
            return Deduction(tuple(position), hint)
        yield
    return None


def _widening(position: list[str], centre: Square) -> Iterator[list[str]]:
    """Yield the position with only the numbers near a square, then with more of them, then with all."""
    row, col = centre
    blank = [line.translate(_NO_NUMBERS) for line in position]
    for reach in _REACHES:
        left, right = max(0, col - reach), col + reach + 1
        yield [
            hidden[:left] + line[left:right] + hidden[right:] if abs(place - row) <= reach else hidden
            for place, (line, hidden) in enumerate(zip(position, blank, strict=True))
        ]
    yield position


def as_seen(position: Sequence[str], game: Game) -> list[str]:
    """Turn the flags that the player had not set into known mines, which a reason does not call flags."""
    return [
        "".join("*" if known == "F" != shown else known for known, shown in zip(line, own, strict=True))
        if "F" in line
        else line
        for line, own in zip(position, game.position(), strict=True)
    ]
