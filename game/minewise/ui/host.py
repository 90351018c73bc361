"""What the game needs from its surroundings. This is the desktop; the browser has a subclass."""

import contextlib
import os
import sys
from pathlib import Path

import pygame

from minewise.storage.disk import unused_name, write_atomically
from minewise.ui.sound import Mixer
from minewise.ui.speech import Speech
from minewise.ui.sprites import sprite

MIN_SIZE = 360, 480
_USUAL_SIZE = 1280, 800
_M_MMAP_THRESHOLD = -3


def _return_large_blocks() -> None:
    """glibc otherwise keeps freed surfaces in its heap, and resizing the window costs 60 MB for good."""
    if sys.platform == "linux":
        with contextlib.suppress(ImportError, OSError, AttributeError):
            import ctypes

            ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, 512 * 1024)


class Host:
    density = 1.0  # Real pixels to a design pixel.
    touch_first = False  # A finger is expected before any has been used.
    can_quit = True
    can_pick_files = False
    has_own_speech = False  # Announcements always go out, and need no option.

    def __init__(self) -> None:
        self._mixer = Mixer()
        self._speech = Speech()
        self._speaking = False
        self._fullscreen = False

    def open_window(self, size: tuple[int, int] | None) -> None:
        _return_large_blocks()
        if pygame.display.get_driver() == "x11":
            # Otherwise SDL shows our pixels through OpenGL, which is ten times slower with no GPU.
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        if size is None:
            width, height = pygame.display.get_desktop_sizes()[0]
            size = min(_USUAL_SIZE[0], width), min(_USUAL_SIZE[1], height * 9 // 10)
        self.window = pygame.Window("Minewise", size, resizable=True)
        self.window.minimum_size = MIN_SIZE
        self.window.get_surface()
        self.window.set_icon(sprite("icon", 128))

    def close_window(self) -> None:
        self.window.destroy()

    def surface(self) -> pygame.Surface:
        """Asked for at every frame: the game follows its size."""
        return self.window.get_surface()

    def present(self, area: pygame.Rect) -> None:
        """Show the surface, of which only `area` has changed."""
        self.window.flip()

    def set_title(self, title: str) -> None:
        self.window.title = title

    def toggle_fullscreen(self) -> None:
        self._fullscreen = not self._fullscreen
        if self._fullscreen:
            self.window.set_fullscreen(desktop=True)
        else:
            self.window.set_windowed()

    def start_sound(self) -> None:
        """Opening the device can be slow, so it waits until the menu is on screen."""
        self._mixer.start()

    def play(self, path: Path, volume: float) -> None:
        self._mixer.play(path, volume)

    def vibrate(self, milliseconds: int) -> None:
        """Buzz, where the device can."""

    def set_speech(self, wanted: bool) -> bool:
        """Whether announcements will now be heard."""
        self._speaking = wanted and self._speech.start()
        if not wanted:
            self._speech.stop()
        return self._speaking

    def announce(self, text: str) -> None:
        if self._speaking:
            self._speech.say(text)

    def hush(self) -> None:
        """The player has moved on, so the next announcement may cut short the one being spoken."""
        self._speech.outdated = True

    def copy(self, text: str) -> None:
        pygame.scrap.put_text(text)

    def paste(self) -> None:
        """Post the clipboard as a DROPTEXT event. A browser cannot answer at once."""
        with contextlib.suppress(pygame.error, UnicodeError):
            pygame.event.post(pygame.Event(pygame.DROPTEXT, text=pygame.scrap.get_text()))

    def download_folder(self) -> Path:
        if home := os.environ.get("MINEWISE_HOME"):
            return Path(home).expanduser() / "exports"
        import platformdirs

        return platformdirs.user_downloads_path()

    def save_file(self, name: str, data: bytes) -> str:
        """Hand the player a file, and return where it went. Raises OSError."""
        path = unused_name(self.download_folder() / name)
        write_atomically(path, data)
        return str(path)

    def pick_file(self) -> None:
        """Where `can_pick_files`, let the player choose one, and post it as a DROPFILE event."""

    def stored(self) -> None:
        """Something was written to the data folder."""

    def language(self) -> str:
        """The system's language, such as "es"."""
        for name in ("LC_ALL", "LC_MESSAGES", "LANG"):
            if chosen := os.environ.get(name):
                return chosen[:2].lower()
        return next((place["language"] for place in pygame.system.get_pref_locales()), "en")
