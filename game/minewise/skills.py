"""The one table of skills. A pattern is a skill that the solver can prove a square with.

The table lies below the solver and the coach, because hints and lessons both read it. The ids are
stored in progress files and named in lesson files, so they never change.
"""

from collections.abc import Set
from typing import Literal, NamedTuple

from minewise.base.i18n import tr, translatable

SINGLES = ("all-mines", "all-safe")
WRONG_FLAG, CHORD, REDUCTION, SCANNING = "wrong-flag", "chord", "reduction", "scanning"
GUESS, FIFTY_FIFTY, EFFICIENCY = "guess", "50/50", "efficiency"


class Skill(NamedTuple):
    id: str
    number: int  # The number seeds the skill's puzzles and breaks ties between hints, so it never changes.
    title: str  # The title is short enough for a tile. Show it with `title_of`.
    lessons: tuple[str, ...]  # Each of these teaches the skill, and the last goes into it most fully.
    emblem: str  # An emblem is a row of squares, spelt as in a position, or an icon.
    needs: str = ""  # This skill must be learnt first.
    case_of: str = ""  # This wider skill proves all that the row's skill does.
    name: str = ""  # A hint uses this longer name, where there is one.
    tier: int = -1  # Only a pattern has a tier: 0 for one number, 1 for two, 2 for three, and so on up.
    rush: tuple[int, ...] = ()  # Rush poses the skill at these levels.
    rare: bool = False  # Nobody is sent to a rare skill's lesson, and only its takers are asked about it.
    usually: Literal["", "plain", "reduced"] = ""  # A puzzle in the other form would take seconds to find.
    # Puzzles grow around one of these shapes. `puzzles/planting.py` has the legend.
    shapes: tuple[str, ...] = ()

    @property
    def grade(self) -> str:
        """The easiest grade of no-guess board that may need the skill."""
        return "easy" if self.tier == 0 else "hard" if self.tier > 2 else "patterns"


# The rows are in teaching order, so each skill comes after the one that it needs. The next number is 22.
# A pattern whose id starts with a digit is posed with those digits on show, unless it is reduced.
_ROWS = (
    Skill(
        "all-mines", 1, translatable("All mines"), ("opening-squares", "all-mines"), "F2F",
        name=translatable("One number: all mines"), tier=0, rush=(1,),
    ),
    Skill(
        "all-safe", 0, translatable("All safe"), ("opening-squares", "all-safe"), "F10", "all-mines",
        name=translatable("One number: all safe"), tier=0, rush=(1,),
    ),
    Skill(WRONG_FLAG, 19, translatable("Wrong flags"), ("wrong-flag",), "F1F", "all-safe"),
    Skill(CHORD, 20, translatable("Chords"), ("chords",), "icons/chord", "all-safe"),
    Skill(
        "1-1", 2, "1-1", ("one-one",), "11", "all-safe", "overlap",
        name=translatable("The 1-1 pattern"), tier=1, rush=(2,),
    ),
    Skill(REDUCTION, 15, translatable("Subtracting"), ("reduction",), "F2", "1-1"),
    Skill(
        "1-2", 3, "1-2", ("one-two",), "12", REDUCTION, "overlap",
        name=translatable("The 1-2 pattern"), tier=1, rush=(2,), shapes=("?aa* oooo oooo",),
    ),
    Skill(
        "1-2-1", 6, "1-2-1", ("one-two-one",), "121", "1-2", "1-2",
        name=translatable("The 1-2-1 pattern"), tier=1, rush=(3,), shapes=("?*?*? ooooo ooooo",),
    ),
    Skill(
        "1-2-2-1", 7, "1-2-2-1", ("one-two-two-one",), "1221", "1-2-1", "1-2",
        name=translatable("The 1-2-2-1 pattern"), tier=1, rush=(3,), shapes=("*??**??* -oooooo- -oooooo-",),
    ),
    Skill(
        "overlap", 5, translatable("Any two numbers"), ("any-two-numbers",), "23", "1-2",
        name=translatable("Two overlapping numbers"), tier=1, rush=(4,),
    ),
    Skill(
        "hole", 8, translatable("Holes"), ("holes",), ".1.", "overlap", "overlap",
        name=translatable("The hole"), tier=1, rush=(4, 5), shapes=("??? aoa ooo ooo",),
    ),
    Skill(
        "triangle", 9, translatable("Triangles"), ("triangles",), "22.", "hole", "overlap",
        name=translatable("The triangle"), tier=1, rush=(4, 5), shapes=("??? aoa ooa ooo",),
    ),
    Skill(SCANNING, 21, translatable("Finding the move"), ("scanning",), "icons/peek", "overlap"),
    Skill(
        "1-4", 4, "1-4", ("one-four",), "14", "1-2", "overlap",
        name=translatable("The 1-4 pattern"), tier=1, rush=(3,), rare=True, usually="plain",
        shapes=("?aa* ?oo* ?aa*",),
    ),
    Skill(
        "1-3-1 corner", 10, translatable("1-3-1 corner"), ("corner-one-three-one",), "131", "overlap",
        "chain", name=translatable("The 1-3-1 corner"), tier=2, rush=(5, 6), rare=True, usually="plain",
        shapes=("*aa? booo booo ?oo-",),
    ),
    Skill(
        "2-2-2 corner", 11, translatable("2-2-2 corner"), ("corner-two-two-two",), "222", "1-3-1 corner",
        "chain", name=translatable("The 2-2-2 corner"), tier=2, rush=(5, 6), rare=True,
        shapes=("?aa* booo booo *oo-",),
    ),
    Skill(
        "chain", 12, translatable("Chains"), ("chains",), "1.2", "overlap",
        name=translatable("A chain of numbers"), tier=3, rush=(6, 7), usually="reduced",
    ),
    Skill(
        "suppose", 13, translatable("Supposing"), ("suppose",), "icons/pencil", "chain",
        name=translatable("Suppose and see"), tier=4, rush=(7,), usually="reduced",
        shapes=(
            "???aa ?o?oa ?*??a -FoF- ooooo ooooo",
            "-???? -?o?o -??*? --FoF --ooo",
            "??o?o?? -?aaa?- -FFoFF- -ooooo-",
            "-ooooo- ?FoFoFo ??*?*oo ?o?o?Fo ?????F-",
        ),
    ),
    Skill(
        "count", 14, translatable("Counting"), ("counting",), "icons/number", "chain",
        name=translatable("Counting mines"), tier=5, rush=(6, 7),
    ),
    Skill(GUESS, 16, translatable("Guessing"), ("must-guess", "safest-guess"), "icons/odds", "count"),
    Skill(FIFTY_FIFTY, 17, "50/50", ("fifty-fifty",), "??", GUESS),
    Skill(EFFICIENCY, 18, translatable("Fewer clicks"), ("efficiency",), "icons/time", "all-safe"),
)  # fmt: skip

SKILLS = {skill.id: skill for skill in _ROWS}
TEACHING_ORDER = tuple(SKILLS)
PATTERNS = {skill.id: skill for skill in _ROWS if skill.tier >= 0}
DEDUCTIONS = (*PATTERNS, REDUCTION)  # These are the skills that prove squares.
TRAINED = tuple(skill for skill in SKILLS if skill not in (WRONG_FLAG, CHORD))  # Train poses these.


def title_of(skill: str) -> str:
    return tr(SKILLS[skill].title)


def name_of(skill: str) -> str:
    """The skill as a hint names it."""
    return tr(SKILLS[skill].name or SKILLS[skill].title)


def lesson_of(skill: str) -> str:
    """The id of the lesson that goes into the skill most fully."""
    return SKILLS[skill].lessons[-1]


def taught_in(lesson: str) -> tuple[str, ...]:
    return tuple(skill.id for skill in _ROWS if lesson in skill.lessons)


def covers(met: Set[str], skill: str) -> bool:
    """Whether someone who has met these skills can be asked for this one."""
    wider = SKILLS[skill].case_of
    return skill in met or (bool(wider) and covers(met, wider))


def foundations(skill: str) -> set[str]:
    """All the skills that this one needs, however far back."""
    need = SKILLS[skill].needs
    return {need, *foundations(need)} if need else set()
