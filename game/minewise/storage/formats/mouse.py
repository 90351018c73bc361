"""Other programs record the mouse. This plays their button events into our moves."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from minewise.base.errors import InputError
from minewise.base.i18n import tr
from minewise.base.jobs import Job
from minewise.engine.game import Game
from minewise.engine.grid import Grid, Square, around
from minewise.engine.moves import Kind, Move
from minewise.session.replay import Replay, TimedMove
from minewise.storage.formats.imported import plain

MAX_EVENTS = 100_000
_EVENTS_A_SLICE = 100


class MouseEvent(NamedTuple):
    ms: int
    code: str
    row: int
    col: int


@dataclass
class _Buttons:
    marks: bool
    left: bool = False
    right: bool = False
    middle: bool = False
    shifted: bool = False
    spent: bool = False  # The held left button has had its chord, so letting it go reveals nothing.

    def take(self, code: str) -> Kind | None:
        """Follow one event, and return the kind of move that it makes."""
        held = {"l": self.left, "r": self.right, "m": self.middle}
        if code in held:
            code += "r" if held[code] else "c"
        kind: Kind | None = None
        match code:
            case "lc" | "sc":
                self.left, self.spent, self.shifted = True, False, code == "sc"
            case "rc":
                kind = None if self.left else "cycle" if self.marks else "flag"
                self.right = True
            case "cc":
                self.left = self.right = True
            case "lr":
                if self.left:
                    kind = "chord" if self.right or self.shifted else None if self.spent else "reveal"
                self.left = self.spent = self.shifted = False
            case "rr":
                if self.left and self.right:
                    kind, self.spent = "chord", True
                self.right = False
            case "mc":
                self.middle = True
            case "mr":
                kind, self.middle = "chord", False
            case "pf":
                kind = "flag"
            case "mt":
                self.marks = not self.marks
        return kind


def check_count(events: int) -> None:
    if events > MAX_EVENTS:
        raise InputError(tr("it has more than the limit of {limit} button events", limit=MAX_EVENTS))


def replay_job(
    layout: Grid, events: Sequence[MouseEvent], player: str, marks: bool
) -> Job[tuple[Replay, Game]]:
    """The replay, and the game as it stands after the last move."""
    game, buttons = Game.from_layout(layout), _Buttons(marks)
    moves: list[TimedMove] = []
    start, elapsed = None, 0
    for count, (ms, code, row, col) in enumerate(events):
        if count % _EVENTS_A_SLICE == 0:
            yield
        kind = buttons.take(code)
        if kind is None or not (0 <= row < game.rows and 0 <= col < game.cols):
            continue
        for move in _moves(game, kind, (row, col)):
            if game.play(move):
                if start is None and move.kind == "reveal":
                    start = ms
                elapsed = 0 if start is None else max(elapsed, ms - start)
                moves.append(TimedMove(elapsed, move))
        if game.finished:
            break
    return Replay(tuple(layout), tuple(moves), plain(player)), game


def _moves(game: Game, kind: Kind, square: Square) -> Iterator[Move]:
    if kind == "chord" and game.at(square) == "0":
        # Elsewhere this opens squares that were flagged during the flood. Our chord does not.
        yield from (Move("reveal", *other) for other in around(square, game.rows, game.cols))
    else:
        yield Move(kind, *square)
