"""Proofs that keep to the patterns that a learner has met."""

from collections.abc import Set

from minewise.base.jobs import Job
from minewise.skills import PATTERNS
from minewise.solver.proofs.hard import Proof
from minewise.solver.proofs.links import Chains, Link, alone, connected
from minewise.solver.proofs.search import (
    LONGEST_CHAIN,
    easiest_proof,
    hardest,
    nearest_link,
    proof_about,
    shapes_of,
)
from minewise.solver.proofs.shapes import Shape, shape_of
from minewise.solver.proofs.steps import Facts, follow, numbers_in, outcome, trim
from minewise.solver.view import Cell, View
from minewise.solver.work import Work

_DEEP = ("suppose", "count")  # Whoever has met these patterns can follow the steps around them.


def easiest_taught(view: View, near: Cell | None, patterns: Set[str]) -> Job[Proof | None]:
    proof = yield from easiest_proof(view.copy(), near)
    if proof is None or proof.shape.pattern in patterns:
        return proof
    work = Work()
    clues = yield from view.clues(work)
    by_place, chains = {clue.at: clue for clue in clues}, Chains(clues, work)
    singles = [link for clue in clues if (link := alone(clue))]
    for size in range(1, 1 + (1 if singles else _longest(patterns))):
        links = singles if size == 1 else (yield from chains.longer())
        if met := [link for link in links if _as_taught(shape_of(link, by_place, view), patterns)]:
            proof = yield from nearest_link(met, clues, view, near, work)
            return proof._replace(shape=_as_taught(proof.shape, patterns) or proof.shape)
    return None


def taught_about(view: View, cell: Cell, patterns: Set[str]) -> Job[Proof | None]:
    proof = yield from proof_about(view, cell)
    if proof is None:
        return None
    pattern = proof.shape.pattern
    if pattern in patterns and (len(proof.steps) == 1 or pattern in _DEEP):
        return proof
    work = Work()
    start = yield from Facts.of((yield from connected((yield from view.clues(work)), [cell], work)), work)
    facts = start.copy()

    def admits(link: Link) -> bool:
        return bool(_as_taught(shape_of(link, facts.clues, view), patterns))

    steps = yield from follow(facts, cell, _longest(patterns), admits)
    if cell not in facts.known:
        return None
    # Trimming can turn a step into another pattern. The longer argument then stands.
    for way in ((yield from trim(steps, start, cell)), tuple(steps)):
        shapes = [_as_taught(shape, patterns) for shape in (yield from shapes_of(way, start.copy(), view))]
        if all(shapes):
            shape = hardest([shape for shape in shapes if shape])
            return Proof(cell, outcome(way[-1])[1], shape, way, frozenset(numbers_in(way)))
    return None


def _longest(patterns: Set[str]) -> int:
    if "chain" in patterns:
        return LONGEST_CHAIN
    return 3 if any(PATTERNS[name].tier == 2 for name in patterns if name in PATTERNS) else 2


def _as_taught(shape: Shape, patterns: Set[str]) -> Shape | None:
    """The shape, under the name of the first of its wider patterns that has been met."""
    while shape.pattern not in patterns:
        if not (wider := PATTERNS[shape.pattern].case_of):
            return None
        shape = Shape(wider, shape.clues[:2] if shape.mines else shape.clues)
    return shape
