"""Which key does which action, on the keyboard layout in use."""

from collections.abc import Mapping
from string import ascii_lowercase, digits, punctuation

import pygame

from minewise.storage.settings import DEFAULT_KEYS, UNBOUND, rebound

DIRECTIONS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
FIXED_ACTIONS = {name: name for name in DIRECTIONS} | {
    "return": "enter",
    "enter": "enter",
    "escape": "back",
    "f2": "new",
}
SPEECH_KEY = "f3"  # Options refuses to bind this key, but an older binding of it still works.

# These apply only while the player has not bound their keys to something else.
_SPARE_ACTIONS = {"+": "zoom_in", "[+]": "zoom_in", "[-]": "zoom_out"}
_QWERTY = dict(enumerate(ascii_lowercase + "1234567890", pygame.KSCAN_A))
_DIRECTION_PLACES = {
    pygame.KSCAN_W: "up",
    pygame.KSCAN_A: "left",
    pygame.KSCAN_S: "down",
    pygame.KSCAN_D: "right",
}


class Keyboard:
    """The bindings on this layout. Shortcuts go by their letters, but the steering keys by their places.

    On AZERTY the key in W's place types Z, so Z steers up, and Undo takes the W that has come free.
    """

    def __init__(self) -> None:
        self.keys: Mapping[str, str] = {}  # Each action maps to its key's name on this layout.
        self._chosen: Mapping[str, str] = DEFAULT_KEYS
        self._steering: dict[str, str] = {}  # Each direction maps to the name of the key in its place.
        self._actions: dict[str, str] = {}
        self.read_layout()

    def bind(self, chosen: Mapping[str, str]) -> None:
        """Take the keys from the options. A key that the player has rebound stays as they chose it."""
        self._chosen = keys = chosen
        own = {name for action, name in chosen.items() if name != DEFAULT_KEYS[action]}
        for direction, name in self._steering.items():
            if own.isdisjoint((chosen[direction], name)):
                keys = rebound(keys, direction, name)
        self.keys = keys
        bound = {name: action for action, name in keys.items() if name != UNBOUND}
        self._actions = _SPARE_ACTIONS | bound | FIXED_ACTIONS

    def read_layout(self) -> None:
        """Ask SDL for the layout. A browser does not tell it, so `name_of` also learns from each press."""
        # pygame's only way from a key to its place is this wrapper, which it indexes by that place.
        place_of = pygame.key.ScancodeWrapper(range(512))  # type: ignore[arg-type]
        names = {int(place_of[ord(name)]): name for name in ascii_lowercase + punctuation}
        self._steering = {way: names[place] for place, way in _DIRECTION_PLACES.items() if place in names}
        self.bind(self._chosen)

    def name_of(self, event: pygame.Event) -> str:
        name = pygame.key.name(event.key) or pygame.key.name(event.key, use_compat=False).lower()
        typed, place = getattr(event, "unicode", ""), getattr(event, "scancode", 0)
        if len(typed) == 1 and typed in digits:
            return typed
        if len(name) == 3 and name[0] == "[" and name[1].isdigit():
            return name[1]
        # A Cyrillic or Greek layout has no F, and a French one has no plain 1. Their places stand in.
        stand_in = _QWERTY.get(place, "")
        if stand_in and (stand_in.isdigit() or not (name and name.isascii())) and name not in self._actions:
            name = stand_in
        if (direction := _DIRECTION_PLACES.get(place)) and self._steering.get(direction) != name:
            self._steering[direction] = name
            self.bind(self._chosen)
        return name

    def action_of(self, name: str) -> str:
        return self._actions.get(name, "")
