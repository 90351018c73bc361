"""Text as people type it: titles, blank lines, indentation and gaps between squares."""

import re
import unicodedata
from typing import NamedTuple

from minewise.base.errors import InputError
from minewise.base.i18n import tr

MAX_CHARACTERS = 512 * 1024
MAX_LINES = 40_000

_INVISIBLE = re.compile("[\x1a\u00ad\u200b-\u200f\u2060\ufeff]")
_GAPS = re.compile(r"""[\s,;|"'“”‘’\[\]]+""")
_RULE = re.compile(r"[-–—=_~+`]+")
_NUMBERS = re.compile(r"[.F]*+[0-8][.F0-8]*+")
_WORD = re.compile(r"[^\W\d_]{2,}")
# Other programs write squares with these, so a run of them is no word.
_SQUARE_LETTERS = "fhimox"


class Line(NamedTuple):
    number: int  # From 1, as an editor shows it.
    text: str
    squares: str  # The text without its gaps.


def lines_of(text: str) -> list[Line]:
    """The lines that hold anything, other than rules and code fences."""
    if len(text) > MAX_CHARACTERS:
        raise InputError(tr("longer than the limit of {limit} characters", limit=MAX_CHARACTERS))
    # This undoes a word processor's ellipses and no-break spaces.
    typed = unicodedata.normalize("NFKC", _INVISIBLE.sub("", text)).splitlines()
    if len(typed) > MAX_LINES:
        raise InputError(tr("longer than the limit of {limit} lines", limit=MAX_LINES))
    lines = [Line(number, line.strip(), _GAPS.sub("", line)) for number, line in enumerate(typed, 1)]
    # Dashes exactly as wide as a row of numbers may stand for covered squares, so they are not passed over.
    widths = {len(line.squares) for line in lines if _NUMBERS.fullmatch(line.squares)}

    def is_rule(squares: str) -> bool:
        return bool(_RULE.fullmatch(squares) and (squares.strip("-_") or len(squares) not in widths))

    return [line for line in lines if line.squares and not is_rule(line.squares)]


def has_words(line: Line) -> bool:
    return any(word[0].lower().strip(_SQUARE_LETTERS) for word in _WORD.finditer(line.text))
