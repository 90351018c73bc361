"""What two overlapping numbers prove, and the names that players give to the shapes."""

from collections.abc import Iterable, Mapping, Sequence

from minewise.base.jobs import Job
from minewise.solver.view import Cell, Cells, Clue, View
from minewise.solver.work import Work


def by_cell(clues: Iterable[Clue]) -> dict[Cell, list[Clue]]:
    touching: dict[Cell, list[Clue]] = {}
    for clue in clues:
        for cell in clue.cells:
            touching.setdefault(cell, []).append(clue)
    return touching


def overlaps(clues: Sequence[Clue], work: Work) -> Job[list[tuple[Clue, Clue]]]:
    """Pairs (small, large) where large needs all of small's mines and all of its own other squares.

    Then small's other squares are safe and large's are mines. Two numbers can prove nothing else.
    """
    found = []
    earlier: dict[Cell, list[Clue]] = {}
    for clue in clues:
        met: dict[Cell, Clue] = {}
        for cell in clue.cells:
            others = earlier.setdefault(cell, [])
            for other in others:
                met[other.at] = other
            others.append(clue)
        for at in sorted(met):
            other = met[at]
            if other.cells != clue.cells:
                if clue.need - other.need == len(clue.cells - other.cells):
                    found.append((other, clue))
                elif other.need - clue.need == len(other.cells - clue.cells):
                    found.append((clue, other))
        if work.spend(2 + len(met)):
            yield
    return found


def name_pair(small: Clue, large: Clue, view: View) -> str:
    shared = [view.square(cell) for cell in small.cells & large.cells]
    needs = (small.need, large.need)
    apart = view.distance(small.at, large.at)
    if needs == (1, 4):
        return "1-4"
    rows, cols = ({square[axis] for square in shared} for axis in (0, 1))
    if len(shared) == 3 and len(rows) > 1 and len(cols) > 1:
        return "triangle"
    if small.need == large.need and _is_hole(large, small, view):
        return "hole"
    if apart <= 2 and needs in ((1, 1), (1, 2)):
        return f"1-{large.need}"
    return "overlap"


def _is_hole(mouth: Clue, inner: Clue, view: View) -> bool:
    """Whether one number looks at the other through a gap between the two squares that they share."""
    if len(mouth.cells) != 2 or view.distance(mouth.at, inner.at) not in (1, 4):
        return False
    gap_twice = sum(mouth.cells)
    return view.distance(*mouth.cells) == 4 and gap_twice in (2 * inner.at, mouth.at + inner.at)


def find_run(
    small: Clue, large: Clue, clues: Mapping[Cell, Clue], view: View
) -> tuple[str, tuple[Clue, ...], Cells] | None:
    """The 1-2-1 or 1-2-2-1 that starts with this 1 and 2: its name, its numbers and its mines."""
    step = large.at - small.at
    if (small.need, large.need) != (1, 2) or abs(step) not in (1, view.stride) or len(large.cells) != 3:
        return None
    third, fourth = clues.get(large.at + step), clues.get(large.at + 2 * step)
    ahead = large.cells - small.cells
    if third and third.need == 1 and len(behind := large.cells - third.cells) == 1 and behind != ahead:
        return "1-2-1", (small, large, third), ahead | behind
    if third and fourth and (third.need, fourth.need) == (2, 1) and len(third.cells) == 3:
        behind = third.cells - fourth.cells
        if len(behind) == 1 and ahead | behind == large.cells & third.cells and behind != ahead:
            return "1-2-2-1", (small, large, third, fourth), ahead | behind
    return None
