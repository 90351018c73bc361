"""The board as a widget. It reports what the player wants, and never changes the game."""

from collections.abc import Iterable, Sequence
from typing import Protocol

import pygame

from minewise.base.i18n import tr
from minewise.engine.game import ZERO, Game, Step
from minewise.engine.grid import Square
from minewise.session.decorations import Decorations
from minewise.session.interpreter import Gesture
from minewise.storage.settings import Settings
from minewise.ui.board import bezel, narration, overlays
from minewise.ui.board.camera import FOR_FINGER, FOR_LOOKING, FOR_MOUSE, Camera
from minewise.ui.board.gestures import Fingers, Mouse
from minewise.ui.board.picture import BoardPicture
from minewise.ui.board.tiles import tiles_at
from minewise.ui.inputs import DIRECTIONS, DRAG, Device, Inputs, Key, Point, Pointer, Wheel
from minewise.ui.sprites import dim, focus_ring, sprite
from minewise.ui.theme import WHITE
from minewise.ui.widgets import Widget

ZOOM_STEP = 1.15
_NOTCH = 64
_RING_AFTER = 0.08  # A quick tap shows no ring.
_KEY_INTENTS: dict[str, Gesture] = {"enter": "reveal", "reveal": "reveal", "flag": "flag", "chord": "chord"}


class Surroundings(Protocol):
    @property
    def settings(self) -> Settings: ...
    @property
    def inputs(self) -> Inputs: ...
    @property
    def portrait(self) -> bool: ...
    def say(self, text: str) -> None: ...


class Presenter(Protocol):
    """It knows what to show, and what a gesture means."""

    @property
    def decorations(self) -> Decorations: ...
    def click(self, gesture: Gesture, square: Square) -> None: ...
    def preview(self, gesture: Gesture, square: Square) -> list[Square]: ...
    def press_flags(self, square: Square) -> bool: ...


class BoardView(Widget):
    key = "board"
    grow = 1
    focusable = takes_pointer = keeps_focus = live = True

    def __init__(self, game: Game, services: Surroundings, presenter: Presenter) -> None:
        self._services, self._presenter = services, presenter
        self.rulers = False  # They also show whenever there are marks.
        self.may_turn = False  # Words such as "the top row" would be wrong on a turned board.
        self.overview = False  # It is only looked at, so its squares need not fit a finger.
        self.mouse, self.fingers = Mouse(self._pointed), Fingers(self._pointed)
        self._placed = False
        self._pointer_leads = False  # Flag and chord keys act under the mouse, while it is the one in use.
        self._mouse_moved_last = False
        self._bar: int | None = None
        self._drawn: object = None
        self._ticks = 0
        self.camera = Camera(game.rows, game.cols)
        self.square: Square = game.rows // 2, game.cols // 2  # The keyboard focus.
        self.set_game(game)

    @property
    def decorations(self) -> Decorations:
        return self._presenter.decorations

    def set_game(self, game: Game) -> None:
        """Show another game. A board of the same size keeps its zoom and focus."""
        self.game, self.picture = game, BoardPicture(game)
        if (game.rows, game.cols) != (self.camera.rows, self.camera.cols):
            self.camera, self.square = Camera(game.rows, game.cols), (game.rows // 2, game.cols // 2)
            if self._placed:
                self.place(self.rect)
        self._wanted: Sequence[Square] = ()
        self._ticks += 1
        self.cancel()

    def animate(self, step: Step) -> None:
        """Call it straight after the game has made the step."""
        if not self._services.settings.reduced_motion:
            self._ticks += self.picture.follow(self.decorations.under, step)

    def bring_in(self, squares: Iterable[Square]) -> None:
        """Scroll to the squares at the next frame, when the board's new size is known."""
        self._wanted = list(squares)

    def move_focus(self, square: Square) -> None:
        self.square, self._pointer_leads, self._mouse_moved_last = square, False, False
        self.bring_in([square])

    @property
    def pointed_at(self) -> Square:
        """The square under the mouse if that moved last, or else the focus."""
        return (self._mouse_moved_last and self.mouse.square) or self.square

    @property
    def played_with(self) -> Device:
        """A shortcut key does not make a mouse player a keyboard player."""
        device = self._services.inputs.device
        return "mouse" if device == "keyboard" and self._pointer_leads else device

    @property
    def crosswise(self) -> bool:
        """The board's long side lies along the window's short one."""
        game = self.game
        return game.rows != game.cols and (game.cols > game.rows) == self._services.portrait

    @property
    def turned(self) -> bool:
        return self.may_turn and self.crosswise and self._services.settings.turn_board

    def zoom(self, factor: float) -> None:
        centre = self.camera.rect_of(self.square).clamp(self.camera.window).center
        self.camera.zoom(factor, centre, centre)

    def natural_width(self) -> int:
        return self.look.px(self.game.cols * 40 + 2 * bezel.WIDTH)

    def height_for(self, width: int) -> int:
        border = self.look.px(2 * bezel.WIDTH)
        return border + self.game.rows * min(self.look.px(56), max(width - border, 0) // self.game.cols)

    def place(self, rect: pygame.Rect) -> None:
        self.rect, self._placed = rect, True
        border = self.look.px(bezel.WIDTH)
        window = pygame.Rect(
            rect.x + border, rect.y + border, max(rect.w - 2 * border, 1), max(rect.h - 2 * border, 1)
        )
        sizes = FOR_LOOKING if self.overview else FOR_FINGER if self._services.inputs.touched else FOR_MOUSE
        if self.camera.sizes not in (None, sizes) and not self._wanted:
            self.bring_in([self.square])
        self.camera.frame(window, self.look.scale, sizes, self.turned)

    def update(self, seconds: float) -> None:
        if self.fingers.square:
            self.fingers.tick(seconds, self._services.settings.long_press_ms / 1000)
            self._ticks += 1
        self._ticks += self.picture.effects.tick(seconds)

    def cancel(self) -> None:
        self.mouse.cancel()
        self.fingers.cancel()
        self._bar = None

    def spoken(self) -> str:
        row, col = square = self.square
        shown, words = self.decorations, [narration.describe_square(self.game, square)]
        if shown.veiled:
            return tr("The board is hidden.")
        if any(square in mark.squares for mark in shown.marks) or square == shown.start:
            words.append(tr("highlighted"))
        if shown.odds and (chance := shown.odds[row][col]) is not None:
            words.append(tr("{percent}% a mine", percent=overlays.whole_percent(chance)))
        peeked = shown.peeked and shown.peeked[0] == square and shown.peeked[1]
        under = peeked or (shown.under and shown.under[row * self.game.cols + col])
        if under and self.game.at(square) in ".?F":
            words.append(tr("under it: {what}", what=narration.describe_state(chr(int(under)))))
        return ", ".join(words)

    def on_key(self, key: Key) -> bool:
        if not key.down or self.decorations.veiled:
            return False
        if key.action in DIRECTIONS:
            dx, dy = DIRECTIONS[key.action][:: -1 if self.camera.turned else 1]
            far = 5 if key.shift else 1
            row, col = self.square[0] + dy * far, self.square[1] + dx * far
            self._go_to((max(0, min(row, self.game.rows - 1)), max(0, min(col, self.game.cols - 1))))
        elif key.action in _KEY_INTENTS:
            if self._pointer_leads and self.mouse.square and key.action != "enter":
                self.square = self.mouse.square
            else:
                self.move_focus(self.square)
            self._presenter.click(_KEY_INTENTS[key.action], self.square)
        elif key.action == "next_number":
            self._go_to(narration.next_number(self.game, self.square, key.shift) or self.square)
        elif key.action == "neighbours":
            self._services.say(narration.describe_neighbours(self.game, self.square))
        elif key.action in ("zoom_in", "zoom_out"):
            self.zoom(ZOOM_STEP if key.action == "zoom_in" else 1 / ZOOM_STEP)
        else:
            return False
        return True

    def on_pointer(self, pointer: Pointer) -> None:
        camera = self.camera
        if pointer.finger is not None:
            self.mouse.cancel()
            self.fingers.read(pointer, camera, self.look.px(DRAG))
            return
        if pointer.phase == "down" and self._bar is None and not self.mouse.arming:
            self._bar = bezel.bar_at(camera, self.look, pointer.pos)
        if (axis := self._bar) is None:
            self._pointer_leads |= pointer.phase == "down"
            self._mouse_moved_last = True
            square = camera.square_at(pointer.pos)
            self.mouse.read(pointer, square, bool(square and self._presenter.press_flags(square)))
        elif pointer.phase == "up":
            self.cancel()
        else:
            camera.drag_bar(axis, (pointer.pos[axis] - camera.window[axis]) / camera.window.size[axis])

    def part_at(self, pos: Point) -> Square | None:
        return self.camera.square_at(pos)

    def on_wheel(self, wheel: Wheel) -> bool:
        camera, notch = self.camera, self.look.px(_NOTCH)
        if wheel.ctrl:
            camera.zoom(ZOOM_STEP ** max(-8, min(-wheel.dy, 8)), wheel.pos, wheel.pos)
        elif camera.board.h <= camera.window.h and not wheel.dx:
            camera.pan(-wheel.dy * notch, 0)
        else:
            camera.pan(-wheel.dx * notch, -wheel.dy * notch)
        self.mouse.square = camera.square_at(wheel.pos)
        return wheel.ctrl or camera.scrolls

    def changed(self) -> bool:
        if self._wanted:
            self.camera.bring_in(self._wanted)
            self._wanted = ()
        shown = self.decorations
        self._ticks += self.picture.follow(shown.under)
        pointers = self.mouse.square, self.mouse.arming, self.fingers.square, self.square, self._ringed()
        on_top = shown, self.rulers
        drawn, self._drawn = self._drawn, (self._ticks, self.camera.board, pointers, on_top)
        return drawn != self._drawn

    def draw(self, surface: pygame.Surface) -> None:
        camera, look, clip = self.camera, self.look, surface.get_clip()
        shown = self.decorations
        surface.set_clip(clip := clip.clip(self.rect))
        bezel.draw(surface, camera, look)
        if (self.rulers or shown.marks) and not shown.veiled:
            bezel.draw_rulers(surface, camera, look)
        surface.set_clip(clip.clip(camera.window))
        self.picture.draw(surface, camera, look.theme, veiled=shown.veiled)
        if shown.veiled:
            dim(surface, camera.board.clip(surface.get_clip()))
            return
        self._draw_on_top(surface, shown)
        surface.set_clip(clip.clip(camera.window.inflate(look.px(8), look.px(8))))
        if self._ringed():
            focus_ring(
                surface,
                camera.rect_of(self.square),
                camera.size // 8,
                look.px(3 if camera.size > 24 else 2),
                look.theme.focus,
            )
        if self.fingers.square and self.fingers.held > _RING_AFTER:
            surface.set_clip(clip)
            share = self.fingers.held * 1000 / self._services.settings.long_press_ms
            radius = max(look.px(48), camera.size * 4 // 5)
            overlays.draw_press_ring(surface, camera.rect_of(self.fingers.square).center, radius, share)

    def _draw_on_top(self, surface: pygame.Surface, shown: Decorations) -> None:
        camera, size = self.camera, self.camera.size
        tiles = tiles_at(self.look.theme, size)
        if shown.odds:
            overlays.draw_odds(surface, camera, shown.odds, self.game.cells)
        overlays.stamp(surface, camera, tiles[ZERO], self.pressed_squares())
        if self.mouse.square and not self.game.finished:
            overlays.stamp(surface, camera, overlays.wash(size, WHITE, 44), [self.mouse.square])
        if shown.peeked:
            overlays.stamp(surface, camera, tiles[shown.peeked[1]], [shown.peeked[0]])
        if shown.start:
            overlays.stamp(surface, camera, sprite("marks/start", size), [shown.start])
        if shown.satisfied:
            overlays.stamp(surface, camera, sprite("marks/content", size), shown.satisfied)
        overlays.draw_marks(surface, camera, shown.marks)

    def pressed_squares(self) -> list[Square]:
        square = self.fingers.square or (self.mouse.square if self.mouse.arming else None)
        return self._presenter.preview(self.mouse.arming or "press", square) if square else []

    def _ringed(self) -> bool:
        return self.focused and not (self._pointer_leads and self.mouse.square)

    def _go_to(self, square: Square) -> None:
        self.move_focus(square)
        self._services.say(self.spoken())

    def _pointed(self, gesture: Gesture, square: Square) -> None:
        self.square = square
        self._presenter.click(gesture, square)
