"""What can be drawn on a board to help. One aid is active at a time, and none makes a move."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol, Self

from minewise.base.i18n import tr
from minewise.engine.game import Game
from minewise.engine.grid import Square, square_name
from minewise.engine.moves import Move
from minewise.session.decorations import Decorations
from minewise.solver.explanation import Beat, Mark
from minewise.solver.pencil import check_pencil

_MOST_NAMED = 6


class Aid(Protocol):
    @property
    def beat(self) -> Beat | None:
        """What is said, and scrolled to, when the aid is shown."""

    def decorate(self, plain: Decorations) -> Decorations: ...


@dataclass(frozen=True)
class Telling:
    """An explanation that is shown one beat at a time."""

    beats: tuple[Beat, ...]
    place: int = 0

    @property
    def beat(self) -> Beat:
        return self.beats[self.place]

    @property
    def last(self) -> bool:
        return self.place == len(self.beats) - 1

    def turned(self, by: int = 1) -> Self:
        """Move to another beat, going round from the last to the first."""
        return replace(self, place=(self.place + by) % len(self.beats))

    def proves(self, move: Move, squares: Sequence[Square]) -> bool:
        """Whether some beat proves the move right, given the `squares` that it would flag or open."""
        role = "mine" if move.flagging else "safe"
        shown = {at for beat in self.beats for mark in beat.marks if mark.role == role for at in mark.squares}
        return bool(squares) and shown.issuperset(squares)

    def decorate(self, plain: Decorations) -> Decorations:
        return replace(plain, beat=self.beat)


@dataclass(frozen=True)
class Pencil:
    """The marks of What if: supposed mines and safe squares, which open nothing and do not count as help."""

    supposed: Mapping[Square, bool] = field(default_factory=dict)  # True supposes a mine.
    satisfied: tuple[Square, ...] = ()
    broken: tuple[Square, ...] = ()
    last: "tuple[Move, Pencil] | None" = field(default=None, compare=False)  # Undo goes back to this pencil.
    beat = None

    def marked(self, move: Move, game: Game) -> "Pencil":
        """Mark a square: a flag supposes a mine, and a reveal a safe square. Repeating a mark rubs it out."""
        supposed, mine = dict(self.supposed), move.kind != "reveal"
        if supposed.pop(move.square, None) != mine:
            supposed[move.square] = mine
        return replace(Pencil(supposed).fitted_to(game), last=(move, self))

    def fitted_to(self, game: Game) -> "Pencil":
        """Keep the marks on squares that are still covered, and check them against the numbers."""
        supposed = {square: mine for square, mine in self.supposed.items() if game.at(square) in ".?F"}
        numbers = check_pencil(game.position(), supposed)
        return Pencil(supposed, _where(numbers, True), _where(numbers, False))

    def finding(self) -> str:
        named = ", ".join(map(square_name, (self.broken or self.satisfied)[:_MOST_NAMED]))
        if self.broken:
            return tr("That breaks {squares}.", squares=named)
        return named and tr("That satisfies {squares}.", squares=named)

    def report(self, square: Square) -> str:
        words = {True: tr("{square}: supposed a mine."), False: tr("{square}: supposed safe.")}
        said = words[self.supposed[square]] if square in self.supposed else tr("{square}: rubbed out.")
        return f"{said.format(square=square_name(square))} {self.finding()}"

    def decorate(self, plain: Decorations) -> Decorations:
        if not self.supposed:
            return plain
        mines, safe = _where(self.supposed, True), _where(self.supposed, False)
        marks = Mark("if_mine", mines), Mark("if_safe", safe), Mark("clash", self.broken)
        return replace(plain, beat=Beat.plain("", *plain.marks, *marks), satisfied=self.satisfied)


def _where(answers: Mapping[Square, bool], wanted: bool) -> tuple[Square, ...]:
    return tuple(square for square, answer in answers.items() if answer == wanted)
