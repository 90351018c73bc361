"""Text as people type it: titles, blank lines, indentation and gaps between squares."""

import re
import unicodedata
from typing import NamedTuple

from minewise.base.errors import InputError
from minewise.base.i18n import tr

MAX_CHARACTERS = 512 * 1024
MAX_LINES = 40_000

_INVISIBLE = re.compile("[\x1a\u00ad\u200b-\u200f\u2060\ufe0f\ufeff]")
_GAPS = re.compile(r"""[\s,;|│"'“”‘’\[\]]+""")
_RULE = re.compile(r"[-–—=_~+`:\u2500-\u257f]+")
_WORD = re.compile(r"[^\W\d_]{2,}")
# Other programs write squares with these, so a run of them is no word.
_SQUARE_LETTERS = "fhimoux"


class TypedLine(NamedTuple):
    number: int  # From 1, as an editor shows it.
    text: str
    squares: str  # The text without its gaps.

    @property
    def pieces(self) -> list[str]:
        """What lies between the gaps."""
        return [piece for piece in _GAPS.split(self.text) if piece]

    @property
    def is_rule(self) -> bool:
        """It may only underline or frame something. But dashes can also be covered squares."""
        return bool(_RULE.fullmatch(self.squares))


def line_of(number: int, text: str) -> TypedLine:
    return TypedLine(number, text.strip(), _GAPS.sub("", text))


def lines_of(text: str) -> list[TypedLine]:
    """The lines that hold anything, other than code fences."""
    if len(text) > MAX_CHARACTERS:
        raise InputError(tr("longer than the limit of {limit} characters", limit=MAX_CHARACTERS))
    # This undoes a word processor's ellipses and no-break spaces.
    typed = unicodedata.normalize("NFKC", _INVISIBLE.sub("", text)).splitlines()
    if len(typed) > MAX_LINES:
        raise InputError(tr("longer than the limit of {limit} lines", limit=MAX_LINES))
    lines = (line_of(number, line) for number, line in enumerate(typed, 1))
    return [line for line in lines if line.squares.strip("`")]


def without_rules(lines: list[TypedLine]) -> list[TypedLine]:
    return [line for line in lines if not line.is_rule]


def has_words(line: TypedLine) -> bool:
    return any(word[0].lower().strip(_SQUARE_LETTERS) for word in _WORD.finditer(line.text))
