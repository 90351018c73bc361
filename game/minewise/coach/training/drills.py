"""Turning a finished game into drills and skill figures."""

from minewise.base.jobs import Job
from minewise.coach.review.proof import Deduction
from minewise.coach.review.timeline import Review, review_job
from minewise.coach.training import deck
from minewise.coach.training.cutting import cut_job
from minewise.coach.training.deck import due_count
from minewise.coach.training.events import Progress
from minewise.coach.training.skills import game_figures_job
from minewise.session.replay import Replay

__all__ = ["due_count", "harvest_job"]

DRILLS_A_GAME = 3
# A source adds drills while fewer untried ones than this are waiting, so that they never pile up.
ROOM = {"mistake": 30, "needless_guess": 15, "pause": 10}


def harvest_job(replay: Replay, progress: Progress, assisted: bool = False) -> Job[int]:
    """Returns how many drills were added. A game with help says nothing about skill."""
    review = yield from review_job(replay)
    untried = sum(drill.memory is None for drill in deck.drills(progress))
    added = 0
    for source, proof in _worth_drilling(review):
        if untried < ROOM[source]:
            added += deck.add(progress, (yield from cut_job(replay.layout, proof)), source)
    if not assisted and (figures := (yield from game_figures_job(replay, review))):
        progress.add("game-skills", figures=figures)
    return added


def _worth_drilling(review: Review) -> list[tuple[str, Deduction]]:
    """Mistakes before guesses before pauses, the latest first, and one for each pattern and square."""
    chosen: list[tuple[str, Deduction]] = []
    for source in deck.SOURCES:
        for moment in reversed(review.moments):
            proof = moment.proof if moment.kind == source else None
            if proof and not any(proof.pattern == p.pattern or proof.square == p.square for _, p in chosen):
                chosen.append((source, proof))
    # The deck shows its newest first, so the most telling is added last.
    return chosen[:DRILLS_A_GAME][::-1]
