"""Mouse buttons and fingers, read as what the player wants of a square."""

from collections.abc import Callable
from math import dist

from minewise.engine.grid import Square
from minewise.session.interpreter import Gesture
from minewise.ui.board.camera import Camera
from minewise.ui.inputs import LEFT, MIDDLE, RIGHT, Point, Pointer


class Mouse:
    def __init__(self, intend: Callable[[Gesture, Square], None]) -> None:
        self.square: Square | None = None  # This square is under the pointer.
        self.arming: Gesture | None = None  # Letting go will make this gesture.
        self._intend = intend
        self._down: set[int] = set()

    def read(self, pointer: Pointer, square: Square | None, left_flags: bool) -> None:
        """Read a mouse event. A flag is set on the press, and anything else happens on the release."""
        self.square = square
        if pointer.phase == "down":
            self._down.add(pointer.button)
            if pointer.button == MIDDLE or self._down >= {LEFT, RIGHT}:
                self.arming = "chord"
            elif self._down == {LEFT} and not left_flags:
                self.arming = "press"
            elif square and len(self._down) == 1:
                self._intend("flag" if pointer.button == RIGHT else "press", square)
        elif pointer.phase == "up":
            self._down.discard(pointer.button)
            armed, self.arming = self.arming, None
            if armed and square:
                self._intend(armed, square)

    def cancel(self) -> None:
        self._down.clear()
        self.arming = self.square = None


class Fingers:
    def __init__(self, intend: Callable[[Gesture, Square], None], is_open: Callable[[Square], bool]) -> None:
        self.square: Square | None = None  # The finger on this square may yet be a tap or a long press.
        self.held = 0.0  # That finger has been down for this many seconds.
        self._intend, self._is_open = intend, is_open
        self._gesture: Gesture = "press"
        self._acts_on_release = False
        self._still = False  # One finger is down, and has only wobbled.
        self._places: dict[int | None, Point] = {}

    @property
    def down(self) -> bool:
        return bool(self._places)

    def read(self, pointer: Pointer, camera: Camera, slack: int) -> None:
        places = self._places
        if pointer.phase == "down":
            self.square = None if pointer.crowded else camera.square_at(pointer.pos)
            self.held, self._still, self._gesture = 0.0, not pointer.crowded, "press"
            # A slow press on a number may still become a drag, and one at the edge a resting thumb.
            self._acts_on_release = pointer.at_edge or bool(self.square and self._is_open(self.square))
            places[pointer.finger] = pointer.pos
        elif pointer.finger in places:
            self._move(pointer, camera, slack)
            if pointer.phase == "up":
                del places[pointer.finger]
                self._finish()

    def tick(self, seconds: float, long_press: float) -> None:
        self.held += seconds
        if self.held >= long_press - 1e-6:
            self._gesture = "hold"
            if not self._acts_on_release:
                self._finish()

    def cancel(self) -> None:
        self._places.clear()
        self.square = None

    def _finish(self) -> None:
        square, self.square = self.square, None
        if square:
            self._intend(self._gesture, square)

    def _move(self, pointer: Pointer, camera: Camera, slack: int) -> None:
        places, now = self._places, pointer.pos
        was = places[pointer.finger]
        if was == now or (self._still and dist(was, now) < slack):
            return
        self.square, self._still = None, False
        places[pointer.finger] = now
        pair = list(places)[:2]
        if len(pair) == 1:
            camera.pan(now[0] - was[0], now[1] - was[1])
        elif pointer.finger in pair:
            other = places[pair[pair[0] == pointer.finger]]
            factor = max(dist(now, other), slack) / max(dist(was, other), slack)
            camera.zoom(factor, _between(was, other), _between(now, other))


def _between(one: Point, other: Point) -> Point:
    return (one[0] + other[0]) // 2, (one[1] + other[1]) // 2
