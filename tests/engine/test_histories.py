"""Whole games: real players', and seeded random ones."""

import random

import pytest

from minewise import Game, bbbv
from minewise.base.jobs import finish
from minewise.engine.levels import Level, NumberedBoard
from minewise.engine.moves import KINDS, Move
from minewise.session.session import Session
from minewise.storage.store import Store
from shared_data import needs_shared, read_jsonl


@needs_shared
def test_real_games_end_as_recorded():
    recorded = read_jsonl("games.jsonl")
    assert len(recorded) >= 16
    for case in recorded:
        game = Game.from_layout(case["layout"])
        for kind, row, col in case["moves"]:
            getattr(game, kind)(row, col)
        opened = sum(map(str.isdigit, "".join(game.position())))
        assert (game.status == "won", opened, bbbv(case["layout"])) == (
            case["won"],
            case["opened"],
            case["bbbv"],
        )


def state(game):
    return game.position(), game.status, game.mines_left, game.moves_made, game.layout, game.exploded


def random_session(seed, after_each=lambda session: None):
    rng = random.Random(seed)
    rows, cols = rng.randint(2, 9), rng.randint(2, 9)
    level = Level(rows, cols, rng.randint(1, max(1, rows * cols // 4)))
    now = [0.0]
    session = Session(NumberedBoard(level, seed, rng.random() < 0.5), lambda: now[0])
    session.watch(True)
    for _ in range(80):
        now[0] += rng.random()
        move = Move(rng.choice(KINDS), rng.randrange(rows), rng.randrange(cols))
        if rng.random() < 0.2:
            rng.choice([session.undo, session.undo, session.redo])()
        else:
            session.play(
                move, finish(session.deal_job(move.square)) if session.game.needs_mines(move) else None
            )
        after_each(session)
    return session


@pytest.mark.parametrize("seed", range(60))
def test_any_run_of_moves_undoes_to_the_start_and_redoes_to_the_end(seed):
    seen = {}
    game = random_session(
        seed, lambda session: seen.update({session.game.moves_made: state(session.game)})
    ).game
    while game.can_undo:
        game.undo()
        assert state(game) == seen.get(game.moves_made, state(Game(game.rows, game.cols, game.mines)))
    assert state(game) == state(Game(game.rows, game.cols, game.mines))
    while game.can_redo:
        game.redo()
        assert state(game) == seen[game.moves_made]


@pytest.mark.parametrize("seed", range(25))
def test_a_saved_game_reloads_equal(seed, home):
    session = random_session(seed, Store(home).saves.save)
    session.watch(False)
    Store(home).saves.save(session)
    loaded = Store(home).saves.load()
    assert (state(loaded.game), loaded.game.history, loaded.game.can_redo) == (
        state(session.game),
        session.game.history,
        session.game.can_redo,
    )
    assert (loaded.ms, loaded.helps, loaded.id, loaded.replay()) == (
        session.ms,
        session.helps,
        session.id,
        session.replay(),
    )


@pytest.mark.parametrize("seed", range(10))
def test_the_clock_never_runs_backwards(seed):
    times = []
    random_session(seed, lambda session: times.append(session.ms))
    assert times == sorted(times)
