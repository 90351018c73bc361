"""What a gesture means: the move that is made, and the squares drawn pressed before it."""

from typing import Literal, NamedTuple, Protocol

from minewise.engine.game import Game
from minewise.engine.grid import Square, around
from minewise.engine.moves import Move

# "press" is a plain click or tap, which does what the mode bar says. "hold" is a long press.
Gesture = Literal["press", "hold", "reveal", "flag", "chord"]
Mode = Literal["reveal", "flag", "chord", "peek"]


class Click(NamedTuple):
    """A gesture on a square, made by mouse, finger or key."""

    gesture: Gesture
    square: Square
    mode: Mode = "reveal"


class Peek(NamedTuple):
    square: Square


class Options(Protocol):
    @property
    def area_open(self) -> bool: ...
    @property
    def marks(self) -> bool: ...
    @property
    def hold_reveals(self) -> bool: ...


def interpret(click: Click, game: Game, options: Options, quick_flags: bool = False) -> Move | Peek:
    """Return the move that a click asks for, even where that move would change nothing."""
    gesture, square, mode = click
    on_number = game.at(square).isdigit()
    if gesture == "hold" and on_number:  # A number cannot be flagged, so this is only a slow tap.
        gesture = "press"
    tool = mode if gesture == "press" else gesture
    if gesture == "hold":
        tool = "reveal" if mode == "flag" and options.hold_reveals else "flag"
    plain = gesture == "press" or tool == "reveal"
    if plain and mode == "peek":
        return Peek(square)
    if quick_flags and (plain or tool == "chord") and game.quick_flags(square):
        return Move("quick", *square)
    if tool == "chord" or (plain and options.area_open and game.at(square) in "12345678"):
        return Move("chord", *square)
    if tool == "flag":
        return Move("cycle" if options.marks else "flag", *square)
    return Move("reveal", *square)


def preview(meaning: Move | Peek, game: Game) -> list[Square]:
    """The covers that sink while the gesture is held."""
    if isinstance(meaning, Peek) or meaning.flagging or game.finished:
        return []
    beside = around(meaning.square, game.rows, game.cols) if meaning.kind == "chord" else ()
    return [square for square in (meaning.square, *beside) if game.at(square) in ".?"]
