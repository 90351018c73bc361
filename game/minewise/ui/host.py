"""What the game needs from its surroundings. This is the desktop; the browser has a subclass."""

import contextlib
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Protocol

import pygame

from minewise.base.errors import cause_of
from minewise.base.i18n import tr
from minewise.base.jobs import Job
from minewise.storage.disk import unused_name, write_atomically_job
from minewise.ui.placement import MIN_SIZE, Placement
from minewise.ui.sound import Mixer
from minewise.ui.sprites import sprite

if TYPE_CHECKING:
    from minewise.ui.form import Form
    from minewise.ui.speech import Speech

# SDL reads this hint as the display starts. Without it, Windows stretches a small picture.
os.environ.setdefault("SDL_WINDOWS_DPI_SCALING", "1")

PICTURE = pygame.event.custom_type()  # The event's `load` returns a surface, or raises InputError.

_M_MMAP_THRESHOLD = -3
# Wayland never says that a window is minimised, so a window without the focus counts as hidden there.
_WAYLAND_MEANS = {
    pygame.WINDOWFOCUSLOST: pygame.WINDOWHIDDEN,
    pygame.WINDOWFOCUSGAINED: pygame.WINDOWSHOWN,
    pygame.WINDOWENTER: pygame.WINDOWSHOWN,
}


def _return_large_blocks() -> None:
    """Make glibc give back freed surfaces, or resizing the window would cost 60 MB for good."""
    if sys.platform == "linux":
        with contextlib.suppress(ImportError, OSError, AttributeError):
            import ctypes

            ctypes.CDLL(None).mallopt(_M_MMAP_THRESHOLD, 512 * 1024)


class Slider(Protocol):
    """Shows a finished picture over the window, and moves it far faster than it could be drawn."""

    image: pygame.Surface  # This picture was the last to be loaded.

    def load(self, image: pygame.Surface, areas: list[pygame.Rect]) -> None: ...
    def slide(self, frame: pygame.Rect, border: int, colour: str, place: pygame.Rect) -> None:
        """Stretch the picture over `place`, and show what of it lies inside a frame of that colour.

        The picture shows for one frame only, so it never remains after its board has gone.
        """


class Host:
    slider: Slider | None = None
    density = 1.0  # A design pixel is this many real pixels.
    pointer_scale = 1.0  # One of the mouse's units is this many real pixels.
    touch_first = False  # A finger is expected before any has been used.
    can_quit = True
    has_file_picker = False  # With no system picker, the game shows its own file dialog.
    has_own_keyboard = False  # The system shows a keyboard on the screen for `ask_text`.
    has_own_speech = False  # Announcements always go out, and need no option.

    def __init__(self) -> None:
        self._mixer = Mixer()
        # This gets the file from the system's picker.
        self.awaiting_file: Callable[[Path], object] | None = None
        self.last_folder: Path | None = None  # A file was last picked in this folder.
        self._speech: Speech | None = None
        self._speaking = False
        self._awake: bool | None = None
        self._typing_in: pygame.Rect | None = None
        self.placement = Placement({})

    def open_window(self, size: tuple[int, int] | None) -> None:
        _return_large_blocks()
        if pygame.display.get_driver() == "x11":
            # Otherwise SDL shows our pixels through OpenGL, which is ten times slower with no GPU.
            os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
            # Otherwise SDL asks to bypass the compositor, and KDE turns its effects off.
            os.environ.setdefault("SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR", "0")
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
        pygame.key.stop_text_input()

    def close_window(self) -> None:
        self.window.destroy()

    def events(self) -> list[pygame.Event]:
        """Take the waiting events from SDL, and deal with those that concern only the platform."""
        events = pygame.event.get()
        for event in events:
            if event.type in (pygame.AUDIODEVICEADDED, pygame.AUDIODEVICEREMOVED) and not event.iscapture:
                self._mixer.device_changed(added=event.type == pygame.AUDIODEVICEADDED)
        if pygame.display.get_driver() == "wayland":
            return [pygame.Event(_WAYLAND_MEANS[e.type]) if e.type in _WAYLAND_MEANS else e for e in events]
        return events

    def follow(self, form: "Form", visible: bool) -> None:
        """Stay awake only for a board in play, and take text only in a text field. Called at every frame."""
        if (awake := visible and any(placed.widget.in_play for placed in form.live)) != self._awake:
            self._awake = awake
            self.keep_awake(awake)
        field = form.focus.rect if form.focus and form.focus.takes_text else None
        if field != self._typing_in and not self.has_own_keyboard:
            self._typing_in = field
            self._take_text(field)

    def _take_text(self, field: pygame.Rect | None) -> None:
        """Turn text input on only for a field, since an input method such as a Japanese one swallows keys."""
        if field:
            pygame.key.set_text_input_rect([side / self.pointer_scale for side in field])
            pygame.key.start_text_input()
        else:
            pygame.key.stop_text_input()

    def surface(self) -> pygame.Surface:
        """Return the surface to draw on. The game asks at every frame, and follows its size."""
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
        """Opening the sound device can be slow, so this is called once the menu is on screen."""
        self._mixer.start()

    def play(self, path: Path, volume: float) -> None:
        self._mixer.play(path, volume)

    def vibrate(self, milliseconds: int) -> None:
        """Buzz, where the device can."""

    def set_speech(self, wanted: bool) -> None:
        """Turn speech on or off without waiting. `voice_is_missing` tells later if no voice was found."""
        self._speaking = wanted
        if wanted:
            from minewise.ui.speech import Speech

            self._speech = self._speech or Speech()
            self._speech.start()
        elif self._speech:
            self._speech.stop()

    def voice_is_missing(self) -> bool:
        """Return True once for each search that finds no voice."""
        if not (self._speech and self._speech.missing):
            return False
        self._speech.missing = False
        return True

    def announce(self, text: str) -> None:
        if self._speech and self._speaking:
            self._speech.say(text)

    def hush(self) -> None:
        """Let the next announcement cut short the one being spoken, since the player has moved on."""
        if self._speech:
            self._speech.outdated = True

    def copy(self, text: str) -> None:
        pygame.scrap.put_text(text)

    def paste(self) -> None:
        """Post the clipboard as a DROPTEXT or PICTURE event. A browser cannot answer at once."""
        with contextlib.suppress(pygame.error, UnicodeError):
            if text := pygame.scrap.get_text():
                pygame.event.post(pygame.Event(pygame.DROPTEXT, text=text))
            else:
                from minewise.screenshot.clipboard import pasted_picture

                pygame.event.post(pygame.Event(PICTURE, load=pasted_picture))

    def download_folder(self) -> Path:
        if home := os.environ.get("MINEWISE_HOME"):
            return Path(home).expanduser() / "exports"
        import platformdirs

        return platformdirs.user_downloads_path()

    def drives(self) -> list[Path]:
        """The roots of Windows's drives. Other systems reach every drive from one root."""
        if sys.platform == "win32":
            from ctypes import windll

            present = windll.kernel32.GetLogicalDrives()
            return [Path(f"{chr(ord('A') + bit)}:/") for bit in range(26) if present >> bit & 1]
        return []

    def save_file_job(self, name: str, data: bytes) -> Job[str]:
        """Hand the player a file, and return where it went. Raises OSError."""
        folder = self.download_folder()
        try:
            yield from write_atomically_job(path := unused_name(folder / name), data)
        except OSError as error:
            # A file or a broken link in the folder's place makes the system say "File exists".
            in_the_way = os.path.lexists(folder) and not os.path.isdir(folder)
            cause = tr("it is not a folder") if in_the_way else cause_of(error)
            why = tr("Minewise cannot write in {folder}: {cause}", folder=folder, cause=cause)
            raise OSError(None, why) from error  # With no error number, the whole sentence is shown.
        return str(path)

    def pick_file(self) -> None:
        """Where `has_file_picker`, let the player choose one, and post it as a DROPFILE event."""

    def ask_text(self, title: str, text: str) -> None:
        """Where `has_own_keyboard`, let the player edit the text, and post it as a DROPTEXT event."""

    def stored(self) -> None:
        """Called after each write to the data folder."""

    def language(self) -> str:
        """The system's language, such as "es"."""
        return next((place["language"] for place in pygame.system.get_pref_locales()), "en")
