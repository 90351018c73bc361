"""A screen of the game."""

from collections.abc import Callable
from typing import TypeVar

import pygame

from minewise.base.i18n import tr
from minewise.base.jobs import Job
from minewise.scenes.shared.services import Services
from minewise.scenes.shared.tasks import Failed, Task
from minewise.ui.backdrop import backdrop
from minewise.ui.form import Form
from minewise.ui.inputs import Input, Key, Pointer, Wheel
from minewise.ui.notes import NoticePlace, room_in
from minewise.ui.widgets import Button, Card, Centred, Column, Row, Scroll, Sized, Text, Widget
from minewise.ui.widgets.base import Child

T = TypeVar("T")


class Dialog:
    """A card over a scene, which takes all input until it is closed."""

    width = 400
    focus = ""  # The dialog opens with the focus on the control that has this key.

    def build(self, scene: "Scene") -> Widget:
        raise NotImplementedError

    def framed(self, scene: "Scene") -> Widget:
        """Lay the dialog out over the whole window."""
        card = Card(Scroll(self.build(scene), key="dialog"), pad=scene.margin + 8)
        return Sized(Centred(card, width=self.width), pad=8)

    def intercept(self, scene: "Scene", event: Input) -> bool:
        """Return True to keep an input from the dialog's widgets and from the scene."""
        return False

    def on_key(self, scene: "Scene", key: Key) -> bool:
        return False

    def on_paste(self, scene: "Scene", text: str) -> bool:
        return False

    def closed(self) -> None:
        pass


OpenDialog = Callable[[Dialog], object]


class Scene:
    def __init__(self, services: Services) -> None:
        self.services = services
        self.form = self._new_form()
        self.dialog: Dialog | None = None
        self.dialog_form = self._new_form()
        self.stale: list[pygame.Rect] = []  # These parts of the backdrop have changed.
        self._built_for: object = None
        self._focus_wanted = ""
        self._pressed_beside: Dialog | None = None
        self._unread = True
        self._returned = False  # A dialog has just closed, so the focus is to be said.

    # A subclass overrides the methods below.

    def title(self) -> str:
        """The scene's name, for the window's title bar."""
        return ""

    def build(self) -> Widget:
        """Build the widgets for the scene as it now stands."""
        raise NotImplementedError

    def update(self, seconds: float) -> None:
        """Advance the scene by one fixed step of time."""

    def on_key(self, key: Key) -> bool:
        """Handle a key press that the focused widget did not use, and return whether it was used."""
        return False

    def on_key_up(self, key: Key) -> None:
        pass

    def back(self) -> None:
        """Called when the player presses Esc or the back button."""
        self.services.routes.back()

    def resume(self) -> None:
        """Called when the scene is opened or returned to, or the window is shown again."""

    def pause(self) -> None:
        """Called when the scene is covered or about to be left, or the window is hidden."""

    def after_absence(self) -> None:
        """Called when the player is back from an absence. A scene whose clock is running pauses."""

    def interrupt(self) -> None:
        """Called when the window loses the focus, since no release will come for what is held down."""
        self.top_form.cancel()

    def draw_backdrop(self, surface: pygame.Surface) -> None:
        surface.blit(backdrop(self.services.look, surface.get_size()), (0, 0))

    def notice_place(self) -> NoticePlace:
        """Keep notices off the status bar, and off the board too where the coach has a column."""
        coach, board, face = map(self.form.find, ("coach", "board", "face"))
        if coach and board and coach.rect.left >= board.rect.right:
            return NoticePlace(coach.rect, low=True)
        room = room_in(pygame.Rect((0, 0), self.services.pixels), self.services.look)
        return NoticePlace(room.clip(room.move(0, face.rect.bottom)) if face else room)

    # A subclass may call the methods below.

    def refresh(self, focus: str = "") -> None:
        """Rebuild the widgets before the next input or frame. A press on a button does this by itself."""
        self._built_for = None
        self._focus_wanted = focus or self._focus_wanted

    def read_out(self) -> None:
        """Say the whole screen, once it is built."""
        self._unread = True
        self.refresh()

    def start(
        self,
        job: Job[T],
        done: Callable[[T], object] | None = None,
        failed: Failed | None = None,
        expected: tuple[type[Exception], ...] = (),
    ) -> Task:
        """Run a job between frames, until the scene is left. `failed` gets any of the `expected` errors."""
        return self.services.tasks.start(job, done, failed, expected, self)

    def open_dialog(self, dialog: Dialog) -> None:
        self.close_dialog()
        self.form.cancel()
        self.dialog, self.dialog_form = dialog, self._new_form()
        self._focus_wanted = dialog.focus
        self.read_out()

    def close_dialog(self) -> None:
        if dialog := self.dialog:
            self.dialog, self._returned = None, True
            self.refresh()
            dialog.closed()

    @property
    def margin(self) -> int:
        return self.services.look.margin

    def back_button(self) -> Button:
        button = Button(tr("Back"), self.back, key="back", icon="back", shape="icon", style="quiet")
        button.tip = ""  # The back button often has the focus, and its arrow says enough.
        return button

    def header(self, title: str, *beside: Child) -> Widget:
        words = Text(title, size=self.services.look.size("title"), bold=True, grow=1)
        return Row(Centred(self.back_button()), words, *(Centred(child) for child in beside if child), gap=12)

    def page(self, header: Widget, body: Widget, footer: Child = None, *, width: int = 960) -> Widget:
        """Lay out a header and footer that stay put, and a body that scrolls."""
        column = Column(header, Scroll(body, key="page"), footer, gap=max(self.margin, 12))
        return Sized(Centred(column, width=width, stretch=True), pad=self.margin)

    # The app calls the methods below.

    @property
    def top_form(self) -> Form:
        return self.dialog_form if self.dialog else self.form

    def lay_out(self) -> None:
        services = self.services
        self.top_form.show_focus(services.device == "keyboard" or not services.inputs.pointed)
        wanted = services.pixels, services.host.density, services.settings, services.inputs.touched
        if self._built_for == wanted:
            return
        self._built_for, look, window = wanted, services.look, pygame.Rect((0, 0), services.pixels)
        self.form.fill(self.build(), look, window)
        if self.dialog:
            self.form.show_focus(False)
            self.dialog_form.fill(self.dialog.framed(self), look, window)
        form = self.top_form if self.top_form.find(self._focus_wanted) else self.form
        form.move_focus(self._focus_wanted, quietly=True)
        if self._unread:
            services.say(self.top_form.read_out())
        elif self._returned and self.form.focus and not services.unsaid:
            services.say(self.form.focus.spoken())
        self._focus_wanted, self._unread, self._returned = "", False, False

    def handle(self, event: Input) -> None:
        form = self.top_form
        if self.dialog and self.dialog.intercept(self, event):
            return
        if isinstance(event, Wheel):
            form.on_wheel(event)
        elif isinstance(event, Key):
            self._key(event, form)
        elif self.dialog and self._dismisses_dialog(event):
            self.close_dialog()
        else:
            form.on_pointer(event)

    def _key(self, key: Key, form: Form) -> None:
        if not key.down:
            self.on_key_up(key)
            return
        if self.dialog and self.dialog.on_key(self, key):
            self.refresh()
        elif key.action == "back":
            (self.close_dialog if self.dialog else self.back)()
        elif (form.focus and form.focus.on_key(key)) or (not self.dialog and self.on_key(key)):
            pass
        elif key.action == "status":
            self.services.say(form.read_out())
        else:
            form.on_key(key)

    def _dismisses_dialog(self, pointer: Pointer) -> bool:
        """Whether a click or tap closes the dialog, which it does if it both begins and ends outside it."""
        beside = not self.dialog_form.root.children[0].children[0].rect.collidepoint(pointer.pos)
        began_beside = self._pressed_beside is self.dialog
        if pointer.phase != "move":
            self._pressed_beside = self.dialog if beside and pointer.phase == "down" else None
        return pointer.phase == "up" and beside and began_beside

    def _new_form(self) -> Form:
        return Form(self.services.say, self._clicked)

    def _clicked(self) -> None:
        self.services.sound("click")
        self.refresh()
