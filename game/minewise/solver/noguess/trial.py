"""A trial game on a known layout, with whole boards as integers, one bit a square.

Knowing the layout spares all counting. A number has all its mines exactly when it touches no
unfound mine, so the trial decides just what a player could, and no more.
"""

from collections.abc import Iterator
from itertools import combinations

from minewise.base.jobs import Job
from minewise.solver.work import Work


def places(board: int) -> Iterator[int]:
    digits = bin(board)[:1:-1]
    place = digits.find("1")
    while place >= 0:
        yield place
        place = digits.find("1", place + 1)


class Trial:
    def __init__(self, rows: int, cols: int, work: Work) -> None:
        # A blank column ends each row, and two blank rows come first, so no shift wraps or drops a square.
        self.stride = stride = cols + 1
        self.first = 2 * stride + 2
        self.squares = ((1 << rows * stride) - 1) // ((1 << stride) - 1) * ((1 << cols) - 1) << self.first
        self.work = work
        self.step_cost = 2 + rows * stride // 1000
        self.opened = self.unfound = self.unopened = 0
        self._reaches = [
            (down, across, down * stride + across)
            for down in range(3)
            for across in range(-2, 3)
            if down or across > 0
        ]

    def start(self, mines: int, opening: int) -> None:
        self.opened, self.unfound, self.unopened = opening, mines, self.squares ^ mines ^ opening

    def move(self, old: int, new: int) -> None:
        self.unfound = self.unfound & ~old | new & self.unopened
        self.unopened = self.unopened & ~new | old
        self.opened &= ~new

    def spread(self, board: int) -> int:
        line = board | board << 1 | board >> 1
        return line | line << self.stride | line >> self.stride

    def floods(self) -> Job[bool]:
        """Whether the first reveal wins by itself."""
        zeros, opened = self.squares & ~self.spread(self.unfound), self.opened
        while wider := self.spread(opened & zeros) & self.unopened & ~opened:
            opened |= wider
            if self.work.spend(self.step_cost):
                yield
        return not self.unopened & ~opened

    def singles(self) -> Job[None]:
        """Play all that single numbers prove."""
        stride, opened, unfound, unopened = self.stride, self.opened, self.unfound, self.unopened
        steps, batch = 0, 400 // self.step_cost
        while True:
            line = unopened | unopened << 1 | unopened >> 1
            starved = opened ^ opened & (line | line << stride | line >> stride)
            line = starved | starved << 1 | starved >> 1
            unfound ^= unfound & (line | line << stride | line >> stride)
            line = unfound | unfound << 1 | unfound >> 1
            content = opened ^ opened & (line | line << stride | line >> stride)
            line = content | content << 1 | content >> 1
            safe = unopened & (line | line << stride | line >> stride)
            if not safe:
                break
            opened |= safe
            unopened ^= safe
            steps += 1
            if steps == batch:
                steps = 0
                if self.work.spend(batch * self.step_cost):
                    yield
        self.opened, self.unfound, self.unopened = opened, unfound, unopened
        if self.work.spend((steps + 2) * self.step_cost):
            yield

    def pairs(self) -> bool:
        """Play what two numbers prove: one's own squares are all safe, and the other's all mines."""
        numbers = self.opened & self.spread(self.unopened)
        safe_rows, safe_cols = self._sides_without(self.unfound, numbers)
        mine_rows, mine_cols = self._sides_without(self.unopened, numbers)
        rows, cols = [0] * 5, [0] * 5
        for down, across, step in self._reaches:
            hits = safe_rows[-down] & safe_cols[-across] & (mine_rows[down] & mine_cols[across]) >> step
            hits |= mine_rows[-down] & mine_cols[-across] & (safe_rows[down] & safe_cols[across]) >> step
            if hits:
                rows[-down] |= hits
                cols[-across] |= hits
                hits <<= step
                rows[down] |= hits
                cols[across] |= hits
        stride = self.stride
        line = (rows[1] | rows[2]) << stride | rows[2] | rows[-2] | (rows[-1] | rows[-2]) >> stride
        column = (cols[1] | cols[2]) << 1 | cols[2] | cols[-2] | (cols[-1] | cols[-2]) >> 1
        return self.decide(line | line << 1 | line >> 1 | column | column << stride | column >> stride)

    def _sides_without(self, board: int, numbers: int) -> tuple[list[int], list[int]]:
        """The numbers with none of `board` in their last 0, 1, 2 or first 2, 1 rows; then columns."""
        stride = self.stride
        line, column = ~(board | board << 1 | board >> 1), ~(board | board << stride | board >> stride)
        below, above = numbers & line >> stride, numbers & line << stride
        right, left = numbers & column >> 1, numbers & column << 1
        return (
            [numbers, below, below & line, above & line, above],
            [numbers, right, right & column, left & column, left],
        )

    def triples(self) -> Job[tuple[int, int]]:
        """What one number proves against two others: in the shape of a corner, and in any other shape."""
        stride, first = self.stride, self.first
        block = 7 | 7 << stride | 7 << 2 * stride
        # A window of 7 by 7 squares, with the middle number at its centre.
        blocks = {way * step: block << first + way * step for *_, step in self._reaches for way in (1, -1)}
        own, window = block << first, (1 << 7 * stride + 7) - 1
        numbers = set(places(self.opened & self.spread(self.unopened)))
        all_mines, all_safe = self.unfound << stride + 1, self.unopened << stride + 1
        corners = chains = 0
        for middle in numbers:
            mines, safe = all_mines >> middle - first & window, all_safe >> middle - first & window
            covered = mines | safe
            hub = own & covered
            others = [(step, near & covered) for step, near in blocks.items() if middle + step in numbers]
            others = [other for other in others if other[1] & hub]
            for (step, one), (other_step, other) in combinations(others, 2):
                more, fewer = hub & ~(one | other), (one | other) & ~hub | one & other
                if not (more & safe or fewer & mines) or not (more & mines or fewer & safe):
                    proved = (more | fewer) << middle - first >> stride + 1
                    if {abs(step), abs(other_step)} == {1, stride}:
                        corners |= proved
                    else:
                        chains |= proved
            if self.work.spend(4 + self.step_cost // 2 + len(others) ** 2 // 6):
                yield
        return corners, chains

    def decide(self, squares: int) -> bool:
        safe, mines = squares & self.unopened, squares & self.unfound
        self.opened |= safe
        self.unopened ^= safe
        self.unfound ^= mines
        return bool(safe or mines)
