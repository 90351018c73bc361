"""The game in a browser that WebDriver drives, and the tour that WebKit and Firefox both take."""

import contextlib
import io
import os
import signal
import socket
import subprocess
import tempfile
import zlib
from collections.abc import Callable, Iterator
from typing import Any

import pygame
from selenium.webdriver import Proxy, Remote
from selenium.webdriver.common.options import ArgOptions
from selenium.webdriver.common.utils import free_port
from selenium.webdriver.remote.client_config import ClientConfig

import xvfb
from tab import PATIENCE_SECONDS, Point, Tab

_CALL = """const [argument, done] = arguments;
(async () => (%s)(argument))()
  .then((value) => done([value, null]), (error) => done([null, String(error)]));"""
# These browsers have no touch emulation, so the page is sent events that carry what a touch's would.
_TOUCH = """(steps) => {
  const target = document.getElementById("canvas");
  for (const [phase, points] of steps) {
    const touches = points.map(([x, y], identifier) => (
      { identifier, target, clientX: x, clientY: y, pageX: x, pageY: y, screenX: x, screenY: y }
    ));
    const changedTouches = touches.length ? touches : window.fingers;
    window.fingers = touches;
    const event = new Event(`touch${phase.toLowerCase()}`, { bubbles: true, cancelable: true });
    target.dispatchEvent(Object.assign(event, { touches, changedTouches, targetTouches: touches }));
  }
}"""
_COVERED_IN_VIEW = """next(
    (r, c) for r, row in enumerate(game().layout) for c, under in enumerate(row)
    if under == game().at((r, c)) == "." and camera().window.contains(camera().rect_of((r, c)))
)"""
_ALIKE_WHEN_SOFT = (
    0.9  # The picture that slides is a little soft, so not all its pixels match the sharp one's.
)


class WebDriverTab(Tab):
    def __init__(self, driver: Remote) -> None:
        self.driver = driver

    def evaluate(self, function: str, argument: object = None) -> Any:
        value, error = self.driver.execute_async_script(_CALL % function, argument)
        if error:
            raise RuntimeError(error)
        return value

    def touch(self, phase: str, *points: Point) -> None:
        self.touches((phase, points))

    def touch_and_lift(self, point: Point) -> None:
        self.touches(("Start", [point]), ("End", []))

    def touches(self, *steps: tuple[str, object]) -> None:
        """No frame runs between the steps, so a slow machine cannot turn them into a long press."""
        self.evaluate(_TOUCH, steps)

    def open(self, address: str) -> None:
        self.driver.get(address)
        self.wait_for_game()

    def reload(self) -> None:
        self.driver.refresh()
        self.wait_for_game()

    def screenshot(self) -> pygame.Surface:
        return pygame.image.load(io.BytesIO(self.driver.get_screenshot_as_png()))


@contextlib.contextmanager
def driven(command: Callable[[int], list[str]], options: ArgOptions, **env: str) -> Iterator[WebDriverTab]:
    """Run a WebDriver server, by the `command` for a port, with a screen and a home folder of its own."""
    port = free_port()
    with xvfb.screen("2400x1900") as screen, tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        env = {name: value for name, value in screen.items() if not name.startswith("XDG_")} | env
        env |= {"HOME": home, "TMPDIR": home, "LANG": "C.UTF-8"}
        with subprocess.Popen(command(port), env=env, start_new_session=True) as server:
            try:
                xvfb.until(lambda: _listens(port), "the WebDriver server", PATIENCE_SECONDS)
                address = f"http://127.0.0.1:{port}"
                config = ClientConfig(
                    address, timeout=2 * PATIENCE_SECONDS, proxy=Proxy({"proxyType": "direct"})
                )
                driver = Remote(address, options=options, client_config=config)
                driver.set_script_timeout(PATIENCE_SECONDS)
                driver.set_window_size(1024, 850)
                yield WebDriverTab(driver)
            finally:
                os.killpg(server.pid, signal.SIGKILL)  # The group holds the browser and all its helpers.


def _listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def tour(tab: WebDriverTab, address: str) -> None:
    """Win a game, drag and pinch another, reload, and continue. Raises AssertionError at the first fault."""
    tab.open(address)
    tab.run("services.change(reduced_motion=True)")
    _win_beginner(tab)
    tab.press("occasion")  # A first win is celebrated.
    tab.press("back")
    tab.run("services.change(zooms={'16x30': 48})")
    tab.start_board("expert", 1)
    tab.tap(tab.point_of(8, 15))
    position, size = tab.ask("game().position(), camera().size")
    x, y = tab.ask("in_page(camera().window.center)")
    for across in (-90, 70, -50):
        before = tab.ask("camera().board.x")
        _move_board(tab, ((x, y), (x + across, y)))
        assert (tab.ask("camera().board.x") - before) * across > 0, "the board did not follow the finger"
    _move_board(tab, ((x - 80, y), (x - 110, y)), ((x + 80, y), (x + 110, y)))
    assert tab.ask("camera().size") > 1.1 * size, "the pinch did not zoom"

    tab.reload()
    games = tab.ask("[(game.level, game.won) for game in app.store.records.games()]")
    assert games == [["beginner", True]], f"the records hold {games}"
    tab.press("continue")
    assert tab.ask("game().position()") == position, "the saved game came back changed"
    tab.tap(tab.point_of(*tab.ask(_COVERED_IN_VIEW)))
    assert tab.ask("game().moves_made") == 2, "the continued game took no move"


def _win_beginner(tab: WebDriverTab) -> None:
    tab.start_board("beginner", 7)
    tab.tap(tab.point_of(4, 4))
    tab.long_press(*tab.ask("divmod(game().under.index(b'*'), game().cols)"))
    assert tab.ask("game().mines_left") == 9, "the long press placed no flag"
    _wait_until_sharp(tab)
    for _ in range(9 * 9):
        if tab.ask("game().status") == "playing":
            tab.tap(tab.point_of(*tab.ask(_COVERED_IN_VIEW)))
    assert tab.ask("game().status") == "won", "the game was not won"


def _move_board(tab: WebDriverTab, *paths: tuple[Point, Point]) -> None:
    """Drag or pinch, and check the browser's pixels both while the board slides and once it has stopped."""
    tab.wait_until("not services.notices.waiting")
    tab.run("scene().update = lambda seconds: None")  # The board slides for as long as no time passes for it.
    starts, ends = zip(*paths, strict=True)
    halfway = [((ax + bx) / 2, (ay + by) / 2) for (ax, ay), (bx, by) in paths]
    tab.touches(("Start", starts), ("Move", halfway))
    tab.frames()
    tab.touch("Move", *ends)
    tab.frames(4)
    assert tab.ask("services.host.slider.showing"), "the board did not slide as a picture"
    sliding = tab.screenshot()
    tab.run("del scene().update")
    tab.wait_until("not services.host.slider.showing")
    tab.frames(10)  # Fingers that have come to rest give the board no momentum.
    _wait_until_sharp(tab)
    alike = _share_alike(tab, sliding)
    assert alike > _ALIKE_WHEN_SOFT, f"only {alike:.0%} of the board's pixels were right while it slid"
    tab.touch("End")
    tab.settle()


def _wait_until_sharp(tab: WebDriverTab) -> None:
    """One screenshot may catch an animation, so they are taken until one matches."""
    xvfb.until(lambda: _share_alike(tab, tab.screenshot()) == 1, "the board's own pixels", PATIENCE_SECONDS)


def _share_alike(tab: Tab, shot: pygame.Surface) -> float:
    """How much of the board in a screenshot is as the game has drawn it."""
    board = pygame.Rect(tab.ask("list(camera().window)"))
    pixels = f"pygame.image.tobytes(services.host.surface().subsurface({tuple(board)}), 'RGB')"
    packed = bytes.fromhex(tab.ask(f"__import__('zlib').compress({pixels}, 1).hex()"))
    drawn = pygame.image.frombytes(zlib.decompress(packed), board.size, "RGB").convert(shot)
    alike = pygame.mask.from_threshold(shot.subsurface(board), 0, (40, 40, 40), drawn).count()
    return alike / (board.w * board.h)
