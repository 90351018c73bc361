"""The player's options, as a TOML file that may also be edited by hand."""

import difflib
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any

import tomli_w

from minewise.base.errors import InputError
from minewise.base.files import MAX_TOML_BYTES, decode, parse_toml, read_bytes
from minewise.base.i18n import LANGUAGES, tr
from minewise.engine.levels import Level
from minewise.storage.disk import Disk, check_format
from minewise.storage.journal import stamp_of
from minewise.storage.records import LOGICS

FORMAT = 1

# Keys go by pygame's names. Arrows, Enter, Tab and Esc are fixed, so there is always a way out.
DEFAULT_KEYS = {
    "reveal": "e",
    "flag": "f",
    "chord": "c",
    "up": "w",
    "left": "a",
    "down": "s",
    "right": "d",
    "hint": "h",
    "odds": "o",
    "pencil": "i",
    "undo": "z",
    "redo": "y",
    "pause": "p",
    "new": "n",
    "restart": "r",
    "sweep": "m",
    "timer": "t",
    "peek": "space",
    "neighbours": "v",
    "status": "b",
    "next_number": "j",
    "zoom_in": "=",
    "zoom_out": "-",
}
FIXED_KEYS = ("up", "down", "left", "right", "return", "enter", "tab", "escape", "f1", "f2", "f11")
CHOICES = {"theme": ("dark", "light", "high-contrast"), "language": ("auto", *LANGUAGES), "logic": LOGICS}
RANGES = {
    "volume": range(0, 101, 10),
    "long_press_ms": range(150, 1001, 50),
    "text_size": range(100, 201, 25),
}
_TYPOGRAPHY = str.maketrans("“”‘’\u00a0", "\"\"'' ")
_FENCE = re.compile(r"(?m)^```\w*+[ \t]*+$")
_TITLE = re.compile(r"[\w\s:,.'()-]++")
_BARE_VALUE = re.compile(r"^([\w\s-]++=\s*+)([\w %/×-]++)")
_SWITCH_WORDS = {"true": True, "on": True, "yes": True, "false": False, "off": False, "no": False}


@dataclass(frozen=True)
class Settings:
    opening_move: bool = True
    marks: bool = False
    area_open: bool = True
    open_remaining: bool = True
    show_clicks: bool = False
    allow_cheating: bool = False
    learning_mode: bool = False
    theme: str = "dark"
    volume: int = 70
    reduced_motion: bool = False
    long_press_ms: int = 350
    text_size: int = 100
    left_handed: bool = False
    turn_board: bool = False
    speech: bool = False
    language: str = "auto"
    logic: str = "ordinary"
    custom: str = "20x20/70"
    welcomed: bool = False
    keys: Mapping[str, str] = field(default_factory=DEFAULT_KEYS.copy)


def rebound(keys: Mapping[str, str], action: str, key: str) -> dict[str, str]:
    """`key` now does `action`. An action that had it takes the other's old key, so none is left without."""
    return {other: keys[action] if bound == key else bound for other, bound in keys.items()} | {action: key}


def dump_settings(settings: Settings) -> bytes:
    return tomli_w.dumps({"format": FORMAT, **vars(settings)}).encode()


def parse_settings(text: str, name: object) -> tuple[Settings, InputError | None]:
    """The options that can be read, and what is wrong with the others."""
    document = {_plain(key): value for key, value in _document(text, name).items()}
    check_format(_number(document.pop("format", FORMAT)), FORMAT, name)
    settings = Settings()
    faults = []
    for key, value in document.items():
        try:
            _expect_known(key, [option.name for option in fields(Settings)])
            settings = replace(settings, **{key: _value(key, value, getattr(settings, key))})
        except ValueError as error:
            faults.append(f"{key[:40]}: {error}")
            if len(faults) > len(fields(Settings)):
                break
    return settings, InputError(f"{name}: {'; '.join(faults[:3])}") if faults else None


def _document(text: str, name: object) -> dict[str, Any]:
    """TOML, also as it is often typed: fenced, under a title, with bare or curly-quoted words."""
    try:
        return parse_toml(text, name)
    except InputError:
        lines = _FENCE.sub("", text).translate(_TYPOGRAPHY).split("\n")
        filled = [place for place, line in enumerate(lines) if line.strip()]
        if len(filled) > 1 and _TITLE.fullmatch(title := lines[filled[0]]) and not _names_an_option(title):
            lines[filled[0]] = ""
        return parse_toml("\n".join(_BARE_VALUE.sub(_quoted, line) for line in lines), name)


def _names_an_option(line: str) -> bool:
    return _plain(line.replace(":", " ")).startswith(
        ("format", *(option.name for option in fields(Settings)))
    )


def _quoted(setting: re.Match[str]) -> str:
    return f'{setting[1]}"{setting[2].strip()}"'


def _plain(key: str) -> str:
    return key.strip().lower().replace("-", "_").replace(" ", "_")


def _number(value: object) -> object:
    if isinstance(value, str) and value.strip().removesuffix("%").isdecimal():
        return int(value.strip().removesuffix("%")[:9])
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _expect_known(key: str, known: list[str]) -> None:
    if key not in known:
        meant = difflib.get_close_matches(key[:40], known, 1)
        raise ValueError(
            tr("no such option; did you mean {name}?", name=meant[0]) if meant else tr("no such option")
        )


def _value(key: str, value: Any, default: object) -> Any:
    word = str(value).strip().lower() if isinstance(value, str | bool) else None
    if isinstance(default, bool):
        if word not in _SWITCH_WORDS:
            raise ValueError(tr("must be true or false"))
        return _SWITCH_WORDS[word]
    if key in RANGES:
        number, low, high = _number(value), RANGES[key][0], RANGES[key][-1]
        if type(number) is not int or not low <= number <= high:
            raise ValueError(tr("must be a whole number from {low} to {high}", low=low, high=high))
        return number
    if key in CHOICES:
        if (choice := _plain(word or "").replace("_", "-")) not in CHOICES[key]:
            raise ValueError(tr("must be one of {choices}", choices=", ".join(CHOICES[key])))
        return choice
    return _keys(value) if key == "keys" else Level.parse((word or "")[:40]).name


def _keys(table: object) -> dict[str, str]:
    if not isinstance(table, dict):
        raise ValueError(tr("must be a table of actions and keys"))
    keys = dict(DEFAULT_KEYS)
    chosen: dict[str, str] = {}
    for written, key in table.items():
        action = _plain(written)
        try:
            _expect_known(action, list(DEFAULT_KEYS))
            if not isinstance(key, str) or (key := key.strip().lower()) in ("", *FIXED_KEYS) or len(key) > 24:
                raise ValueError(tr("this key cannot be used"))
            if chosen.setdefault(key, action) != action:
                raise ValueError(tr("the same key is given to {name}", name=chosen[key]))
        except ValueError as error:
            raise ValueError(f"{action[:40]}: {error}") from None
        keys = rebound(keys, action, key)
    return keys


class SettingsFile:
    def __init__(self, disk: Disk) -> None:
        self.path = disk.home / "settings.toml"
        self._disk = disk
        self._in_use: Settings | None = None  # As this copy of the game last loaded or saved them.
        self._unwritten: dict[str, Any] = {}

    def load(self) -> Settings:
        self._in_use = self.read()
        return self._in_use

    def save(self, settings: Settings) -> None:
        """Only what changed is written over the file, which a person or another copy may have edited."""
        before = vars(self._in_use) if self._in_use else {}
        self._unwritten |= {key: value for key, value in vars(settings).items() if before.get(key) != value}
        self._in_use = settings
        self.retry()

    def retry(self) -> None:
        """Write whatever the disk has refused so far."""
        if self._unwritten and self._in_use:
            with self._disk.locked():
                stored = self.read()
                merged = replace(stored, **self._unwritten) if stamp_of(self.path) else self._in_use
                if self._disk.write(self.path, dump_settings(merged)):
                    self._unwritten = {}

    def read(self) -> Settings:
        """What the file holds now."""
        if stamp_of(self.path) is None:
            return Settings()
        try:
            settings, fault = parse_settings(decode(read_bytes(self.path, MAX_TOML_BYTES)), self.path.name)
        except InputError as error:
            self._disk.refuse(self.path, error)
            return Settings()
        if fault:
            self._disk.refuse(self.path, fault, dump_settings(settings))
        return settings
