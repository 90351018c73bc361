"""Chromium playing the part of a tablet, for the browser tests and the benchmark."""

import contextlib
import shutil
import threading
from collections.abc import Iterator
from typing import Any

from playwright.sync_api import Browser, BrowserContext, Page, sync_playwright

from build_runtime import RUNTIME
from minewise.web.runtime import LOCK_FILE
from minewise.web.server import Server
from minewise.web.site import Files
from tab import PATIENCE_SECONDS, Point, Tab

SIDEWAYS, UPRIGHT = (1024, 768), (768, 1024)
DENSITY = 2
PATIENCE_MS = PATIENCE_SECONDS * 1000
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


def what_is_missing(*programs: str) -> str | None:
    """Why a browser that needs these programs cannot play the game here, if it cannot."""
    for program in programs or [_CHROMIUM or "chromium"]:
        if not shutil.which(program):
            return f"{program} is not on the PATH"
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


class Tablet(Tab):
    """One tab of Chromium's. Touches enter at the browser's own front door."""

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
        """Keep this device's bytecode for the devices that come after, if it has compiled much."""
        if self.page.is_closed() or not self.page.evaluate("'minewise' in window"):
            return
        if not Tablet._bytecode or len(self.ask(COMPILED)) > 20:
            Tablet._bytecode = self.page.evaluate(_READ_BYTECODE)

    def reload(self) -> None:
        """Reload at once, as a player would, without waiting for the storage."""
        self.page.reload()
        self.wait_for_game()

    def touch(self, phase: str, *points: Point) -> None:
        fingers = [{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(points)]
        self.devtools.send("Input.dispatchTouchEvent", {"type": f"touch{phase}", "touchPoints": fingers})

    def touch_and_lift(self, point: Point) -> None:
        self.page.touchscreen.tap(*point)

    def evaluate(self, function: str, argument: object = None) -> Any:
        return self.page.evaluate(function, argument)
