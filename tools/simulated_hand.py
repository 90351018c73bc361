"""A seeded, simulated hand plays whole games, fast and sloppily. The moves made must be the moves meant.

The hand keeps a game of its own, makes in it each move that it means, and compares the two after every frame.
"""

import argparse
import os
import random
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")

import pygame

from autopilot import Autopilot
from minewise.engine.deal import deal_ordinary
from minewise.engine.game import Game
from minewise.engine.grid import Square, around
from minewise.engine.levels import LEVELS, NumberedBoard
from minewise.engine.moves import Move
from minewise.ui.inputs import LEFT, MIDDLE, RIGHT, Device, Point

WINDOWS: dict[Device, list[tuple[int, int]]] = {
    "mouse": [(1280, 800), (1024, 768), (1920, 1080), (640, 480)],
    "touch": [(768, 1024), (1180, 820), (390, 664), (844, 340)],
}
_GESTURES_A_SITTING = 2500
# The place of each key that steers, what it types on AZERTY, and the way that it goes on the screen.
_AZERTY = [
    (pygame.KSCAN_W, "z", (0, -1)),
    (pygame.KSCAN_A, "q", (-1, 0)),
    (pygame.KSCAN_S, "s", (0, 1)),
    (pygame.KSCAN_D, "d", (1, 0)),
]


@dataclass
class Tally:
    gestures: Counter[str] = field(default_factory=Counter)
    endings: Counter[str] = field(default_factory=Counter)
    faults: list[str] = field(default_factory=list)
    quick_flags: int = 0  # The presses of a number that set flags.


class Hand:
    """What a mouse and a finger share: choosing a square, aiming at it, and checking what came of it."""

    def __init__(self, launch: Callable[[], Autopilot], chance: random.Random, tally: Tally) -> None:
        self.launch, self.pilot, self.chance, self.tally = launch, launch(), chance, tally
        self.thumb: Point | None = None  # Where a thumb of the other hand holds the tablet.
        self.pos: Point = 0, 0
        self.period = 0.2  # Seconds a gesture.

    def gestures(self) -> dict[Callable[[Square], None], float]:
        """Return each gesture with its weight. A gesture is given a covered square near the last."""
        raise NotImplementedError

    def press(self, square: Square) -> None:
        raise NotImplementedError

    def play(self, level: str, most: int) -> None:
        """Play one game, to its end, its first fault or `most` gestures in all."""
        pilot, chance, tally = self.pilot, self.chance, self.tally
        board = NumberedBoard(LEVELS[level], chance.randrange(1, 10**6))
        self.quick_flags = chance.random() < 0.5
        pilot.services.change(quick_flags=self.quick_flags)
        pilot.go("play", board=board)
        if pilot.scene.dialog:  # The last game was left at a fault.
            pilot.press("yes")
        pilot.wait(0.4)
        self.period, self.flagging = 1 / chance.uniform(5, 15), False
        self.square = board.level.rows // 2, board.level.cols // 2
        self.meant = Game.from_layout(layout := deal_ordinary(board, self.square))
        self.mines = {(r, c) for r, row in enumerate(layout) for c, under in enumerate(row) if under == "*"}
        self.real, gestures = pilot.board.game, self.gestures()
        fatal = chance.randrange(2000)  # Some games are lost, on purpose.
        gesture: Callable[[Square], None] = self.press
        while tally.gestures.total() < most:
            gesture(self.square)
            tally.gestures[gesture.__name__] += 1
            self.pilot.frame(0)
            if fault := self._fault():
                tally.faults.append(f"{gesture.__name__} at {pilot.services.pixels}, {level}: {fault}")
                return
            if self.meant.finished:
                tally.endings[self.meant.status] += 1
                return
            self.square = self._next_square()
            (gesture,) = chance.choices(list(gestures), list(gestures.values()))
            gesture = self.press if (fatal := fatal - 1) < 0 and not self.flagging else gesture

    def walk_away(self, square: Square) -> None:
        """The window is hidden or the machine sleeps, and then a blind press on the board wakes it."""
        pilot, pos, seconds = self.pilot, self.aim(square), self.chance.uniform(10, 4000)
        if self.chance.random() < 0.5:
            pilot.slept += seconds
        else:
            pilot.send(pygame.WINDOWHIDDEN)
            pilot.frame(seconds)
            pilot.post(pygame.WINDOWSHOWN)
            self.thumb = None
        pilot.frame()
        targets = pilot.scene.dialog_form.targets() if pilot.scene.dialog else ()
        if not any(area.collidepoint(pos) for _, area in targets):
            (pilot.tap if pilot.device == "touch" else pilot.click)(pos)
        if pilot.scene.dialog:
            pilot.press("resume")
        pilot.wait(0.4)

    def quit_and_continue(self, square: Square) -> None:
        self.pilot.close()
        self.pilot, self.thumb = self.launch(), None
        self.pilot.press("continue")
        self.pilot.wait(0.4)
        self.real = self.pilot.board.game

    def mean_press(self, square: Square) -> None:
        """The rules for a plain click or tap, stated apart from the game's own."""
        if self.meant.at(square).isdigit():
            self.mean_chord(square)
        else:
            (self.meant.flag if self.flagging else self.meant.reveal)(*square)

    def mean_chord(self, number: Square) -> None:
        """With Quick Flags on, a number that has just as many covers as mines flags them instead."""
        covers = [square for square in self.around(number) if self.meant.at(square) in ".F"]
        if self.quick_flags and str(len(covers)) == self.meant.at(number):
            self.tally.quick_flags += bool(self.meant.play(Move("quick", *number)))
        else:
            self.meant.chord(*number)

    def number_beside(self, square: Square) -> Square | None:
        numbers = (other for other in self.around(square) if self.meant.at(other) in "12345678")
        return next((number for number in numbers if self.in_view(number)), None)

    def around(self, square: Square) -> list[Square]:
        squares = list(around(square, self.meant.rows, self.meant.cols))
        self.chance.shuffle(squares)
        return squares

    def in_view(self, square: Square) -> bool:
        camera = self.pilot.board.camera
        return camera.window.contains(camera.rect_of(square))

    def aim(self, square: Square) -> Point:
        """Anywhere in the square. Half of the time, at the very edge nearest to where the hand was."""
        if not self.in_view(square):
            self.scroll_to(square)
        camera, chance = self.pilot.board.camera, self.chance
        rect = camera.rect_of(square).clip(camera.window)
        if chance.random() < 0.5:
            x, y = (place + chance.randint(-3, 3) for place in self.pos)
        else:
            x, y = chance.randrange(rect.left, rect.right), chance.randrange(rect.top, rect.bottom)
        self.pos = max(rect.left, min(x, rect.right - 1)), max(rect.top, min(y, rect.bottom - 1))
        return self.pos

    def scroll_to(self, square: Square) -> None:
        self.pilot.pos_of(*square)
        self.rest()

    def rest(self) -> None:
        """Until the board has stopped sliding."""
        before = None
        while self.pilot.route == "play" and before != (before := self.pilot.board.camera.board.copy()):
            self.pilot.frame(0.1)

    def pause(self, share: float) -> None:
        """Part of a gesture's time. A busy machine reads several events in one frame."""
        seconds = self.period * share * self.chance.uniform(0.7, 1.3)
        if self.chance.random() < 0.3:
            self.pilot.now += seconds
        else:
            self.pilot.frame(0)
            self.pilot.frame(seconds)

    def _next_square(self) -> Square:
        def covered() -> Iterator[Square]:
            yield from self.around(self.square)
            everywhere = ((r, c) for r in range(self.meant.rows) for c in range(self.meant.cols))
            yield from sorted(
                everywhere, key=lambda s: abs(s[0] - self.square[0]) + abs(s[1] - self.square[1])
            )

        return next(square for square in covered() if self.meant.at(square) == ".")

    def _fault(self) -> str:
        pilot, real, meant = self.pilot, self.real, self.meant
        if pilot.route != "play" or pilot.scene.dialog or pilot.board.game is not real:
            return "a button fired"
        if (real.moves_made, real.cells) != (meant.moves_made, meant.cells):
            return f"{real.moves_made} moves were made, and {meant.moves_made} meant"
        return "the game became assisted" if pilot.scene.session.helps else ""


class MouseHand(Hand):
    def gestures(self) -> dict[Callable[[Square], None], float]:
        return {
            self.click: 10,
            self.slide_on: 2,
            self.slide_off: 1,
            self.double_click: 1,
            self.flag_and_lift: 1,
            self.click_and_a_half: 3,
            self.chord: 2,
            self.point_and_key: 2,
            self.steer_on_azerty: 1,
            self.walk_away: 0.3,
            self.quit_and_continue: 0.1,
        }

    def press(self, square: Square) -> None:
        self._events((LEFT, self.aim(square)), (-LEFT, self.pos))
        self.mean_press(square)

    def click(self, square: Square) -> None:
        (self._flag if square in self.mines else self.press)(square)

    def slide_on(self, square: Square) -> None:
        """Down on a neighbour, a mine for choice, and up on the square."""
        if square in self.mines:
            self._flag(square)
            return
        end = self.aim(square)
        start = max(filter(self.in_view, self.around(square)), key=self.mines.__contains__, default=None)
        self._events((LEFT, self.aim(start) if start else end), (-LEFT, end))
        self.mean_press(square)

    def slide_off(self, square: Square) -> None:
        start, window = self.aim(square), self.pilot.board.camera.window
        while window.collidepoint(end := _anywhere(self)):
            pass
        self._events((LEFT, start), (-LEFT, end))

    def double_click(self, square: Square) -> None:
        if square in self.mines:
            self._flag(square)
        for _ in range(2):
            if not self.meant.finished:
                self.press(square)

    def flag_and_lift(self, square: Square) -> None:
        for _ in range(2):
            self._flag(square)

    def click_and_a_half(self, square: Square) -> None:
        """Right on the mine, and with it still held, left on a number."""
        start = self.aim(square)
        if square not in self.mines or not (number := self.number_beside(square)):
            self.click(square)
            return
        first, end = self.chance.choice((LEFT, RIGHT)), self.aim(number)
        self._events((RIGHT, start), (LEFT, end), (-first, end), (first - LEFT - RIGHT, start))
        self.meant.flag(*square)
        self.mean_chord(number)

    def chord(self, square: Square) -> None:
        if not (number := self.number_beside(square)):
            self.click(square)
            return
        buttons = self.chance.choice(([LEFT], [MIDDLE], [LEFT, RIGHT], [RIGHT, LEFT]))
        pos, lifted = self.aim(number), self.chance.sample(buttons, len(buttons))
        self._events(*((button, pos) for button in buttons), *((-button, pos) for button in lifted))
        self.mean_chord(number)

    def point_and_key(self, square: Square) -> None:
        """The pointer crosses the screen to the square, and F or E is pressed with no click."""
        pos = self.aim(square)
        for stop in ((0, 0), pos):
            self.pilot.mouse("move", stop)
        self.pilot.keys("f" if square in self.mines else "e")
        (self.meant.flag if square in self.mines else self.meant.reveal)(*square)

    def steer_on_azerty(self, square: Square) -> None:
        """One step of the focus, and then F if that brings it to a mine with no flag."""
        pilot, meant, (place, typed, way) = self.pilot, self.meant, self.chance.choice(_AZERTY)
        (row, col), (right, down) = pilot.board.square, way[:: -1 if pilot.board.turned else 1]
        reached = max(0, min(row + down, meant.rows - 1)), max(0, min(col + right, meant.cols - 1))
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            pilot.post(kind, key=ord(typed), scancode=place, mod=0)
        if reached in self.mines and meant.at(reached) == ".":
            pilot.keys("f")
            meant.flag(*reached)
        self.rest()

    def _flag(self, square: Square) -> None:
        """The hand has moved on before the button is up. Sometimes it is a Mac's Ctrl-click."""
        x, y = self.aim(square)
        button = LEFT if self.chance.random() < 0.1 else RIGHT
        self.pilot.key_event("left ctrl", button == LEFT)
        self._events((button, (x, y)), (-button, (x + self.chance.randint(-30, 30), y)))
        self.pilot.key_event("left ctrl", False)
        self.meant.flag(*square)

    def _events(self, *steps: tuple[int, Point]) -> None:
        """Each is a button going down, or up if it is negative, and where."""
        for button, pos in steps:
            self.pilot.mouse("move", pos)
            self.pilot.mouse("down" if button > 0 else "up", pos, abs(button))
            self.pause(0.5)


class FingerHand(Hand):
    def gestures(self) -> dict[Callable[[Square], None], float]:
        return {
            self.tap_or_hold: 10,
            self.chord: 2,
            self.slow_chord: 2,
            self.switch_mode: 1,
            self.drag: 1,
            self.stray_finger: 5,
            self.shift_thumb: 1,
            self.walk_away: 0.3,
            self.quit_and_continue: 0.1,
        }

    def press(self, square: Square) -> None:
        self._touch(self.aim(square), self.chance.uniform(0.02, 0.12))
        self.mean_press(square)

    def tap_or_hold(self, square: Square) -> None:
        if (square in self.mines) == self.flagging:
            self.press(square)
        elif self.flagging:
            self.switch_mode(square)
        else:
            self._touch(self.aim(square), self.chance.uniform(0.4, 0.7))
            self.meant.flag(*square)

    def chord(self, square: Square) -> None:
        if number := self.number_beside(square):
            self.press(number)
        else:
            self.tap_or_hold(square)

    def slow_chord(self, square: Square) -> None:
        if number := self.number_beside(square):
            self._touch(self.aim(number), self.chance.uniform(0.4, 0.9))
            self.mean_press(number)
        else:
            self.tap_or_hold(square)

    def shift_thumb(self, square: Square) -> None:
        """A thumb comes to rest at the screen's edge, on whatever is there, or lets go of it."""
        pilot, chance, (width, height) = self.pilot, self.chance, self.pilot.services.pixels
        if self.thumb:
            pilot.finger("up", self.thumb, 9)
            self.thumb = None
            return
        inset, x, y = chance.randrange(1, 16), chance.randrange(width), chance.randrange(height)
        self.thumb = chance.choice([(inset, y), (width - inset, y), (x, height - inset)])
        pilot.finger("down", self.thumb, 9)
        self._hold(chance.uniform(0.1, 0.9))
        pilot.finger(
            "move", (self.thumb[0] + chance.randint(-3, 3), self.thumb[1] + chance.randint(-3, 3)), 9
        )
        self._hold(1.0)

    def switch_mode(self, square: Square) -> None:
        self.flagging = not self.flagging
        button = self.pilot.find("mode:flag" if self.flagging else "mode:reveal")
        assert button
        self._touch(button.rect.center, 0.05)

    def drag(self, square: Square) -> None:
        x, y = self.aim(square)
        way = pygame.Vector2(self.chance.uniform(12, 90), 0).rotate(self.chance.uniform(0, 360))
        self.pilot.finger("down", (x, y))
        for phase, share in (("move", 0.5), ("move", 1.0), ("up", 1.0)):
            self._hold(0.03)
            self.pilot.finger(phase, (round(x + way.x * share), round(y + way.y * share)))
        self.rest()

    def stray_finger(self, square: Square) -> None:
        """Two fingers overlap, in any order and for any time. One is on a square, a mine included."""
        pilot, chance = self.pilot, self.chance
        places = {1: self.aim(square), 2: _anywhere(self)}
        for finger in chance.sample([1, 2], 2):
            pilot.finger("down", places[finger], finger)
            self._hold(chance.choice((0, 0.02, 0.15)))
        if chance.random() < 0.3:
            finger = chance.choice((1, 2))
            places[finger] = (
                places[finger][0] + chance.randint(-25, 25),
                places[finger][1] + chance.randint(-25, 25),
            )
            pilot.finger("move", places[finger], finger)
        for finger in chance.sample([1, 2], 2):
            self._hold(chance.choice((0, 0.05, 0.5)))
            pilot.finger("up", places[finger], finger)
        self.rest()

    def _touch(self, pos: Point, seconds: float) -> None:
        """The finger rolls a little, even into the next square. Some systems send a mouse click after it."""
        pilot, chance = self.pilot, self.chance
        rolled = pos[0] + chance.randint(-6, 6), pos[1] + chance.randint(-6, 6)
        pilot.finger("down", pos)
        pilot.finger("move", rolled)
        self._hold(seconds)
        pilot.finger("up", rolled)
        if chance.random() < 0.1:
            pilot.mouse("down", rolled)
            pilot.mouse("up", rolled)
        pilot.frame(0)
        pilot.frame(self.period / 2)

    def _hold(self, seconds: float) -> None:
        if seconds:
            self.pilot.frame(0)
            for _ in range(frames := int(seconds / 0.24) + 1):
                self.pilot.frame(seconds / frames)


def _anywhere(hand: Hand) -> Point:
    """On a button half of the time, or just outside the board's frame, or anywhere else on the screen."""
    pilot, chance = hand.pilot, hand.chance
    screen, roll = pygame.Rect((0, 0), pilot.services.pixels), chance.random()
    if roll < 0.5:
        buttons = [
            p.widget.rect for p in pilot.scene.form.placed if p.widget.focusable and p.widget.key != "board"
        ]
        x, y = chance.choice(buttons).center
    elif roll < 0.7:
        frame = pilot.board.rect.inflate(8, 8)
        x, y = chance.choice((frame.midtop, frame.midbottom, frame.midleft, frame.midright))
    else:
        x, y = chance.randrange(screen.w), chance.randrange(screen.h)
    return pygame.Rect(x, y, 1, 1).clamp(screen).topleft


def _launch(home: Path, size: tuple[int, int], device: Device, draw: bool) -> Autopilot:
    pilot = Autopilot(home, size, device, volume=0)
    if not draw:
        pilot.stop_drawing()
    if device == "touch":
        pilot.tap((0, 0))
    return pilot


def run(
    device: Device, gestures: int, seed: int, *, draw: bool = False, sitting: int = _GESTURES_A_SITTING
) -> Tally:
    tally, chance = Tally(), random.Random(seed)
    for place, start in enumerate(range(0, gestures, sitting)):
        with tempfile.TemporaryDirectory() as folder:
            launch = partial(_launch, Path(folder, "home"), WINDOWS[device][(seed + place) % 4], device, draw)
            hand = (FingerHand if device == "touch" else MouseHand)(launch, chance, tally)
            while tally.gestures.total() < (most := min(start + sitting, gestures)):
                hand.play(chance.choice(list(LEVELS)), most)
            hand.pilot.close()
    return tally


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gestures", type=int, default=100_000, help="half by mouse, and half by finger")
    parser.add_argument("--device", choices=list(WINDOWS), help="make them all by this one")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--draw", action="store_true", help="draw every frame too")
    args, faults = parser.parse_args(), 0
    for device in (devices := [args.device] if args.device else list(WINDOWS)):
        tally = run(device, args.gestures // len(devices), args.seed, draw=args.draw)
        print(
            f"{device}: {tally.gestures.total()} gestures, {dict(tally.endings)}, {len(tally.faults)} faults"
        )
        print("  " + ", ".join(f"{name} {count}" for name, count in tally.gestures.most_common()))
        for fault in tally.faults[:8]:
            print(f"  {fault}")
        faults += len(tally.faults)
    return int(faults > 0)


if __name__ == "__main__":
    sys.exit(main())
