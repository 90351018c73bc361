"""The hand is recorded as a game is played, and survives the save."""

import random
from itertools import pairwise
from math import cos, dist, sin
from pathlib import Path

import pytest

from minewise.engine.deal import deal_ordinary
from minewise.engine.levels import LEVELS, NumberedBoard
from minewise.engine.moves import Move
from minewise.session.figures import figures_of
from minewise.session.hand import Hand, Spot
from minewise.session.session import Session
from minewise.storage.replays import dump_replay, parse_replay
from minewise.storage.saves import dump_save, parse_save
from minewise.ui.inputs import LEFT, RIGHT


class Table:
    def __init__(self, level="beginner"):
        self.now = 0.0
        board = NumberedBoard(LEVELS[level], 7)
        self.session = Session(board, lambda: self.now)
        self.session.watch(True)
        self.session.point(4.2, 4.9)
        self.session.play(Move("reveal", 4, 4), deal_ordinary(board, (4, 4)))

    def play(self, kind, row, col, after=0.25):
        self.now += after
        self.session.point(row + 0.5, col + 0.25)
        return self.session.play(Move(kind, row, col))

    def covered(self, under):
        game = self.session.game
        squares = ((r, c) for r in range(game.rows) for c in range(game.cols))
        return [(r, c) for r, c in squares if game.layout[r][c] == under and game.at((r, c)) == "."]

    def reloaded(self):
        session, damage = parse_save(dump_save(self.session), "save", lambda: self.now)
        assert damage is None
        return session


def test_every_click_is_kept_beside_the_moves_and_survives_the_save():
    table = Table()
    table.play("chord", 4, 4)
    table.play("flag", 4, 4)
    table.play("flag", *table.covered("*")[0])
    table.play("reveal", 4, 4)
    table.play("reveal", *table.covered(".")[0])
    replay = table.session.replay()
    figures = figures_of(replay)
    assert (figures.left, figures.right, figures.chords, figures.wasted) == (3, 2, 1, 3)
    assert [press.ms for press in replay.hand.presses] == [0, 250, 500, 750, 1000, 1250]
    assert replay.hand.track[0] == Spot(0, 78, 67)
    assert table.reloaded().replay() == replay == parse_replay(dump_replay(replay), "replay")


def test_clicks_among_undone_moves_go_with_them():
    table = Table()
    first, second = table.covered("*")[:2]
    table.play("flag", *first)
    table.play("reveal", *first)
    table.session.undo()
    table.play("flag", *second)
    assert [press.square for press in table.session.replay().hand.presses] == [(4, 4), second]


def test_a_game_begun_before_hands_were_recorded_has_none():
    table = Table()
    table.session.log[:] = [entry for entry in table.session.log if entry.what != "hand"]
    table.session = table.reloaded()
    table.session.watch(True)
    table.play("chord", 4, 4)
    table.play("flag", *table.covered("*")[0])
    assert table.session.replay().hand is table.reloaded().replay().hand is None


def test_a_game_that_was_left_and_taken_up_again_was_paused():
    table = Table()
    table.session.watch(True)
    assert not table.session.paused
    table.session = table.reloaded()
    table.session.watch(True)
    assert table.reloaded().paused


@pytest.mark.parametrize("seconds", [90, 400])
def test_an_expert_replay_is_under_20_kb_with_a_pointer_that_never_rests(seconds):
    table, rng = Table("expert"), random.Random(1)
    moves = [("flag", *at) for at in table.covered("*")] + [("reveal", *at) for at in table.covered(".")]
    each = seconds / len(moves)
    for kind, row, col in moves:
        for _ in range(round(each * 60)):
            table.now += 1 / 60
            turn = table.now * 3
            table.session.point(
                8 + 4 * sin(turn) + rng.random() / 4, 15 + 9 * cos(turn / 3) + rng.random() / 4
            )
        table.play(kind, row, col, after=0)
    replay = table.session.replay()
    assert figures_of(replay).won and len(replay.hand.track) > 1000
    assert len(dump_replay(replay)) < 20_000


def test_the_pointer_rests_and_then_glides():
    hand = Hand((), (Spot(0, 0, 0), Spot(1000, 160, 0)))
    assert [round(hand.pointer_at(ms)[1]) for ms in (-5, 800, 940, 1000, 2000)] == [0, 0, 5, 10, 10]


def test_a_game_played_by_mouse_keeps_its_pointer_and_its_wasted_clicks(launch):
    player = launch()
    player.go("play", board=NumberedBoard(LEVELS["beginner"], 11))
    player.play("reveal", 4, 4)
    for gesture in ("chord", "flag"):
        player.play(gesture, 4, 4)
        player.wait(1.2)
    for phase, button in (("down", RIGHT), ("down", LEFT), ("up", LEFT), ("up", RIGHT)):
        player.mouse(phase, player.pos_of(4, 4), button)
        player.frame()
    player.clear_board()
    records = player.app.store.records
    (game,) = records.games()
    replay = parse_replay(records.replay_path(game.id).read_text(), "replay")
    figures = figures_of(replay)
    assert (figures.chords, figures.right, figures.wasted) == (2, 1, 3)
    assert (game.clicks, game.flagged, game.paused) == (game.moves + 3, False, False)
    assert {press.square for press in replay.hand.presses} == {spot.square for spot in replay.hand.track}


def test_the_first_stored_hand_still_opens():
    replay = parse_replay((Path(__file__).parent / "replay-with-hand.json").read_text(), "frozen")
    figures = figures_of(replay)
    assert (figures.won, figures.left, figures.right, figures.chords, figures.wasted) == (True, 15, 2, 2, 0)
    path = sum(dist(a[1:], b[1:]) for a, b in pairwise(replay.hand.track))
    assert (len(replay.hand.track), round(path)) == (18, 514)
