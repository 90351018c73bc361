"""Telling a board's rows from the titles, notes and frames around them. No possible row is dropped."""

import re
from collections import Counter

from minewise.storage.formats.labels import LABEL
from minewise.storage.formats.symbols import SYMBOLS
from minewise.storage.formats.typed import TypedLine, has_words, line_of

_CODE_AROUND = re.compile(r"^(?:\w++\s*+[=:]\s*+)?(?:(?:\w++\.)?array\()?(?=\[)|(?<=\])\)$")
_BETWEEN_LISTS = re.compile(r"(?<=\])\s*+,?\s*+(?=\[)")
_STRING = re.compile(r"""["']([^"',\s]{2,}+)["']""")


def unpacked(lines: list[TypedLine]) -> list[TypedLine]:
    """A program may print all of an array's rows on one line, after its name."""
    found = []
    for line in lines:
        text = _CODE_AROUND.sub("", line.text)
        rows = _BETWEEN_LISTS.split(text) if text.startswith("[[") else [text]
        if text.startswith("[") and len(strings := _STRING.findall(text)) == len(line_of(0, text).pieces) > 1:
            rows = strings if not "".join(strings).isdigit() else rows
        found += [own for row in rows if (own := line_of(line.number, row)).squares]
    return found


def is_row(line: TypedLine) -> bool:
    label = LABEL.match(line.text)
    squares = line_of(0, line.text[label.end() :]).squares if label else ""
    return not line.is_rule and not (line.squares.strip(SYMBOLS + "9") and (squares or "a").strip(SYMBOLS))


class Sieve:
    """It learns what a row looks like from the lines that plainly are rows."""

    def __init__(self, lines: list[TypedLine]) -> None:
        rows = [line for line in lines if is_row(line)]
        widths = Counter(len(line.squares) for line in rows)
        self.width = max(widths, key=lambda width: (widths[width], width), default=0)
        rows = [line for line in rows if len(line.squares) == self.width]
        self._used = set("".join(line.squares for line in rows))
        self._spaced = any(len(line.pieces) > 1 for line in rows)
        self._symbols = "".join(self._used.union("012345678.F"))

    def rows(self, lines: list[TypedLine]) -> list[TypedLine]:
        """From the first row to the last. Any remark between them stays, to be refused."""
        lines = [line for line in lines if not self._only_frames(line)]
        kept = [at for at, line in enumerate(lines) if not self._is_remark(line)]
        return lines[kept[0] : kept[-1] + 1] if kept else []

    def _only_frames(self, line: TypedLine) -> bool:
        if not line.is_rule:
            return False
        if (len(line.pieces) > 1) != self._spaced or any(len(p) > 1 for p in line.pieces if self._spaced):
            return True
        if self._used.issuperset(line.squares):
            return abs(len(line.squares) - self.width) > 1 and not self._spaced
        could_be_covered = len(set(line.squares)) == 1 and (line.squares[0] in "-_" or "." not in self._used)
        is_layout = self._used <= set("*.")
        return is_layout or len(line.squares) != self.width or not could_be_covered

    def _is_remark(self, line: TypedLine) -> bool:
        if is_row(line) and (len(line.squares) == self.width or not line.text.startswith("# ")):
            return False
        squares, width = line.squares, self.width
        known = sum(map(squares.count, self._symbols))
        if len(squares) == width:
            # A row with a slip or a strange symbol in it must be reported, not passed over as a title.
            return has_words(line) and known * 2 <= width and len(set(squares.lower()) - self._used) > 2
        if has_words(line):
            return not self._holds_a_row(line)
        return (known * 2 <= len(squares) and not line.is_rule) or line.text.startswith("# ")

    def _holds_a_row(self, line: TypedLine) -> bool:
        """Such as a row with a comment beside it."""
        for pieces in (line.pieces, line.pieces[::-1]):
            run = ""
            for piece in pieces:
                if piece.strip(self._symbols) or (len(piece) > 2 and self._spaced):
                    break
                if len(run := run + piece) == self.width > 2 and (self._spaced or not run.isdigit()):
                    return True
        return False
