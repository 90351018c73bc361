"""What a position offers at its easiest level of reasoning. Flags are taken as right."""

from collections.abc import Iterable, Sequence, Set
from typing import NamedTuple

from minewise.base.jobs import Job
from minewise.engine.game import Game
from minewise.engine.grid import Square
from minewise.skills import PATTERNS
from minewise.solver.hints import hint_job
from minewise.solver.proofs.links import Chains, Link, alone
from minewise.solver.proofs.shapes import Shape, shape_of
from minewise.solver.view import Cell, Clue, View
from minewise.solver.work import Work


class OfferedMove(NamedTuple):
    pattern: str
    clues: frozenset[Square]
    safe: frozenset[Square]
    mines: frozenset[Square]
    reduced: bool  # The move shows only once flags are subtracted from its numbers.

    @property
    def ideas(self) -> set[str]:
        """The ideas needed to see the move. Counting a single number's own flags is not Subtracting."""
        return {self.pattern, "reduction"} if self.reduced and len(self.clues) > 1 else {self.pattern}

    def play(self, game: Game) -> None:
        for square in sorted(self.mines):
            if game.at(square) != "F":
                game.flag(*square)
        for square in sorted(self.safe):
            game.reveal(*square)


def findings_job(game: Game, ideas: Set[str] | None = None) -> Job[list[OfferedMove]]:
    """Find the easiest moves: by single numbers, or else pairs, or else named corners, or else a hint.

    With `ideas`, only what someone who has those can see.
    """
    view, work = View(game.position(), game.mines), Work()
    clues = yield from view.clues(work)
    chains = Chains(clues, work)

    def seen(found: list[OfferedMove]) -> list[OfferedMove]:
        return [finding for finding in found if ideas is None or finding.ideas <= ideas]

    def any_in(*tiers: int) -> bool:
        return ideas is None or any(PATTERNS[idea].tier in tiers for idea in ideas if idea in PATTERNS)

    found = seen(_named(filter(None, map(alone, clues)), clues, view))
    if not found and any_in(1):
        found = seen(_named((yield from chains.longer()), clues, view))
        if not found and any_in(2):
            found = seen(_named((yield from chains.longer()), clues, view))
    if found or not any_in(3, 4, 5) or not (hint := (yield from hint_job(game.position(), game.mines))):
        return found
    used = [clue for clue in clues if view.square(clue.at) in hint.clues]
    proved = [view.cell(hint.square)]
    safe, mines = (proved, []) if hint.action == "reveal" else ([], proved)
    return seen([_finding(hint.pattern, used, safe, mines, view)])


def _named(links: Iterable[Link], clues: Sequence[Clue], view: View) -> list[OfferedMove]:
    by_place = {clue.at: clue for clue in clues}
    shapes: list[tuple[Shape, Link]] = [
        (shape_of(link, by_place, view), link) for link in links if link.decides
    ]
    found = []
    for shape, link in shapes:
        if shape.mines:  # A run along a wall fills all its numbers.
            safe = {cell for clue in shape.clues for cell in clue.cells}.difference(shape.mines)
            found.append(_finding(shape.pattern, shape.clues, safe, shape.mines, view))
        elif shape.pattern != "chain":
            safe, mines = (set(link.rest), set()) if link.at_most else (set(), set(link.rest))
            found.append(_finding(shape.pattern, link.clues(), safe, mines, view))
    return found


def _finding(
    pattern: str, clues: Sequence[Clue], safe: Iterable[Cell], mines: Iterable[Cell], view: View
) -> OfferedMove:
    def squares(cells: Iterable[Cell]) -> frozenset[Square]:
        return frozenset(map(view.square, cells))

    reduced = any(clue.need != int(view.text[clue.at]) for clue in clues)
    return OfferedMove(pattern, squares(clue.at for clue in clues), squares(safe), squares(mines), reduced)
