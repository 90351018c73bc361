"""Drive the real app through posted SDL events, on a clock that only moves when told."""

from pathlib import Path
from typing import Any, Literal

import pygame

from minewise.app import STEP, App
from minewise.engine.grid import Square
from minewise.scenes.shared import routes
from minewise.scenes.shared.game.scene import GameScene
from minewise.scenes.shared.occasion import Occasion
from minewise.ui.board.view import BoardView
from minewise.ui.double_click import DOUBLE_CLICK
from minewise.ui.host import Host
from minewise.ui.inputs import LEFT, MIDDLE, RIGHT, Device, Point
from minewise.ui.widgets import Widget

NOON = 1_798_200_000  # On 25 December 2026, UTC.
Gesture = Literal["reveal", "flag", "chord"]


class RecordingHost(Host):
    """The desktop, with what it would say, play and copy written down."""

    def __init__(self, downloads: Path) -> None:
        super().__init__()
        self.said: list[str] = []
        self.sounds: list[str] = []
        self.clipboard = ""
        self.frames_shown = 0
        self._downloads = downloads

    def set_speech(self, wanted: bool) -> None:
        """The system's voice is never started."""

    def announce(self, text: str) -> None:
        self.said.append(text)

    def play(self, path: Path, volume: float) -> None:
        self.sounds.append(path.stem)

    def copy(self, text: str) -> None:
        self.clipboard = text

    def paste(self) -> None:
        pygame.event.post(pygame.Event(pygame.DROPTEXT, text=self.clipboard))

    def present(self, areas: list[pygame.Rect]) -> None:
        self.frames_shown += 1
        super().present(areas)

    def download_folder(self) -> Path:
        return self._downloads


class Autopilot:
    """`press` and `play` use only the chosen device: no key for a finger, no pointer for the keyboard."""

    def __init__(
        self, home: Path, size: tuple[int, int] | None = (1280, 800), device: Device = "mouse", **options: Any
    ) -> None:
        self.home, self.device, self.now = home, device, 0.0
        self.slept = 0.0  # While a machine sleeps, only its wall clock moves.
        self.skips_occasions = True  # A first win or a medal would stop every script that wins a game.
        self.host = RecordingHost(home.parent / "downloads")
        self.app = App(
            home,
            clock=lambda: self.now,
            wall_clock=lambda: NOON + self.now + self.slept,
            host=self.host,
            size=size,
        )
        self.services = self.app.services
        self.services.change(**options)
        pygame.event.clear()
        self.frame()

    def close(self) -> None:
        if self.app.scenes.opened:
            self.app.close()
            self.host.close_window()

    def stop_drawing(self) -> None:
        """It takes most of a frame's time. Live widgets still get their turn to follow the game."""

        def paint(*_: object) -> None:
            for placed in self.scene.form.live:
                placed.widget.changed()

        vars(self.app._painter)["paint"] = paint

    # Time.

    def frame(self, seconds: float = STEP) -> None:
        self.now += seconds
        self.app.frame()
        if error := self.app.last_error:
            self.app.last_error = None
            raise error
        if isinstance(self.scene.dialog, Occasion) and self.skips_occasions:
            self.scene.close_dialog()
            self.frame(0)

    def wait(self, seconds: float) -> None:
        """Long waits go in long frames, so only the first two seconds are stepped in full."""
        stepped = min(seconds, 2.0)
        for _ in range(10):
            self.frame(stepped / 10)
        if seconds > stepped:
            self.frame(seconds - stepped)

    def settle(self) -> None:
        """Until no job is running. The clock stands still meanwhile."""
        self.frame()
        while self.services.tasks.busy:
            self.frame(0)

    # Looking.

    @property
    def route(self) -> str:
        return self.app.scenes.opened[-1].route.name

    @property
    def scene(self) -> Any:
        return self.app.scenes.top

    @property
    def board(self) -> BoardView:
        view: BoardView = self.scene.pane.view
        return view

    def find(self, key: str) -> Widget | None:
        return self.app.scenes.top.top_form.find(key)

    def text(self) -> str:
        """All the words of the top dialog or scene, and of the notices."""
        words = [placed.widget.spoken() for placed in self.app.scenes.top.top_form.placed]
        return "\n".join(filter(None, words + self.services.notices.waiting))

    def screenshot(self, path: Path | str) -> None:
        pygame.image.save(self.host.surface(), path)

    # Raw events.

    def go(self, route: str, **args: Any) -> None:
        """Open a scene directly, agreeing to give up the saved game if that is asked."""
        scene, dialog = self.scene, self.scene.dialog
        self.app.scenes.go(getattr(routes, f"{route.title()}Route")(**args))
        if self.scene is scene and scene.dialog is not dialog:
            self.frame(0)
            self.press("yes")
        self.settle()

    def post(self, kind: int, **fields: Any) -> None:
        pygame.event.post(pygame.Event(kind, fields))

    def send(self, kind: int, **fields: Any) -> None:
        self.post(kind, **fields)
        self.frame()

    def resize(self, size: tuple[int, int]) -> None:
        self.host.window.size = size
        self.frame()

    def key_event(self, name: str, down: bool, mod: int = 0) -> None:
        self.post(pygame.KEYDOWN if down else pygame.KEYUP, key=pygame.key.key_code(name), mod=mod)

    def keys(self, *names: str, mod: int = 0) -> None:
        for name in names:
            self.key_event(name, True, mod)
            self.key_event(name, False, mod)
        self.settle()

    def mouse(self, phase: str, pos: Point, button: int = LEFT, touch: bool = False) -> None:
        kind = {"down": pygame.MOUSEBUTTONDOWN, "move": pygame.MOUSEMOTION, "up": pygame.MOUSEBUTTONUP}[phase]
        self.post(kind, pos=pos, button=button, touch=touch)

    def finger(self, phase: str, pos: Point, finger: int = 0) -> None:
        kind = {"down": pygame.FINGERDOWN, "move": pygame.FINGERMOTION, "up": pygame.FINGERUP}[phase]
        width, height = self.services.pixels
        self.post(kind, touch_id=1, finger_id=finger, x=pos[0] / width, y=pos[1] / height)

    def click(self, pos: Point, button: int = LEFT) -> None:
        self._look_first(pos)
        for phase in ("move", "down", "up"):
            self.mouse(phase, pos, button)
        self.settle()

    def tap(self, pos: Point, hold: float = 0.0) -> None:
        self._look_first(pos)
        self.finger("down", pos)
        if hold:
            self.frame(0)
            self.wait(hold)
        self.finger("up", pos)
        self.settle()

    def drag(self, start: Point, end: Point) -> None:
        self._look_first(start)
        for phase, pos in (("down", start), ("move", end), ("up", end)):
            self.finger(phase, pos)
        self.frame()

    def wheel(self, pos: Point, x: float = 0, y: float = 0) -> None:
        self.mouse("move", pos)
        self.send(pygame.MOUSEWHEEL, x=x, y=y)

    # What a player does.

    def press(self, key: str) -> None:
        """Press a control, scrolling or tabbing to it first, and opening More or Play for it."""
        if key in ("lessons", "train", "records") and self.find("welcome:learn"):
            self.services.change(welcomed=True)  # The first screen does not offer these.
            self.frame(0)
        if not self.find(key) and self.route == "menu" and not self.scene.dialog:
            self.press("options" if key in ("help", "quit") else "play")
        if not self.find(key) and isinstance(self.scene, GameScene) and not self.scene.dialog:
            # The mode bar comes with the first finger.
            self.tap((0, 0)) if key.startswith("mode:") else self.press("more")
        form = self.app.scenes.top.top_form
        assert form.find(key), (
            f"no {key!r} in {self.route}: {[p.widget.key for p in form.placed if p.widget.key]}"
        )
        if self.device == "keyboard":
            self._tab_to(key)
            self.keys("return")
            return
        for _ in range(200):
            widget, scroll, _ = placed = next(placed for placed in form.placed if placed.widget.key == key)
            pos = widget.rect.center
            if scroll is None or scroll.rect.collidepoint(pos):
                self._clear_notices(pos)
                (self.tap if self.device == "touch" else self.click)(pos)
                return
            self._scroll(scroll.rect, (0, placed.widget.rect.centery - scroll.rect.centery))
        raise AssertionError(f"{key!r} cannot be scrolled into view")

    def type(self, text: str) -> None:
        """As a keyboard does: a key, where the character has one, and then the text."""
        for character in text:
            name = "space" if character == " " else character.lower() if character.isascii() else ""
            if name:
                self.key_event(name, True)
                self.key_event(name, False)
            self.post(pygame.TEXTINPUT, text=character)
        self.settle()

    def pick(self, path: Path) -> None:
        """Answer `pick_file`. A path outside the folder shown is typed."""
        dialog = self.scene.dialog
        if not self.find("files"):
            self.post(pygame.DROPFILE, file=str(path))
        elif not path.is_relative_to(dialog.folder):
            self.type(str(path))
            self.keys("return")
        else:
            for part in path.relative_to(dialog.folder).parts:
                listing: Any = self.find("files")
                self._open_row(listing, [entry.name for entry in listing.entries].index(part))
        self.settle()

    def play(self, gesture: Gesture, row: int, col: int) -> None:
        """A finger uses the mode bar. `tap(pos_of(...), hold=0.5)` is a long press."""
        if self.device == "keyboard":
            self.focus_square((row, col))
            self.keys({"reveal": "return", "flag": "f", "chord": "c"}[gesture])
            return
        mode = gesture if self.device == "touch" else "reveal"
        if self.scene.pane.mode != mode and gesture == mode:
            self.press(f"mode:{mode}")
        pos = self.pos_of(row, col)
        if self.device == "touch":
            self.tap(pos)
        else:
            self.click(pos, {"reveal": LEFT, "flag": RIGHT, "chord": MIDDLE}[gesture])

    def pos_of(self, row: int, col: int) -> Point:
        """The middle of a square, scrolled into view."""
        for _ in range(200):
            camera = self.board.camera
            pos = camera.rect_of((row, col)).center
            if camera.window.collidepoint(pos):
                self._clear_notices(pos)
                return pos
            self._scroll(camera.window, (pos[0] - camera.window.centerx, pos[1] - camera.window.centery))
        raise AssertionError(f"square {row}, {col} cannot be scrolled into view")

    def focus_square(self, square: Square) -> None:
        self._tab_to("board")
        down, right = square[0] - self.board.square[0], square[1] - self.board.square[1]
        if self.board.camera.turned:
            down, right = right, down
        for name in ["down" if down > 0 else "up"] * abs(down) + ["right" if right > 0 else "left"] * abs(
            right
        ):
            self.key_event(name, True)
            self.key_event(name, False)

    def clear_board(self) -> None:
        """Reveal every safe square of a board whose mines are laid."""
        game = self.board.game
        for row, line in enumerate(game.layout or ()):
            for col, under in enumerate(line):
                if under == "." and game.at((row, col)) in ".?":
                    self.play("reveal", row, col)

    def _open_row(self, browser: Any, row: int) -> None:
        if self.device == "keyboard":
            self.keys(*["down"] * row, "return")
            return
        middle = browser.rect.inflate(0, -browser.rect.h // 2)
        for _ in range(1 + len(browser.entries)):
            if not middle.collidepoint(pos := browser.row_rect(row).center) and row > 2:
                self._scroll(middle, (0, pos[1] - middle.centery))
        (self.tap if self.device == "touch" else self.click)(browser.row_rect(row).center)

    def _tab_to(self, key: str) -> None:
        form = self.app.scenes.top.top_form
        for _ in form.placed:
            if form.attention.focus == key:
                return
            self.keys("tab")
        raise AssertionError(f"Tab never reaches {key!r}")

    def _scroll(self, window: pygame.Rect, wanted: Point) -> None:
        x, y = window.center
        if self.device == "touch":
            dx, dy = (max(-side, min(shift, side)) for shift, side in zip(wanted, window.size, strict=True))
            self.drag((x, y), (x - dx, y - dy))
        else:
            self.wheel((x, y), wanted[0] / 64 or 0.001, -wanted[1] / 64)

    def _look_first(self, pos: Point) -> None:
        """A press that is meant is never the second half of a double click."""
        if self.app.dispatcher.double_clicks.would_catch(pos):
            self.frame(DOUBLE_CLICK + STEP)

    def _clear_notices(self, pos: Point) -> None:
        while self.services.notices.rect.collidepoint(pos):
            (self.tap if self.device == "touch" else self.click)(pos)
