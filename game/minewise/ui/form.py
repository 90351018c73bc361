"""A screenful of widgets: their layout, the keyboard focus, and where each pointer event goes."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from math import dist
from typing import NamedTuple

import pygame

from minewise.ui.inputs import DIRECTIONS, DRAG, LEFT, Key, Point, Pointer, Wheel
from minewise.ui.look import Look
from minewise.ui.widgets import Scroll, Space, Widget
from minewise.ui.widgets.base import Attention


def as_sentences(parts: Iterable[str]) -> str:
    """A voice runs on unless each part ends in a stop."""
    return " ".join(part if part[-1] in ".!?:…" else f"{part}." for part in parts if part)


class Placed(NamedTuple):
    widget: Widget
    scroll: Scroll | None  # The nearest one around it.
    in_control: bool  # Part of something that speaks for it.

    def visible(self) -> pygame.Rect:
        return self.widget.rect.clip(self.scroll.window) if self.scroll else self.widget.rect


@dataclass
class _Grip:
    """A pointer that is down."""

    key: str
    scroll: str
    start: Point
    offset: int
    buttons: set[int]
    dragging: bool = False
    on_bar: bool = False


class Form:
    def __init__(self, say: Callable[[str], None], click: Callable[[], None]) -> None:
        self.attention = Attention()
        self.root: Widget = Space()
        self.placed: list[Placed] = []
        self.live: list[Placed] = []
        self.dirty = True  # It must be drawn again.
        self._say, self._click = say, click
        self._by_key: dict[str, Placed] = {}
        self._grips: dict[int | None, _Grip] = {}
        self._pressed: tuple[str, str] | None = None
        self._tried = ""

    def fill(self, root: Widget, look: Look, rect: pygame.Rect) -> None:
        old_focus = self._by_key.get(self.attention.focus)
        self.root, self.placed, self._by_key = root, [], {}
        self._adopt(Placed(root, None, False), look)
        self.live = [placed for placed in self.placed if placed.widget.live]
        root.place(rect)
        self.attention.scrolled = {
            key: y for key, y in self.attention.scrolled.items() if key in self._by_key
        }
        if self.attention.focus not in self._by_key and (controls := self._controls()):
            usual = next((widget for widget in controls if widget.keeps_focus), None)
            if usual is None and old_focus:
                usual = min(
                    controls, key=lambda widget: dist(widget.rect.center, old_focus.widget.rect.center)
                )
            self.attention.focus = (usual or controls[0]).key
        if (
            self._pressed
            and (pressed := self.find(self._pressed[0]))
            and pressed.spoken() != self._pressed[1]
        ):
            self._say(pressed.spoken())
        self._pressed = None
        self.dirty = True

    def find(self, key: str) -> Widget | None:
        return self._by_key[key].widget if key in self._by_key else None

    @property
    def focus(self) -> Widget | None:
        return self.find(self.attention.focus)

    def move_focus(self, key: str, *, quietly: bool = False) -> None:
        if placed := self._by_key.get(key):
            self.attention.focus, self.dirty = key, True
            if placed.scroll:
                placed.scroll.bring_in(placed.widget.rect)
            if not quietly:
                self._say(placed.widget.spoken())

    def show_focus(self, shown: bool) -> None:
        if shown != self.attention.focus_shown:
            self.attention.focus_shown, self.dirty = shown, True

    def read_out(self) -> str:
        """All that is only shown, then what has the focus."""
        shown = [p.widget for p in self.placed if not p.in_control and not p.widget.focusable]
        return as_sentences(widget.spoken().strip() for widget in [*shown, *filter(None, [self.focus])])

    def tip(self) -> Widget | None:
        widget = self.focus if self.attention.focus_shown else self.find(self.attention.hover)
        if not widget or widget.key != self._tried:
            self._tried = ""
        # Once a button has been pressed, its tip would only hide what the press brought up.
        return widget if widget and widget.tip and not self._tried else None

    def cancel(self) -> None:
        self._grips.clear()
        self.attention.held.clear()
        self.attention.hover, self.dirty = "", True
        for placed in self.placed:
            placed.widget.cancel()

    def draw(self, surface: pygame.Surface, *, live: bool) -> None:
        """The live widgets, or all the others."""
        area = surface.get_clip()
        for widget, scroll, _ in self.live if live else self.placed:
            clip, reach = area.clip(scroll.window) if scroll else area, widget.look.px(24)
            if widget.live == live and clip.colliderect(widget.rect.inflate(reach, reach)):
                surface.set_clip(clip)
                widget.draw(surface)
        surface.set_clip(area)

    def target_at(self, pos: Point) -> object:
        """Equal for two presses that land on the same thing."""
        control = self._control_at(pos)
        return self, control and (control.key, control.part_at(pos))

    def on_wheel(self, wheel: Wheel) -> None:
        under = [placed.widget for placed in self._under(wheel.pos)]
        for widget in under or self._scrolls():
            if widget.on_wheel(wheel):
                self.dirty |= not widget.live
                return
        if scroll := next(self._scrolls(), None):
            self.dirty |= scroll.on_wheel(wheel)

    def on_key(self, key: Key) -> bool:
        """Moving the focus, pressing and scrolling. Returns whether the key was used."""
        controls, focus = self._controls(), self.focus
        if key.name == "tab" and controls:
            place = controls.index(focus) if focus in controls else -1
            self.move_focus(controls[(place + (-1 if key.shift else 1)) % len(controls)].key)
        elif key.action in DIRECTIONS:
            self._step(*DIRECTIONS[key.action])
        elif key.name in ("page up", "page down"):
            self._scroll_by(0.8 if key.name == "page down" else -0.8)
        elif focus and (key.action == "enter" or key.name == "space"):
            self._press(focus)
        else:
            return False
        return True

    def on_pointer(self, pointer: Pointer) -> None:
        grip = self._grips.get(pointer.finger)
        if pointer.phase == "down" and (grip is None or pointer.button in grip.buttons):
            if grip:  # Its release was lost.
                self.cancel()
            grip = self._grips[pointer.finger] = self._grip(pointer)
        if grip is None:
            self._hover(pointer)
            return
        if pointer.phase == "down":
            grip.buttons.add(pointer.button)
        elif pointer.phase == "up":
            grip.buttons.discard(pointer.button)
            if not grip.buttons:
                del self._grips[pointer.finger]
        widget = self.find(grip.key)
        if widget and widget.takes_pointer:
            widget.on_pointer(pointer)
        else:
            self._drag(grip, pointer)
            self._hold(grip, pointer)

    def _adopt(self, placed: Placed, look: Look) -> None:
        widget = placed.widget
        widget.look, widget.attention = look, self.attention
        self.placed.append(placed)
        if widget.key:
            while widget.key in self._by_key:
                widget.key += "+"
            self._by_key[widget.key] = placed
        scroll = widget if isinstance(widget, Scroll) else placed.scroll
        for child in widget.children:
            self._adopt(Placed(child, scroll, placed.in_control or widget.focusable), look)

    def _controls(self) -> list[Widget]:
        return [placed.widget for placed in self.placed if placed.widget.focusable]

    def _scrolls(self) -> Iterator[Scroll]:
        """Those that have somewhere to go, the one around the focus first."""
        around = self._by_key[self.attention.focus].scroll if self.focus else None
        widgets = [around, *(placed.widget for placed in self.placed)]
        return (widget for widget in widgets if isinstance(widget, Scroll) and widget.reach)

    def _under(self, pos: Point) -> list[Placed]:
        """Innermost first."""
        return [placed for placed in reversed(self._by_key.values()) if placed.visible().collidepoint(pos)]

    def _control_at(self, pos: Point) -> Widget | None:
        widgets = (placed.widget for placed in self._under(pos))
        return next((widget for widget in widgets if widget.focusable or widget.takes_pointer), None)

    def _scroll_by(self, pages: float) -> None:
        if scroll := next(self._scrolls(), None):
            scroll.scroll_to(scroll.offset + pages * scroll.rect.h)
            self.dirty = True

    def _step(self, dx: int, dy: int) -> None:
        """To the nearest control that way. Text between controls is scrolled through, not skipped."""
        if not (focus := self.focus):
            self._scroll_by(dy / 4)
            return
        here, scroll = focus.rect, self._by_key[focus.key].scroll
        options = []
        for widget in self._controls():
            rect = widget.rect
            gap_x = max(rect.left - here.right, here.left - rect.right)
            gap_y = max(rect.top - here.bottom, here.top - rect.bottom)
            ahead, aside = (gap_x, gap_y) if dx else (gap_y, gap_x)
            onward = (rect.centerx - here.centerx) * dx + (rect.centery - here.centery) * dy > 0
            if ahead >= 0 and onward and (dy or aside < here.h):
                leaves = bool(dy and scroll) and self._by_key[widget.key].scroll is not scroll
                cost = ahead + (max(aside, 0) * 3 if dx else min(max(aside, 0), here.h))
                options.append((leaves, cost, dist(rect.center, here.center), widget.key))
        target = self._by_key[min(options)[-1]] if options else None
        window = target and target.scroll and target.scroll.rect
        if target and not (dy and window and not window.inflate(0, window.h).colliderect(target.widget.rect)):
            self.move_focus(target.widget.key)
        elif target and target.scroll:
            toward = 1 if target.widget.rect.y > target.scroll.rect.y else -1
            target.scroll.scroll_to(target.scroll.offset + toward * max(target.scroll.rect.h // 3, 1))
            self.dirty = True
        else:
            self._scroll_by(dy / 4)

    def _grip(self, pointer: Pointer) -> _Grip:
        control = self._control_at(pointer.pos)
        if control and not control.takes_pointer and pointer.button != LEFT:
            control = None
        scroll = next((p.widget for p in self._under(pointer.pos) if isinstance(p.widget, Scroll)), None)
        if (
            control
            and control.focusable
            and (control.keeps_focus or not (self.focus and self.focus.keeps_focus))
        ):
            self.dirty |= self.attention.focus != control.key
            self.attention.focus = control.key
        grip = _Grip(control.key if control else "", "", pointer.pos, 0, set())
        if scroll and scroll.reach:
            grip.scroll, grip.offset = scroll.key, scroll.offset
            grip.on_bar = scroll.on_bar(pointer.pos[0]) and not control and pointer.finger is None
        return grip

    def _drag(self, grip: _Grip, pointer: Pointer) -> None:
        if isinstance(scroll := self.find(grip.scroll), Scroll):
            grip.dragging |= grip.on_bar or abs(pointer.pos[1] - grip.start[1]) >= scroll.look.px(DRAG)
            if grip.on_bar:
                scroll.drag_bar(pointer.pos[1])
            elif grip.dragging:
                scroll.scroll_to(grip.offset + grip.start[1] - pointer.pos[1])
            self.dirty |= grip.dragging

    def _hold(self, grip: _Grip, pointer: Pointer) -> None:
        placed = self._by_key.get(grip.key)
        inside = placed is not None and not grip.dragging and placed.visible().collidepoint(pointer.pos)
        held = inside and LEFT in grip.buttons
        if held != (grip.key in self.attention.held):
            self.attention.held ^= {grip.key}
            self.dirty = True
        if placed and inside and pointer.phase == "up" and pointer.button == LEFT:
            self._press(placed.widget)

    def _hover(self, pointer: Pointer) -> None:
        if pointer.finger is not None:
            return
        before, widget = self.find(self.attention.hover), self._control_at(pointer.pos)
        for passed in dict.fromkeys((before, widget)):
            if passed and passed.takes_pointer and pointer.phase == "move":
                passed.on_pointer(pointer)
        if widget is not before:
            self.attention.hover = widget.key if widget else ""
            self.dirty |= any(passed and not passed.live for passed in (before, widget))

    def _press(self, widget: Widget) -> None:
        self._pressed, self._tried = (widget.key, widget.spoken()), widget.key
        self._click()
        widget.press()
