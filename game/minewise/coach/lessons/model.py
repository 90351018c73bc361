"""A lesson as plain data. docs/lessons.md describes the file that it comes from."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from minewise.base.i18n import language
from minewise.coach.judge.provable import Provable
from minewise.coach.lessons.goals import TOOLS, Goal, Tool
from minewise.engine.game import Game
from minewise.engine.grid import Setup, Square
from minewise.engine.levels import Level, NumberedBoard
from minewise.engine.moves import Move
from minewise.solver.explanation import Mark

FORMAT = 1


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
    say: AuthorText = field(default_factory=AuthorText)
    show: tuple[Square, ...] = ()
    mines: tuple[Square, ...] = ()  # These squares are drawn as known mines, though not flagged.
    safe: tuple[Square, ...] = ()  # These squares are drawn as proved safe.
    less: tuple[Square, ...] = ()  # These numbers are tagged with the mines that they still need.
    holds: tuple[Mark, ...] = ()  # Each zone of covered squares is drawn with the mines that it holds.
    tone: int = 0  # The tone is the colour of the rings.
    picture: Square | None = None  # The solver's reason for this square is told after the step's words.
    layouts: tuple[Square, ...] = ()  # Every layout of mines on these squares is drawn.
    odds: bool = False
    tools: tuple[Tool, ...] = TOOLS
    hint: AuthorText = field(default_factory=AuthorText)
    wrong: Mapping[Square, AuthorText] = field(default_factory=dict)
    then: tuple["LessonStep", ...] = ()  # Each further beat is a copy of the step with other words and marks.

    @property
    def parts(self) -> tuple["LessonStep", ...]:
        return (self, *self.then)

    @property
    def tool(self) -> Tool:
        """The tool to start the step with."""
        return self.goal.tool or next(tool for tool in TOOLS if tool in self.tools)

    def useful_moves(self, game: Game, proof: Provable) -> list[Move]:
        return self.goal.useful_moves(game, proof, self.tools)


@dataclass(frozen=True)
class Deal:
    """A numbered no-guess board. With no opening, the learner's first reveal lays the mines."""

    board: NumberedBoard
    opening: Square | None


@dataclass(frozen=True)
class FreshGame:
    """A whole game, newly dealt at every try. Outside a test it is real: a mine loses it."""

    level: Level
    needs: tuple[str, ...] = ()  # The game cannot be won without each of these deductions.
    opening: Square | None = None
    ordinary: bool = False  # The game may need guesses, and a good one that hits a mine is no failure.
    efficiency: int = 0  # A win counts only at this percentage of efficiency or more.
    fair: bool = False  # Outside a test, the ordinary game is played under the Fair rule.


@dataclass(frozen=True)
class FreshPuzzle:
    """A position, newly dealt at every try, whose goals are what one of `needs` finds there."""

    needs: tuple[str, ...]  # One of these skills is picked.
    level: Level | None = None  # With a size, the puzzle is a long frontier with one place to move.
    reduced: bool | None = None  # This says whether flags must be subtracted first; None follows the course.


@dataclass(frozen=True)
class Board:
    start: Setup | Deal | FreshGame | FreshPuzzle
    steps: tuple[LessonStep, ...]
    par: tuple[Move, ...] = ()  # The par is a shortest way through, for the learner to match.
    skill: str = ""  # A puzzle's board was dealt to practise this skill.

    def teaches(self, control: str) -> bool:
        """Whether one of the board's steps asks for this control."""
        return any(step.goal.name == control for step in self.steps)

    @property
    def invites_hints(self) -> bool:
        """Whether the board asks for Hint or suggests it, so that using it is no stumble."""
        words = (part.say.original.lower() for step in self.steps for part in step.parts)
        return self.teaches("hint") or any("{hint}" in text for text in words)


@dataclass(frozen=True)
class Lesson:
    id: str
    title: AuthorText
    boards: tuple[Board, ...]
    summary: AuthorText = field(default_factory=AuthorText)
    chapter: AuthorText = field(default_factory=AuthorText)
    patterns: tuple[str, ...] = ()  # The lesson is about these skills.
    test: bool = False
