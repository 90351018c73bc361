"""The one model of the learner. Nothing in it is stored, so two devices merge by joining their events."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from minewise.coach import outline
from minewise.coach.events import Event, Events, in_order, order_of, remembered
from minewise.coach.learner import stars, tries
from minewise.coach.learner.standing import TEST_EVENT, Standing
from minewise.coach.learner.tries import Tries
from minewise.skills import (
    EFFICIENCY,
    PATTERNS,
    REDUCTION,
    SINGLES,
    SKILLS,
    TRAINED,
    covers,
    foundations,
    taught_in,
)

RECENT = 16  # Occasions for each skill. Older ones say little about today.
_FADING = 0.8  # Each later try leaves this much of an earlier one's weight.
_HEAVIEST = 4  # A game of 200 tries weighs as this many, in its own proportion of right to wrong.
_SHOWN_BY_USE = 8  # Right tries that meet a skill without its lesson.
_MASTERY_TRIES, _MASTERY_ACCURACY = 8, 0.9
_OVERNIGHT = 8 * 3600  # Mastery is a skill that is still there the next day.

Mastery = Literal["unmet", "learning", "mastered"]


class Occasion(NamedTuple):
    event: Event
    tries: Tries


@dataclass(frozen=True)
class Grasp:
    """How one skill stands."""

    met: bool = False
    right: int = 0
    wrong: int = 0
    ms: int = 0  # Over the right tries.
    lately_right: float = 0.0  # Weighted towards the latest tries.
    lately_wrong: float = 0.0
    lasted: bool = False  # It was right on a later day than it was met.
    misses_in_a_row: int = 0  # Since the last occasion with a right try.
    last_miss: float = 0  # In the order of events.

    @property
    def accuracy(self) -> float:
        """Of late. With no tries it is 1, as nothing has gone wrong."""
        weight = self.lately_right + self.lately_wrong
        return self.lately_right / weight if weight else 1.0

    @property
    def seconds(self) -> float | None:
        """The mean time of a right try."""
        return self.ms / self.right / 1000 if self.ms and self.right else None

    @property
    def state(self) -> Mastery:
        if not self.met:
            return "unmet"
        sure = self.right >= _MASTERY_TRIES and self.right >= _MASTERY_ACCURACY * (self.right + self.wrong)
        return "mastered" if sure and self.lasted and not self.weak else "learning"

    @property
    def weak(self) -> bool:
        """One miss is not enough."""
        return self.met and (self.misses_in_a_row > 1 or (self.lately_wrong > 1.05 and self.accuracy < 0.7))

    @property
    def forgotten(self) -> bool:
        """So weak that practice will not do, and it needs its lesson again."""
        return self.weak and (self.misses_in_a_row > 2 or (self.lately_wrong > 2 and self.accuracy < 0.4))

    @property
    def strength(self) -> float:
        """The way from met to mastered, from 0 to 1."""
        if self.state != "learning":
            return float(self.met)
        return 0.1 + 0.8 * min(self.right / _MASTERY_TRIES, 1) * self.accuracy


@dataclass(frozen=True)
class Learner:
    standing: Standing
    grasps: dict[str, Grasp]  # For every skill, in the order of SKILLS.
    finished: dict[str, Event]  # For each lesson that is done, the event that first made it so.

    @cached_property
    def met(self) -> frozenset[str]:
        return frozenset(skill for skill, grasp in self.grasps.items() if grasp.met)

    def knows(self, pattern: str) -> bool:
        """It is met, or is a case of a wider idea that is."""
        return covers(self.met, pattern)

    @property
    def patterns(self) -> frozenset[str]:
        """Those that a reason may use."""
        return frozenset(name for name in PATTERNS if name in SINGLES or self.knows(name))

    @property
    def in_course(self) -> bool:
        """Only of one who takes the course is it known what they have not met."""
        return self.standing.following or outline.PATH[0].id in self.finished

    def state(self, skill: str) -> Mastery:
        return self.grasps[skill].state

    @property
    def weakest(self) -> str | None:
        """The least accurate weak skill, or the earliest weak one that it stands on."""
        # Spare clicks are for the speed coach, and hold nobody back.
        weak = [skill for skill in TRAINED if self.grasps[skill].weak and skill != EFFICIENCY]
        worst = min(weak, key=lambda skill: self.grasps[skill].accuracy, default=None)
        return worst and next((skill for skill in weak if skill in foundations(worst)), worst)

    @property
    def grade(self) -> str:
        """The hardest grade of no-guess board that needs only what is known."""
        if not self.met >= {"overlap", REDUCTION}:
            return "easy"
        return "hard" if self.met >= {"chain", "count"} else "patterns"

    def is_ready_for(self, skill: str) -> bool:
        """It is not met, but all that it needs is."""
        return skill not in self.met and SKILLS[skill].needs in ("", *self.met)

    @property
    def askable(self) -> list[str]:
        """What a puzzle may ask for. One who skips the course is also tried on what comes next."""
        untaught = (
            []
            if self.in_course
            else [name for name in TRAINED if not SKILLS[name].rare and name != EFFICIENCY]
        )
        allowed = {*self.met, *SINGLES, *filter(self.is_ready_for, untaught)}
        return [skill for skill in TRAINED if skill in allowed]


@remembered
def learner_of(progress: Events) -> Learner:
    standing = Standing.of(progress)
    finished = _finished(progress)
    occasions: dict[str, list[Occasion]] = {skill: [] for skill in SKILLS}
    for event in in_order(progress, tries.KINDS):
        for skill, counts in tries.tries_in(event):
            if skill in occasions:
                occasions[skill].append(Occasion(event, counts))
    grasps: dict[str, Grasp] = {}
    for skill, row in SKILLS.items():
        lessons = (event for lesson, event in finished.items() if skill in taught_in(lesson))
        ready = not row.needs or grasps[row.needs].met
        grasps[skill] = _grasp(occasions[skill], min(lessons, key=order_of, default=None), ready)
    return Learner(standing, grasps, finished)


def _finished(progress: Events) -> dict[str, Event]:
    found: dict[str, Event] = {}
    for event in in_order(progress, (stars.EVENT, TEST_EVENT)):
        if event["kind"] == stars.EVENT:
            lessons = list(stars.best_stars([event]))
        elif event.get("passed") is True and isinstance(test := event.get("lesson"), str):
            lessons = [stop.id for stop in outline.credited_by(test)] if test in outline.STOPS else []
        else:
            continue
        for lesson in lessons:
            found.setdefault(lesson, event)
    return found


def _grasp(occasions: Sequence[Occasion], lesson: Event | None, ready: bool) -> Grasp:
    right = wrong = ms = in_a_row = 0
    lately_right = lately_wrong = last_miss = 0.0
    weight = 1.0
    times = [lesson["at"]] if lesson else [first.event["at"] for first in occasions[:1]]
    for event, counts in reversed(occasions[-RECENT:]):
        if lesson and order_of(event) < order_of(lesson):
            counts = counts._replace(wrong=0)  # Nobody is blamed for an idea that they had not met.
        if not (total := counts.right + counts.wrong):
            continue
        right, wrong, ms = right + counts.right, wrong + counts.wrong, ms + counts.ms
        in_a_row = in_a_row if right else wrong
        size = min(total, _HEAVIEST)
        lately_right += weight * size * counts.right / total
        lately_wrong += weight * size * counts.wrong / total
        weight *= _FADING**size
        last_miss = last_miss or (order_of(event) if counts.wrong else 0)
        times += [event["at"]] if counts.right else []
    met = bool(lesson) or (ready and right >= _SHOWN_BY_USE and right > 2 * wrong)
    lasted = bool(times) and max(times) - min(times) >= _OVERNIGHT
    return Grasp(met, right, wrong, ms, lately_right, lately_wrong, lasted, in_a_row, last_miss)
