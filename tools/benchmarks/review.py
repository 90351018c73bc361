"""A whole Expert review, beside ms_toollib's odds on the position before each of its reveals."""

import time
from itertools import pairwise
from statistics import median

import ms_toollib

import minewise
import scripted_players
import selfplay
from benchmarks.report import Row, percentile
from minewise.base.jobs import finish
from minewise.coach.analysis.game import review_job
from minewise.coach.analysis.study import study_job
from minewise.engine.game import Game
from minewise.engine.grid import Setup
from minewise.engine.levels import LEVELS
from minewise.engine.moves import Move
from minewise.session.replay import Replay, TimedMove
from minewise.session.session import Session

EXPERT = LEVELS["expert"]
Board = list[list[int]]


def self_played(number: int) -> Replay:
    """It follows hints and safest guesses, and pauses before anything harder than one number."""
    game, opening = selfplay.start(EXPERT, number)
    times = [0]
    for turn in selfplay.turns(game, opening):
        times.append(times[-1] + (300 if turn.advice.pattern in ("all-safe", "all-mines") else 4000))
    return Replay(game.layout or (), tuple(map(TimedMove, times, (step.move for step in game.history))))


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
    job = study_job(replay)
    marks = [
        time.process_time(),
        *(time.process_time() for _ in job),
        time.process_time(),
    ]
    return [(later - earlier) * 1000 for earlier, later in pairwise(marks)]


def _ms_a_move(side: int) -> float:
    """Reviewing a square board, a third mines, whose safe squares are opened in reading order."""
    game = Game.from_layout(layout := minewise.deal(side, side, side * side // 3, 1, (0, 0)))
    moves = (Move("reveal", r, c) for r in range(side) for c in range(side) if layout[r][c] == ".")
    replay = Replay(tuple(layout), tuple(TimedMove(0, move) for move in moves if game.play(move)))
    start = time.process_time()
    finish(review_job(replay))
    return (time.process_time() - start) * 1000 / len(replay.moves)


def _pointing_us(replay: Replay) -> float:
    session = Session(Setup(replay.layout, tuple(replay.start().position())), time.perf_counter)
    session.watch(True)
    session.play(replay.moves[0].move)
    start = time.process_time()
    for step in range(100_000):
        session.point(step % 16, step % 30)
    return (time.process_time() - start) * 10


def run(quick: bool) -> list[Row]:
    games = [self_played(number) for number in range(1, 5 if quick else 41)]
    _peer_ms(_positions(games[0]))  # Its first call is slow.
    slices = [_slices_ms(replay) for replay in games]
    ours, theirs = list(map(sum, slices)), [_peer_ms(_positions(replay)) for replay in games]
    all_slices = [ms for game in slices for ms in game]
    scripted = [
        scripted_players.Player(EXPERT, number, "1-1").play() for number in range(1, 3 if quick else 21)
    ]
    with_hand = sum(sum(_slices_ms(replay)) for replay in scripted)
    peer = sum(_peer_ms(_positions(replay)) for replay in scripted)
    return [
        Row("Expert review, games with a hand", with_hand, "ms", peer, "ms_toollib", 1),
        Row("Dense review, a move", _ms_a_move(60 if quick else 100), "ms", _ms_a_move(50), "on 50×50", 2),
        Row("Expert review, median game", median(ours), "ms", median(theirs), "ms_toollib", 1),
        Row("Expert review, all games", sum(ours), "ms", sum(theirs), "ms_toollib", 1),
        Row("Noting the pointer's place", _pointing_us(games[0]), "µs"),
        Row("Review slice, 99th percentile", percentile(all_slices, 0.99), "ms", most=1000 / 60),
        Row("Review slice, longest", max(all_slices), "ms", most=1000 / 60),
    ]
