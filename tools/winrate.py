"""Play Expert boards by certain moves and `minewise.guess`, and compare the wins with another solver's."""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path
from statistics import mean, stdev

import minewise
from minewise.base.jobs import finish
from minewise.engine.levels import LEVELS
from minewise.solver.odds import certain_job
from selfplay import start


def stuck_positions(game: minewise.Game) -> Iterator[list[str]]:
    """Play a game to its end, giving each position where a guess is needed."""
    while not game.finished:
        safe, mines = finish(certain_job(game.position(), game.mines))
        for square in mines:
            game.flag(*square)
        for square in safe:
            game.reveal(*square)
        if not safe:
            yield game.position()
            guess = minewise.guess(game.position(), game.mines)
            assert guess, "an unfinished game has a safe square"
            game.reveal(*guess.square)


def wins(number: int) -> bool:
    game, _ = start(LEVELS["expert"], number)
    for _ in stuck_positions(game):
        pass
    return game.status == "won"


def _share(results: list[int], sign: str = "") -> str:
    return f"{mean(results):{sign}.2%} ± {1.96 * stdev(results) / len(results) ** 0.5:.2%} (95% interval)"


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=1, help="board number (default: 1)")
    parser.add_argument("--games", type=int, default=6000, help="default: 6000")
    parser.add_argument(
        "--against", type=Path, help="JSON with `solver`, `first`, and `won`: a 0 or 1 a board"
    )
    args = parser.parse_args(argv)
    numbers = range(args.first, args.first + args.games)
    if args.games < 2 or args.first < 0:
        parser.error("--games must be at least 2, and --first 0 or more")
    peer = json.loads(args.against.read_text(encoding="utf-8")) if args.against else None
    if peer and not peer["first"] <= numbers[0] <= numbers[-1] < peer["first"] + len(peer["won"]):
        parser.error(f"{args.against} does not hold all of those boards")
    ours = [int(wins(number)) for number in numbers]
    print(f"Minewise won {sum(ours)} of Expert boards {numbers[0]} to {numbers[-1]}: {_share(ours)}")
    if peer:
        theirs = [int(peer["won"][number - peer["first"]]) for number in numbers]
        gains = [own - other for own, other in zip(ours, theirs, strict=True)]
        print(f"{peer['solver']} won {sum(theirs)}: {_share(theirs)}")
        print(
            f"Only Minewise won {gains.count(1)}, and only the other {gains.count(-1)}: {_share(gains, '+')}"
        )


if __name__ == "__main__":
    main()
