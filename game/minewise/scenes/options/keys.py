"""Rebinding keys."""

from collections.abc import Callable
from functools import partial

from minewise.base.i18n import tr, translatable
from minewise.scenes.shared.scene import Dialog, OpenDialog, Scene
from minewise.scenes.shared.services import Services
from minewise.storage.settings import DEFAULT_KEYS, FIXED_KEYS, rebound
from minewise.ui.inputs import Key
from minewise.ui.keyboard import SPEECH_KEY
from minewise.ui.look import HEADING, SMALL
from minewise.ui.widgets import Button, Card, Column, GridBox, Text, Widget

_ACTIONS = {
    "reveal": translatable("Reveal"),
    "flag": translatable("Flag"),
    "chord": translatable("Chord"),
    "up": translatable("Up"),
    "left": translatable("Left"),
    "down": translatable("Down"),
    "right": translatable("Right"),
    "hint": translatable("Hint"),
    "odds": translatable("Odds"),
    "pencil": translatable("What if"),
    "undo": translatable("Undo"),
    "redo": translatable("Redo"),
    "pause": translatable("Pause"),
    "new": translatable("New board"),
    "restart": translatable("Restart"),
    "level_1": translatable("Beginner"),
    "level_2": translatable("Intermediate"),
    "level_3": translatable("Expert"),
    "sweep": translatable("Reveal the rest"),
    "timer": translatable("Time or moves"),
    "peek": translatable("Peek"),
    "neighbours": translatable("Read the neighbours"),
    "status": translatable("Read the screen"),
    "next_number": translatable("Next number"),
    "zoom_in": translatable("Zoom in"),
    "zoom_out": translatable("Zoom out"),
}


class _AskKey(Dialog):
    def __init__(self, action: str) -> None:
        self._action = action

    def build(self, scene: Scene) -> Widget:
        return Column(
            Text(tr(_ACTIONS[self._action]), size=HEADING, bold=True),
            Text(tr("Press its new key. If another action has that key, the two swap.")),
            Button(tr("Cancel"), scene.close_dialog, key="no", style="quiet"),
            gap=16,
        )

    def on_key(self, scene: Scene, key: Key) -> bool:
        if key.name in ("", SPEECH_KEY, *FIXED_KEYS) or key.ctrl:
            return False
        services = scene.services
        services.change(keys=rebound(services.inputs.keyboard.keys, self._action, key.name))
        scene.close_dialog()
        services.say(f"{tr(_ACTIONS[self._action])}: {services.key_name(self._action)}")
        return True


def keys_card(services: Services, open_dialog: OpenDialog) -> Widget:
    def ask(action: str) -> Callable[[], object]:
        return lambda: open_dialog(_AskKey(action))

    buttons = (
        Button(services.key_name(action), ask(action), key=f"key:{action}", detail=tr(label), style="quiet")
        for action, label in _ACTIONS.items()
    )
    reset = partial(services.change, keys=dict(DEFAULT_KEYS))
    return Card(
        Text(tr("The arrows, Enter, Tab and Esc always work."), size=SMALL, ink="muted"),
        GridBox(*buttons, least=128, fill=False),
        Button(
            tr("Use the usual keys"), reset, key="keys:reset", enabled=services.settings.keys != DEFAULT_KEYS
        ),
        gap=12,
    )
