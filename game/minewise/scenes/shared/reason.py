"""An explanation, shown a page at a time with its marks on the board."""

from collections.abc import Sequence
from functools import partial

from minewise.base.i18n import tr
from minewise.scenes.shared.board_scene import BoardScene
from minewise.solver.explanation import Page
from minewise.ui.look import BODY, SMALL
from minewise.ui.theme import Ink
from minewise.ui.widgets import Button, Card, Centred, Column, Row, Space, Text, Widget
from minewise.ui.widgets.base import Child


def cramped(scene: BoardScene) -> bool:
    """Whether words must share a short window's height with the board."""
    services = scene.services
    return services.portrait and services.height < 720 * services.look.text_scale


def speech_card(
    scene: BoardScene, heading: Child, words: str | Page, *more: Child, edge: Ink | None
) -> Widget:
    """What the coach says. Where room is short, only the words are kept."""
    if cramped(scene):
        return Card(Text(words, size=SMALL + 1), pad=8, edge=edge)
    return Card(heading, Text(words), *more, edge=edge)


class Reason:
    def __init__(self, scene: BoardScene, pages: Sequence[Page]) -> None:
        self._scene, self._pages = scene, pages
        self.turn_to(0)

    def turn_to(self, number: int) -> None:
        self._number = number % len(self._pages)
        self._scene.show_page(self._pages[self._number])

    def turn(self) -> None:
        self.turn_to(self._number + 1)

    def card(self, heading: Child, edge: Ink) -> Widget:
        """Its buttons' keys are `reason:next` and `reason:back`."""
        page, count = self._pages[self._number], len(self._pages)
        if count == 1:
            return speech_card(self._scene, heading, page, edge=edge)
        last = self._number == count - 1
        label = tr("Why?") if self._number == 0 else tr("Once more") if last else tr("Go on")
        short = cramped(self._scene)
        onward = Button(
            label,
            self.turn,
            key="reason:next",
            icon="restart" if last else "next",
            shape="icon" if short else "beside",
            size=BODY - 2,
        )
        if short:
            return Card(
                Row(Text(page, size=SMALL + 1, grow=1), Column(onward, Space(), gap=0)), pad=8, edge=edge
            )
        back = Button(
            tr("Previous step"),
            partial(self.turn_to, self._number - 1),
            key="reason:back",
            icon="left",
            shape="icon",
            style="quiet",
            enabled=self._number > 0,
        )
        place = Text(f"{self._number + 1}/{count}", size=SMALL, ink="muted", align="centre", grow=1)
        # Above the words, so that the buttons stay put from page to page.
        return Card(heading, Row(Centred(back), place, onward), Text(page), edge=edge)
