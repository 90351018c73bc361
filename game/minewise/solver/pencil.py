"""What if: which numbers a player's pencilled suppositions satisfy or break."""

from collections.abc import Mapping

from minewise.engine.grid import Grid, Square, around


def check_pencil(position: Grid, pencil: Mapping[Square, bool]) -> dict[Square, bool]:
    """For numbers beside a pencil mark (True for a mine): True if satisfied, False if broken.

    A number is satisfied when flags and pencilled mines match it, and broken when they exceed it
    or too few squares are left. Others are left out. A mark on a flag overrides the flag.
    """
    rows, cols = len(position), len(position[0])
    marks = {(row, col): mine for (row, col), mine in pencil.items() if position[row][col] in ".?F"}
    verdicts = {}
    for row, col in sorted({other for square in marks for other in around(square, rows, cols)}):
        if not position[row][col].isdigit():
            continue
        shown = [
            ("F" if marks[r, c] else "0") if (r, c) in marks else position[r][c]
            for r, c in around((row, col), rows, cols)
        ]
        need = int(position[row][col]) - sum(character in "F*" for character in shown)
        if need == 0:
            verdicts[row, col] = True
        elif not 0 < need <= sum(character in ".?" for character in shown):
            verdicts[row, col] = False
    return verdicts
