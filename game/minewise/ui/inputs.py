"""Turns SDL's events into a few plain kinds of input, with each tap arriving once."""

from math import dist
from typing import Literal, NamedTuple

import pygame

from minewise.ui.keyboard import DIRECTIONS as DIRECTIONS
from minewise.ui.keyboard import FIXED_ACTIONS, Keyboard

Point = tuple[int, int]
Device = Literal["mouse", "keyboard", "touch"]

LEFT, MIDDLE, RIGHT = 1, 2, 3
DRAG = 10  # A pointer that moves this far is no longer a tap.

_EDGE = 20  # A thumb rests within this many design pixels of the screen's edge.
_THUMB_SECONDS = 1.0
_STEERING = {*DIRECTIONS, "enter", "next_number", "tab"}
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
    finger: int | None = None  # The mouse has no finger.
    crowded: bool = False  # Another finger has been down with this one, so it must never act as a tap.
    at_edge: bool = False  # The finger may yet turn out to be a thumb that holds the tablet.


class Thumb:
    """A finger has rested at the screen's edge. What it began is cancelled, and no more is heard of it."""


class Wheel(NamedTuple):
    pos: Point
    dx: float  # Both are in notches, and positive ones show what lies to the right and below.
    dy: float
    ctrl: bool = False


class Key(NamedTuple):
    name: str  # The name is pygame's, such as "a" or "page up". Keypad digits are plain digits.
    action: str = ""  # The action is a key of `Settings.keys`, "enter" or "back".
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
        self.keyboard = Keyboard()
        self.mouse: Point = (-1, -1)
        self.mouse_leads = False  # The player aims with the mouse, so keys act under its pointer.
        self._mouse_left_at = self.mouse  # The mouse was here when keys or a finger took over.
        self._buttons: dict[int, int] = {}  # Each pressed button maps to the button that it stands for.
        self._fingers: dict[int, Point] = {}
        self._at_edge: dict[int, tuple[Point, float]] = {}  # A still finger has a place and a start time.
        self._crowded = False
        self._lifted: tuple[Point, float] | None = None
        self._ctrl: set[int] = set()
        self._held: Key | None = None
        self._now = self._repeat_at = 0.0

    def release_all(self) -> None:
        """Forget all that is held down. Called when the window loses the focus."""
        self._buttons.clear()
        self._fingers.clear()
        self._at_edge.clear()
        self._ctrl.clear()
        self._held = None

    @property
    def repeating(self) -> bool:
        return self._held is not None

    def tick(self, seconds: float) -> Key | Thumb | None:
        """Return the input that time alone makes: a held key's repeat, or a finger that proves a thumb."""
        self._now += seconds
        for finger, (_, since) in self._at_edge.items():
            if self._now - since >= _THUMB_SECONDS - 1e-6:
                del self._at_edge[finger], self._fingers[finger]
                return Thumb()
        if self._held and self._now >= self._repeat_at:
            self._repeat_at = self._now + _REPEAT_EVERY
            return self._held
        return None

    def read(
        self, event: pygame.Event, size: tuple[int, int], pointer_scale: float, scale: float
    ) -> Input | None:
        """Read an SDL event. `pointer_scale` turns mouse units into pixels, and `scale` design pixels."""
        if event.type in _FINGER_PHASES:
            return self._finger(event, size, scale)
        if event.type in (pygame.KEYDOWN, pygame.KEYUP):
            return self._key(event)
        if getattr(event, "touch", False):
            return None
        if event.type == pygame.MOUSEWHEEL:
            return self._wheel(event)
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            return self._mouse_event(event, pointer_scale, scale)
        if event.type == pygame.KEYMAPCHANGED:
            self.keyboard.read_layout()
        if event.type == pygame.WINDOWLEAVE and not self._buttons:
            self.mouse = -1, -1
            return Pointer("move", self.mouse)
        return None

    def _finger(self, event: pygame.Event, size: tuple[int, int], scale: float) -> Pointer | None:
        phase, finger = _FINGER_PHASES[event.type], event.finger_id
        if phase != "down" and finger not in self._fingers:
            return None
        self._fingers[finger] = pos = round(event.x * size[0]), round(event.y * size[1])
        self.device, self.pointed = "touch", True
        self._leave_mouse()
        at_edge = min(*pos, size[0] - pos[0], size[1] - pos[1]) <= _EDGE * scale
        still = self._at_edge.pop(finger, None)
        if at_edge and phase != "up":
            rolled = still and phase == "move" and dist(still[0], pos) < 2 * DRAG * scale
            self._at_edge[finger] = still if still and rolled else (pos, self._now)
        if phase == "down":
            self._crowded = len(self._fingers) > 1
        if phase == "up":
            del self._fingers[finger]
            self._lifted = pos, self._now
            # Touch is noted only as the last finger lifts, or the board would be resized under the first tap.
            self.touched |= not self._fingers
        return Pointer(phase, pos, LEFT, finger, self._crowded, at_edge)

    def _leave_mouse(self) -> None:
        self.mouse_leads, self._mouse_left_at = False, self.mouse

    def _mouse_event(self, event: pygame.Event, pointer_scale: float, scale: float) -> Pointer | None:
        self.mouse = pos = int(event.pos[0] * pointer_scale), int(event.pos[1] * pointer_scale)
        if event.type == pygame.MOUSEBUTTONUP:
            button = self._buttons.pop(event.button, None)
            return Pointer("up", pos, button) if button else None
        if self._is_twin(pos):
            return None
        if event.type == pygame.MOUSEMOTION:
            # A knock on the desk must not take the lead from a player who steers by keys.
            self.mouse_leads |= dist(pos, self._mouse_left_at) >= DRAG * scale
            return Pointer("move", pos)
        if event.button not in (LEFT, MIDDLE, RIGHT):
            return None
        # Ctrl-click is a Mac's right click, and SDL does not know it. Elsewhere it had no meaning.
        as_right = event.button == LEFT and RIGHT not in self._buttons and self._ctrl_held()
        self._buttons[event.button] = button = RIGHT if as_right else event.button
        self.device, self.pointed, self.mouse_leads = "mouse", True, True
        return Pointer("down", pos, button)

    def _ctrl_held(self) -> bool:
        return bool(self._ctrl or pygame.key.get_mods() & pygame.KMOD_CTRL)

    def _is_twin(self, pos: Point) -> bool:
        """Whether a mouse event is really a finger's, since some systems send both and do not mark it."""
        places = list(self._fingers.values())
        if self._lifted and self._now - self._lifted[1] < _TWIN_SECONDS:
            places.append(self._lifted[0])
        return any(dist(pos, place) <= _TWIN_PIXELS for place in places)

    def _wheel(self, event: pygame.Event) -> Wheel:
        """Count whole notches. pygame drops the events between them, so `precise_y` adds up to too little."""
        dx, dy = event.x, -event.y
        if pygame.key.get_mods() & pygame.KMOD_SHIFT and not dx:
            dx, dy = dy, 0
        # A page's event says where it is, and whether it zooms: a trackpad's pinch presses no key.
        return Wheel(getattr(event, "pos", self.mouse), dx, dy, getattr(event, "ctrl", self._ctrl_held()))

    def _key(self, event: pygame.Event) -> Key | None:
        down, mods = event.type == pygame.KEYDOWN, getattr(event, "mod", 0)
        if pygame.K_LCTRL <= event.key <= pygame.K_RGUI:
            if event.key in (pygame.K_LCTRL, pygame.K_RCTRL):
                (self._ctrl.add if down else self._ctrl.discard)(event.key)
            elif event.key in (pygame.K_LGUI, pygame.K_RGUI):
                self._held = None
            return None
        if down and (mods & pygame.KMOD_LALT or (event.key == pygame.K_TAB and mods & pygame.KMOD_GUI)):
            return None  # The system keeps its own shortcuts, such as Alt+Tab.
        name = self.keyboard.name_of(event)
        shift, ctrl = bool(mods & pygame.KMOD_SHIFT), bool(mods & (pygame.KMOD_CTRL | pygame.KMOD_GUI))
        action = self.keyboard.action_of(name)
        if ctrl and action not in ("zoom_in", "zoom_out") and name not in FIXED_ACTIONS:
            action = {"z": "redo" if shift else "undo", "y": "redo"}.get(name, "")
        key = Key(name, action, down, shift, ctrl)
        if down:
            self.device = "keyboard"
            if (action or name) in _STEERING:
                self._leave_mouse()
            # A Mac's browsers never report the release of a key that is pressed with Cmd.
            self._held = key if (action or name) in _REPEATING and not mods & pygame.KMOD_GUI else None
            self._repeat_at = self._now + _REPEAT_AFTER
        elif self._held and self._held.name == name:
            self._held = None
        return key
