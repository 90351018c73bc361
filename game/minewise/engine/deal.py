"""Laying the mines of an ordinary board. A board number must give the same mines in every release."""

from minewise.engine.grid import Grid, Square, around, index_of, layout_from
from minewise.engine.levels import NumberedBoard
from minewise.engine.rng import Rng


def kept_clear(board: NumberedBoard, opening: Square) -> set[int]:
    """Return the squares kept free of mines: the opening, and its neighbours if Opening Move can apply."""
    level = board.level
    square = {index_of(opening, level.rows, level.cols)}
    area = square | {row * level.cols + col for row, col in around(opening, level.rows, level.cols)}
    return area if board.opening_move and level.mines <= level.rows * level.cols - len(area) else square


def deal_ordinary(board: NumberedBoard, opening: Square) -> list[str]:
    level = board.level
    clear = kept_clear(board, opening)
    allowed = [index for index in range(level.rows * level.cols) if index not in clear]
    rng = Rng(level.rows, level.cols, level.mines, board.number, *opening)
    return layout_from(rng.sample(allowed, level.mines), level.rows, level.cols)


def deal_in_view(board: NumberedBoard, opening: Square | None = None) -> list[str]:
    """Lay Learning Mode's mines, which show before any reveal. A mine under the opening moves away."""
    level = board.level
    rng = Rng(level.rows, level.cols, level.mines, board.number)
    *mines, spare = rng.sample(list(range(level.rows * level.cols)), level.mines + 1)
    first = None if opening is None else index_of(opening, level.rows, level.cols)
    return layout_from((spare if mine == first else mine for mine in mines), level.rows, level.cols)


def clear_of(layout: Grid, opening: Square, number: int) -> list[str]:
    """Return the layout, with any mine under the opening moved to a square that the board number picks."""
    rows, cols, cells = len(layout), len(layout[0]), "".join(layout)
    (spare,) = Rng(number).sample([index for index, cell in enumerate(cells) if cell == "."], 1)
    first = index_of(opening, rows, cols)
    mines = (index for index, cell in enumerate(cells) if cell == "*")
    return layout_from((spare if mine == first else mine for mine in mines), rows, cols)
