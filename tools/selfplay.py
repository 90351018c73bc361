"""Play games by hints and the guesses that they offer, check every hint, and report the win rate."""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import zip_longest
from typing import NamedTuple

import minewise
from minewise.base.jobs import finish
from minewise.engine.grid import Square, column_name
from minewise.engine.levels import LEVELS, Level
from minewise.solver.advice import Advice, advice_job


class Turn(NamedTuple):
    position: list[str]
    last: Square
    advice: Advice


def start(level: Level, number: int, opening_move: bool = True) -> tuple[minewise.Game, Square]:
    """The best known first reveals: near a corner with Opening Move, and in the corner without."""
    square = (min(3, level.rows - 1), min(3, level.cols - 1)) if opening_move else (0, 0)
    layout = minewise.deal(level.rows, level.cols, level.mines, number, square, opening_move=opening_move)
    game = minewise.Game.from_layout(layout)
    game.reveal(*square)
    return game, square


def turns(game: minewise.Game, last: Square) -> Iterator[Turn]:
    """Each turn is yielded before its move is made."""
    while not game.finished:
        position = game.position()
        advice = finish(advice_job(position, game.mines, last))
        yield Turn(position, last, advice)
        if advice.move is None:
            return
        game.play(advice.move)
        last = advice.move.square


def fault(game: minewise.Game, turn: Turn) -> str | None:
    """The layout shows a wrong hint. The odds show one that was only lucky, or was missed."""
    advice = turn.advice
    if advice.move is None or advice.kind == "clash":
        return f"no move was offered ({advice.kind})"
    assert game.layout
    row, col = advice.move.square
    mine = advice.move.kind == "flag"
    if advice.kind == "certain" and (game.layout[row][col] == "*") != mine:
        return "the hint is wrong"
    if advice.pattern in ("all-safe", "all-mines"):
        return None
    odds = minewise.probabilities(turn.position, game.mines)
    if advice.kind == "certain":
        return None if odds[row][col] == mine else "the hint is not certain"
    squares = zip("".join(turn.position), (chance for line in odds for chance in line), strict=True)
    return "a safe square was missed" if any(c == "." and p == 0 for c, p in squares) else None


def picture(turn: Turn) -> str:
    beats = (turn.advice.look, *turn.advice.beats)
    marked = [square for beat in beats for mark in beat.marks for square in mark.squares]
    rows, cols = (
        range(max(min(line) - 1, 0), min(max(line) + 2, size))
        for line, size in zip(
            zip(*marked, strict=True), (len(turn.position), len(turn.position[0])), strict=True
        )
    )
    lines = ["   " + "".join(f"{column_name(col):>3}" for col in cols)]
    lines += [f"{row + 1:>3}" + "".join(f"{turn.position[row][col]:>3}" for col in cols) for row in rows]
    return "\n".join(
        [f"\n[{turn.advice.pattern or turn.advice.kind}]", *lines, *(beat.spoken for beat in beats)]
    )


def main(argv: list[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000, help="board numbers 1 to this (default: 2000)")
    parser.add_argument("--level", type=Level.parse, default=LEVELS["expert"])
    parser.add_argument("--no-opening-move", action="store_true", help="only the first square is safe")
    parser.add_argument("--show", type=int, default=0, metavar="N", help="print N hints, of every pattern")
    args = parser.parse_args(argv)
    if args.games < 1:
        parser.error("--games must be at least 1")
    counts: Counter[str] = Counter()
    examples: dict[str, list[Turn]] = {}
    wins = faults = 0
    for number in range(1, args.games + 1):
        game, square = start(args.level, number, not args.no_opening_move)
        latest = {}
        for turn in turns(game, square):
            counts[kind := turn.advice.pattern or turn.advice.kind] += 1
            if problem := fault(game, turn):
                faults += 1
                print(f"board {number}, move {game.moves_made + 1}: {problem}")
            else:
                latest[kind] = turn
        for kind, turn in latest.items():
            examples[kind] = [*examples.get(kind, ()), turn][: args.show]
        wins += game.status == "won"
    for turn in [turn for some in zip_longest(*examples.values()) for turn in some if turn][: args.show]:
        print(picture(turn))
    rate = wins / args.games
    margin = 1.96 * (rate * (1 - rate) / args.games) ** 0.5
    print(f"\n{args.games} games of {args.level.name}: won {wins} ({rate:.1%} ± {margin:.1%}, 95% interval)")
    print(f"{counts.total() - counts['guess']} hints, {counts['guess']} guesses, {faults} faults")
    print(", ".join(f"{kind} {count}" for kind, count in counts.most_common()))
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
