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
from minewise.scenes.shared.game.scores import scoreboard
from minewise.scenes.shared.game.stakes import Stakes
from minewise.scenes.shared.services import Services
from minewise.session.session import Session
from minewise.ui.widgets import Button, Card, Centred, Column, Picture, Row, Space, Text, Widget
from minewise.ui.widgets.base import Child


@dataclass(frozen=True)
class GameScreen:
    services: Services
    pane: BoardPane
    session: Session
    stakes: Stakes
    taught: Collection[str]  # The player is shown only these controls and figures.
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
        scores = self.stakes.scores(self.session)
        roomy = plan.tall or plan.wide_card
        shown = scoreboard(look, scores, wide=plan.wide_card) if scores and scores.last and roomy else None
        # A gutter has a twin on the board's other side, where no card ever takes the scores' place.
        in_gutter = Card(shown, pad=12) if shown and plan.shape == "gutter" else None
        beside = Space() if in_gutter else shown
        card, actions = (
            cards.framed(remark, plan, look) if remark else (self._idle(plan, commands, beside), None)
        )
        crowded = remark is not None and look.compact
        if not (plan.plate_in_bar or crowded):
            card = Column(plate[0], card)
        modes = actions or (None if crowded and remark and not remark.needs_modes else self._mode_bar(plan))
        row = buttons(services, commands, plan)
        left_handed = services.settings.left_handed
        return Cabinet(
            plan,
            bar,
            pane.view,
            cards.Slot(card, fill=plan.wide_card or (crowded and plan.squeezed)),
            modes,
            row,
            in_gutter,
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

    def _idle(self, plan: Plan, commands: Commands, scores: Child) -> Widget:
        """What fills the card's room while the game has nothing to say."""
        size, take_up = self.services.look.size("button"), commands["take-up"]
        if take_up.shown:
            back = Button(take_up.label, take_up.action, key="take-up", icon="undo", style="quiet", size=size)
            if plan.wide_card:
                return Centred(Row(scores, Centred(back, width=240, grow=2)), width=1000)
            return Column(back, scores, gap=16)
        if scores:
            return Centred(scores, width=560)
        if self.session.game.status == "ready":
            return Text(self._before_the_start(), size=size, ink="muted", align="centre")
        return Centred(Picture("logo", 184, 28)) if plan.wide_card and plan.plate_in_bar else Space()

    def _before_the_start(self) -> str:
        """The time to beat, or how to play if the player has no time yet."""
        scores = self.stakes.scores(self.session)
        if scores is None or scores.best_ms is None:
            return self._how_to_play()
        return tr("Time to beat: {time}", time=seconds_label(scores.best_ms))

    def _how_to_play(self) -> str:
        tips = {
            "keyboard": [tr("Enter reveals"), tr("{key} flags", key=self.services.key_name("flag"))],
            "touch": [tr("Tap to reveal"), tr("Hold to flag")],
            "mouse": [tr("Click to reveal"), tr("Right-click to flag")],
        }[self.pane.view.played_with]
        return " · ".join(
            tip.replace(" ", "\N{NO-BREAK SPACE}") for tip in tips[: 1 + ("flag" in self.taught)]
        )
