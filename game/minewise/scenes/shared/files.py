"""Picking a file: in a dialog on the desktop, and with the browser's own picker in a page."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

from minewise.base.i18n import tr
from minewise.scenes.shared.scene import Dialog, Scene
from minewise.ui.inputs import Key
from minewise.ui.look import CONTROL, SMALL
from minewise.ui.widgets import Button, Column, Row, Text, Widget
from minewise.ui.widgets.rows import closable_heading

_LONGEST_PATH = 1024


def pick_file(
    scene: Scene, title: str, chosen: Callable[[Path], object], suffixes: Sequence[str] = ()
) -> None:
    """Let the player pick a file. `chosen` is not called if they cancel; a browser ignores `suffixes`."""
    services = scene.services
    if services.host.has_file_picker:
        services.host.awaiting_file = chosen
        services.host.pick_file()
    else:
        scene.open_dialog(FileDialog(scene, title, chosen, suffixes))


def pick_folder(scene: Scene, title: str, chosen: Callable[[Path], object]) -> None:
    """Let the player choose a folder to save in. A browser has no folders, so this is for the desktop."""
    scene.open_dialog(FileDialog(scene, title, chosen, None))


class FileDialog(Dialog):
    """A path that can be typed, above the list of one folder. With `suffixes` None, it picks a folder."""

    width = 640
    focus = "files"

    def __init__(
        self, scene: Scene, title: str, chosen: Callable[[Path], object], suffixes: Sequence[str] | None
    ) -> None:
        self._scene, self._title, self._chosen = scene, title, chosen
        self._suffixes = () if suffixes is None else tuple(suffixes or [""])
        self._host, self._fault = scene.services.host, ""
        places = self._host.last_folder, self._host.download_folder(), Path.home()
        self.folder = next((place for place in places if place and os.path.isdir(place)), Path("/"))
        self._show("", [])
        self._open(self.folder)

    def build(self, scene: Scene) -> Widget:
        services = scene.services
        around = services.look.grown(272 if self._suffixes else 336)
        self._list.height = max(min(services.height - around, 384), 2 * CONTROL)

        def place(key: str, label: str, icon: str, action: Callable[[], object]) -> Button:
            size = services.look.size("button")
            return Button(label, action, key=key, icon=icon, style="quiet", size=size, grow=1)

        places = Row(
            place("up", tr("Up"), "up", self._go_up),
            place("home", tr("Home"), "home", lambda: self._open(Path.home())),
            place("downloads", tr("Downloads"), "save", lambda: self._open(self._host.download_folder())),
            place("drives", tr("Drives"), "open", self._show_drives) if self._host.drives() else None,
        )
        fault = Text(self._fault, size=SMALL, bold=True, ink="bad") if self._fault else None
        here = Button(tr("Save here"), lambda: self._choose(self.folder), key="here", style="primary")
        here.enabled = not self._at_drives
        heading = closable_heading(self._title, scene.close_dialog)
        return Column(
            heading, places, self._path, self._list, fault, None if self._suffixes else here, gap=12
        )

    def on_key(self, scene: Scene, key: Key) -> bool:
        if goes_up := key.name == "backspace" and scene.dialog_form.focus is self._list:
            self._go_up()
        return goes_up

    def on_paste(self, scene: Scene, text: str) -> bool:
        self._type(text)
        return True

    def _type(self, text: str) -> None:
        self._path.type(text)
        self._scene.refresh(focus="path")

    def _open_typed(self) -> None:
        self._open(self.folder / os.path.expanduser(self._path.text.strip().strip("\"'")))

    def _go_up(self) -> None:
        if self.folder == self.folder.parent and self._host.drives():
            self._show_drives()
        else:
            self._open(self.folder.parent)

    def _open(self, path: Path) -> None:
        """Pick a file, or list a folder."""
        try:
            is_picked = self._suffixes and path.is_file()
            entries = None if is_picked else _listing(path := path.resolve(), self._suffixes)
        except (OSError, ValueError, RuntimeError) as error:
            cause = getattr(error, "strerror", "") or error
            self._fault = tr("{file} cannot be opened ({cause}).", file=path.name or path, cause=cause)
            self._scene.services.say(self._fault)
            self._scene.refresh()
            return
        if entries is None:
            self._choose(path)
        else:
            self._show(str(path), entries)
            self.folder = path

    def _choose(self, path: Path) -> None:
        self._host.last_folder = path.parent if self._suffixes else path
        self._scene.close_dialog()
        self._chosen(path)

    def _show_drives(self) -> None:
        self._show("", [(drive, True) for drive in self._host.drives()])

    def _show(self, path: str, entries: list[tuple[Path, bool]]) -> None:
        """List a folder. After Up, the list starts on the folder that was just left."""
        from minewise.ui.gui.entry import TextField
        from minewise.ui.gui.files import Entry, FileList

        say = self._scene.services.say
        row = next((row for row, (entry, _) in enumerate(entries) if entry == self.folder), 0)
        self._list = FileList([*map(Entry._make, entries)], row, opened=self._open, typed=self._type, say=say)
        self._path = TextField(
            "path", path, _LONGEST_PATH, changed=lambda: say(self._path.text), accept=self._open_typed
        )
        self._path.style = "#path"
        self._fault, self._at_drives = "", not path
        if self._scene.dialog is self:
            say(self._list.spoken())
            self._scene.refresh(focus="files")


def _listing(folder: Path, suffixes: tuple[str, ...]) -> list[tuple[Path, bool]]:
    """Return each entry that can be opened, and whether it is a folder. Folders come first."""
    entries = [(path, os.path.isdir(path)) for path in folder.iterdir() if not path.name.startswith(".")]
    wanted = [(path, is_dir) for path, is_dir in entries if is_dir or path.name.lower().endswith(suffixes)]
    return sorted(wanted, key=lambda entry: (not entry[1], entry[0].name.casefold()))
