"""A line of text that is typed."""

from collections.abc import Callable

import pygame
from pygame_gui.elements import UITextEntryLine

from minewise.base.text import printable
from minewise.ui.gui.sheet import GuiSheet
from minewise.ui.inputs import Key, Pointer
from minewise.ui.look import BODY, CONTROL
from minewise.ui.text import font_file, line_height
from minewise.ui.widgets import Widget

_EDITING_KEYS = ("backspace", "delete", "home", "end", "left", "right")
_LEFT_TO_THE_FORM = ("tab", "up", "down", "page up", "page down")


class TextField(Widget):
    """A text field that opens with its text selected, so typing replaces it. Keep it across rebuilds."""

    focusable = takes_pointer = takes_text = keeps_focus = True
    style = "#field"  # The style names an entry in assets/gui/theme.json.

    def __init__(
        self, key: str, text: str, most: int, *, changed: Callable[[], object], accept: Callable[[], object]
    ) -> None:
        self.key, self._first_text, self._most = key, printable(text)[:most], most
        self._changed, self._accept = changed, accept
        self._made: tuple[GuiSheet, UITextEntryLine] | None = None
        self._made_for: object = None
        self._untouched = True

    @property
    def text(self) -> str:
        return self._made[1].get_text() if self._made else self._first_text

    @property
    def replacing(self) -> bool:
        """Whether the next thing typed will be the field's whole text."""
        return self._untouched or not self.text

    def type(self, text: str) -> None:
        """Replace the selection. pygame_gui's own way drops every character that its font lacks."""
        if not self._made:
            return
        line, old = self._made[1], self.text
        low, high = sorted(line.select_range)
        if low == high:
            low = high = line.edit_position
        clean = printable(text[: 2 * self._most])
        # A paste often brings a line break along, but a typed space is meant.
        added = (clean.strip() if len(text) > 1 else clean)[: max(self._most - len(old) + high - low, 0)]
        line.set_text(old[:low] + added + old[high:])
        line.edit_position, line.select_range = low + len(added), [0, 0]
        line.cursor_has_moved_recently = True
        self._edited()

    def select_all(self) -> None:
        if self._made:
            line = self._made[1]
            line.edit_position = len(self.text)
            line.select_range, line.cursor_has_moved_recently = [0, line.edit_position], True

    def height_for(self, width: int) -> int:
        return max(self.look.px(CONTROL + 8), line_height(self.look.text_px(BODY + 4)) + self.look.px(12))

    def place(self, rect: pygame.Rect) -> None:
        self.rect, text = rect, self.text
        if (wanted := (self.look, rect.size, font_file(text, True))) == self._made_for:
            return
        self._made_for, sheet = wanted, GuiSheet(self.look, text)
        line = UITextEntryLine(pygame.Rect((0, 0), rect.size), sheet, object_id=self.style)
        line.set_text(text)
        line.is_focused, line.edit_position, line.cursor_has_moved_recently = True, len(text), True
        self._made = sheet, line
        if self._untouched:
            self.select_all()

    def spoken(self) -> str:
        return self.text

    def on_key(self, key: Key) -> bool:
        if key.action == "enter":
            self._accept()
        elif key.ctrl and key.name == "a":
            self.select_all()
            self._edited()
        elif self._made and key.name in _EDITING_KEYS:
            code, mod = (
                pygame.key.key_code(key.name),
                pygame.KMOD_SHIFT * key.shift | pygame.KMOD_CTRL * key.ctrl,
            )
            self._made[1].process_event(pygame.Event(pygame.KEYDOWN, key=code, mod=mod, unicode=""))
            self._edited()
        return key.name not in _LEFT_TO_THE_FORM

    def on_text(self, text: str) -> None:
        self.type(text)

    def on_pointer(self, pointer: Pointer) -> None:
        if self._made and pointer.phase == "down" and not pointer.crowded:
            line, pos = self._made[1], (pointer.pos[0] - self.rect.x, self.rect.h // 2)
            line.double_click_timer = 1.0  # pygame_gui's clock does not run, so it would see a double click.
            line.process_event(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=pos, button=pointer.button))
            line.selection_in_progress = False  # pygame_gui cannot follow our pointer.
            self._untouched, self.attention.dirty = False, True

    def draw(self, surface: pygame.Surface) -> None:
        if not self._made:
            return
        sheet, line = self._made
        line.update(0)
        # The cursor stays on, since blinking would redraw the screen. pygame_gui toggles it at each edit.
        if (shape := line.drawable_shape) and shape.text_box_layout:
            shape.text_box_layout.turn_on_cursor()
            shape.apply_active_text_changes()
        sheet.draw_at(surface, self.rect)

    def _edited(self) -> None:
        self._untouched, self.attention.dirty = False, True
        self._changed()


class DigitField(TextField):
    takes_text = False  # The field's dialog reads digits from the keys, wherever the focus is.

    def type(self, text: str) -> None:
        if digits := "".join(letter for letter in text[:100] if letter in "0123456789"):
            super().type(digits)

    def on_text(self, text: str) -> None:
        """Ignore text, which a browser sends even here and which would type each digit twice."""
