"""Fresh positions about flags and chords, which single numbers solve."""

from collections.abc import Callable

from minewise.base.jobs import Job
from minewise.coach.judge.provable import setup_of, squares_showing
from minewise.coach.puzzles.dealer import game_job, ideas_of, opened_at
from minewise.coach.puzzles.findings import OfferedMove, findings_job
from minewise.coach.puzzles.puzzle import Puzzle
from minewise.engine.game import Game
from minewise.engine.grid import around
from minewise.engine.levels import Level
from minewise.engine.moves import Move
from minewise.engine.rng import Rng
from minewise.skills import CHORD, WRONG_FLAG

_LEVEL = Level(7, 8, 10)
_FEWEST_FLAGS = 4  # The wrong flag needs other flags to hide among.
_WORTH_A_CHORD = 3  # A chord is worth teaching if it opens this many squares.


def wrong_flag_job(seed: int) -> Job[Puzzle]:
    return _search_job(seed, _with_a_wrong_flag)


def chord_job(seed: int) -> Job[Puzzle]:
    return _search_job(seed, _with_a_chord)


def _search_job(seed: int, pose: Callable[[Game, OfferedMove], Puzzle | None]) -> Job[Puzzle]:
    rng, singles = Rng(seed), ideas_of(set())
    while True:
        opening = rng.below(_LEVEL.rows), rng.below(_LEVEL.cols)
        game = opened_at((yield from game_job(_LEVEL, opening, singles, seed=rng.next()))[1], opening)
        while not game.finished and (found := (yield from findings_job(game, singles))):
            finding = found[rng.below(len(found))]
            if puzzle := pose(game, finding):
                return puzzle
            finding.play(game)


def _with_a_wrong_flag(game: Game, finding: OfferedMove) -> Puzzle | None:
    """Make a puzzle by giving one flag too many to a number that has all its flags."""
    if not finding.safe or game.mines - game.mines_left < _FEWEST_FLAGS:
        return None
    square = min(finding.safe)
    game.flag(*square)
    return Puzzle(setup_of(game), WRONG_FLAG, (square,))


def _with_a_chord(game: Game, finding: OfferedMove) -> Puzzle | None:
    """Make a puzzle of a number whose last mine was just found, and which has several safe neighbours."""
    for mine in sorted(finding.mines):
        for number in sorted(
            set(around(mine, game.rows, game.cols)) & set(squares_showing(game, "12345678"))
        ):
            near = [game.at(square) for square in around(number, game.rows, game.cols)]
            # A zero among them would flood the rest, and do the chord's work.
            floods = any(
                game.at(at) == "." and game.under[at[0] * game.cols + at[1]] == ord("0")
                for at in around(number, game.rows, game.cols)
            )
            if (
                near.count("F") + 1 == int(game.at(number))
                and near.count(".") > _WORTH_A_CHORD
                and not floods
            ):
                par = Move("flag", *mine), Move("chord", *number)
                return Puzzle(setup_of(game), CHORD, par=par)
    return None
