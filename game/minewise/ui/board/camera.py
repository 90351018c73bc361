"""Which part of the board is in view, and how large."""

from collections.abc import Iterable
from math import floor
from typing import NamedTuple

import pygame

from minewise.engine.grid import Square
from minewise.ui.inputs import Point

SMALLEST, LARGEST = 10, 128
LARGEST_FITTED = 88
LEAST_FOR_FINGER = 44
_PULL_CLEAR = 1.25  # How many squares an edge can be pulled in from the frame.


class Sizes(NamedTuple):
    """Of a square, in design pixels."""

    least_fitted: int  # A board that would need smaller ones to fit scrolls instead,
    scrolling: int  # with squares of this size.


FOR_MOUSE, FOR_FINGER, FOR_LOOKING = Sizes(16, 20), Sizes(LEAST_FOR_FINGER, LEAST_FOR_FINGER), Sizes(13, 20)


class Camera:
    def __init__(self, rows: int, cols: int) -> None:
        self.rows, self.cols = rows, cols
        self.turned = False  # Rows run down the screen. Mirrored too, so that a1 stays at the top left.
        self.window = pygame.Rect(0, 0, 1, 1)
        self.size = 1  # Of a square.
        self._corner = [0.0, 0.0]  # The board's top left, from the window's.
        self._scale = 1.0
        self.sizes: Sizes | None = None
        self._zoom: float | None = None  # In design pixels. None follows the window.

    @property
    def counts(self) -> tuple[int, int]:
        """Squares across the screen, and down it."""
        return (self.rows, self.cols) if self.turned else (self.cols, self.rows)

    @property
    def board(self) -> pygame.Rect:
        across, down = self.counts
        x, y = (self.window[axis] + floor(self._corner[axis] + 0.5) for axis in (0, 1))
        return pygame.Rect(x, y, across * self.size, down * self.size)

    @property
    def scrolls(self) -> bool:
        return not self.window.contains(self.board)

    def frame(self, window: pygame.Rect, scale: float, sizes: Sizes, turned: bool) -> None:
        """Fit a window, keeping the same square in the middle."""
        if (window, scale, sizes, turned) == (self.window, self._scale, self.sizes, self.turned):
            return
        middle = self._in_squares(self.window.center) if self.sizes else (self.cols / 2, self.rows / 2)
        if turned != self.turned:
            middle = middle[1], middle[0]
        self.window, self._scale, self.sizes, self.turned = window, scale, sizes, turned
        self.size = self._usual_size() if self._zoom is None else max(1, round(self._zoom * scale))
        self._pin(middle, window.center)
        self._settle()

    def square_at(self, pos: Point) -> Square | None:
        board = self.board
        if not (self.window.collidepoint(pos) and board.collidepoint(pos)):
            return None
        x, y = (pos[0] - board.x) // self.size, (pos[1] - board.y) // self.size
        return (x, y) if self.turned else (y, x)

    def rect_of(self, square: Square) -> pygame.Rect:
        x, y = square if self.turned else square[::-1]
        board = self.board
        return pygame.Rect(board.x + x * self.size, board.y + y * self.size, self.size, self.size)

    def in_view(self) -> tuple[range, range]:
        """The places that show, across the screen and down it."""
        board, size = self.board, self.size
        seen = board.clip(self.window).move(-board.x, -board.y)
        if not seen:
            return range(0), range(0)
        return range(seen.x // size, -(-seen.right // size)), range(seen.y // size, -(-seen.bottom // size))

    def pan(self, dx: float, dy: float) -> None:
        for axis, shift in enumerate((dx, dy)):
            low, high = self._limits(axis)
            # A pinch may have left the board past a limit. It must not snap back.
            now = self._corner[axis]
            self._corner[axis] = max(min(low, now), min(now + shift, max(high, now)))

    def drag_bar(self, axis: int, share: float) -> None:
        self._corner[axis] = self.window.size[axis] / 2 - share * self.board.size[axis]
        self._settle()

    def zoom(self, factor: float, before: Point, after: Point) -> None:
        """Zoom, taking the point of the board that was at `before` to `after`."""
        point = self._in_squares(before)
        smallest = max(min(self._fitted(), self._usual_size()), SMALLEST * self._scale)
        wanted = (self.size if self._zoom is None else self._zoom * self._scale) * factor
        self._zoom = max(smallest, min(wanted, LARGEST * self._scale)) / self._scale
        self.size = max(1, round(self._zoom * self._scale))
        self._pin(point, after)
        for axis in (0, 1):
            kept = min(2 * self.size, self.window.size[axis])
            low, high = kept - self.board.size[axis], self.window.size[axis] - kept
            self._corner[axis] = max(low, min(self._corner[axis], high))
        if wanted < smallest - 1 and self.size <= self._fitted():
            self._settle()

    def show_all(self) -> None:
        """The whole board, or where that shows already, the usual size."""
        whole = not self.scrolls
        self.zoom(0, self.window.center, self.window.center)
        if whole:
            middle = self._in_squares(self.window.center)
            self._zoom, self.size = None, self._usual_size()
            self._pin(middle, self.window.center)
        self._settle()

    def bring_in(self, squares: Iterable[Square]) -> None:
        """Scroll as little as shows the squares and their neighbours. If not all fit, the first does."""
        wanted = list(squares)
        for group in (wanted, wanted[:1]) if wanted and self.scrolls else ():
            area = self.rect_of(group[0]).unionall([self.rect_of(square) for square in group])
            spare = [max(0, min(2 * self.size, self.window.size[axis] - area.size[axis])) for axis in (0, 1)]
            area = area.inflate(spare[0], spare[1]).clip(self.board)
            target = area.clamp(self.window)
            self._corner[0] += target.x - area.x
            self._corner[1] += target.y - area.y

    def _fitted(self) -> int:
        across, down = self.counts
        return max(1, min(self.window.w // across, self.window.h // down))

    def _usual_size(self) -> int:
        least, scrolling = (round(size * self._scale) for size in self.sizes or FOR_MOUSE)
        fitted = self._fitted()
        return min(fitted, round(LARGEST_FITTED * self._scale)) if fitted >= least else scrolling

    def _in_squares(self, pos: Point) -> tuple[float, float]:
        x, y = pos[0] - self.window.x - self._corner[0], pos[1] - self.window.y - self._corner[1]
        return x / self.size, y / self.size

    def _pin(self, point: tuple[float, float], pos: Point) -> None:
        self._corner = [pos[axis] - self.window[axis] - point[axis] * self.size for axis in (0, 1)]

    def _limits(self, axis: int) -> tuple[float, float]:
        spare = self.window.size[axis] - self.board.size[axis]
        if spare >= 0:
            return spare // 2, spare // 2
        margin = min(_PULL_CLEAR * self.size, self.window.size[axis] / 3)
        return spare - margin, margin

    def _settle(self) -> None:
        for axis in (0, 1):
            spare = self.window.size[axis] - self.board.size[axis]
            self._corner[axis] = spare // 2 if spare >= 0 else max(spare, min(self._corner[axis], 0))
