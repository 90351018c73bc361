"""The sentences of a link. Their arguments are phrases, already toned."""

from minewise.base.i18n import tr, tr_n
from minewise.solver.words.phrases import mines_phrase


def needs(number: str, has: int, need: int, supposed: bool) -> str:
    mines = mines_phrase(has or need)
    if not has:
        return tr("{number} needs {mines}.", number=number, mines=mines)
    if supposed:
        return tr("{number} would have {mines} and need {need} more.", number=number, mines=mines, need=need)
    return tr("{number} already has {mines}, so it needs {need} more.", number=number, mines=mines, need=need)


def satisfied(number: str, has: int, squares: str, supposed: bool) -> str:
    if not has:
        return tr("{number} touches no mines at all.", number=number)
    if supposed:
        return tr_n(
            "{number} would then have its mine, at {squares}.",
            "{number} would then have its {n} mines, at {squares}.",
            has,
            number=number,
            squares=squares,
        )
    return tr_n(
        "{number} already has its mine, at {squares}.",
        "{number} already has its {n} mines, at {squares}.",
        has,
        number=number,
        squares=squares,
    )


def must_be_among(n: int, squares: str) -> str:
    return tr_n(
        "That mine must be at {squares}.",
        "Those {n} mines must be among {squares}.",
        n,
        squares=squares,
    )


def touches(n: int, squares: str, exact: bool, at_most: bool) -> str:
    mines = mines_phrase(n)
    if exact:
        return tr("It touches {squares}, which hold exactly {mines}.", squares=squares, mines=mines)
    if at_most:
        return tr("It touches {squares}, which hold at most {mines}.", squares=squares, mines=mines)
    return tr("It touches {squares}, which hold at least {mines}.", squares=squares, mines=mines)


def leaves(n: int, squares: str, exact: bool, at_most: bool) -> str:
    mines = mines_phrase(n)
    if exact:
        return tr("That leaves exactly {mines} for {squares}.", mines=mines, squares=squares)
    if at_most:
        return tr("That leaves at most {mines} for {squares}.", mines=mines, squares=squares)
    return tr("That leaves at least {mines} for {squares}.", mines=mines, squares=squares)


def shares(n: int, squares: str, other: str, at_most: bool) -> str:
    mines = mines_phrase(n)
    if at_most:
        return tr(
            "So {squares}, which {other} also touches, hold at most {mines} between them.",
            squares=squares,
            other=other,
            mines=mines,
        )
    return tr(
        "So {squares}, which {other} also touches, hold at least {mines} between them.",
        squares=squares,
        other=other,
        mines=mines,
    )


def little_room(n: int, squares: str) -> str:
    return tr_n(
        "There is room for only one at {squares}.",
        "There is room for only {n} at {squares}.",
        n,
        squares=squares,
    )


def no_spare_square(n: int) -> str:
    return tr_n(
        "That leaves one mine to find, and only one other square for it.",
        "That leaves {n} mines to find, and only {n} other squares for them.",
        n,
    )


def only_squares(n: int, untouched: bool) -> str:
    """`untouched`: none of the number's covered squares is flagged or decided."""
    if untouched:
        return tr_n("It touches only one covered square.", "It touches only {n} covered squares.", n)
    return tr_n(
        "Only one square next to it is left for that mine.",
        "Only {n} squares next to it are left for them.",
        n,
    )


def verdict(n: int, squares: str, mine: bool, supposed: bool) -> str:
    if supposed and mine:
        return tr_n("So {squares} would be a mine.", "So {squares} would be mines.", n, squares=squares)
    if supposed:
        return tr_n("So {squares} would be a safe square.", "So {squares} would be safe.", n, squares=squares)
    if mine:
        return tr_n("So {squares} is a mine.", "So {squares} are mines.", n, squares=squares)
    return tr_n("So {squares} is safe.", "So {squares} are safe.", n, squares=squares)


def overfull(number: str, has: int, supposed: bool) -> str:
    if supposed:
        return tr(
            "But then {number} would touch {mines}, which is too many.",
            number=number,
            mines=mines_phrase(has),
        )
    return tr("{number} touches {mines}, which is too many.", number=number, mines=mines_phrase(has))


def short_of_room(n: int, room: int) -> str:
    if not room:
        return tr_n(
            "But there is no square left to hold one more.",
            "But there is no square left to hold {n} more.",
            n,
        )
    return tr_n(
        "But there is only one square left for {mines}.",
        "But there are only {n} squares left for {mines}.",
        room,
        mines=mines_phrase(n),
    )


def counter_reads(shown: int, placed: int) -> str:
    if placed > max(shown, 0):
        return tr(
            "The counter shows {shown}, but we have just placed {mines}.",
            shown=shown,
            mines=mines_phrase(placed),
        )
    if placed:
        return tr(
            "The counter shows {shown}, and we have just placed {mines}, which leaves {left}.",
            shown=shown,
            mines=mines_phrase(placed),
            left=shown - placed,
        )
    if shown < 0:
        return tr("The counter shows {n}: there are more flags than mines.", n=shown)
    if shown == 0:
        return tr("The counter shows 0: every mine has been found.")
    return tr_n(
        "The counter shows that only one mine is left.", "The counter shows that {n} mines are left.", shown
    )


def groups_hold(groups: int, n: int) -> str:
    return tr_n(
        "That group holds {mines}.",
        "These {n} groups share no square, so together they hold {mines}.",
        groups,
        mines=mines_phrase(n),
    )
