"""What the coach says, as cards."""

from collections.abc import Callable
from functools import partial

from minewise.base.i18n import tr
from minewise.scenes.shared.board.layout import cramped
from minewise.scenes.shared.services import Services
from minewise.session.aids import Pager
from minewise.solver.explanation import Page
from minewise.ui.look import BODY, SMALL
from minewise.ui.theme import Ink
from minewise.ui.widgets import Button, Card, Centred, Column, Row, Space, Text, Widget
from minewise.ui.widgets.base import Child


def speech_card(
    services: Services, heading: Child, words: str | Page, *more: Child, edge: Ink | None
) -> Widget:
    """Where room is short, only the words are kept."""
    if cramped(services):
        return Card(Text(words, size=SMALL + 1), pad=8, edge=edge)
    return Card(heading, Text(words), *more, edge=edge)


def pager_card(
    services: Services, pager: Pager, turn: Callable[[int], object], heading: Child, edge: Ink
) -> Widget:
    """Its buttons' keys are `reason:next` and `reason:back`."""
    page, count, short = pager.page, len(pager.pages), cramped(services)
    if count == 1:
        return speech_card(services, heading, page, edge=edge)
    onward = Button(
        tr("Why?") if pager.place == 0 else tr("Once more") if pager.last else tr("Go on"),
        partial(turn, 1),
        key="reason:next",
        icon="restart" if pager.last else "next",
        shape="icon" if short else "beside",
        size=BODY - 2,
    )
    if short:
        return Card(Row(Text(page, size=SMALL + 1, grow=1), Column(onward, Space(), gap=0)), pad=8, edge=edge)
    back = Button(
        tr("Previous step"),
        partial(turn, -1),
        key="reason:back",
        icon="left",
        shape="icon",
        style="quiet",
        enabled=pager.place > 0,
    )
    place = Text(f"{pager.place + 1}/{count}", size=SMALL, ink="muted", align="centre", grow=1)
    # Above the words, so that the buttons stay put from page to page.
    return Card(heading, Row(Centred(back), place, onward), Text(page), edge=edge)
