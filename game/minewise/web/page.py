"""What the page may ask of the game. assets/web/main.js starts here."""

import os
import tempfile
from pathlib import Path
from typing import Protocol

import pygame

from minewise.app import App, preload_job
from minewise.base.errors import InputError
from minewise.base.i18n import language, tr
from minewise.ui.host import PICTURE
from minewise.web.host import BrowserHost, BrowserPage

_MOST_ESCAPES = 4


class Buffer(Protocol):
    def to_bytes(self) -> bytes: ...


def _refuse_picture(reason: str) -> None:
    def load() -> pygame.Surface:
        raise InputError(reason)

    pygame.event.post(pygame.Event(PICTURE, load=load))


class PageGame:
    def __init__(self, page: BrowserPage, home: str) -> None:
        # In WebAssembly SDL blends twelve times as fast as pygame does. Only `pygame.init` reads that
        # choice, and it must find no sound driver, because the page plays the sounds.
        os.environ.update(PYGAME_BLEND_ALPHA_SDL2="1", SDL_AUDIODRIVER="none")
        pygame.init()
        # Picked files land here, so that messages name them without a folder.
        os.chdir(tempfile.mkdtemp())
        self.host = BrowserHost(page)
        self._returning = any(Path(home).iterdir())
        self.app = App(Path(home), host=self.host)
        self._page = page
        self._depth, self._skin = 0, ""
        self._has_played = self._asked_to_persist = False  # Both flags are about this visit only.
        self._log_handed_over = False

    def frame(self) -> str:
        """Run one frame. Returns the language in use, which screen readers must be told."""
        self.app.frame()
        self.host.slider.end_frame()
        self._follow_screens()
        self._guard_data()
        if self.app.last_error and not self._log_handed_over:
            # The log is offered as a download, since the data folder cannot be opened from a browser.
            self._log_handed_over = True
            if (log := self.app.store.disk.home / "errors.log").exists():
                self.app.services.save_file(f"minewise-{log.name}", log.read_bytes())
        return language()

    def go_back(self) -> None:
        """Press Esc until a screen closes. The first press may only close a hint or stop a deal."""
        depth = self._depth
        for _ in range(_MOST_ESCAPES):
            if self._depth == depth:
                self.press("escape")
                self.frame()

    def preload(self) -> None:
        """Preload modules. Touch skips the tips, as fingers show none and pygame_gui stalls a tablet."""
        self.app.services.tasks.start(preload_job(tips=not self.host.touch_first))

    def set_visible(self, visible: bool) -> None:
        """Report that the page is shown or hidden, which SDL misses on a reload. A hidden scene saves."""
        pygame.event.post(pygame.Event(pygame.WINDOWSHOWN if visible else pygame.WINDOWHIDDEN))
        self.host.slider.forget()

    def fit(self) -> None:
        self.host.fit()

    def wheel(self, x: float, y: float, right: float, down: float, zooms: bool) -> None:
        """Scroll by notches, at a pixel of the canvas. SDL's events lose most of a trackpad's motion."""
        pos = round(x), round(y)
        pygame.event.post(pygame.Event(pygame.MOUSEWHEEL, pos=pos, x=right, y=-down, ctrl=zooms))

    def cancel_touches(self) -> None:
        for kind in (pygame.WINDOWFOCUSLOST, pygame.WINDOWFOCUSGAINED):
            pygame.event.post(pygame.Event(kind))

    def press(self, action: str) -> None:
        """Press the key that is bound to an action, or the key of that name."""
        key = pygame.key.key_code(self.app.services.inputs.keyboard.keys.get(action, action))
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            pygame.event.post(pygame.Event(kind, key=key, mod=0, unicode=""))

    def receive_text(self, text: str) -> None:
        pygame.event.post(pygame.Event(pygame.DROPTEXT, text=text))

    def receive_file(self, name: str, data: Buffer) -> int:
        """Take a file. Return 0, or for a picture that the page is to decode, the most pixels it may have."""
        from minewise.screenshot.files import MAX_PIXELS, check_limits, looks_like_picture

        path, content = Path(Path(name).name or "file"), data.to_bytes()
        if not looks_like_picture(content):
            path.write_bytes(content)
            pygame.event.post(pygame.Event(pygame.DROPFILE, file=str(path)))
            return 0
        try:
            check_limits(content, path)
        except InputError as error:
            _refuse_picture(str(error))
            return 0
        return MAX_PIXELS

    def receive_picture(self, width: int, height: int, pixels: Buffer) -> None:
        picture = pygame.image.frombytes(pixels.to_bytes(), (width, height), "RGBA")
        pygame.event.post(pygame.Event(PICTURE, load=lambda: picture))

    def picture_failed(self, name: str, cause: str, most_pixels: int) -> None:
        large = tr("{file}: larger than the limit of {size} megapixels", file=name, size=most_pixels // 10**6)
        damaged = tr("{file}: this picture is damaged, or of a kind that this browser cannot read", file=name)
        _refuse_picture(large if cause == "large" else damaged)

    def share_ended(self, name: str, shared: bool) -> None:
        notice = tr("Saved as {place}", place=name) if shared else tr("{file} was not saved.", file=name)
        self.app.services.notice(notice)

    def storage_answered(self, failure: str) -> None:
        """Called after each write to the browser's database, with "" if it worked."""
        self.app.storage_refused = {
            "": "",
            "refused": tr(
                "This browser is not keeping your games: its storage is full or blocked."
                " To keep them, choose Export in Options, under Data."
            ),
            "unread": tr(
                "Your earlier games are safe, but this browser could not read them in time."
                " Export what you have played now (in Options, under Data), reload the page, and import it."
            ),
        }[failure]

    def _follow_screens(self) -> None:
        scenes, skin = self.app.scenes, self.app.services.settings.theme
        if (depth := len(scenes.opened) - 1 + bool(scenes.top.dialog)) != self._depth:
            self._depth = depth
            self._page.setDepth(depth)
        if skin != self._skin:
            self._skin = skin
            self._page.setBackground(self.app.services.look.theme.background)

    def _guard_data(self) -> None:
        """Once there is something to lose, ask the browser to keep it, and warn of one that will not.

        Both wait for the menu, because Firefox's question and our note would cover a board.
        """
        scene, services = self.app.scenes.top, self.app.services
        self._has_played = self._has_played or bool(scene.form.find("board"))
        if self._depth > 0:
            return
        if self._has_played and not self._asked_to_persist:
            self._asked_to_persist = True
            self._page.askToPersist()
        untold = not services.settings.told_of_ios
        if untold and (self._has_played or self._returning) and self._page.forgetsInAWeek:
            from minewise.web.forgetting import ForgettingNote

            services.change(told_of_ios=True)
            scene.open_dialog(ForgettingNote(self.app.store))
