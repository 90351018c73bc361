"""Starting a lesson's board: dealing whatever is fresh, and making its attempt and controller."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from minewise.base.jobs import Job
from minewise.coach.judge.provable import proof_job, setup_of, squares_showing
from minewise.coach.lessons.attempt import Attempt
from minewise.coach.lessons.context import LessonContext
from minewise.coach.lessons.goals import AnyMove, Chord, Flag, Reveal, Unflag, Win
from minewise.coach.lessons.guide import LessonGuide
from minewise.coach.lessons.model import Board, Deal, FreshGame, FreshPuzzle, LessonStep
from minewise.coach.lessons.referee import LessonReferee
from minewise.coach.puzzles import dealer, tool_puzzles
from minewise.coach.puzzles.puzzle import Puzzle
from minewise.coach.puzzles.search import puzzle_job
from minewise.engine.game import Game
from minewise.engine.grid import Setup, Square
from minewise.engine.levels import Level, NumberedBoard
from minewise.engine.rng import Rng
from minewise.session.controller import Controller
from minewise.session.session import Session
from minewise.skills import CHORD, DEDUCTIONS, FIFTY_FIFTY, GUESS, PATTERNS, REDUCTION, SCANNING, WRONG_FLAG
from minewise.solver.noguess import no_guess_job

_FRONTIER = Level(16, 16, 48)
_FAIR_LUCK = 1 / 6  # At most this share of a test's frontier may be provably safe.
_MOST_SLICES = 400  # After this many slices of dealing, the best puzzle so far will do.
_PLAIN = LessonContext()


def start_job(board: Board, context: LessonContext = _PLAIN) -> Job[tuple[Attempt, Controller]]:
    """Start a board. The same context always deals the same one. Raises NoBoard if no deal can be made."""
    if isinstance(board.start, FreshPuzzle):
        board = _worded((yield from _puzzle_job(board.start, context)), board)
    origin: Setup | NumberedBoard
    match board.start:
        case Deal(numbered, opening):
            origin = _opened((yield from no_guess_job(numbered, opening)), opening) if opening else numbered
        case FreshGame(level, _, opening) as game:
            origin = (
                _opened((yield from context.deal_job(game, opening)), opening)
                if opening
                else NumberedBoard(level, 0, fair=game.fair and not context.test)
            )
        case start:
            assert isinstance(start, Setup)
            origin = start
    attempt = Attempt(board, Session(origin, context.clock), context)
    controller = Controller(attempt.session, context.keeper, LessonReferee(attempt), LessonGuide(attempt))
    yield from controller.show_guidance_job()
    return attempt, controller


def _opened(layout: list[str], opening: Square) -> Setup:
    return setup_of(dealer.opened_at(layout, opening))


def _puzzle_job(wanted: FreshPuzzle, context: LessonContext) -> Job[Board]:
    skill, seed = wanted.needs[Rng(context.seed).below(len(wanted.needs))], context.seed
    taught = context.taught_for([skill])
    if wanted.level or skill == SCANNING:
        setup, _ = yield from dealer.stuck_job(wanted.level or _FRONTIER, taught, skill, seed)
        return Board(setup, (LessonStep(AnyMove(), tools=("reveal",)),), skill=skill)
    if skill in (WRONG_FLAG, CHORD):
        puzzle = yield from (tool_puzzles.chord_job if skill == CHORD else tool_puzzles.wrong_flag_job)(seed)
    else:
        reduced, of_two = wanted.reduced, skill in PATTERNS and PATTERNS[skill].tier == 1
        if reduced is None and of_two:
            reduced = REDUCTION in taught
        # When Subtracting is asked in its plain form, it leads only to a 1-1.
        known = frozenset[str]() if skill == REDUCTION and reduced is False else taught
        deal = partial(puzzle_job, skill, reduced=reduced, known=known)
        guessable = context.test and skill in DEDUCTIONS
        puzzle = yield from (hard_to_guess_job(deal, seed) if guessable else deal(seed))
    may_guess = not {GUESS, FIFTY_FIFTY}.isdisjoint(wanted.needs)
    return Board(puzzle.setup, steps_for(puzzle, may_guess=may_guess), puzzle.par, skill)


def steps_for(puzzle: Puzzle, *, may_guess: bool = False) -> tuple[LessonStep, ...]:
    """Make a puzzle's steps. If a guess may be wanted, the goal does not tell whether anything is certain."""
    if puzzle.skill == WRONG_FLAG:
        return LessonStep(Unflag(puzzle.safe)), LessonStep(Reveal(puzzle.safe))
    if puzzle.skill == CHORD:
        number = (puzzle.par[-1].square,)
        return (LessonStep(Chord(number), show=number),)
    if puzzle.par:
        return (LessonStep(Win()),)
    if may_guess or not puzzle.goal:
        return (LessonStep(AnyMove(guess=True)),)
    return tuple(LessonStep(goal) for goal in (Flag(puzzle.mines), Reveal(puzzle.safe)) if goal.squares)


def hard_to_guess_job(deal: Callable[[int], Job[Puzzle]], seed: int) -> Job[Puzzle]:
    """Deal a puzzle with few provable squares, since a guess that lands on one passes for a proof."""
    rng, best, least, slices = Rng(seed), None, 2.0, 0
    while best is None or (least > _FAIR_LUCK and slices < _MOST_SLICES):
        dealing = deal(rng.next())
        try:
            while True:
                yield next(dealing)
                slices += 1
        except StopIteration as stop:
            puzzle: Puzzle = stop.value
        game = Game.from_setup(puzzle.setup)
        proof = yield from proof_job(game, frozenset(squares_showing(game, "F")))
        if (luck := len(proof.safe) / len(dealer.frontier_squares(game) | proof.safe)) < least:
            best, least = puzzle, luck
    return best


def _worded(dealt: Board, written: Board) -> Board:
    """Put the author's words on the dealt board's first goal, and their further steps after its last."""
    words, *after = written.steps
    first = replace(dealt.steps[0], say=words.say, hint=words.hint, odds=words.odds)
    return replace(dealt, steps=(first, *dealt.steps[1:], *after))
