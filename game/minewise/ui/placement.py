"""Where the desktop's window is, so that it comes back as it was left."""

import sys
from collections.abc import Mapping

import pygame

MIN_SIZE = 360, 480
_USUAL_SIZE = 1280, 800
_IN_REACH = 64  # This much of a window must be on the screen for it to be dragged.


def _pixels_per_point() -> float:
    """Return the screen's scale. On Windows alone, SDL measures screens in pixels but windows in points."""
    if sys.platform == "win32":
        from ctypes import windll

        return int(windll.user32.GetDpiForSystem()) / 96
    return 1.0


def _desktops() -> list[tuple[int, int]]:
    """The size of each screen in points, which is the unit of everything in this module."""
    scale = _pixels_per_point()
    return [(int(width / scale), int(height / scale)) for width, height in pygame.display.get_desktop_sizes()]


def _screens() -> int:
    """A number that changes when a screen is added, removed or resized. pygame cannot say where each lies."""
    return sum(width + 3 * height for width, height in _desktops()) % 2**15


class Placement:
    def __init__(self, saved: Mapping[str, int]) -> None:
        self.maximized, self.fullscreen = bool(saved.get("maximized")), bool(saved.get("fullscreen"))
        self._plain = dict(saved)  # This is the window's place while neither maximised nor full screen.

    def size(self) -> tuple[int, int]:
        desktops = _desktops()
        usual = min(_USUAL_SIZE[0], desktops[0][0]), min(_USUAL_SIZE[1], desktops[0][1] * 9 // 10)
        width = min(self._plain.get("width", usual[0]), max(size[0] for size in desktops))
        height = min(self._plain.get("height", usual[1]), max(size[1] for size in desktops))
        return max(width, MIN_SIZE[0]), max(height, MIN_SIZE[1])

    def position(self) -> tuple[int, int] | int:
        plain, desktops = self._plain, _desktops()
        if plain.get("screens") == _screens() and "x" in plain and "y" in plain:
            title_bar = pygame.Rect(plain["x"] + _IN_REACH, plain["y"], self.size()[0] - 2 * _IN_REACH, 1)
            if len(desktops) > 1 or title_bar.colliderect(0, 0, desktops[0][0], desktops[0][1] - _IN_REACH):
                return plain["x"], plain["y"]
        return pygame.WINDOWPOS_CENTERED

    def of(self, window: pygame.Window) -> dict[str, int]:
        """Return the window's place, as it is stored in the options."""
        if not (self.maximized or self.fullscreen):
            (x, y), (width, height) = window.position, window.size
            self._plain = {"x": x, "y": y, "width": width, "height": height, "screens": _screens()}
        return self._plain | {"maximized": int(self.maximized), "fullscreen": int(self.fullscreen)}
