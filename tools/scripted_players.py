"""Check the speed coach on simulated players that each have one planted weakness, or none."""

import argparse
import random
import sys
from collections import Counter
from itertools import count
from math import dist, inf

from minewise.base.jobs import finish
from minewise.coach.analysis.game import analyse_job
from minewise.coach.analysis.speed.findings import REDUCED
from minewise.engine.deal import deal_ordinary
from minewise.engine.grid import Square, around, split_rows
from minewise.engine.levels import LEVELS, Level, NumberedBoard
from minewise.engine.moves import Kind, Move
from minewise.session.replay import Replay
from minewise.session.session import Session
from minewise.skills import PATTERNS
from minewise.solver.errors import TooHard
from minewise.solver.proofs.search import easiest_proof
from minewise.solver.view import View, cells_of
from minewise.solver.work import Work

WEAKNESSES = ("1-1", "1-2", "chords", "flags", "travel", None)
TARGET = 0.9
_IN_VIEW = 3.0


class Player:
    """It works along the frontier, chords where that pays, and is always lucky in a guess.

    Each has its own tempo and jitter, thinks a little over any pattern and long over a guess,
    now and then clicks for nothing, and is sometimes distracted. None of that is a weakness.
    """

    def __init__(self, level: Level, number: int, weakness: str | None) -> None:
        self.rng, self.weakness, self.now = random.Random(number), weakness, 0.0
        self.tempo = self.rng.uniform(0.12, 0.30)
        self.here: Square = min(3, level.rows - 1), min(3, level.cols - 1)
        board = NumberedBoard(level, number)
        self.session = Session(board, lambda: self.now)
        self.game, self.layout = self.session.game, deal_ordinary(board, self.here)
        self.mines: set[Square] = set()
        self.safe: set[Square] = set()
        self.slowed = 0  # How often its slow pattern came up.
        self.distracted_at = self.rng.randrange(600)

    def play(self) -> Replay:
        self.session.watch(True)
        self.session.play(Move("reveal", *self.here), self.layout)
        while not self.game.finished:
            self._turn()
        replay = self.session.replay()
        assert replay
        return replay

    def _turn(self) -> None:
        view = self._look()
        if self.weakness == "flags":
            for mine in sorted(self.mines, key=self._way):
                if self.game.at(mine) == "." and self._way(mine) <= _IN_VIEW:
                    self._click("flag", mine)
        if not any(self._way(square) < 2 for square in self.safe) and self._reason(view):
            return
        if not self.safe:
            self._think(6)
            squares = ((r, c) for r in range(self.game.rows) for c in range(self.game.cols))
            lucky = (at for at in squares if self.layout[at[0]][at[1]] == "." == self.game.at(at))
            self.safe.add(min(lucky, key=self._way))
        wander = self.weakness == "travel" and self.rng.random() < 0.35
        self._open((max if wander else min)(sorted(self.safe), key=self._way))

    def _look(self) -> View:
        """All that single numbers show. The view that is returned holds only what they leave."""
        cells = self.game.cells.copy()
        for row, col in self.mines:
            cells[row * self.game.cols + col] = ord("F")
        view = View(split_rows(cells.decode(), self.game.cols), self.game.mines)
        covered = view.undecided
        view.decide(map(view.cell, self.safe), ())
        finish(view.settle(Work()))
        self.mines |= set(map(view.square, cells_of(covered & view.mines)))
        self.safe = set(map(view.square, cells_of(covered & ~view.undecided & ~view.mines)))
        return view

    def _reason(self, view: View) -> bool:
        try:
            proof = finish(easiest_proof(view, view.cell(self.here)))
        except TooHard:
            return False
        reach = min(_IN_VIEW, *map(self._way, self.safe)) if self.safe else inf
        if proof is None or self._way(view.square(proof.cell)) > reach:
            return False
        square = view.square(proof.cell)
        (self.mines if proof.mine else self.safe).add(square)
        if len(proof.shape.clues) == 2:  # A pair is seen whole: its mines and its safe squares.
            small, large = proof.shape.clues
            self.safe.update(map(view.square, small.cells - large.cells))
            self.mines.update(map(view.square, large.cells - small.cells))
        self.slowed += proof.shape.pattern == self.weakness
        self._think(7 if proof.shape.pattern == self.weakness else 0.5)
        if proof.mine and not any(dist(square, other) <= _IN_VIEW for other in self.safe):
            self._click("flag", square)  # So as not to forget it.
        return True

    def _open(self, square: Square) -> None:
        game, best, most = self.game, None, 0
        for number in around(square, game.rows, game.cols):
            covered = [at for at in around(number, game.rows, game.cols) if game.at(at) == "."]
            flags = [at for at in covered if at in self.mines]
            spared = len(covered) - 2 * len(flags) - 1
            if game.at(number).isdigit() and spared > most and self.safe.issuperset({*covered} - {*flags}):
                best, most = (number, flags), spared
        if best is None:
            self._click("reveal", square)
            return
        for flag in best[1]:
            self._click("flag", flag)
        self._click("chord", best[0])

    def _click(self, kind: Kind, square: Square) -> None:
        self._press(kind, square)
        game, spam = self.game, 0.25 if self.weakness == "chords" else 0.01
        while self.rng.random() < spam and not game.finished:
            number = self.rng.choice(around(square, game.rows, game.cols))
            if game.at(number).isdigit() and not game.targets(Move("chord", *number)):
                self._press("chord", number)
        if game.moves_made == self.distracted_at:
            self.now += self.rng.uniform(2, 6)

    def _press(self, kind: Kind, square: Square) -> None:
        # Not the law that the coach fits, so that the test does not flatter it.
        self._think(0.6 + 0.45 * self._way(square) ** 0.5)
        self.here = square
        self.session.point(square[0] + self.rng.random(), square[1] + self.rng.random())
        self.session.play(Move(kind, *square))

    def _think(self, beats: float) -> None:
        self.now += beats * self.tempo * self.rng.lognormvariate(0, 0.3)

    def _way(self, square: Square) -> float:
        return dist(self.here, square)


def top_advice(replay: Replay) -> str | None:
    savings = finish(analyse_job(replay)).speed.savings
    return savings[0].habit.removesuffix(REDUCED) if savings else None


def advised(
    weakness: str | None, level: Level, first: int, games: int
) -> tuple[Counter[str | None], Counter[str | None]]:
    """The top advice in so many games, and apart, in those where a slow pattern hardly came up."""
    named, passed_over, numbers = Counter[str | None](), Counter[str | None](), count(first)
    while named.total() < games and passed_over.total() < 10 * games:
        player = Player(level, next(numbers), weakness)
        advice = top_advice(player.play())
        (passed_over if weakness in PATTERNS and player.slowed < 2 else named)[advice] += 1
    return named, passed_over


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100, help="for each player (default: 100)")
    parser.add_argument("--first", type=int, default=1, help="the first board number (default: 1)")
    parser.add_argument("--level", type=Level.parse, default=LEVELS["expert"])
    args = parser.parse_args(argv)
    missed = False
    for weakness in WEAKNESSES:
        named, passed_over = advised(weakness, args.level, args.first, args.games)
        right = named.pop(weakness, 0)
        missed |= right < TARGET * args.games
        others = ", ".join(f"{habit or 'nothing'} {times}" for habit, times in named.most_common())
        print(f"{weakness or 'none':<7} right in {right} of {args.games}" + (others and f"; else {others}"))
        if passed_over:
            print(f"{'':7} and in {passed_over[weakness]} of {passed_over.total()} where it hardly came up")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
