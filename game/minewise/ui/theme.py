"""The colours."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

Ink = Literal["text", "muted", "accent", "good", "bad", "info"]
Style = Literal["plain", "primary", "quiet", "danger"]

DARKEST = "#0A0C18"
WHITE = "#FFFFFF"
YELLOW = "#FFD23F"
COUNTER_RED, COUNTER_BLUE = "#FF5A4F", "#55B4FF"
NUMBERS = ("#1552D0", "#1B7430", "#C81E1E", "#7327B5", "#6E1423", "#00707A", "#14161C", "#636873")
# Each tone also has a shape, so that none is told by colour alone.
TONE_COLOURS = ("#FFB238", "#5CE8F0", "#FF8AD8", "#E9FFB0")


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
    name: str
    background: str
    background_low: str
    panel: str
    edge: str
    well: str  # Behind the board.
    text: str
    muted: str
    accent: str
    good: str
    bad: str
    info: str
    keys: dict[Style, KeyColours]
    cover: str = "cover"
    open_square: str = "#F4EFE3"
    grid_line: str = "#D5CDB8"
    focus: str = WHITE  # The lighter tone of a focus ring.
    outline: str | None = None  # Around every button.

    def ink(self, name: Ink) -> str:
        colour: str = getattr(self, name)
        return colour


_KEYS: dict[Style, KeyColours] = {
    "plain": KeyColours("#3F5FC4", "#243884", WHITE),
    "primary": KeyColours(YELLOW, "#B58400", "#14161C"),
    "danger": KeyColours("#C42B24", "#7A1410", WHITE),
}

THEMES = {
    "dark": Theme(
        name="dark",
        background="#191F3F",
        background_low="#12162B",
        panel="#1F2649",
        edge="#343E75",
        well=DARKEST,
        text="#F4EFE3",
        muted="#AEB6DC",
        accent=YELLOW,
        good="#5BE39A",
        bad="#FF8A80",
        info="#6DBEFF",
        keys={**_KEYS, "quiet": KeyColours("#2F386B", "#171C3B", "#F4EFE3")},
    ),
    "light": Theme(
        name="light",
        background="#EDF0FB",
        background_low="#D9E0F6",
        panel=WHITE,
        edge="#BEC7E8",
        well="#1B2350",
        text="#161B38",
        muted="#4C5578",
        accent="#2A46A8",
        good="#14692F",
        bad="#B81A1A",
        info="#0F5AA8",
        keys={**_KEYS, "quiet": KeyColours("#F6F8FF", "#9FABD8", "#1B2350")},
    ),
    "high-contrast": Theme(
        name="high-contrast",
        background="#000000",
        background_low="#000000",
        panel="#000000",
        edge=WHITE,
        well="#000000",
        text=WHITE,
        muted="#E8E8E8",
        accent="#FFE600",
        good="#66FF99",
        bad="#FFA099",
        info="#8AD0FF",
        keys={
            "plain": KeyColours("#0A2A9C", WHITE, WHITE),
            "primary": KeyColours("#FFE600", WHITE, "#000000"),
            "danger": KeyColours("#9C0A0A", WHITE, WHITE),
            "quiet": KeyColours("#000000", WHITE, WHITE),
        },
        cover="cover-high-contrast",
        open_square=WHITE,
        grid_line="#000000",
        focus="#00FFFF",
        outline=WHITE,
    ),
}
