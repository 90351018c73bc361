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
from minewise.coach.lessons.controls import CONTROLS, PLACEHOLDER
from minewise.coach.lessons.fields import suggestion
from minewise.coach.lessons.glyphs import undrawable
from minewise.coach.lessons.goals import CONTROL_GOALS, demonstration, tolerance, unmet_squares, useful_moves
from minewise.coach.lessons.guidance import guess_hint_job
from minewise.coach.lessons.loader import place
from minewise.coach.lessons.model import AuthorText, Board, FreshGame, FreshPuzzle, Lesson, LessonStep
from minewise.coach.lessons.starting import start_job
from minewise.coach.lessons.terms import Terms
from minewise.engine.game import Game
from minewise.engine.grid import Square, square_name
from minewise.engine.moves import Move
from minewise.solver.advice import percent_text
from minewise.solver.errors import NoBoard

_SENTENCE_BREAK = re.compile(r"[.!?] ")
_MOST_NAMED = 8


class _Unsound(Exception):
    def __init__(self, cause: str, step: int | None) -> None:
        super().__init__(cause)
        self.step = step


def check_job(lesson: Lesson, name: str) -> Job[list[str]]:
    """Raises InputError at the first fault. Returns remarks on what is odd but harmless."""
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
    if boxes := undrawable("".join(words for text in texts for words in text.versions)):
        named = ", ".join(f"{character} (U+{ord(character):04X})" for character in boxes[:_MOST_NAMED])
        more = "…" if len(boxes) > _MOST_NAMED else ""
        yield tr(
            "{where} has {characters}, which the game's font cannot draw",
            where=where,
            characters=named + more,
        )


def _remarks_on_words(step: LessonStep, where: str) -> Iterator[str]:
    yield from _remarks_on_characters(where, step.say, step.hint, *step.wrong.values())
    if any(len(_SENTENCE_BREAK.findall(words)) > 1 for words in step.say.versions):
        yield tr("{where} says more than two sentences", where=where)
    texts = (words for text in (step.say, step.hint, *step.wrong.values()) for words in text.versions)
    for name in dict.fromkeys(name for words in texts for name in PLACEHOLDER.findall(words)):
        if name.lower() not in CONTROLS:
            remark = tr("{where} has {name}, which names no control. {advice}")
            yield remark.format(where=where, name=f"{{{name}}}", advice=suggestion(name, CONTROLS))


def _deal_job(board: Board) -> Job[list[int]]:
    """What is dealt is sound already, so it is enough that a deal can be made."""
    terms = Terms()
    if isinstance(game := board.start, FreshGame):
        yield from terms.deal_job(game, game.opening or (game.level.rows // 2, game.level.cols // 2))
    else:
        yield from start_job(board, terms)
    return []


def _play_through_job(board: Board) -> Job[list[int]]:
    """Returns the steps that a learner would never see."""
    attempt = yield from start_job(board)
    game = attempt.game
    if game.finished and attempt.finished:
        raise _Unsound(tr("every safe square is already open, so there is nothing to play"), None)
    for number, step in enumerate(board.steps, 1):
        if cause := _against_the_grid(step, game):
            raise _Unsound(cause, number)
    skipped = []
    for index, step in enumerate(board.steps):
        if attempt.steps.index > index:
            skipped.append(index)
            if step.goal == "flag" and unmet_squares(step, game):
                raise _Unsound(tr("the board is already won, and takes no more flags"), index + 1)
        while attempt.steps.index == index:
            yield from _advance_job(attempt)
    return skipped


def _against_the_grid(step: LessonStep, game: Game) -> str | None:
    for square in step.squares:
        mine, name = holds_mine(game, square), square_name(square)
        if step.goal != "chord" and game.at(square).isdigit():
            return tr("{square} is already open", square=name)
        if step.goal == "flag" and not mine and not step.demo:
            return tr("the goal is to flag {square}, but it is not a mine", square=name)
        if step.goal not in ("flag", "suppose") and mine and not (step.demo or step.guess):
            return tr("the goal is to {goal} {square}, but it is a mine", goal=step.goal, square=name)
        if step.goal == "chord" and game.under[square[0] * game.cols + square[1]] == ord("0"):
            return tr("{square} has no number to chord", square=name)
    return None


def _advance_job(attempt: Attempt) -> Job[None]:
    step, game, index = attempt.step, attempt.game, attempt.steps.index
    yield from attempt.press_job("back")
    if step.picture and not _decides((yield from attempt.proof_job()), step.picture):
        _fail(attempt, tr('"picture" has {square}, which nothing proves', square=square_name(step.picture)))
    if step.goal in CONTROL_GOALS:
        yield from attempt.press_job(step.goal)
    elif move := demonstration(step):
        if not (yield from attempt.controller.turn_job(move)).step:
            _fail(attempt, tr("the move on {square} does nothing", square=square_name(move.square)))
        yield from attempt.press_job("back")
    elif step.goal == "hint":
        yield from attempt.press_job("hint")
    else:
        proof = yield from attempt.proof_job()
        for move in (yield from _next_moves_job(attempt, proof)):
            yield from attempt.press_job("back")
            if attempt.steps.index == index and (not proof.safe or proof.backs(move, game)):
                if (yield from attempt.controller.turn_job(move)).kind in ("tried", "no-board"):
                    _fail(attempt, _why_stuck(step, game, proof))
                yield


def _decides(proof: Provable, square: Square) -> bool:
    return square in proof.safe or square in proof.mines


def _next_moves_job(attempt: Attempt, proof: Provable) -> Job[list[Move]]:
    step, game = attempt.step, attempt.game
    if game.layout is None and "reveal" in step.tools:
        return [Move("reveal", game.rows // 2, game.cols // 2)]
    if step.guess and step.squares and proof.safe:
        name = square_name(min(proof.safe))
        _fail(attempt, tr("the step declares a guess, but {square} is provably safe", square=name))
    if moves := useful_moves(step, game, proof):
        return moves
    if not step.guess or proof.safe or "reveal" not in step.tools:
        _fail(attempt, _why_stuck(step, game, proof))
    for square in step.squares:
        judged = yield from judge_job(game, Move("reveal", *square), proof)
        if judged and not tolerance(step, judged).allows(judged):
            problem = tr("{square} is not the best guess: it risks {risk}, and {best} wins more, at {least}")
            names = {"square": square_name(square), "best": square_name(judged.better or square)}
            risks = {"risk": percent_text(judged.risk or 0), "least": percent_text(judged.best_risk)}
            _fail(attempt, problem.format(**names, **risks))
    move = (yield from guess_hint_job(step, game, proof)).move
    if move is None or move.kind == "flag":
        _fail(attempt, tr("the best guess is under a flag") if move else _why_stuck(step, game, proof))
    return [move]


def _why_stuck(step: LessonStep, game: Game, proof: Provable) -> str:
    left = unmet_squares(step, game)
    if useful_moves(LessonStep(step.goal, step.squares), game, proof):
        return tr("the goal cannot be met with only these tools: {tools}", tools=", ".join(step.tools))
    if not left:
        return tr("the board cannot be finished without a guess: no covered square is provably safe")
    names = " ".join(map(square_name, left[:8]))
    if step.goal == "flag":
        return tr("what the learner sees does not prove a mine at {squares}", squares=names)
    if step.goal != "chord":
        return tr("what the learner sees does not prove {squares} safe: it would be a guess", squares=names)
    return tr("a chord on {squares} needs an open number whose mines are all proved", squares=names)


def _par_job(board: Board) -> Job[None]:
    if not board.par:
        return
    attempt = yield from start_job(board)
    for move in board.par:
        while not attempt.finished and attempt.step.goal in CONTROL_GOALS:
            yield from attempt.press_job(attempt.step.goal)
        yield from attempt.press_job("back")
        if (yield from attempt.controller.turn_job(move)).kind != "moved":
            problem = tr('"par" has {tool} {square}, which is not a provable move at that point')
            raise _Unsound(problem.format(tool=move.kind, square=square_name(move.square)), None)
    if any(step.goal not in CONTROL_GOALS for step in board.steps[attempt.steps.index :]):
        raise _Unsound(tr('the moves of "par" do not finish the board'), None)


def _fail(attempt: Attempt, cause: str) -> NoReturn:
    raise _Unsound(cause, attempt.steps.index + 1)
