"""Where a player stopped for much longer than their own rhythm, and what was waiting there."""

from collections.abc import Iterator, Sequence
from math import dist
from typing import NamedTuple

from minewise.base.jobs import Job
from minewise.coach.analysis.speed.findings import SEARCHING, Finding
from minewise.coach.analysis.speed.rhythm import Rhythm, Stroke
from minewise.coach.analysis.speed.sight import Sight
from minewise.engine.grid import Square
from minewise.skills import PATTERNS
from minewise.solver.errors import TooHard
from minewise.solver.proofs.hard import Proof
from minewise.solver.proofs.search import easiest_proof, proof_about
from minewise.solver.view import View
from minewise.solver.work import Work

NEAR = 3.0  # The eye takes in squares this far away without moving.
_TIMES_USUAL, _LEAST_MS = 1.25, 250  # A stall must last this many usual clicks, and at least this long.
_BESIDE = 1.5
_GLANCE_MS = 3000  # After longer than this, the hand no longer says where the eyes were.
_MOST_STEPS = 8
_MOST = 60  # Only the longest stalls are named, so that a huge board's review stays quick.


class Stall(NamedTuple):
    """A time when the board did not change. It includes wasted clicks, since a stuck player often clicks."""

    origin: Square  # The last move before the stall was on this square.
    thought_ms: int = 0


def stalls(strokes: Sequence[Stroke], rhythm: Rhythm) -> dict[int, Stall]:
    """Return the longest stalls, keyed by the number of the click that ended each."""
    return dict(sorted(_stalls(strokes, rhythm), key=lambda found: -found[1].thought_ms)[:_MOST])


def _stalls(strokes: Sequence[Stroke], rhythm: Rhythm) -> Iterator[tuple[int, Stall]]:
    origin, thought, idle = strokes[0].origin if strokes else (0, 0), 0, 0
    for number, stroke in enumerate(strokes):
        thought += stroke.gap_ms - stroke.hand_ms
        if not stroke.press.moves:
            idle += stroke.hand_ms
            continue
        long = max(_TIMES_USUAL * rhythm.usual_ms(stroke.way), _LEAST_MS)
        if thought + idle >= long and thought >= long / 4:
            yield number, Stall(origin, thought)
        origin, thought, idle = stroke.square, 0, 0


def name_job(sight: Sight, stroke: Stroke, stall: Stall) -> Job[Finding | None]:
    """Name a hesitation by the move that ended it. A hesitation before a forced guess is no fault."""
    position, safe = sight.walk.plain_position(), sight.walk.plainly_safe_squares()
    view = View(position, sight.game.mines)
    yield
    origin, target = stall.origin, sight.square(sight.targets(stroke.move)[0])
    found = Finding(
        SEARCHING, stroke.move, stroke.press.ms, stall.thought_ms, target, position=tuple(position)
    )
    try:
        if target in safe or view.is_mine(view.cell(target)):
            nearest = min(dist(origin, square) for square in (target, *safe))
            glanced = nearest > _BESIDE and stall.thought_ms < _GLANCE_MS
            proof = (yield from _at_hand_job(view, safe, origin)) if glanced else None
            if proof is None or dist(view.square(proof.cell), origin) > nearest:
                return found
        else:
            proof = yield from _at_hand_job(view, safe, origin)
            if not (proof and (yield from _leads_to_job(proof, view, target))):
                proof = yield from proof_about(view, view.cell(target))
            proof = proof or (yield from _way_on_job(view, origin))
    except TooHard:
        proof = None
    if proof is None:
        return None
    habit = proof.shape.pattern if _tier(proof) else SEARCHING
    square, reduced = view.square(proof.cell), _reduced(proof, view)
    return found._replace(habit=habit, square=square, reduced=reduced)


def _at_hand_job(view: View, safe: set[Square], origin: Square) -> Job[Proof | None]:
    """Find a simple pattern that was waiting near the player's pointer."""
    view = view.copy()
    view.decide(map(view.cell, safe), ())
    proof = yield from easiest_proof(view, view.cell(origin))
    return proof if proof and _tier(proof) == 1 and dist(view.square(proof.cell), origin) <= NEAR else None


def _leads_to_job(proof: Proof, view: View, target: Square) -> Job[bool]:
    view = view.copy()
    view.decide(*(((), [proof.cell]) if proof.mine else ([proof.cell], ())))
    if len(proof.shape.clues) == 2:
        small, large = proof.shape.clues
        view.decide(small.cells - large.cells, large.cells - small.cells)
    yield from view.settle(Work())
    return not view.is_undecided(view.cell(target))


def _way_on_job(view: View, near: Square) -> Job[Proof | None]:
    """Find the last step of a proof that leads to a safe square, since a mine alone spares no guess."""
    view = view.copy()
    for _ in range(_MOST_STEPS):
        proof = yield from easiest_proof(view, view.cell(near))
        if proof is None or not proof.mine:
            return proof
        view.decide((), [proof.cell])
        settled = view.copy()
        yield from settled.settle(Work())
        if view.undecided & ~settled.undecided & ~settled.mines:
            return proof
        view = settled
    return None


def _tier(proof: Proof) -> int:
    return PATTERNS[proof.shape.pattern].tier


def _reduced(proof: Proof, view: View) -> bool:
    return any(clue.need != int(view.text[clue.at]) for clue in proof.shape.clues)
