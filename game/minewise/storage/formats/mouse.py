"""Other programs record the mouse. This plays their events into our moves, and keeps the hand."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from minewise.base.errors import InputError
from minewise.base.i18n import tr
from minewise.base.jobs import Job
from minewise.engine.game import Game
from minewise.engine.grid import Square, around
from minewise.engine.moves import Kind, Move
from minewise.session.hand import BUTTON_FOR, PIXELS, Hand, Press, Spot
from minewise.session.replay import Replay, TimedMove

MAX_EVENTS = 100_000
_EVENTS_A_SLICE = 100


class MouseEvent(NamedTuple):
    ms: int
    code: str
    x: int  # At 16 pixels to a square.
    y: int


@dataclass
class _Buttons:
    marks: bool
    left: bool = False
    right: bool = False
    middle: bool = False
    shifted: bool = False
    spent: bool = False  # The held left button has had its chord, so letting it go reveals nothing.
    idle_right: bool = False  # The held right button changed nothing, so it may yet be half of a chord.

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


def check_count(button_events: int) -> None:
    if button_events > MAX_EVENTS:
        raise InputError(tr("it has more than the limit of {limit} button events", limit=MAX_EVENTS))


def replay_job(
    blank: Replay,
    events: Iterable[MouseEvent],
    marks: bool,
    left_chords: bool = False,
    start: int | None = None,
) -> Job[tuple[Replay, Game]]:
    """`blank` with its moves and hand, and the game as it stands after the last move.

    The clock starts at the first reveal, unless a `start` is given.
    """
    game, buttons = blank.start(), _Buttons(marks)
    moves: list[TimedMove] = []
    presses: list[Press] = []
    track: list[Spot] = []
    elapsed = 0
    for count, (ms, code, x, y) in enumerate(events):
        if count % _EVENTS_A_SLICE == 0:
            yield
        elapsed = 0 if start is None else max(elapsed, ms - start)
        kind = None if code == "mv" else buttons.take(code)
        if kind == "chord" and buttons.idle_right and code[0] != "m":
            presses.pop()
        buttons.idle_right &= buttons.right and kind is None
        square = (
            (y // PIXELS, x // PIXELS)
            if 0 <= y < game.rows * PIXELS and 0 <= x < game.cols * PIXELS
            else None
        )
        if square and code not in ("pf", "mt") and not (track and track[-1][1:] == (x, y)):
            track[0 if start is None else len(track) :] = [Spot(elapsed, x, y)]
        if kind is None or (kind == "chord" and not square):
            continue
        if kind == "reveal" and left_chords and square and game.at(square).isdigit():
            kind = "chord"
        made = [TimedMove(elapsed, move) for move in _moves(game, kind, square) if game.play(move)]
        moves += made
        if start is None and made and BUTTON_FOR[kind] != "right":
            start = ms
        if moves or start is not None:
            presses.append(Press(elapsed, BUTTON_FOR[kind], square, len(made)))
            buttons.idle_right = code[0] == "r" and buttons.right and not made
        if game.finished:
            break
    return replace(blank, moves=tuple(moves), hand=_hand(presses, track, moves)), game


def _hand(presses: list[Press], track: list[Spot], moves: list[TimedMove]) -> Hand:
    """A replay ends with its last move, even where the player went on looking."""
    while presses and not presses[-1].moves:
        presses.pop()
    return Hand(tuple(presses), tuple(spot for spot in track if moves and spot.ms <= moves[-1].ms))


def _moves(game: Game, kind: Kind, square: Square | None) -> Iterator[Move]:
    if square is None:
        return
    if kind == "chord" and game.at(square) == "0":
        # Elsewhere this opens squares that were flagged during the flood. Our chord does not.
        yield from (Move("reveal", *other) for other in around(square, game.rows, game.cols))
    else:
        yield Move(kind, *square)
