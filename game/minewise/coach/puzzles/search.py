"""Fresh positions that need one pattern and nothing harder, for "More like this" and Rush.

A random board is played by every other means until the pattern is the only way on.
"""

from collections.abc import Sequence, Set
from typing import NamedTuple

from minewise.base.jobs import Job
from minewise.coach.judge.provable import chances_job, proof_job, setup_of, squares_showing
from minewise.coach.puzzles.findings import OfferedMove, findings_job
from minewise.coach.puzzles.par import par_job
from minewise.coach.puzzles.planting import planted
from minewise.coach.puzzles.puzzle import Puzzle
from minewise.engine.game import COVERED, Game
from minewise.engine.grid import Setup
from minewise.engine.rng import Rng
from minewise.skills import EFFICIENCY, FIFTY_FIFTY, GUESS, PATTERNS, REDUCTION, SINGLES, SKILLS, covers

_NAMED_BY_DIGITS = [pattern for pattern in PATTERNS if pattern[0].isdigit()]
_REDUCED_TO = [pattern for pattern in _NAMED_BY_DIGITS if not PATTERNS[pattern].rare]
_MOST_CLUES = 5  # A longer proof is a chore, not a puzzle.
_CLEAR_GAP = 0.07  # The best guess must beat the next by this much, so that an estimate can find it.
_PAR_SQUARES = range(5, 9)


class _Wanted(NamedTuple):
    skill: str
    reduced: bool | None
    known: Set[str] | None

    def fits(self, finding: OfferedMove) -> bool:
        if self.skill == REDUCTION:
            taught = self.known is None or covers({"1-1", *self.known}, finding.pattern)
            return finding.reduced and finding.pattern in _REDUCED_TO and taught
        plain_or_not = self.reduced is None or finding.reduced == self.reduced
        return finding.pattern == self.skill and plain_or_not and len(finding.clues) <= _MOST_CLUES


def puzzle_job(
    pattern: str,
    seed: int,
    size: tuple[int, int] | None = None,
    *,
    reduced: bool | None = None,
    known: Set[str] | None = None,
) -> Job[Puzzle]:
    """Deal a puzzle for a `pattern`, which is one of SKILLS. The same arguments give the same puzzle.

    `reduced` says whether known mines must be subtracted first. Unless it is set, a pattern that is
    named by its digits shows them. A reduction leads only to a pattern that is `known`.
    """
    rng = Rng(SKILLS[pattern].number, seed)
    usually = SKILLS[pattern].usually
    if pattern in SINGLES or usually == "plain" or (usually == "reduced" and not reduced):
        reduced = None
    if reduced is None and pattern in _NAMED_BY_DIGITS:
        reduced = False
    while True:
        rows, cols = size or (6 + rng.below(2), 7 + rng.below(2))
        game, shape = planted(pattern, rows, cols, 15 + rng.below(10), rng, disguised=bool(reduced))
        yield
        if puzzle := (yield from _search_job(game, shape, _Wanted(pattern, reduced, known), rng)):
            return puzzle


def _search_job(game: Game, shape: list[int], wanted: _Wanted, rng: Rng) -> Job[Puzzle | None]:
    skill = wanted.skill
    passes = rng.below(3) if skill in SINGLES else 0  # Not every puzzle should be a bare opening.
    while game.status == "playing" and all(game.cells[index] == COVERED for index in shape):
        yield
        if skill == EFFICIENCY and _safe_left(game) in _PAR_SQUARES:
            return (yield from _par_puzzle_job(game))
        found = yield from findings_job(game)
        if not found:
            return (yield from _guess_puzzle_job(game, skill)) if skill in (GUESS, FIFTY_FIFTY) else None
        others = [finding for finding in found if not wanted.fits(finding)]
        if not others and not passes and (puzzle := _puzzle(game, skill, found)):
            return puzzle
        passes -= not others and passes > 0
        for finding in (others or found)[: 1 if skill == EFFICIENCY else None]:
            finding.play(game)
    return None


def _puzzle(game: Game, skill: str, found: Sequence[OfferedMove]) -> Puzzle | None:
    safe = sorted({square for finding in found for square in finding.safe})
    mines = sorted({square for finding in found for square in finding.mines})
    covered = game.cells.count(b".")
    # Near the end, the mine counter would give the answer away.
    enough_left = skill == "count" or (_safe_left(game) > len(safe) + 2 and game.mines_left > len(mines) + 1)
    if not enough_left or not 4 <= covered <= len(game.cells) * 2 // 3 or len(safe) + len(mines) > 7:
        return None
    return Puzzle(setup_of(game), skill, (*mines, *safe))


def _guess_puzzle_job(game: Game, skill: str) -> Job[Puzzle | None]:
    odds = yield from chances_job(game, frozenset(squares_showing(game, "F")))
    safest = odds.safest
    least = odds.of[safest[0]]
    rest = [chance for square, chance in odds.of.items() if square not in safest and chance < 1]
    if skill == FIFTY_FIFTY:
        wanted = not rest and abs(least - 0.5) < 1e-9
    else:
        wanted = bool(rest) and min(rest) - least > _CLEAR_GAP and len(odds.of) <= len(game.cells) // 2
    return Puzzle(setup_of(game), skill) if wanted else None


def _par_puzzle_job(game: Game) -> Job[Puzzle | None]:
    """Make a par puzzle if everything is provable from the start, so that the shortest way can be planned."""
    unflagged = Setup(setup_of(game).layout, tuple(row.replace("F", ".") for row in game.position()))
    proof = yield from proof_job(Game.from_setup(unflagged), frozenset())
    if len(proof.safe) < _safe_left(game):
        return None
    par = yield from par_job(unflagged)
    by_reveals = yield from par_job(unflagged, chords=False)
    return Puzzle(unflagged, EFFICIENCY, par=par) if len(par) < len(by_reveals) else None


def _safe_left(game: Game) -> int:
    return game.cells.count(b".") - game.mines_left
