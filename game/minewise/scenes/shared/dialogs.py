"""The dialogs that several scenes use."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import pygame

from minewise.base.i18n import tr
from minewise.scenes.shared.scene import Dialog, Scene
from minewise.ui.gui import DigitField
from minewise.ui.inputs import Key
from minewise.ui.look import HEADING, SMALL
from minewise.ui.theme import Style
from minewise.ui.widgets import Button, Centred, Column, Grid, Row, Text, Widget


def closing(scene: Scene, action: Callable[[], object]) -> Callable[[], None]:
    """Close the dialog, then act."""

    def act() -> None:
        scene.close_dialog()
        action()

    return act


@dataclass
class Message(Dialog):
    title: str
    text: str

    def build(self, scene: Scene) -> Widget:
        okay = Button(tr("OK"), scene.close_dialog, key="ok", style="primary")
        return Column(Text(self.title, size=HEADING, bold=True), Text(self.text), okay, gap=16)


@dataclass
class Confirm(Dialog):
    """Its buttons' keys are "yes" and "no". A dangerous one opens on "no"."""

    title: str
    text: str
    yes: str
    action: Callable[[], object]
    danger: bool = False

    def __post_init__(self) -> None:
        self.focus = "no" if self.danger else "yes"

    def build(self, scene: Scene) -> Widget:
        buttons = Grid(
            Button(tr("Cancel"), scene.close_dialog, key="no", style="quiet"),
            Button(
                self.yes, closing(scene, self.action), key="yes", style="danger" if self.danger else "primary"
            ),
            least=120,
        )
        return Column(Text(self.title, size=HEADING, bold=True), Text(self.text), buttons, gap=16)


@dataclass
class Item:
    key: str
    label: str
    action: Callable[[], object]
    icon: str = ""
    style: Style = "quiet"
    enabled: bool = True


@dataclass
class Actions(Dialog):
    """A menu. Choosing an item closes it."""

    title: str
    items: Sequence[Item | None]
    text: str = ""

    def __post_init__(self) -> None:
        self.width = 480
        self.focus = next((item.key for item in self.items if item), "")

    def build(self, scene: Scene) -> Widget:
        close = Button(
            tr("Close"), scene.close_dialog, key="close", icon="close", shape="icon", style="quiet"
        )
        buttons = [
            Button(
                item.label,
                closing(scene, item.action),
                key=item.key,
                icon=item.icon,
                style=item.style,
                enabled=item.enabled,
                size=15,
            )
            for item in self.items
            if item
        ]
        heading = Row(Text(self.title, size=HEADING, bold=True, grow=1), Centred(close))
        return Column(heading, Text(self.text) if self.text else None, Grid(*buttons, least=176), gap=12)


class _Field(Widget):
    key = "number"
    focusable = keeps_focus = True

    def __init__(self, digits: DigitField, accept: Callable[[], None]) -> None:
        self._digits, self._accept = digits, accept

    def height_for(self, width: int) -> int:
        return self.look.px(56)

    def place(self, rect: pygame.Rect) -> None:
        self.rect = rect
        self._digits.fit(self.look, rect.size)

    def spoken(self) -> str:
        return self._digits.text

    def on_key(self, key: Key) -> bool:
        if key.action == "enter":
            self._accept()
        return key.action == "enter"

    def draw(self, surface: pygame.Surface) -> None:
        surface.blit(self._digits.image(), self.rect, special_flags=pygame.BLEND_PREMULTIPLIED)


class AskNumber(Dialog):
    """A whole number, from the keyboard or from a keypad on the screen."""

    width = 360
    focus = "number"

    def __init__(
        self, title: str, value: int, low: int, high: int, action: Callable[[int], object], note: str = ""
    ) -> None:
        self._title, self._low, self._high, self._action, self._note = title, low, high, action, note
        self._digits = DigitField(str(value), len(str(high)))
        self._refused = False

    def build(self, scene: Scene) -> Widget:
        def pad(key: str, label: str = "", icon: str = "") -> Button:
            press = partial(self._type, scene, key)
            return Button(
                label or key,
                press,
                key=key,
                icon=icon,
                shape="icon" if icon else "beside",
                style="quiet",
                grow=1,
            )

        accept = partial(self._accept, scene)
        okay = Button(tr("OK"), accept, key="ok", style="primary", grow=1)
        close = Button(tr("Cancel"), scene.close_dialog, key="no", icon="close", shape="icon", style="quiet")
        note = self._range() if self._refused or not self._note else self._note
        return Column(
            Row(Text(self._title, size=HEADING, bold=True, grow=1), Centred(close)),
            _Field(self._digits, accept),
            Text(note, size=SMALL, ink="bad" if self._refused else "muted", bold=self._refused),
            *(Row(*map(pad, digits)) for digits in ("123", "456", "789")),
            Row(pad("backspace", tr("Delete"), "erase"), pad("0"), okay),
        )

    def on_key(self, scene: Scene, key: Key) -> bool:
        return self._type(scene, key.name)

    def on_paste(self, scene: Scene, text: str) -> bool:
        for character in filter(str.isdecimal, text[:100]):
            self._digits.type(character)
        scene.services.say(self._digits.text)
        scene.refresh()
        return True

    def closed(self) -> None:
        self._digits.close()

    def _range(self) -> str:
        return tr("From {low} to {high}.", low=self._low, high=self._high)

    def _type(self, scene: Scene, key: str) -> bool:
        if typed := self._digits.type(key):
            self._refused = False
            scene.services.say(self._digits.text)
        return typed

    def _accept(self, scene: Scene) -> None:
        text = self._digits.text
        if text and self._low <= int(text) <= self._high:
            scene.close_dialog()
            self._action(int(text))
        else:
            self._refused = True
            scene.services.say(self._range())
            scene.refresh()
