"""A lesson as plain data. docs/lessons.md describes the file that it comes from."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, get_args

from minewise.base.i18n import language
from minewise.engine.grid import Setup, Square
from minewise.engine.levels import NumberedBoard
from minewise.engine.moves import Move
from minewise.solver.patterns import PATTERNS

FORMAT = 1

# What a lesson's `pattern` can name, and so what "More like this" can deal.
REDUCTION = "reduction"  # A pattern that shows only once known mines are subtracted.
GUESS = "guess"  # Nothing is safe, and some squares are safer than others.
FIFTY_FIFTY = "50/50"
EFFICIENCY = "efficiency"  # Flags and chords save moves, against a par.
TOPICS = (*PATTERNS, REDUCTION, GUESS, FIFTY_FIFTY, EFFICIENCY)

Tool = Literal["reveal", "flag", "chord"]
TOOLS: tuple[Tool, ...] = get_args(Tool)

# What `do` can ask for: any right move, reading on, or the use of a control.
Action = Literal["move", "next", "undo", "redo", "hint", "restart", "scroll", "zoom"]
ACTIONS: tuple[Action, ...] = get_args(Action)

Goal = Tool | Literal["unflag", "win"] | Action

# The goals that name squares, and the tool that each needs.
SQUARE_GOALS: dict[Goal, Tool] = {"reveal": "reveal", "flag": "flag", "unflag": "flag", "chord": "chord"}


@dataclass(frozen=True)
class Text:
    """An author's words. `str()` gives them in the player's language, where there is a translation."""

    original: str = ""
    translations: Mapping[str, str] = field(default_factory=dict)

    def __str__(self) -> str:
        return self.translations.get(language()) or self.original

    def __bool__(self) -> bool:
        return bool(self.original)

    @property
    def versions(self) -> tuple[str, ...]:
        return (self.original, *self.translations.values())


@dataclass(frozen=True)
class LessonStep:
    goal: Goal
    squares: tuple[Square, ...] = ()  # For one of SQUARE_GOALS.
    say: Text = field(default_factory=Text)
    show: tuple[Square, ...] = ()
    tools: tuple[Tool, ...] = TOOLS
    hint: Text = field(default_factory=Text)
    wrong: Mapping[Square, Text] = field(default_factory=dict)
    guess: bool = False  # Nothing is provably safe, and the best guess is wanted.
    demo: bool = False  # The move needs no proof: it is played to see what happens, then taken back.

    @property
    def tool(self) -> Tool:
        """The tool to start the step with."""
        return SQUARE_GOALS.get(self.goal) or next(tool for tool in TOOLS if tool in self.tools)


@dataclass(frozen=True)
class Deal:
    """A numbered no-guess board. With no opening, the learner's first reveal lays the mines."""

    board: NumberedBoard
    opening: Square | None


@dataclass(frozen=True)
class Board:
    start: Setup | Deal
    steps: tuple[LessonStep, ...]
    par: tuple[Move, ...] = ()  # A shortest way through, for the learner to match.


@dataclass(frozen=True)
class Lesson:
    id: str
    title: Text
    boards: tuple[Board, ...]
    summary: Text = field(default_factory=Text)
    chapter: Text = field(default_factory=Text)
    patterns: tuple[str, ...] = ()  # From TOPICS.
    test: bool = False
