"""The Fair rule beside our own exact odds, and beside a Classic board. Times are CPU time.

A move's time is its whole turn in the controller. The browser's rows are in `fair_browser`.
"""

import time
from statistics import median

import minewise
from benchmarks.report import Row, percentile
from fair_games import MINES, OPENING, Risks, play
from minewise.base.jobs import finish
from minewise.engine.grid import Square
from minewise.engine.levels import LEVELS, Level, NumberedBoard
from minewise.engine.moves import Move
from minewise.engine.rng import Rng
from minewise.session.controller import Controller
from minewise.session.fair import FairGame, fate_job
from minewise.session.session import Session

FRAME_MS = 1000 / 60


def run(quick: bool) -> list[Row]:
    games = 2 if quick else 60
    return [*_guess_rows(games), *_proved_rows(games), _dense_row()]


def _since(start: float) -> float:
    return (time.process_time() - start) * 1000


def _guess_rows(games: int) -> list[Row]:
    """A forced guess takes the riskiest square, and a needless one any square that is not proved."""
    times: dict[str, list[tuple[float, float]]] = {"forced": [], "needless": []}
    rng = Rng(0)

    def time_a_guess(game: FairGame, risks: Risks) -> None:
        if doubts := [square for square, risk in risks.items() if risk]:
            forced = len(doubts) == len(risks)
            square = max(doubts, key=risks.__getitem__) if forced else doubts[rng.below(len(doubts))]
            start = time.process_time()
            minewise.probabilities(game.position(), MINES)
            odds, start = _since(start), time.process_time()
            game.reveal(*square)
            times["forced" if forced else "needless"].append((_since(start), odds))
            game.undo()

    for number in range(games):
        play(number, time_a_guess)
    medians = {kind: list(map(median, zip(*pairs, strict=True))) for kind, pairs in times.items()}
    return [
        Row(f"A {kind} guess on Fair Expert, median", guess, "ms", odds, "our exact odds", 2)
        for kind, (guess, odds) in medians.items()
    ]


def _turn_ms(controller: Controller, square: Square) -> float:
    start = time.process_time()
    finish(controller.turn_job(Move("reveal", *square)))
    return _since(start)


def _proved_rows(games: int) -> list[Row]:
    times = []
    for number in range(games):
        session = Session(NumberedBoard(LEVELS["expert"], number, fair=True), time.monotonic)
        controller, game = Controller(session), session.game
        _turn_ms(controller, OPENING)
        while not game.finished and (guess := minewise.guess(game.position(), MINES)):
            odds = minewise.probabilities(game.position(), MINES)
            safe = [(r, c) for r, row in enumerate(odds) for c, risk in enumerate(row) if risk == 0]
            times += [_turn_ms(controller, square) for square in safe if game.at(square) == "."]
            _turn_ms(controller, guess.square)
    return [
        Row("A proved move on Fair Expert, median", median(times), "ms", most=1),
        Row(
            "A proved move on Fair Expert, 99th percentile", percentile(times, 0.99), "ms", most=FRAME_MS / 2
        ),
    ]


def _dense_row() -> Row:
    """Open safe squares all over a dense board, as Classic allows, and then guess under the Fair rule."""
    level, rng = Level(100, 100, 3000), Rng(1)
    game = minewise.Game.from_layout(minewise.deal(level.rows, level.cols, level.mines, 1, (50, 50)))
    for index in rng.sample([index for index, under in enumerate(game.under) if under != ord("*")], 3000):
        game.reveal(*divmod(index, level.cols))
    for index in (index for index, cell in enumerate(game.cells) if cell == ord(".")):
        try:
            start = time.process_time()
            finish(fate_job(game, Move("reveal", *divmod(index, level.cols))))
        except minewise.TooHard:
            return Row("Reaching the work limit on a dense 100×100", _since(start), "ms", most=2000)
    raise AssertionError("the board was not too hard")
