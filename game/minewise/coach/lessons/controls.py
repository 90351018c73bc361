"""The {placeholders} in a lesson's text, which name a control for the device in use."""

import re
from collections.abc import Mapping
from typing import Literal

from minewise.base.i18n import tr, translatable

Device = Literal["mouse", "keyboard", "touch"]

# Each phrase completes a sentence such as "To flag a square, …". A {name} in it is that action's key.
_PHRASES: dict[str, tuple[str, str, str]] = {
    "reveal": (
        translatable("click it"),
        translatable("use the arrows, then press {reveal}"),
        translatable("tap Reveal and then the square"),
    ),
    "flag": (
        translatable("right-click it"),
        translatable("press {flag} on it"),
        translatable("hold your finger on it"),
    ),
    "chord": (
        translatable("middle-click the number"),
        translatable("press {chord} on the number"),
        translatable("tap Chord and then the number"),
    ),
    "flag_and_chord": (
        translatable("hold the right button on the mine, slide to the number, then add the left"),
        translatable("press {flag} on the mine, then step to the number and press {chord}"),
        translatable("tap Chord, hold your finger on the mine, then tap the number"),
    ),
    "suppose": (
        translatable("click What if, then right-click the square"),
        translatable("press {pencil}, then {flag} on the square"),
        translatable("tap What if and then the square"),
    ),
    "odds": (translatable("click Odds"), translatable("press {odds}"), translatable("tap Odds")),
    "undo": (translatable("click Undo"), translatable("press {undo}"), translatable("tap Undo")),
    "redo": (translatable("click Redo"), translatable("press {redo}"), translatable("tap Redo")),
    "hint": (translatable("click Hint"), translatable("press {hint}"), translatable("tap Hint")),
    "restart": (translatable("click Restart"), translatable("press {restart}"), translatable("tap Restart")),
    "next": (translatable("click Next"), translatable("press {reveal}"), translatable("tap Next")),
    "scroll": (
        translatable("turn the mouse wheel"),
        translatable("hold an arrow key until the view follows"),
        translatable("drag the board with one finger"),
    ),
    "zoom": (
        translatable("click the + and − buttons"),
        translatable("press {zoom_in} or {zoom_out}"),
        translatable("pinch with two fingers"),
    ),
}
_DEVICES: tuple[Device, ...] = ("mouse", "keyboard", "touch")
PLACEHOLDER = re.compile(r"\{(\w+)\}")

CONTROLS = tuple(_PHRASES)


def control_names(
    device: Device, keys: Mapping[str, str], area_open: bool = False, mode: str = "reveal"
) -> dict[str, str]:
    """Return the phrase for each placeholder in the chosen `mode`. `keys` names each action's key."""
    column = _DEVICES.index(device)
    names = {control: name_controls(tr(phrases[column]), keys) for control, phrases in _PHRASES.items()}
    press_chords = area_open or mode == "chord"
    if device == "mouse":
        names |= {"chord": tr("click the number")} if press_chords else {}
        names |= {"reveal": tr("click Reveal and then the square")} if mode != "reveal" else {}
    elif device == "touch":
        names |= {"reveal": tr("tap it")} if mode == "reveal" else {}
        names |= {"flag": tr("tap it in Flag mode")} if mode == "flag" else {}
        if press_chords:
            names["chord"] = tr("tap the number")
            both = tr("tap the mine in Flag mode, then tap the number")
            names["flag_and_chord"] = (
                both if mode == "flag" else tr("hold your finger on the mine, then tap the number")
            )
    return names


def name_controls(text: str, names: Mapping[str, str]) -> str:
    """Fill in {flag}, or {Flag} with a capital. Any other braces are the author's own, and stay."""

    def name(match: re.Match[str]) -> str:
        phrase = names.get(match[1].lower())
        if phrase is None:
            return match[0]
        return phrase[:1].upper() + phrase[1:] if match[1][0].isupper() else phrase

    return PLACEHOLDER.sub(name, text)
