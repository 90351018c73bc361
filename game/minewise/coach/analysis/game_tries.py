"""Counting a player's tries at each skill in a real game."""

from collections.abc import Sequence

from minewise.base.jobs import Job
from minewise.coach.analysis.proof import proof_job
from minewise.coach.analysis.timeline import Moment
from minewise.coach.analysis.walk import Walk
from minewise.coach.events import Tries, tally
from minewise.engine.grid import Grid, Square, around
from minewise.engine.levels import LEVELS
from minewise.skills import REDUCTION, SCANNING, SINGLES, foundations
from minewise.solver.hints import Hint

_FULL_SIZE = LEVELS["intermediate"].rows * LEVELS["intermediate"].cols
_IN_VIEW = 3  # A player takes in the squares this near to where they are playing.


def skills_in(hint: Hint, position: Grid) -> list[str]:
    """Return the hint's pattern, with Subtracting if it needs that. A miss counts against the first skill."""
    rows, cols = len(position), len(position[0])
    touching = (square for clue in hint.clues for square in around(clue, rows, cols))
    if hint.pattern in SINGLES or all(position[row][col] != "F" for row, col in touching):
        return [hint.pattern]
    # Subtracting is taught on 1-1, so blaming 1-1 would send the player to a lesson that cannot help.
    return [REDUCTION, hint.pattern] if hint.pattern in foundations(REDUCTION) else [hint.pattern, REDUCTION]


class TryCounter:
    """Counts each certain move for the skills that it took, and each missed deduction against its skill."""

    def __init__(self, walk: Walk) -> None:
        self._walk, self._full_size = walk, len(walk.game.cells) >= _FULL_SIZE
        self._tries: Tries = {}

    def look_job(self) -> Job[None]:
        """Count the walk's next move, which is neither a mistake nor a guess."""
        if self._walk.game.status == "playing" and (used := (yield from _used_job(self._walk))):
            far = not _in_view(self._walk.move.square, self._walk.last_square)
            found_on_frontier = self._full_size and far and used[0] not in SINGLES
            for skill in [*used, SCANNING] if found_on_frontier else used:
                tally(self._tries, skill, True, self._walk.thinking_ms)

    def tries(self, errors: Sequence[Moment]) -> Tries:
        # Among guesses, an idea that was used just once may have been one more guess, and a lucky one.
        tries = {skill: counts for skill, counts in self._tries.items() if counts[0] > 1 or not errors}
        used = set(tries)
        # A wrong flag and the chord that it spoils are one miss.
        for proof, moment in {at.proof.square: (at.proof, at) for at in errors if at.proof}.values():
            skill = skills_in(proof.hint, proof.position)[0]
            # A player who uses an idea, but guesses far from where it applied, did not look there.
            overlooked = skill in used and not _in_view(proof.square, moment.square)
            scanning = self._full_size and moment.kind == "needless_guess" and overlooked
            tally(tries, SCANNING if scanning else skill, False, 0)
        return tries


def _in_view(square: Square, played: Square | None) -> bool:
    return not played or all(abs(one - other) <= _IN_VIEW for one, other in zip(square, played, strict=True))


def _used_job(walk: Walk) -> Job[list[str]]:
    """Return the skills behind the walk's next move, or none if the move was not certain."""
    square = walk.move.square
    if walk.plants_flag() and walk.holds_mine(square) and not walk.comes_straight_off():
        if walk.plainly_mined(square):
            return ["all-mines"]
        if proof := (yield from proof_job(walk, square)):
            yield from walk.learn_mine_job(square)
            return skills_in(proof.hint, proof.position)
    elif targets := walk.targets():
        hard = [target for target in targets if not walk.plainly_safe(target)]
        if not hard:
            return ["all-safe"]
        # On a large board, proving every reveal a second time would double the wait for a review.
        if not (walk.certain.large or walk.holds_mine(hard[0])) and (
            proof := (yield from proof_job(walk, hard[0]))
        ):
            return skills_in(proof.hint, proof.position)
    return []
