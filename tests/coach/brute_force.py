"""A judge that lists every layout, and shares no code with the solver."""

from fractions import Fraction
from itertools import combinations

from minewise.engine.grid import around


def layouts(game):
    """Every set of mines that fits the numbers on show."""
    squares = [(r, c) for r in range(game.rows) for c in range(game.cols)]
    numbers = [
        (int(game.at(square)), set(around(square, game.rows, game.cols)))
        for square in squares
        if game.at(square).isdigit()
    ]
    covered = [square for square in squares if not game.at(square).isdigit()]
    candidates = map(set, combinations(covered, game.mines))
    return covered, [mines for mines in candidates if all(len(mines & near) == n for n, near in numbers)]


def judged(game, move):
    """What the move would be called if it lost, and its risk."""
    covered, possible = layouts(game)
    targets = {divmod(index, game.cols) for index in game.targets(move)}
    risk = Fraction(sum(bool(mines & targets) for mines in possible), len(possible))
    least = Fraction(min(sum(square in mines for mines in possible) for square in covered), len(possible))
    if risk in (0, 1):
        return "provable_mine" if risk else "safe", risk
    if least == 0:
        return "needless_guess", risk
    return "poor_guess" if risk - least > Fraction(1, 100) else "bad_luck", risk
