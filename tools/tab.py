"""The game in a tab of any browser, played by finger."""

import json
from abc import ABC, abstractmethod
from typing import Any

from xvfb import until

Point = tuple[float, float]

PATIENCE_SECONDS = 180

# Names for the expressions that are asked of the page. They look at the game, and never act on it.
_IN_THE_PAGE = """
import js, minewise, pygame
from minewise.engine.levels import LEVELS, NumberedBoard
app = js.minewise.game.app
services = app.services
scene = lambda: app.scenes.top
from minewise.scenes.shared import routes
route = lambda: app.scenes.opened[-1].route.name
view = lambda: scene().form.find("board")
game = lambda: view().game
camera = lambda: view().camera
control = lambda key: scene().top_form.find(key)
words = lambda: " ".join([*(p.widget.spoken() for p in scene().top_form.placed), *services.notices.waiting])
in_page = lambda pixels: [place / services.host.density for place in pixels]
"""


class Tab(ABC):
    """Points are in CSS pixels."""

    @abstractmethod
    def evaluate(self, function: str, argument: object = None) -> Any:
        """Call a JavaScript function in the page, and await its result."""

    @abstractmethod
    def touch(self, phase: str, *points: Point) -> None:
        """`phase` is Start, Move, End or Cancel. `points` are the fingers that are down afterwards."""

    @abstractmethod
    def touch_and_lift(self, point: Point) -> None: ...

    def wait_for_game(self) -> None:
        state = "() => document.body.dataset.state"
        until(lambda: self.evaluate(state) != "loading", "the game to load", PATIENCE_SECONDS)
        if self.evaluate(state) != "running":
            raise RuntimeError(self.evaluate("() => document.getElementById('cover').innerText"))
        self.run(_IN_THE_PAGE)
        # On a busy machine a tap can span slow frames, and must still not become a long press.
        self.run("services.change(long_press_ms=1000)")
        # Nor may a stall of some seconds be taken for the player's absence, which pauses the game.
        self.run(f"from minewise.session import stopwatch; stopwatch.ABSENCE = {PATIENCE_SECONDS}")

    def run(self, code: str) -> None:
        self.evaluate("code => void window.minewise.python.runPython(code)", code)

    def ask(self, expression: str) -> Any:
        """The value of a Python expression in the page, by way of JSON."""
        code = f"__import__('json').dumps(({expression}))"
        return json.loads(self.evaluate("code => window.minewise.python.runPython(code)", code))

    def wait_until(self, expression: str) -> None:
        until(lambda: self.ask(f"bool({expression})"), expression, PATIENCE_SECONDS)

    def frames(self, count: int = 2) -> None:
        self.evaluate(
            "async (n) => { while (n--) await new Promise((done) => requestAnimationFrame(done)); }", count
        )

    def settle(self) -> None:
        self.frames()
        self.wait_until("not services.tasks.busy")
        if self.ask("app.last_error is not None"):
            raise RuntimeError(self.ask("''.join(__import__('traceback').format_exception(app.last_error))"))

    def tap(self, point: Point) -> None:
        pixels = f"tuple(round(place * services.host.density) for place in {list(point)})"
        while self.ask(f"services.notices.rect.collidepoint({pixels})"):
            self.touch_and_lift(self.ask("in_page(services.notices.rect.center)"))
            self.frames()
        # A press that is meant is never the second half of a double click.
        self.wait_until(f"not app.dispatcher.double_clicks.would_catch({pixels})")
        self.touch_and_lift(point)
        self.settle()

    def press(self, key: str) -> None:
        """Tap a control. On the menu, one that is not in sight is looked for behind Play."""
        if self.ask(f"route() == 'menu' and not scene().dialog and not control({key!r})"):
            self.press("options" if key == "help" else "play")
        self.wait_until(f"control({key!r})")
        self.tap(self.ask(f"in_page(control({key!r}).rect.center)"))

    def start_board(self, level: str, number: int) -> None:
        self.run(f"app.scenes.go(routes.PlayRoute(NumberedBoard(LEVELS[{level!r}], {number})))")
        self.settle()

    def tap_a_mine(self) -> None:
        self.tap(self.point_of(*self.ask("divmod(game().under.index(b'*'), game().cols)")))

    def long_press(self, row: int, col: int) -> None:
        before = self.ask("game().position()")
        self.touch("Start", self.point_of(row, col))
        self.wait_until(f"game().position() != {before}")
        self.touch("End")
        self.settle()

    def point_of(self, row: int, col: int) -> Point:
        x, y = self.ask(f"in_page(camera().rect_of(({row}, {col})).center)")
        return x, y

    def drag(self, *paths: tuple[Point, Point], steps: int = 4) -> None:
        """Move one finger along each path, from its first point to its second."""
        for step in range(steps + 1):
            share = step / steps
            points = [(ax + (bx - ax) * share, ay + (by - ay) * share) for (ax, ay), (bx, by) in paths]
            self.touch("Move" if step else "Start", *points)
        self.frames(10)  # Fingers that have come to rest give the board no momentum.
        self.touch("End")
        self.frames()
