"""A moving board as a finished picture that the host slides, where drawing each frame would be too slow."""

from math import isqrt

import pygame

from minewise.ui.board import bezel, drawing
from minewise.ui.board.camera import LARGEST_FITTED, Camera
from minewise.ui.host import Slider

_MOST_PIXELS = 4_000_000
_MOST_SQUARES_WHOLE = 1200  # Of a larger board, the sheet holds the part in view and its surroundings.


class Sheet:
    """It is kept between slides, so only the squares that have changed since are drawn again."""

    def __init__(self, slider: Slider) -> None:
        self._slider = slider
        self._frame: pygame.Rect | None = None
        self._places = range(0), range(0)
        self._camera: Camera | None = None
        self._image = pygame.Surface((0, 0))
        self._drawn: drawing.BoardLook | None = None

    @property
    def sliding(self) -> bool:
        return self._frame is not None

    def slide(self, camera: Camera, sight: drawing.BoardLook, drawn_frame: pygame.Rect) -> None:
        """Show the board where the camera has it, hiding the one drawn in `drawn_frame`."""
        self._draw(camera, sight._replace(pointing=drawing.PointedSquares()))
        self._frame = frame = (self._frame or drawn_frame).union(bezel.outside(camera))
        (across, down), board, size = self._places, camera.board, camera.size
        corner = board.x + across.start * size, board.y + down.start * size
        place = pygame.Rect(corner, (len(across) * size, len(down) * size))
        self._slider.slide(frame, camera.border, sight.look.theme.well, place)

    def stop(self) -> None:
        self._frame = None

    def _draw(self, camera: Camera, sight: drawing.BoardLook) -> None:
        own = self._camera
        if not (own and (own.counts, own.turned) == (camera.counts, camera.turned) and self._serves(camera)):
            self._places = across, down = _surroundings(camera)
            size = min(isqrt(_MOST_PIXELS // (len(across) * len(down))), sight.look.px(LARGEST_FITTED))
            self._camera = own = camera.onto(across, down, size)
            self._image, self._drawn = pygame.Surface(own.window.size).convert(), None
        if self._slider.image is not self._image:  # Another board has slid since.
            self._drawn = None
        if sight == self._drawn:
            return
        areas = drawing.differences(own, self._drawn, sight)
        areas, self._drawn = [own.window] if areas is None else areas, sight
        for area in areas:
            self._image.set_clip(area)
            drawing.draw_squares(self._image, own, sight)
        self._slider.load(self._image, areas)

    def _serves(self, camera: Camera) -> bool:
        """It holds all that is in view. Between slides, it must also be no coarser than need be."""
        pairs = list(zip(self._places, camera.in_view(), _surroundings(camera), strict=True))
        holds = all(held.start <= seen.start and seen.stop <= held.stop for held, seen, _ in pairs if seen)
        return holds and (self.sliding or all(len(held) <= 1.5 * len(wanted) for held, _, wanted in pairs))


def _surroundings(camera: Camera) -> tuple[range, range]:
    whole = camera.rows * camera.cols <= _MOST_SQUARES_WHOLE
    across, down = (
        range(count)
        if whole or not seen
        else range(count)[max(seen.start - len(seen) // 2, 0) : seen.stop + len(seen) // 2]
        for seen, count in zip(camera.in_view(), camera.counts, strict=True)
    )
    return across, down
