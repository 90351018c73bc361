"""Follow a reason as a doubting reader would, believing only the board and the beats so far."""

from collections.abc import Iterator, Sequence
from itertools import combinations, product

from beat_check.words import Quantities, word_faults
from minewise.solver.explanation import Beat, Mark

Square = tuple[int, int]
_IS_MINE = {"mine": True, "safe": False, "if_mine": True, "if_safe": False}


def marked(beat: Beat, *roles: str) -> set[Square]:
    return {square for mark in beat.marks if mark.role in roles for square in mark.squares}


def _allows(zone: Mark, mines: set[Square]) -> bool:
    held = len(mines.intersection(zone.squares))
    return {"at_most": held <= zone.mines, "at_least": held >= zone.mines}.get(zone.role, held == zone.mines)


class Reader:
    def __init__(self, position: Sequence[str], mines: int, *, doubting: bool) -> None:
        """A reader that is `doubting` the flags takes all that follows from them as supposed."""
        self._doubting = doubting
        self._shown = {(r, c): shown for r, line in enumerate(position) for c, shown in enumerate(line)}
        self._total = mines
        self.decided: dict[Square, bool] = {}
        self._zones: list[Mark] = []
        self._suppositions: list[tuple[Square, dict[Square, bool]]] = []  # Each with what was known before.
        self._asked: set[Square] = set()
        self._broken = False

    @property
    def supposing(self) -> bool:
        return bool(self._suppositions)

    def faults(self, beat: Beat) -> Iterator[str]:
        """Read the next beat, and learn what it proves."""
        if "Rub it out" in beat.text:
            yield from self._rub_out(beat)
        drawn = {at: _IS_MINE[m.role] for m in beat.marks if m.role in _IS_MINE for at in m.squares}
        new = {at: mine for at, mine in drawn.items() if at not in self.decided}
        zones = [mark for mark in beat.marks if mark.mines]
        old_zones = [zone for zone in zones if zone._replace(tone=0) in self._zones]
        new_zones = [zone for zone in zones if zone not in old_zones]
        # A limit that turns out to be exact is redrawn, and still counts.
        exact = [zone._replace(role="at_most") for zone in new_zones if zone.role == "zone"]
        old_zones += [limit for limit in exact if limit in self._zones]
        if any(self.decided.get(at, mine) != mine for at, mine in drawn.items()):
            yield "a square is drawn as the opposite of what was shown"
        if any(self._shown[at] not in "F*" for at in marked(beat, "known")):
            yield "a square that is not known is drawn as a mine"
        if len(marked(beat, "clue")) > 1 or marked(beat, "clue") != {beat.clue} - {None}:
            yield "the ring is not on the beat's one number"
        facts = Quantities(
            verdicts=list(new.values()),
            elsewhere=sum(len(zone.squares) for zone in new_zones[1:]),
            supposing=self.supposing or self._doubting,
        )
        facts.zone = new_zones[0] if new_zones else None
        if "Suppose" in beat.text:
            if len(new) != 1:
                yield "it does not suppose one square"
            self._suppositions += [(at, self.decided.copy()) for at in new]
        elif beat.clue:
            yield from self._by_number(beat, beat.clue, drawn, new, old_zones, new_zones, facts)
        elif beat.tally:
            yield from self._by_counter(beat, new, old_zones, facts)
        elif new_zones or not new.items() <= self._by_single_numbers(beat).items():
            yield "it claims something with no number to show it"
        if beat.tally:
            yield from self._tally(beat, zones, facts)
        certain = {} if self._doubting else self._suppositions[0][1] if self.supposing else drawn
        if marked(beat, "if_mine", "if_safe") != drawn.keys() - certain.keys():
            yield "pencil and fact are confused"
        if "That cannot be" in beat.text and not self._broken:
            yield "it gives up a supposition that has not failed"
        if (
            "We supposed" in beat.text
            and ("was a mine" in beat.text) != self.decided[self._suppositions[-1][0]]
        ):
            yield "it misreports the supposition"
        if self._asked and new.keys() != self._asked:
            yield "it does not decide the squares that were asked about"
        self._asked = marked(beat, "ask")
        yield from word_faults(beat.text, facts)
        self.decided |= new
        self._zones, self._broken = (
            [zone._replace(tone=0) for zone in zones if new_zones or not new],
            beat.text.endswith("!"),
        )

    def _around(self, square: Square) -> list[Square]:
        near = ((square[0] + down, square[1] + across) for down, across in product((-1, 0, 1), repeat=2))
        return [at for at in near if at != square and at in self._shown]

    def _rub_out(self, beat: Beat) -> Iterator[str]:
        if not (self._broken and self._suppositions):
            yield "it gives up a supposition that has not failed"
            return
        square, before = self._suppositions.pop()
        self.decided = before | {square: not self.decided[square]}
        if square not in marked(beat, *_IS_MINE) or beat.text.endswith("mine.") != self.decided[square]:
            yield "it does not end on the truth"

    def _by_number(
        self,
        beat: Beat,
        clue: Square,
        drawn: dict[Square, bool],
        new: dict[Square, bool],
        old_zones: list[Mark],
        new_zones: list[Mark],
        facts: Quantities,
    ) -> Iterator[str]:
        """Try every way of giving the number its mines, using only the earlier facts that are still drawn."""
        covered = {at for at in self._around(clue) if not self._shown[at].isdigit()}
        if {at for at in covered if self._shown[at] in "F*"} - marked(beat, "known"):
            yield "a flag beside the number is not lit"
        settled = {at: self.decided[at] for at in covered if at in drawn and at in self.decided}
        settled |= dict.fromkeys(covered & marked(beat, "known"), True)
        found, free = {at for at in settled if settled[at]}, covered - settled.keys()
        # A zone that waits for another number may happen to lie beside this one.
        beside = [zone for zone in old_zones if free.issuperset(zone.squares)]
        facts.digit, facts.found, facts.free = int(self._shown[clue]), len(found), len(free)
        facts.flags, facts.beside = sum(self._shown[at] == "F" for at in found), beside
        ways = [set(way) for way in combinations(free, facts.need)] if facts.need >= 0 else []
        ways = [way for way in ways if all(_allows(zone, way) for zone in beside)]
        if (beat.text.endswith("!") or clue in marked(beat, "clash")) and ways:
            yield "the number is not broken"
        if any(at not in free or any((at in way) != mine for way in ways) for at, mine in new.items()):
            yield "a square does not follow from the number"
        for zone in new_zones:
            if not free.issuperset(zone.squares) or not all(_allows(zone, way) for way in ways):
                yield "a zone does not follow from the number"

    def _left(self) -> int:
        return self._total - sum(shown in "F*" for shown in self._shown.values()) - sum(self.decided.values())

    def _tally(self, beat: Beat, zones: list[Mark], facts: Quantities) -> Iterator[str]:
        assert beat.tally
        facts.left, facts.counted = self._left(), sum(zone.mines for zone in zones)
        squares = [square for zone in zones for square in zone.squares]
        if len(squares) != len(set(squares)) or any(zone.role != "zone" for zone in zones):
            yield "the zones cannot be added up"
        if beat.tally != (max(facts.left, 0), tuple(zone.tone for zone in zones for _ in range(zone.mines))):
            yield "the tally is wrong"

    def _by_counter(
        self, beat: Beat, new: dict[Square, bool], zones: list[Mark], facts: Quantities
    ) -> Iterator[str]:
        rest = {at for at, shown in self._shown.items() if shown in ".?" and at not in self.decided}
        rest -= {square for zone in zones for square in zone.squares}
        facts.free, spare = len(rest), self._left() - sum(zone.mines for zone in zones)
        if ("more mines than" in beat.text and spare >= 0) or ("no room" in beat.text and spare <= len(rest)):
            yield "the counter is not broken"
        if new and (new.keys() != rest or any(spare != len(rest) * mine for mine in new.values())):
            yield "a square does not follow from the counter"

    def _by_single_numbers(self, beat: Beat) -> dict[Square, bool]:
        """All that single numbers settle, if that is what the beat leans on."""
        known = self.decided | {at: True for at, shown in self._shown.items() if shown in "F*"}
        numbers = [at for at, shown in self._shown.items() if shown.isdigit()]
        size = len(known) if not beat.text.startswith("The numbers have already settled") else -1
        while size != len(known):
            size = len(known)
            for number in numbers:
                covered = [at for at in self._around(number) if not self._shown[at].isdigit()]
                free = [at for at in covered if at not in known]
                need = int(self._shown[number]) - sum(known.get(at, False) for at in covered)
                if need in (0, len(free)):
                    known |= dict.fromkeys(free, need > 0)
        return known
