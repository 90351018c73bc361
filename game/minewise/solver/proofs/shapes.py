"""The names that players give to shapes. Numbers count by what they still need, so reductions match too."""

from collections.abc import Mapping
from typing import NamedTuple

from minewise.solver.proofs.links import COUNTER, Link
from minewise.solver.view import Cell, Clue, View


class Shape(NamedTuple):
    pattern: str
    clues: tuple[Clue, ...] = ()
    mines: tuple[Cell, ...] = ()  # For a run along a wall, all that it decides.
    safe: tuple[Cell, ...] = ()


def shape_of(link: Link, clues: Mapping[Cell, Clue], view: View) -> Shape:
    """`clues` are all the numbers as they stand when the link is taken."""
    own = link.clues()
    if COUNTER in link.used:
        return Shape("count")
    if len(own) == 1:
        return Shape("all-safe" if link.at_most else "all-mines")
    if len(own) == 2:
        small, large = own[::-1] if link.at_most else own
        return _run(small, large, clues, view) or Shape(_pair(small, large, view), (small, large))
    return _corner(link, view) or Shape("chain")


def _pair(small: Clue, large: Clue, view: View) -> str:
    """`large` has at least the mines of `small`, whose other squares are safe."""
    shared = [view.square(cell) for cell in small.cells & large.cells]
    needs = (small.need, large.need)
    if needs == (1, 4):
        return "1-4"
    rows, cols = ({square[axis] for square in shared} for axis in (0, 1))
    if len(shared) == 3 and len(rows) > 1 and len(cols) > 1:
        return "triangle"
    if small.need == large.need and _is_hole(large, small, view):
        return "hole"
    if view.distance(small.at, large.at) <= 2 and needs in ((1, 1), (1, 2)):
        return f"1-{large.need}"
    return "overlap"


def _is_hole(mouth: Clue, inner: Clue, view: View) -> bool:
    """Whether one number looks at the other through a gap between the two squares that they share."""
    if len(mouth.cells) != 2 or view.distance(mouth.at, inner.at) not in (1, 4):
        return False
    gap_twice = sum(mouth.cells)
    return view.distance(*mouth.cells) == 4 and gap_twice in (2 * inner.at, mouth.at + inner.at)


def _run(one: Clue, two: Clue, clues: Mapping[Cell, Clue], view: View) -> Shape | None:
    """The 1-2-1 or 1-2-2-1 along a straight wall that starts with these two numbers."""
    step = two.at - one.at
    if (one.need, two.need) != (1, 2) or abs(step) not in (1, view.stride):
        return None
    across = view.stride + 1 - abs(step)

    def faces_wall(clue: Clue, side: int) -> bool:
        return clue.cells == {clue.at + side + way * step for way in (-1, 0, 1)}

    third, fourth = clues.get(two.at + step), clues.get(two.at + 2 * step)
    for side in (across, -across):
        if not third or not faces_wall(two, side):
            continue
        if third.need == 1:
            return Shape("1-2-1", (one, two, third), (one.at + side, third.at + side), (two.at + side,))
        if fourth and (third.need, fourth.need) == (2, 1) and faces_wall(third, side):
            mines, safe = (two.at + side, third.at + side), (one.at + side, fourth.at + side)
            return Shape("1-2-2-1", (one, two, third, fourth), mines, safe)
    return None


def _corner(link: Link, view: View) -> Shape | None:
    own = link.clues()
    if len(own) != 3:
        return None
    middle = link.clue if len(link.givens) == 2 else own[1]
    one, other = (clue for clue in own if clue is not middle)
    name = f"{one.need}-{middle.need}-{other.need} corner"
    turns = {abs(one.at - middle.at), abs(other.at - middle.at)} == {1, view.stride}
    tip = 3 * middle.at - one.at - other.at
    if turns and name in ("1-3-1 corner", "2-2-2 corner") and middle.cells - one.cells - other.cells == {tip}:
        return Shape(name, (one, middle, other))
    return None
