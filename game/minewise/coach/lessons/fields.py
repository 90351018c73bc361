"""Reading one table of a lesson file, with errors that say where and why."""

import difflib
import re
from collections.abc import Collection, Iterable, Mapping
from typing import Any, NoReturn, TypeVar

from minewise.base.errors import InputError
from minewise.base.i18n import tr
from minewise.base.text import printable
from minewise.coach.lessons.model import AuthorText
from minewise.engine.grid import Square, square_name

MAX_TEXT = 1000
MAX_LANGUAGES = 32

Word = TypeVar("Word", bound=str)
Size = tuple[int, int]

_LANGUAGE = re.compile(r"[a-z]{2}(-[a-z]{2,4})?")
_SQUARE = re.compile(r"([a-z]{1,2})0*([1-9][0-9]{0,3})")


def _one_line(text: str) -> str:
    return " ".join(printable(text).split())


def quoted(value: object) -> str:
    """Quote a value so that it fits a one-line message."""
    text = _one_line(str(value))
    return f'"{text[:40]}…"' if len(text) > 40 else f'"{text}"'


def suggestion(word: str, known: Iterable[str]) -> str:
    options = list(known)
    if close := difflib.get_close_matches(word[:40], options, n=1):
        return tr("Did you mean {word}?", word=quoted(close[0]))
    return tr("The choices are: {words}.", words=", ".join(options))


class Fields:
    """A table's values by lower-case key. A table under a language code, such as `es`, translates it."""

    def __init__(self, table: object, place: str) -> None:
        self.place = place
        if not isinstance(table, dict):
            self.fail(tr("expected a table of keys, not {value}", value=quoted(table)))
        self.values: dict[str, Any] = {}
        for key, value in table.items():
            if key.strip().lower() in self.values:
                self.fail(tr("{key} is given twice", key=quoted(key)))
            self.values[key.strip().lower()] = value
        self.translations: dict[str, Fields] = {}

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def fail(self, cause: str) -> NoReturn:
        raise InputError(f"{self.place}: {cause}")

    def allow(
        self, keys: Collection[str], translatable: Collection[str] = (), misplaced: Mapping[str, str] = {}
    ) -> None:
        """Refuse unknown keys. `misplaced` has the keys that belong under another heading."""
        for key, value in self.values.items():
            if key in keys:
                continue
            if translatable and isinstance(value, dict) and _LANGUAGE.fullmatch(key):
                self.translations[key] = self.table(key)
                self.translations[key].allow(translatable)
                if len(self.translations) > MAX_LANGUAGES:
                    self.fail(tr("more than the limit of {limit} languages", limit=MAX_LANGUAGES))
            elif key in misplaced:
                self.fail(tr("{key} belongs {where}", key=quoted(key), where=misplaced[key]))
            else:
                self.fail(tr("unknown key {key}. {advice}", key=quoted(key), advice=suggestion(key, keys)))

    def require(self, key: str) -> None:
        if key not in self.values:
            self.fail(tr("{key} is missing", key=quoted(key)))
        if isinstance(value := self.values[key], str) and not _one_line(value):
            self.fail(tr("{key} is blank", key=quoted(key)))

    def table(self, key: str) -> "Fields":
        return Fields(self.values.get(key, {}), f"{self.place}, {key}")

    def tables(self, key: str, heading: str, limit: int) -> list[object]:
        found = self.values.get(key, [])
        found = [found] if isinstance(found, dict) else found  # The author wrote single brackets.
        if not isinstance(found, list) or not found:
            self.fail(tr("at least one {heading} is needed", heading=heading))
        if len(found) > limit:
            self.fail(tr("more than the limit of {limit} of {heading}", limit=limit, heading=heading))
        return found

    def string(self, key: str) -> str:
        value = self.values.get(key, "")
        if not isinstance(value, str):
            self.fail(tr("{key} must be text in quotes", key=quoted(key)))
        return value

    def line(self, key: str) -> str:
        line = _one_line(self.string(key))
        if len(line) > MAX_TEXT:
            self.fail(tr("{key} is longer than {limit} characters", key=quoted(key), limit=MAX_TEXT))
        return line

    def text(self, key: str) -> AuthorText:
        return AuthorText(
            self.line(key), {code: table.line(key) for code, table in self.translations.items()}
        )

    def switch(self, key: str) -> bool:
        value = str(self.values.get(key, False)).strip().lower()
        if value not in ("true", "false"):
            self.fail(tr("{key} must be true or false", key=quoted(key)))
        return value == "true"

    def number(self, key: str) -> int:
        self.require(key)
        value = self.values[key]
        if isinstance(value, int) and not 0 <= value < 10**20:
            value = -1  # Python refuses to print a huge number.
        digits = re.fullmatch(r"([0-9]{1,20})(\.0*)?", str(value).strip())
        if not digits:
            self.fail(tr("{key} must be a whole number", key=quoted(key)))
        return int(digits[1])

    def items(self, key: str, separators: str = r"[\s,;]+") -> list[str]:
        """The lower-case items of a list, or of one string with separators."""
        value = self.values.get(key, [])
        parts = value if isinstance(value, list) else [value]
        if not all(isinstance(part, str) for part in parts):
            self.fail(tr("{key} must be text in quotes", key=quoted(key)))
        items = (" ".join(item.lower().split()) for part in parts for item in re.split(separators, part))
        return [item for item in items if item]

    def choice(self, key: str, word: str, known: Collection[Word]) -> Word:
        if word not in known:
            problem = tr("{key} cannot be {word}. {advice}")
            self.fail(problem.format(key=quoted(key), word=quoted(word), advice=suggestion(word, known)))
        return next(option for option in known if option == word)

    def squares(self, key: str, size: Size) -> tuple[Square, ...]:
        return tuple(dict.fromkeys(self.square(key, name, size) for name in self.items(key)))

    def square(self, key: str, name: str, size: Size) -> Square:
        match = _SQUARE.fullmatch(name)
        if not match:
            problem = tr("{key} has {name}, but a square is a column letter and a row number, such as b2")
            self.fail(problem.format(key=quoted(key), name=quoted(name)))
        col = sum((ord(letter) - ord("a") + 1) * 26**n for n, letter in enumerate(reversed(match[1]))) - 1
        row = int(match[2]) - 1
        if row >= size[0] or col >= size[1]:
            problem = tr("{key} has {name}, which is off the board: it runs from a1 to {last}")
            self.fail(
                problem.format(key=quoted(key), name=name, last=square_name((size[0] - 1, size[1] - 1)))
            )
        return row, col
