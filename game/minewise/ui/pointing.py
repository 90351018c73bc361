"""Where each mouse button and finger goes: to a press, a scroll, or a widget that reads pointers itself."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import pygame

from minewise.ui.glide import Glide
from minewise.ui.inputs import DRAG, LEFT, Point, Pointer
from minewise.ui.layout import Layout
from minewise.ui.widgets import Scroll, Widget
from minewise.ui.widgets.base import Attention

_PINCH_REACH = 64  # A finger this near the board is taken as half of a pinch.
_LINGER_SECONDS = 1.0
_TIP_AFTER = 0.45  # A finger cannot hover, so it holds a button to see its tip.


class Target(NamedTuple):
    widget: Widget
    area: pygame.Rect


@dataclass
class _Grip:
    """A pointer that is down."""

    start: Point
    pos: Point
    key: str = ""
    area: pygame.Rect = field(default_factory=pygame.Rect)  # The control was here when pressed.
    buttons: set[int] = field(default_factory=set)
    scroll: str = ""
    offset: int = 0
    dragging: bool = False
    on_bar: bool = False
    age: float = 0.0


class Pointing:
    def __init__(self, layout: Layout, attention: Attention, press: Callable[[Widget], None]) -> None:
        self._layout, self._attention, self._press = layout, attention, press
        self._grips: dict[int | None, _Grip] = {}
        self._glide, self._gliding = Glide(), ""
        # A control that resizes the screen may move itself. Its old place goes on answering for a moment.
        self._lingering: _Grip | None = None
        self._linger_left = 0.0

    def targets(self) -> Iterator[Target]:
        """Yield each control that can be pressed with its area, the uppermost first."""
        if (last := self._lingering) and (widget := self._layout.find(last.key)):
            yield Target(widget, last.area)
        for placed in self._layout.pressable():
            yield Target(placed.widget, placed.visible())

    def read(self, pointer: Pointer) -> None:
        grip = self._grips.get(pointer.finger)
        if pointer.phase == "down" and pointer.crowded:
            self._crowd(pointer)
            return
        if pointer.phase == "down" and (grip is None or pointer.button in grip.buttons):
            if grip:  # The release of this button never arrived.
                self.cancel()
            grip = self._grips[pointer.finger] = self._grip(pointer)
        if grip is None:
            self._hover(pointer)
            return
        grip.pos = pointer.pos
        if pointer.phase == "down":
            grip.buttons.add(pointer.button)
        elif pointer.phase == "up":
            grip.buttons.discard(pointer.button)
            if not grip.buttons:
                del self._grips[pointer.finger]
        widget = self._layout.find(grip.key)
        if widget and widget.takes_pointer:
            widget.on_pointer(pointer)
        else:
            self._drag(grip, pointer)
            self._hold(grip, pointer)

    def update(self, seconds: float) -> None:
        for finger, grip in self._grips.items():
            grip.age += seconds
            if finger is not None and grip.age > _TIP_AFTER and grip.key in self._attention.held:
                self._attention.hover = grip.key
        self._linger_left -= seconds
        if self._linger_left <= 0:
            self._lingering = None
        if (slide := self._glide.tick(seconds)) and isinstance(
            scroll := self._layout.find(self._gliding), Scroll
        ):
            before = scroll.offset
            scroll.scroll_to(before - slide)
            self._attention.dirty = True
            if scroll.offset == before:
                self._glide.stop()

    def settle(self) -> None:
        """Stop any glide and forget the last press. Called when a key, a wheel or a new press takes over."""
        self._glide.stop()
        self._lingering = None

    def cancel(self) -> None:
        self.settle()
        self._grips.clear()
        self._attention.held.clear()
        self._attention.hover, self._attention.dirty = "", True
        for placed in self._layout.placed:
            placed.widget.cancel()

    def _target_at(self, pos: Point) -> Target | None:
        return next((target for target in self.targets() if target.area.collidepoint(pos)), None)

    def _scroll_at(self, pos: Point) -> Scroll | None:
        return next((w for w in self._layout.under(pos) if isinstance(w, Scroll) and w.reach), None)

    def _grip(self, pointer: Pointer) -> _Grip:
        grip, target = _Grip(pointer.pos, pointer.pos), self._target_at(pointer.pos)
        scroll = self._scroll_at(pointer.pos)
        stops_a_glide = bool(scroll and self._glide.moving and scroll.key == self._gliding)
        self.settle()
        if target and not stops_a_glide and (target.widget.takes_pointer or pointer.button == LEFT):
            grip.key, grip.area = target.widget.key, target.area.copy()
            self._focus_on(target.widget)
        if scroll:
            grip.scroll, grip.offset = scroll.key, scroll.offset
            grip.on_bar = scroll.on_bar(pointer.pos[0]) and not target and pointer.finger is None
        return grip

    def _focus_on(self, widget: Widget) -> None:
        attention, focus = self._attention, self._layout.find(self._attention.focus)
        if (
            widget.focusable
            and widget is not focus
            and (widget.keeps_focus or not (focus and focus.keeps_focus))
        ):
            attention.focus, attention.dirty = widget.key, True

    def _crowd(self, pointer: Pointer) -> None:
        """End every press when a second finger lands. Fingers on or beside a board go on as a pinch."""
        places = {finger: grip.pos for finger, grip in self._grips.items() if finger is not None}
        places[pointer.finger or 0] = pointer.pos
        for grip in self._grips.values():
            if widget := self._layout.find(grip.key):
                widget.cancel()
        self._attention.dirty |= bool(self._attention.held)
        self._attention.held.clear()
        self._attention.hover = ""
        self.settle()
        self._grips = {finger: _Grip(pos, pos, buttons={LEFT}) for finger, pos in places.items()}
        touched = (target for pos in places.values() if (target := self._target_at(pos)))
        if pinched := next((target for target in touched if target.widget.takes_pointer), None):
            widget, reach = pinched.widget, 2 * pinched.widget.look.px(_PINCH_REACH)
            for finger, pos in places.items():
                if pinched.area.inflate(reach, reach).collidepoint(pos):
                    self._grips[finger].key = widget.key
                    widget.on_pointer(Pointer("down", pos, LEFT, finger, crowded=True))
        elif scroll := self._scroll_at(pointer.pos):  # The first finger may only be resting.
            grip = self._grips[pointer.finger]
            grip.scroll, grip.offset = scroll.key, scroll.offset

    def _drag(self, grip: _Grip, pointer: Pointer) -> None:
        if not isinstance(scroll := self._layout.find(grip.scroll), Scroll):
            return
        y = pointer.pos[1]
        grip.dragging |= grip.on_bar or abs(y - grip.start[1]) >= scroll.look.px(DRAG)
        if grip.on_bar:
            scroll.drag_bar(y)
        elif grip.dragging:
            scroll.scroll_to(grip.offset + grip.start[1] - y)
            self._glide.follow(y)
            if pointer.phase == "up" and pointer.finger is not None and scroll.look.motion:
                self._gliding = scroll.key
                self._glide.let_go(scroll.look.scale)
        self._attention.dirty |= grip.dragging

    def _hold(self, grip: _Grip, pointer: Pointer) -> None:
        attention, placed = self._attention, self._layout.by_key.get(grip.key)
        if placed is None:
            attention.held.discard(grip.key)
            return
        inside = not grip.dragging and any(
            area.collidepoint(pointer.pos) for area in (placed.visible(), grip.area)
        )
        if (inside and LEFT in grip.buttons) != (grip.key in attention.held):
            attention.held ^= {grip.key}
            attention.hover = attention.hover if pointer.finger is None else ""
            attention.dirty = True
        if inside and pointer.phase == "up" and pointer.button == LEFT:
            if placed.widget.anchored and placed.widget.repeats:
                self._lingering, self._linger_left = grip, _LINGER_SECONDS
            self._press(placed.widget)

    def _hover(self, pointer: Pointer) -> None:
        if pointer.finger is not None:
            return
        if self._lingering and not self._lingering.area.collidepoint(pointer.pos):
            self._lingering = None
        target = self._target_at(pointer.pos)
        before, widget = self._layout.find(self._attention.hover), target.widget if target else None
        for passed in dict.fromkeys((before, widget)):
            if passed and passed.takes_pointer and pointer.phase == "move":
                passed.on_pointer(pointer)
        if widget is not before:
            self._attention.hover = widget.key if widget else ""
            self._attention.dirty |= any(passed and not passed.live for passed in (before, widget))
