"""The one way of a click: what it means, and that it is taken in its turn."""

from itertools import product
from typing import get_args

import pytest

from minewise.base.jobs import finish
from minewise.engine.game import Game
from minewise.engine.grid import Setup
from minewise.engine.moves import Move
from minewise.session.controller import Controller, Ruling
from minewise.session.interpreter import Click, Gesture, Mode, interpret, preview
from minewise.session.session import Session
from minewise.storage.settings import Settings
from playing import WALL, position, practise

COVERED = (".....",) * 3


class Strict:
    """It thinks for a while, and only tries a mine."""

    def __init__(self):
        self.stood = []

    def rule_job(self, move):
        yield from [None] * 3
        return Ruling("tried" if move.kind == "reveal" and WALL[move.row][move.col] == "*" else "stands")

    def moved(self, step):
        self.stood.append(step.move)


@pytest.mark.parametrize("area_open, hold_reveals", list(product([False, True], repeat=2)))
def test_whatever_a_click_opens_was_drawn_pressed(area_open, hold_reveals):
    game = Game.from_setup(Setup(WALL, ("001F.", "002..", "001..")))
    options, opening = Settings(area_open=area_open, hold_reveals=hold_reveals), 0
    for gesture, mode, row, col in product(get_args(Gesture), get_args(Mode), range(3), range(5)):
        meaning = interpret(Click(gesture, (row, col), mode), game, options)
        if targets := isinstance(meaning, Move) and game.targets(meaning):
            opening += 1
            assert sorted(preview(meaning, game)) == [divmod(index, 5) for index in sorted(targets)]
    assert opening > 20


def test_a_tried_move_is_neither_logged_nor_left_standing():
    session, referee = Session(Setup(WALL, COVERED), lambda: 0), Strict()
    controller = Controller(session, referee=referee)
    assert finish(controller.turn_job(Move("reveal", 0, 3))).kind == "tried"
    assert controller.game.status == "lost" and not session.log
    assert finish(controller.turn_job(Move("reveal", 0, 2))).kind == "moved"
    assert controller.game.position()[0] == "..1.." and referee.stood == [Move("reveal", 0, 2)]


def test_clicks_made_while_a_referee_thinks_are_all_taken_in_order(launch):
    game, referee = practise(launch()), Strict()
    game.scene.pane.begin(Controller(Session(Setup(WALL, COVERED), game.services.clock), referee=referee))
    game.frame()
    # The last is a chord only because the first has opened its square by then.
    for square, button in (((0, 2), 1), ((0, 3), 3), ((0, 2), 1)):
        for phase in ("move", "down", "up"):
            game.mouse(phase, game.pos_of(*square), button)
    game.settle()
    assert [move.kind for move in referee.stood] == ["reveal", "flag", "chord"] and position(game)[
        0
    ] == "001F."
