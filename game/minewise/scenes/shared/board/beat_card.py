"""The one card that tells a reason: a beat's words, dots for how far there is to go, and the way on."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import pygame

from minewise.base.i18n import tr
from minewise.scenes.shared.board.layout import cramped
from minewise.scenes.shared.board.reason import Action, speech_card
from minewise.scenes.shared.services import Services
from minewise.session.aids import Telling
from minewise.ui import text
from minewise.ui.look import CONTROL
from minewise.ui.sprites import rounded_box
from minewise.ui.theme import Ink, Style
from minewise.ui.widgets import Button, Card, Column, Row, Sized, Space, Text, Widget
from minewise.ui.widgets.base import Child

_DOT, _MOST_DOTS_WIDTH = 10, 150
_WORDED_CONTROLS = 192


class Dots(Widget):
    """A dot for each beat, filled as far as this one, and then the `name` of what has been told."""

    def __init__(self, place: int, count: int, name: str) -> None:
        self._place, self._count, self._name = place, count, name

    def spoken(self) -> str:
        return f"{tr('{number} of {total}', number=self._place + 1, total=self._count)}. {self._name}".strip()

    def height_for(self, width: int) -> int:
        return text.line_height(self._size)

    def draw(self, surface: pygame.Surface) -> None:
        theme, px, rect = self.look.theme, self.look.px, self.rect
        step = min(px(_DOT + 6), min(px(_MOST_DOTS_WIDTH), rect.w * 2 // 5) / self._count)
        side = max(2, min(px(_DOT), round(step * 0.8)))
        for place in range(self._count if self._count > 1 else 0):
            dot = pygame.Rect(rect.x + round(place * step), rect.centery - side // 2, side, side)
            told = place <= self._place
            rounded_box(
                surface, theme.accent if told else theme.muted, dot, side, 0 if told else max(1, side // 6)
            )
        room = rect.w - round(self._count * step) - px(4)
        wanted = text.label(self._name, self._size, theme.accent, True).get_width()
        name = text.label(
            self._name, min(self._size, self._size * room // max(wanted, 1)), theme.accent, True
        )
        surface.blit(name, name.get_rect(midleft=(rect.right - room, rect.centery)))

    @property
    def _size(self) -> int:
        return self.look.text_px(self.look.size("caption"))


@dataclass(frozen=True)
class BeatCard:
    """A card that keeps one size at every beat, so that `beat:next` and `beat:back` never move."""

    services: Services
    telling: Telling
    turn: Callable[[int], object]  # The card calls this with 1 to go on, or -1 to go back.
    heading: Child
    edge: Ink
    name: str = ""  # The pattern's name is shown at the last beat, once the reason has been understood.
    note: str = ""  # The note stands beside the dots until there is a name to show.
    onward: Action | None = None  # This action takes the place of Go on.
    last: Action | None = None  # The last beat leads to this action, or else back to the first beat.
    extra: Action | None = None  # This extra action is offered at the last beat.
    close: Action | None = None

    def build(self, *, short: bool | None = None) -> Widget:
        """A `short` card has no heading, and its buttons beside its words. The words shrink if they must."""
        services, telling, look = self.services, self.telling, self.services.look
        if len(telling.beats) == 1 and not (self.last or self.close):
            return speech_card(services, self.heading, telling.beat, edge=self.edge)
        words = Text(
            telling.beat, size=look.size("card") + (1 if look.compact else 3), room_for=telling.beats, grow=1
        )
        dots = Dots(telling.place, len(telling.beats), (telling.last and self.name) or self.note)
        if cramped(services) if short is None else short:
            icons = look.compact or look.text_scale > 1.25
            said = Sized(Column(words, dots, gap=0), pad=4, grow=1)
            row = Row(Space(4), said, self._block(icons), gap=0, grow=1)
            return Card(row, pad=4 if look.compact or services.portrait else 8, edge=self.edge, grow=1)
        top = Row(Sized(self.heading or Space(), grow=1), self.close and self._button(self.close, icon=True))
        card = Card(top, words, dots, self._turning(icons=False), pad=look.gap + 4, edge=self.edge, grow=1)
        extra = self._button(self.extra if telling.last else None, icon=False)
        return Column(card, self.extra and Sized(extra, height=look.grown(CONTROL)), grow=1)

    def _block(self, icons: bool) -> Widget:
        """The buttons, in two rows."""
        extra = self._button(self.extra if self.telling.last else None, icon=True)
        first = Row(extra, Space(), self._button(self.close, icon=True), gap=0)
        rows = Column(first if self.close or self.extra else None, Space(), self._turning(icons), gap=0)
        return Sized(rows, width=2 * CONTROL + 4 if icons else _WORDED_CONTROLS)

    def _turning(self, icons: bool) -> Widget:
        telling, forward = self.telling, partial(self.turn, 1)
        back = Action(
            tr("Previous step"), partial(self.turn, -1), "beat:back", "left", enabled=telling.place > 0
        )
        onward = self.onward or Action(tr("Go on"), forward, "beat:next", "right")
        if telling.last:
            onward = self.last or Action(tr("Once more"), forward, "beat:next", "restart")
        before = self._button(back if len(telling.beats) > 1 else None, icon=True)
        return Row(before, self._button(onward, icon=icons, style="primary"), gap=4)

    def _button(self, action: Action | None, *, icon: bool, style: Style = "quiet") -> Widget:
        if action is None:
            return Space(CONTROL)
        return Button(
            action.label,
            action.press,
            key=action.key,
            icon=action.icon,
            shape="icon" if icon else "beside",
            style=style,
            enabled=action.enabled,
            size=self.services.look.size("button"),
            grow=int(not icon and style == "primary"),
        )
