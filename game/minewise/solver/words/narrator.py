"""The steps of an argument as beats, one number to a beat."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from minewise.base.i18n import tr
from minewise.base.jobs import Job
from minewise.engine.grid import Square
from minewise.solver.explanation import TONES, Beat, Mark, Role, Tally
from minewise.solver.proofs.links import COUNTER, Given, Link
from minewise.solver.proofs.steps import Case, Inference, numbers_in, outcome
from minewise.solver.view import Cell, View
from minewise.solver.words import sentences
from minewise.solver.words.phrases import beat_of, number_phrase, pointing
from minewise.solver.words.sentences import Subject
from minewise.solver.work import Work

_TOLD_BEFORE_COUNT = 3  # A longer run of single numbers before a count is shown in one beat.
_ROLES: dict[tuple[bool, bool], Role] = {  # A key is (is a mine, is only supposed).
    (False, False): "safe",
    (True, False): "mine",
    (False, True): "if_safe",
    (True, True): "if_mine",
}


def is_single(step: Inference) -> bool:
    return isinstance(step, Link) and not step.givens and step.clue.at != COUNTER


def _is_one_two(link: Link) -> bool:
    """Whether a pair proves squares safe on one side and mines on the other, as a 1-2 does."""
    return link.at_most and len(link.used) == 2 and not link.exact


def beats_job(steps: Sequence[Inference], view: View, move: Cell | None = None) -> Job[list[Beat]]:
    """Tell the steps, which lead to the `move` or, without one, to a broken number."""
    numbers = numbers_in(steps)
    narrator = _Narrator(view, move, brief=len(numbers) <= 2)
    for singles, run in groupby(steps[:-1], is_single):
        taken = list(run)
        # On a board without flags, a count rests on every mine found so far.
        if COUNTER in numbers and singles and len(taken) > _TOLD_BEFORE_COUNT:
            narrator.sum_up(taken)
        else:
            yield from narrator.tell(taken)
    yield from narrator.tell(steps[-1:], last=True)
    return narrator.beats


class _Narrator:
    def __init__(self, view: View, move: Cell | None, *, brief: bool) -> None:
        """A `brief` reason gives no number a second beat."""
        self.beats: list[Beat] = []
        self._view, self._move, self._brief = view, move, brief
        self._decided: dict[Cell, Role] = {}
        self._supposed: list[Cell] = []
        self._zones: list[Mark] = []  # A number that is still to come will use these zones.
        self._tone = 0
        self._work = Work()

    def tell(self, steps: Sequence[Inference], *, last: bool = False) -> Job[None]:
        for step in steps:
            self._zones, self._tone = [], 0
            if isinstance(step, Case):
                yield from self._case(step)
            elif step.clue.at == COUNTER:
                yield from self._count(step)
            elif last and not self._in_pencil and _is_one_two(step):
                self._one_two(step)
            else:
                self._link(step, last)
            if self._work.spend(100 + 3 * len(self._decided)):
                yield

    def sum_up(self, singles: Sequence[Inference]) -> None:
        self._zones = []
        for step in singles:
            self._decide(*outcome(step))
        marked = pointing(tr("the marked squares"), self._squares(self._decided))
        self._say([tr("The numbers have already settled {squares}.", squares=marked)])

    @property
    def _in_pencil(self) -> bool:
        """Whether conclusions are only supposed. So are all those of an argument that the flags are wrong."""
        return bool(self._supposed) or self._move is None

    def _squares(self, cells: Iterable[Cell]) -> tuple[Square, ...]:
        return tuple(map(self._view.square, sorted(cells)))

    def _say(
        self, said: Iterable[str], *marks: Mark, at: Cell | None = None, tally: Tally | None = None
    ) -> None:
        """Add a beat, about the number `at` if there is one. All that has been decided stays drawn."""
        view, drawn = self._view, [*self._zones, *marks, Mark("look", self._squares(self._supposed))]
        if at is not None:
            known = self._squares(cell for cell in view.around(at) if view.text[cell] in "F*")
            drawn += [Mark("clue", (view.square(at),), self._tone % TONES), Mark("known", known)]
        for role in sorted(set(self._decided.values())):
            drawn.append(
                Mark(role, self._squares(cell for cell, its in self._decided.items() if its == role))
            )
        self.beats.append(beat_of(said, drawn, None if at is None else view.square(at), tally))

    def _decide(self, cells: Iterable[Cell], mine: bool) -> None:
        self._decided.update(dict.fromkeys(cells, _ROLES[mine, self._in_pencil]))

    def _asked(self, link: Link) -> Mark:
        """The squares that the next beat will decide."""
        return Mark("ask", self._squares(outcome(link)[0].difference(self._decided)))

    def _conclude(self, step: Inference) -> tuple[list[Square], Mark]:
        """Decide a step's squares. Returns them with the move first, and a frame where it is one of many."""
        cells, mine = outcome(step)
        cells = cells.difference(self._decided)
        self._decide(cells, mine)
        squares = [self._view.square(cell) for cell in sorted(cells, key=lambda c: (c != self._move, c))]
        framed = self._move in cells and len(cells) > 1 and not self._supposed
        return squares, Mark("look", tuple(squares[:framed]))

    def _subject(self, link: Link, zones: Sequence[Mark] = ()) -> Subject:
        view, at = self._view, link.clue.at
        found = [
            cell
            for cell in view.around(at)
            if view.text[cell] in "F*" or self._decided.get(cell) in ("mine", "if_mine")
        ]
        return Subject(
            number_phrase(view.text[at], view.square(at)),
            int(view.text[at]) - len(found),
            self._squares(found),
            flagged=all(view.text[cell] == "F" for cell in found),
            supposed=any(self._decided.get(cell) == "if_mine" for cell in found),
            zones=zones,
        )

    def _zone(self, given: Given) -> Mark:
        source, cells, mines = given
        exact = source.exact and cells == source.rest
        role: Role = "zone" if exact else "at_most" if source.at_most else "at_least"
        return Mark(role, self._squares(cells), self._tone % TONES, mines=mines)

    def _pass_on(self, given: Given) -> Mark:
        """Tell how a number, helped by those before it, bounds the squares that it shares with the next."""
        link, at = given.source, given.source.clue.at
        subject = self._subject(link, [self._pass_on(earlier) for earlier in link.givens])
        zone = self._zone(given)
        others = self._squares(link.rest - given.cells)
        beside = Mark("lit", ())
        if zone.role == "at_least":
            used = {other.tone for other in (zone, *self._zones)}
            unused = next((tone % TONES for tone in range(2, 2 + TONES) if tone % TONES not in used), 0)
            beside = Mark("at_most", others, unused, mines=len(others))
            *first, last = subject.at_least(zone, beside, brief=self._brief)
        else:
            *first, last = subject.exactly(zone) if zone.role == "zone" else subject.at_most(zone)
        if first:
            self._say(first, Mark("lit", self._squares(link.rest)), at=at)
        self._say([last], zone, beside, at=at)
        self._zones = [*(kept for kept in self._zones if kept not in subject.zones), zone]
        self._tone += 1
        return zone

    def _link(self, link: Link, last: bool) -> None:
        view, at, supposed = self._view, link.clue.at, self._in_pencil
        subject = self._subject(link, [self._pass_on(given) for given in link.givens])
        if link.broken:
            room = link.clue.need - link.mines + len(link.rest)
            said = [subject.has(), tr("That is too many!")] if link.at_most else subject.no_room(room)
            spare = Mark("lit", () if link.at_most else self._squares(link.rest))
            self._say(said, Mark("clash", (view.square(at),)), spare, at=at)
            return
        if link.at_most:
            said = [subject.has()]
        elif link.givens:
            said = subject.falls_short()
        else:
            said = [subject.no_spare_square(untouched=self._decided.keys().isdisjoint(view.around(at)))]
        # The player gets a moment to see the answer, unless one number says it all.
        if link.givens or (last and self.beats):
            asked = self._asked(link)._replace(role="ask" if last else "lit")
            self._say([*said, tr("It needs no more.")] if link.at_most else said, asked, at=at)
            said = []
        squares, frame = self._conclude(link)
        if link.at_most or link.givens:
            said.append(sentences.its_others(squares, not link.at_most, supposed))
        else:
            said.append(sentences.those_are_mines(squares, supposed))
        self._say(said, frame, at=at)

    def _one_two(self, link: Link) -> None:
        """Tell a 1-2 as players do, by way of its mines. "At least one" is much harder to follow."""
        ((large, cells, mines),) = link.givens
        limit = Mark("at_most", self._squares(cells), mines=mines)
        self._say(self._subject(link).at_most(limit), limit, at=link.clue.at)
        zone, others, self._tone = limit._replace(role="zone"), large.rest - cells, 1
        subject = self._subject(large)
        said = (subject.splits_and_fills if self._brief else subject.splits)(zone, self._squares(others))
        self._zones = [zone]
        self._decide(others, True)
        onward = (self._asked(link), Mark("lit", self._squares([link.clue.at]))) if self._brief else ()
        self._say(said, *onward, at=large.clue.at)
        small, self._tone = self._subject(link, [zone]), 0
        if not self._brief:
            self._say([small.has(), tr("It needs no more.")], self._asked(link), at=link.clue.at)
        squares, frame = self._conclude(link)
        last = (
            sentences.fills(small.number, squares)
            if self._brief
            else sentences.its_others(squares, False, False)
        )
        self._say([last], frame, at=link.clue.at)

    def _count(self, link: Link) -> Job[None]:
        view, left, supposed = self._view, link.clue.need, self._in_pencil
        tally, said = Tally(max(left, 0)), [sentences.mines_left(left)] if left >= 0 else []
        known = Mark("known", self._squares(cell for cell, shown in enumerate(view.text) if shown == "*"))
        for given in link.givens:
            if len(link.givens) > TONES:  # There are too few tones, so those already counted share one.
                self._zones, self._tone = [counted._replace(tone=1) for counted in self._zones], 0
            zone, first = self._zone(given), not self._zones
            self._zones.append(zone)
            tally = Tally(left, tuple(each.tone for each in self._zones for _ in range(each.mines)))
            adds = self._subject(given.source).adds(zone)
            if first and len(tally.counted) != left:
                said.append(adds)
            else:
                said = [adds, sentences.running_total(len(tally.counted), left, first=first)]
            asked = [self._asked(link)] if given is link.givens[-1] else []
            self._say(said, known, *asked, at=given.source.clue.at, tally=tally)
            said, self._tone = [], self._tone + 1
            if self._work.spend(50 + len(self._zones) + len(self._decided)):
                yield
        squares, frame = self._conclude(link)
        if link.broken and link.at_most:
            said = [tr("But that takes more mines than the counter allows!")]
        elif link.broken:
            said.append(tr("But there is no room for them all!"))
        elif link.at_most:
            said = said or [tr("No mine is left over.")]
            said.append(sentences.the_rest_are_safe(squares, supposed))
        else:
            said += [sentences.squares_left(len(squares)), sentences.those_are_mines(squares, supposed)]
        self._say(said, known, Mark("lit", self._squares(link.rest)), frame, tally=tally)

    def _case(self, case: Case) -> Job[None]:
        before, square = self._decided.copy(), self._view.square(case.cell)
        self._supposed.append(case.cell)
        self._decide([case.cell], case.mine)
        supposition = self._decided.copy()
        self._say(sentences.suppose(square, case.mine, inner=len(self._supposed) > 1))
        yield from self.tell(case.steps)
        self._decided, self._zones = supposition, []
        self._say(sentences.disproved(square, case.mine), Mark("clash", (square,)))
        self._supposed.pop()
        self._decided = before
        self._decide(*outcome(case))
        self._say(sentences.rub_out(square, not case.mine, self._in_pencil), Mark("lit", (square,)))
