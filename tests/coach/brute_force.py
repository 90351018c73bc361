"""A judge that lists every layout, and shares no code with the solver."""

from fractions import Fraction
from functools import cache
from itertools import combinations

from minewise.engine.grid import around

SEARCHED = 16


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


def wins(game, possible, square):
    """In how many of these layouts opening the square, and then playing perfectly, wins."""
    covered = [(r, c) for r in range(game.rows) for c in range(game.cols) if not game.at((r, c)).isdigit()]
    near = {at: set(around(at, game.rows, game.cols)) for at in covered}

    def by_number(left, at):
        groups = {}
        for mines in left:
            if at not in mines:
                groups.setdefault(len(mines & near[at]), []).append(mines)
        return list(map(frozenset, groups.values()))

    @cache
    def best(left):
        choices = [groups for at in covered if (groups := by_number(left, at)) != [left]]
        return 1 if len(left) == 1 else max(sum(map(best, groups)) for groups in choices)

    return sum(map(best, by_number(map(frozenset, possible), square)))


def judged(game, move):
    """What the move may be called if it loses, and its risk. With few layouts there is one answer."""
    covered, possible = layouts(game)
    targets = {divmod(index, game.cols) for index in game.targets(move)}
    fatal = [mines for mines in possible if mines & targets]
    risk = Fraction(len(fatal), len(possible))
    least = Fraction(min(sum(square in mines for mines in possible) for square in covered), len(possible))
    if risk in (0, 1):
        return {"provable_mine" if risk else "safe"}, risk
    mistake = "poor_guess" if least else "needless_guess"
    margin = Fraction(1, 100) if least else 0
    decisive = [square for square in sorted(targets) if all(square in mines for mines in fatal)]
    if not decisive:
        return {mistake if risk - least > margin else "bad_luck"}, risk
    if len(possible) > SEARCHED:
        return {mistake, "bad_luck"}, risk
    lost = max(wins(game, possible, square) for square in covered) - wins(game, possible, decisive[0])
    return {mistake if Fraction(lost, len(possible)) > margin else "bad_luck"}, risk
