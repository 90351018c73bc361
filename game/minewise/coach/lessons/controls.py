"""The {placeholders} in a lesson's text, which name a control for the device in use."""

import re
from collections.abc import Mapping
from typing import Literal

from minewise.base.i18n import later, tr

Device = Literal["mouse", "keyboard", "touch"]

# Each phrase completes a sentence such as "To flag a square, …". A {name} in it is that action's key.
_PHRASES: dict[str, tuple[str, str, str]] = {
    "reveal": (
        later("click it"),
        later("reach it with the arrow keys and press {reveal}"),
        later("tap it in Reveal mode"),
    ),
    "flag": (later("right-click it"), later("press {flag} on it"), later("tap Flag and then the square")),
    "chord": (
        later("middle-click the number"),
        later("press {chord} on the number"),
        later("tap Chord and then the number"),
    ),
    "flag_and_chord": (
        later("hold the right button on the mine, slide to the number, add the left button and let go"),
        later("press {flag} on the mine, then step to the number and press {chord}"),
        later("stay in Chord mode, long-press the mine and tap the number"),
    ),
    "undo": (later("click Undo"), later("press {undo}"), later("tap Undo")),
    "redo": (later("click Redo"), later("press {redo}"), later("tap Redo")),
    "hint": (later("click Hint"), later("press {hint}"), later("tap Hint")),
    "restart": (later("click Restart"), later("press {restart}"), later("tap Restart")),
    "next": (later("click Next"), later("press {reveal}"), later("tap Next")),
    "scroll": (
        later("turn the mouse wheel"),
        later("hold an arrow key until the view follows"),
        later("drag the board with one finger"),
    ),
    "zoom": (
        later("click the + and − buttons, or hold Ctrl and turn the wheel"),
        later("press {zoom_in} or {zoom_out}"),
        later("pinch with two fingers"),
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
