"""A skin's colours and sprites. Each skin is a folder of `assets/skins`, and the default fills its gaps."""

import tomllib
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, Literal, NamedTuple

from minewise.base.i18n import language
from minewise.base.resources import DEFAULT_SKIN, SKINS, skin_folders

Ink = Literal["text", "muted", "accent", "good", "bad", "info"]
Style = Literal["plain", "primary", "quiet", "danger"]


def mix(colour: str, other: str, share: float) -> str:
    """`colour`, moved `share` of the way to `other`."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(start + (end - start) * share) for start, end in pairs).hex().upper()


class KeyColours(NamedTuple):
    face: str
    lip: str
    label: str


@dataclass(frozen=True, eq=False)
class Theme:
    """`assets/skins/arcade/skin.toml` says what each colour is for."""

    name: str
    titles: dict[str, str]
    order: int
    background: str
    background_low: str
    panel: str
    edge: str
    pattern: float
    outline: str
    text: str
    muted: str
    accent: str
    good: str
    bad: str
    info: str
    shade: str
    light: str
    highlight: str
    focus: list[str]
    tones: list[str]
    confetti: list[str]
    counter: str
    counter_ready: str
    lamp: str
    well: str
    ruler: str
    open_square: str
    grid_line: str
    exploded: str
    low_risk: str
    high_risk: str
    numbers: list[str]
    keys: dict[Style, KeyColours]

    @property
    def title(self) -> str:
        return self.titles.get(language()) or self.titles["en"]

    def ink(self, name: Ink) -> str:
        colour: str = getattr(self, name)
        return colour

    def picture(self, name: str) -> str:
        """What to ask `sprite` for: this skin's own drawing of `name`, if it has one."""
        return _picture(self.name, name)


def skin_names() -> list[str]:
    return sorted(skin_folders(), key=lambda name: load_skin(name).order)


@cache
def load_skin(name: str) -> Theme:
    default, own = _document(DEFAULT_SKIN), _document(name)
    values = default | own
    values["keys"] = {style: KeyColours(**key) for style, key in (default["keys"] | values["keys"]).items()}
    return Theme(name, values.pop("title"), **values)


@cache
def _document(name: str) -> dict[str, Any]:
    return tomllib.loads((SKINS / name / "skin.toml").read_text(encoding="utf-8"))


@lru_cache(maxsize=256)
def _picture(skin: str, name: str) -> str:
    return f"{skin}:{name}" if (SKINS / skin / f"{name}.svg").exists() else name
