"""Which part of the board is in view, and how large."""

from collections.abc import Iterable
from math import floor
from typing import Literal, NamedTuple

import pygame

from minewise.engine.grid import Square
from minewise.ui.inputs import Point

# These sizes are in design pixels.
SMALLEST, LARGEST = 10, 128
LARGEST_FITTED = 88
BORDER, THIN_BORDER = 16, 4  # The frame gives up its room where that makes a board fit.
_SMALLEST_FOR_A_REASON = 3
_PULL_CLEAR = 1.25  # An edge of the board can be pulled this many squares in from the frame.

Arrangement = tuple[bool, int, pygame.Rect]  # An arrangement is (turned, frame width, window).


class Sizes(NamedTuple):
    """The sizes of square that suit one way of pointing, in design pixels."""

    least_fitted: int  # A board scrolls if it would need smaller squares than this to fit.
    scrolling: int  # A board that scrolls has squares of this size.
    shrinks_to: int  # Zooming out goes on to this size, even when the whole board shows.


FOR_MOUSE, FOR_FINGER, FOR_LOOKING = (
    Sizes(16, 20, 16),
    Sizes(30, 48, LARGEST),
    Sizes(13, 20, 16),
)


class Framing(NamedTuple):
    rect: pygame.Rect  # The board's room includes its frame.
    scale: float = 1.0
    sizes: Sizes = FOR_MOUSE
    turn: bool | Literal["to fit"] = False
    largest: int = LARGEST_FITTED
    chosen: int = 0  # If set, this size is used in place of the fitted one.


class Camera:
    def __init__(self, rows: int, cols: int) -> None:
        self.rows, self.cols = rows, cols
        self.turned = False  # A turned board is mirrored too, so that a1 stays at the top left.
        self.window = pygame.Rect(0, 0, 1, 1)
        self.border = 0
        self.size = 1  # A square's side is this many pixels.
        self.shrunk = False  # The squares have been made smaller, so that all of a reason shows.
        self.framing: Framing | None = None
        self.hidden = pygame.Rect()  # A floating panel covers this part of the window.
        self.enlarged: Camera | None = None  # That panel may show some squares close up, through this camera.
        self._corner = [0.0, 0.0]  # The board's top left is measured from the window's.
        self._scale = 1.0
        self._usual = 1
        self._zoom: float | None = None  # The zoom is in design pixels, and None follows the window.

    @property
    def counts(self) -> tuple[int, int]:
        """The number of squares across the screen, and down it."""
        return (self.rows, self.cols) if self.turned else (self.cols, self.rows)

    @property
    def board(self) -> pygame.Rect:
        (across, down), (x, y), size = self.counts, self._corner, self.size
        return pygame.Rect(
            self.window.x + floor(x + 0.5), self.window.y + floor(y + 0.5), across * size, down * size
        )

    @property
    def scrolls(self) -> bool:
        return not self.window.contains(self.board)

    @property
    def own_size(self) -> int | None:
        """The player's zoom, in design pixels."""
        return None if self._zoom is None else max(SMALLEST, round(self._zoom))

    @own_size.setter
    def own_size(self, size: int | None) -> None:
        self._zoom = size
        self._resize(self._own(), self.window.center)
        self._settle()

    def frame(self, framing: Framing) -> None:
        """Fit a place on the screen. The board stays put if its room only grows or shrinks around it."""
        if framing == self.framing:
            return
        middle = self._in_squares(self.window.center) if self.framing else (self.cols / 2, self.rows / 2)
        window, size, first = self.window, self.size, self.framing is None
        turned, self.border, self.window = self.arrange(framing)
        stays = (
            not first
            and turned == self.turned
            and (window.contains(self.window) or self.window.contains(window))
        )
        if turned != self.turned:
            middle = middle[1], middle[0]
        self.framing, self._scale, self.turned, self.shrunk = framing, framing.scale, turned, False
        chosen, least, scrolling, largest = (
            round(size * framing.scale) for size in (framing.chosen, *framing.sizes[:2], framing.largest)
        )
        fitted = self._fitted()
        self._usual = chosen or min(fitted if fitted >= least else scrolling, largest)
        self.size = self._own()
        if stays and size == self.size:
            self._pin(middle, window.center)
            self._keep_within_limits()
        else:
            self._pin(middle, self.window.center)
            self._settle()

    def arrange(self, framing: Framing) -> Arrangement:
        """Lay the board in its room, turned if that makes it fit or makes small squares larger."""
        least = round((framing.chosen or framing.sizes.least_fitted) * framing.scale)
        ample = least if framing.chosen else round(FOR_FINGER.least_fitted * framing.scale)
        turns = (False, True) if framing.turn == "to fit" else (bool(framing.turn),)
        ways = [self._best_way(framing, turned, least) for turned in turns]
        fitting = [(size, way) for size, way in ways if size >= least]
        return max(fitting, key=lambda fit: min(fit[0], ample))[1] if fitting else ways[0][1]

    def _best_way(self, framing: Framing, turned: bool, least: int) -> tuple[int, Arrangement]:
        """The size of square that fits, and the arrangement. The frame is thin only if `least` needs that."""
        across, down = (self.rows, self.cols) if turned else (self.cols, self.rows)
        ways = []
        for border in (round(width * framing.scale) for width in (BORDER, THIN_BORDER)):
            x, y, width, height = framing.rect.inflate(-2 * border, -2 * border)
            window = pygame.Rect(x, y, max(width, 1), max(height, 1))
            ways.append((min(width // across, height // down), (turned, border, window)))
        return next((way for way in ways if way[0] >= least), ways[0])

    def onto(self, across: range, down: range, size: int) -> "Camera":
        """Return another camera whose window is just these places, at the top left of a surface."""
        other = Camera(self.rows, self.cols)
        other.turned, other.size = self.turned, size
        other.window = pygame.Rect(0, 0, len(across) * size, len(down) * size)
        other._corner = [-across.start * size, -down.start * size]
        return other

    def place_at(self, pos: Point) -> tuple[float, float]:
        """The point of the board at a position on the screen, as a fractional row and column."""
        x, y = self._in_squares(pos)
        return (x, y) if self.turned else (y, x)

    def square_at(self, pos: Point) -> Square | None:
        board = self.board
        if self.hidden.collidepoint(pos):
            return self.enlarged.square_at(pos) if self.enlarged else None
        if not board.clip(self.window).collidepoint(pos):
            return None
        x, y = (pos[0] - board.x) // self.size, (pos[1] - board.y) // self.size
        return (x, y) if self.turned else (y, x)

    def rect_of(self, square: Square) -> pygame.Rect:
        x, y = square if self.turned else square[::-1]
        board = self.board
        return pygame.Rect(board.x + x * self.size, board.y + y * self.size, self.size, self.size)

    def in_view(self, within: pygame.Rect | None = None) -> tuple[range, range]:
        """The places that show, across the screen and down it."""
        board, size = self.board, self.size
        seen = board.clip(self.window if within is None else self.window.clip(within))
        if not seen:
            return range(0), range(0)
        seen.move_ip(-board.x, -board.y)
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
        assert self.framing
        scale, point, least = (
            self._scale,
            self._in_squares(before),
            self.framing.sizes.shrinks_to * self._scale,
        )
        smallest = max(min(self._fitted(), self._usual, least), SMALLEST * scale)
        now = self.size if self._zoom is None or self.shrunk else self._zoom * scale
        size = max(min(smallest, now), min(now * factor, LARGEST * scale))
        # A board that is pinched right out to its usual size follows the window again.
        self._zoom, self.shrunk = None if size == smallest == self._usual < least else size / scale, False
        self.size = self._own()
        self._pin(point, after)
        for axis in (0, 1):
            kept = min(2 * self.size, self.window.size[axis])
            low, high = kept - self.board.size[axis], self.window.size[axis] - kept
            self._corner[axis] = max(low, min(self._corner[axis], high))

    def centre_if_whole(self) -> None:
        if self.size <= self._fitted():
            self._settle()

    def show_all(self) -> None:
        """Zoom out to the whole board or, if that shows already, back to the usual size."""
        whole = max(self._fitted(), round(SMALLEST * self._scale))
        self._zoom = whole / self._scale if self.size > whole != self._usual else None
        self._resize(self._own(), self.window.center)
        self._settle()

    def bring_in(self, squares: Iterable[Square]) -> None:
        """Scroll as little as shows the squares and their neighbours, shrinking the squares if need be."""
        wanted = list(squares)
        if not (wanted and self.scrolls):
            return
        area = self.around(wanted)
        needed = min(self.window.size[axis] * self.size // area.size[axis] for axis in (0, 1))
        if len(wanted) > 1 and needed < self.size:
            self._resize(max(needed, round(_SMALLEST_FOR_A_REASON * self._scale)), self.window.center)
            self._settle()
            self.shrunk = True
        for group in (wanted, wanted[:1]) if needed < self.size else (wanted,):
            area = self.around(group)
            spare = [max(0, min(2 * self.size, self.window.size[axis] - area.size[axis])) for axis in (0, 1)]
            area = area.inflate(spare[0] // 2 * 2, spare[1] // 2 * 2).clip(self.board)
            target = area.clamp(self.window)
            self._corner[0] += target.x - area.x
            self._corner[1] += target.y - area.y

    def grow_back(self, square: Square) -> None:
        """Undo the shrinking of `bring_in`, with the given square staying where it is."""
        self._resize(self._own(), self.rect_of(square).clamp(self.window).center)
        self._keep_within_limits()

    def _keep_within_limits(self) -> None:
        for axis in (0, 1):
            low, high = self._limits(axis)
            self._corner[axis] = max(low, min(self._corner[axis], high))

    def around(self, squares: Iterable[Square]) -> pygame.Rect:
        """The least rectangle that holds the squares."""
        rows, cols = zip(*squares, strict=True)
        return self.rect_of((min(rows), min(cols))).union(self.rect_of((max(rows), max(cols))))

    def _own(self) -> int:
        return max(1, self._usual if self._zoom is None else round(self._zoom * self._scale))

    def _resize(self, size: int, about: Point) -> None:
        point, self.size, self.shrunk = self._in_squares(about), size, False
        self._pin(point, about)

    def _fitted(self) -> int:
        across, down = self.counts
        return max(1, min(self.window.w // across, self.window.h // down))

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
