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
        translatable("reach it with the arrow keys and press {reveal}"),
        translatable("tap it in Reveal mode"),
    ),
    "flag": (
        translatable("right-click it"),
        translatable("press {flag} on it"),
        translatable("tap Flag and then the square"),
    ),
    "chord": (
        translatable("middle-click the number"),
        translatable("press {chord} on the number"),
        translatable("tap Chord and then the number"),
    ),
    "flag_and_chord": (
        translatable(
            "hold the right button on the mine, slide to the number, add the left button and let go"
        ),
        translatable("press {flag} on the mine, then step to the number and press {chord}"),
        translatable("stay in Chord mode, long-press the mine and tap the number"),
    ),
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
        translatable("click the + and − buttons, or hold Ctrl and turn the wheel"),
        translatable("press {zoom_in} or {zoom_out}"),
        translatable("pinch with two fingers"),
    ),
}
_DEVICES: tuple[Device, ...] = ("mouse", "keyboard", "touch")
PLACEHOLDER = re.compile(r"\{(\w+)\}")

CONTROLS = tuple(_PHRASES)


def control_names(device: Device, keys: Mapping[str, str], area_open: bool = False) -> dict[str, str]:
    """What each placeholder stands for. `keys` has the name of the key that each action is bound to."""
    column = _DEVICES.index(device)
    names = {control: name_controls(tr(phrases[column]), keys) for control, phrases in _PHRASES.items()}
    if device == "mouse" and area_open:
        names["chord"] = tr("click the number")
    return names


def name_controls(text: str, names: Mapping[str, str]) -> str:
    """Fill in {flag}, or {Flag} with a capital. Any other braces are the author's own, and stay."""

    def name(match: re.Match[str]) -> str:
        phrase = names.get(match[1].lower())
        if phrase is None:
            return match[0]
        return phrase[:1].upper() + phrase[1:] if match[1][0].isupper() else phrase

    return PLACEHOLDER.sub(name, text)
