"""A proof in one sentence of at most 25 words, which points into its picture and names no square."""

from collections.abc import Sequence

from minewise.base.i18n import tr, tr_n
from minewise.solver.explanation import Page
from minewise.solver.proofs.hard import Proof
from minewise.solver.proofs.links import COUNTER, Link
from minewise.solver.proofs.steps import Case, Inference, numbers_in, outcome
from minewise.solver.view import Cell, View
from minewise.solver.words.phrases import mines_phrase, page, toned
from minewise.solver.words.picture import ProofPicture


def summary_page(proof: Proof, view: View) -> Page:
    picture = ProofPicture(view, proof.steps[:-1])
    sentence = _tell(proof, view, picture)
    marks = picture.marks()
    alike = sum(len(mark.squares) for mark in marks if mark.role == ("mine" if proof.mine else "safe"))
    if alike > 1:  # Show which of them is meant.
        picture.spotlight(proof.cell)
        marks = picture.marks()
    return page([sentence], marks, dim=True)


def _tell(proof: Proof, view: View, picture: ProofPicture) -> str:
    """Draw the proof, and return its sentence."""
    if not proof.steps:
        return _too_long(proof, picture)
    *earlier, last = proof.steps
    shape = proof.shape
    if shape.mines and any(proof.cell in clue.cells for clue in shape.clues):
        picture.run(shape)
        return _run(shape.pattern, any(view.text[clue.at] != str(clue.need) for clue in shape.clues))
    if isinstance(last, Case):
        picture.case(last)
        return _supposition(last, view, picture)
    if last.clue.at == COUNTER:
        picture.link(last)
        return _count(last)
    if last.givens:
        picture.link(last)
        return _overlap(last, view, picture)
    return _one_number(last, earlier, view, picture)


def _this(at: Cell, view: View, picture: ProofPicture) -> str:
    return toned(tr("this {digit}", digit=view.text[at]), picture.tone_of(at))


def _that(at: Cell, view: View, picture: ProofPicture) -> str:
    digit = view.text[at]
    return toned(
        tr("that {digit}", digit=digit) if int(digit) else tr("that blank square"), picture.tone_of(at)
    )


def _verdict(link: Link) -> str:
    if link.at_most:
        return tr_n("its other square is safe", "its other squares are safe", len(link.rest))
    return tr_n("its other square is a mine", "its other squares are mines", len(link.rest))


def _one_number(link: Link, earlier: Sequence[Inference], view: View, picture: ProofPicture) -> str:
    at, around = link.clue.at, set(view.around(link.clue.at))
    # A full number rests on mines found earlier, and a starved one on safe squares.
    feeders = [step for step in earlier if outcome(step)[1] == link.at_most and around & outcome(step)[0]]
    # Beside a pattern, what single numbers found counts as known.
    feeders = [step for step in feeders if len(numbers_in([step])) > 1] or feeders
    if len(feeders) == 1 and isinstance(step := feeders[0], Link):
        picture.link(step)
    else:
        for step in feeders:
            for number in sorted(numbers_in([step]) - {at}):
                picture.ring(number, 0)
            cells, mine = outcome(step)
            picture.settle(cells if mine else cells & around, mine)
    picture.ring(at, picture.unused_tone(), link.clue.need)
    picture.settle(*outcome(link))
    this, digit, left = _this(at, view, picture), int(view.text[at]), len(link.rest)
    if feeders:
        return _led_up_to(link, feeders, view, picture)
    if not digit:
        return tr("This blank square touches no mines, so all its neighbours are safe.")
    if link.at_most:
        return tr_n(
            "{number} already touches its mine, so {verdict}.",
            "{number} already touches its {n} mines, so {verdict}.",
            digit,
            number=this,
            verdict=_verdict(link),
        )
    if left == digit:
        return tr_n(
            "{number} touches only one covered square, so that square is a mine.",
            "{number} touches only {n} covered squares, so each is a mine.",
            left,
            number=this,
        )
    return tr_n(
        "{number} still needs one mine and has only one square left, so that square is a mine.",
        "{number} still needs {n} mines and has only {n} squares left, so each is a mine.",
        left,
        number=this,
    )


def _led_up_to(link: Link, feeders: Sequence[Inference], view: View, picture: ProofPicture) -> str:
    at, sources = link.clue.at, numbers_in(feeders)
    if COUNTER in sources:
        source = tr("the mine counter")
    elif len(sources) == 1 and at not in sources:
        source = _that(min(sources), view, picture)
    else:
        source = tr("the ringed numbers")
    words = {"source": source, "number": _this(at, view, picture)}
    if link.at_most:
        found = {cell for step in feeders for cell in outcome(step)[0]}.intersection(view.around(at))
        return tr_n(
            "With the mine proved by {source}, {number} needs no more, so {verdict}.",
            "With the mines proved by {source}, {number} needs no more, so {verdict}.",
            len(found),
            verdict=_verdict(link),
            **words,
        )
    return tr_n(
        "With the ticks proved by {source}, {number} has only one square left, so that is a mine.",
        "With the ticks proved by {source}, {number} has only {n} squares left, so each is a mine.",
        len(link.rest),
        **words,
    )


def _overlap(link: Link, view: View, picture: ProofPicture) -> str:
    at, held = link.clue.at, link.clue.need - link.mines
    words = {"mines": mines_phrase(held), "need": link.clue.need, "verdict": _verdict(link)}
    if len(link.used) == 2:
        source = link.givens[0].source.clue.at
        words["source"], words["number"] = _this(source, view, picture), _that(at, view, picture)
        words["group"] = toned(tr("the outlined squares"), picture.tone_of(source))
        if link.at_most:
            return tr("{source} puts {mines} in {group}, and {number} needs no more, so {verdict}.", **words)
        return tr(
            "{source} allows only {mines} in {group}, but {number} needs {need}, so {verdict}.", **words
        )
    words["number"] = _this(at, view, picture)
    if link.at_most:
        return tr_n(
            "The other numbers put {mines} in the group beside {number}, which needs no more, so {verdict}.",
            "The other numbers put {mines} in the groups beside {number}, which needs no more, so {verdict}.",
            len(link.givens),
            **words,
        )
    return tr_n(
        "The group beside {number} holds at most {mines}, but it needs {need}, so {verdict}.",
        "The groups beside {number} hold at most {mines}, but it needs {need}, so {verdict}.",
        len(link.givens),
        **words,
    )


def _run(pattern: str, reduced: bool) -> str:
    numbers = toned(tr("these numbers"), 0)
    if reduced:
        numbers = tr("less their known mines, {numbers}", numbers=numbers)
    if pattern == "1-2-1":
        return tr(
            "{numbers} read 1-2-1 along a wall: the mines face the 1s, and the rest is safe.", numbers=numbers
        )
    return tr(
        "{numbers} read 1-2-2-1 along a wall: the mines face the 2s, and the rest is safe.", numbers=numbers
    )


def _count(link: Link) -> str:
    left = link.clue.need
    if not left:
        return tr("Every mine has been found, so all the other covered squares are safe.")
    if not link.givens:
        return tr_n(
            "One mine is left to find, and only one square, so that square is a mine.",
            "{n} mines are left to find, and only {n} squares, so each is a mine.",
            left,
        )
    if link.at_most:
        return tr_n(
            "The last mine is in the outlined squares, so all other covered squares are safe.",
            "The last {n} mines are all in the outlined squares, so all other covered squares are safe.",
            left,
        )
    return tr_n(
        "The outlined squares hold {held} of the last {left} mines, so the one other square is a mine.",
        "The outlined squares hold {held} of the last {left} mines, so the {n} other squares are mines.",
        len(link.rest),
        held=left - link.mines,
        left=left,
    )


def _supposition(case: Case, view: View, picture: ProofPicture) -> str:
    broken = case.steps[-1]
    assert isinstance(broken, Link)
    if broken.clue.at == COUNTER:
        trouble = tr("use too many mines") if broken.at_most else tr("use too few mines")
    elif broken.at_most:
        trouble = tr("give {number} too many mines", number=_this(broken.clue.at, view, picture))
    else:
        trouble = tr("leave {number} too few mines", number=_this(broken.clue.at, view, picture))
    if case.mine:
        return tr(
            "A mine on the framed square would, step by step, {trouble}, so it is safe.", trouble=trouble
        )
    return tr(
        "Leaving the framed square safe would, step by step, {trouble}, so it is a mine.", trouble=trouble
    )


def _too_long(proof: Proof, picture: ProofPicture) -> str:
    for at in sorted(proof.clues):
        picture.ring(at, 0)
    picture.settle([proof.cell], proof.mine)
    if proof.mine:
        return tr("Every layout of mines that fits the numbers and the counter has one on the marked square.")
    return tr("No layout of mines that fits the numbers and the counter has one on the ticked square.")
