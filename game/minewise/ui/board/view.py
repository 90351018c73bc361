"""The board as a widget. It reports what the player wants, and never changes the game."""

from collections.abc import Iterable
from typing import Protocol

import pygame

from minewise.base.i18n import tr
from minewise.engine.game import COVERED, Game, Step
from minewise.engine.grid import Square
from minewise.session.decorations import Decorations
from minewise.session.interpreter import Gesture
from minewise.solver.explanation import Beat
from minewise.ui.board import bezel, drawing, narration, overlays
from minewise.ui.board.camera import (
    BORDER,
    FOR_FINGER,
    FOR_LOOKING,
    FOR_MOUSE,
    LARGEST_FITTED,
    Camera,
    Framing,
)
from minewise.ui.board.gestures import Fingers, Mouse
from minewise.ui.board.picture import BoardPicture
from minewise.ui.board.screen import BoardScreen
from minewise.ui.board.steering import Preferences, Steering
from minewise.ui.host import Host
from minewise.ui.inputs import DIRECTIONS, DRAG, Device, Inputs, Key, Point, Pointer, Wheel
from minewise.ui.widgets import Widget

ZOOM_STEP = 1.15
_NOTCH = 64
_RING_AFTER = 0.08  # A quick tap shows no ring.
_KEY_INTENTS: dict[str, Gesture] = {"enter": "reveal", "reveal": "reveal", "flag": "flag", "chord": "chord"}


class Surroundings(Preferences, Protocol):
    @property
    def inputs(self) -> Inputs: ...
    @property
    def host(self) -> Host: ...
    def say(self, text: str) -> None: ...


class Presenter(Protocol):
    """The view's owner, which knows what to show and what a gesture means."""

    @property
    def decorations(self) -> Decorations: ...
    def click(self, gesture: Gesture, square: Square) -> None: ...
    def click_close_up(self, gesture: Gesture, square: Square) -> None: ...
    def preview(self, gesture: Gesture, square: Square) -> list[Square]: ...
    def press_flags(self, square: Square) -> bool: ...
    def point(self, row: float, col: float) -> None: ...


class BoardView(Widget):
    key = "board"
    grow = 1
    focusable = takes_pointer = keeps_focus = live = True

    def __init__(self, game: Game, services: Surroundings, presenter: Presenter) -> None:
        self._services, self._presenter = services, presenter
        self.rulers = False
        # The player's turn and zoom apply only if this is set, since "the top row" needs an unturned board.
        self.may_turn = False
        self.largest = LARGEST_FITTED  # A fitted square is at most this large, in design pixels.
        self.overview = False  # A board that is only looked at needs no squares that fit a finger.
        self.mouse, self.fingers = Mouse(self._pointed), Fingers(self._pointed, self._is_open)
        self._bar: int | None = None
        self._on_close_up = False  # The press under way began, or is now, on the close-up.
        self._screen = BoardScreen(services.host.slider)
        self._steering = Steering(game.rows, game.cols, services)
        self.square: Square = game.rows // 2, game.cols // 2  # This square has the keyboard focus.
        self.set_game(game)

    @property
    def decorations(self) -> Decorations:
        return self._presenter.decorations

    @property
    def in_play(self) -> bool:
        return not self.game.finished

    @property
    def camera(self) -> Camera:
        return self._steering.camera

    def set_game(self, game: Game) -> None:
        """Show another game. A board of the same size keeps its zoom and focus."""
        self.game, self.picture = game, BoardPicture(game)
        if (game.rows, game.cols) != (self.camera.rows, self.camera.cols):
            placed, self._steering = self.camera.framing, Steering(game.rows, game.cols, self._services)
            self.square = game.rows // 2, game.cols // 2
            if placed:
                self.place(self.rect)
        self.bring_in(())
        self.cancel()

    def animate(self, step: Step) -> None:
        """Animate a step. Call this straight after the game has made it."""
        if not self._services.settings.reduced_motion:
            self.picture.follow(self.decorations.under, step)

    def bring_in(self, squares: Iterable[Square]) -> None:
        self._steering.bring_in(squares)

    def show_beat(self, beat: Beat) -> None:
        """Scroll to the whole of a beat's reason, unless that is in view already."""
        squares = beat.stage or beat.squares
        if not (beat.stage and self.camera.window.contains(self.camera.around(squares))):
            self.bring_in(squares)

    def move_focus(self, square: Square) -> None:
        self.square = square
        self.bring_in([square])

    @property
    def pointed_at(self) -> Square:
        """The square that a key acts on: the one under the mouse while that leads, or else the focus."""
        return self._under_mouse() or self.square

    @property
    def played_with(self) -> Device:
        """The device that the player aims with, which a shortcut key does not change."""
        inputs = self._services.inputs
        return "mouse" if inputs.mouse_leads else inputs.device

    @property
    def crosswise(self) -> bool:
        return self._steering.crosswise

    @property
    def can_turn(self) -> bool:
        return self.may_turn and self.crosswise

    @property
    def turned(self) -> bool:
        return self.camera.turned

    def turn(self) -> None:
        self._steering.turn()

    def zoom(self, factor: float) -> None:
        self._steering.zoom(factor, self.camera.rect_of(self.square).clamp(self.camera.window).center)
        self._steering.remember()

    def fit(self) -> None:
        """Show the whole board. If it shows already, go back to the usual size."""
        self._steering.fit()

    def natural_width(self) -> int:
        return self.look.px(self.game.cols * 40 + 2 * BORDER)

    def height_for(self, width: int) -> int:
        border = self.look.px(2 * BORDER)
        return border + self.game.rows * min(self.look.px(56), max(width - border, 0) // self.game.cols)

    def wanted_size(self, width: int, height: int) -> tuple[int, int]:
        """Return how much of that room the board and its frame would use."""
        trial = self._steering.tried(self._framing(pygame.Rect(0, 0, width, height)), self.may_turn)
        return bezel.outside(trial).size

    def place(self, rect: pygame.Rect) -> None:
        self.rect, before = rect, self.camera.framing
        self._steering.frame(framing := self._framing(rect), self.may_turn)
        if before and before != self.camera.framing:
            if beat := self.decorations.beat:
                self.show_beat(beat)
            elif before.sizes != framing.sizes:
                self.camera.bring_in([self.square])

    def update(self, seconds: float) -> None:
        if self.fingers.square:
            self.fingers.tick(seconds, self._services.settings.long_press_ms / 1000)
        self.picture.effects.tick(seconds)
        self._steering.momentum.tick(seconds, self.camera)
        self._screen.update(seconds)
        if self._screen.at_rest and not self.fingers.down:
            self._steering.remember()

    def cancel(self) -> None:
        self.mouse.cancel()
        self.fingers.cancel()
        self._bar = None
        self._steering.momentum.stop()
        self._steering.remember()
        self._screen.stop_sliding()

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
            if under_mouse := self._under_mouse():
                self.square = under_mouse
            else:
                self.bring_in([self.square])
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
        began_there = (
            self._on_close_up and pointer.phase != "down" and (self.fingers.down or self.mouse.arming)
        )
        self._on_close_up = bool(began_there) or camera.hidden.collidepoint(pointer.pos)
        if pointer.finger is not None:
            self.mouse.cancel()
            self._steering.touch(pointer, self.fingers, self.look.px(DRAG), self.look.scale)
            return
        if pointer.phase == "down" and self._bar is None and not self.mouse.arming:
            self._bar = bezel.bar_at(camera, self.look, pointer.pos)
        if (axis := self._bar) is None:
            if square := camera.square_at(pointer.pos):
                self._presenter.point(*camera.place_at(pointer.pos))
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
            self._steering.zoom(ZOOM_STEP ** max(-8, min(-wheel.dy, 8)), wheel.pos)
        elif camera.board.h <= camera.window.h and not wheel.dx:
            camera.pan(-wheel.dy * notch, 0)
        else:
            camera.pan(-wheel.dx * notch, -wheel.dy * notch)
        self.mouse.square = camera.square_at(wheel.pos)
        return wheel.ctrl or camera.scrolls

    def changed(self) -> bool:
        steering, shown = self._steering, self.decorations
        if self.camera.shrunk and not shown.marks:
            self.camera.grow_back(self.square)
        steering.catch_up()
        by_finger = self.fingers.down or steering.momentum.moving
        return self._screen.show(self.camera, self._sight(shown), by_finger)

    def changed_areas(self) -> list[pygame.Rect]:
        return [self.rect] if self._screen.areas is None else self._screen.areas

    def draw(self, surface: pygame.Surface) -> None:
        surface.set_clip(surface.get_clip().clip(self.rect))
        drawing.draw_framed(surface, self.camera, self._screen.sight or self._sight(self.decorations))

    def pressed_squares(self) -> list[Square]:
        square = self.fingers.square or (self.mouse.square if self.mouse.arming else None)
        return self._presenter.preview(self.mouse.arming or "press", square) if square else []

    def _framing(self, rect: pygame.Rect) -> Framing:
        sizes = FOR_LOOKING if self.overview else FOR_FINGER if self._services.inputs.touched else FOR_MOUSE
        return Framing(rect, self.look.scale, sizes, largest=self.largest)

    def _sight(self, shown: Decorations) -> drawing.BoardLook:
        picture, settings = self.picture, self._services.settings
        picture.follow(shown.under)
        if shown.veiled:
            covers = bytes([COVERED]) * len(picture.cells)
            return drawing.BoardLook(self.look, shown, False, covers, covers, bytes(len(covers)))
        finger, held, under_mouse = self.fingers.square, self.fingers.held, self._under_mouse()
        ringing = finger and held > _RING_AFTER and not self._is_open(finger)
        pointing = drawing.PointedSquares(
            hovered=None if self.game.finished else self.mouse.square or under_mouse,
            pressed=tuple(self.pressed_squares()),
            ringed=self.square if self.focused and not under_mouse else None,
            held=(finger, min(held * 1000 / settings.long_press_ms, 1)) if finger and ringing else None,
        )
        tiles = picture.tiles(dim_finished=settings.dim_finished and not shown.marks)
        return drawing.BoardLook(
            self.look, shown, self.rulers, picture.cells, tiles, bytes(picture.effects.stages), pointing
        )

    def _under_mouse(self) -> Square | None:
        inputs = self._services.inputs
        return self.camera.square_at(inputs.mouse) if inputs.mouse_leads else None

    def _is_open(self, square: Square) -> bool:
        return self.game.at(square).isdigit()

    def _go_to(self, square: Square) -> None:
        self.move_focus(square)
        self._services.say(self.spoken())

    def _pointed(self, gesture: Gesture, square: Square) -> None:
        self.square = square
        (self._presenter.click_close_up if self._on_close_up else self._presenter.click)(gesture, square)
