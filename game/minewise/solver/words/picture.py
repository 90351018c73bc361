"""A whole proof as marks on the board: reduced numbers, counted groups and ghosts."""

from collections.abc import Iterable, Sequence

from minewise.engine.grid import Square
from minewise.solver.explanation import TONES, Mark, Role
from minewise.solver.proofs.links import COUNTER, Given, Link
from minewise.solver.proofs.shapes import Shape
from minewise.solver.proofs.steps import Case, Inference, numbers_in, outcome
from minewise.solver.view import Cell, View


def reduced_label(view: View, at: Cell, need: int) -> str:
    """What a number still needs, where that differs from what it shows."""
    return str(need) if 0 < need < int(view.text[at]) else ""


def group_label(given: Given) -> str:
    source, cells, mines = given
    if source.exact and cells == source.rest:
        return str(mines)
    return f"≤{mines}" if source.at_most else f"≥{mines}"


class ProofPicture:
    """`earlier` are the steps taken before those drawn. Their results show beside the numbers ringed."""

    def __init__(self, view: View, earlier: Sequence[Inference] = ()) -> None:
        self._view = view
        self._earlier = {cell: mine for cells, mine in map(outcome, earlier) for cell in cells}
        self._clues: dict[Cell, Mark] = {}
        self._squares: dict[Cell, tuple[Role, str]] = {}
        self._others: list[Mark] = []
        self._counter = False

    def tone_of(self, at: Cell) -> int:
        return self._clues[at].tone

    def unused_tone(self) -> int:
        """Once all are in use, they come round again."""
        used = {mark.tone for mark in self._clues.values()}
        return len(used) if len(used) < TONES else len(self._clues) % TONES

    def ring(self, at: Cell, tone: int, need: int = 0) -> None:
        """A number keeps the tone, and the reduction, that it is given first."""
        if at == COUNTER:
            self._counter = True
            return
        mark = self._clues.get(at) or Mark("clue", (self._view.square(at),), tone)
        self._clues[at] = mark._replace(label=mark.label or reduced_label(self._view, at, need))

    def settle(self, cells: Iterable[Cell], mine: bool) -> None:
        self._squares.update(dict.fromkeys(cells, ("mine" if mine else "safe", "")))

    def spotlight(self, cell: Cell) -> None:
        self._others.append(Mark("look", (self._view.square(cell),)))

    def link(self, link: Link) -> None:
        """Its numbers, each with the group that it counts for the next, and what it decides."""
        self._groups(link)
        for source, cells, _ in link.givens:
            if not source.at_most:  # "At least" is plain only beside the mines that fill the other squares.
                self.settle(source.rest - cells, True)
        self.settle(*outcome(link))

    def run(self, shape: Shape) -> None:
        """Along a wall, the two mines fill every number."""
        for clue in shape.clues:
            self.ring(clue.at, 0, clue.need)
            self.settle(clue.cells.difference(shape.mines), False)
        self.settle(shape.mines, True)

    def case(self, case: Case) -> None:
        """The supposition and what it forces, turn by turn, up to the number that it breaks."""
        *forced, broken = case.steps
        assert isinstance(broken, Link)
        self.spotlight(case.cell)
        self._squares[case.cell] = ("if_mine" if case.mine else "if_safe", "?")
        for turn, step in enumerate(forced, 1):
            later = numbers_in(case.steps[turn:])
            counted = {cell for at in later - {COUNTER} for cell in self._view.around(at)}
            cells, mine = outcome(step)
            for cell in cells if COUNTER in later else cells & counted:
                self._squares[cell] = ("if_mine" if mine else "if_safe", str(turn))
        self.ring(broken.clue.at, 1)
        if broken.clue.at != COUNTER:
            self._others.append(Mark("clash", (self._view.square(broken.clue.at),)))
        for at in sorted(numbers_in(case.steps) - {broken.clue.at}):
            self.ring(at, 0, 0 if at == COUNTER else self._need(at))
        self._groups(broken, rings=False)

    def marks(self) -> list[Mark]:
        view = self._view
        beside = {cell for at in self._clues for cell in view.around(at)}
        squares: dict[Cell, tuple[Role, str]] = {
            cell: ("lit", "") for cell in beside if view.text[cell] in ".?"
        }
        squares |= {
            cell: ("known" if mine else "safe", "")
            for cell, mine in self._earlier.items()
            if self._counter or cell in beside
        }
        squares |= {cell: ("known", "") for cell in beside if view.text[cell] in "F*"} | self._squares
        alike: dict[tuple[Role, str], list[Square]] = {}
        for cell in sorted(squares):
            alike.setdefault(squares[cell], []).append(view.square(cell))
        settled = [Mark(role, tuple(own), label=label) for (role, label), own in alike.items()]
        return [*self._clues.values(), *self._others, *settled]

    def _need(self, at: Cell) -> int:
        view = self._view
        mines = sum(view.text[cell] in "F*" or self._earlier.get(cell, False) for cell in view.around(at))
        return int(view.text[at]) - mines

    def _groups(self, link: Link, rings: bool = True) -> None:
        for given in link.givens:
            self._groups(given.source, rings)
            squares = tuple(map(self._view.square, sorted(given.cells)))
            self._others.append(
                Mark("group", squares, self.tone_of(given.source.clue.at), group_label(given))
            )
        if rings:
            self.ring(link.clue.at, self.unused_tone(), link.clue.need)
