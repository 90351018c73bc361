"""The player's options, as a TOML file that may also be edited by hand."""

import difflib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, fields, replace
from typing import Any

import tomli_w

from minewise.base.errors import InputError
from minewise.base.i18n import LANGUAGES, tr
from minewise.base.resources import DEFAULT_SKIN, skin_folders
from minewise.engine.levels import Level
from minewise.storage.loose_toml import plain, read_loosely
from minewise.storage.records import LOGICS
from minewise.storage.versions import Format, NewerFormat, unchanged


def _from_1(document: dict[str, Any]) -> dict[str, Any]:
    """Replace version 1's `turn_board` switch by `turn`, which can also be automatic."""
    turned = _SWITCH_WORDS.get(str(document.get("turn_board")).strip().lower())
    if turned is None:
        return document
    rest = {key: value for key, value in document.items() if key != "turn_board"}
    return {"turn": "always" if turned else "auto"} | rest


FORMAT = Format("minewise-settings", (_from_1, unchanged))  # Version 3 adds Fair boards and Quick Flags.

# Keys go by pygame's names. Arrows, Enter, Tab and Esc are fixed, so there is always a way out.
_FIRST_KEYS = {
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
# Where the player already uses the key of a later action, that action is left UNBOUND.
_LATER_KEYS = {
    "level_1": "1",
    "level_2": "2",
    "level_3": "3",
}
DEFAULT_KEYS = _FIRST_KEYS | _LATER_KEYS
UNBOUND = ""
FIXED_KEYS = ("up", "down", "left", "right", "return", "enter", "tab", "escape", "f1", "f2", "f11")
CHOICES = {
    "theme": skin_folders(),
    "turn": ("auto", "always", "never"),
    "language": ("auto", *LANGUAGES),
    "logic": LOGICS,
}
_OTHER_NAMES = {"dark": "arcade", "daylight": "light"}  # These skins also answer to other names.
RANGES = {
    "volume": range(0, 101, 10),
    "long_press_ms": range(150, 1001, 50),
    "text_size": range(100, 201, 25),
    "square_size": range(16, 97, 4),
}
# The game itself keeps these tables of whole numbers.
TABLES = {"window": range(-(2**15), 2**15), "zooms": range(10, 129)}
# These options describe the device. A new player starts with them, and an import leaves them alone.
DEVICE_OPTIONS = ("window", "told_of_ios")
_MOST_FAULTS = 50
_SWITCH_WORDS = {"true": True, "on": True, "yes": True, "false": False, "off": False, "no": False}


@dataclass(frozen=True)
class Settings:
    opening_move: bool = True
    marks: bool = False
    area_open: bool = True
    open_remaining: bool = True
    quick_flags: bool = False
    show_clicks: bool = False
    allow_cheating: bool = False
    learning_mode: bool = False
    theme: str = DEFAULT_SKIN
    volume: int = 70
    reduced_motion: bool = False
    long_press_ms: int = 350
    text_size: int = 100
    left_handed: bool = False
    turn: str = "auto"  # A board can turn to lie along the window; "auto" turns it if that makes it fit.
    speech: bool = False
    language: str = "auto"
    logic: str = "ordinary"
    custom: str = "20x20/70"
    dim_finished: bool = False
    square_size: int = 0  # The size is in design pixels, and 0 fits the board to the window.
    mode_bar: bool = False  # The mode bar shows even before a finger is used.
    hold_reveals: bool = False  # A long press reveals in Flag mode.
    live_pace: bool = False
    welcomed: bool = False
    told_of_ios: bool = False  # The player has been told that Safari deletes unvisited sites' data.
    window: Mapping[str, int] = field(default_factory=dict)  # The window reopens as it was left.
    zooms: Mapping[str, int] = field(default_factory=dict)  # A board size such as "16x30" has its own zoom.
    keys: Mapping[str, str] = field(default_factory=DEFAULT_KEYS.copy)


TOP_LEVEL = ("format", *(option.name for option in fields(Settings)))


def rebound(keys: Mapping[str, str], action: str, key: str) -> dict[str, str]:
    """Bind `key` to `action`. Any action that had that key takes this action's old key in exchange."""
    return {other: keys[action] if bound == key else bound for other, bound in keys.items()} | {action: key}


def dump_settings(settings: Settings) -> bytes:
    stated = {option: value for option, value in vars(settings).items() if value != {}}
    return tomli_w.dumps({"format": FORMAT.version, **stated}).encode()


def parse_settings(text: str, name: object) -> tuple[Settings, InputError | None]:
    """Return the options that can be read, and what is wrong with the others. Raises NewerFormat."""
    options = [option.name for option in fields(Settings)]
    document, faults = read_loosely(text, TOP_LEVEL)
    try:
        version = FORMAT.check(loose_number(document.pop("format", 1)), name)
    except NewerFormat:
        raise
    except InputError:
        version, faults = 1, [tr("its format number is missing or wrong"), *faults]
    settings = Settings()
    for key, value in FORMAT.upgraded(document, version).items():
        with _noting(faults, key):
            _expect_known(key, options)
            read: Any = (
                _table(key, value, faults) if key == "keys" or key in TABLES else option_value(key, value)
            )
            settings = replace(settings, **{key: read})
        if len(faults) > _MOST_FAULTS:
            break
    return settings, InputError(f"{name}: {'; '.join(faults[:3])}") if faults else None


@contextmanager
def _noting(faults: list[str], *place: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        faults.append(": ".join([*(part[:40] for part in place), str(error)]))


def loose_number(value: object) -> object:
    if isinstance(value, str) and value.strip().removesuffix("%").isdecimal():
        return int(value.strip().removesuffix("%")[:9])
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _expect_known(key: str, known: list[str]) -> None:
    if key not in known:
        meant = difflib.get_close_matches(key[:40], known, 1)
        raise ValueError(
            tr("no such option; did you mean {name}?", name=meant[0]) if meant else tr("no such option")
        )


def _whole_number(value: object, allowed: range) -> int:
    number, low, high = loose_number(value), allowed[0], allowed[-1]
    if type(number) is not int or not low <= number <= high:
        raise ValueError(tr("must be a whole number from {low} to {high}", low=low, high=high))
    return number


def option_value(key: str, value: Any) -> Any:
    default = getattr(Settings, key)
    word = str(value).strip().lower() if isinstance(value, str | bool) else None
    if isinstance(default, bool):
        if word not in _SWITCH_WORDS:
            raise ValueError(tr("must be true or false"))
        return _SWITCH_WORDS[word]
    if key in RANGES:
        return default if loose_number(value) == default else _whole_number(value, RANGES[key])
    if key in CHOICES:
        choice = plain(word or "").replace("_", "-")
        if (choice := _OTHER_NAMES.get(choice, choice)) not in CHOICES[key]:
            raise ValueError(tr("must be one of {choices}", choices=", ".join(CHOICES[key])))
        return choice
    return Level.parse((word or "")[:40]).name


def _table(option: str, table: object, faults: list[str]) -> dict[str, Any]:
    if not isinstance(table, dict):
        raise ValueError(tr("must be a table, under [{name}]", name=option))
    read: dict[str, Any] = {}
    for name, value in table.items():
        with _noting(faults, option, name):
            if hasattr(Settings, name):
                raise ValueError(tr("this belongs above the first [heading]"))
            read[name] = _key(name, value, read) if option == "keys" else _whole_number(value, TABLES[option])
        if len(faults) > _MOST_FAULTS:
            break
    return _all_keys(read) if option == "keys" else read


def _key(action: str, key: object, chosen: dict[str, str]) -> str:
    _expect_known(action, list(DEFAULT_KEYS))
    if not isinstance(key, str) or (key := key.strip().lower()) in FIXED_KEYS or len(key) > 24:
        raise ValueError(tr("this key cannot be used"))
    if other := next((other for other, bound in chosen.items() if bound == key != UNBOUND), None):
        raise ValueError(tr("the same key is given to {name}", name=other))
    return key


def _all_keys(chosen: dict[str, str]) -> dict[str, str]:
    keys = dict(DEFAULT_KEYS)
    for action, key in chosen.items():
        keys = keys | {action: key} if key == UNBOUND else rebound(keys, action, key)
    displaced = (action for action, key in _LATER_KEYS.items() if keys[action] != key)
    return keys | dict.fromkeys(displaced, UNBOUND) | chosen
