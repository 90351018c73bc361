"""Games drawn as diagrams: `*` is a covered mine, `?` a covered safe square, and the rest is open."""

from minewise.base.jobs import finish
from minewise.coach.analysis.game import analyse_job
from minewise.coach.learner.from_game import learn_from_game_job
from minewise.engine.game import Game
from minewise.engine.grid import layout_from
from minewise.engine.moves import Move
from minewise.engine.rng import Rng
from minewise.session.replay import Replay, TimedMove
from minewise.storage.records import GameRecord

ONE_TWO_ONE = """
    ? * ? * ?
    1 1 2 1 1
    . . . . .
"""
COIN_TOSS = """
    * ?
    1 1
    . .
"""


def learn_from(replay, progress, assisted=False):
    return finish(learn_from_game_job(finish(analyse_job(replay)), progress, assisted))


def square(name):
    return int(name[1:]) - 1, ord(name[0]) - ord("a")


def played(diagram, *moves):
    """Open the diagram's open squares, then make moves such as "flag b1", a second apart.

    A number among the moves adds that many seconds of thought.
    """
    rows = [line.split() for line in diagram.strip().splitlines()]
    layout = tuple("".join("*" if cell == "*" else "." for cell in row) for row in rows)
    shown = [
        (cell != ".", r, c) for r, row in enumerate(rows) for c, cell in enumerate(row) if cell not in "*?"
    ]
    game = Game.from_layout(layout)
    timed = [TimedMove(0, move) for _, r, c in sorted(shown) if game.play(move := Move("reveal", r, c))]
    drawn = ["".join(row).translate(str.maketrans(".*?", "0..")) for row in rows]
    assert game.position() == drawn, "the diagram is not a position of its own mines"
    ms = 0
    for words in moves:
        if not isinstance(words, str):
            ms += words * 1000
            continue
        kind, name = words.split()
        ms += 1000
        timed.append(TimedMove(ms, Move(kind, *square(name))))
        assert game.play(timed[-1].move), f"{words} changes nothing"
    return Replay(layout, tuple(timed))


def careless(seed, rows=4, cols=5, mines=4, care=3):
    """A game of random reveals, flags and chords. Only one blunder in `care` is let through."""
    rng = Rng(seed)
    start, *places = rng.sample(list(range(rows * cols)), mines + 1)
    layout = tuple(layout_from(places, rows, cols))
    game = Game.from_layout(layout)
    moves = [TimedMove(0, Move("reveal", *divmod(start, cols)))]
    game.play(moves[0].move)
    while not game.finished:
        kind = ("reveal", "flag", "flag", "chord", "chord", "chord", "chord", "sweep")[rng.below(8)]
        move = Move(kind, rng.below(rows), rng.below(cols))
        planting = kind == "flag" and game.at(move.square) == "."
        mined = layout[move.row][move.col] == "*"
        blunder = (planting and not mined) or (kind == "reveal" and mined)
        if (not blunder or rng.below(care) == 0) and game.play(move):
            moves.append(TimedMove(moves[-1].ms + (9000 if rng.below(15) == 0 else 500), move))
    return Replay(layout, tuple(moves))


def record(n, outcome="won", **changes):
    """The nth game of a history, an hour after the one before."""
    game = GameRecord(
        f"{n:x}", 1_700_000_000 + 3600 * n, "beginner", "ordinary", outcome, False, 20_000, 15, 15, 30, n
    )
    return game._replace(**changes)
