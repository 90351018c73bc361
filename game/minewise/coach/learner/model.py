"""The one model of the learner. Nothing in it is stored, so two devices merge by joining their events."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile

from minewise.coach.events import (
    BoardTried,
    Event,
    Events,
    GamePlayed,
    TestTaken,
    evidence_in,
    in_order,
    remembered,
)
from minewise.coach.learner.grasp import RECENT, Grasp, Mastery, grasp_of
from minewise.coach.learner.standing import Standing, standing_of
from minewise.coach.outline import PATH, STOPS, Stop, up_to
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
# A game cannot tell these skills from the wider ideas before them, so they are taken on little evidence.
# If the main idea that comes after one is lacking, that may have been luck, and puzzles must settle it.
_ON_TRUST = {
    "1-2-1": "overlap",
    "1-2-2-1": "overlap",
    "hole": "chain",
    "triangle": "chain",
    SCANNING: "chain",
}
# Each of these skills goes with another idea until it is missed.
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
        Anyone needs only new ideas from the part of the path that their own play has left behind.
        """
        standing = self.standing
        # Counting is left out, because it can be done without the patterns before it.
        beyond = [lesson_of(skill) for skill in self.shown & PATTERNS.keys() - {*SINGLES, "count"}]
        beyond += ["beginner-games"] if standing.levels_won & {"intermediate", "expert"} else []
        left_behind = {
            stop.id
            for at in beyond
            if at not in standing.done and STOPS[at].kind != "extra"
            for stop in up_to(at)
        }

        def is_needed(stop: Stop) -> bool:
            if stop.teaches and self.shown.issuperset(stop.teaches):
                return False
            new_idea = any(skill in TRAINED and skill not in self.met for skill in stop.teaches)
            on_the_way = standing.takes_every_stop or stop.chapter == standing.studying
            return new_idea or (on_the_way and stop.id not in standing.done and stop.id not in left_behind)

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
        return None if settled or doubtful or self.in_doubt == SCANNING else lesson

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
    distrusted = set[str]()
    for skill in sorted(SKILLS, key=_ON_TRUST.__contains__):  # The skills on trust depend on the others.
        tries = occasions[skill][-RECENT:]
        lessons = in_order(standing.done[at] for at in SKILLS[skill].lessons if at in standing.done)
        # A test does not vouch for an idea that was missed in it, since the retry may have been luck.
        missed_in = {
            event.lesson for event, (_, misses, _) in tries if misses and isinstance(event, BoardTried)
        }
        lessons = [at for at in lessons if not (isinstance(at, TestTaken) and at.lesson in missed_in)]
        grasps[skill] = grasp_of(occasions[skill], lessons[0] if lessons else None)
        # No test asks for finding the move, so passing one is only trust too.
        taught = lesson_of(skill) in standing.stars if skill == SCANNING else lessons
        if skill in _ON_TRUST and grasps[_ON_TRUST[skill]].lacking and not taught:
            distrusted.add(skill)
            grasps[skill] = grasp_of([at for at in tries if not isinstance(at[0], GamePlayed)], None)
    shown = _shown(grasps, standing, distrusted)
    grasps |= {skill: replace(grasps[skill], met=True) for skill in shown}
    return Learner(standing, {skill: grasps[skill] for skill in SKILLS}, shown)


def _shown(grasps: dict[str, Grasp], standing: Standing, distrusted: set[str]) -> frozenset[str]:
    """The skills that the player has used, and those that using them implies."""
    lacking = {skill for skill, grasp in grasps.items() if grasp.lacking}
    clean = {skill for skill, grasp in grasps.items() if grasp.right and not grasp.wrong}
    # Right moves that rest on an idea which the player lacks were luck.
    used = {skill for skill, grasp in grasps.items() if grasp.shown and not foundations(skill) & lacking}
    # A test asks about each idea only once or twice, so a clean record must do for the ideas before the one
    # that was failed.
    for named in standing.failed_on:
        used |= clean.intersection(TEACHING_ORDER[: TEACHING_ORDER.index(named)]) - distrusted
    # Counting and finding the move are taught late, but can be done without the patterns before them.
    implied = (need for skill in used - {"count", SCANNING} for need in foundations(skill))
    used.update([need for need in implied if not grasps[need].wrong])
    self_taught = {skill for skill in used if lesson_of(skill) not in standing.stars}
    trusted = {skill for skill in clean.intersection(_ON_TRUST) if SKILLS[skill].case_of in self_taught}
    trusted.update(skill for skill, other in _GOES_WITH.items() if other in self_taught)
    return frozenset((used | trusted - distrusted) - lacking)
