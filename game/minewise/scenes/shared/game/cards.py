"""A card: what the game has to say, and what can be done about it. Its frame follows the room that it has."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import pygame

from minewise.base.i18n import tr
from minewise.scenes.shared.game.cabinet import Plan
from minewise.scenes.shared.services import Services
from minewise.ui.look import Look
from minewise.ui.theme import Ink, Style
from minewise.ui.widgets import Button, Card, Centred, Column, Picture, Row, Scroll, Text, Widget
from minewise.ui.widgets.base import Child


class Remark(NamedTuple):
    words: Sequence[Child]
    actions: Sequence[Child] = ()
    heading: Child = None  # Left out where room is short.
    edge: Ink | None = None
    needs_modes: bool = False


class AtTop(Widget):
    """As tall as its child needs, within the room that it is given."""

    def __init__(self, child: Widget) -> None:
        self.children = [child]

    def place(self, rect: pygame.Rect) -> None:
        self.rect, child = rect, self.children[0]
        child.place(rect.move_to(h=min(rect.h, child.height_for(rect.w))))


def framed(remark: Remark, plan: Plan, look: Look) -> Widget:
    """The words scroll if they must. The buttons stay in view."""
    words = Scroll(Column(None if look.compact else remark.heading, *remark.words, gap=4), key="coach")
    actions = [action for action in remark.actions if action]
    if not actions:
        return Card(words, pad=look.gap, edge=remark.edge, grow=1)
    if plan.shape == "strip" or (plan.shape == "band" and (plan.one_row or remark.needs_modes)):
        beside = Row(words, Centred(Row(*actions)), gap=look.gap, grow=1)
        return Card(beside, pad=8 if look.compact else 12, edge=remark.edge, grow=1)
    if plan.shape == "side" and len(actions) > 2:
        return Card(
            words, Row(actions[0]), Row(*actions[1:], align="right"), pad=12, edge=remark.edge, grow=1
        )
    return Card(
        words, Row(*actions), pad=look.margin if plan.shape == "gutter" else 8, edge=remark.edge, grow=1
    )


def heading(look: Look, icon: str, words: str, beside: str = "", ink: Ink = "accent") -> Widget:
    count = Text(beside, size=look.size("caption"), ink="muted") if beside else None
    title = Text(words, size=look.size("bar"), bold=True, ink=ink, grow=1)
    return Row(Picture(f"icons/{icon}", 20, ink=ink), title, count)


def word_button(
    look: Look, label: str, action: Callable[[], object], key: str, style: Style = "primary"
) -> Button:
    return Button(label, action, key=key, style=style, size=look.size("button"), grow=1)


def icon_button(label: str, action: Callable[[], object], key: str, icon: str) -> Button:
    return Button(label, action, key=key, icon=icon, shape="icon", style="quiet")


def how_to_play(services: Services, device: str) -> str:
    if device == "keyboard":
        flag, chord = services.key_name("flag"), services.key_name("chord")
        tips = [tr("Enter reveals"), tr("{key} flags", key=flag), tr("{key} chords", key=chord)]
    elif device == "touch":
        tips = [tr("Tap to reveal"), tr("Hold to flag")]
    else:
        tips = [tr("Click to reveal"), tr("Right-click to flag")]
    return " · ".join(tip.replace(" ", "\N{NO-BREAK SPACE}") for tip in tips)
