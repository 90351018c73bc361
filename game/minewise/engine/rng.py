"""The random numbers behind board numbers.

This is SplitMix64. Python's own generator may change between versions, and a board
number must give the same mines for ever: do not alter any result here.
"""

from typing import TypeVar

T = TypeVar("T")

_MASK = (1 << 64) - 1


class Rng:
    def __init__(self, *seeds: int) -> None:
        self._state = 0
        for seed in seeds:
            self._state = self.next() ^ (seed & _MASK)

    def next(self) -> int:
        self._state = value = (self._state + 0x9E3779B97F4A7C15) & _MASK
        value = ((value ^ (value >> 30)) * 0xBF58476D1CE4E5B9) & _MASK
        value = ((value ^ (value >> 27)) * 0x94D049BB133111EB) & _MASK
        return value ^ (value >> 31)

    def below(self, bound: int) -> int:
        """Uniform in `range(bound)`. The uneven top of the range is drawn again."""
        limit = (1 << 64) - (1 << 64) % bound
        while (value := self.next()) >= limit:
            pass
        return value % bound

    def sample(self, items: list[T], count: int) -> list[T]:
        """`count` different items, in random order."""
        pool = items.copy()
        for place in range(count):
            other = place + self.below(len(pool) - place)
            pool[place], pool[other] = pool[other], pool[place]
        return pool[:count]
