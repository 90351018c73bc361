"""A game's widgets, built from its state."""

from collections.abc import Collection
from dataclasses import dataclass

from minewise.base.i18n import tr
from minewise.scenes.shared.board.layout import mode_buttons, modes_among
from minewise.scenes.shared.board.pane import BoardPane
from minewise.scenes.shared.board.plan import Plan
from minewise.scenes.shared.boards import seconds_label
from minewise.scenes.shared.game import cards, status
from minewise.scenes.shared.game.cabinet import Cabinet
from minewise.scenes.shared.game.commands import Commands, buttons
from minewise.scenes.shared.game.stakes import Stakes
from minewise.scenes.shared.services import Services
from minewise.session.session import Session
from minewise.ui.widgets import Centred, Column, Picture, Space, Text, Widget
from minewise.ui.widgets.base import Child


@dataclass(frozen=True)
class GameScreen:
    services: Services
    pane: BoardPane
    session: Session
    stakes: Stakes
    taught: Collection[str]  # The controls and figures that the player is to be shown.
    pace: Child

    def build(self, plan: Plan, remark: cards.Remark | None, commands: Commands) -> Widget:
        services, pane, look, taught = self.services, self.pane, self.services.look, self.taught
        plate = status.plate(
            services, self.session, self.stakes, self.pace, plan, numbered="number" in taught
        )
        between = plate if plan.plate_in_bar else (None, None)
        new = commands["new"].action
        bar = status.status_bar(
            services, self.session, pane, new, plan.bar, between, counts="counter" in taught
        )
        card, actions = cards.framed(remark, plan, look) if remark else (self._idle(plan), None)
        crowded = remark is not None and look.compact
        if not (plan.plate_in_bar or crowded):
            card = Column(plate[0], card)
        modes = actions or (None if crowded and remark and not remark.needs_modes else self._mode_bar(plan))
        row = buttons(services, commands, worded=plan.worded, stacked=plan.upright_side)
        left_handed = services.settings.left_handed
        return Cabinet(
            plan,
            bar,
            pane.view,
            cards.Slot(card, fill=plan.wide_card or (crowded and plan.squeezed)),
            modes,
            row,
            left_handed=left_handed,
        )

    def _mode_bar(self, plan: Plan) -> Child:
        services, settings = self.services, self.services.settings
        modes = modes_among(self.taught)
        if settings.allow_cheating:
            modes.append("peek")
        if len(modes) > 1 and (settings.mode_bar or services.inputs.touched):
            return mode_buttons(services, self.pane, modes, stacked=plan.upright_side)
        return None

    def _idle(self, plan: Plan) -> Widget:
        """With nothing to say, a wide slot wears the cabinet's badge."""
        if self.session.game.status == "ready":
            return self._before_the_start()
        return Centred(Picture("logo", 184, 28)) if plan.wide_card and plan.plate_in_bar else Space()

    def _before_the_start(self) -> Widget:
        """Show the time to beat, or how to play if the player has no time yet."""
        best = None if self.session.daily else self.stakes.time_to_beat(self.session)
        words = self._how_to_play() if best is None else tr("Time to beat: {time}", time=seconds_label(best))
        return Text(words, size=self.services.look.size("button"), ink="muted", align="centre")

    def _how_to_play(self) -> str:
        tips = {
            "keyboard": [tr("Enter reveals"), tr("{key} flags", key=self.services.key_name("flag"))],
            "touch": [tr("Tap to reveal"), tr("Hold to flag")],
            "mouse": [tr("Click to reveal"), tr("Right-click to flag")],
        }[self.pane.view.played_with]
        return " · ".join(
            tip.replace(" ", "\N{NO-BREAK SPACE}") for tip in tips[: 1 + ("flag" in self.taught)]
        )
