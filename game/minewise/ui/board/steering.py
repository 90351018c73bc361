"""All that moves a board's camera: the window, the player's hand, and what the player chose before."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, Protocol

from minewise.engine.grid import Square
from minewise.storage.settings import Settings
from minewise.ui.board.camera import Camera, Framing
from minewise.ui.board.gestures import Fingers
from minewise.ui.glide import Glide
from minewise.ui.inputs import Point, Pointer

_MOST_ZOOMS = 12
_READABLE = 150  # A touch only catches a board that moves faster than this, in design pixels a second.


class Momentum:
    """The slide of a board that is let go in mid-drag."""

    def __init__(self) -> None:
        self.too_fast_to_aim = False
        self._glides = Glide(), Glide()
        self._scale = 1.0

    @property
    def moving(self) -> bool:
        return any(glide.moving for glide in self._glides)

    def follow(self, camera: Camera) -> None:
        for glide, place in zip(self._glides, camera.board.topleft, strict=True):
            glide.follow(place)

    def let_go(self, scale: float) -> None:
        self._scale = scale
        for glide in self._glides:
            glide.let_go(scale)

    def stop(self) -> None:
        self.too_fast_to_aim = False
        for glide in self._glides:
            glide.stop()

    def tick(self, seconds: float, camera: Camera) -> None:
        shifts = [glide.tick(seconds) for glide in self._glides]
        if any(shifts):
            before = camera.board
            camera.pan(*shifts)
            for axis, glide in enumerate(self._glides):
                # The board has reached the edge.
                if abs(shifts[axis]) >= 1 and camera.board[axis] == before[axis]:
                    glide.stop()
        self.too_fast_to_aim = self.moving and max(map(abs, shifts)) > _READABLE * self._scale * seconds


class Preferences(Protocol):
    @property
    def settings(self) -> Settings: ...
    @property
    def portrait(self) -> bool: ...
    def change(self, **options: Any) -> None: ...


class Steering:
    def __init__(self, rows: int, cols: int, preferences: Preferences) -> None:
        self.camera = Camera(rows, cols)
        self.momentum = Momentum()
        self._preferences = preferences
        self._name = f"{rows}x{cols}"
        self._personal = False
        self._remembered: int | None = None
        self._zoomed = False  # The player has zoomed since the zoom was last remembered.
        self._pinched = False  # The player has pinched since all fingers were last up.
        self._wanted: Sequence[Square] = ()

    @property
    def crosswise(self) -> bool:
        """Whether the board's long side lies along the window's short one."""
        camera = self.camera
        return camera.rows != camera.cols and (camera.cols > camera.rows) == self._preferences.portrait

    def frame(self, framing: Framing, personal: bool) -> None:
        """Frame the board. A `personal` board takes the player's turn, square size and zoom."""
        settings, self._personal = self._preferences.settings, personal
        if personal:
            framing = framing._replace(turn=self._turn_for(settings.turn), chosen=settings.square_size)
        self.camera.frame(framing)
        if (remembered := settings.zooms.get(self._name) if personal else None) != self._remembered:
            self.camera.own_size = self._remembered = remembered

    def tried(self, framing: Framing, personal: bool) -> Camera:
        """The camera that this framing would give, at the remembered zoom."""
        trial = Steering(self.camera.rows, self.camera.cols, self._preferences)
        trial.frame(framing, personal)
        return trial.camera

    def turn(self) -> None:
        """Turn the board the other way. If it would lie that way anyway, it follows the window again."""
        camera = self.camera
        if camera.framing:
            unasked, _, _ = camera.arrange(camera.framing._replace(turn=self._turn_for("auto")))
            chosen = "auto" if unasked != camera.turned else "never" if camera.turned else "always"
            self._preferences.change(turn=chosen)

    def zoom(self, factor: float, about: Point) -> None:
        self.camera.zoom(factor, about, about)
        self.camera.centre_if_whole()
        self._zoomed = True

    def fit(self) -> None:
        self.camera.show_all()
        self._zoomed = True
        self.remember()

    def bring_in(self, squares: Iterable[Square]) -> None:
        """Scroll to these squares at the next frame, when the board's new size is known."""
        self._wanted = list(squares)

    def catch_up(self) -> None:
        if self._wanted:
            self.momentum.stop()
            self.camera.bring_in(self._wanted)
            self._wanted = ()

    def touch(self, pointer: Pointer, fingers: Fingers, slack: int, scale: float) -> None:
        camera, momentum, size = self.camera, self.momentum, self.camera.size
        caught = momentum.too_fast_to_aim
        if pointer.phase == "down":
            self._pinched = fingers.down
            momentum.stop()
        fingers.read(pointer, camera, slack)
        if caught:
            fingers.square = None
        momentum.follow(camera)
        self._zoomed |= camera.size != size
        if pointer.phase == "up" and not fingers.down:
            if self._pinched:
                camera.centre_if_whole()
                self.remember()
            elif not self._preferences.settings.reduced_motion:
                momentum.let_go(scale)

    def remember(self) -> None:
        """Store the zoom. Call this only after a gesture, since it writes to the disk and is slow."""
        if self._zoomed and self._personal and (own := self.camera.own_size) != self._remembered:
            others = [entry for entry in self._preferences.settings.zooms.items() if entry[0] != self._name]
            self._remembered = own
            self._preferences.change(
                zooms=dict(others[1 - _MOST_ZOOMS :]) | ({self._name: own} if own else {})
            )
        self._zoomed = False

    def _turn_for(self, option: str) -> bool | Literal["to fit"]:
        if not self.crosswise or option == "never":
            return False
        return True if option == "always" else "to fit"
