"""The game's pixels in a page."""

from collections.abc import Sequence
from typing import Protocol

import pygame


class Screen(Protocol):
    """The object of assets/web/screen.js."""

    def measure(self) -> Sequence[float]: ...
    def resized(self) -> None: ...
    def present(self, pixels: object, stride: int, x: int, y: int, width: int, height: int) -> None: ...
    def resizeSheet(self, width: int, height: int) -> None: ...
    def loadSheet(self, pixels: object, stride: int, x: int, y: int, width: int, height: int) -> None: ...
    def frameSheet(self, x: int, y: int, width: int, height: int, border: int, colour: str) -> None: ...
    def placeSheet(self, x: int, y: int, scale: float) -> None: ...
    def hideSheet(self) -> None: ...


class PageSlider:
    def __init__(self, screen: Screen) -> None:
        self.image = pygame.Surface((0, 0))
        self._screen = screen
        self._frame: object = None
        self._wanted = False

    @property
    def showing(self) -> bool:
        return self._frame is not None

    def load(self, image: pygame.Surface, areas: list[pygame.Rect]) -> None:
        if image.size != self.image.size:
            self._screen.resizeSheet(*image.size)
        self.image = image
        for x, y, width, height in (area.clip(image.get_rect()) for area in areas):
            self._screen.loadSheet(image.get_buffer(), image.width, x, y, width, height)

    def slide(self, frame: pygame.Rect, border: int, colour: str, place: pygame.Rect) -> None:
        self._wanted = True
        if (frame, border, colour) != self._frame:
            self._frame = frame, border, colour
            self._screen.frameSheet(frame.x, frame.y, frame.w, frame.h, border, colour)
        self._screen.placeSheet(
            place.x - frame.x - border, place.y - frame.y - border, place.w / self.image.width
        )

    def end_frame(self) -> None:
        if self.showing and not self._wanted:
            self._frame = None
            self._screen.hideSheet()
        self._wanted = False

    def forget(self) -> None:
        """Have the picture loaded afresh, since a browser may empty the canvases of a hidden page."""
        self.image = pygame.Surface((0, 0))
