"""A screenful of widgets, and its keyboard focus."""

from collections.abc import Callable, Iterable, Iterator
from math import dist

import pygame

from minewise.ui.inputs import DIRECTIONS, Key, Pointer, Wheel
from minewise.ui.layout import Layout, Placed
from minewise.ui.look import Look
from minewise.ui.pointing import Pointing, Target
from minewise.ui.widgets import Scroll, Space, Widget
from minewise.ui.widgets.base import Attention


def as_sentences(parts: Iterable[str]) -> str:
    """A voice runs on unless each part ends in a stop."""
    return " ".join(part if part[-1] in ".!?:…" else f"{part}." for part in parts if part)


class Form:
    def __init__(self, say: Callable[[str], None], click: Callable[[], None]) -> None:
        self.attention = Attention()
        self.root: Widget = Space()
        self.live: list[Placed] = []
        self._say, self._click = say, click
        self._layout = Layout()
        self._pointing = Pointing(self._layout, self.attention, self._press)
        self._ticking: list[Widget] = []
        self._pressed: tuple[Widget, str] | None = None  # With what it said before the press.
        self._tried = ""

    @property
    def placed(self) -> list[Placed]:
        return self._layout.placed

    @property
    def dirty(self) -> bool:
        """It must be drawn again."""
        return self.attention.dirty

    @dirty.setter
    def dirty(self, dirty: bool) -> None:
        self.attention.dirty = dirty

    @property
    def focus(self) -> Widget | None:
        return self.find(self.attention.focus)

    def fill(self, root: Widget, look: Look, rect: pygame.Rect) -> None:
        attention, layout, old_focus = self.attention, self._layout, self.focus
        self.root = root
        layout.fill(root, look, attention, rect)
        self.live = [placed for placed in layout.placed if placed.widget.live]
        self._ticking = [placed.widget for placed in layout.placed if placed.widget.ticks]
        attention.scrolled = {key: y for key, y in attention.scrolled.items() if key in layout.by_key}
        if not self.focus and (controls := layout.controls()):
            usual = next((widget for widget in controls if widget.keeps_focus), None)
            if usual is None and old_focus:
                usual = min(controls, key=lambda widget: dist(widget.rect.center, old_focus.rect.center))
            attention.focus = (usual or controls[0]).key
        if self._pressed:
            self._follow_press(*self._pressed)
        self._pressed, self.dirty = None, True

    def find(self, key: str) -> Widget | None:
        return self._layout.find(key)

    def move_focus(self, key: str, *, quietly: bool = False) -> None:
        if placed := self._layout.by_key.get(key):
            self.attention.focus, self.dirty = key, True
            if placed.scroll:
                placed.scroll.bring_in(placed.widget.rect)
            if not quietly:
                self._say(placed.widget.spoken())

    def show_focus(self, shown: bool) -> None:
        if shown != self.attention.focus_shown:
            self.attention.focus_shown, self.dirty = shown, True
            self.attention.hover = "" if shown else self.attention.hover

    def read_out(self) -> str:
        """All that is only shown, then what has the focus."""
        shown = [p.widget for p in self.placed if not p.in_control and not p.widget.focusable]
        return as_sentences(widget.spoken().strip() for widget in [*shown, *filter(None, [self.focus])])

    def tip(self) -> Widget | None:
        focus = self.focus if self.attention.focus_shown else None
        widget = focus if focus and focus.tip else self.find(self.attention.hover)
        if not widget or widget.key != self._tried:
            self._tried = ""
        # Once a button has been pressed, its tip would only hide what the press brought up.
        return widget if widget and widget.tip and not self._tried else None

    def targets(self) -> Iterator[Target]:
        return self._pointing.targets()

    def cancel(self) -> None:
        self._pointing.cancel()

    def update(self, seconds: float) -> None:
        self._pointing.update(seconds)
        for widget in self._ticking:
            self.dirty |= widget.tick(seconds)

    def draw(self, surface: pygame.Surface, *, live: bool) -> None:
        """The live widgets, or all the others."""
        area = surface.get_clip()
        for widget, scroll, _ in self.live if live else self.placed:
            clip, reach = area.clip(scroll.window) if scroll else area, widget.look.px(24)
            if widget.live == live and clip.colliderect(widget.rect.inflate(reach, reach)):
                surface.set_clip(clip)
                widget.draw(surface)
        surface.set_clip(area)

    def on_pointer(self, pointer: Pointer) -> None:
        self._pointing.read(pointer)

    def on_wheel(self, wheel: Wheel) -> None:
        self._pointing.settle()
        for widget in self._layout.under(wheel.pos) or self._scrolls():
            if widget.on_wheel(wheel):
                self.dirty |= not widget.live
                return
        if scroll := next(self._scrolls(), None):
            self.dirty |= scroll.on_wheel(wheel)

    def on_key(self, key: Key) -> bool:
        """Moving the focus, pressing and scrolling. Returns whether the key was used."""
        controls, focus = self._layout.controls(), self.focus
        self._pointing.settle()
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

    def on_text(self, text: str) -> None:
        """Characters as the system composes them, with their accents."""
        if self.focus:
            self.focus.on_text(text)

    def _follow_press(self, pressed: Widget, said: str) -> None:
        if placed := self._layout.by_key.get(pressed.key):
            widget, scroll, _ = placed
            if widget.spoken() != said:
                self._say(widget.spoken())
            if scroll and widget.anchored:
                scroll.scroll_to(scroll.offset + widget.rect.centery - pressed.rect.centery)

    def _scrolls(self) -> Iterator[Scroll]:
        """Those that have somewhere to go, the one around the focus first."""
        around = self._layout.by_key[self.attention.focus].scroll if self.focus else None
        widgets = [around, *(placed.widget for placed in self.placed)]
        return (widget for widget in widgets if isinstance(widget, Scroll) and widget.reach)

    def _scroll_by(self, pages: float) -> None:
        if scroll := next(self._scrolls(), None):
            scroll.scroll_to(scroll.offset + pages * scroll.rect.h)
            self.dirty = True

    def _step(self, dx: int, dy: int) -> None:
        """To the nearest control that way. Text between controls is scrolled through, not skipped."""
        start = self._layout.by_key.get(self.attention.focus)
        if not (target := start and self._layout.nearest(start, dx, dy)):
            self._scroll_by(dy / 4)
            return
        widget, scroll, _ = target
        if dy and scroll and not scroll.rect.inflate(0, scroll.rect.h).colliderect(widget.rect):
            toward = 1 if widget.rect.y > scroll.rect.y else -1
            scroll.scroll_to(scroll.offset + toward * max(scroll.rect.h // 3, 1))
            self.dirty = True
        else:
            self.move_focus(widget.key)

    def _press(self, widget: Widget) -> None:
        self._pressed, self._tried = (widget, widget.spoken()), widget.key
        self._click()
        widget.press()
