"""The skills that Train can pose, and what each builds on."""

from collections.abc import Set
from typing import NamedTuple

from minewise.base.i18n import tr, translatable
from minewise.coach.course import outline
from minewise.solver.patterns import PATTERNS

SINGLES = ("all-mines", "all-safe")
REDUCTION, SCANNING, EFFICIENCY = "reduction", "scanning", "efficiency"


class Skill(NamedTuple):
    title: str  # Pass it to `tr`. It is short enough for the map.
    needs: tuple[str, ...] = ()
    case_of: str = ""  # A wider idea that proves all that this one does.
    rare: bool = False  # Nobody is sent to its lesson, and it is posed only to one who took it.


# Every skill comes after those that it needs.
SKILLS = {
    "all-mines": Skill(translatable("All mines")),
    "all-safe": Skill(translatable("All safe"), ("all-mines",)),
    "1-1": Skill("1-1", ("all-safe",), "overlap"),
    REDUCTION: Skill(translatable("Subtracting"), ("1-1",)),
    "1-2": Skill("1-2", (REDUCTION,), "overlap"),
    "1-2-1": Skill("1-2-1", ("1-2",), "1-2"),
    "1-2-2-1": Skill("1-2-2-1", ("1-2-1",), "1-2"),
    "overlap": Skill(translatable("Any two numbers"), ("1-2",)),
    "hole": Skill(translatable("Holes"), ("overlap",), "overlap"),
    "triangle": Skill(translatable("Triangles"), ("hole",), "overlap"),
    SCANNING: Skill(translatable("Finding the move"), ("overlap",)),
    "1-4": Skill("1-4", ("1-2",), "overlap", rare=True),
    "1-3-1 corner": Skill(translatable("1-3-1 corner"), ("overlap",), "chain", rare=True),
    "2-2-2 corner": Skill(translatable("2-2-2 corner"), ("1-3-1 corner",), "chain", rare=True),
    "chain": Skill(translatable("Chains"), ("overlap",)),
    "suppose": Skill(translatable("Supposing"), ("chain",)),
    "count": Skill(translatable("Counting"), ("chain",)),
    "guess": Skill(translatable("Guessing"), ("count",)),
    "50/50": Skill("50/50", ("guess",)),
    "efficiency": Skill(translatable("Fewer clicks"), ("all-safe",)),
}


def title_of(skill: str) -> str:
    return tr(SKILLS[skill].title)


def long_title_of(skill: str) -> str:
    """As a hint names it."""
    return tr(PATTERNS[skill].title) if skill in PATTERNS else title_of(skill)


def lesson_of(skill: str) -> str:
    """The id of the lesson that teaches it."""
    lesson = outline.lesson_for(skill)
    assert lesson, skill
    return lesson


def skills_taught(lesson: str) -> list[str]:
    stop = outline.STOPS.get(lesson)
    return [skill for skill in stop.teaches if skill in SKILLS] if stop else []


def covers(met: Set[str], skill: str) -> bool:
    """Whether someone who has met these can be asked for the skill."""
    wider = SKILLS[skill].case_of if skill in SKILLS else ""
    return skill in met or (bool(wider) and covers(met, wider))


def foundations(skill: str) -> set[str]:
    """All that it needs, however far back."""
    return {earlier for need in SKILLS[skill].needs for earlier in (need, *foundations(need))}
