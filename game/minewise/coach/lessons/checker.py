"""Proves a lesson sound, by playing it through the judge that learners face."""

import re
from collections.abc import Iterator
from typing import NoReturn

from minewise.base.errors import InputError
from minewise.base.i18n import tr
from minewise.base.jobs import Job
from minewise.coach.judge.moves import judge_job
from minewise.coach.judge.provable import Provable, holds_mine
from minewise.coach.lessons.attempt import Attempt
from minewise.coach.lessons.context import LessonContext
from minewise.coach.lessons.controls import CONTROLS, PLACEHOLDER
from minewise.coach.lessons.fields import suggestion
from minewise.coach.lessons.hints import guess_hint_job
from minewise.coach.lessons.loader import place
from minewise.coach.lessons.model import AuthorText, Board, FreshGame, FreshPuzzle, Lesson, LessonStep
from minewise.coach.lessons.referee import is_good_guess
from minewise.coach.lessons.starting import start_job
from minewise.engine.game import Game
from minewise.engine.grid import Square, square_name
from minewise.engine.moves import Move
from minewise.session.controller import Controller, Outcome, Turn, Use
from minewise.solver.advice import percent_text
from minewise.solver.errors import NoBoard

_SENTENCE_BREAK = re.compile(r"[.!?] ")
_MOST_NAMED = 8

# The game's font has these characters. They are listed so that checking needs no display, and a test keeps
# the list true.
_RANGES = """
0020-007e 00a0-0377 037a-037f 0384-038a 038c 038e-03a1 03a3-03e1 03f0-052f 0900-097f 1e00-1f15 1f18-1f1d
1f20-1f45 1f48-1f4d 1f50-1f57 1f59 1f5b 1f5d 1f5f-1f7d 1f80-1fb4 1fb6-1fc4 1fc6-1fd3 1fd6-1fdb 1fdd-1fef
1ff2-1ff4 1ff6-1ffe 2000-2071 2074-208e 2090-209c 20a0-20c0 2100-215f 2212 2260 2c60-2c7f a640-a69f
a700-a7ca fb00-fb06 fe00-fe0f feff fffd
"""
DRAWABLE = tuple(range(int(span[:4], 16), int(span[-4:], 16) + 1) for span in _RANGES.split())


class _Unsound(Exception):
    def __init__(self, cause: str, step: int | None) -> None:
        super().__init__(cause)
        self.step = step


def check_job(lesson: Lesson, name: str) -> Job[list[str]]:
    """Raise InputError at the lesson's first fault, or return remarks on what is odd but harmless."""
    remarks = list(_remarks_on_characters(tr("the heading"), lesson.title, lesson.summary, lesson.chapter))
    for number, board in enumerate(lesson.boards, 1):
        try:
            fresh = isinstance(board.start, FreshGame | FreshPuzzle)
            skipped = yield from (_deal_job(board) if fresh else _play_through_job(board))
            yield from _par_job(board)
        except _Unsound as fault:
            raise InputError(f"{place(name, number, fault.step)}: {fault}") from None
        except NoBoard as error:
            raise InputError(f"{place(name, number)}: {error}") from None
        for index, step in enumerate(board.steps):
            where = tr("board {board}, step {step}", board=number, step=index + 1)
            remarks += _remarks_on_words(step, where)
            if index in skipped:
                remarks.append(tr("{where} is already done when its turn comes", where=where))
    return remarks


def _remarks_on_characters(where: str, *texts: AuthorText) -> Iterator[str]:
    used = dict.fromkeys("".join(words for text in texts for words in text.versions))
    if boxes := [letter for letter in used if not any(ord(letter) in span for span in DRAWABLE)]:
        named = ", ".join(f"{character} (U+{ord(character):04X})" for character in boxes[:_MOST_NAMED])
        more = "…" if len(boxes) > _MOST_NAMED else ""
        yield tr(
            "{where} has {characters}, which the game's font cannot draw",
            where=where,
            characters=named + more,
        )


def _remarks_on_words(step: LessonStep, where: str) -> Iterator[str]:
    said = [part.say for part in step.parts]
    yield from _remarks_on_characters(where, *said, step.hint, *step.wrong.values())
    if any(len(_SENTENCE_BREAK.findall(words)) > 1 for text in said for words in text.versions):
        yield tr("{where} says more than two sentences", where=where)
    texts = (words for text in (*said, step.hint, *step.wrong.values()) for words in text.versions)
    for name in dict.fromkeys(name for words in texts for name in PLACEHOLDER.findall(words)):
        if name.lower() not in CONTROLS:
            remark = tr("{where} has {name}, which names no control. {advice}")
            yield remark.format(where=where, name=f"{{{name}}}", advice=suggestion(name, CONTROLS))


def _deal_job(board: Board) -> Job[list[int]]:
    """Check that a fresh board can be dealt. Whatever is dealt is sound already."""
    if isinstance(game := board.start, FreshGame):
        yield from LessonContext().deal_job(
            game, game.opening or (game.level.rows // 2, game.level.cols // 2)
        )
    else:
        yield from start_job(board)
    return []


def _play_through_job(board: Board) -> Job[list[int]]:
    """Play the board to its end, and return the steps that a learner would never see."""
    attempt, controller = yield from start_job(board)
    game = attempt.game
    if game.finished and attempt.finished:
        raise _Unsound(tr("every safe square is already open, so there is nothing to play"), None)
    for number, step in enumerate(board.steps, 1):
        for square in step.goal.squares:
            if cause := step.goal.objection(square, game):
                raise _Unsound(cause, number)
        for zone in (zone for part in step.parts for zone in part.holds if game.layout):
            held = sum(holds_mine(game, square) for square in zone.squares)
            if held != zone.mines and zone.role != ("at_most" if held < zone.mines else "at_least"):
                names = " ".join(map(square_name, zone.squares[:_MOST_NAMED]))
                raise _Unsound(tr('"holds" is wrong: {squares} hold {n}', squares=names, n=held), number)
    skipped = []
    for index, step in enumerate(board.steps):
        if attempt.steps.index > index:
            skipped.append(index)
            if any(map(step.goal.keeps_flag_on, step.goal.unmet(game))):
                raise _Unsound(tr("the board is already won, and takes no more flags"), index + 1)
        while attempt.steps.index == index:
            yield from _advance_job(attempt, controller)
    return skipped


def _advance_job(attempt: Attempt, controller: Controller) -> Job[None]:
    step, game, index = attempt.step, attempt.game, attempt.steps.index
    if step.picture and not _decides((yield from attempt.proof_job()), step.picture):
        _fail(attempt, tr('"picture" has {square}, which nothing proves', square=square_name(step.picture)))
    if turn := step.goal.turn:
        if not (yield from _turn_job(controller, turn)).step and isinstance(turn, Move):
            _fail(attempt, tr("the move on {square} does nothing", square=square_name(turn.square)))
    elif attempt.asks_for("hint"):
        yield from _turn_job(controller, Use("hint"))
    else:
        proof = yield from attempt.proof_job()
        for move in (yield from _next_moves_job(attempt, proof)):
            if attempt.steps.index == index and (not proof.safe or proof.backs(move, game)):
                if (yield from _turn_job(controller, move)).kind in ("tried", "no-board"):
                    _fail(attempt, _why_stuck(step, game, proof))
                yield


def _turn_job(controller: Controller, turn: Turn) -> Job[Outcome]:
    """Take a turn, then take back any tried move, so that the next turn is not taken for a double tap."""
    outcome = yield from controller.turn_job(turn)
    yield from controller.turn_job(Use("back"))
    return outcome


def _decides(proof: Provable, square: Square) -> bool:
    return square in proof.safe or square in proof.mines


def _next_moves_job(attempt: Attempt, proof: Provable) -> Job[list[Move]]:
    step, game = attempt.step, attempt.game
    if game.layout is None and "reveal" in step.tools:
        return [Move("reveal", game.rows // 2, game.cols // 2)]
    if step.goal.guess and step.goal.squares and proof.safe:
        name = square_name(min(proof.safe))
        _fail(attempt, tr("the step declares a guess, but {square} is provably safe", square=name))
    if moves := step.useful_moves(game, proof):
        return moves
    if not step.goal.guess or proof.safe or "reveal" not in step.tools:
        _fail(attempt, _why_stuck(step, game, proof))
    for square in step.goal.squares:
        judged = yield from judge_job(game, Move("reveal", *square), proof)
        if judged and not is_good_guess(step.goal, judged):
            problem = tr("{square} is not the best guess: it risks {risk}, and {best} wins more, at {least}")
            names = {"square": square_name(square), "best": square_name(judged.better or square)}
            risks = {"risk": percent_text(judged.risk or 0), "least": percent_text(judged.best_risk)}
            _fail(attempt, problem.format(**names, **risks))
    move = (yield from guess_hint_job(step.goal, game, proof)).move
    if move is None or move.kind == "flag":
        _fail(attempt, tr("the best guess is under a flag") if move else _why_stuck(step, game, proof))
    return [move]


def _why_stuck(step: LessonStep, game: Game, proof: Provable) -> str:
    if step.goal.useful_moves(game, proof):
        return tr("the goal cannot be met with only these tools: {tools}", tools=", ".join(step.tools))
    if left := step.goal.unmet(game):
        return step.goal.why_unproved(" ".join(map(square_name, left[:_MOST_NAMED])))
    return tr("the board cannot be finished without a guess: no covered square is provably safe")


def _par_job(board: Board) -> Job[None]:
    if not board.par:
        return
    attempt, controller = yield from start_job(board)
    for move in board.par:
        while not (attempt.finished or attempt.goal.uses_board) and attempt.goal.turn:
            yield from _turn_job(controller, attempt.goal.turn)
        if (yield from _turn_job(controller, move)).kind != "moved":
            problem = tr('"par" has {tool} {square}, which is not a provable move at that point')
            raise _Unsound(problem.format(tool=move.kind, square=square_name(move.square)), None)
    if not attempt.played_out:
        raise _Unsound(tr('the moves of "par" do not finish the board'), None)


def _fail(attempt: Attempt, cause: str) -> NoReturn:
    raise _Unsound(cause, attempt.steps.index + 1)
