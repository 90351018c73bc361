"""The sentences of a beat. They are combined so that no beat passes 16 words, in any language."""

from collections.abc import Sequence
from typing import NamedTuple

from minewise.base.i18n import tr, tr_n
from minewise.engine.grid import Square
from minewise.solver.explanation import Mark
from minewise.solver.words.phrases import listed, pointing, spelt, with_capital


def _counted(one: str, many: str, n: int, **words: str) -> str:
    """The singular or the plural of a translated phrase, with `n` spelt out as its {count}."""
    return (one if n == 1 else many).format(count=spelt(n), **words)


def _mines(n: int) -> str:
    return _counted(tr("one mine"), tr("{count} mines"), n)


def _more(n: int) -> str:
    return _counted(tr("one more mine"), tr("{count} more mines"), n)


def _squares(n: int) -> str:
    return _counted(tr("one square"), tr("{count} squares"), n)


def _here(zone: Mark) -> str:
    return pointing(tr("here"), zone.squares, zone.tone)


def _these(zone: Mark) -> str:
    return pointing(tr("these {count} squares", count=spelt(len(zone.squares))), zone.squares, zone.tone)


def _briefly(zone: Mark) -> str:
    return pointing(tr_n("this", "these", len(zone.squares)), zone.squares, zone.tone)


def _those(zones: Sequence[Mark]) -> str:
    """Earlier zones, each named in its own tone."""
    if len(zones) == 1:
        words = tr_n("that square", "those squares", len(zones[0].squares))
        return pointing(words, zones[0].squares, zones[0].tone)
    if len(zones) == 2:
        return listed(list(map(_briefly, zones)))
    return pointing(tr("all those squares"), [square for zone in zones for square in zone.squares])


class Subject(NamedTuple):
    """The number that a beat is about, as it stands at that point of the argument."""

    number: str  # The number is named in words, such as "this 3".
    need: int
    found: tuple[Square, ...]  # These mines around the number are flagged, known, proved or supposed.
    flagged: bool  # All the found mines are the player's flags.
    supposed: bool  # Some of the found mines are only supposed.
    zones: Sequence[Mark]  # Earlier numbers have shown these zones among its squares.

    @property
    def _held(self) -> int:
        return sum(zone.mines for zone in self.zones)

    def _found(self) -> str:
        words = (tr("a flag"), tr("{count} flags")) if self.flagged else (tr("a mine"), tr("{count} mines"))
        return pointing(_counted(*words, len(self.found)), self.found)

    def _has(self) -> str:
        text = tr("{number} would have {found}") if self.supposed else tr("{number} already has {found}")
        return text.format(number=self.number, found=self._found())

    def _gets(self) -> str:
        words = {"number": self.number, "those": _those(self.zones)}
        if self.found:
            text = tr("{number} has {found} and gets {count} from {those}")
            gets = spelt(self._held)
            if len(self.zones) == 1:
                gets = _mines(self._held) if self.flagged else tr("{count} more", count=gets)
            return text.format(found=self._found(), count=gets, **words)
        if len(self.zones) == 2:
            shares = [tr("{count} from {those}", count=spelt(z.mines), those=_briefly(z)) for z in self.zones]
            return tr("{number} gets {shares}", number=self.number, shares=listed(shares))
        return tr("{number} gets {mines} from {those}", mines=_mines(self._held), **words)

    def has(self) -> str:
        """Say which mines the number is sure to touch."""
        if not (self.zones or self.found):
            return tr("{number} touches no mines.", number=self.number)
        return f"{self._gets() if self.zones else self._has()}."

    def needs(self) -> str:
        if not self.found:
            return tr("{number} needs {mines}.", number=self.number, mines=_mines(self.need))
        text = tr("{number} has {found} and needs {count} more.")
        return text.format(number=self.number, found=self._found(), count=spelt(self.need))

    def exactly(self, zone: Mark) -> list[str]:
        """Say that a zone holds an exact count, in two beats if there is a sum to do first."""
        words = {"count": spelt(zone.mines), "these": _these(zone)}
        if self.zones and (self.found or len(self.zones) > 1):
            total = tr("That makes {count} mines.", count=spelt(len(self.found) + self._held))
            return [f"{self.has()} {total}", tr("So it needs {count} more from {these}.", **words)]
        if self.zones:
            return [tr("{gets}, and {count} more from {these}.", gets=self._gets(), **words)]
        if self.found:
            return [
                tr(
                    "{has}, so it needs {more} from {these}.",
                    has=self._has(),
                    more=_more(zone.mines),
                    **words,
                )
            ]
        one, many = tr("It is in one of {these}."), tr("They are among {these}.")
        return [f"{self.needs()} {_counted(one, many, zone.mines, these=_these(zone))}"]

    def at_most(self, zone: Mark) -> list[str]:
        """Say, in one beat, that a zone holds no more than its count."""
        if self.zones:
            one, many = tr("Only one fits {here}."), tr("Only {count} fit {here}.")
            return [f"{self.has()} {_counted(one, many, zone.mines, here=_here(zone))}"]
        these = pointing(tr("these {count}", count=spelt(len(zone.squares))), zone.squares, zone.tone)
        words = {"number": self.number, "count": spelt(zone.mines)}
        if not self.found:
            text = tr("{number} needs just {mines}, so {these} hold {count} at most.")
            return [text.format(mines=_mines(self.need), these=_these(zone), **words)]
        text = tr("{number} has {found} and needs {count} more. So {these} hold {count} at most.")
        return [text.format(found=self._found(), these=these, **words)]

    def at_least(self, zone: Mark, elsewhere: Mark, *, brief: bool) -> list[str]:
        """Say that a zone holds at least its count. `elsewhere` has the squares that are in no zone."""
        spare = [*self.zones, *([elsewhere] if elsewhere.squares else [])]
        if brief:
            needs = tr("{number} needs {count} more.", number=self.number, count=spelt(self.need))
            those = pointing(tr("there"), elsewhere.squares, elsewhere.tone)
            fits = tr("only one fits {those}"), tr("only {count} fit {those}")
        else:
            needs = tr("{has}, so it needs {more}.", has=self._has(), more=_more(self.need))
            those, fits = _those(spare), (tr("only one fits in {those}"), tr("only {count} fit in {those}"))
        these = pointing(tr("these {count}", count=spelt(len(zone.squares))), zone.squares, zone.tone)
        bound = tr("{fit}, so {count} must be in {these}.").format(
            fit=_counted(*fits, self._held + elsewhere.mines, those=those),
            count=spelt(zone.mines),
            these=these if brief else _these(zone),
        )
        said = [needs if self.found else self.needs(), with_capital(bound)]
        return [" ".join(said)] if brief else said

    def splits(self, zone: Mark, mines: Sequence[Square]) -> list[str]:
        """Say that the number takes all that a zone allows, and needs its other squares too."""
        inside = _counted(
            tr("one is in {those}"), tr("{count} are in {those}"), zone.mines, those=_those([zone])
        )
        rest = _counted(tr("one is here"), tr("{count} are here"), len(mines))
        needs = tr("{number} needs {count} more.", number=self.number, count=spelt(self.need))
        return [
            needs if self.found else self.needs(),
            tr("Only {inside}, so {rest}.", inside=inside, rest=pointing(rest, mines)),
        ]

    def splits_and_fills(self, zone: Mark, mines: Sequence[Square]) -> list[str]:
        """Like `splits`, but also say that the other number is filled, as the last beat has no room to."""
        own = pointing(_counted(tr("this mine"), tr("these {count} mines"), len(mines)), mines)
        text = tr("{number} needs {own} and {count} from {those}.")
        needs = text.format(number=self.number, own=own, count=spelt(zone.mines), those=_those([zone]))
        return [needs, tr("That fills the other number.")]

    def falls_short(self) -> list[str]:
        held = tr("{those} hold {count} at most.", those=_those(self.zones), count=spelt(self._held))
        if self.found:
            return [self.needs(), held]
        return [
            self.needs(),
            held,
            tr_n("Where is the other?", "Where are the others?", self.need - self._held),
        ]

    def no_spare_square(self, *, untouched: bool) -> str:
        """Say that the number needs all its squares. It is `untouched` if none of them has been decided."""
        squares = _squares(self.need)
        if self.found and not self.flagged:  # The number's old mines look just like the new ones.
            text = tr("{number} needs {count} more, with only {squares} left.")
            return text.format(number=self.number, count=spelt(self.need), squares=squares)
        if self.found:
            text = tr("{number} has {found}, and only {squares} left.")
            return text.format(number=self.number, found=self._found(), squares=squares)
        if untouched:
            squares = _counted(tr("one covered square"), tr("{count} covered squares"), self.need)
            return tr("{number} touches only {squares}.", number=self.number, squares=squares)
        return tr("{number} has only {squares} left.", number=self.number, squares=squares)

    def no_room(self, room: int) -> list[str]:
        if not room:
            return [self.needs(), tr("But it has no square left!")]
        return [self.needs(), tr("But it has room for only {count}!", count=spelt(room))]

    def adds(self, zone: Mark) -> str:
        """Say how many mines the number adds to a count."""
        words = {"number": self.number, "these": _these(zone)}
        if self.found:
            return tr("{number} needs {count} more from {these}.", count=spelt(zone.mines), **words)
        return tr("{number} needs {mines} from {these}.", mines=_mines(zone.mines), **words)


def fills(number: str, squares: Sequence[Square]) -> str:
    others = pointing(tr_n("its other square is safe", "its other squares are safe", len(squares)), squares)
    return tr("Now {number} has all its mines, so {others}.", number=number, others=others)


def running_total(counted: int, left: int, *, first: bool) -> str:
    if counted == left and first:
        return _counted(tr("That is the last mine left."), tr("Those are the last {count} mines left."), left)
    if counted == left == 2:
        return tr("That accounts for both mines left.")
    if counted == left:
        return tr("That accounts for all {count} mines left.", count=spelt(left))
    if counted > left:
        return tr("That makes {count}.", count=spelt(counted))
    return tr("That makes {count} of the {left}.", count=spelt(counted), left=spelt(left))


def mines_left(n: int) -> str:
    if not n:
        return tr("Every mine has been found.")
    return _counted(tr("One mine is left on the board."), tr("{count} mines are left on the board."), n)


def squares_left(n: int) -> str:
    return _counted(tr("Only one square is left."), tr("Only {count} squares are left."), n)


def its_others(squares: Sequence[Square], mine: bool, supposed: bool) -> str:
    n = len(squares)
    others = pointing(tr_n("its other square", "its other squares", n), squares)
    if mine and supposed:
        return tr_n("So {others} would be a mine.", "So {others} would be mines.", n, others=others)
    if mine:
        return tr_n("So {others} is a mine.", "So {others} are mines.", n, others=others)
    if supposed:
        return tr_n("So {others} would be a safe one.", "So {others} would be safe.", n, others=others)
    return tr_n("So {others} is safe.", "So {others} are safe.", n, others=others)


def those_are_mines(squares: Sequence[Square], supposed: bool) -> str:
    n = len(squares)
    those = pointing(tr_n("that", "those", n), squares)
    if supposed:
        return tr_n("So {others} would be a mine.", "So {others} would be mines.", n, others=those)
    return tr_n("So {others} is a mine.", "So {others} are mines.", n, others=those)


def the_rest_are_safe(squares: Sequence[Square], supposed: bool) -> str:
    rest = pointing(tr("every other covered square"), squares)
    return (tr("So {rest} would be safe.") if supposed else tr("So {rest} is safe.")).format(rest=rest)


def suppose(square: Square, mine: bool, inner: bool) -> list[str]:
    text = tr("Suppose {square} is a mine.") if mine else tr("Suppose {square} is safe.")
    supposition = text.format(square=pointing(tr("this square"), [square]))
    return [tr("There is still a choice."), supposition] if inner else [supposition, tr("What would follow?")]


def disproved(square: Square, mine: bool) -> list[str]:
    text = tr("We supposed {square} was a mine.") if mine else tr("We supposed {square} was safe.")
    return [text.format(square=pointing(tr("this square"), [square])), tr("That cannot be!")]


def rub_out(square: Square, mine: bool, supposed: bool) -> list[str]:
    if supposed:
        text = tr("{square} would be a mine.") if mine else tr("{square} would be safe.")
    else:
        text = tr("{square} is a mine.") if mine else tr("{square} is safe.")
    return [tr("Rub it out."), text.format(square=pointing(tr("this square"), [square]))]
