"""Board sizes, and the choices that decide a numbered board's mines."""

import re
from dataclasses import dataclass

from minewise.base.i18n import translatable
from minewise.engine.grid import whole_number

MIN_SIDE, MAX_SIDE = 2, 100
MAX_NUMBER = 2**64 - 1
GRADES = ("easy", "patterns", "hard")


@dataclass(frozen=True)
class Level:
    rows: int
    cols: int
    mines: int

    def __post_init__(self) -> None:
        rows = whole_number(self.rows, "rows", MIN_SIDE, MAX_SIDE)
        cols = whole_number(self.cols, "columns", MIN_SIDE, MAX_SIDE)
        vars(self).update(rows=rows, cols=cols, mines=whole_number(self.mines, "mines", 1, rows * cols - 1))

    @property
    def name(self) -> str:
        """The level's name: `beginner`, `intermediate`, `expert` or `ROWSxCOLS/MINES`."""
        named = (name for name, level in LEVELS.items() if level == self)
        return next(named, f"{self.rows}x{self.cols}/{self.mines}")

    @staticmethod
    def parse(text: str) -> "Level":
        name = text.strip().lower()
        if name in LEVELS:
            return LEVELS[name]
        if match := re.fullmatch(r"(\d{1,9}) *[x×] *(\d{1,9}) */ *(\d{1,9})", name):
            return Level(*map(int, match.groups()))
        raise ValueError(f"{text!r} is not beginner, intermediate, expert or ROWSxCOLS/MINES")


LEVELS = {"beginner": Level(9, 9, 10), "intermediate": Level(16, 16, 40), "expert": Level(16, 30, 99)}
LEVEL_TITLES = {
    "beginner": translatable("Beginner"),
    "intermediate": translatable("Intermediate"),
    "expert": translatable("Expert"),
}


@dataclass(frozen=True)
class NumberedBoard:
    """A level, a number and the options that, with the opening square, decide the mines."""

    level: Level
    number: int
    opening_move: bool = True
    no_guess: bool = False
    grade: str | None = None
    fair: bool = False  # A Fair board starts as the ordinary one, and its mines may move in play.

    def __post_init__(self) -> None:
        vars(self).update(number=whole_number(self.number, "the board number", 0, MAX_NUMBER))
        if self.grade is not None and self.grade not in GRADES:
            raise ValueError(f"grade must be one of {', '.join(GRADES)}, not {self.grade!r}")
        if self.grade is not None and not self.no_guess:
            raise ValueError("only a no-guess board has a grade")
        if self.fair and self.no_guess:
            raise ValueError("a board cannot be both Fair and no-guess")

    @staticmethod
    def of_logic(level: Level, number: int, logic: str, opening_move: bool = True) -> "NumberedBoard":
        no_guess, grade = logic not in ("ordinary", "fair"), logic if logic in GRADES else None
        return NumberedBoard(level, number, opening_move, no_guess, grade, logic == "fair")

    @property
    def logic(self) -> str:
        """The kind of board: `ordinary`, `fair`, `no-guess` or a grade."""
        return self.grade or ("no-guess" if self.no_guess else "fair" if self.fair else "ordinary")
