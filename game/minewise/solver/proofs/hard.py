"""Proofs that need a supposition or the counter, and the reason why a position fits no layout."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from heapq import nsmallest
from typing import NamedTuple

from minewise.base.jobs import Job
from minewise.solver.errors import TooHard
from minewise.solver.proofs.links import COUNTER, by_cell, connected
from minewise.solver.proofs.minimal import assuming, clash, clashing_core
from minewise.solver.proofs.packing import count_links
from minewise.solver.proofs.shapes import Shape
from minewise.solver.proofs.steps import (
    Facts,
    Inference,
    ends_broken,
    follow,
    full_case,
    length,
    numbers_in,
    refute,
    short_case,
    trim,
)
from minewise.solver.view import Cell, Cells, Clue, View
from minewise.solver.work import Work

SHORT = 6  # An argument of this many beats is as good as any.
LONGEST = 150  # Nobody would read more beats than this.
TRIED = 8  # This many squares are tried in search of a short argument.
ARGUMENT_LIMIT = 1_500_000


class Proof(NamedTuple):
    cell: Cell
    mine: bool
    shape: Shape
    steps: tuple[Inference, ...]  # There are no steps if the argument is too long to show.
    clues: Cells


def hard_proof(
    clues: Sequence[Clue], certain: Mapping[Cell, bool], view: View, near: Cell | None
) -> Job[Proof]:
    """A proof of one of the certain squares. The counter is among the clues only if they need it."""
    work = Work()

    def nearness(cell: Cell) -> tuple[int, Cell]:
        return 0 if near is None else view.distance(cell, near), cell

    facts = yield from Facts.of(clues, work)
    counter = facts.clues.get(COUNTER)
    leads: list[tuple[int, Cell, set[Cell]]] = []
    if counter:
        for link in (yield from count_links(facts.numbers(), counter, work)):
            if cells := link.rest & certain.keys():
                leads.append((0, min(cells, key=nearness), set(link.used)))
    if not leads:
        # Squares that touch the same numbers have the same proof.
        touching = yield from by_cell(facts.numbers(), work)
        kinds = {tuple(touching.get(cell, ())): cell for cell in nsmallest(200, certain, nearness)[::-1]}
        for cell in nsmallest(TRIED, kinds.values(), nearness):
            case = yield from short_case(facts, cell, not certain[cell])
            leads.append(
                (length([case]), cell, numbers_in([case])) if case else (LONGEST, cell, {*facts.clues})
            )
            if leads[-1][0] <= SHORT:
                break
    proofs = []
    for _, cell, used in sorted(leads, key=lambda lead: (lead[0], nearness(lead[1])))[:3]:
        own = [clue for clue in clues if clue.at in used]
        proofs.append(proof := (yield from _prove(own, cell, certain[cell], view)))
        if not proof.steps or length(proof.steps) <= 2 * SHORT:
            break
    return min(proofs, key=lambda proof: length(proof.steps) or LONGEST + 1)


def _prove(clues: Sequence[Clue], cell: Cell, mine: bool, view: View) -> Job[Proof]:
    """Prove a cell from a minimal set of the clues, so that the argument needs every clue that it uses."""
    shape = Shape("count" if any(clue.at == COUNTER for clue in clues) else "suppose")
    clues = sorted(clues, key=lambda clue: view.distance(clue.at, cell))
    proof = Proof(cell, mine, shape, (), frozenset(clue.at for clue in clues))
    with suppress(TooHard):
        core = yield from clashing_core(assuming(clues, cell, not mine), view.stride, Work())
        proof = proof._replace(clues=frozenset(core))
        start = yield from Facts.of([clue for clue in clues if clue.at in core], Work(ARGUMENT_LIMIT))
        steps = yield from follow(facts := start.copy(), cell)
        if cell not in facts.known:
            steps.append((yield from full_case(facts, cell, not mine)))
        needed = yield from trim(steps, start, cell)
        if length(needed) <= LONGEST:
            return proof._replace(steps=needed)
    return proof


def why_not(
    clues: Sequence[Clue], counter: Clue, stride: int
) -> Job[tuple[set[Cell], tuple[Inference, ...]]]:
    """Return the fewest clues that clash, and the steps that show it if there are not too many."""
    work = Work()
    facts = yield from Facts.of(clues, work)
    steps = yield from follow(facts.copy())
    if ends_broken(steps):
        used = numbers_in((yield from trim(steps, facts)))
        clues = [clue for clue in clues if clue.at in used]
    elif (yield from clash(clues, stride, work)):
        clues = yield from connected(clues, [cell for clue in clues for cell in clue.cells], work)
    else:
        clues = [*clues, counter]
    core = yield from clashing_core(clues, stride, work)
    with suppress(TooHard):
        facts = yield from Facts.of([clue for clue in clues if clue.at in core], Work(ARGUMENT_LIMIT))
        needed = yield from trim((yield from refute(facts.copy())), facts)
        if length(needed) <= LONGEST:
            return core, needed
    return core, ()
