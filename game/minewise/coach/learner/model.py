"""The one model of the learner. Nothing in it is stored, so two devices merge by joining their events."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile

from minewise.coach.events import BoardTried, Event, Events, TestTaken, evidence_in, in_order, remembered
from minewise.coach.learner.grasp import RECENT, Grasp, Mastery, grasp_of
from minewise.coach.learner.standing import Standing, standing_of
from minewise.coach.outline import PATH, STOPS, Stop
from minewise.skills import (
    EFFICIENCY,
    FIFTY_FIFTY,
    GUESS,
    PATTERNS,
    REDUCTION,
    SCANNING,
    SINGLES,
    SKILLS,
    TEACHING_ORDER,
    TRAINED,
    covers,
    foundations,
    lesson_of,
)

FIND_LEVEL = "find-level"  # A round of Train on this topic asks about the idea that is `in_doubt`.
# A player who worked out the wider idea alone needs to show the narrower one only once.
_WIDER = {skill: SKILLS[skill].case_of for skill in ("1-2-1", "1-2-2-1", "hole", "triangle")}
# A puzzle cannot tell whether these are known, so each goes with another idea until it is missed.
_GOES_WITH = {SCANNING: "overlap", FIFTY_FIFTY: GUESS}


@dataclass(frozen=True)
class Learner:
    standing: Standing
    grasps: dict[str, Grasp]  # Every skill has one, in teaching order.
    shown: frozenset[str]  # The player's own play shows these skills, so their lessons are not needed.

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
        return self.standing.following or PATH[0].id in self.standing.done

    @cached_property
    def next_stop(self) -> Stop | None:
        """The first stop on the path that this player needs.

        A player who did not start at the first lesson needs only new ideas, and the chapter that they are in.
        """
        standing = self.standing

        def is_needed(stop: Stop) -> bool:
            if stop.teaches and self.shown.issuperset(stop.teaches):
                return False
            new_idea = any(skill in TRAINED and skill not in self.met for skill in stop.teaches)
            on_the_way = standing.takes_every_stop or stop.chapter == standing.studying
            return new_idea or (on_the_way and stop.id not in standing.done)

        return next((stop for stop in PATH if is_needed(stop)), None)

    @cached_property
    def in_doubt(self) -> str | None:
        """The next stop's idea, where the player may well have it and nothing has yet shown either way."""
        stop, standing = self.next_stop, self.standing
        if not stop or standing.takes_every_stop or stop.chapter == standing.studying:
            return None
        grasps = {skill: self.grasps[skill] for skill in stop.teaches if skill != EFFICIENCY}
        if standing.newcomer or any(grasp.lacking for grasp in grasps.values()):
            return None
        return next((skill for skill, grasp in grasps.items() if not grasp.met), None)

    @property
    def revisit(self) -> str | None:
        """The lesson that a failed test named, unless an earlier miss may be the cause."""
        if not (lesson := self.standing.revisit):
            return None
        named = STOPS[lesson].teaches
        settled = any(skill in self.shown and not self.grasps[skill].misses_in_a_row for skill in named)
        before = takewhile(lambda skill: skill not in named, TRAINED)
        doubtful = any(self.grasps[skill].wrong and skill not in self.met for skill in before)
        return None if settled or doubtful else lesson

    def state(self, skill: str) -> Mastery:
        return self.grasps[skill].state

    @property
    def weakest(self) -> str | None:
        """The least accurate of the weak skills, or the earliest weak skill that it rests on."""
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
        """Whether the player has not yet met the skill, but has met the skill that it needs."""
        return skill not in self.met and SKILLS[skill].needs in ("", *self.met)

    @property
    def askable(self) -> list[str]:
        """The skills that a puzzle may ask for. A player who skips the course is also tried on the
        next ones.
        """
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
        # A test does not vouch for an idea that was missed in it, since the retry may have been luck.
        missed_in = {
            event.lesson
            for event, (_, misses, _) in occasions[skill][-RECENT:]
            if misses and isinstance(event, BoardTried)
        }
        lessons = [at for at in lessons if not (isinstance(at, TestTaken) and at.lesson in missed_in)]
        grasps[skill] = grasp_of(occasions[skill], lessons[0] if lessons else None)
    shown = _shown(grasps, standing)
    return Learner(standing, grasps | {skill: replace(grasps[skill], met=True) for skill in shown}, shown)


def _shown(grasps: dict[str, Grasp], standing: Standing) -> frozenset[str]:
    """The skills that the player has used, and those that using them implies."""
    lacking = {skill for skill, grasp in grasps.items() if grasp.lacking}
    clean = {skill for skill, grasp in grasps.items() if grasp.right and not grasp.wrong}
    # Right moves that rest on an idea which the player lacks were luck.
    used = {skill for skill, grasp in grasps.items() if grasp.shown and not foundations(skill) & lacking}
    # A test asks about each idea only once or twice, so a clean record must do for the ideas before the one
    # that was failed.
    for named in standing.failed_on:
        used |= clean.intersection(TEACHING_ORDER[: TEACHING_ORDER.index(named)])
    # Counting and finding the move are taught late, but can be done without the patterns before them.
    implied = (need for skill in used - {"count", SCANNING} for need in foundations(skill))
    used.update([need for need in implied if not grasps[need].wrong])
    self_taught = {skill for skill in used if lesson_of(skill) not in standing.stars}
    used.update(skill for skill, wider in _WIDER.items() if wider in self_taught and skill in clean)
    used.update(skill for skill, other in _GOES_WITH.items() if other in self_taught)
    return frozenset(used - lacking)
