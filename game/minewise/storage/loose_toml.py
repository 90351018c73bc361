"""A flat TOML file as people type it, where one bad line spoils no other."""

import re
from typing import Any

from minewise.base.errors import InputError
from minewise.base.files import parse_toml
from minewise.base.i18n import tr
from minewise.base.text import printable

_MOST_FAULTS = 100
_TYPOGRAPHY = str.maketrans("“”‘’\u00a0", "\"\"'' ")
_FENCE = re.compile(r"```\w*+")
_TITLE = re.compile(r"[\w\s:,.'()-]++")
_HEADING = re.compile(r"\[?+\s*+([\w -]++)\]?+\s*+(?:#.*)?")
_BARE_VALUE = re.compile(r"^([\w\s-]++=\s*+)([\w %/×-]++)")


def plain(key: str) -> str:
    return key.strip().lower().replace("-", "_").replace(" ", "_")


def read_loosely(text: str, options: tuple[str, ...]) -> tuple[dict[str, Any], list[str]]:
    """Return what can be read, with keys made `plain`, and what is wrong with the rest.

    The text may be fenced or under a title, and have bare or curly-quoted words. A first line that
    begins with one of `options` is no title.
    """
    try:
        whole = parse_toml(text, "")
    except InputError:
        return _line_by_line(text, options)[:2]
    document: dict[str, Any] = {}
    return document, [_repeated(key) for key in _enter(whole, document)]


def as_toml(text: str, options: tuple[str, ...]) -> str:
    """Return the text as valid TOML: loose lines are mended, and unreadable ones become comments."""
    try:
        parse_toml(text, "")
    except InputError:
        return "\n".join(_line_by_line(text, options)[2])
    return text


def as_comment(line: str) -> str:
    return printable(line if line.strip()[:1] in "#" else f"# {line}")


def _line_by_line(text: str, options: tuple[str, ...]) -> tuple[dict[str, Any], list[str], list[str]]:
    """Return what can be read, the faults, and every line as valid TOML."""
    mended = list(map(as_comment, text.split("\n")))
    numbered = enumerate(map(str.strip, text.translate(_TYPOGRAPHY).split("\n")), 1)
    lines = [
        (number, line) for number, line in numbered if line[:1] not in "#" and not _FENCE.fullmatch(line)
    ]
    if len(lines) > 1 and _TITLE.fullmatch(lines[0][1]) and not plain(lines[0][1]).startswith(options):
        del lines[0]
    document: dict[str, Any] = {}
    table = document
    faults: list[str] = []
    for place, (number, line) in enumerate(lines):
        heading = _HEADING.fullmatch(line) if "[" in line or "]" in line else None
        try:
            sound = _sound(line)
        except InputError:
            sound = ""
        # A heading that lacks a bracket still heads its lines, unless it has strayed among the options.
        following = lines[place + 1][1].partition("=")[0] if place + 1 < len(lines) else ""
        if heading and (sound or plain(following) not in options):
            if plain(heading[1]) not in document:
                mended[number - 1] = sound or f"[{plain(heading[1])}]"
            table = document.setdefault(plain(heading[1]), {})
            table = table if isinstance(table, dict) else {}
        if not sound:
            causes = [tr("“{text}” is not of the form name = value", text=line[:40])]
        else:
            causes = [] if heading else [_repeated(key) for key in _enter(parse_toml(sound, ""), table)]
        if not (causes or heading):
            mended[number - 1] = sound
        faults += (tr("line {line}: {cause}", line=number, cause=cause) for cause in causes)
        if len(faults) > _MOST_FAULTS:
            break
    return document, faults, mended


def _sound(line: str) -> str:
    """Return a line as valid TOML, with a bare value quoted. Raises InputError."""
    try:
        parse_toml(line, "")
    except InputError:
        line = _BARE_VALUE.sub(
            lambda bare: f'{bare[1]}"{bare[2].strip()}"{" " * bare[2].endswith(" ")}', line
        )
        parse_toml(line, "")
    return line


def _enter(settings: dict[str, Any], table: dict[str, Any]) -> list[str]:
    """Add settings to a table, and return the keys that it had already. Their first values stay."""
    repeated = []
    for written, value in settings.items():
        key = plain(written)
        if isinstance(value, dict) and isinstance(table.setdefault(key, {}), dict):
            repeated += _enter(value, table[key])
        elif key in table:
            repeated.append(key)
        else:
            table[key] = value
    return repeated


def _repeated(key: str) -> str:
    return tr("{name} is set twice", name=key[:40])
