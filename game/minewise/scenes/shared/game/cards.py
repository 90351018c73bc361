"""The cards on which a game speaks and offers actions, framed to suit the room that they have."""

from collections.abc import Sequence
from typing import NamedTuple

import pygame

from minewise.scenes.shared.board.beat_card import BeatCard
from minewise.scenes.shared.board.plan import Plan
from minewise.scenes.shared.board.reason import Action as Action
from minewise.ui.look import Look
from minewise.ui.theme import Ink
from minewise.ui.widgets import Button, Card, Centred, Column, Picture, Row, Scroll, Text, Widget
from minewise.ui.widgets.base import Child

_NEXT = 280


class Remark(NamedTuple):
    words: Sequence[Child]
    actions: Sequence[Action] = ()  # The likeliest action comes first.
    heading: Child = None  # The heading is left out where room is short.
    edge: Ink | None = None
    needs_modes: bool = False
    onward: Child = None  # An ending puts its Next button here.
    leads: bool = True  # The first action is the yellow button.
    beats: BeatCard | None = None  # A beat card replaces the whole card, and leaves the mode bar in place.


class Slot(Widget):
    """The room that is kept for a card. Without `fill`, the card is only as tall as it needs to be."""

    key, grow = "slot", 1

    def __init__(self, child: Widget, *, fill: bool) -> None:
        self.children, self._fill = [child], fill

    def height_for(self, width: int) -> int:
        return self.children[0].height_for(width)

    def place(self, rect: pygame.Rect) -> None:
        self.rect, child = rect, self.children[0]
        child.place(rect if self._fill else rect.move_to(h=min(rect.h, child.height_for(rect.w))))


class _CardButton(Button):
    padding = 0  # A label of two lines must fit in the mode bar's row.


class _Beside(Widget):
    """Words beside a control, which takes more than its `width` if it needs that to show whole."""

    grow = 1

    def __init__(self, words: Widget, control: Widget, width: int) -> None:
        self.children = [Scroll(words, key="coach"), Scroll(Centred(control, width=1000), key="beside")]
        self._words, self._control, self._width = words, control, width

    def height_for(self, width: int) -> int:
        side = self.look.px(self._width)
        return max(self._control.height_for(side), self._words.height_for(width - side - self.look.px(8)))

    def place(self, rect: pygame.Rect) -> None:
        self.rect, px = rect, self.look.px
        widths = range(px(self._width), rect.w * 2 // 3, px(16))
        side = next((width for width in widths if self._control.height_for(width) <= rect.h), px(self._width))
        self.children[0].place(rect.move_to(w=rect.w - side - px(8)))
        self.children[1].place(rect.move_to(w=side, right=rect.right))


def framed(remark: Remark, plan: Plan, look: Look) -> tuple[Widget, Child]:
    """Return the card, and any buttons that go in the mode bar's place. The words scroll if they must."""
    if remark.beats:
        return Slot(remark.beats.build(short=not plan.tall), fill=plan.wide_card), None
    onward, actions, pad = remark.onward, remark.actions, 16 if plan.shape == "gutter" else look.gap
    words = Column(None if look.compact else remark.heading, *remark.words, gap=4)

    def card(*children: Child, pad: int = pad) -> Widget:
        return Card(*children, pad=pad, edge=remark.edge, grow=1)

    if plan.wide_card and not remark.needs_modes:
        said = _Beside(words, onward, look.grown(_NEXT)) if onward else Scroll(words, key="coach")
        return card(said), _buttons(
            actions, look, 3 if look.text_scale <= 1.25 else 1, leads=remark.leads
        ) if actions else None
    if plan.tall:
        rows = [actions] if remark.needs_modes else [[action] for action in actions]
        bars = [_buttons(row, look, 1, leads=remark.leads and row is rows[0]) for row in rows if row]
        if onward:
            return Scroll(Column(Card(words, *bars, pad=pad, edge=remark.edge), onward), key="coach"), None
        return card(Scroll(words, key="coach"), *bars), None
    if remark.needs_modes:
        return card(_Beside(words, _buttons(actions, look, 0), 56 * len(actions) - 8)), None
    if look.text_scale > 1.25 and len(actions) > 3:  # So many large buttons would leave the words no room.
        rows = [[action._replace(minor=False)] for action in actions]
        bars = [_buttons(row, look, 1, leads=remark.leads and row is rows[0]) for row in rows]
        return card(Scroll(Column(words, *bars, onward), key="coach")), None
    bar = _buttons(actions, look, 4, leads=remark.leads) if actions else None
    return card(Scroll(Column(words, onward), key="coach"), bar), None


def _buttons(actions: Sequence[Action], look: Look, worded: int, *, leads: bool = True) -> Widget:
    """Build a row of buttons. The first few that are not minor have words, and the others are icons."""
    spelt = [action for action in actions if not action.minor][:worded]
    buttons = (
        _CardButton(
            action.label,
            action.press,
            key=action.key,
            icon="" if action in spelt else action.icon,
            shape="beside" if action in spelt else "icon",
            style="primary" if leads and spelt and action is actions[0] else "quiet",
            enabled=action.enabled,
            size=look.size("button"),
            grow=8 + len(action.label) if action in spelt else int(not spelt),
        )
        for action in actions
    )
    return Row(*buttons)


def heading(look: Look, icon: str, words: str, ink: Ink = "accent") -> Widget:
    title = Text(words, size=look.size("bar"), bold=True, ink=ink, grow=1)
    return Row(Picture(f"icons/{icon}", 20, ink=ink), title)
