"""Play Fair Expert games with the worst guesses there are, and check that luck decides nothing.

The player makes every proved move, and otherwise opens the riskiest square that is not a proved mine.
"""

import argparse
import random
import sys
from collections.abc import Callable

import minewise
from minewise.engine.game import EIGHT, ZERO
from minewise.engine.grid import Square
from minewise.session.fair import FairGame

ROWS, COLS, MINES = 16, 30, 99
OPENING = (3, 3)

Risks = dict[Square, float]


def play(
    number: int, look: Callable[[FairGame, Risks], object] = lambda game, risks: None
) -> tuple[FairGame, int]:
    """Return the game and how many guesses it took. It stops early past the work limit."""
    game, guesses = FairGame.from_layout(minewise.deal(ROWS, COLS, MINES, number, OPENING)), 0
    game.reveal(*OPENING)
    while game.fair and not game.finished:
        odds = minewise.probabilities(game.position(), MINES)
        risks = {
            (r, c): risk for r, row in enumerate(odds) for c, risk in enumerate(row) if risk not in (None, 1)
        }
        look(game, risks)
        safe = [square for square, risk in risks.items() if not risk]
        guesses += not safe
        for square in safe or [max(risks, key=risks.__getitem__)]:
            game.reveal(*square)
        shown = zip(game.cells, game.under, strict=True)
        assert all(cell == under for cell, under in shown if ZERO <= cell <= EIGHT), "an open number changed"
    return game, guesses


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1000)
    games, rng, needless = parser.parse_args().games, random.Random(0), list[bool]()

    def guess_needlessly(game: FairGame, risks: Risks) -> None:
        """Now and then, while a square is safe, try a guess that is in no pocket, and take it back."""
        if 0 in risks.values() and rng.random() < 0.1:
            # Among more than 100 doubtful squares, those with the commonest risk are out in the open.
            doubts = [risk for risk in risks.values() if risk]
            common = max(set(doubts), key=doubts.count, default=0)
            if doubts.count(common) > 100:
                game.reveal(*rng.choice([square for square, risk in risks.items() if risk == common]))
                needless.append(game.status == "lost")
                game.undo()

    won = past_limit = guesses = 0
    for number in range(games):
        game, made = play(number, guess_needlessly)
        won, past_limit, guesses = won + (game.status == "won"), past_limit + (not game.fair), guesses + made
    print(f"Won {won} of {games} with {guesses} forced guesses. {past_limit} passed the work limit.")
    print(f"{sum(needless)} of {len(needless)} needless guesses lost.")
    return int(won + past_limit < games or not all(needless))


if __name__ == "__main__":
    sys.exit(main())
