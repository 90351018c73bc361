"""A line of text that is typed."""

import unicodedata
from collections.abc import Callable

import pygame
from pygame_gui.elements import UITextEntryLine

from minewise.ui.gui.sheet import GuiSheet
from minewise.ui.inputs import Key, Pointer
from minewise.ui.look import BODY, CONTROL
from minewise.ui.text import font_file, line_height
from minewise.ui.widgets import Widget

_EDITING_KEYS = ("backspace", "delete", "home", "end", "left", "right")
_LEFT_TO_THE_FORM = ("tab", "up", "down", "page up", "page down")


def printable(text: str) -> str:
    kept = ("" if unicodedata.category(letter) in ("Cc", "Cs", "Zl", "Zp") else letter for letter in text)
    return "".join(kept)


def select_all(line: UITextEntryLine) -> None:
    line.edit_position = len(line.get_text())
    line.select_range = [0, line.edit_position]
    line.cursor_has_moved_recently = True


def edit(line: UITextEntryLine, key: Key) -> bool:
    """Returns whether it is a key that edits."""
    if key.ctrl and key.name == "a":
        select_all(line)
    elif key.name in _EDITING_KEYS:
        mod = pygame.KMOD_SHIFT * key.shift | pygame.KMOD_CTRL * key.ctrl
        line.process_event(
            pygame.Event(pygame.KEYDOWN, key=pygame.key.key_code(key.name), mod=mod, unicode="")
        )
    else:
        return False
    return True


def insert(line: UITextEntryLine, text: str, most: int) -> None:
    """In place of the selection. pygame_gui's own way drops every character that the font lacks."""
    low, high = sorted(line.select_range)
    if low == high:
        low = high = line.edit_position
    old = line.get_text()
    added = printable(text[: 2 * most])[: max(most - len(old) + high - low, 0)]
    line.set_text(old[:low] + added + old[high:])
    line.edit_position, line.select_range = low + len(added), [0, 0]
    line.cursor_has_moved_recently = True


def show_cursor(line: UITextEntryLine) -> None:
    """It does not blink, which would redraw the screen. Left alone, it is switched at every edit."""
    line.update(0)
    if (shape := line.drawable_shape) and shape.text_box_layout:
        shape.text_box_layout.turn_on_cursor()
        shape.apply_active_text_changes()


class TextField(Widget):
    """It opens with all selected, so that typing replaces it. Keep one for as long as its dialog is open."""

    focusable = takes_pointer = takes_text = keeps_focus = True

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
        """What is typed next will be all that it holds."""
        return self._untouched or not self.text

    def type(self, text: str) -> None:
        if self._made:
            insert(self._made[1], text, self._most)
            self._edited()

    def select_all(self) -> None:
        if self._made:
            select_all(self._made[1])

    def height_for(self, width: int) -> int:
        return max(self.look.px(CONTROL + 8), line_height(self.look.text_px(BODY + 4)) + self.look.px(12))

    def place(self, rect: pygame.Rect) -> None:
        self.rect, text = rect, self.text
        if (wanted := (self.look, rect.size, font_file(text, True))) == self._made_for:
            return
        self._made_for, sheet = wanted, GuiSheet(self.look, text)
        line = UITextEntryLine(pygame.Rect((0, 0), rect.size), sheet, object_id="#field")
        line.set_text(text)
        line.is_focused, line.edit_position, line.cursor_has_moved_recently = True, len(text), True
        if self._untouched:
            select_all(line)
        self._made = sheet, line

    def spoken(self) -> str:
        return self.text

    def on_key(self, key: Key) -> bool:
        if key.action == "enter":
            self._accept()
        elif self._made and edit(self._made[1], key):
            self._edited()
        return key.name not in _LEFT_TO_THE_FORM

    def on_text(self, text: str) -> None:
        self.type(text)

    def on_pointer(self, pointer: Pointer) -> None:
        if self._made and pointer.phase == "down" and not pointer.crowded:
            line, pos = self._made[1], (pointer.pos[0] - self.rect.x, self.rect.h // 2)
            line.double_click_timer = 1.0  # Its own clock does not run,
            line.process_event(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=pos, button=pointer.button))
            line.selection_in_progress = False  # and it cannot follow the pointer.
            self._untouched, self.attention.dirty = False, True

    def draw(self, surface: pygame.Surface) -> None:
        if self._made:
            show_cursor(self._made[1])
            self._made[0].draw_at(surface, self.rect)

    def _edited(self) -> None:
        self._untouched, self.attention.dirty = False, True
        self._changed()


class DigitField(TextField):
    takes_text = False  # Its dialog reads digits from the keys, wherever the focus is.

    def type(self, text: str) -> None:
        if digits := "".join(letter for letter in text[:100] if letter in "0123456789"):
            super().type(digits)

    def on_text(self, text: str) -> None:
        """A browser sends text even here, which would type each digit twice."""
