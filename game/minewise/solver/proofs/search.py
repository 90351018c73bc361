"""The easiest proof on the board, and the easiest proof about one square."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from minewise.base.jobs import Job
from minewise.skills import PATTERNS
from minewise.solver.certainty import check, forced_by_all, forced_by_numbers, within_reach
from minewise.solver.errors import TooHard
from minewise.solver.proofs.hard import ARGUMENT_LIMIT, Proof, hard_proof
from minewise.solver.proofs.links import COUNTER, Chains, Link, alone, connected
from minewise.solver.proofs.minimal import assuming, clash, clashing_core
from minewise.solver.proofs.shapes import Shape, shape_of
from minewise.solver.proofs.steps import Case, Facts, Inference, follow, numbers_in, outcome, trim
from minewise.solver.view import Cell, Cells, Clue, View, cells_of
from minewise.solver.work import Work

LONGEST_CHAIN = 5
CHECK_LIMIT = 1_000_000  # This much work goes on seeking a contradiction once an easy proof is in hand.


class _Option(NamedTuple):
    rank: tuple[int, ...]
    cell: Cell
    link: Link
    shape: Shape
    others: list[Link]  # The same numbers also prove these links.


def counter_of(view: View) -> Clue:
    return Clue(COUNTER, view.mines_left, frozenset(cells_of(view.undecided)))


def easiest_proof(
    view: View, near: Cell | None, effort: Callable[[Link], int] | None = None
) -> Job[Proof | None]:
    """The easiest proof, or None exactly when no square is certain. Raises Contradiction or TooHard.

    Among the proofs by one or two numbers, only those of the least `effort` are considered.
    """
    work = Work()
    clues = yield from view.clues(work)
    links = []
    for clue in clues:
        if link := alone(clue):
            links.append(link)
        if work.spend(3 if link else 1):
            yield
    links = links or (yield from Chains(clues, work).longer())
    if not links:
        return (yield from _beyond_pairs(view, clues, near, work))
    with suppress(TooHard):
        yield from check(view.copy(), Work(CHECK_LIMIT))
    if effort:
        least = min(map(effort, links))
        links = [link for link in links if effort(link) == least]
    options = yield from _ranked(links, clues, view, near, work)
    return _direct((yield from _without_shortcut(options, view, work)))


def nearest_link(
    links: Iterable[Link], clues: Sequence[Clue], view: View, near: Cell | None, work: Work
) -> Job[Proof]:
    return _direct((yield from _ranked(links, clues, view, near, work))[0])


def _ranked(
    links: Iterable[Link], clues: Sequence[Clue], view: View, near: Cell | None, work: Work
) -> Job[list[_Option]]:
    """One option for each set of numbers: easiest first, then nearest, then the best known shape."""
    # A shape is learnt by one of the things that it proves: a corner by its tip, the others by a mine.
    by_numbers: dict[Cells, list[Link]] = {}
    for link in sorted(links, key=lambda link: (-len(link.givens), link.at_most)):
        if link.decides:
            by_numbers.setdefault(link.used, []).append(link)
    by_place = {clue.at: clue for clue in clues}
    options = []
    for link, *others in by_numbers.values():
        shape = shape_of(link, by_place, view)
        distance, cell = min((0 if near is None else view.distance(c, near), c) for c in link.rest)
        pattern = PATTERNS[shape.pattern]
        rank = (pattern.tier, distance, not shape.mines, pattern.number, cell)
        options.append(_Option(rank, cell, link, shape, others))
        if work.spend(8):
            yield
    return sorted(options, key=lambda option: option.rank)


def _without_shortcut(options: Sequence[_Option], view: View, work: Work) -> Job[_Option]:
    """Among equal options, prefer a proof in which the mine counter cannot stand in for a number."""
    first = options[0]
    reach = sum(len(clue.cells) for clue in first.link.clues())
    if reach < view.mines_left < view.undecided.bit_count() - reach:
        return first
    counter = counter_of(view)
    for option in options[:8]:
        if option.rank[:3] != first.rank[:3]:
            break
        # Only a proof with no named shape may be told from its other end.
        others = option.others if option.shape.pattern in ("overlap", "chain") else []
        for way in (option, *(option._replace(link=link, cell=min(link.rest)) for link in others)):
            clues = assuming([*way.link.clues(), counter], way.cell, way.link.at_most)
            if len((yield from clashing_core(clues, view.stride, work))) == len(clues):
                return way
    return first


def _direct(option: _Option) -> Proof:
    link = option.link
    return Proof(option.cell, not link.at_most, option.shape, (link,), link.used)


def _beyond_pairs(view: View, clues: list[Clue], near: Cell | None, work: Work) -> Job[Proof | None]:
    try:
        frontier = yield from check(view, work)
        certain = _verdicts((yield from forced_by_numbers(frontier, work)))
        if not certain:
            certain = _verdicts((yield from forced_by_all(frontier, view, work)))
            clues = [*clues, counter_of(view)]
            return (yield from hard_proof(clues, certain, view, near)) if certain else None
    except TooHard:
        if proof := (yield from _chain(clues, view, near)):
            return proof
        work = Work()
        certain = _verdicts((yield from forced_by_numbers((yield from within_reach(view, work)), work)))
        if not certain:
            raise
        return (yield from hard_proof(clues, certain, view, near))
    clues = yield from connected(clues, certain, Work())
    return (yield from _chain(clues, view, near)) or (yield from hard_proof(clues, certain, view, near))


def _verdicts(forced: tuple[list[Cell], list[Cell]]) -> dict[Cell, bool]:
    safe, mines = forced
    return dict.fromkeys(safe, False) | dict.fromkeys(mines, True)


def _chain(clues: Sequence[Clue], view: View, near: Cell | None) -> Job[Proof | None]:
    """The shortest chain that needs each of its numbers."""
    work = Work(ARGUMENT_LIMIT)
    chains = Chains(clues, work)
    with suppress(TooHard):
        for _ in range(1, LONGEST_CHAIN):
            options = yield from _ranked((yield from chains.longer()), clues, view, near, work)
            for place, option in enumerate(options):
                denied = assuming(option.link.clues(), option.cell, option.link.at_most)
                if (yield from clashing_core(denied, view.stride, work)) == option.link.used:
                    return _direct((yield from _without_shortcut(options[place:], view, work)))
    return None


def proof_about(view: View, cell: Cell) -> Job[Proof | None]:
    """A proof that may first decide other squares. Its pattern is that of its hardest step."""
    work = Work()
    settled = view.copy()
    too_hard = None
    try:
        frontier = yield from check(settled, work)
        if settled.is_undecided(cell):
            settled.decide(*(yield from forced_by_all(frontier, settled, work)))
    except TooHard as error:
        too_hard = error
    if not view.is_undecided(cell) or (settled.is_undecided(cell) and not too_hard):
        return None
    work = Work()
    clues = yield from view.clues(work)
    start = yield from Facts.of((yield from connected(clues, [cell], work)), work)
    steps = yield from follow(facts := start.copy(), cell, LONGEST_CHAIN)
    if cell not in facts.known:
        if too_hard:
            raise too_hard
        mine = settled.is_mine(cell)
        remaining = facts.numbers()
        if not (yield from clash(assuming(remaining, cell, not mine), view.stride, work)):
            start = yield from Facts.of(clues, work)
            steps = yield from follow(facts := start.copy())
            start.clues[COUNTER] = counter = counter_of(view)
            left = counter.need - sum(facts.known.values())
            remaining = [*facts.numbers(), Clue(COUNTER, left, counter.cells.difference(facts.known))]
        last = yield from hard_proof(remaining, {cell: mine}, view, None)
        if not last.steps:
            return last._replace(clues=last.clues | numbers_in(steps))
        steps += last.steps
    needed = yield from trim(steps, start, cell)
    shapes = yield from shapes_of(needed, start, view)
    shape = hardest(shapes)
    return Proof(cell, outcome(needed[-1])[1], shape, needed, frozenset(numbers_in(needed)))


def shapes_of(steps: Sequence[Inference], facts: Facts, view: View) -> Job[list[Shape]]:
    if COUNTER in numbers_in(steps):
        return [Shape("count")]
    shapes = []
    for step in steps:
        shapes.append(Shape("suppose") if isinstance(step, Case) else shape_of(step, facts.clues, view))
        facts.decide(*outcome(step))
        if facts.work.spend(facts.step_cost):
            yield
    return shapes


def hardest(shapes: Sequence[Shape]) -> Shape:
    return max(reversed(shapes), key=lambda shape: (PATTERNS[shape.pattern].tier, bool(shape.mines)))
