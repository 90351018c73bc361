"""Random boards to look for a puzzle in. A skill's shape is planted, and the rest grows around it.

In a shape, * is a covered mine, F a mine that may get flagged, ? a covered safe square, o an open square,
and - anything. The squares marked a hold one mine between them, and so do those marked b.
"""

from minewise.engine.game import Game
from minewise.engine.grid import layout_from, turned
from minewise.engine.rng import Rng
from minewise.skills import SKILLS


def planted(
    skill: str, rows: int, cols: int, percent_mines: int, rng: Rng, *, disguised: bool = False
) -> tuple[Game, list[int]]:
    """Return a game with one opening made, and the covered squares of the skill's shape, if it has one."""
    shapes = SKILLS[skill].shapes
    drawn = rng.sample(list(shapes or "-"), 1)[0].split()
    shape = turned(_disguised(drawn, rng) if disguised and shapes else drawn, rng.below(8))
    rows, cols = max(rows, len(shape)), max(cols, len(shape[0]))
    squares = list(range(rows * cols))
    fixed = _placed(shape, rows, cols, rng)
    free = [index for index in squares if index not in fixed]
    mines = rng.sample(free, len(free) * percent_mines // 100)
    mines += [index for index, symbol in fixed.items() if symbol in "*F"]
    for letter in "ab":
        group = [index for index, symbol in fixed.items() if symbol == letter]
        mines += rng.sample(group, min(1, len(group)))
    game = Game.from_layout(layout_from(mines, rows, cols))
    for index in (index for index, symbol in fixed.items() if symbol == "o"):
        game.reveal(*divmod(index, cols))
    zeros = [index for index in squares if game.under[index] == ord("0")]
    for index in rng.sample(zeros, min(1, len(zeros))):
        game.reveal(*divmod(index, cols))
    return game, [index for index, symbol in fixed.items() if symbol not in "oF"]


def _disguised(shape: list[str], rng: Rng) -> list[str]:
    """Put a mine behind the shape's numbers, and open squares behind that to show the mine."""
    *front, back = shape
    spots = [col for col, symbol in enumerate(back) if symbol == "o"]
    if not spots or "F" in "".join(shape):
        return shape
    (col,) = rng.sample(spots, 1)
    return [*front, back[:col] + "F" + back[col + 1 :], "o" * len(back)]


def _placed(shape: tuple[str, ...], rows: int, cols: int, rng: Rng) -> dict[int, str]:
    top, left = rng.below(rows - len(shape) + 1), rng.below(cols - len(shape[0]) + 1)
    return {
        (top + row) * cols + left + col: symbol
        for row, line in enumerate(shape)
        for col, symbol in enumerate(line)
        if symbol != "-"
    }
