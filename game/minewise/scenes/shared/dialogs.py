"""The dialogs that several scenes use."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from minewise.base.i18n import tr
from minewise.scenes.shared.scene import Dialog, Scene
from minewise.ui.look import HEADING, Look
from minewise.ui.theme import Style
from minewise.ui.widgets import Button, Card, Centred, Column, GridBox, Picture, Scroll, Sized, Text, Widget
from minewise.ui.widgets.base import Child
from minewise.ui.widgets.rows import closable_heading


def closing(scene: Scene, action: Callable[[], object]) -> Callable[[], None]:
    """Wrap an action so that it closes the dialog first."""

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
    """A question with buttons keyed "yes" and "no". A dangerous question opens with the focus on "no"."""

    title: str
    text: str
    yes: str
    action: Callable[[], object]
    danger: bool = False

    def __post_init__(self) -> None:
        self.focus = "no" if self.danger else "yes"

    def build(self, scene: Scene) -> Widget:
        buttons = GridBox(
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
        heading = closable_heading(self.title, scene.close_dialog, "close")
        return Column(heading, Text(self.text) if self.text else None, GridBox(*buttons, least=176), gap=12)


def face_page(look: Look, face: str, heading: str, *below: Child, width: int = 480) -> Widget:
    """A whole screen that says how the opening of a file is going."""
    title = Text(heading, size=HEADING, bold=True, align="centre")
    card = Card(Picture(f"faces/{face}", 64), title, *below, gap=16)
    return Sized(Scroll(Centred(card, width=width)), pad=look.margin)
