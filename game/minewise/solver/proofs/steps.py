"""Arguments of several steps: following links forward, supposing, and cutting what is not needed."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from typing import NamedTuple

from minewise.base.jobs import Job
from minewise.solver.proofs.links import COUNTER, Chains, Link, alone, by_cell, join
from minewise.solver.proofs.packing import count_links
from minewise.solver.view import Cell, Cells, Clue
from minewise.solver.work import Work

POLISHED = 30  # An argument of up to this many steps is tried without each of them.


class Case(NamedTuple):
    """A supposition about one square, and the steps to the number that it breaks."""

    cell: Cell
    mine: bool
    steps: "tuple[Inference, ...]"


Inference = Link | Case


def outcome(step: Inference) -> tuple[Cells, bool]:
    """The squares that a step decides, and whether they are mines."""
    if isinstance(step, Case):
        return frozenset([step.cell]), not step.mine
    return (step.rest if step.decides else frozenset()), not step.at_most


def numbers_in(steps: Iterable[Inference]) -> set[Cell]:
    return {at for step in steps for at in (numbers_in(step.steps) if isinstance(step, Case) else step.used)}


def length(steps: Iterable[Inference]) -> int:
    """About how many beats the steps take."""
    return sum(2 + length(step.steps) if isinstance(step, Case) else len(step.used) for step in steps)


def ends_broken(steps: Sequence[Inference]) -> bool:
    return bool(steps) and isinstance(steps[-1], Link) and steps[-1].broken


class Facts:
    """Some clues, perhaps with the counter, and the squares decided so far."""

    def __init__(self, clues: dict[Cell, Clue], touching: dict[Cell, list[Clue]], work: Work) -> None:
        self.clues, self.work = clues, work
        self.known: dict[Cell, bool] = {}
        self._touching = touching

    @staticmethod
    def of(clues: Sequence[Clue], work: Work) -> "Job[Facts]":
        touching = yield from by_cell([clue for clue in clues if clue.at != COUNTER], work)
        return Facts({clue.at: clue for clue in clues}, touching, work)

    def copy(self) -> "Facts":
        twin = copy(self)
        twin.clues, twin.known = self.clues.copy(), self.known.copy()
        return twin

    def supposing(self, cell: Cell, mine: bool) -> "Facts":
        twin = self.copy()
        twin.decide(frozenset([cell]), mine)
        return twin

    def decide(self, cells: Cells, mine: bool) -> list[Cell]:
        """Decide some cells, and return the numbers that this changes."""
        self.known.update(dict.fromkeys(cells, mine))
        changed = sorted({clue.at for cell in cells for clue in self._touching.get(cell, ())})
        for at in [*changed, COUNTER] if COUNTER in self.clues else changed:
            _, need, before = self.clues[at]
            after = before - cells
            self.clues[at] = Clue(at, need - mine * (len(before) - len(after)), after)
        return changed

    @property
    def step_cost(self) -> int:
        return 12 + (len(self.clues[COUNTER].cells) // 30 if COUNTER in self.clues else 0)

    def numbers(self) -> list[Clue]:
        """The numbers on the board that still touch an undecided square."""
        return [clue for clue in self.clues.values() if clue.cells and clue.at != COUNTER]


def follow(
    facts: Facts, goal: Cell | None = None, longest: int = 2, admits: Callable[[Link], bool] | None = None
) -> Job[list[Inference]]:
    """Take the easiest links until the goal is decided, a number breaks or no link is left.

    `admits` picks among the links of more than one number.
    """
    steps: list[Inference] = []
    waiting = deque(at for at in facts.clues if at != COUNTER)
    while True:
        while waiting:
            if link := alone(facts.clues[waiting.popleft()]):
                steps.append(link)
                if link.broken:
                    return steps
                changed = facts.decide(*outcome(link))
                if goal in facts.known:
                    return steps
                # A number that has just broken ends the argument, so it goes first.
                for at in changed:
                    _, need, cells = facts.clues[at]
                    (waiting.append if 0 <= need <= len(cells) else waiting.appendleft)(at)
            if facts.work.spend(facts.step_cost if link else 1):
                yield
        links = yield from _next_links(facts, longest, admits)
        if not links:
            return steps
        if last := [link for link in links if link.broken or goal in link.rest]:
            steps.append(link := min(last, key=lambda link: len(link.used)))
            facts.decide(*outcome(link))
            return steps
        for link in links:
            if all(facts.clues[clue.at] == clue for clue in link.clues()):
                steps.append(link)
                waiting += facts.decide(*outcome(link))
            if facts.work.spend(facts.step_cost):
                yield


def _next_links(facts: Facts, longest: int, admits: Callable[[Link], bool] | None) -> Job[list[Link]]:
    numbers = facts.numbers()
    chains = Chains(numbers, facts.work)
    links: list[Link] = []
    for _ in range(1, longest):
        if links := list(filter(admits, (yield from chains.longer()))):
            break
    if COUNTER in facts.clues:
        links += yield from count_links(numbers, facts.clues[COUNTER], facts.work)
    return links


def refute(facts: Facts) -> Job[list[Inference]]:
    """The steps that break a number, for facts that no layout fits."""
    steps = yield from follow(facts)
    while not ends_broken(steps):
        steps.append(case := (yield from _next_case(facts)))
        facts.decide(*outcome(case))
        steps += yield from follow(facts)
    return steps


def _next_case(facts: Facts) -> Job[Case]:
    """The supposition, among the busiest squares, that fails soonest."""
    busiest = Counter(cell for clue in facts.numbers() for cell in sorted(clue.cells)).most_common(6)
    cases = []
    for cell, _ in busiest:
        for mine in (True, False):
            if case := (yield from short_case(facts, cell, mine)):
                cases.append(case)
    if cases:
        return min(cases, key=lambda case: length(case.steps))
    return (yield from full_case(facts, busiest[0][0], True))


def short_case(facts: Facts, cell: Cell, mine: bool) -> Job[Case | None]:
    """A supposition that fails with no second one inside it."""
    supposed = facts.supposing(cell, mine)
    steps = yield from follow(supposed.copy())
    return Case(cell, mine, (yield from trim(steps, supposed))) if ends_broken(steps) else None


def full_case(facts: Facts, cell: Cell, mine: bool) -> Job[Case]:
    """A supposition that is known to fail."""
    supposed = facts.supposing(cell, mine)
    steps = yield from refute(supposed.copy())
    return Case(cell, mine, (yield from trim(steps, supposed)))


def trim(steps: Sequence[Inference], facts: Facts, goal: Cell | None = None) -> Job[tuple[Inference, ...]]:
    """Keep only the steps that lead from the facts to the goal or, without one, to the broken number."""
    kept: list[Inference] = []
    touched: set[Cell] = set()
    for step in reversed(steps):
        if not kept or not touched.isdisjoint(outcome(step)[0]):
            kept.append(step)
            touched.update(*(facts.clues[at].cells for at in numbers_in([step])))
        if facts.work.spend(facts.step_cost // 3):
            yield
    kept.reverse()
    place = len(kept) - 1 if len(kept) <= POLISHED else 0
    while place := min(place, len(kept) - 1):
        place -= 1
        after = facts.copy()
        shorter = yield from _replay(kept[:place] + kept[place + 1 :], after, goal)
        if goal in after.known or ends_broken(shorter):
            kept = shorter
    return tuple(kept)


def _replay(steps: Iterable[Inference], facts: Facts, goal: Cell | None = None) -> Job[list[Inference]]:
    """Take the steps again from other facts, leaving out those that no longer work."""
    taken: list[Inference] = []
    for step in steps:
        if facts.work.spend(facts.step_cost + len(facts.clues) // 50):
            yield
        if isinstance(step, Link):
            step = _again(step, facts)
            if not ((step.decides or step.broken) and _plain(step)):
                continue
        elif step.cell in facts.known:
            continue
        else:
            inner = yield from _replay(step.steps, facts.supposing(step.cell, step.mine))
            if not ends_broken(inner):
                continue
            step = step._replace(steps=tuple(inner))
        taken.append(step)
        facts.decide(*outcome(step))
        if goal in facts.known or ends_broken(taken):
            break
    return taken


def _plain(link: Link) -> bool:
    """Whether a link's groups are still separate and each still says something, as the words assume."""
    return all(
        0 < mines < len(cells) and cells == source.rest & link.clue.cells and _plain(source)
        for source, cells, mines in link.givens
    )


def _again(link: Link, facts: Facts) -> Link:
    sources = [_again(given.source, facts) for given in link.givens]
    return join(facts.clues[link.clue.at], link.at_most, sources)
