"""Where the player's input goes: to a key that works everywhere, a notice, or the top scene."""

from pathlib import Path

import pygame

from minewise.base.i18n import tr
from minewise.painter import unsaved_tab
from minewise.scenes.shared.routes import HelpRoute, OpeningRoute
from minewise.scenes.shared.services import Services
from minewise.stack import SceneStack
from minewise.ui.double_click import DoubleClickGuard
from minewise.ui.host import PICTURE
from minewise.ui.inputs import Input, Key, Pointer, Thumb
from minewise.ui.keyboard import SPEECH_KEY


class Dispatcher:
    def __init__(self, services: Services, scenes: SceneStack) -> None:
        self._services, self._scenes, self._host = services, scenes, services.host
        self.double_clicks = DoubleClickGuard(
            services.clock, lambda: scenes.top.top_form, lambda: services.notices.rect
        )
        self.acted = False  # Every key and press sets this.

    def read(self, event: pygame.Event) -> None:
        services, scene = self._services, self._scenes.top
        if event.type == pygame.TEXTINPUT:
            scene.top_form.on_text(event.text)
        elif event.type == pygame.DROPFILE and (chosen := self._host.awaiting_file):
            self._host.awaiting_file = None
            chosen(Path(event.file))
            scene.refresh()
        elif event.type == pygame.DROPFILE:
            self._open(OpeningRoute(file=Path(event.file)))
        elif event.type == PICTURE and not (scene.dialog and scene.dialog.on_paste(scene, "")):
            self._host.awaiting_file = None
            self._open(OpeningRoute(picture=event.load))
        elif event.type == pygame.DROPTEXT:
            if not (scene.dialog and scene.dialog.on_paste(scene, event.text)):
                self._open(OpeningRoute(text=event.text))
        elif services.visible and (
            read := services.inputs.read(
                event, services.pixels, self._host.pointer_scale, services.look.scale
            )
        ):
            self.deliver(read)

    def deliver(self, event: Input | Thumb) -> None:
        services, scene = self._services, self._scenes.top
        if isinstance(event, Thumb):
            scene.top_form.cancel()
            return
        if self.double_clicks.catches(event, services.look.scale):
            return
        key_down = isinstance(event, Key) and event.down
        pointer_down = isinstance(event, Pointer) and event.phase == "down"
        self.acted |= key_down or (isinstance(event, Pointer) and event.phase != "move")
        if key_down or pointer_down:
            self._host.awaiting_file = None  # The browser's picker has been closed.
        if isinstance(event, Key) and key_down and self._works_everywhere(event):
            return
        if isinstance(event, Pointer) and event.crowded:
            scene.top_form.on_pointer(event)  # A second finger dismisses no notice, and closes no dialog.
        elif isinstance(event, Pointer) and pointer_down and services.notices.rect.collidepoint(event.pos):
            services.notices.dismiss()
        elif isinstance(event, Pointer) and pointer_down and unsaved_tab(services).collidepoint(event.pos):
            services.notice(services.unsaved)
        else:
            scene.handle(event)

    def _works_everywhere(self, key: Key) -> bool:
        """Handle a key that works on every screen, and return whether this was one."""
        services, scenes = self._services, self._scenes
        if key.name == "f11":
            self._host.toggle_fullscreen()
        elif key.name == SPEECH_KEY and not (key.action or self._host.has_own_speech):
            services.change(speech=not services.settings.speech)
            services.notice(tr("Speech is on.") if services.settings.speech else tr("Speech is off."))
            scenes.top.read_out()
        elif key.name == "f1" and not isinstance(scenes.opened[-1].route, HelpRoute):
            scenes.go(HelpRoute())
        elif key.ctrl and key.name == "v":
            self._host.paste()
        else:
            return False
        return True

    def _open(self, route: OpeningRoute) -> None:
        again = isinstance(self._scenes.opened[-1].route, OpeningRoute)
        (self._scenes.swap if again else self._scenes.go)(route)
