from dataclasses import replace

import selfplay
from minewise.engine.levels import LEVELS


def test_a_short_run_finds_no_fault(capsys):
    assert selfplay.main(["--games", "5", "--show", "3"]) == 0
    out = capsys.readouterr().out
    assert " 0 faults" in out
    assert out.count("Look at") == 3


def test_the_checker_catches_wrong_and_missed_hints():
    game, square = selfplay.start(LEVELS["expert"], 1)
    turn = next(selfplay.turns(game, square))
    move = turn.advice.move
    opposite = move._replace(kind="flag" if move.kind == "reveal" else "reveal")
    assert selfplay.fault(game, turn) is None
    assert "wrong" in selfplay.fault(game, turn._replace(advice=replace(turn.advice, move=opposite)))
    assert "missed" in selfplay.fault(
        game, turn._replace(advice=replace(turn.advice, kind="guess", pattern=None))
    )
