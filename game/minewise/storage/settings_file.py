"""settings.toml on the disk. It is the player's own file, so it is edited in place."""

from collections.abc import Callable, Mapping, MutableMapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

import tomli_w

from minewise.base.errors import InputError
from minewise.base.files import MAX_TOML_BYTES, decode, parse_toml
from minewise.storage.disk import Disk
from minewise.storage.journal import stamp_of
from minewise.storage.loose_toml import as_comment, as_toml, plain
from minewise.storage.settings import (
    FORMAT,
    TABLES,
    TOP_LEVEL,
    Settings,
    dump_settings,
    loose_number,
    option_value,
    parse_settings,
)


def edited(text: str, settings: Settings) -> bytes:
    """Return a settings file that states `settings`, with the comments and layout of `text`."""
    fresh = dump_settings(settings)
    with suppress(InputError):
        if tomli_w.dumps(parse_toml(text, "")) == text:
            return fresh  # Nobody has edited this file, so tomlkit, which is slow to import, is not needed.
    import tomlkit

    with suppress(ValueError, tomlkit.exceptions.TOMLKitError):
        document = tomlkit.parse(as_toml(text, TOP_LEVEL))
        _edit_options(document, settings)
        result = tomlkit.dumps(document).encode()
        if len(result) <= MAX_TOML_BYTES and parse_settings(result.decode(), "") == (settings, None):
            return result
    # A file too tangled to edit is kept as comments, above the options.
    result = "".join(f"{as_comment(line)}\n" for line in text.splitlines()).encode() + fresh
    return result if len(result) <= MAX_TOML_BYTES else fresh


def _edit_options(document: MutableMapping[str, Any], settings: Settings) -> None:
    usual: dict[str, Any] = vars(Settings()) | {"format": FORMAT.version}
    wanted = usual | vars(settings)
    spelt = _edit_table(document, wanted, usual, _reads_as)
    for option in ("keys", *TABLES):
        if option in spelt:
            _edit_table(document[spelt[option]], wanted[option], usual[option], _entry_reads_as)


def _edit_table(
    table: MutableMapping[str, Any],
    wanted: Mapping[str, Any],
    usual: Mapping[str, Any],
    reads_as: Callable[[str, Any, Any], bool],
) -> dict[str, str]:
    """Change only the entries that are wrong, and return how each name is spelt in the table."""
    spelt: dict[str, str] = {}
    for written in list(table):
        name = plain(written)
        if name not in wanted or spelt.setdefault(name, written) != written:
            del table[written]
        elif not reads_as(name, table[written], wanted[name]):
            table[written] = wanted[name]
    table.update(
        {name: value for name, value in wanted.items() if name not in spelt and value != usual.get(name)}
    )
    return spelt


def _reads_as(option: str, written: Any, wanted: Any) -> bool:
    if isinstance(wanted, Mapping):
        return isinstance(written, Mapping)
    with suppress(ValueError):
        value = written if isinstance(written, bool) else written.unwrap()
        return bool((loose_number(value) if option == "format" else option_value(option, value)) == wanted)
    return False


def _entry_reads_as(name: str, written: Any, wanted: Any) -> bool:
    return str(written).strip().lower() == str(wanted)


class SettingsFile:
    def __init__(self, disk: Disk) -> None:
        self.path = disk.home / "settings.toml"
        self._disk = disk
        self._in_use: Settings | None = None  # These options were last loaded or saved.
        self._unwritten: dict[str, Any] = {}
        self._line_end = b"\n"

    def load(self) -> Settings:
        self._in_use = self.read()
        return self._in_use

    def read(self) -> Settings:
        """Return the options in the file, with any changes that the disk has refused so far."""
        return replace(self._stored()[0], **self._unwritten)

    def save(self, settings: Settings) -> None:
        """Write only the options that changed, since a person may have edited the file meanwhile."""
        before = vars(self._in_use) if self._in_use else {}
        self._unwritten |= {key: value for key, value in vars(settings).items() if before.get(key) != value}
        self._in_use = settings
        if self._unwritten:
            self._disk.keep(self.path, self._write)

    def adopt(self, settings: Settings, text: str) -> None:
        """Take imported options, with the comments in `text` unless this file has some. Raises NotSaved."""
        own = self._stored()[1]
        if not self._disk.write(self.path, edited(own if "#" in own else text or own, settings)):
            raise self._disk.not_saved(self.path)
        self._in_use, self._unwritten = settings, {}

    def stating(self, settings: Settings) -> bytes:
        """Return the file as it would be with these options, for an export."""
        return edited(self._stored()[1], settings)

    def _write(self) -> bool:
        stored, text = self._stored()
        settings = replace(stored if text else self._in_use or stored, **self._unwritten)
        if written := self._disk.write(self.path, edited(text, settings).replace(b"\n", self._line_end)):
            self._unwritten = {}
        return written

    def _stored(self) -> tuple[Settings, str]:
        """Return the file's options and text. A file with a fault is set aside, and mended."""
        if stamp_of(self.path) is None:
            return Settings(), ""
        try:
            data = self._disk.read(self.path, MAX_TOML_BYTES)
            text = decode(data, self.path.name, salvage=True)
            settings, fault = parse_settings(text, self.path.name)
        except InputError as error:
            self._disk.refuse(self.path, error)
            return Settings(), ""
        self._line_end = b"\r\n" if b"\r" in data else b"\n"
        if fault:
            worth_keeping = settings != Settings() or any(line[:1] == "#" for line in text.splitlines())
            mended = edited(text, settings) if worth_keeping else None
            self._disk.refuse(self.path, fault, mended and mended.replace(b"\n", self._line_end))
            text = mended.decode() if mended else ""
        return settings, text
