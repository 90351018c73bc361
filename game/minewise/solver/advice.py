"""What the Hint button and the odds overlay show. Nothing here raises."""

from dataclasses import dataclass
from typing import Literal

from minewise.base.jobs import Job
from minewise.engine.grid import Grid, Square
from minewise.engine.moves import Move
from minewise.solver.errors import Contradiction, TooHard
from minewise.solver.explanation import Mark, Page
from minewise.solver.hints import hint_job
from minewise.solver.odds import odds_job, without_flags


@dataclass(frozen=True)
class Advice:
    kind: Literal["certain", "guess", "clash", "too_hard"]
    look: Page
    pages: tuple[Page, ...] = ()
    move: Move | None = None
    pattern: str | None = None


@dataclass(frozen=True)
class Overlay:
    odds: list[list[float | None]]
    complete: bool


def percent_text(chance: float) -> str:
    if 0 < chance < 0.01 or 0.99 < chance < 1:
        return "<1%" if chance < 0.5 else ">99%"
    return f"{round(chance * 100)}%"


def advice_job(position: Grid, mines: int, near: Square | None = None) -> Job[Advice]:
    try:
        if hint := (yield from hint_job(position, mines, near)):
            look = Page.plain("Look here.", Mark("look", hint.clues))
            return Advice("certain", look, hint.pages, Move(hint.action, *hint.square), hint.pattern)
        odds = yield from odds_job(position, mines)
    except Contradiction:
        return Advice("clash", Page.plain("The flags do not fit the numbers."))
    except TooHard:
        return Advice("too_hard", Page.plain("This position is too tangled."))
    squares = [(p, r, c) for r, row in enumerate(odds) for c, p in enumerate(row) if p is not None]
    chance, row, col = min(squares, default=(0.0, 0, 0))
    page = Page.plain(f"The safest square is a mine {percent_text(chance)} of the time.")
    return Advice("guess", Page.plain("Nothing is certain."), (page,), Move("reveal", row, col))


def overlay_job(position: Grid, mines: int) -> Job[Overlay]:
    try:
        return Overlay((yield from odds_job(without_flags(position), mines)), True)
    except (Contradiction, TooHard):
        return Overlay([[None] * len(row) for row in position], False)
