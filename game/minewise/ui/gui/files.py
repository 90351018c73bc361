"""pygame_gui's file dialog, as a widget."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from types import SimpleNamespace

import pygame
from pygame_gui.windows import UIFileDialog, ui_file_dialog

from minewise.base.i18n import tr
from minewise.ui.glide import Glide
from minewise.ui.gui.entry import edit, insert, printable, select_all, show_cursor
from minewise.ui.gui.sheet import GuiSheet
from minewise.ui.inputs import DRAG, LEFT, Key, Point, Pointer, Wheel
from minewise.ui.look import CONTROL, CORNER
from minewise.ui.sprites import focus_ring
from minewise.ui.widgets import Widget

_LEAST_SIZE = 260, 300  # Its own.
_LONGEST_PATH = 1024
_STEPS = {"up": -1, "down": 1, "page up": -5, "page down": 5}

# It would set the whole program's locale, and fail where the one named is not installed.
vars(ui_file_dialog)["locale"] = SimpleNamespace(setlocale=lambda *_: None, LC_ALL=0)


class _Dialog(UIFileDialog):
    """Its path line and its list. Its buttons are too small for a finger, and one of them deletes files."""

    entries: Sequence[Path] = ()

    def _create_list_of_directories_and_files_on_current_path(self) -> None:
        suffixes = tuple(self.allowed_suffixes)
        with os.scandir(self.current_directory_path) as listing:
            found = [
                (not os.path.isdir(item), item.name) for item in listing if not item.name.startswith(".")
            ]
        found = [(is_file, name) for is_file, name in found if not is_file or name.lower().endswith(suffixes)]
        found.sort(key=lambda entry: (entry[0], entry[1].casefold()))
        self.entries = [Path(self.current_directory_path, name) for _, name in found]
        self.current_file_list = [
            (printable(name), "#file") if is_file else (f"{printable(name)} /", "#folder")
            for is_file, name in found
        ]

    def _setup_ui_elements(self) -> None:
        super()._setup_ui_elements()  # type: ignore[no-untyped-call]
        own = self.ok_button, self.cancel_button, self.home_button, self.delete_button, self.refresh_button
        for button in (*own, self.parent_directory_button):
            button.hide()

    def arrange(self, line_height: int, gap: int) -> None:
        width, height = self.rect.size
        self.file_path_text_line.set_relative_position((0, 0))
        self.file_path_text_line.set_dimensions((width, line_height))
        self.file_path_text_line.rebuild()
        self.file_path_text_line.is_focused = True
        self.file_selection_list.set_relative_position((0, line_height + gap))
        self.file_selection_list.set_dimensions((width, height - line_height - gap))

    def enter(self, folder: Path) -> None:
        """Raises OSError, and then shows what it did before."""
        before, self.current_directory_path = self.current_directory_path, str(folder)
        try:
            self._create_list_of_directories_and_files_on_current_path()
        except OSError:
            self.current_directory_path = before
            raise
        self.file_selection_list.set_item_list(self.current_file_list)
        self.file_path_text_line.set_text(printable(str(folder)))
        select_all(self.file_path_text_line)


class FileBrowser(Widget):
    """A press or Enter opens a folder or picks a file. Typing goes to the path line."""

    key = "files"
    focusable = takes_pointer = takes_text = keeps_focus = ticks = True

    def __init__(
        self,
        folder: Path,
        suffixes: Sequence[str],
        *,
        picked: Callable[[Path], object],
        moved: Callable[[], object],
    ) -> None:
        """`moved` is called when there is something new to show or say."""
        self.folder, self.fault, self.height = folder, "", 0
        self._suffixes, self._picked, self._moved = suffixes, picked, moved
        self._made: tuple[GuiSheet, _Dialog] | None = None
        self._row = 0
        self._offset = 0.0
        self._glide = Glide()
        self._typing = False
        self._grip: tuple[int, float, bool] | None = None  # Its y, the offset then, and whether it drags.

    @property
    def entries(self) -> Sequence[Path]:
        return self._dialog.entries if self._made else ()

    def open(self, path: Path) -> None:
        self.fault = ""
        try:
            if path.is_file():
                self._picked(path)
                return
            self._dialog.enter(folder := path.resolve())
        except (OSError, ValueError, RuntimeError) as error:
            cause = getattr(error, "strerror", "") or error
            self.fault = tr("{file} cannot be opened ({cause}).", file=path.name, cause=cause)
        else:
            left, self.folder, self._typing, self._offset = self.folder, folder, False, 0
            self._choose(self.entries.index(left) if left in self.entries else 0)
        self._moved()

    def row_rect(self, row: int) -> pygame.Rect:
        window, height = self._window, self._dialog.file_selection_list.list_item_height
        return pygame.Rect(window.x, window.y + row * height - self._offset, window.w, height)

    def height_for(self, width: int) -> int:
        return max(self.look.px(self.height), _LEAST_SIZE[1])

    def place(self, rect: pygame.Rect) -> None:
        self.rect, px = rect, self.look.px
        size = max(rect.w, _LEAST_SIZE[0]), rect.h
        if not self._made or (self._made[0].look, self._made[1].rect.size) != (self.look, size):
            sheet = GuiSheet(self.look)
            dialog = _Dialog(
                pygame.Rect((0, 0), size),
                sheet,
                allowed_suffixes=set(self._suffixes or [""]),
                initial_file_path=str(self.folder),
                allow_existing_files_only=True,
            )
            self._made = sheet, dialog
            dialog.arrange(px(CONTROL), px(8))
            dialog.file_selection_list.set_item_list(dialog.current_file_list)
            select_all(dialog.file_path_text_line)
            self._choose(self._row)

    def spoken(self) -> str:
        if self._typing:
            return self._dialog.file_path_text_line.get_text()
        if not self.entries:
            return tr("Nothing here can be opened.")
        path = self.entries[self._row]
        return tr("{name}, folder", name=path.name) if os.path.isdir(path) else path.name

    def part_at(self, pos: Point) -> object:
        return self.folder

    def on_key(self, key: Key) -> bool:
        line = self._dialog.file_path_text_line
        if key.name in _STEPS:
            self._typing = False
            self._choose(self._row + _STEPS[key.name])
            self._moved()
        elif key.action == "enter" and self._typing:
            self.open(self.folder / os.path.expanduser(line.get_text().strip().strip("\"'")))
        elif key.action == "enter" and self.entries:
            self.open(self.entries[self._row])
        elif key.name == "backspace" and not self._typing:
            self.open(self.folder.parent)
        elif edit(line, key):
            self._typing = True
            self._moved()
        return key.name != "tab"

    def on_text(self, text: str) -> None:
        insert(self._dialog.file_path_text_line, text, _LONGEST_PATH)
        self._typing = True
        self._moved()

    def on_wheel(self, wheel: Wheel) -> bool:
        self._scroll_to(self._offset + wheel.dy * self.row_rect(0).h)
        return True

    def on_pointer(self, pointer: Pointer) -> None:
        y, window = pointer.pos[1], self._window
        if pointer.phase == "down" and pointer.button == LEFT:
            self._grip = y, self._offset, pointer.crowded or self._glide.moving
            self._glide.stop()
        if not self._grip:
            return
        start, offset, drags = self._grip
        drags |= abs(y - start) >= self.look.px(DRAG)
        self._grip = None if pointer.phase == "up" else (start, offset, drags)
        row = (y - self.row_rect(0).y) // self.row_rect(0).h
        if pointer.finger is None and pointer.pos[0] >= window.right:  # On the scroll bar.
            self._scroll_to((y - window.y) / window.h * self.row_rect(0).h * len(self.entries) - window.h / 2)
        elif drags:
            self._scroll_to(offset + start - y)
            self._glide.follow(y)
            if pointer.phase == "up" and pointer.finger is not None and self.look.motion:
                self._glide.let_go(self.look.scale)
        elif pointer.phase == "up" and window.collidepoint(pointer.pos) and row < len(self.entries):
            self.open(self.entries[row])

    def tick(self, seconds: float) -> bool:
        if slide := self._glide.tick(seconds):
            before = self._offset
            self._scroll_to(before - slide)
            if self._offset == before:
                self._glide.stop()
        return bool(slide)

    def cancel(self) -> None:
        self._grip = None

    def draw(self, surface: pygame.Surface) -> None:
        assert self._made
        if self._typing:
            show_cursor(self._dialog.file_path_text_line)
        self._made[0].draw_at(surface, self.rect)
        if self.focused:
            focus_ring(surface, self.rect, self.look.px(CORNER), self.look.px(2), self.look.theme.focus)

    @property
    def _dialog(self) -> _Dialog:
        assert self._made
        return self._made[1]

    @property
    def _window(self) -> pygame.Rect:
        rows = self._dialog.file_selection_list.item_list_container
        assert rows
        return pygame.Rect(rows.rect).move(self.rect.topleft)

    def _choose(self, row: int) -> None:
        self._glide.stop()
        self._row = row = max(0, min(row, len(self.entries) - 1))
        for place, item in enumerate(self._dialog.file_selection_list.item_list):
            item["selected"] = place == row
            if button := item["button_element"]:
                (button.select if place == row else button.unselect)()
        window, rect = self._window, self.row_rect(row)
        self._scroll_to(self._offset + min(max(rect.bottom - window.bottom, 0), rect.top - window.top))

    def _scroll_to(self, offset: float) -> None:
        listing = self._dialog.file_selection_list
        self._offset = max(0, min(offset, listing.lowest_list_pos))
        if bar := listing.scroll_bar:
            bar.set_scroll_from_start_percentage(share := self._offset / listing.total_height_of_list)
            bar.start_percentage = share  # It has rounded that to the bar's pixels.
            listing.update(0)
        self.attention.dirty = True
