"""Tells a reason on a board and in the beat card, at the length that suits the player."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from minewise.base.i18n import tr
from minewise.coach.judge.words import Reason
from minewise.coach.learner.model import learner_of
from minewise.scenes.shared.board.beat_card import BeatCard
from minewise.scenes.shared.board.pane import BoardPane
from minewise.scenes.shared.board.reason import Action
from minewise.scenes.shared.routes import LessonRoute
from minewise.scenes.shared.services import Services
from minewise.session.aids import Telling
from minewise.skills import name_of
from minewise.ui.theme import Ink
from minewise.ui.widgets import Column, Widget
from minewise.ui.widgets.base import Child


@dataclass(frozen=True, kw_only=True)
class Told(Telling):
    reason: Reason


@dataclass(frozen=True)
class Teller:
    services: Services
    pane: BoardPane
    short: Callable[[], bool]  # This says whether the screen has room only for the short card.

    @property
    def told(self) -> Told | None:
        aid = self.pane.controller.aid
        return aid if isinstance(aid, Told) else None

    def tell(self, reason: Reason, *, say: bool = True) -> None:
        """Start telling a reason. A pattern that the player has mastered is told in one beat."""
        hint, learner = reason.hint, learner_of(self.services.progress)
        mastered = hint is not None and learner.state(hint.pattern) == "mastered"
        self.pane.show(Told(reason.told(briefly=mastered), reason=reason), say=say)

    def turn(self, way: int) -> bool:
        """Go to the next beat, or with -1 to the one before. Returns whether there was one."""
        told = self.told
        if told is None or not 0 <= told.place + way < len(told.beats):
            return False
        self.pane.turn_beat(way)
        return True

    def card(
        self,
        heading: Child,
        edge: Ink,
        last: Action,
        close: Action,
        *,
        offer: Action | None = None,
        skill: str = "",
    ) -> Widget:
        """Build the card. Its last beat names the pattern, or the `skill` if the reason is not one deduction.

        That beat also offers any steps that were skipped, or else the `offer`, or else the lesson.
        """
        told = self.told
        assert told
        reason = told.reason
        pattern = reason.hint.pattern if reason.hint else skill
        if told.beats != (in_full := reason.told()):
            retell = partial(self.pane.show, Told(in_full, int(bool(reason.verdict)), reason=reason))
            offer = Action(tr("Step by step"), retell, "steps", "help")
        elif pattern and not offer:
            learn = partial(self.services.routes.go, LessonRoute(pattern=pattern))
            offer = Action(tr("Learn this pattern"), learn, "lesson", "lessons")
        name = name_of(pattern) if pattern else ""
        card = BeatCard(
            self.services, told, self.pane.turn_beat, heading, edge, name, last=last, extra=offer, close=close
        )
        # The column keeps the card as tall as its longest beat, where it would grow to share the panel.
        return Column(card.build(short=self.short()))
