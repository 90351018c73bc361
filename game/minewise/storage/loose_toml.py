"""A flat TOML file as people type it, where one bad line spoils no other."""

import re
from typing import Any

from minewise.base.errors import InputError
from minewise.base.files import parse_toml
from minewise.base.i18n import tr

_MOST_FAULTS = 100
_TYPOGRAPHY = str.maketrans("“”‘’\u00a0", "\"\"'' ")
_FENCE = re.compile(r"```\w*+")
_TITLE = re.compile(r"[\w\s:,.'()-]++")
_HEADING = re.compile(r"\[?+\s*+([\w -]++)\]?+\s*+(?:#.*)?")
_BARE_VALUE = re.compile(r"^([\w\s-]++=\s*+)([\w %/×-]++)")


def plain(key: str) -> str:
    return key.strip().lower().replace("-", "_").replace(" ", "_")


def read_loosely(text: str, options: tuple[str, ...]) -> tuple[dict[str, Any], list[str]]:
    """What can be read, with keys made `plain`, and what is wrong with the rest.

    It may be fenced or under a title, and have bare or curly-quoted words. A first line that
    begins with one of `options` is no title.
    """
    try:
        whole = parse_toml(text, "")
    except InputError:
        return _line_by_line(text, options)
    document: dict[str, Any] = {}
    return document, [_repeated(key) for key in _enter(whole, document)]


def _line_by_line(text: str, options: tuple[str, ...]) -> tuple[dict[str, Any], list[str]]:
    numbered = enumerate(map(str.strip, text.translate(_TYPOGRAPHY).split("\n")), 1)
    lines = [
        (number, line) for number, line in numbered if line[:1] not in "#" and not _FENCE.fullmatch(line)
    ]
    if len(lines) > 1 and _TITLE.fullmatch(lines[0][1]) and not plain(lines[0][1]).startswith(options):
        del lines[0]
    document: dict[str, Any] = {}
    table = document
    faults: list[str] = []
    for number, line in lines:
        heading = _HEADING.fullmatch(line) if "[" in line or "]" in line else None
        if heading:  # Even one that lacks a bracket says where the lines below it belong.
            table = document.setdefault(plain(heading[1]), {})
            table = table if isinstance(table, dict) else {}
        try:
            setting = _setting(line)
            causes = [] if heading else [_repeated(key) for key in _enter(setting, table)]
        except InputError:
            causes = [tr("“{text}” is not of the form name = value", text=line[:40])]
        faults += (tr("line {line}: {cause}", line=number, cause=cause) for cause in causes)
        if len(faults) > _MOST_FAULTS:
            break
    return document, faults


def _setting(line: str) -> dict[str, Any]:
    try:
        return parse_toml(line, "")
    except InputError:
        return parse_toml(_BARE_VALUE.sub(lambda bare: f'{bare[1]}"{bare[2].strip()}"', line), "")


def _enter(settings: dict[str, Any], table: dict[str, Any]) -> list[str]:
    """Returns the keys that the table had already. Their first values stay."""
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
