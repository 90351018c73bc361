"""A move and its autosave late in a long game, beside the same early in one. The two games take turns."""

import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks.report import Row
from minewise.base.jobs import finish
from minewise.engine.levels import Level, NumberedBoard
from minewise.engine.moves import Move
from minewise.session.session import Session
from minewise.storage.store import Store


class _Player:
    def __init__(self, home: Path, moves: int) -> None:
        self._saves = Store(home).saves
        self._session = session = Session(NumberedBoard(Level(100, 100, 3000), 1), time.monotonic)
        session.play(Move("reveal", 50, 50), finish(session.deal_job((50, 50))))
        game = session.game
        self._moves = (
            Move("flag" if under == ord("*") else "reveal", *divmod(index, game.cols))
            for index, under in enumerate(game.under)
            if game.cells[index] == ord(".")
        )
        while game.moves_made < moves - 1:
            self.move()

    def move(self) -> float:
        move, started = next(self._moves), time.perf_counter()
        self._session.play(move)
        self._saves.save(self._session)
        return (time.perf_counter() - started) * 1000


def run(quick: bool) -> list[Row]:
    early, late = [], []
    with tempfile.TemporaryDirectory() as folder:
        veteran = _Player(Path(folder, "long"), 5000)
        for turn in range(5 if quick else 100):
            novice = _Player(Path(folder, str(turn)), 5)
            early.append(novice.move())
            late.append(veteran.move())
    return [
        Row("a move and its autosave, from move 5,000 on", median(late), "ms", median(early), "move 5", 1.2)
    ]
