"""The board in words, for a player who cannot see it."""

from minewise.base.i18n import tr, tr_n, translatable
from minewise.engine.game import Game, Step
from minewise.engine.grid import Square, around, square_name

_STATES = {
    ".": translatable("covered"),
    "F": translatable("flag"),
    "?": translatable("question mark"),
    "*": translatable("mine"),
    "0": translatable("empty"),
}
_NAMED_OPENINGS = 8


def describe_state(character: str) -> str:
    return tr(_STATES[character]) if character in _STATES else character


def describe_square(game: Game, square: Square) -> str:
    return f"{square_name(square)}, {describe_state(game.at(square))}"


def describe_neighbours(game: Game, square: Square) -> str:
    """Describe a square's neighbours, grouped by what they show, with the covered ones first."""
    groups: dict[str, list[str]] = {}
    for other in around(square, game.rows, game.cols):
        groups.setdefault(game.at(other), []).append(square_name(other))
    order = sorted(groups, key=".?F*123456780".index)
    parts = "; ".join(f"{describe_state(state)}: {', '.join(groups[state])}" for state in order)
    return tr("Around {square}. {neighbours}.", square=describe_square(game, square), neighbours=parts)


def describe_step(game: Game, step: Step) -> str:
    if step.exploded:
        return tr("A mine at {square}.", square=square_name(divmod(step.exploded[0], game.cols)))
    if step.move.flagging:
        return f"{describe_square(game, step.move.square)}. {describe_counter(game)}"
    if len(step.indexes) <= _NAMED_OPENINGS:
        return ". ".join(describe_square(game, divmod(index, game.cols)) for index in step.indexes) + "."
    opened = tr("{n} squares revealed.", n=len(step.indexes))
    return f"{describe_square(game, step.move.square)}. {opened}"


def describe_counter(game: Game) -> str:
    return tr_n("{n} mine left.", "{n} mines left.", 0 if game.status == "won" else game.mines_left)


def describe_board(game: Game) -> str:
    covered = game.cells.count(b".") + game.cells.count(b"?")
    size = tr("A board of {rows} rows and {cols} columns.", rows=game.rows, cols=game.cols)
    left = tr_n("{n} square is covered.", "{n} squares are covered.", covered)
    return f"{size} {left} {describe_counter(game)}"


def next_number(game: Game, start: Square, backwards: bool = False) -> Square | None:
    """The next number, in reading order, that still touches a covered square."""
    count, here = len(game.cells), start[0] * game.cols + start[1]
    for offset in range(1, count + 1):
        index = (here - offset if backwards else here + offset) % count
        if game.cells[index] in b"12345678":
            square = divmod(index, game.cols)
            if any(game.at(other) in ".?" for other in around(square, game.rows, game.cols)):
                return square
    return None
