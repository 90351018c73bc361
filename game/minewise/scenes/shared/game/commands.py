"""All that a player can ask of a game, as buttons and as a menu. A hidden command keeps its key."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from minewise.base.i18n import tr
from minewise.scenes.shared.board.plan import BUTTONS, Plan
from minewise.scenes.shared.dialogs import Actions, Item
from minewise.scenes.shared.scene import Scene
from minewise.scenes.shared.services import Services
from minewise.solver.explanation import Span
from minewise.ui.inputs import Key
from minewise.ui.text import widest_word
from minewise.ui.widgets import Button, Column, Row, Widget

_CAPTION = 12
# Review takes Pause's place at an ending.
_ON_SCREEN = ("back", "pause", "review", "undo", "hint", "more")
_STACKED = ("undo", "hint"), ("back", "pause", "review", "more")
_IN_MORE = (
    *("take-up", "new", "restart", "figures", "odds", "pencil", "redo"),
    *("number", "share", "fit", "turn", "options", "help"),
)


class Command(NamedTuple):
    label: str
    action: Callable[[], object]
    icon: str = ""  # The default is the icon that has the command's name.
    enabled: bool = True
    shown: bool = True


Commands = Mapping[str, Command]  # A command's name is that of its key binding and of its button.


class Paused(Actions):
    def on_key(self, scene: Scene, key: Key) -> bool:
        if key.action == "pause":
            scene.close_dialog()
        return key.action == "pause"


def buttons(services: Services, commands: Commands, plan: Plan) -> Widget:
    """Build the game's buttons, which become bare icons if any caption would not fit."""
    look, row = services.look, plan.board[0] if plan.squeezed else BUTTONS
    captions = tuple(Span(f"{commands[name].label} ") for name in _ON_SCREEN)
    worded = plan.worded or widest_word(captions, look.text_px(_CAPTION), True) <= look.px(
        (row + 8) // 5 - 16
    )
    made = {}
    for name in _ON_SCREEN:
        label, action, icon, enabled, shown = commands[name]
        button = Button(
            label,
            action,
            key=name,
            icon=icon or name,
            shape="above" if worded else "icon",
            style="plain" if name == "hint" else "quiet",
            enabled=enabled,
            grow=1,
        )
        if not plan.worded and worded:
            button.icon_size, button.label_size, button.padding = 20, _CAPTION, 0
        if (keyed := services.with_key(label, name)) != label:
            button.tip = keyed
        if shown:
            made[name] = button
    if plan.upright_side:
        return Column(*(Row(*map(made.get, names)) for names in _STACKED if made.keys() & names))
    return Row(*made.values())


def items(services: Services, commands: Commands, names: tuple[str, ...]) -> list[Item]:
    named = ((name, commands[name]) for name in names)
    return [
        Item(name, services.with_key(label, name), action, icon or name, enabled=enabled)
        for name, (label, action, icon, enabled, shown) in named
        if shown
    ]


def pause_menu(services: Services, commands: Commands) -> Actions:
    resume = Item("resume", tr("Resume"), lambda: None, "play", "primary")
    leave = Item("leave", tr("Leave"), commands["back"].action, "home")
    return Paused(tr("Paused"), [resume, *items(services, commands, ("options", "help")), leave])


def more_menu(services: Services, commands: Commands, title: str) -> Actions:
    return Actions(title, items(services, commands, _IN_MORE))
