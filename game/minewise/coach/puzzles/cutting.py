"""Cutting a small drill out of a position in a real game."""

from collections.abc import Iterator, Set

from minewise.base.jobs import Job
from minewise.coach.events import fingerprint
from minewise.coach.judge.provable import nearest
from minewise.coach.puzzles.puzzle import Puzzle
from minewise.coach.puzzles.search import puzzle_job
from minewise.engine.grid import Grid, Setup, Square, around, mine_count, split_rows, uncovered
from minewise.skills import PATTERNS
from minewise.solver.errors import unless_too_hard
from minewise.solver.hints import Hint, explain_job

MAX_SIDE = 10
MAX_GOAL = 5


def cut_job(layout: tuple[str, ...], position: tuple[str, ...], missed: Hint, known: Set[str]) -> Job[Puzzle]:
    """Cut out the part of a position that holds a deduction, with its plain mines flagged.

    Cutting changes what can be known, so each cut is proved afresh. A deduction that
    needs more of the board than a drill may show gets a made-up position of its pattern.
    No square is asked for that needs a pattern beyond those `known`.
    """
    row, col = missed.square
    for setup, (top, left) in _cuts(Setup(layout, position), (missed.square, *missed.clues)):
        again = yield from _proof(setup, (row - top, col - left))
        if again and again.pattern == missed.pattern and (again.pattern == "count" or _open_ended(setup)):
            return Puzzle(setup, again.pattern, (yield from _goal(setup, again, known)))
    return (yield from puzzle_job(missed.pattern, int(fingerprint(*position), 16)))


def _proof(setup: Setup, square: Square) -> Job[Hint | None]:
    return unless_too_hard(explain_job(setup.position, mine_count(setup.layout), square))


def _open_ended(setup: Setup) -> bool:
    """Whether the puzzle needs reasoning, which it does not if the mine counter gives every square away."""
    shown = "".join(setup.position)
    return 0 < mine_count(setup.layout) - shown.count("F") < shown.count(".")


def _cuts(whole: Setup, needed: tuple[Square, ...]) -> Iterator[tuple[Setup, Square]]:
    """Yield cuts of the board around the needed squares, each with its top left corner."""
    rows, cols = zip(*needed, strict=True)
    for margin in (2, 3, 4, 1):
        top, left = max(min(rows) - margin, 0), max(min(cols) - margin, 0)
        layout, shown = (
            tuple(row[left : max(cols) + margin + 1] for row in grid[top : max(rows) + margin + 1])
            for grid in whole
        )
        if max(len(layout), len(layout[0])) <= MAX_SIDE and mine_count(layout):
            position = _recounted(layout, shown)
            if _flooded(position):
                yield Setup(layout, position), (top, left)


def _flooded(position: Grid) -> bool:
    """Whether every blank has flooded open its neighbours, as it would have in a real game."""
    rows, cols = len(position), len(position[0])
    blanks = ((row, col) for row in range(rows) for col in range(cols) if position[row][col] == "0")
    return all(position[row][col] != "." for blank in blanks for row, col in around(blank, rows, cols))


def _recounted(layout: Grid, shown: Grid) -> tuple[str, ...]:
    """Recount the numbers, since those on the rim no longer touch the mines that were cut away."""
    cells = zip("".join(shown), uncovered(layout).decode(), strict=True)
    flat = "".join(under if cell.isdigit() else cell for cell, under in cells)
    return tuple(split_rows(flat, len(layout[0])))


def _goal(setup: Setup, proof: Hint, known: Set[str]) -> Job[tuple[Square, ...]]:
    """Choose the missed square and its nearest no harder ones, since one alone could be guessed."""
    position = setup.position
    touching = {
        square
        for centre in (proof.square, *proof.clues)
        for square in around(centre, len(position), len(position[0]))
    }
    others = [(row, col) for row, col in sorted(touching - {proof.square}) if position[row][col] == "."]
    goal = [proof.square]
    while others and len(goal) < MAX_GOAL:
        others.remove(square := nearest(others, proof.square))
        other = yield from _proof(setup, square)
        if other and other.pattern in known and PATTERNS[other.pattern].tier <= PATTERNS[proof.pattern].tier:
            goal.append(square)
    return tuple(goal)
