"""The whole ladder: every rank with what earns it, and every medal with its time."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from minewise.base.i18n import tr
from minewise.coach.learner.ladder import RANKS, Ladder, Rank
from minewise.engine.levels import LEVEL_TITLES, LEVELS, Level
from minewise.scenes.shared.honours import medal_row, rank_goal, rank_picture
from minewise.scenes.shared.scene import Dialog, Scene
from minewise.ui.look import SMALL
from minewise.ui.widgets import Button, Card, Centred, Column, GridBox, Picture, Row, Sized, Text, Widget
from minewise.ui.widgets.base import Child
from minewise.ui.widgets.rows import closable_heading


@dataclass
class LadderDialog(Dialog):
    ladder: Ladder
    play: Callable[[Level, str], object]

    width = 920
    focus = "climb"

    def build(self, scene: Scene) -> Widget:
        ranks = Column(*(self._rank_row(place, rank) for place, rank in enumerate(RANKS)), gap=0)
        medals = (
            Card(Text(tr(title), bold=True), medal_row(level, self.ladder.medals), pad=12, gap=4)
            for level, title in LEVEL_TITLES.items()
        )
        rule = tr(
            "Wins in lessons or Practice do not count, nor do wins with Hint, Undo or the odds."
            " You can skip ranks by winning a later one's board."
            " Fair boards have medals of their own, in Records."
        )
        heading = closable_heading(tr("Ranks and medals"), scene.close_dialog, "close")
        beside = Column(*medals, Text(rule, size=SMALL, ink="muted"))
        return Column(heading, GridBox(ranks, beside, least=340, gap=20))

    def _rank_row(self, place: int, rank: Rank) -> Widget:
        held, is_next = place < self.ladder.climbed, place == self.ladder.climbed
        title = tr("Next: {step}", step=tr(rank.title)) if is_next else tr(rank.title)
        words = Column(
            Text(title, bold=True, ink="accent" if is_next else "text" if held else "muted"),
            Text(rank_goal(rank), size=SMALL, ink="muted" if held else "text"),
            None if held else Text(tr(rank.asks), size=SMALL, ink="muted"),
            gap=0,
            grow=1,
        )
        mark: Child = Picture("icons/check", 28, ink="good", says=tr("Earned")) if held else None
        if is_next:
            play = partial(self.play, LEVELS[rank.level], rank.logic)
            mark = Centred(Button(tr("Play"), play, key="climb", icon="play", shape="icon", style="primary"))
        row = Row(Picture(rank_picture(rank), 52), words, mark, gap=12)
        return Card(row, pad=8, edge="accent") if is_next else Sized(row, pad=8)
