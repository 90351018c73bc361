"""The one model of the learner. Nothing in it is stored, so two devices merge by joining their events."""

from dataclasses import dataclass
from functools import cached_property

from minewise.coach import outline
from minewise.coach.events import Event, Events, evidence_in, in_order, remembered
from minewise.coach.learner.grasp import Grasp, Mastery, grasp_of
from minewise.coach.learner.standing import Standing, standing_of
from minewise.skills import EFFICIENCY, PATTERNS, REDUCTION, SINGLES, SKILLS, TRAINED, covers, foundations


@dataclass(frozen=True)
class Learner:
    standing: Standing
    grasps: dict[str, Grasp]  # Every skill has one, in teaching order.

    @cached_property
    def met(self) -> frozenset[str]:
        return frozenset(skill for skill, grasp in self.grasps.items() if grasp.met)

    def knows(self, pattern: str) -> bool:
        """Whether the pattern is met, or is a case of a wider one that is."""
        return covers(self.met, pattern)

    @property
    def patterns(self) -> frozenset[str]:
        """The patterns that a reason may use."""
        return frozenset(name for name in PATTERNS if name in SINGLES or self.knows(name))

    @property
    def in_course(self) -> bool:
        """Whether the player takes the course, which is the only way to know what they have not met."""
        return self.standing.following or outline.PATH[0].id in self.standing.done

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
        """Whether the skill is not yet met, but the one that it needs is."""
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
    standing = standing_of(progress)
    occasions: dict[str, list[tuple[Event, list[int]]]] = {skill: [] for skill in SKILLS}
    for event in evidence_in(progress):
        for skill, counts in event.figures.items():
            if skill in occasions and any(counts[:2]):
                occasions[skill].append((event, counts))
    grasps: dict[str, Grasp] = {}
    for skill, row in SKILLS.items():
        lessons = in_order(standing.done[lesson] for lesson in row.lessons if lesson in standing.done)
        ready = not row.needs or grasps[row.needs].met
        grasps[skill] = grasp_of(occasions[skill], lessons[0] if lessons else None, ready)
    return Learner(standing, grasps)
