"""Chromium playing the part of a tablet, for the browser tests and the benchmark."""

import contextlib
import json
import shutil
import threading
from collections.abc import Iterator
from typing import Any

from playwright.sync_api import Browser, BrowserContext, Page, sync_playwright

from build_runtime import RUNTIME
from minewise.web.runtime import LOCK_FILE
from minewise.web.server import Server
from minewise.web.site import Files

Point = tuple[float, float]

SIDEWAYS, UPRIGHT = (1024, 768), (768, 1024)
DENSITY = 2
PATIENCE_MS = 120_000
_CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
_FLAGS = (
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    # Nothing leaves this computer. `tablet.test` is this computer too, but not a secure origin.
    "--host-resolver-rules=MAP tablet.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--process-per-site",  # So that a device's tabs share their compiled WebAssembly.
)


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
_READ_BYTECODE = """async () => {
  const { FS } = minewise.python;
  const paths = FS.readdir("/bytecode").slice(2).map((name) => `/bytecode/${name}`);
  const contents = paths.map((path) => FS.readFile(path));
  const packed = new Blob(contents).stream().pipeThrough(new CompressionStream("deflate"));
  const reader = new FileReader();
  reader.readAsDataURL(await new Response(packed).blob());
  await new Promise((done) => (reader.onload = done));
  return JSON.stringify([paths, contents.map((bytes) => bytes.length), reader.result]);
}"""
_WRITE_BYTECODE = """async (text) => {
  const [paths, sizes, address] = JSON.parse(text);
  const packed = (await fetch(address)).body.pipeThrough(new DecompressionStream("deflate"));
  const all = new Uint8Array(await new Response(packed).arrayBuffer());
  const opening = indexedDB.open("minewise-bytecode", 1);
  opening.onupgradeneeded = () => {
    const store = opening.result.createObjectStore("files", { keyPath: "path" });
    let at = 0;
    paths.forEach((path, place) => store.put({ path, bytes: all.slice(at, (at += sizes[place])), time: 0 }));
  };
  await new Promise((done) => (opening.onsuccess = done));
}"""
# A page of the site that runs nothing. It stays open, to keep the site's process and compiled code alive.
_PORCH = "service-worker.js"
_HOLD_WEBASSEMBLY = """async () => {
  const address = document.body.textContent.match(/"([^"]+[.]wasm)"/)[1];
  window.held = await WebAssembly.compileStreaming(fetch(address));
}"""
_FORGET_THE_PLAYER = """new Promise((done) => {
  localStorage.clear();
  indexedDB.deleteDatabase("minewise").onsuccess = () => done();
})"""
COMPILED = "__import__('sitecustomize').cache.compiled"


def what_is_missing() -> str | None:
    if not _CHROMIUM:
        return "Chromium is not on the PATH"
    return (
        None if (RUNTIME / LOCK_FILE).exists() else "there is no browser runtime: run tools/build_runtime.py"
    )


@contextlib.contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=_CHROMIUM, args=_FLAGS, timeout=PATIENCE_MS)


@contextlib.contextmanager
def serving(files: Files, port: int = 0) -> Iterator[Server]:
    with Server(files, "127.0.0.1", port) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def new_device(browser: Browser, size: tuple[int, int], **options: Any) -> BrowserContext:
    tablet: dict[str, Any] = {
        "has_touch": True,
        "is_mobile": True,
        "device_scale_factor": DENSITY,
        "locale": "en-GB",
    }
    context = browser.new_context(viewport={"width": size[0], "height": size[1]}, **tablet | options)
    context.set_default_timeout(PATIENCE_MS)
    return context


def wipe(device: BrowserContext) -> None:
    """Close its tabs and forget its player. Its compiled code stays, so it starts sooner than a new one."""
    for page in device.pages:
        if not page.url.endswith(_PORCH):
            page.close()
    for porch in device.pages:
        porch.evaluate(_FORGET_THE_PLAYER)


class Tablet:
    """One tab. Points are in CSS pixels, and touches enter at the browser's own front door."""

    _bytecode = ""  # What an earlier device compiled. Giving it to a new one spares most of its start.

    def __init__(self, page: Page) -> None:
        self.page = page
        self.errors: list[str] = []
        self.devtools = page.context.new_cdp_session(page)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda line: self.errors.append(line.text) if line.type == "error" else None)

    def open(self, address: str, *, cold: bool = False) -> None:
        """A `cold` visit gets no code but what its own device has kept."""
        context = self.page.context
        if not cold and all(page.url != address + _PORCH for page in context.pages):
            porch = context.new_page()
            porch.goto(address + _PORCH)
            porch.evaluate(_HOLD_WEBASSEMBLY)
            if Tablet._bytecode:
                porch.evaluate(_WRITE_BYTECODE, Tablet._bytecode)
        self.page.bring_to_front()  # A tab behind another gets one frame a second.
        self.page.goto(address)
        self.wait_for_game()

    def share_bytecode(self) -> None:
        """With the devices that come after, if this one has compiled much."""
        if self.page.is_closed() or not self.page.evaluate("'minewise' in window"):
            return
        if not Tablet._bytecode or len(self.ask(COMPILED)) > 20:
            Tablet._bytecode = self.page.evaluate(_READ_BYTECODE)

    def wait_for_game(self) -> None:
        self.page.wait_for_function("document.body.dataset.state !== 'loading'")
        if self.page.evaluate("document.body.dataset.state") != "running":
            raise RuntimeError("\n".join(self.errors))
        self.run(_IN_THE_PAGE)
        # On a busy machine a tap can span slow frames, and must still not become a long press.
        self.run("services.change(long_press_ms=1000)")

    def reload(self) -> None:
        """At once, as a player would: nothing waits for the storage."""
        self.page.reload()
        self.wait_for_game()

    def run(self, code: str) -> None:
        self.page.evaluate("code => void minewise.python.runPython(code)", code)

    def ask(self, expression: str) -> Any:
        """The value of a Python expression in the page, by way of JSON."""
        code = f"__import__('json').dumps(({expression}))"
        return json.loads(self.page.evaluate("code => minewise.python.runPython(code)", code))

    def wait_until(self, expression: str) -> None:
        code = f"bool({expression})"
        self.page.wait_for_function("code => minewise.python.runPython(code)", arg=code, polling=40)

    def settle(self) -> None:
        self.frames()
        self.wait_until("not services.tasks.busy")
        if self.ask("app.last_error is not None"):
            raise RuntimeError(self.ask("''.join(__import__('traceback').format_exception(app.last_error))"))

    def frames(self, count: int = 2) -> None:
        self.page.evaluate("async (n) => { while (n--) await new Promise(requestAnimationFrame); }", count)

    def touch(self, phase: str, *points: Point) -> None:
        """`phase` is Start, Move, End or Cancel. `points` are the fingers that are down afterwards."""
        fingers = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(points)]
        self.devtools.send("Input.dispatchTouchEvent", {"type": f"touch{phase}", "touchPoints": fingers})

    def tap(self, point: Point) -> None:
        pixels = f"tuple(round(place * services.host.density) for place in {list(point)})"
        while self.ask(f"services.notices.rect.collidepoint({pixels})"):
            self.page.touchscreen.tap(*self.ask("in_page(services.notices.rect.center)"))
            self.frames()
        # A press that is meant is never the second half of a double click.
        self.wait_until(f"not app.dispatcher.double_clicks.would_catch({pixels})")
        self.page.touchscreen.tap(*point)
        self.settle()

    def press(self, key: str) -> None:
        """On the menu, what is not in sight is looked for behind Play."""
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
        """One finger for each path, from its first point to its second."""
        for step in range(steps + 1):
            share = step / steps
            points = [(ax + (bx - ax) * share, ay + (by - ay) * share) for (ax, ay), (bx, by) in paths]
            self.touch("Move" if step else "Start", *points)
        self.frames(10)  # Fingers that have come to rest give the board no momentum.
        self.touch("End")
        self.frames()
