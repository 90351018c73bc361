"""pygame_gui's selection list as a list of files, which a finger and the keys can use too."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import pygame
from pygame_gui.elements import UISelectionList

from minewise.base.i18n import tr
from minewise.base.text import printable
from minewise.ui.gui.sheet import GuiSheet
from minewise.ui.inputs import DRAG, LEFT, Key, Point, Pointer, Wheel
from minewise.ui.look import CONTROL
from minewise.ui.widgets import Widget

_STEPS = {"up": -1, "down": 1, "page up": -5, "page down": 5}


class Entry(NamedTuple):
    path: Path
    is_folder: bool

    @property
    def name(self) -> str:
        return printable(self.path.name or self.path.drive)


class FileList(Widget):
    """The entries of one folder. A press or Enter opens one, and typing is handed to `typed`."""

    key = "files"
    focusable = takes_pointer = takes_text = keeps_focus = True

    def __init__(
        self,
        entries: Sequence[Entry],
        row: int,
        *,
        opened: Callable[[Path], object],
        typed: Callable[[str], object],
        say: Callable[[str], object],
    ) -> None:
        self.entries, self.row, self.height = entries, row, 0
        self._opened, self._typed, self._say = opened, typed, say
        self._made_for: object = None
        self._offset = 0.0
        # A press notes the pointer's y and the offset then.
        self._pressed_at: tuple[int, float] | None = None
        self._dragged = False

    def row_rect(self, row: int) -> pygame.Rect:
        height = self.look.px(CONTROL)
        return pygame.Rect(self.rect.x, self.rect.y + row * height - self._offset, self.rect.w, height)

    def height_for(self, width: int) -> int:
        return self.look.px(self.height)

    def place(self, rect: pygame.Rect) -> None:
        self.rect = rect
        if self._made_for != (self.look, rect.size):
            self._made_for, self._sheet = (self.look, rect.size), GuiSheet(self.look)
            items: list[str | tuple[str, str]] = [
                (f"{e.name} /", "#folder") if e.is_folder else (e.name, "#file") for e in self.entries
            ]
            self._list = UISelectionList(pygame.Rect((0, 0), rect.size), items, self._sheet)
            self._choose(self.row)

    def spoken(self) -> str:
        if not self.entries:
            return tr("Nothing here can be opened.")
        entry = self.entries[self.row]
        return tr("{name}, folder", name=entry.name) if entry.is_folder else entry.name

    def part_at(self, pos: Point) -> object:
        return self  # Each folder gets a new list, so a double click on a folder opens nothing inside it.

    def on_key(self, key: Key) -> bool:
        if key.name in _STEPS:
            self._choose(self.row + _STEPS[key.name])
            self._say(self.spoken())
        elif key.action == "enter" and self.entries:
            self._opened(self.entries[self.row].path)
        return key.name != "tab"

    def on_text(self, text: str) -> None:
        self._typed(text)

    def on_wheel(self, wheel: Wheel) -> bool:
        self._scroll_to(self._offset + wheel.dy * self.look.px(CONTROL))
        return True

    def on_pointer(self, pointer: Pointer) -> None:
        (x, y), bar = pointer.pos, self._list.scroll_bar
        if pointer.phase == "down" and pointer.button == LEFT:
            self._pressed_at, self._dragged = (y, self._offset), pointer.crowded
        if not self._pressed_at:
            return
        start, offset = self._pressed_at
        self._dragged |= abs(y - start) >= self.look.px(DRAG)
        row = (y - self.row_rect(0).y) // self.look.px(CONTROL)
        if bar and pointer.finger is None and x - self.rect.x >= bar.rect.x:
            self._scroll_to(
                (y - self.rect.y) / self.rect.h * self._list.total_height_of_list - self.rect.h / 2
            )
        elif self._dragged:
            self._scroll_to(offset + start - y)
        elif pointer.phase == "up" and self.rect.collidepoint(x, y) and row < len(self.entries):
            self._opened(self.entries[row].path)
        if pointer.phase == "up":
            self.cancel()

    def cancel(self) -> None:
        self._pressed_at = None

    def draw(self, surface: pygame.Surface) -> None:
        for row, item in enumerate(self._list.item_list):
            if button := item["button_element"]:
                (button.select if row == self.row and self.focused else button.unselect)()
        self._sheet.draw_at(surface, self.rect)

    def _choose(self, row: int) -> None:
        self.row = max(0, min(row, len(self.entries) - 1))
        rect = self.row_rect(self.row)
        self._scroll_to(self._offset + min(max(rect.bottom - self.rect.bottom, 0), rect.top - self.rect.top))

    def _scroll_to(self, offset: float) -> None:
        self._offset = max(0, min(offset, self._list.lowest_list_pos))
        if bar := self._list.scroll_bar:
            bar.set_scroll_from_start_percentage(share := self._offset / self._list.total_height_of_list)
            bar.start_percentage = share  # The call above rounds the share to the bar's pixels.
            self._list.update(0)
        self.attention.dirty = True
