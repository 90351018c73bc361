"""What the symbols in a typed position may mean. Programs disagree, so there can be several readings."""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from minewise.base.errors import InputError
from minewise.base.i18n import tr, translatable
from minewise.engine.grid import around

# What each may stand for, as a character of our own positions, the usual meaning first.
_MEANINGS = {
    **{digit: digit for digit in "012345678"},
    **dict.fromkeys(".-_·–—□⬜", ".0"),
    **dict.fromkeys("#HU■▢█▒░⬛🟦", "."),
    **dict.fromkeys("F!⚑🚩", "F"),
    "X": ".F",
    "?": "?.",
    "*": "*.",
}
SYMBOLS = "".join(_MEANINGS) + "".join(_MEANINGS).lower()
# In an array of numbers. The first two are ms_toollib's.
_MEANINGS |= {"10": ".", "11": "F", "-1": ".", "09": "."}
_DISPUTED = ("-1", "09")
_NAMES = {
    ".": translatable("{symbol} as a covered square"),
    "?": translatable("{symbol} as a question mark"),
    "0": translatable("{symbol} as an open zero"),
    "F": translatable("{symbol} as a flag"),
    "*": translatable("{symbol} as a mine"),
}


class GridRow(NamedTuple):
    number: int  # Of its line.
    cells: Sequence[str]


class Reading(NamedTuple):
    position: tuple[str, ...]
    meanings: str  # In words, for the symbols that could mean something else.
    usual: bool


def readings(rows: list[GridRow]) -> list[Reading]:
    """The likeliest first. In each, one symbol at most is a covered square, and one an open zero."""
    first_on = check_symbols(rows)
    found = []
    doubtful = [symbol for symbol in first_on if len(_MEANINGS[symbol]) > 1 or symbol in _DISPUTED]
    for meant in _meanings(list(first_on)):
        position = tuple("".join(meant[cell.upper()] for cell in row.cells) for row in rows)
        blank = any(meant[symbol] == "0" for symbol in doubtful)
        if blank and not _floods_are_whole(position):
            continue
        words = ", ".join(tr(_NAMES[meant[symbol]], symbol=repr(symbol.lstrip("0"))) for symbol in doubtful)
        usual = all(meant[symbol] == _MEANINGS[symbol][0] and symbol not in _DISPUTED for symbol in doubtful)
        found.append((not blank, Reading(position, words, usual)))
    if not found:
        first, second, *_ = (symbol for symbol in first_on if _MEANINGS[symbol][0] == ".")
        text = tr("line {line}: {second} and {first} cannot both stand for a covered square")
        raise InputError(text.format(line=first_on[second], first=repr(first), second=repr(second)))
    # Blanks that happen to form whole open areas are most unlikely to be anything else.
    return [reading for _, reading in sorted(found, key=lambda entry: entry[0])]


def check_symbols(rows: list[GridRow]) -> dict[str, int]:
    """Each symbol, with the line that it is first on."""
    first_on: dict[str, int] = {}
    for row in rows:
        for cell in dict.fromkeys(row.cells):
            if cell.upper() not in _MEANINGS:
                text = tr("line {line}: {character} is not a square; use . F ? * or 0 to 8")
                raise InputError(text.format(line=row.number, character=repr(cell)))
            first_on.setdefault(cell.upper(), row.number)
    return first_on


def _meanings(symbols: list[str]) -> Iterator[dict[str, str]]:
    if sum(_MEANINGS[symbol][0] == "." for symbol in symbols) > 3:  # One too many, whatever they mean.
        return
    for choice in product(*(_MEANINGS[symbol] for symbol in symbols)):
        meant = dict(zip(symbols, choice, strict=True))
        covered, zeros = choice.count("."), choice.count("0")
        has_blank = zeros > ("0" in meant)
        # A question mark is a covered square only where blanks leave nothing else to be one.
        needless = meant.get("?") == "." and not has_blank
        if covered <= 1 and zeros <= 1 and (covered or not has_blank) and not needless:
            yield meant


def _floods_are_whole(position: tuple[str, ...]) -> bool:
    rows, cols = len(position), len(position[0])
    zeros = ((r, c) for r, row in enumerate(position) for c, shown in enumerate(row) if shown == "0")
    return all(position[r][c].isdigit() for zero in zeros for r, c in around(zero, rows, cols))
