"""Where one game's time went, and the three habits whose mending would save most."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from minewise.base.jobs import Job
from minewise.coach.analysis.speed import handwork, hesitations
from minewise.coach.analysis.speed.findings import GUESSING, HAND_HABITS, MANY_CLICKS, REDUCED, SLIP, Finding
from minewise.coach.analysis.speed.rhythm import Split, beats_of, split_of
from minewise.coach.analysis.speed.sight import Sight
from minewise.coach.judge.slips import slips_job
from minewise.engine.game import FLAG, MINE
from minewise.session.figures import Figures, effective_presses, figures_of
from minewise.session.replay import Replay

# Shares of the game's time. Everyone loses a little to everything, so the first habit must stand out.
STANDS_OUT, WORTH_A_LINE = 0.025, 0.01
_LEAST_MS = 300
_LEAST_CLICKS = 10  # Fewer show no rhythm.
_MOST_SLIPS = 20


@dataclass(frozen=True)
class Saving:
    findings: tuple[Finding, ...]  # Of one habit, the costliest first.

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
    split: Split
    hesitations: tuple[Finding, ...]  # In the order they happened.
    of_the_hand: tuple[Finding, ...]

    def found(self, habit: str) -> list[Finding]:
        return [finding for finding in self.of_the_hand if finding.habit == habit]

    @cached_property
    def habits(self) -> tuple[Saving, ...]:
        """All that cost anything, the costliest first."""
        # Playing without flags is a style, with records of its own, and no fault.
        excused = (GUESSING, SLIP, MANY_CLICKS if self.figures.no_flag else None)
        return _by_habit(found for found in self.hesitations + self.of_the_hand if found.habit not in excused)

    @property
    def savings(self) -> tuple[Saving, ...]:
        """At most three, and none where no habit stands out."""
        time_ms = self.figures.time_ms
        if self.figures.effective < _LEAST_CLICKS:
            return ()
        if not any(saving.ms >= max(STANDS_OUT * time_ms, _LEAST_MS) for saving in self.habits):
            return ()
        least = max(WORTH_A_LINE * time_ms, _LEAST_MS)
        return tuple(saving for saving in self.habits if saving.ms >= least)[:3]


def speed_job(replay: Replay) -> Job[SpeedReport]:
    game = replay.start()
    for number, (_, move) in enumerate(replay.moves):
        game.play(move)
        if number % 50 == 49:
            yield
    steps = game.history
    figures = figures_of(replay, game)
    yield
    beats, rhythm = beats_of(replay.presses, effective_presses(replay, game.under, steps))
    yield
    sight = Sight(replay.start(), steps)
    stalls, finder = hesitations.stalls(beats, rhythm), handwork.Shortcuts(sight, beats, rhythm)
    trips = handwork.Trips(sight, rhythm)
    pauses, shortcuts = [], []
    for number, beat in enumerate(beats):
        if number % 20 == 0:
            yield
        if not beat.press.moves or not (beat.press.ms or replay.opened):
            continue
        sight.go_to(beat.move)
        if number in stalls:
            pauses.append((yield from hesitations.name_job(sight, beat, stalls[number])))
        if not steps[beat.move].exploded:
            if shortcut := (yield from finder.at_job(beat)):
                shortcuts.append(shortcut)
            yield from trips.note_job(beat)
    sight.go_to(len(steps))
    wrong = {
        n for n, step in enumerate(steps) if step.after[0] == FLAG and game.under[step.indexes[0]] != MINE
    }
    slipped = yield from slips_job(replay, set(sorted(wrong)[:_MOST_SLIPS]))
    flags = handwork.needless_flags(sight, beats, {steps[move].indexes[0] for move in slipped})
    of_the_hand = (*shortcuts, *trips.found, *flags, *handwork.dead_clicks(beats))
    return SpeedReport(figures, split_of(beats, replay.hand is not None), tuple(pauses), of_the_hand)


def _by_habit(findings: Iterable[Finding]) -> tuple[Saving, ...]:
    groups: dict[str, list[Finding]] = {}
    for finding in sorted(findings, key=lambda finding: -finding.lost_ms):
        groups.setdefault(finding.habit, []).append(finding)
    savings = [Saving(tuple(group[_interrupted(group) :])) for group in groups.values()]
    return tuple(sorted((saving for saving in savings if saving.ms), key=lambda saving: -saving.ms))


def _interrupted(group: list[Finding]) -> bool:
    """One hesitation that dwarfs the rest, or stands alone, is no habit. It may be a knock at the door."""
    longest, second, *_ = *(finding.lost_ms for finding in group), 0
    return longest > 3 * second and group[0].habit not in HAND_HABITS
