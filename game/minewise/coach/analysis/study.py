"""All that the review shows of one game, and the tours that lead through it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from minewise.base.i18n import tr
from minewise.base.jobs import Job
from minewise.coach.analysis.game import analyse_job
from minewise.coach.analysis.speed import words
from minewise.coach.analysis.speed.findings import HAND_HABITS, Finding
from minewise.coach.analysis.speed.report import Saving, SpeedReport
from minewise.coach.analysis.timeline import TITLES, Moment, Review
from minewise.coach.judge.words import Reason
from minewise.engine.game import Game
from minewise.session.replay import Replay

_LONG_MS, _MOST_LONG = 2000, 3  # A few hesitations this long are listed with the mistakes.


class TourStop(NamedTuple):
    """A place worth a look, shown on the board as it was after `source.move` moves."""

    kind: str  # The kind is a moment's kind, or "hand".
    title: str
    ms: int
    source: Moment | Finding

    @property
    def move(self) -> int:
        return self.source.move

    def reason_job(self, game: Game) -> Job[Reason]:
        source = self.source
        if isinstance(source, Finding):
            return (yield from words.reason_job(source, game))
        return Reason(source.headline, source.beats, source.proof.hint if source.proof else None)


class Tour(NamedTuple):
    stops: tuple[TourStop, ...]  # Moments come in game order, and a habit's findings come costliest first.
    habit: str = ""  # A tour of one habit names it here.


@dataclass(frozen=True)
class Study:
    review: Review
    speed: SpeedReport

    @cached_property
    def moments(self) -> Tour:
        """Mistakes and guesses, and the longest hesitations that ended in neither."""
        stops = [_at_moment(moment) for moment in self.review.moments if moment.kind != "pause"]
        taken = {stop.move for stop in stops}
        long = [one for one in self.speed.hesitations if one.lost_ms >= _LONG_MS and one.move not in taken]
        stops += _at_findings(sorted(long, key=lambda one: -one.lost_ms)[:_MOST_LONG])
        return Tour(tuple(sorted(stops, key=lambda stop: stop.move)))

    @cached_property
    def savings(self) -> list[tuple[Saving, Tour]]:
        return [(one, Tour(_at_findings(one.findings), one.habit)) for one in self.speed.savings]


def study_job(replay: Replay, progress: Callable[[int, int], object] | None = None) -> Job[Study]:
    _, review, speed, *_ = yield from analyse_job(replay, progress)
    return Study(review, speed)


def _at_findings(findings: Sequence[Finding]) -> tuple[TourStop, ...]:
    return tuple(
        TourStop("hand", words.habit_title(found.habit), found.at_ms, found)
        if found.habit in HAND_HABITS
        else TourStop("pause", tr("Stopped to think"), found.at_ms, found)
        for found in findings
    )


def _at_moment(moment: Moment) -> TourStop:
    if moment.unmet:
        return TourStop("forced_guess", tr("A new idea"), moment.ms, moment)
    title = tr("A slip of the hand") if moment.slip else tr(TITLES[moment.kind])
    return TourStop(moment.kind, title, moment.ms, moment)
