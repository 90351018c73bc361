"""All that the review shows of one game, and the tours that lead through it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from minewise.base.i18n import tr
from minewise.base.jobs import Job
from minewise.coach.analysis.game import analyse_job
from minewise.coach.analysis.speed import words
from minewise.coach.analysis.speed.findings import HAND_HABITS, MANY_CLICKS, REDUCED, SLIP, Finding
from minewise.coach.analysis.speed.pace import Pace
from minewise.coach.analysis.speed.report import Saving, SpeedReport
from minewise.coach.analysis.timeline import TITLES, Moment, Review
from minewise.engine.game import Game
from minewise.engine.grid import Square, square_name
from minewise.session.replay import Replay
from minewise.skills import PATTERNS, name_of
from minewise.solver.explanation import Beat, Mark

_LONG_MS, _MOST_LONG = 2000, 8  # Hesitations that are marked beside the mistakes and guesses.


class TourStop(NamedTuple):
    """A place worth a look. It shows on the board as it was after `move` moves."""

    kind: str  # A moment's kind, or "hand".
    title: str
    about: str
    line: str
    move: int
    ms: int
    square: Square
    source: Moment | Finding

    @property
    def pattern(self) -> str | None:
        """That a lesson would help with."""
        if isinstance(self.source, Moment):
            return None if self.source.slip else self.source.pattern
        return self.source.habit if self.source.habit in PATTERNS else None

    def beats_job(self, game: Game) -> Job[tuple[Beat, ...]]:
        source = self.source
        if isinstance(source, Finding):
            return (yield from words.beats_job(source, game))
        if source.beats[0].text == self.line:
            return source.beats
        doubts = (mark for mark in source.beats[0].marks if mark.role == "doubt")
        first = Beat.plain(self.line, Mark("look", (self.square,)), *doubts)
        return replace(first, stage=source.beats[-1].stage), *source.beats


class Tour(NamedTuple):
    title: str
    stops: tuple[TourStop, ...]  # In the order they happened.
    habit: str = ""  # To practise.


@dataclass(frozen=True)
class Study:
    review: Review
    speed: SpeedReport
    pace: Pace
    best_pace: Pace | None

    @cached_property
    def moments(self) -> Tour:
        """Mistakes and guesses, with the longest hesitations."""
        stalled = sorted(self.speed.hesitations, key=lambda found: -found.lost_ms)[:_MOST_LONG]
        stops = [_at_finding(found) for found in stalled if found.lost_ms >= _LONG_MS]
        stops += (_at_moment(moment) for moment in self.review.moments if moment.kind != "pause")
        return Tour("", tuple(sorted(stops, key=lambda stop: stop.move)))

    @cached_property
    def savings(self) -> list[tuple[Saving, Tour]]:
        savings = self.speed.savings
        return [(one, _tour(words.habit_title(one.habit), one.findings, one.habit)) for one in savings]

    @cached_property
    def others(self) -> list[Tour]:
        """What else the speed coach found, where it is not among the savings."""
        speed, listed = self.speed, [saving.habit for saving, _ in self.savings]
        tours = (
            _tour(tr("Hesitations"), speed.hesitations),
            _tour(tr("Fewer clicks"), speed.found(MANY_CLICKS), MANY_CLICKS),
            _tour(tr("Slips of the hand"), speed.found(SLIP)),
        )
        return [tour for tour in tours if tour.stops and tour.habit not in listed]


def study_job(
    replay: Replay, best: Replay | None = None, progress: Callable[[int, int], object] | None = None
) -> Job[Study]:
    _, review, speed, *_ = yield from analyse_job(replay, progress)
    pace = yield from Pace.job(replay)
    other = best and (best.layout, best.moves) != (replay.layout, replay.moves)
    return Study(review, speed, pace, (yield from Pace.job(best)) if best and other else None)


def _tour(title: str, findings: Iterable[Finding], habit: str = "") -> Tour:
    return Tour(title, tuple(map(_at_finding, sorted(findings, key=lambda found: found.move))), habit)


def _at_finding(found: Finding) -> TourStop:
    habit = words.habit_title(found.habit + REDUCED * found.reduced)
    kind, title, about = "pause", tr("Hesitation"), habit
    if found.habit in (*HAND_HABITS, SLIP):
        kind, title, about = "hand", habit, square_name(found.square)
    return TourStop(
        kind, title, about, words.finding_line(found), found.move, found.at_ms, found.square, found
    )


def _at_moment(moment: Moment) -> TourStop:
    missed = moment.pattern if moment.kind != "needless_guess" and not moment.slip else None
    about = name_of(missed) if missed else square_name(moment.square)
    title = words.habit_title(SLIP) if moment.slip else tr(TITLES[moment.kind])
    return TourStop(moment.kind, title, about, moment.line, moment.move, moment.ms, moment.square, moment)
