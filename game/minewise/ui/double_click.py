"""The second half of a double click, where the first has put something else under the pointer."""

from collections.abc import Callable
from math import dist
from typing import NamedTuple

from minewise.ui.inputs import DRAG, LEFT, Input, Point, Pointer

DOUBLE_CLICK = 0.3  # In seconds.
_FINGER_REACH = 2 * DRAG  # A finger comes down less exactly than a mouse.


class _Click(NamedTuple):
    pos: Point
    reach: float
    target: object
    ended: float | None = None


class DoubleClickGuard:
    """Without this, a double click on Resume would open whatever square lies behind that button."""

    def __init__(self, clock: Callable[[], float], target_at: Callable[[Point], object]) -> None:
        self._clock, self._target_at = clock, target_at
        self._last: _Click | None = None

    def would_catch(self, pos: Point) -> bool:
        last = self._last
        return (
            last is not None
            and last.ended is not None
            and self._clock() - last.ended < DOUBLE_CLICK
            and dist(pos, last.pos) < last.reach
            and self._target_at(pos) != last.target
        )

    def catches(self, event: Input, scale: float) -> bool:
        """It is shown every input. A press that it catches must be dropped, and its release does nothing."""
        last = self._last
        if not isinstance(event, Pointer) or event.button != LEFT:
            self._last = None
        elif event.phase == "down":
            if self.would_catch(event.pos):
                return True
            reach = scale * (DRAG if event.finger is None else _FINGER_REACH)
            self._last = _Click(event.pos, reach, self._target_at(event.pos))
        elif last and last.ended is None and dist(event.pos, last.pos) >= DRAG * scale:
            self._last = None
        elif last and event.phase == "up":
            self._last = last._replace(ended=self._clock())
        return False
