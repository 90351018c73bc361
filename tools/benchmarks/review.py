"""Reviewing an Expert game, beside ms_toollib's odds on the position before each of its reveals."""

import time
from itertools import pairwise
from statistics import median

import ms_toollib

from benchmarks.report import Row, percentile
from minewise.base.jobs import finish
from minewise.coach.review.timeline import review_job
from minewise.engine.deal import deal_ordinary
from minewise.engine.game import Game
from minewise.engine.levels import LEVELS, NumberedBoard
from minewise.engine.moves import Move
from minewise.session.replay import Replay, TimedMove
from minewise.solver.advice import advice_job

EXPERT = LEVELS["expert"]
Board = list[list[int]]


def self_played(number: int) -> Replay:
    """It follows hints and safest guesses, and pauses before anything harder than one number."""
    moves = [TimedMove(0, Move("reveal", 3, 3))]
    layout = tuple(deal_ordinary(NumberedBoard(EXPERT, number), moves[0].move.square))
    game = Game.from_layout(layout)
    while game.play(moves[-1].move) and not game.finished:
        advice = finish(advice_job(game.position(), game.mines, moves[-1].move.square))
        assert advice.move
        thought = 300 if advice.pattern in ("all-safe", "all-mines") else 4000
        moves.append(TimedMove(moves[-1].ms + thought, advice.move))
    return Replay(layout, tuple(moves))


def _positions(replay: Replay) -> list[Board]:
    game, boards = Game.from_layout(replay.layout), []
    for _, move in replay.moves:
        if game.status == "playing" and game.targets(move):
            boards.append([[int(c) if c.isdigit() else 10 for c in row] for row in game.position()])
        game.play(move)
    return boards


def _peer_ms(boards: list[Board]) -> float:
    start = time.process_time()
    for board in boards:
        ms_toollib.cal_probability_onboard(board, EXPERT.mines)
    return (time.process_time() - start) * 1000


def _slices_ms(replay: Replay) -> list[float]:
    marks = [time.process_time(), *(time.process_time() for _ in review_job(replay)), time.process_time()]
    return [(later - earlier) * 1000 for earlier, later in pairwise(marks)]


def run(quick: bool) -> list[Row]:
    games = [self_played(number) for number in range(1, 5 if quick else 41)]
    _peer_ms(_positions(games[0]))  # Its first call is slow.
    slices = [_slices_ms(replay) for replay in games]
    ours, theirs = list(map(sum, slices)), [_peer_ms(_positions(replay)) for replay in games]
    all_slices = [ms for game in slices for ms in game]
    return [
        Row("Expert review, median game", median(ours), "ms", median(theirs), "ms_toollib", 2),
        Row("Expert review, all games", sum(ours), "ms", sum(theirs), "ms_toollib", 2),
        Row("Review slice, 99th percentile", percentile(all_slices, 0.99), "ms", most=1000 / 60),
        Row("Review slice, longest", max(all_slices), "ms", most=1000 / 60),
    ]
