"""Live pace: how far ahead of their best time the player is, or behind it."""

import pygame

from minewise.base.i18n import tr
from minewise.base.jobs import Job
from minewise.coach.analysis.speed.pace import Pace
from minewise.session.replay import Replay
from minewise.session.session import Session
from minewise.ui import text
from minewise.ui.sprites import blit_centred
from minewise.ui.widgets import Widget

_SIZE = 17


class PaceMeter(Widget):
    key = "pace"
    live = True

    def __init__(self, session: Session) -> None:
        self._session = session
        self._best: Pace | None = None
        self._cleared = 0.0
        self._lead_ms: int | None = None
        self._drawn = ""

    def follow_job(self, best: Replay) -> Job[None]:
        self._best = yield from Pace.job(best)

    def spoken(self) -> str:
        if self._lead_ms is None:
            return ""
        seconds = f"{abs(self._lead_ms) / 1000:.1f}"
        if self._lead_ms > 0:
            return tr("{seconds} s behind", seconds=seconds)
        return tr("{seconds} s ahead", seconds=seconds)

    def changed(self) -> bool:
        """Update the meter only when squares open, so that it does not tick like a second clock."""
        cleared = self._session.game.cleared
        if self._best and cleared != self._cleared:
            self._cleared = cleared
            self._lead_ms = self._best.lead_ms(cleared, self._session.ms) if cleared else None
        drawn, self._drawn = self._drawn, self.spoken()
        return drawn != self._drawn

    def height_for(self, width: int) -> int:
        return text.line_height(self.look.px(_SIZE))

    def draw(self, surface: pygame.Surface) -> None:
        if self._lead_ms is not None:
            colour = self.look.theme.bad if self._lead_ms > 0 else self.look.theme.good
            blit_centred(
                surface, text.label(self.spoken(), self.look.px(_SIZE), colour, True), self.rect.center
            )
