"""The editor's paints, and the card that says what to do next."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import pygame

from minewise.base.i18n import tr
from minewise.scenes.editor.pane import DraftPane, asking_words
from minewise.scenes.editor.size import ask_figure, figure_label
from minewise.scenes.shared.board.beat_card import BeatCard
from minewise.scenes.shared.board.reason import Action
from minewise.scenes.shared.game.cards import heading
from minewise.scenes.shared.routes import LessonRoute
from minewise.scenes.shared.scene import Scene
from minewise.scenes.shared.services import Services
from minewise.session.aids import Telling
from minewise.session.draft import PAINTS
from minewise.skills import name_of
from minewise.solver.advice import Advice
from minewise.solver.clashes import total_in_words
from minewise.ui.board.narration import describe_state
from minewise.ui.board.tiles import tiles_at
from minewise.ui.sprites import blit_centred
from minewise.ui.theme import Ink
from minewise.ui.widgets import Button, Card, Column, Row, Sized, Space, Text, Widget
from minewise.ui.widgets.base import Child

Press = Callable[[], object]


class _Paint(Button):
    """A button that shows the square that it paints."""

    def __init__(self, pane: DraftPane, paint: str) -> None:
        selected, choose = paint == pane.brush and not pane.asked, partial(pane.choose, paint)
        label = describe_state(paint).capitalize()
        super().__init__(
            label, choose, key=f"paint:{paint}", shape="icon", style="quiet", selected=selected, grow=1
        )
        self._paint, self.tip = paint, label if paint in ".F0" else ""

    def draw_content(self, surface: pygame.Surface, face: pygame.Rect, colour: str) -> None:
        tiles = tiles_at(self.look.theme, min(face.size) - self.look.px(12))
        blit_centred(surface, tiles[ord(self._paint)], face.center)


def palette(pane: DraftPane, across: int, spare: Child, height: int) -> Widget:
    """Build the eleven paints in rows of this `height`. A twelfth place may hold a `spare` button."""
    places = [*(_Paint(pane, paint) for paint in PAINTS), spare or Space()][: 11 if across == 11 else 12]
    rows = (Row(*places[start : start + across], gap=4) for start in range(0, 11, across))
    return Column(*(Sized(row, height=height) for row in rows), gap=4)


class _Status(NamedTuple):
    icon: str
    title: str
    words: str
    ink: Ink
    buttons: Sequence[tuple[str, str, Press]] = ()  # Each button has a key, a label and an action.


def status_card(scene: Scene, pane: DraftPane, pick: Press, compare: Press | None, *, titled: bool) -> Widget:
    look, (icon, title, words, ink, actions) = scene.services.look, _status(scene, pane, pick, compare)
    buttons = [Button(label, act, key=key, size=look.size("caption"), grow=1) for key, label, act in actions]
    return Card(
        heading(look, icon, title, ink) if titled else None,
        Text(words, size=look.size("card"), room_for=[words], grow=1),
        Row(*buttons) if buttons else None,
        pad=look.gap,
        gap=look.gap - 4,
        edge=ink,
        grow=1,
    )


def _status(scene: Scene, pane: DraftPane, pick: Press, compare: Press | None) -> _Status:
    draft = pane.draft
    if pane.withheld:
        words = tr("This looks like your game under way, or today's Daily. Help comes once that has ended.")
        return _Status("time", tr("Not this board, yet"), words, "bad")
    if pane.asked:
        return _Status("reveal", tr("Your move"), asking_words(pane.asked), "accent")
    if draft.doubtful:
        words = tr("The framed squares were hard to read. If one is wrong, paint over it.")
        confirm = "confirm", tr("They are right"), partial(pane.change, replace(draft, doubtful=()))
        flip = [("compare", tr("Compare"), compare)] if compare else []
        return _Status("help", tr("Please check"), words, "info", [*flip, confirm])
    if pane.clash:
        undo = [("clash:undo", tr("Undo"), pane.undo)]
        return _Status("close", tr("This cannot be"), pane.clash.text, "bad", undo if pane.past else ())
    if draft.total is None:
        ways = [
            (key, figure_label(is_counter), partial(ask_figure, scene, pane, is_counter))
            for key, is_counter in (("total", False), ("counter", True))
        ]
        words = tr("Compare the board with your picture. Then give the mines, in either way.")
        return _Status("number", tr("One more thing"), words, "info", ways)
    if not draft.has_numbers:
        words = tr("Stuck in another Minesweeper? Bring a screenshot or paint it, and learn what to do.")
        ways_in = ("pick", tr("Open a picture"), pick), ("paste", tr("Paste"), scene.services.host.paste)
        return _Status("picture", tr("Bring your board"), words, "info", ways_in)
    if pane.odds_wanted:
        words = tr("This board has {mines}. Ticks are safe, and each figure is a mine's chance, in %.")
        return _Status(
            "odds", tr("Odds"), words.format(mines=total_in_words(draft.total, draft.flags)), "good"
        )
    words = tr("This board has {mines}. Ask for a hint.", mines=total_in_words(draft.total, draft.flags))
    return _Status("check", tr("Ready"), words, "good")


def hint_card(services: Services, pane: DraftPane, advice: Advice, telling: Telling) -> BeatCard:
    learn, move = partial(services.routes.go, LessonRoute(pattern=advice.pattern)), advice.move
    take = tr("OK") if not move else tr("Play it") if move.flagging else tr("Fill it in")
    return BeatCard(
        services,
        telling,
        pane.turn_beat,
        heading(services.look, "hint", tr("Hint")),
        "accent",
        name=name_of(advice.pattern) if advice.pattern else "",
        last=Action(take, pane.take_hint, "beat:next", "check"),
        extra=Action(tr("Learn this pattern"), learn, "hint:lesson", "lessons") if advice.pattern else None,
        close=Action(tr("Close"), pane.close_hint, "hint:close", "close"),
    )
