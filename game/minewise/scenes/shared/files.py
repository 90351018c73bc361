"""Picking a file: in a dialog on the desktop, and with the browser's own picker in a page."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

from minewise.base.i18n import tr
from minewise.scenes.shared.scene import Dialog, DialogOwner, Scene
from minewise.ui.look import SMALL
from minewise.ui.widgets import Button, Column, Row, Text, Widget
from minewise.ui.widgets.rows import closable_heading


def pick_file(
    owner: DialogOwner, title: str, chosen: Callable[[Path], object], suffixes: Sequence[str] = ()
) -> None:
    """`chosen` is never called if the player cancels. Only the desktop's list keeps to the `suffixes`."""
    services = owner.services
    if services.host.has_file_picker:
        services.host.awaiting_file = chosen
        services.host.pick_file()
    else:
        owner.open_dialog(FileDialog(owner, title, chosen, suffixes))


class FileDialog(Dialog):
    width = 640
    focus = "files"

    def __init__(
        self, owner: DialogOwner, title: str, chosen: Callable[[Path], object], suffixes: Sequence[str]
    ) -> None:
        from minewise.ui.gui.files import FileBrowser

        self._owner, self._title, self._chosen = owner, title, chosen
        places = (
            owner.services.host.last_folder,
            owner.services.host.download_folder(),
            Path.home(),
            Path("/"),
        )
        start = next(place for place in places if place and os.path.isdir(place))
        self._browser = FileBrowser(start, suffixes, picked=self._pick, moved=self._moved)

    def build(self, scene: Scene) -> Widget:
        browser, services = self._browser, scene.services
        browser.height = min(services.height - services.look.grown(200), 448)

        def place(key: str, label: str, icon: str, folder: Path) -> Button:
            size = services.look.size("button")
            return Button(
                label, lambda: browser.open(folder), key=key, icon=icon, style="quiet", size=size, grow=1
            )

        places = Row(
            place("up", tr("Up"), "up", browser.folder.parent),
            place("home", tr("Home"), "home", Path.home()),
            place("downloads", tr("Downloads"), "save", services.host.download_folder()),
        )
        fault = Text(browser.fault, size=SMALL, bold=True, ink="bad") if browser.fault else None
        return Column(closable_heading(self._title, scene.close_dialog), places, browser, fault, gap=12)

    def on_paste(self, scene: Scene, text: str) -> bool:
        self._browser.on_text(text)
        return True

    def _moved(self) -> None:
        self._owner.services.say(self._browser.fault or self._browser.spoken())
        self._owner.refresh()

    def _pick(self, path: Path) -> None:
        self._owner.services.host.last_folder = path.parent
        self._owner.close_dialog()
        self._chosen(path)
