"""Fresh boards that need some ideas and no later one.

A game is an ordinary numbered no-guess board: the dealer only tries numbers until one suits.
"""

from collections.abc import Collection, Set

from minewise.base.i18n import tr
from minewise.base.jobs import Job
from minewise.coach.judge.provable import holds_mine, proof_job, setup_of, squares_showing
from minewise.coach.puzzles.findings import OfferedMove, findings_job
from minewise.engine.deal import deal_ordinary
from minewise.engine.game import Game
from minewise.engine.grid import Setup, Square, around
from minewise.engine.levels import GRADES, Level, NumberedBoard
from minewise.engine.rng import Rng
from minewise.skills import DEDUCTIONS, REDUCTION, SCANNING, SINGLES, SKILLS, TEACHING_ORDER, covers
from minewise.solver.errors import NoBoard
from minewise.solver.noguess import no_guess_job

_SQUARES_TRIED = 150_000  # One search deals boards until their squares add up to this.
_NUMBERS = 1_000_000
_LATEST = 0.85  # Once this share of a board is cleared, too little frontier is left.
# A frontier with "one move" may have this many safe squares, counting what harder ideas prove.
_MOST_SAFE = 6


def ideas_of(known: Set[str]) -> frozenset[str]:
    """What someone who knows these skills can see on a board. Everyone can read one number."""
    return frozenset(idea for idea in DEDUCTIONS if idea in SINGLES or covers(known, idea))


def game_job(
    level: Level, opening: Square, known: Set[str], needs: Collection[str] = (), *, seed: int
) -> Job[tuple[NumberedBoard, list[str]]]:
    """Deal a board and its layout, which `known` can finish only by using each of `needs`.

    Raises NoBoard.
    """
    ideas, rng = ideas_of({*known, *needs}), Rng(seed)
    for _ in range(_tries(level)):
        board = NumberedBoard(level, 1 + rng.below(_NUMBERS), no_guess=True, grade=_grade(needs or ideas))
        layout = yield from no_guess_job(board, opening)
        if (yield from _suits_job(layout, opening, ideas, needs)):
            return board, layout
    raise _no_board(level, needs)


def stuck_job(level: Level, known: Set[str], need: str, seed: int) -> Job[tuple[Setup, tuple[Square, ...]]]:
    """Deal a long frontier with one place to move, and return it with its safe squares. Mines are flagged.

    The move is by `need`, or for "scanning" by any two numbers that `known` can read. Raises NoBoard.
    """
    ideas, rng = ideas_of({*known, need, "1-1", REDUCTION}), Rng(seed)
    for _ in range(_tries(level)):
        opening = rng.below(level.rows), rng.below(level.cols)
        # An ordinary board ends up stuck all along its frontier, so just before that one move is left.
        layout = deal_ordinary(NumberedBoard(level, rng.below(_NUMBERS)), opening)
        game = opened_at(layout, opening)
        while game.cleared < _LATEST:
            found = yield from findings_job(game, ideas)
            if not found:  # When stuck, the dealer makes a lucky guess.
                safe_squares = [at for at in squares_showing(game, ".") if not holds_mine(game, at)]
                game.reveal(*safe_squares[rng.below(len(safe_squares))])
            elif safe := (yield from _only_move_job(game, found, need)):
                return setup_of(game), safe
            kept = next((finding for finding in found if _fits(finding, need)), None)
            elsewhere = [finding for finding in found if not (kept and finding.clues & kept.clues)]
            for finding in elsewhere or found:
                finding.play(game)
            yield
    raise _no_board(level, [need])


def play_job(game: Game, ideas: Set[str]) -> Job[set[str]]:
    """Play until the game is won or these ideas find nothing, and return the ideas that were used."""
    used = set()
    while not game.finished and (found := (yield from findings_job(game, ideas))):
        for finding in found:
            finding.play(game)
            used |= finding.ideas
        yield
    return used


def _suits_job(layout: list[str], opening: Square, ideas: Set[str], needs: Collection[str]) -> Job[bool]:
    """Whether the game gets stuck before each of `needs`, added in teaching order, and is won with all."""
    game, used = opened_at(layout, opening), set[str]()
    for need in sorted(set(needs) - set(SINGLES), key=TEACHING_ORDER.index):
        earlier = (ideas_of(set(TEACHING_ORDER[: TEACHING_ORDER.index(need)])) & ideas) - {need}
        used |= yield from play_job(game, earlier)
        if game.finished:
            return False
    used |= yield from play_job(game, ideas)
    return game.finished and used.issuperset(needs)


def _only_move_job(game: Game, found: list[OfferedMove], need: str) -> Job[tuple[Square, ...]]:
    safe = {square for finding in found for square in finding.safe}
    one_place = all(finding.clues & found[0].clues for finding in found)
    fits = all(_fits(finding, need) for finding in found)
    if not (one_place and fits) or len(frontier_squares(game)) < (game.rows + game.cols) * 2 // 3:
        return ()
    proof = yield from proof_job(game, frozenset(squares_showing(game, "F")))
    return tuple(sorted(safe)) if len(proof.safe) <= _MOST_SAFE else ()


def _fits(finding: OfferedMove, need: str) -> bool:
    """Whether a move uses `need`. Scanning takes a reduced move, as most moves on a real frontier are."""
    return bool(finding.safe) and (REDUCTION if need == SCANNING else need) in finding.ideas


def frontier_squares(game: Game) -> set[Square]:
    """The covered squares that touch a number."""
    beside = {
        at for square in squares_showing(game, "12345678") for at in around(square, game.rows, game.cols)
    }
    return beside.intersection(squares_showing(game, "."))


def opened_at(layout: list[str], opening: Square) -> Game:
    game = Game.from_layout(layout)
    game.reveal(*opening)
    return game


def _grade(ideas: Collection[str]) -> str:
    return max((SKILLS[idea].grade for idea in ideas), key=GRADES.index)


def _tries(level: Level) -> int:
    return max(_SQUARES_TRIED // (level.rows * level.cols), 3)


def _no_board(level: Level, needs: Collection[str]) -> NoBoard:
    problem = tr("no {level} board was found that needs {ideas}", level=level.name, ideas=", ".join(needs))
    return NoBoard(problem)
