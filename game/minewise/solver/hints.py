"""A certain move, with its reason."""

from collections.abc import Set
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from minewise.base.jobs import Job
from minewise.engine.grid import Grid, Square
from minewise.solver.explanation import Beat
from minewise.solver.proofs.hard import Proof
from minewise.solver.proofs.links import COUNTER
from minewise.solver.proofs.onward import proof_towards_safety
from minewise.solver.proofs.search import easiest_proof, proof_about
from minewise.solver.proofs.taught import easiest_taught, taught_about
from minewise.solver.view import View
from minewise.solver.words.reasons import gist_beat, look_beat, reason_job, wall_summary


@dataclass(frozen=True)
class Hint:
    action: Literal["reveal", "flag"]
    square: Square
    clues: tuple[Square, ...]  # The proof uses these open squares.
    pattern: str
    beats: tuple[Beat, ...] = field(repr=False)
    _proof: Proof = field(repr=False, compare=False)
    _view: View = field(repr=False, compare=False)

    @cached_property
    def gist(self) -> Beat:
        """The whole reason in one beat, for a player who knows its pattern."""
        return gist_beat(self._proof, self._view, self.beats)

    @cached_property
    def look(self) -> Beat:
        """Where to look, without giving the answer away."""
        return self.warned_look("")

    def warned_look(self, warning: str) -> Beat:
        return replace(look_beat(self._proof, self._view, warning), stage=self.beats[0].stage)

    @property
    def text(self) -> str:
        return " ".join(beat.spoken for beat in self.beats)

    @property
    def summary(self) -> str:
        return wall_summary(self._proof, self._view) or self.gist.text


def hint_job(
    position: Grid, mines: int, near: Square | None = None, patterns: Set[str] | None = None
) -> Job[Hint | None]:
    """The easiest certain move, and among equals the nearest. Raises Contradiction or TooHard.

    A `*` in the position is a known mine that the player has not flagged.
    With `patterns`, None also where those alone prove nothing.
    """
    view = View(position, mines)
    cell = None if near is None else view.cell(near)
    job = easiest_proof(view, cell) if patterns is None else easiest_taught(view, cell, patterns)
    return (yield from _worded((yield from job), view))


def explain_job(
    position: Grid, mines: int, square: Square, patterns: Set[str] | None = None
) -> Job[Hint | None]:
    """The easiest proof about one covered square, which may decide others on the way."""
    view = View(position, mines)
    cell = view.cell(square)
    job = proof_about(view, cell) if patterns is None else taught_about(view, cell, patterns)
    return (yield from _worded((yield from job), view))


def onward_job(position: Grid, mines: int, near: Square | None = None) -> Job[Hint | None]:
    """Hint at the next safe square or, for a player who flags, a mine on the way. None if nothing is safe."""
    view = View(position, mines)
    proof = yield from proof_towards_safety(view, None if near is None else view.cell(near))
    return (yield from _worded(proof, view))


def _worded(proof: Proof | None, view: View) -> Job[Hint | None]:
    if proof is None:
        return None
    clues = tuple(map(view.square, sorted(proof.clues - {COUNTER})))
    beats = yield from reason_job(proof, view)
    square, pattern = view.square(proof.cell), proof.shape.pattern
    return Hint("flag" if proof.mine else "reveal", square, clues, pattern, beats, proof, view)
