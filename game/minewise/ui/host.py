"""What the game needs from its surroundings. This is the desktop; the browser has a subclass."""

import contextlib
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

import pygame

from minewise.base.jobs import Job
from minewise.storage.disk import unused_name, write_atomically_job
from minewise.ui.placement import MIN_SIZE, Placement
from minewise.ui.sound import Mixer
from minewise.ui.sprites import sprite

if TYPE_CHECKING:
    from minewise.ui.speech import Speech

# SDL reads this as the display starts. Without it, Windows stretches a small picture.
os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")

_M_MMAP_THRESHOLD = -3


def _return_large_blocks() -> None:
    """glibc otherwise keeps freed surfaces in its heap, and resizing the window costs 60 MB for good."""
    if sys.platform == "linux":
        with contextlib.suppress(ImportError, OSError, AttributeError):
            import ctypes

            ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, 512 * 1024)


class Slider(Protocol):
    """Shows a finished picture over the window, and moves it far faster than it could be drawn."""

    image: pygame.Surface  # The one last loaded.

    def load(self, image: pygame.Surface, areas: list[pygame.Rect]) -> None: ...
    def slide(self, frame: pygame.Rect, border: int, colour: str, place: pygame.Rect) -> None:
        """Stretch the picture over `place`, and show what of it lies inside a frame of that colour.

        It shows for this frame only, so it can never outstay its board.
        """


class Host:
    slider: Slider | None = None
    density = 1.0  # Real pixels to a design pixel.
    pointer_scale = 1.0  # Real pixels to one of the units that the mouse is reported in.
    touch_first = False  # A finger is expected before any has been used.
    can_quit = True
    has_file_picker = False  # Without one, the game shows its file dialog.
    has_own_keyboard = False  # One that it shows on the screen for `ask_text`.
    has_own_speech = False  # Announcements always go out, and need no option.

    def __init__(self) -> None:
        self._mixer = Mixer()
        self.awaiting_file: Callable[[Path], object] | None = None  # From its own picker.
        self.last_folder: Path | None = None  # Where a file was last picked.
        self._speech: Speech | None = None
        self._speaking = False
        self.placement = Placement({})

    def open_window(self, size: tuple[int, int] | None) -> None:
        _return_large_blocks()
        if pygame.display.get_driver() == "x11":
            # Otherwise SDL shows our pixels through OpenGL, which is ten times slower with no GPU.
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
        placement = self.placement
        self.window = pygame.Window(
            "Minewise",
            size or placement.size(),
            placement.position(),
            resizable=True,
            allow_high_dpi=True,
            maximized=placement.maximized,
            fullscreen_desktop=placement.fullscreen,
        )
        self.window.minimum_size = MIN_SIZE
        self.surface()
        self.window.set_icon(sprite("icon", 128))

    def close_window(self) -> None:
        self.window.destroy()

    def surface(self) -> pygame.Surface:
        """Asked for at every frame: the game follows its size."""
        surface = self.window.get_surface()
        if (scale := surface.get_width() / self.window.size[0]) != self.pointer_scale:
            # A window's size is rounded to whole units, and the layout must not follow that.
            self.pointer_scale, self.density = scale, round(scale * 20) / 20
        return surface

    def present(self, areas: list[pygame.Rect]) -> None:
        """Show the surface, of which only `areas` have changed."""
        self.window.flip()

    def set_title(self, title: str) -> None:
        self.window.title = title

    def toggle_fullscreen(self) -> None:
        self.placement.of(self.window)
        self.placement.fullscreen ^= True
        if self.placement.fullscreen:
            self.window.set_fullscreen(desktop=True)
        else:
            self.window.set_windowed()

    def keep_awake(self, wanted: bool) -> None:
        """Hold off the screensaver while a board is in play. Called only when `wanted` changes."""
        pygame.display.set_allow_screensaver(not wanted)

    def start_sound(self) -> None:
        """Opening the device can be slow, so it waits until the menu is on screen."""
        self._mixer.start()

    def play(self, path: Path, volume: float) -> None:
        self._mixer.play(path, volume)

    def vibrate(self, milliseconds: int) -> None:
        """Buzz, where the device can."""

    def set_speech(self, wanted: bool) -> None:
        """It returns at once. `voice_is_missing` tells later if nothing will be heard."""
        self._speaking = wanted
        if wanted:
            from minewise.ui.speech import Speech

            self._speech = self._speech or Speech()
            self._speech.start()
        elif self._speech:
            self._speech.stop()

    def voice_is_missing(self) -> bool:
        """True once for each search that finds none."""
        if not (self._speech and self._speech.missing):
            return False
        self._speech.missing = False
        return True

    def announce(self, text: str) -> None:
        if self._speech and self._speaking:
            self._speech.say(text)

    def hush(self) -> None:
        """The player has moved on, so the next announcement may cut short the one being spoken."""
        if self._speech:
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

    def save_file_job(self, name: str, data: bytes) -> Job[str]:
        """Hand the player a file, and return where it went. Raises OSError."""
        path = unused_name(self.download_folder() / name)
        yield from write_atomically_job(path, data)
        return str(path)

    def pick_file(self) -> None:
        """Where `has_file_picker`, let the player choose one, and post it as a DROPFILE event."""

    def ask_text(self, title: str, text: str) -> None:
        """Where it `has_own_keyboard`, let the player edit the text, and post it as a DROPTEXT event."""

    def stored(self) -> None:
        """Something was written to the data folder."""

    def language(self) -> str:
        """The system's language, such as "es"."""
        for name in ("LC_ALL", "LC_MESSAGES", "LANG"):
            if chosen := os.environ.get(name):
                return chosen[:2].lower()
        return next((place["language"] for place in pygame.system.get_pref_locales()), "en")
