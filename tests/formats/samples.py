"""Boards and games for the format tests."""

import pytest

from minewise.base.errors import InputError
from minewise.engine.game import Game
from minewise.engine.grid import layout_from
from minewise.engine.moves import Move
from minewise.session.replay import Replay, TimedMove
from minewise.storage.formats import read_file

LAYOUT = ("...*", "....", ".*..")
POSITION = ("001F", "112.", "....")


def random_layout(rng, most=30):
    rows, cols = rng.randint(1, most), rng.randint(2, most)
    mines = rng.randint(1, rng.choice([rows * cols - 1, rows * cols // 6 + 1]))
    return tuple(layout_from(rng.sample(range(rows * cols), mines), rows, cols))


def random_replay(rng, kinds=("reveal", "reveal", "flag", "cycle", "chord")):
    """A careful player with a few slips, so that wins, losses and unfinished games all occur."""
    layout = random_layout(rng, 8)
    game, moves, ms = Game.from_layout(layout), [], 0
    while not game.finished and (not moves or rng.random() > 0.005):
        move = Move(rng.choice(kinds), rng.randrange(game.rows), rng.randrange(game.cols))
        if move.kind == "reveal" and layout[move.row][move.col] == "*" and rng.random() > 0.05:
            continue
        started = game.status != "ready"
        if game.play(move):
            ms += rng.randrange(3000) if started else 0
            moves.append(TimedMove(ms, move))
    return Replay(layout, tuple(moves))


def read_saved(folder, name, content):
    path = folder / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return read_file(path)


def refusal(folder, name, content):
    """The reason, which must be one line that names the file."""
    with pytest.raises(InputError) as caught:
        read_saved(folder, name, content)
    file, _, reason = str(caught.value).partition(": ")
    assert file == str(folder / name)
    assert reason.isprintable()
    return reason
