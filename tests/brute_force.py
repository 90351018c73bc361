"""A plain, slow solver that shares no code with the real one, and seeded positions to compare them on."""

import random
from collections import Counter
from itertools import combinations


def touching(position, row, col):
    return [
        (r, c)
        for r in range(max(row - 1, 0), min(row + 2, len(position)))
        for c in range(max(col - 1, 0), min(col + 2, len(position[0])))
        if (r, c) != (row, col)
    ]


def squares(position, characters):
    return [(r, c) for r, row in enumerate(position) for c, shown in enumerate(row) if shown in characters]


def rules(position, clues=None):
    """For each number: its covered squares, and how many mines they hold."""
    found = []
    for row, col in squares(position, "012345678") if clues is None else clues:
        near = touching(position, row, col)
        need = int(position[row][col]) - sum(position[r][c] in "F*" for r, c in near)
        found.append(({(r, c) for r, c in near if position[r][c] in ".?"}, need))
    return found


def layouts(position, mines):
    """Every way to place the unflagged mines."""
    covered, left = squares(position, ".?"), mines - len(squares(position, "F*"))
    numbers = rules(position)
    return [
        layout
        for layout in (combinations(covered, left) if left >= 0 else ())
        if all(len(group.intersection(layout)) == need for group, need in numbers)
    ]


def odds(position, mines):
    """The chance for each covered square, by listing every layout. None if there is no layout."""
    found = layouts(position, mines)
    counts = Counter(square for layout in found for square in layout)
    return {square: counts[square] / len(found) for square in squares(position, ".?")} if found else None


def proves(position, clues, square, mine, mines=None):
    return not fits(position, clues, mines, {square: int(not mine)})


def fits(position, clues, mines=None, supposed=()):
    """Whether a layout fits these numbers alone, and the mine total if it is given."""
    numbers = rules(position, clues)
    order = list(dict.fromkeys([*supposed, *(other for group, _ in numbers for other in sorted(group))]))
    outside = len(squares(position, ".?")) - len(order)
    flags = len(squares(position, "F*"))

    def possible(values):
        for group, need in numbers:
            placed = sum(values.get(other, 0) for other in group)
            if not placed <= need <= placed + len(group - values.keys()):
                return False
        if len(values) == len(order):
            return mines is None or 0 <= mines - flags - sum(values.values()) <= outside
        return any(possible(values | {order[len(values)]: value}) for value in (0, 1))

    return possible(dict(supposed))


def random_position(seed, most_covered=13):
    """Squares opened at random, not by play, which gives far more tangles. Returns it and its mine total."""
    rng = random.Random(seed)
    rows, cols = rng.randint(1, 5), rng.randint(3, 6)
    every = [(r, c) for r in range(rows) for c in range(cols)]
    covered = rng.sample(every, min(most_covered, len(every) - rng.randint(1, 1 + len(every) // 3)))
    mines = set(rng.sample(covered, rng.randint(1, max(1, 2 * len(covered) // 3))))
    blank = ["." * cols] * rows

    def shown(square):
        if square not in covered:
            return str(len(mines.intersection(touching(blank, *square))))
        return rng.choice("......?F" if square in mines else ".......?")

    return ["".join(shown((r, c)) for c in range(cols)) for r in range(rows)], len(mines)


def scattered(rows, cols, density, opened, seed):
    """A large position with a share of its safe squares opened at random: it, its total and its mines."""
    rng = random.Random(seed)
    mines = {(r, c) for r in range(rows) for c in range(cols) if rng.random() < density}
    blank = ["." * cols] * rows

    def shown(square):
        is_open = square not in mines and rng.random() < opened
        return str(len(mines.intersection(touching(blank, *square)))) if is_open else "."

    return ["".join(shown((r, c)) for c in range(cols)) for r in range(rows)], len(mines), mines


def drawn(picture):
    """A position and its total from rows of `o` open, `F` flagged mine, `*` covered mine and `.` safe."""
    rows = picture.split()
    mines = set(squares(rows, "F*"))

    def shown(row, col):
        if rows[row][col] == "o":
            return str(len(mines.intersection(touching(rows, row, col))))
        return rows[row][col].replace("*", ".")

    return ["".join(shown(r, c) for c in range(len(rows[0]))) for r in range(len(rows))], len(mines)


def played(position, hint, mines):
    """The position after a hint's move, with no flood."""
    row, col = hint.square
    shown = "F" if hint.action == "flag" else str(len(mines.intersection(touching(position, row, col))))
    return [*position[:row], position[row][:col] + shown + position[row][col + 1 :], *position[row + 1 :]]
