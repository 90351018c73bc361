"""Making other people's text safe to show."""

import re
import unicodedata

JOINERS = "\u200c\u200d"  # Persian, Hindi and emoji need these two invisible characters.
_REPLACEMENTS = {"Cc": " ", "Cs": " ", "Zl": " ", "Zp": " ", "Cf": ""}  # The keys are Unicode categories.


def printable(text: str) -> str:
    """Return the text on one line, with nothing that a terminal would obey or a font would refuse.

    Control characters and line breaks become spaces. Invisible formatting characters are dropped.
    """
    if text.isprintable():
        return text
    return "".join(
        letter if letter in JOINERS else _REPLACEMENTS.get(unicodedata.category(letter), letter)
        for letter in text
    )


def file_safe(text: str, most: int = 40) -> str:
    """Return the text's words joined by dashes, fit for a file's name on any system. It may be empty."""
    kept = (letter if unicodedata.category(letter)[0] in "LMN" else " " for letter in text[:most])
    return "-".join("".join(kept).split())


def natural_order(text: str) -> list[tuple[int, str]]:
    """A sort key that ignores letter case, and puts week-2 before week-10."""
    runs = re.findall(r"0*([0-9]+)|([^0-9]+)", text.casefold())
    return [(len(digits), digits or letters) for digits, letters in runs]
