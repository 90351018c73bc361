"""Rebinding keys."""

from collections.abc import Callable
from functools import partial

from minewise.base.i18n import later, tr
from minewise.scenes.shared.scene import Dialog, Scene
from minewise.storage.settings import DEFAULT_KEYS, FIXED_KEYS, rebound
from minewise.ui.inputs import Key
from minewise.ui.look import HEADING, SMALL
from minewise.ui.widgets import Button, Card, Column, Grid, Text, Widget

_ACTIONS = {
    "reveal": later("Reveal"),
    "flag": later("Flag"),
    "chord": later("Chord"),
    "up": later("Up"),
    "left": later("Left"),
    "down": later("Down"),
    "right": later("Right"),
    "hint": later("Hint"),
    "odds": later("Odds"),
    "pencil": later("What if"),
    "undo": later("Undo"),
    "redo": later("Redo"),
    "pause": later("Pause"),
    "new": later("New board"),
    "restart": later("Restart"),
    "sweep": later("Open the rest"),
    "timer": later("Time or moves"),
    "peek": later("Peek"),
    "neighbours": later("Read the neighbours"),
    "status": later("Read the screen"),
    "next_number": later("Next number"),
    "zoom_in": later("Zoom in"),
    "zoom_out": later("Zoom out"),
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
        if key.name in ("", *FIXED_KEYS) or key.ctrl:
            return False
        stage = scene.stage
        stage.change(keys=rebound(stage.settings.keys, self._action, key.name))
        scene.close_dialog()
        stage.say(f"{tr(_ACTIONS[self._action])}: {stage.key_name(self._action)}")
        return True


def keys_card(scene: Scene) -> Widget:
    stage = scene.stage

    def ask(action: str) -> Callable[[], None]:
        return lambda: scene.open_dialog(_AskKey(action))

    buttons = (
        Button(stage.key_name(action), ask(action), key=f"key:{action}", detail=tr(label), style="quiet")
        for action, label in _ACTIONS.items()
    )
    reset = partial(stage.change, keys=dict(DEFAULT_KEYS))
    return Card(
        Text(tr("The arrows, Enter, Tab and Esc always work."), size=SMALL, ink="muted"),
        Grid(*buttons, least=128, fill=False),
        Button(
            tr("Use the usual keys"), reset, key="keys:reset", enabled=stage.settings.keys != DEFAULT_KEYS
        ),
        gap=12,
    )
