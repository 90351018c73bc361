"""Drops the second half of a double click, where it would do something that the first did not."""

from collections.abc import Callable
from math import dist
from typing import NamedTuple

import pygame

from minewise.ui.form import Form
from minewise.ui.inputs import DRAG, LEFT, Input, Point, Pointer

DOUBLE_CLICK = 0.3  # Two clicks within this many seconds are a double click.
_FINGER_REACH = 2 * DRAG  # A finger comes down less exactly than a mouse.


class _Seen(NamedTuple):
    """A control, notice or screen that lay near a click."""

    area: pygame.Rect
    name: object  # The name stays equal while it is the same thing, and has not slid under the pointer.
    repeats: bool = True


class _Click(NamedTuple):
    pos: Point
    reach: int
    near: list[_Seen]
    ended: float | None = None
    shown: bool = False


def _at(near: list[_Seen], pos: Point) -> _Seen:
    return next(seen for seen in near if seen.area.collidepoint(pos))


class DoubleClickGuard:
    """Stops a double click on Resume from opening the square behind it, or one on Next from skipping a step.

    A quick press on whatever was already there is never dropped, so two squares can be hit however fast.
    """

    def __init__(
        self, clock: Callable[[], float], form: Callable[[], Form], notice: Callable[[], pygame.Rect]
    ) -> None:
        self._clock, self._form, self._notice = clock, form, notice
        self._last: _Click | None = None

    def would_catch(self, pos: Point) -> bool:
        last = self._last
        if (
            last is None
            or last.ended is None
            or self._clock() - last.ended >= DOUBLE_CLICK
            or dist(pos, last.pos) >= last.reach
        ):
            return False
        now = _at(self._near(last.pos, last.reach), pos)
        again = now.name == _at(last.near, last.pos).name
        return not now.repeats if again else now.name != _at(last.near, pos).name

    def catches(self, event: Input, scale: float) -> bool:
        """Return True for a press that must be dropped. Call this with every input."""
        last = self._last
        if not isinstance(event, Pointer) or event.button != LEFT or event.crowded:
            self._last = None
        elif event.phase == "down":
            if self.would_catch(event.pos):
                return True
            reach = round(scale * (DRAG if event.finger is None else _FINGER_REACH))
            self._last = _Click(event.pos, reach, self._near(event.pos, reach))
        elif last and last.ended is None and dist(event.pos, last.pos) >= DRAG * scale:
            self._last = None
        elif last and last.ended is None and event.phase == "up":
            self._last = last._replace(ended=self._clock())
        return False

    def frame_shown(self) -> None:
        """Restart the timing when the first click's result can be seen, however slow its frame was."""
        if (last := self._last) and last.ended is not None and not last.shown:
            self._last = last._replace(ended=self._clock(), shown=True)

    def _near(self, pos: Point, reach: int) -> list[_Seen]:
        """List what lies near a point, from the uppermost control down to the screen behind them all."""
        form, around = self._form(), pygame.Rect(pos, (1, 1)).inflate(2 * reach, 2 * reach)
        controls = (
            _Seen(area.copy(), (form, widget.key, widget.part_at(pos)), widget.repeats)
            for widget, area in form.targets()
            if area.colliderect(around)
        )
        return [_Seen(self._notice(), "notice"), *controls, _Seen(around, form)]
