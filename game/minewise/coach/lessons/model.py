"""A lesson as plain data. docs/lessons.md describes the file that it comes from."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, get_args

from minewise.base.i18n import language
from minewise.engine.grid import Setup, Square
from minewise.engine.levels import Level, NumberedBoard
from minewise.engine.moves import Move

FORMAT = 1

Tool = Literal["reveal", "flag", "chord"]
TOOLS: tuple[Tool, ...] = get_args(Tool)

# What `do` can ask for: any right move, reading on, or the use of a control.
DoGoal = Literal["move", "next", "undo", "redo", "hint", "restart", "scroll", "zoom", "odds", "review"]
ACTIONS: tuple[DoGoal, ...] = get_args(DoGoal)

Goal = Tool | Literal["unflag", "suppose", "win"] | DoGoal

# The goals that name squares, and the tool that each needs.
SQUARE_GOALS: dict[Goal, Tool] = {
    "reveal": "reveal",
    "flag": "flag",
    "unflag": "flag",
    "chord": "chord",
    "suppose": "flag",
}


@dataclass(frozen=True)
class AuthorText:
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
    say: AuthorText = field(default_factory=AuthorText)
    show: tuple[Square, ...] = ()
    mines: tuple[Square, ...] = ()  # Drawn as known, though not flagged.
    less: tuple[Square, ...] = ()  # Numbers drawn as what they still need.
    picture: Square | None = None  # The solver's reason for this square is drawn.
    layouts: tuple[Square, ...] = ()  # Every way to fill these is drawn.
    odds: bool = False
    tools: tuple[Tool, ...] = TOOLS
    hint: AuthorText = field(default_factory=AuthorText)
    wrong: Mapping[Square, AuthorText] = field(default_factory=dict)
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
class FreshGame:
    """A whole game, newly dealt at every try. Outside a test it is real: a mine loses it."""

    level: Level
    needs: tuple[str, ...] = ()  # From DEDUCTIONS. It cannot be won without each.
    opening: Square | None = None
    ordinary: bool = False  # It may need guesses, and a good one that hits a mine is no failure.
    efficiency: int = 0  # The least percentage that counts as a win.


@dataclass(frozen=True)
class FreshPuzzle:
    """A position, newly dealt at every try, whose goals are what one of `needs` finds there."""

    needs: tuple[str, ...]  # From SKILLS.
    level: Level | None = None  # For a long frontier.
    reduced: bool | None = None  # Whether flags must be subtracted first. None: once that is taught.


@dataclass(frozen=True)
class Board:
    start: Setup | Deal | FreshGame | FreshPuzzle
    steps: tuple[LessonStep, ...]
    par: tuple[Move, ...] = ()  # A shortest way through, for the learner to match.
    topic: str = ""  # What a puzzle was dealt for.


@dataclass(frozen=True)
class Lesson:
    id: str
    title: AuthorText
    boards: tuple[Board, ...]
    summary: AuthorText = field(default_factory=AuthorText)
    chapter: AuthorText = field(default_factory=AuthorText)
    patterns: tuple[str, ...] = ()  # From SKILLS.
    test: bool = False
