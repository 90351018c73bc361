"""The analysis of a game, made in one walk through its replay."""

from collections.abc import Callable
from typing import NamedTuple

from minewise.base.jobs import Job
from minewise.coach.analysis.game_tries import TryCounter
from minewise.coach.analysis.speed.report import SpeedReport, SpeedWatch
from minewise.coach.analysis.timeline import ERRORS, Moment, Review, Reviewer
from minewise.coach.analysis.verdict import Verdict, fatal_move_job
from minewise.coach.analysis.walk import Walk
from minewise.coach.events import Tries
from minewise.session.replay import Replay


class Analysis(NamedTuple):
    replay: Replay
    review: Review
    speed: SpeedReport
    tries: Tries
    errors: list[Moment]  # The errors are the mistakes and needless guesses that were not slips.
    slips: int


def analyse_job(replay: Replay, progress: Callable[[int, int], object] | None = None) -> Job[Analysis]:
    """Review a game, count its tries and time it. `progress` is told the moves done and the total."""
    walk = Walk(replay)
    reviewer, counter, watch = Reviewer(walk), TryCounter(walk), (yield from SpeedWatch.job(walk))
    slipped: set[int] = set()
    while not walk.over:
        if progress:
            progress(walk.number, len(replay.moves))
        yield from watch.look_job()
        if not (yield from reviewer.look_job()):
            yield from counter.look_job()
        elif walk.slips:
            slipped.add(walk.number)
        yield from walk.advance_job()
    yield
    review = reviewer.review()
    wrong = [moment for moment in review.moments if moment.kind in ERRORS]
    errors = [moment for moment in wrong if not moment.slip and moment.move not in slipped]
    yield
    return Analysis(replay, review, watch.report(), counter.tries(errors), errors, len(wrong) - len(errors))


def review_job(replay: Replay) -> Job[Review]:
    return (yield from analyse_job(replay)).review


def verdict_job(replay: Replay) -> Job[Verdict | None]:
    """Judge the fatal move alone, which is far quicker. A game that was not lost has no verdict."""
    walk = Walk(replay)
    while walk.number < len(replay.moves) - 1:
        yield from walk.advance_job()
    if walk.over or not any(map(walk.holds_mine, walk.targets())):
        return None
    return (yield from fatal_move_job(walk, set()))
