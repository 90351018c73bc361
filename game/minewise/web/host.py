"""The game's surroundings in a browser."""

import importlib
from pathlib import Path
from typing import Protocol

import pygame

from minewise.base.i18n import tr
from minewise.base.jobs import Job
from minewise.ui.host import Host
from minewise.web.screen import PageSlider, Screen


class BrowserPage(Protocol):
    """The object of assets/web/page.js."""

    systemLanguage: str
    touchFirst: bool
    forgetsInAWeek: bool
    screen: Screen

    def setDepth(self, depth: int) -> None: ...
    def setBackground(self, colour: str) -> None: ...
    def askToPersist(self) -> None: ...
    def askText(self, title: str, text: str) -> None: ...
    def keepAwake(self, wanted: bool) -> None: ...
    def setTitle(self, title: str) -> None: ...
    def toggleFullscreen(self) -> None: ...
    def announce(self, text: str) -> None: ...
    def play(self, path: str, volume: float) -> None: ...
    def vibrate(self, milliseconds: int) -> None: ...
    def stored(self) -> None: ...
    def copy(self, text: str) -> None: ...
    def paste(self) -> None: ...
    def saveFile(self, name: str, data: object) -> bool: ...
    def pickFile(self) -> None: ...


class BrowserHost(Host):
    can_quit = False
    has_file_picker = True
    has_own_keyboard = True
    has_own_speech = True
    slider: PageSlider

    def __init__(self, page: BrowserPage) -> None:
        super().__init__()
        self._page, self._screen = page, page.screen
        self.slider = PageSlider(self._screen)
        self._size = 0, 0
        self.touch_first = page.touchFirst

    def open_window(self, size: tuple[int, int] | None) -> None:
        self.fit()

    def fit(self) -> None:
        """Give the canvas one pixel for each of the screen's."""
        width, height, self.density = self._screen.measure()
        size = max(int(width), 1), max(int(height), 1)
        if size != self._size:
            self._size = size
            self._surface = pygame.display.set_mode(size)
            self._screen.resized()

    def surface(self) -> pygame.Surface:
        return self._surface

    def present(self, areas: list[pygame.Rect]) -> None:
        """Copy only the changed areas, since SDL would copy the whole screen twice."""
        for x, y, width, height in areas:
            self._screen.present(self._surface.get_buffer(), self._size[0], x, y, width, height)

    def set_title(self, title: str) -> None:
        self._page.setTitle(title)

    def keep_awake(self, wanted: bool) -> None:
        self._page.keepAwake(wanted)

    def toggle_fullscreen(self) -> None:
        self._page.toggleFullscreen()

    def set_speech(self, wanted: bool) -> None:
        """Do nothing, since the page's live region is always there."""

    def announce(self, text: str) -> None:
        self._page.announce(text)

    def play(self, path: Path, volume: float) -> None:
        self._page.play(str(path), volume)

    def vibrate(self, milliseconds: int) -> None:
        self._page.vibrate(milliseconds)

    def copy(self, text: str) -> None:
        self._page.copy(text)

    def paste(self) -> None:
        self._page.paste()

    def save_file_job(self, name: str, data: bytes) -> Job[str]:
        """Save a file. A share sheet gives no place, and `PageGame.share_ended` later says how it went."""
        yield
        downloaded = self._page.saveFile(name, importlib.import_module("pyodide.ffi").to_js(data))
        return tr("{name}, in your browser's downloads", name=name) if downloaded else ""

    def pick_file(self) -> None:
        self._page.pickFile()

    def ask_text(self, title: str, text: str) -> None:
        self._page.askText(title, text)

    def stored(self) -> None:
        self._page.stored()

    def language(self) -> str:
        return self._page.systemLanguage
