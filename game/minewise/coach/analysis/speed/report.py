"""Where one game's time went, and the three habits whose mending would save most."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from minewise.base.jobs import Job
from minewise.coach.analysis.speed import handwork, hesitations
from minewise.coach.analysis.speed.findings import HAND_HABITS, MANY_CLICKS, REDUCED, Finding
from minewise.coach.analysis.speed.rhythm import strokes_of
from minewise.coach.analysis.speed.sight import Sight
from minewise.coach.analysis.walk import Walk
from minewise.engine.game import Game
from minewise.session.figures import Figures, effective_presses, figures_of

# These limits are shares of the game's time. Everyone loses a little to every habit, so the first habit must
# stand out.
STANDS_OUT, WORTH_A_LINE = 0.025, 0.01
_LEAST_MS = 300
_LEAST_CLICKS = 10  # Fewer clicks than this show no rhythm.


@dataclass(frozen=True)
class Saving:
    findings: tuple[Finding, ...]  # The findings share one habit, and the costliest comes first.

    @property
    def ms(self) -> int:
        return sum(finding.lost_ms for finding in self.findings)

    @property
    def habit(self) -> str:
        mostly_reduced = 2 * sum(finding.lost_ms for finding in self.findings if finding.reduced) > self.ms
        return self.findings[0].habit + REDUCED * mostly_reduced


@dataclass(frozen=True)
class SpeedReport:
    figures: Figures
    hesitations: tuple[Finding, ...]  # The hesitations are in the order that they happened.
    of_the_hand: tuple[Finding, ...]

    def found(self, habit: str) -> list[Finding]:
        return [finding for finding in self.of_the_hand if finding.habit == habit]

    @cached_property
    def habits(self) -> tuple[Saving, ...]:
        """All the habits that cost anything, the costliest first."""
        # Playing without flags is a style, with records of its own, and no fault.
        excused = MANY_CLICKS if self.figures.no_flag else None
        return _by_habit(found for found in self.hesitations + self.of_the_hand if found.habit != excused)

    @property
    def savings(self) -> tuple[Saving, ...]:
        """The three costliest habits, or none where no habit stands out."""
        time_ms = self.figures.time_ms
        if self.figures.effective < _LEAST_CLICKS:
            return ()
        if not any(saving.ms >= max(STANDS_OUT * time_ms, _LEAST_MS) for saving in self.habits):
            return ()
        least = max(WORTH_A_LINE * time_ms, _LEAST_MS)
        return tuple(saving for saving in self.habits if saving.ms >= least)[:3]


class SpeedWatch:
    """Collects hesitations and habits of the hand as the walk goes by."""

    def __init__(self, walk: Walk, played: Game) -> None:
        replay, steps = walk.replay, played.history
        self._walk, self._sight, self._figures = walk, Sight(walk, steps), figures_of(replay, played)
        self._strokes, rhythm = strokes_of(replay.presses, effective_presses(replay, played.under, steps))
        self._stalls = hesitations.stalls(self._strokes, rhythm)
        self._shortcuts = handwork.Shortcuts(self._sight, self._strokes, rhythm)
        self._trips = handwork.Trips(self._sight, rhythm)
        self._stroke_of = {
            stroke.move: number
            for number, stroke in enumerate(self._strokes)
            if stroke.press.moves and (stroke.press.ms or replay.opened)
        }
        self._hesitations: list[Finding] = []
        self._of_the_hand: list[Finding] = []

    @classmethod
    def job(cls, walk: Walk) -> Job["SpeedWatch"]:
        """Build a watch, playing the game through first because the rhythm comes from all of it."""
        return cls(walk, (yield from walk.replay.played_job()))

    def look_job(self) -> Job[None]:
        if (number := self._stroke_of.get(self._walk.number)) is None:
            return
        stroke = self._strokes[number]
        if stall := self._stalls.get(number):
            self._hesitations += filter(None, [(yield from hesitations.name_job(self._sight, stroke, stall))])
        if not self._sight.steps[stroke.move].exploded:
            self._of_the_hand += filter(None, [self._shortcuts.at(stroke)])
            self._trips.note(stroke)

    def report(self) -> SpeedReport:
        strokes = self._strokes
        wasted = *handwork.needless_flags(self._sight, strokes), *handwork.dead_clicks(strokes)
        return SpeedReport(
            self._figures, tuple(self._hesitations), (*self._of_the_hand, *self._trips.found, *wasted)
        )


def _by_habit(findings: Iterable[Finding]) -> tuple[Saving, ...]:
    groups: dict[str, list[Finding]] = {}
    for finding in sorted(findings, key=lambda finding: -finding.lost_ms):
        groups.setdefault(finding.habit, []).append(finding)
    savings = [Saving(tuple(group[_interrupted(group) :])) for group in groups.values()]
    return tuple(sorted((saving for saving in savings if saving.ms), key=lambda saving: -saving.ms))


def _interrupted(group: list[Finding]) -> bool:
    """Whether one hesitation dwarfs the rest, which suggests a knock at the door and not a habit."""
    longest, second, *_ = *(finding.lost_ms for finding in group), 0
    return longest > 3 * second and group[0].habit not in HAND_HABITS
