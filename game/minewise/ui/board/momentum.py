"""A board that is let go in mid-drag slides on."""

from minewise.ui.board.camera import Camera
from minewise.ui.glide import Glide

_READABLE = 150  # In design pixels a second. A touch on a faster board only catches it.


class Momentum:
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
                if abs(shifts[axis]) >= 1 and camera.board[axis] == before[axis]:  # It has reached the edge.
                    glide.stop()
        self.too_fast_to_aim = self.moving and max(map(abs, shifts)) > _READABLE * self._scale * seconds
