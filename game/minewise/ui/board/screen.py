"""What a board last put on the screen, and so the least that must be drawn next."""

import pygame

from minewise.solver.explanation import Beat
from minewise.ui.board import bezel, drawing
from minewise.ui.board.camera import Camera
from minewise.ui.board.close_up import close_up_of
from minewise.ui.board.reasons import MOTION_SECONDS, Motion
from minewise.ui.board.sheet import Sheet
from minewise.ui.host import Slider

_REST_SECONDS = 0.15


class BoardScreen:
    def __init__(self, slider: Slider | None) -> None:
        self.sight: drawing.BoardLook | None = None
        self.areas: list[pygame.Rect] | None = None  # `show` found these areas to draw; None means all.
        self._sheet = Sheet(slider) if slider else None
        self._view: tuple[pygame.Rect, pygame.Rect, bool] | None = None
        self._frame = pygame.Rect(0, 0, 0, 0)
        self._still_for = 0.0
        self._beat: Beat | None = None
        self._motion = Motion()

    @property
    def at_rest(self) -> bool:
        return self._still_for >= _REST_SECONDS

    def update(self, seconds: float) -> None:
        self._still_for += seconds
        share = self._motion.share + seconds / MOTION_SECONDS
        self._motion = Motion(share, self._motion.before) if share < 1 else Motion()

    def show(self, camera: Camera, sight: drawing.BoardLook, by_finger: bool) -> bool:
        """Take the next sight, and return whether to draw. A board that the host slides is not drawn."""
        before, self._view = self._view, (camera.window, camera.board, camera.turned)
        if moved := before != self._view:
            self._still_for = 0.0
        sight = self._with_beat(camera, sight, moved)
        sheet, same_window = self._sheet, before and before[0] == camera.window
        if sheet and by_finger and same_window and (moved or sheet.sliding) and not self.at_rest:
            sheet.slide(camera, sight, self._frame)
            return False
        self.stop_sliding()
        self.areas = None if moved else drawing.differences(camera, self.sight, sight)
        self.sight = sight
        if self.areas is None:
            self._frame = bezel.outside(camera)
        return self.areas != []

    def _with_beat(self, camera: Camera, sight: drawing.BoardLook, moved: bool) -> drawing.BoardLook:
        """Start the motion of a beat that is new, and place its close-up."""
        beat, close_up = sight.decorations.beat, self.sight.close_up if self.sight else None
        if beat != self._beat:
            moves = beat and beat.dim and beat.marks and sight.look.motion
            self._beat, self._motion = beat, Motion(0.0, self._beat) if moves else Motion()
        if moved or not self.sight or self.sight[:2] != sight[:2]:
            close_up = close_up_of(beat, camera, sight.look) if beat else None
        camera.hidden = close_up.panel if close_up else pygame.Rect()
        camera.enlarged = close_up.camera(camera, sight.look) if close_up and close_up.source else None
        return sight._replace(motion=self._motion, close_up=close_up)

    def stop_sliding(self) -> None:
        if self._sheet and self._sheet.sliding:
            self._sheet.stop()
            self.sight = None
