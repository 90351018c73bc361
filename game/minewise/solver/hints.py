"""A certain move, with its reason."""

from dataclasses import dataclass, field
from typing import Literal

from minewise.base.jobs import Job
from minewise.engine.grid import Grid, Square
from minewise.solver.explanation import Page
from minewise.solver.proofs.hard import Proof
from minewise.solver.proofs.links import COUNTER
from minewise.solver.proofs.search import easiest_proof, proof_about
from minewise.solver.view import View
from minewise.solver.words.reasons import look_page, reason_pages


@dataclass(frozen=True)
class Hint:
    action: Literal["reveal", "flag"]
    square: Square
    clues: tuple[Square, ...]  # The open squares that the proof uses.
    pattern: str
    pages: tuple[Page, ...] = field(repr=False)
    look: Page = field(repr=False)  # Where to look, without giving the answer away.

    @property
    def text(self) -> str:
        return " ".join(page.text for page in self.pages)


def hint_job(position: Grid, mines: int, near: Square | None = None) -> Job[Hint | None]:
    """The easiest certain move, and among equals the nearest. Raises Contradiction or TooHard."""
    view = View(position, mines)
    proof = yield from easiest_proof(view, None if near is None else view.cell(near))
    return (yield from _worded(proof, view)) if proof else None


def explain_job(position: Grid, mines: int, square: Square) -> Job[Hint | None]:
    """The easiest proof about one covered square, which may decide others on the way."""
    view = View(position, mines)
    proof = yield from proof_about(view, view.cell(square))
    return (yield from _worded(proof, view)) if proof else None


def _worded(proof: Proof, view: View) -> Job[Hint]:
    clues = tuple(map(view.square, sorted(proof.clues - {COUNTER})))
    pages = yield from reason_pages(proof, view)
    square, pattern = view.square(proof.cell), proof.shape.pattern
    look = look_page(view, clues, square, pattern)
    return Hint("flag" if proof.mine else "reveal", square, clues, pattern, pages, look)
