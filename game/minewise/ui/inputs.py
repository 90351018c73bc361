"""SDL's events as three plain kinds, with each tap arriving once."""

from collections.abc import Mapping
from math import dist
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
_REPEATING = {*DIRECTIONS, "undo", "redo", "zoom_in", "zoom_out", "backspace", "tab", "page up", "page down"}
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
        self._buttons: set[int] = set()
        self._fingers: dict[int, Point] = {}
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

    def read(self, event: pygame.Event, size: tuple[int, int]) -> Input | None:
        if event.type in _FINGER_PHASES:
            return self._finger(event, size)
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):
            return self._key(event)
        if getattr(event, "touch", False):
            return None
        if event.type == pygame.MOUSEWHEEL:
            return self._wheel(event)
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            return self._mouse_event(event)
        if event.type == pygame.WINDOWLEAVE and not self._buttons:
            return Pointer("move", (-1, -1))
        return None

    def _finger(self, event: pygame.Event, size: tuple[int, int]) -> Pointer | None:
        phase, finger = _FINGER_PHASES[event.type], event.finger_id
        if phase != "down" and finger not in self._fingers:
            return None
        self._fingers[finger] = pos = round(event.x * size[0]), round(event.y * size[1])
        self.device, self.pointed = "touch", True
        if phase == "up":
            del self._fingers[finger]
            self._lifted = pos, self._now
            # Not sooner, or the board would be resized under the very first tap.
            self.touched |= not self._fingers
        return Pointer(phase, pos, LEFT, finger)

    def _mouse_event(self, event: pygame.Event) -> Pointer | None:
        self._mouse = pos = int(event.pos[0]), int(event.pos[1])
        if event.type == pygame.MOUSEBUTTONUP:
            held = event.button in self._buttons
            self._buttons.discard(event.button)
            return Pointer("up", pos, event.button) if held else None
        if self._is_twin(pos):
            return None
        if event.type == pygame.MOUSEMOTION:
            return Pointer("move", pos)
        if event.button not in (LEFT, MIDDLE, RIGHT):
            return None
        self._buttons.add(event.button)
        self.device, self.pointed = "mouse", True
        return Pointer("down", pos, event.button)

    def _is_twin(self, pos: Point) -> bool:
        """Some systems send a mouse event for a finger, and do not mark it as one."""
        places = list(self._fingers.values())
        if self._lifted and self._now - self._lifted[1] < _TWIN_SECONDS:
            places.append(self._lifted[0])
        return any(dist(pos, place) <= _TWIN_PIXELS for place in places)

    def _wheel(self, event: pygame.Event) -> Wheel:
        dx, dy = getattr(event, "precise_x", event.x), -getattr(event, "precise_y", event.y)
        mods = pygame.key.get_mods()
        if mods & pygame.KMOD_SHIFT and not dx:
            dx, dy = dy, 0
        return Wheel(self._mouse, dx, dy, bool(self._ctrl or mods & pygame.KMOD_CTRL))

    def _key(self, event: pygame.Event) -> Key | None:
        down, mods = event.type == pygame.KEYDOWN, getattr(event, "mod", 0)
        if pygame.K_LCTRL <= event.key <= pygame.K_RGUI:
            if event.key in (pygame.K_LCTRL, pygame.K_RCTRL):
                (self._ctrl.add if down else self._ctrl.discard)(event.key)
            return None
        if down and (mods & pygame.KMOD_LALT or (event.key == pygame.K_TAB and mods & pygame.KMOD_GUI)):
            return None  # The system's own shortcuts, such as Alt+Tab.
        name = pygame.key.name(event.key) or pygame.key.name(event.key, use_compat=False).lower()
        typed = getattr(event, "unicode", "")
        if len(typed) == 1 and typed in "0123456789":
            name = typed
        elif len(name) == 3 and name[0] == "[" and name[1].isdigit():
            name = name[1]
        shift, ctrl = bool(mods & pygame.KMOD_SHIFT), bool(mods & (pygame.KMOD_CTRL | pygame.KMOD_GUI))
        action = self._actions.get(name, "")
        if ctrl and action not in ("zoom_in", "zoom_out") and name not in _FIXED_ACTIONS:
            action = {"z": "redo" if shift else "undo", "y": "redo"}.get(name, "")
        key = Key(name, action, down, shift, ctrl)
        if down:
            self.device = "keyboard"
            self._held = key if (action or name) in _REPEATING else None
            self._repeat_at = self._now + _REPEAT_AFTER
        elif self._held and self._held.name == name:
            self._held = None
        return key
