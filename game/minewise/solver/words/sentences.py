"""The sentences of a beat. They are combined so that no beat passes 16 words, in any language."""

from collections.abc import Sequence
from typing import NamedTuple

from minewise.base.i18n import tr, tr_n
from minewise.engine.grid import Square
from minewise.solver.explanation import Mark
from minewise.solver.words.phrases import listed, pointing, spelt


def _counted(one: str, many: str, n: int, **words: str) -> str:
    """The singular or the plural of a translated phrase, with `n` spelt out as its {count}."""
    return (one if n == 1 else many).format(count=spelt(n), **words)


def _mines(n: int) -> str:
    return _counted(tr("one mine"), tr("{count} mines"), n)


def _squares(n: int) -> str:
    return _counted(tr("one square"), tr("{count} squares"), n)


def _here(zone: Mark) -> str:
    return pointing(tr("here"), zone.squares, zone.tone)


def _these(zone: Mark) -> str:
    return pointing(tr("these {count} squares", count=spelt(len(zone.squares))), zone.squares, zone.tone)


def _at_zones(words: str, zones: Sequence[Mark]) -> str:
    squares = [square for zone in zones for square in zone.squares]
    return pointing(words, squares, zones[0].tone if len(zones) == 1 else None)


def _those_zones(zones: Sequence[Mark]) -> str:
    return _at_zones(tr_n("that zone", "those zones", len(zones)), zones)


def _held(zones: Sequence[Mark]) -> int:
    return sum(zone.mines for zone in zones)


def _those_mines(zones: Sequence[Mark]) -> str:
    return _at_zones(_counted(tr("that mine"), tr("those {count} mines"), _held(zones)), zones)


class Subject(NamedTuple):
    """The number that a beat is about, as it stands at that point of the argument."""

    number: str  # Such as "this 3".
    need: int
    found: tuple[Square, ...]  # The mines around it that are flagged, known, proved or supposed.
    flagged: bool  # All of those are the player's flags.
    supposed: bool  # Some of those are only supposed.
    zones: Sequence[Mark]  # What earlier numbers have shown about its squares.

    def _found(self, *, beside_others: bool = False) -> str:
        if self.flagged:
            words = _counted(tr("a flag"), tr("{count} flags"), len(self.found))
        elif beside_others:
            words = _counted(tr("a marked mine"), tr("{count} marked mines"), len(self.found))
        else:
            words = _counted(tr("a mine"), tr("{count} mines"), len(self.found))
        return pointing(words, self.found)

    def has(self) -> str:
        """All the mines that it is sure to touch."""
        if self.zones:
            things = [_those_mines(self.zones), *([self._found(beside_others=True)] if self.found else [])]
            return tr("{number} touches {mines}.", number=self.number, mines=listed(things))
        if not self.found:
            return self.needs() if self.need else tr("{number} touches no mines.", number=self.number)
        if self.supposed:
            return tr("{number} would have {found}.", number=self.number, found=self._found())
        if self.need == 0:
            return tr("{number} already has {found}.", number=self.number, found=self._found())
        return tr("{number} has {found}.", number=self.number, found=self._found())

    def needs(self) -> str:
        if not self.found:
            return tr("{number} needs {mines}.", number=self.number, mines=_mines(self.need))
        text = tr("{number} has {found} and needs {count} more.")
        return text.format(number=self.number, found=self._found(), count=spelt(self.need))

    def exactly(self, zone: Mark) -> list[str]:
        if self.zones:
            one, many = tr("Its last mine is in {zone}."), tr("Its other {count} are in {zone}.")
        elif self.found:
            one, many = tr("Its last mine is in one of {zone}."), tr("Its other {count} are among {zone}.")
        else:
            one, many = tr("It is in one of {zone}."), tr("They are among {zone}.")
        where = _here(zone) if self.zones else _these(zone)
        return [self.has(), _counted(one, many, zone.mines, zone=where)]

    def at_most(self, zone: Mark) -> list[str]:
        if self.zones:
            one, many = tr("At most one more fits {here}."), tr("At most {count} more fit {here}.")
            text = _counted(one, many, zone.mines, here=_here(zone))
        else:
            text = tr("So {these} hold {mines} at most.", these=_these(zone), mines=_mines(zone.mines))
        return [self.has(), text]

    def at_least(self, zone: Mark, elsewhere: Sequence[Square]) -> list[str]:
        """`elsewhere` are its other squares, which are pencilled in as mines."""
        things = []
        if self.found:
            flags, mines = (
                (tr("its flag"), tr("its {count} flags")),
                (tr("its mine"), tr("its {count} mines")),
            )
            things.append(
                pointing(_counted(*(flags if self.flagged else mines), len(self.found)), self.found)
            )
        if elsewhere:
            words = _counted(tr("a mine there"), tr("{count} mines there"), len(elsewhere))
            things.append(pointing(words, elsewhere))
        if self.zones:
            things.append(_at_zones(tr_n("that zone full", "those zones full", len(self.zones)), self.zones))
        return [
            tr(
                "Even with {things}, {number} needs {count} more {here}.",
                things=listed(things) if len(things) < 3 else tr("all it can get elsewhere"),
                number=self.number,
                count=spelt(zone.mines),
                here=_here(zone),
            )
        ]

    def falls_short(self) -> list[str]:
        text = tr("It gets only {count} from {zones}.")
        return [self.needs(), text.format(count=spelt(_held(self.zones)), zones=_those_zones(self.zones))]

    def no_spare_square(self, *, untouched: bool) -> str:
        """`untouched` says that none of its covered squares has been decided."""
        squares = _squares(self.need)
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
        """Its share of a count."""
        one = many = tr("{number} needs {count} in {here}.")
        if self.found:
            one = tr("{number} has {found}, so one is {here}.")
            many = tr("{number} has {found}, so {count} are {here}.")
        return _counted(one, many, zone.mines, number=self.number, found=self._found(), here=_here(zone))


def mines_left(n: int) -> str:
    if not n:
        return tr("Every mine has been found.")
    return _counted(tr("One mine is left to find."), tr("{count} mines are left to find."), n)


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


def rub_out(square: Square, mine: bool, supposed: bool) -> list[str]:
    if supposed:
        text = tr("{square} would be a mine.") if mine else tr("{square} would be safe.")
    else:
        text = tr("{square} is a mine.") if mine else tr("{square} is safe.")
    return [tr("That cannot be, so rub it out."), text.format(square=pointing(tr("this square"), [square]))]
