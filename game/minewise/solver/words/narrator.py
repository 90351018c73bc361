"""The steps of an argument as pages, one number to a page."""

from collections.abc import Iterable, Sequence

from minewise.base.i18n import tr, tr_n
from minewise.base.jobs import Job
from minewise.engine.grid import Square
from minewise.solver.explanation import TONES, Mark, Page, Role
from minewise.solver.proofs.links import COUNTER, Given, Link
from minewise.solver.proofs.steps import Case, Inference, outcome
from minewise.solver.view import Cell, Cells, View
from minewise.solver.words import sentences
from minewise.solver.words.phrases import number_phrase, page, squares_phrase
from minewise.solver.words.picture import group_label, reduced_label
from minewise.solver.work import Work

_ROLES: dict[tuple[bool, bool], Role] = {
    (False, False): "safe",
    (True, False): "mine",
    (False, True): "if_safe",
    (True, True): "if_mine",
}


class Narrator:
    """Naming a number or a group also marks it, in the same tone, on the page being written."""

    def __init__(self, view: View) -> None:
        self.view = view
        self.pages: list[Page] = []
        self._known: dict[Cell, Role] = {}
        self._marks: list[Mark] = []
        self._tones: dict[Cell, int] = {}
        self._depth = 0  # How many suppositions are open.
        self._work = Work()

    def tell(self, steps: Sequence[Inference]) -> Job[None]:
        for step in steps:
            if isinstance(step, Case):
                yield from self._case(step)
            elif step.clue.at == COUNTER:
                yield from self._count(step)
            else:
                self._tones = {clue.at: place % TONES for place, clue in enumerate(step.clues())}
                self._last_link(step)
            if self._work.spend(100 + len(self._known)):
                yield

    def learn(self, cells: Iterable[Cell], mine: bool) -> None:
        self._known.update(dict.fromkeys(cells, _ROLES[mine, self._depth > 0]))

    def knows(self, cell: Cell) -> bool:
        return cell in self._known

    def say(self, *said: str) -> None:
        known = [
            Mark(role, self._squares(cell for cell, its in self._known.items() if its == role))
            for role in _ROLES.values()
        ]
        clues = [self.view.cell(at) for mark in self._marks if mark.role == "clue" for at in mark.squares]
        flags = {cell for at in clues for cell in self.view.around(at) if self.view.text[cell] in "F*"}
        self.pages.append(page(said, [*self._marks, *known, Mark("known", self._squares(flags))], dim=True))
        self._marks = []

    def mark(self, role: Role, cells: Iterable[Cell], tone: int = 0, label: str = "") -> None:
        self._marks.append(Mark(role, self._squares(cells), tone, label))

    def named(
        self, cells: Iterable[Cell], tone: int | None = None, either: bool = False, label: str = ""
    ) -> str:
        squares = self._squares(cells)
        if tone is not None:
            self._marks.append(Mark("group", squares, tone, label))
        return squares_phrase(squares, tone, either)

    def _squares(self, cells: Iterable[Cell]) -> tuple[Square, ...]:
        return tuple(map(self.view.square, sorted(cells)))

    def _number(self, at: Cell) -> str:
        need = int(self.view.text[at]) - len(self._mines_around(at))
        self.mark("clue", [at], self._tones[at], reduced_label(self.view, at, need))
        return number_phrase(self.view.text[at], self.view.square(at), self._tones[at])

    def _mines_around(self, at: Cell) -> list[Cell]:
        around = self.view.around(at)
        return [c for c in around if self.view.is_mine(c) or self._known.get(c) in ("mine", "if_mine")]

    def _supposed(self, at: Cell) -> bool:
        """Whether any mine that the number counts is only supposed."""
        return any(self._known.get(cell) == "if_mine" for cell in self.view.around(at))

    def _has(self, link: Link) -> int:
        return int(self.view.text[link.clue.at]) - link.clue.need

    def _verdict(self, cells: Cells, mine: bool) -> str:
        self.learn(cells, mine)
        return sentences.verdict(len(cells), self.named(cells), mine, self._depth > 0)

    def _opening(self, link: Link) -> list[str]:
        """After the pages for its givens: what the link's number needs, and what it gets from them."""
        for given in link.givens:
            self._pass_on(given, link.clue.at)
        at = link.clue.at
        said = [sentences.needs(self._number(at), self._has(link), link.clue.need, self._supposed(at))]
        for given in link.givens:
            source, cells, mines = given
            self._number(source.clue.at)
            squares = self.named(cells, self._tones[source.clue.at], label=group_label(given))
            said.append(
                sentences.touches(mines, squares, source.exact and cells == source.rest, source.at_most)
            )
        if len(link.givens) > 1:  # What follows from them gets a page of its own, with the same marks.
            marks = self._marks.copy()
            self.say(*said)
            self._marks, said = marks, []
        return said

    def _pass_on(self, given: Given, to: Cell) -> None:
        link, cells, mines = given
        tone, others = self._tones[link.clue.at], link.rest - cells
        said = self._opening(link)
        if link.givens:
            said.append(sentences.leaves(link.mines, self.named(link.rest, tone), link.exact, link.at_most))
            if others:
                self.say(*said)
                self._number(link.clue.at)
                said = []
        elif not others:
            said.append(
                sentences.must_be_among(mines, self.named(cells, tone, mines == 1, group_label(given)))
            )
        if others:
            if not link.at_most:
                said.append(sentences.little_room(len(others), self.named(others, (tone - 1) % TONES)))
            shared = self.named(cells, tone, label=group_label(given))
            said.append(sentences.shares(mines, shared, self._number(to), link.at_most))
        self.say(*said)

    def _last_link(self, link: Link) -> None:
        at = link.clue.at
        if link.at_most and not link.givens:
            said = [self._full(link)]
        else:
            said = self._opening(link)
            if link.at_most:
                said.append(
                    tr("That is too many.")
                    if link.broken
                    else tr("That is all it needs, and leaves none for its other squares.")
                )
            elif link.broken:
                said.append(sentences.short_of_room(link.mines, len(link.rest)))
            elif link.givens:
                said.append(sentences.no_spare_square(link.mines))
            else:
                covered = sum(not self.view.text[cell].isdigit() for cell in self.view.around(at))
                said.append(sentences.only_squares(link.mines, covered == link.mines))
        if link.broken:
            self.mark("clash", [at])
        else:
            said.append(self._verdict(*outcome(link)))
        self.say(*said)

    def _full(self, link: Link) -> str:
        """A number that has all its mines, or more."""
        at, has = link.clue.at, self._has(link)
        if link.broken:
            return sentences.overfull(self._number(at), has, self._supposed(at))
        mines = self._mines_around(at)
        return sentences.satisfied(
            self._number(at), has, self.named(mines, self._tones[at]) if mines else "", self._supposed(at)
        )

    def _count(self, link: Link) -> Job[None]:
        shown = self.view.mines_left
        reading = sentences.counter_reads(shown, shown - link.clue.need)
        said = [reading]
        if link.givens:
            self.say(
                reading,
                tr("See where they have to go.") if link.clue.need > 1 else tr("See where it has to go."),
            )
            self._tones = {given.source.clue.at: place % TONES for place, given in enumerate(link.givens)}
            groups: list[Mark] = []
            for given in link.givens:
                self._marks += groups
                self._pass_on(given, COUNTER)
                tone = self._tones[given.source.clue.at]
                groups.append(Mark("group", self._squares(given.cells), tone, group_label(given)))
                if self._work.spend(50 + len(self._known) + len(groups)):
                    yield
            self._marks += groups
            said = [sentences.groups_hold(len(groups), link.clue.need - link.mines)]
        if link.broken and not link.at_most:
            said.append(sentences.short_of_room(link.mines, len(link.rest)))
        elif link.broken and link.givens:
            left = link.clue.need
            said.append(tr_n("But only one mine is left.", "But only {n} mines are left.", left))
        elif link.broken:
            said.append(tr("That is more mines than the board has."))
        else:
            if link.at_most:
                said.append(tr("No mine is left for any other square, whether it touches a number or not."))
            elif link.givens:
                said.append(sentences.no_spare_square(link.mines))
            else:
                said.append(
                    tr_n("Only one covered square is left.", "Only {n} covered squares are left.", link.mines)
                )
            said.append(self._verdict(*outcome(link)))
        self.say(*said)

    def _case(self, case: Case) -> Job[None]:
        before, square = self._known.copy(), self.named([case.cell])
        self._depth += 1
        self.learn([case.cell], case.mine)
        self.mark("look", [case.cell])
        self.say(_supposition(square, case.mine, self._depth > 1))
        yield from self.tell(case.steps)
        self._depth -= 1
        self._known = before
        if case.mine:
            failed = tr("A mine at {square} leads to something impossible.", square=square)
        else:
            failed = tr("Leaving {square} without a mine leads to something impossible.", square=square)
        self.say(failed, self._verdict(*outcome(case)))


def _supposition(square: str, mine: bool, inner: bool) -> str:
    if inner and mine:
        return tr("There is still a choice. Try a mine at {square} as well.", square=square)
    if inner:
        return tr("There is still a choice. Try leaving {square} safe.", square=square)
    if mine:
        return tr("Suppose that {square} were a mine, and see what would follow.", square=square)
    return tr("Suppose that {square} were safe, and see what would follow.", square=square)
