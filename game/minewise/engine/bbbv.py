"""3BV, the fewest reveals that clear a board, and the openings and islands that make it up."""

from minewise.engine.game import EIGHT, MINE, ZERO, Game
from minewise.engine.grid import LAYOUT_CHARACTERS, Grid, measure, neighbours, uncovered


def bbbv(layout: Grid) -> int:
    rows, cols = measure(layout, LAYOUT_CHARACTERS, "layout")
    return len(needed_reveals(uncovered(layout), rows, cols))


def bbbv_progress(game: Game) -> tuple[int, int]:
    """How much of a game's 3BV is done, and its whole 3BV."""
    needed = needed_reveals(game.under, game.rows, game.cols)
    return sum(ZERO <= game.cells[index] <= EIGHT for index in needed), len(needed)


def needed_reveals(under: bytes, rows: int, cols: int) -> list[int]:
    """One zero of each opening, and each number that no opening reaches."""
    table = neighbours(rows, cols)
    reached: set[int] = set()
    needed = []
    for start, cell in enumerate(under):
        if cell == ZERO and start not in reached:
            needed.append(start)
            reached.add(start)
            zeros = [start]
            for zero in zeros:
                for index in table[zero]:
                    if index not in reached:
                        reached.add(index)
                        if under[index] == ZERO:
                            zeros.append(index)
    return needed + [index for index, cell in enumerate(under) if cell != MINE and index not in reached]


def islands(under: bytes, rows: int, cols: int) -> int:
    """How many connected groups are made by the numbers that touch no zero."""
    table, count = neighbours(rows, cols), 0
    apart = {index for index in needed_reveals(under, rows, cols) if under[index] != ZERO}
    while apart:
        count += 1
        island = [apart.pop()]
        for index in island:
            island += apart.intersection(table[index])
            apart.difference_update(table[index])
    return count
