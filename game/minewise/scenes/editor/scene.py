"""The editor's scene: its commands, and the reading of a picture."""

from collections.abc import Callable
from functools import partial

import pygame

from minewise.base.i18n import tr
from minewise.engine.grid import Grid
from minewise.scenes.editor.handing_on import HandingOn
from minewise.scenes.editor.pane import DraftPane
from minewise.scenes.editor.picture import BoxDialog, ReadPicture
from minewise.scenes.editor.screen import EditorScreen
from minewise.scenes.editor.size import SizeDialog, ask_figure
from minewise.scenes.shared.dialogs import Actions, Item, Message
from minewise.scenes.shared.files import pick_file
from minewise.scenes.shared.routes import OpeningRoute
from minewise.scenes.shared.scene import Scene
from minewise.scenes.shared.services import Services
from minewise.scenes.shared.tasks import in_long_slices
from minewise.scenes.shared.waiting import Waiting
from minewise.screenshot.reading import Reading, Refusal, read_board_job
from minewise.session.draft import PAINTS, Draft
from minewise.ui.inputs import Key
from minewise.ui.widgets import ProgressBar, Widget

_KEY_PAINTS = {name: name for name in PAINTS if name != "F"} | {"backspace": ".", "delete": "."}


class EditorScene(Scene):
    def __init__(
        self,
        services: Services,
        draft: Draft | None = None,
        layout: Grid | None = None,
        picture: pygame.Surface | None = None,
    ) -> None:
        """A `draft` that is passed in replaces the stored one, which Undo brings back."""
        super().__init__(services)
        self.pane = DraftPane(services, self.start, self.refresh)
        self.pane.change(draft or self.pane.draft)
        self._handing_on = HandingOn(self, self.pane, layout)
        self._picture = picture
        self._screen = EditorScreen(self, self.pane)
        self.refresh(focus="board")
        if picture:
            self._read(picture)
        elif layout:
            self._handing_on.share()

    def title(self) -> str:
        return tr("Your own board")

    def resume(self) -> None:
        self.pane.study()  # The game under way may have ended, or the language changed.

    def update(self, seconds: float) -> None:
        self.pane.view.update(seconds)

    def back(self) -> None:
        if self.pane.telling or self.pane.asked:
            self.pane.close_hint()
        else:
            super().back()

    def on_key(self, key: Key) -> bool:
        pane = self.pane
        if paint := _KEY_PAINTS.get(key.name):
            if not pane.asked:
                pane.paint([pane.view.pointed_at], paint)
            pane.choose(paint)
        elif command := self._commands().get(key.action):
            command()
        else:
            return False
        self.refresh()
        return True

    def _commands(self) -> dict[str, Callable[[], object]]:
        """Map each command's name, which its button and any key binding share, to its action."""
        pane = self.pane
        return {
            "hint": partial(self._with_total, pane.hint),
            "odds": partial(self._with_total, pane.toggle_odds),
            "play": partial(self._with_total, self._handing_on.play_out),
            "undo": pane.undo,
            "redo": pane.redo,
            "size": lambda: self.open_dialog(SizeDialog(pane)),
            "pick": self._pick,
            "more": self._open_more,
        }

    def _with_total(self, action: Callable[[], object]) -> None:
        """Act once there is something to reason from, asking for the mines first if they are not known."""
        if not self.pane.draft.has_numbers:
            self.services.notice(tr("Paint some numbers first, or bring a screenshot."))
        elif self.pane.draft.doubtful:
            self.services.notice(tr("Check the framed squares first."))
        elif self.pane.draft.total is None:
            ask_figure(self, self.pane, False, action)
        else:
            action()

    def _pick(self) -> None:
        pick_file(
            self,
            tr("Open a picture or a file"),
            lambda path: self.services.routes.go(OpeningRoute(file=path)),
        )

    def _clear(self) -> None:
        draft = self.pane.draft
        self._picture = self._screen.picture = None
        self.pane.change(Draft(figure=draft.total).resized(*draft.size))

    def _open_more(self) -> None:
        pane, picture, with_key = self.pane, self._picture, self.services.with_key
        resizable = pane.view.camera.scrolls or pane.view.camera.own_size is not None
        items = [
            Item("pick", tr("Open a picture or a file"), self._pick, "open"),
            Item("paste", tr("Paste"), self.services.host.paste, "copy"),
            Item(
                "share",
                tr("Share"),
                partial(self._with_total, self._handing_on.share),
                "save",
            ),
            Item("box", tr("Show where the board is"), partial(self._ask_for_box, picture), "picture")
            if picture
            else None,
            Item("fit", tr("Whole board"), pane.view.fit, "fit") if resizable else None,
            Item("redo", with_key(tr("Redo"), "redo"), pane.redo, "redo", enabled=bool(pane.future)),
            Item("clear", tr("Cover every square"), self._clear, "erase"),
        ]
        self.open_dialog(Actions(self.title(), items))

    def _read(self, picture: pygame.Surface, box: pygame.Rect | None = None) -> None:
        shares = [0.0]
        job = in_long_slices(read_board_job(picture, box, shares.append))
        task = self.start(job, partial(self._take_reading, picture))
        self.open_dialog(Waiting(tr("Reading your picture…"), ProgressBar(lambda: shares[-1]), task.cancel))

    def _take_reading(self, picture: pygame.Surface, found: Reading | Refusal) -> None:
        if isinstance(found, Reading):
            self.close_dialog()
            self.pane.change(draft := Draft(found.rows, None, doubtful=found.doubtful))
            self._screen.picture = ReadPicture(picture, found.box, draft.size)
            self.pane.view.bring_in(found.doubtful)
            self.read_out()
        elif found.box_may_help:
            self._ask_for_box(picture, found.reason)
        else:
            self.open_dialog(Message(tr("That cannot be opened"), found.reason))

    def _ask_for_box(self, picture: pygame.Surface, reason: str = "") -> None:
        self.open_dialog(BoxDialog(picture, reason, partial(self._read, picture)))

    def build(self) -> Widget:
        return self._screen.build(self._commands())
