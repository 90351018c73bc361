"""What a player can prove. Flags are not evidence, except those that the board vouches for."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from minewise.base.jobs import Job
from minewise.engine.game import Game
from minewise.engine.grid import Setup, Square, split_rows
from minewise.engine.moves import Move
from minewise.solver.advice import known_odds_job
from minewise.solver.errors import TooHard
from minewise.solver.odds import Odds, certain_job

NUMBERS_ONLY = bytes.maketrans(b"F?", b"..")
_SAME_ODDS = 1e-9


@dataclass(frozen=True)
class Chances:
    """The solver's odds, looked up by square."""

    of: dict[Square, float]  # Each covered square maps to its chance of being a mine.
    exact: bool = True  # When the odds are not exact, only the certain squares have a chance.
    # These squares have no chance given, but are known to be uncertain.
    undecided: frozenset[Square] = frozenset()

    @classmethod
    def from_rows(cls, rows: Odds, exact: bool = True, without: Collection[Square] = ()) -> "Chances":
        of = {(r, c): own for r, row in enumerate(rows) for c, own in enumerate(row) if own is not None}
        for square in without:
            del of[square]
        return cls(of, exact)

    @property
    def safest(self) -> list[Square]:
        lowest = min(self.of.values(), default=0.0)
        return [square for square, chance in self.of.items() if chance - lowest < _SAME_ODDS]

    def at(self, chance: float) -> list[Square]:
        return [square for square, own in self.of.items() if own == chance]


@dataclass(frozen=True)
class Provable:
    safe: frozenset[Square] = frozenset()
    mines: frozenset[Square] = frozenset()

    def flags_on(self, game: Game) -> frozenset[Square]:
        """The game's flags that stand on proved mines."""
        return self.mines.intersection(squares_showing(game, "F"))

    def backs(self, move: Move, game: Game) -> bool:
        """Whether the move does something, and is provably right."""
        if move.flagging:
            return move.square in (self.safe if game.at(move.square) == "F" else self.mines)
        opened = targets(move, game)
        return bool(opened) and self.safe.issuperset(opened)


def squares_showing(game: Game, characters: str) -> Iterator[Square]:
    wanted = characters.encode()
    return (divmod(index, game.cols) for index, cell in enumerate(game.cells) if cell in wanted)


def holds_mine(game: Game, square: Square) -> bool:
    """Whether a square is a mine. Use this for dealing and for telling what happened, never for judging."""
    return bool(game.layout and game.layout[square[0]][square[1]] == "*")


def setup_of(game: Game) -> Setup:
    return Setup(game.layout or (), tuple(game.position()))


def targets(move: Move, game: Game) -> list[Square]:
    return [divmod(index, game.cols) for index in game.targets(move)]


def flagged_only(game: Game, flags: Collection[Square]) -> list[str]:
    """The game's numbers, with flags on just these squares."""
    cells = game.cells.translate(NUMBERS_ONLY)
    for row, col in flags:
        cells[row * game.cols + col] = ord("F")
    return split_rows(cells.decode(), game.cols)


def proof_job(game: Game, vouched: frozenset[Square]) -> Job[Provable]:
    if game.layout is None:  # The first reveal is always safe.
        return Provable(safe=frozenset(squares_showing(game, ".")))
    position = flagged_only(game, vouched)
    try:
        certain = yield from certain_job(position, game.mines)
    except TooHard:
        proved = Chances.from_rows((yield from known_odds_job(position, game.mines)).odds)
        return Provable(frozenset(proved.at(0)), vouched.union(proved.at(1)))
    return Provable(certain.safe, certain.mines | vouched)


def chances_job(game: Game, vouched: Collection[Square] = ()) -> Job[Chances]:
    """Work out the odds. Past the work limit, only the squares that are certain are given a chance."""
    overlay = yield from known_odds_job(flagged_only(game, vouched), game.mines)
    yield
    return Chances.from_rows(overlay.odds, overlay.complete, without=vouched)


def distance(one: Square, other: Square) -> int:
    """Return the squared distance, which is enough for ranking squares."""
    return (one[0] - other[0]) ** 2 + (one[1] - other[1]) ** 2


def nearest(squares: Iterable[Square], to: Square) -> Square:
    return min(squares, key=lambda square: (distance(square, to), square))
