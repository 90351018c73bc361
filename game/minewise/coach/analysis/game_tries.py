"""The tries at each skill in a real game."""

from collections.abc import Sequence

from minewise.base.jobs import Job
from minewise.coach.analysis.proof import proof_job
from minewise.coach.analysis.timeline import Moment
from minewise.coach.analysis.walk import Walk
from minewise.coach.events import Tries, tally
from minewise.engine.grid import Grid, around
from minewise.engine.levels import LEVELS
from minewise.session.replay import Replay
from minewise.skills import REDUCTION, SCANNING, SINGLES, foundations
from minewise.solver.hints import Hint

ERRORS = ("mistake", "needless_guess")
_FULL_SIZE = LEVELS["intermediate"].rows * LEVELS["intermediate"].cols


def skills_in(hint: Hint, position: Grid) -> list[str]:
    """Its pattern, and Subtracting if it took that. The first is the one that a miss counts against."""
    rows, cols = len(position), len(position[0])
    touching = (square for clue in hint.clues for square in around(clue, rows, cols))
    if hint.pattern in SINGLES or all(position[row][col] != "F" for row, col in touching):
        return [hint.pattern]
    # Subtracting is taught on 1-1, so blaming 1-1 would send the player to a lesson that cannot help.
    return [REDUCTION, hint.pattern] if hint.pattern in foundations(REDUCTION) else [hint.pattern, REDUCTION]


def game_figures_job(replay: Replay, moments: Sequence[Moment], slips: set[int]) -> Job[Tries]:
    """Each certain move counts for the skills that it took, and each missed deduction against its own."""
    figures: Tries = {}
    full_size = len(replay.layout) * len(replay.layout[0]) >= _FULL_SIZE
    errors = (moment for moment in moments if moment.kind in ERRORS and moment.move not in slips)
    # A wrong flag and the chord that it spoils are one miss.
    for error in {moment.proof.square: moment for moment in errors if moment.proof}.values():
        assert error.proof
        overlooked = full_size and error.kind == "needless_guess"
        tally(
            figures,
            SCANNING if overlooked else skills_in(error.proof.hint, error.proof.position)[0],
            False,
            0,
        )
    marked = {moment.move for moment in moments if moment.kind != "pause"}
    walk = Walk(replay)
    while not walk.over:
        if walk.game.status == "playing" and walk.number not in marked:
            used = yield from _used_job(walk)
            found_on_frontier = full_size and used and used[0] not in SINGLES
            for skill in [*used, SCANNING] if found_on_frontier else used:
                tally(figures, skill, True, walk.thinking_ms)
        yield from walk.advance_job()
    return figures


def _used_job(walk: Walk) -> Job[list[str]]:
    """The skills behind the walk's next move, if it is a certain one."""
    square = walk.move.square
    if walk.plants_flag() and walk.holds_mine(square):
        if walk.plainly_mined(square):
            return ["all-mines"]
        if proof := (yield from proof_job(walk, square)):
            yield from walk.learn_mine_job(square)
            return skills_in(proof.hint, proof.position)
    elif targets := walk.targets():
        hard = [target for target in targets if not walk.plainly_safe(target)]
        if not hard:
            return ["all-safe"]
        if not walk.holds_mine(hard[0]) and (proof := (yield from proof_job(walk, hard[0]))):
            return skills_in(proof.hint, proof.position)
    return []
