"""The limits on a beat's words, and whether the quantities in its English are those on the board."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import combinations

from minewise.solver.explanation import Mark

MOST_WORDS = 16
_NUMBERS = (
    "no one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty many"
)
_VALUES = {word: n for n, word in enumerate(_NUMBERS.split())} | {"a": 1}
_MANY = _VALUES["many"]
_QUANTITY = f"({'|'.join(_VALUES)})"


@dataclass
class Quantities:
    """What the reader has counted for one beat."""

    verdicts: list[bool]  # For each square that the beat decides, whether it is a mine.
    elsewhere: int  # The squares of the beat's second zone, which could all be mines.
    supposing: bool
    zone: Mark | None = None  # The one that the beat adds.
    beside: list[Mark] = field(default_factory=list)  # Earlier zones among the number's squares.
    digit: int = -1
    found: int = 0
    flags: int = 0
    free: int = 0
    left: int = -1
    counted: int = -1

    @property
    def need(self) -> int:
        return self.digit - self.found

    def holds(self, role: str, mines: int) -> bool:
        return self.zone is not None and (self.zone.role, self.zone.mines) == (role, mines)

    def gets(self, mines: int, unless: str, more: int = 0) -> bool:
        """Whether some zones beside the number give it so many, and `more` spare squares make up its room."""
        zones = [zone for zone in self.beside if zone.role != unless]
        teams = (team for size in range(len(zones) + 1) for team in combinations(zones, size))
        return any(
            sum(zone.mines - more * len(zone.squares) for zone in team) + more * self.free == mines
            for team in teams
        )

    def is_left_over(self, given: int) -> bool:
        """Whether the new zone has at least the mines that the number would still need after so many."""
        return self.holds("at_least", self.need - given)

    def decides(self, mine: bool, would: bool, *, plural: bool | None = None) -> bool:
        several = len(self.verdicts) > 1
        return set(self.verdicts) == {mine} and would == self.supposing and plural in (None, several)


def _checked_by_the_reader(facts: Quantities, n: int) -> bool:
    return True


# Each phrase that states a quantity, which `#` stands for, and what makes it true. The first to match wins.
_CLAIMS: dict[str, Callable[[Quantities, int], bool]] = {
    r"rub it out.*(?:mine|safe)|was a mine|no room for them|a choice": _checked_by_the_reader,
    r"suppose this square is a mine": lambda q, n: q.verdicts == [True],
    r"suppose this square is safe": lambda q, n: q.verdicts == [False],
    r"only # fits? (?:in|there)": lambda q, n: q.gets(n - q.elsewhere, "at_least") and q.is_left_over(n),
    r"so # must be": lambda q, n: q.holds("at_least", n),
    r"needs this mine": lambda q, n: q.verdicts == [True],
    r"needs these # mines": lambda q, n: q.verdicts == [True] * n,
    r"(?<=_ )and # from those": lambda q, n: q.holds("zone", n),
    r"so one is here": lambda q, n: q.verdicts == [True],
    r"so # are here": lambda q, n: q.verdicts == [True] * n,
    r"# (?:is|are) in those": lambda q, n: q.holds("zone", n),
    r"has all its mines": lambda q, n: q.gets(q.need, "at_most"),
    r"is a mine": lambda q, n: q.decides(True, False, plural=False),
    r"are mines": lambda q, n: q.decides(True, False, plural=True),
    r"would be (?:a mine|mines)": lambda q, n: q.decides(True, True),
    r"(?:is|are) safe": lambda q, n: q.decides(False, False),
    r"would be (?:a safe one|safe)": lambda q, n: q.decides(False, True),
    r"# mines? (?:is|are) left on the board": lambda q, n: n == min(q.left, _MANY),
    r"the last mine left": lambda q, n: q.left == q.counted == 1,
    r"the last # mines left": lambda q, n: q.left == q.counted == n,
    r"all # mines left": lambda q, n: q.left == q.counted and n == min(q.left, _MANY),
    r"of the #": lambda q, n: n == min(q.left, _MANY),
    r"every mine has been found": lambda q, n: q.left == 0,
    r"no mine is left over": lambda q, n: q.left == q.counted,
    r"that makes #(?: mines)?": lambda q, n: (
        q.gets(n - q.found, "at_most") if q.left < 0 else n == min(q.counted, _MANY)
    ),
    r"only # (?:covered )?squares?": lambda q, n: n == min(q.free, _MANY),
    r"needs no more": lambda q, n: q.gets(q.need, "at_most"),
    r"both mines left": lambda q, n: q.left == q.counted == 2,
    r"# flags?": lambda q, n: n == q.flags == q.found,
    r"(?:those squares|and these|and this) hold # at most": lambda q, n: n < q.need and q.gets(n, "at_least"),
    r"needs just # mines?": lambda q, n: n == q.need,
    r"hold # at most": lambda q, n: q.holds("at_most", n),
    r"only # fits? here": lambda q, n: q.holds("at_most", n),
    r"(?:needs|and) # (?:more|(?:more )?mines?) from": lambda q, n: q.holds("zone", n),
    r"needs # (?:more|mines?)": lambda q, n: n == q.need,
    r"(?:gets|and) # (?:mines? |more )?from": lambda q, n: q.gets(n, "at_most"),
    r"room for only #": lambda q, n: n < q.need and q.gets(n, "at_least", more=1),
    r"no square left": lambda q, n: q.free == 0,
    r"too many": lambda q, n: any(q.gets(given, "at_most") for given in range(max(q.need + 1, 0), 9)),
    r"# mines?": lambda q, n: n == q.found,
    r"it is in one of": lambda q, n: q.holds("zone", 1),
    r"they are among": lambda q, n: q.holds("zone", q.need),
    r"these #": lambda q, n: q.zone is not None and n == len(q.zone.squares),
}
_PATTERNS = [
    (re.compile(rf"\b(?:{phrase.replace('#', _QUANTITY)})\b"), true) for phrase, true in _CLAIMS.items()
]


def word_faults(text: str, facts: Quantities) -> Iterator[str]:
    unread = text.lower()
    for pattern, true in _PATTERNS:
        for match in pattern.finditer(unread):
            if not true(facts, _VALUES[match[1]] if match.groups() else 0):
                yield f'"{match[0]}" is not true'
        unread = pattern.sub("_", unread)
    if stray := re.search(rf"\b{_QUANTITY}\b", unread):
        yield f'"{stray[0]}" is a quantity that nothing checks'


def limit_faults(text: str, digit: str) -> Iterator[str]:
    """In any language. `digit` is what the beat's number shows, if it has one."""
    if len(text.split()) > MOST_WORDS:
        yield "it has too many words"
    if re.search(r"[^\w .,:?!¿¡]|[^\W\d]\d", text):
        yield "it has a symbol or a coordinate"
    if set(re.findall(r"\d+", text)) - {digit}:
        yield "it names a digit that is not its number's"
