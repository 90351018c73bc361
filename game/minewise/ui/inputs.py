"""SDL's events as three plain kinds, with each tap arriving once."""

from collections.abc import Mapping
from math import dist
from string import ascii_lowercase, digits
from typing import Literal, NamedTuple

import pygame

Point = tuple[int, int]
Device = Literal["mouse", "keyboard", "touch"]

LEFT, MIDDLE, RIGHT = 1, 2, 3
DRAG = 10  # A pointer that moves this far is no longer a tap.
DIRECTIONS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}

_FIXED_ACTIONS = {
    **{name: name for name in DIRECTIONS},
    "return": "enter",
    "enter": "enter",
    "escape": "back",
}
# For keys that the player has not bound to something else.
_SPARE_ACTIONS = {"+": "zoom_in", "[+]": "zoom_in", "[-]": "zoom_out"}
_REPEATING = {
    *DIRECTIONS,
    "undo",
    "redo",
    "zoom_in",
    "zoom_out",
    "backspace",
    "delete",
    "tab",
    "page up",
    "page down",
}
_KEY_PLACES = dict(enumerate(ascii_lowercase + "1234567890", pygame.KSCAN_A))
_REPEAT_AFTER, _REPEAT_EVERY = 0.35, 0.06
_TWIN_SECONDS, _TWIN_PIXELS = 0.25, 3
_FINGER_PHASES: dict[int, Literal["down", "move", "up"]] = {
    pygame.FINGERDOWN: "down",
    pygame.FINGERMOTION: "move",
    pygame.FINGERUP: "up",
}


class Pointer(NamedTuple):
    phase: Literal["down", "move", "up"]
    pos: Point
    button: int = LEFT
    finger: int | None = None  # None for the mouse.
    crowded: bool = False  # Another finger has been down with this one, so it must never act as a tap.


class Wheel(NamedTuple):
    pos: Point
    dx: float  # In notches. Positive shows what lies to the right,
    dy: float  # and below.
    ctrl: bool = False


class Key(NamedTuple):
    name: str  # pygame's name, such as "a", "space" or "page up". Keypad digits are plain digits.
    action: str = ""  # What it is bound to: a key of `Settings.keys`, "enter" or "back".
    down: bool = True
    shift: bool = False
    ctrl: bool = False


Input = Pointer | Wheel | Key


def is_key_name(name: str) -> bool:
    try:
        return len(name) == 1 or bool(pygame.key.key_code(name))
    except ValueError:
        return False


class Inputs:
    def __init__(self, touch_first: bool = False) -> None:
        self.device: Device = "touch" if touch_first else "mouse"
        self.touched = touch_first  # Once a finger has been used, squares are sized for fingers.
        self.pointed = touch_first  # Until something is clicked or tapped, the keyboard focus shows.
        self._actions: dict[str, str] = {}
        self._mouse: Point = (-1, -1)
        self._buttons: dict[int, int] = {}  # What each one that is down stands for.
        self._fingers: dict[int, Point] = {}
        self._crowded = False
        self._lifted: tuple[Point, float] | None = None
        self._ctrl: set[int] = set()
        self._held: Key | None = None
        self._now = self._repeat_at = 0.0

    def bind(self, keys: Mapping[str, str]) -> None:
        self._actions = _SPARE_ACTIONS | {name: action for action, name in keys.items()} | _FIXED_ACTIONS

    def release_all(self) -> None:
        """The window was lost, so no release will come."""
        self._buttons.clear()
        self._fingers.clear()
        self._ctrl.clear()
        self._held = None

    @property
    def repeating(self) -> bool:
        return self._held is not None

    def tick(self, seconds: float) -> Key | None:
        """A held key again, when it is due."""
        self._now += seconds
        if self._held and self._now >= self._repeat_at:
            self._repeat_at = self._now + _REPEAT_EVERY
            return self._held
        return None

    def read(self, event: pygame.Event, size: tuple[int, int], pointer_scale: float) -> Input | None:
        if event.type in _FINGER_PHASES:
            return self._finger(event, size)
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):
            return self._key(event)
        if getattr(event, "touch", False):
            return None
        if event.type == pygame.MOUSEWHEEL:
            return self._wheel(event)
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            return self._mouse_event(event, pointer_scale)
        if event.type == pygame.WINDOWLEAVE and not self._buttons:
            return Pointer("move", (-1, -1))
        return None

    def _finger(self, event: pygame.Event, size: tuple[int, int]) -> Pointer | None:
        phase, finger = _FINGER_PHASES[event.type], event.finger_id
        if phase != "down" and finger not in self._fingers:
            return None
        self._fingers[finger] = pos = round(event.x * size[0]), round(event.y * size[1])
        self.device, self.pointed = "touch", True
        if phase == "down":
            self._crowded = len(self._fingers) > 1
        if phase == "up":
            del self._fingers[finger]
            self._lifted = pos, self._now
            # Not sooner, or the board would be resized under the very first tap.
            self.touched |= not self._fingers
        return Pointer(phase, pos, LEFT, finger, self._crowded)

    def _mouse_event(self, event: pygame.Event, scale: float) -> Pointer | None:
        self._mouse = pos = int(event.pos[0] * scale), int(event.pos[1] * scale)
        if event.type == pygame.MOUSEBUTTONUP:
            button = self._buttons.pop(event.button, None)
            return Pointer("up", pos, button) if button else None
        if self._is_twin(pos):
            return None
        if event.type == pygame.MOUSEMOTION:
            return Pointer("move", pos)
        if event.button not in (LEFT, MIDDLE, RIGHT):
            return None
        # Ctrl-click is a Mac's right click, and SDL does not know it. Elsewhere it had no meaning.
        as_right = event.button == LEFT and RIGHT not in self._buttons and self._ctrl_held()
        self._buttons[event.button] = button = RIGHT if as_right else event.button
        self.device, self.pointed = "mouse", True
        return Pointer("down", pos, button)

    def _ctrl_held(self) -> bool:
        return bool(self._ctrl or pygame.key.get_mods() & pygame.KMOD_CTRL)

    def _is_twin(self, pos: Point) -> bool:
        """Some systems send a mouse event for a finger, and do not mark it as one."""
        places = list(self._fingers.values())
        if self._lifted and self._now - self._lifted[1] < _TWIN_SECONDS:
            places.append(self._lifted[0])
        return any(dist(pos, place) <= _TWIN_PIXELS for place in places)

    def _wheel(self, event: pygame.Event) -> Wheel:
        """Not `precise_y`: pygame drops the events between whole notches, so those add up to too little."""
        dx, dy = event.x, -event.y
        if pygame.key.get_mods() & pygame.KMOD_SHIFT and not dx:
            dx, dy = dy, 0
        # A page's event says where it is, and whether it zooms: a trackpad's pinch presses no key.
        return Wheel(getattr(event, "pos", self._mouse), dx, dy, getattr(event, "ctrl", self._ctrl_held()))

    def _key(self, event: pygame.Event) -> Key | None:
        down, mods = event.type == pygame.KEYDOWN, getattr(event, "mod", 0)
        if pygame.K_LCTRL <= event.key <= pygame.K_RGUI:
            if event.key in (pygame.K_LCTRL, pygame.K_RCTRL):
                (self._ctrl.add if down else self._ctrl.discard)(event.key)
            elif event.key in (pygame.K_LGUI, pygame.K_RGUI):
                self._held = None
            return None
        if down and (mods & pygame.KMOD_LALT or (event.key == pygame.K_TAB and mods & pygame.KMOD_GUI)):
            return None  # The system's own shortcuts, such as Alt+Tab.
        name = self._name(event)
        shift, ctrl = bool(mods & pygame.KMOD_SHIFT), bool(mods & (pygame.KMOD_CTRL | pygame.KMOD_GUI))
        action = self._actions.get(name, "")
        if ctrl and action not in ("zoom_in", "zoom_out") and name not in _FIXED_ACTIONS:
            action = {"z": "redo" if shift else "undo", "y": "redo"}.get(name, "")
        key = Key(name, action, down, shift, ctrl)
        if down:
            self.device = "keyboard"
            # A Mac's browsers never report the release of a key that is pressed with Cmd.
            self._held = key if (action or name) in _REPEATING and not mods & pygame.KMOD_GUI else None
            self._repeat_at = self._now + _REPEAT_AFTER
        elif self._held and self._held.name == name:
            self._held = None
        return key

    def _name(self, event: pygame.Event) -> str:
        name = pygame.key.name(event.key) or pygame.key.name(event.key, use_compat=False).lower()
        typed = getattr(event, "unicode", "")
        if len(typed) == 1 and typed in digits:
            return typed
        if len(name) == 3 and name[0] == "[" and name[1].isdigit():
            return name[1]
        # A Cyrillic or Greek layout has no F, and a French one has no plain 1. Their places stand in.
        place = _KEY_PLACES.get(getattr(event, "scancode", 0), "")
        foreign = place.isdigit() or not (name and name.isascii())
        return place if place and foreign and name not in self._actions else name
