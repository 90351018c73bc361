"""The way to the next safe square. Mines matter only where they lie on that way."""

from collections.abc import Iterable

from minewise.base.jobs import Job
from minewise.solver.certainty import decide_all
from minewise.solver.proofs.hard import Proof
from minewise.solver.proofs.links import COUNTER, Link, join
from minewise.solver.proofs.search import easiest_proof, hardest, proof_about
from minewise.solver.proofs.shapes import Shape
from minewise.solver.proofs.steps import numbers_in, outcome
from minewise.solver.view import Cell, Clue, View, cells_of

MOST_DETOURS = 6  # After patterns have found this many mines, a safe square is argued for directly.
MOST_FLAGS = 4  # A player who flags is led through a way of up to this many steps, one hint for each.


def proof_towards_safety(view: View, near: Cell | None) -> Job[Proof | None]:
    """The next proof on the way, or None if no square is provably safe. Raises Contradiction or TooHard."""
    starved = view.singles()[1]
    plain = view.spread(starved) & view.undecided
    ahead = view.copy()
    ahead.mines, ahead.undecided = view.mines | plain, view.undecided ^ plain
    way: list[Proof] = []

    def effort(link: Link) -> int:
        """Rank a link, easiest first. A safe square is plainest where one number sees all of another's.

        Any other pair is easier to see by its mine, but that is no use to a player who sets no flags.
        """
        return 0 if link.at_most and link.exact else 1 if link.at_most != bool(view.mines) else 2

    while not way or way[-1].mine:
        if len(way) == 1 and not (safe := (yield from _safe_cells(ahead))):
            return None
        if len(way) > MOST_DETOURS or (way and not way[-1].steps):
            target = min(safe, key=lambda cell: view.distance(cell, way[0].cell))
            return (yield from proof_about(view, target))
        proof = yield from easiest_proof(ahead.copy(), near, effort)
        if proof is None:
            return None
        way.append(proof)
        ahead.decide((), _mines_of(proof))
    way = _only_needed(way, view)
    way[:0] = _groundwork(_counted(way, view) & plain, starved, view)
    if view.mines and len(way) <= MOST_FLAGS:
        return way[0]
    last, clues = way[-1], frozenset[Cell]().union(*(proof.clues for proof in way))
    steps = tuple(step for proof in way for step in proof.steps) if last.steps else ()
    return Proof(last.cell, False, hardest([proof.shape for proof in way]), steps, clues)


def _safe_cells(view: View) -> Job[list[Cell]]:
    settled = view.copy()
    yield from decide_all(settled)
    return cells_of(view.undecided & ~settled.undecided & ~settled.mines)


def _mines_of(proof: Proof) -> list[Cell]:
    return [cell for cells, mine in map(outcome, proof.steps) if mine for cell in cells]


def _counted(way: Iterable[Proof], view: View) -> int:
    """The board of the squares that these proofs' numbers touch."""
    numbers = {at for proof in way for at in proof.clues}
    return view.undecided if COUNTER in numbers else view.spread(view.board(numbers))


def _only_needed(way: list[Proof], view: View) -> list[Proof]:
    kept = way[-1:]
    for proof in reversed(way[:-1]):
        if view.board(_mines_of(proof)) & _counted(kept, view):
            kept.insert(0, proof)
    return kept


def _groundwork(mines: int, starved: int, view: View) -> list[Proof]:
    """Proofs by single numbers of the mines on a board: few of them, and from small numbers."""
    wanted, numbers = set(cells_of(mines)), set(cells_of(starved & view.spread(mines)))
    undecided = set(cells_of(view.undecided & view.spread(view.spread(mines))))
    proofs = []
    while wanted:
        cell = min(wanted)
        links = [_all_mines(at, undecided, view) for at in view.around(cell) if at in numbers]
        link = min(links, key=lambda link: (-len(link.rest & wanted), view.text[link.clue.at]))
        wanted -= link.rest
        proofs.append(Proof(cell, True, Shape("all-mines"), (link,), frozenset(numbers_in([link]))))
    return proofs


def _all_mines(at: Cell, undecided: set[Cell], view: View) -> Link:
    cells = frozenset(undecided.intersection(view.around(at)))
    return join(Clue(at, len(cells), cells), False)
