"""The game on an emulated 1024×768 tablet at twice the density, beside bare pygame in the same runtime."""

import sys
from statistics import median
from string import Template

from playwright.sync_api import Browser

import tablet
from benchmarks.report import Row, percentile
from build_runtime import RUNTIME
from minewise.web.site import Files, build_site

FRAME_MS = 1000 / 60

_BARE_PAGE = Template("""<!doctype html><body data-state="loading"><canvas id="canvas"></canvas>
<script type="module">
import { loadPyodide } from "./$runtime/pyodide.mjs";
const python = await loadPyodide({ packages: ["pygame-ce"] });
python.canvas.setCanvas2D(canvas);
python.unpackArchive(await (await fetch("$game/game.zip")).arrayBuffer(), "zip");
python.runPython("import pygame, pygame_gui; pygame.display.set_mode((2048, 1536)); pygame.display.flip()");
document.body.dataset.state = "running";
</script>""")
_WHEN_RUNNING = """new MutationObserver(() => {
  if (document.body?.dataset.state === "running") setTimeout(() => (window.shownAt ??= performance.now()));
}).observe(document, { subtree: true, attributes: true })"""
_TIMED = """
import time
costs = []
def timed(frame):
    def timed_frame():
        start = time.perf_counter()
        frame()
        costs.append((time.perf_counter() - start) * 1000)
    return timed_frame
game_frame, surface = app.frame, services.host.surface()
tile = pygame.Surface((88, 88)).convert()
def bare_frame():
    pygame.event.get()
    surface.fblits([(tile, (x, y)) for x in range(0, 2048, 88) for y in range(0, 1536, 88)])
    pygame.display.flip()
"""
# The finger moves from inside the page, since the debugging link cannot keep to one move a frame.
_PAN = """async ([x, y, frames]) => {
  const send = (type, turn) => {
    const place = { clientX: x + 200 * Math.sin(turn), clientY: y + 40 * Math.sin(2 * turn) };
    const changedTouches = [new Touch({ identifier: 1, target: canvas, ...place })];
    const touches = type === "touchend" ? [] : changedTouches;
    canvas.dispatchEvent(new TouchEvent(type, { touches, changedTouches, bubbles: true, cancelable: true }));
  };
  send("touchstart", 0);
  const start = performance.now();
  for (let frame = 1; frame <= frames; frame++) {
    send("touchmove", frame / 10);
    await new Promise(requestAnimationFrame);
  }
  const elapsed = performance.now() - start;
  send("touchend", frames / 10);
  return elapsed / frames;
}"""


def run(quick: bool) -> list[Row]:
    if missing := tablet.what_is_missing():
        print(f"The browser is not measured: {missing}", file=sys.stderr)
        return []
    site = _with_bare_page(build_site(RUNTIME))
    with tablet.serving(site) as server, tablet.chromium() as browser:
        address = server.addresses()[0]
        return [
            row
            for slowdown in (1, 4)[: 1 if quick else 2]
            for row in _measure(browser, address, slowdown, quick)
        ]


def _with_bare_page(site: Files) -> Files:
    folders = {name.partition("-")[0]: name.partition("/")[0] for name in site if "/" in name}
    return site | {"bare.html": _BARE_PAGE.substitute(folders).encode()}


def _new_tab(browser: Browser, slowdown: int) -> tablet.Tablet:
    """With nothing cached."""
    tab = tablet.Tablet(tablet.new_device(browser, tablet.SIDEWAYS, service_workers="block").new_page())
    tab.page.add_init_script(_WHEN_RUNNING)
    tab.devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    return tab


def _seconds_to_show(tab: tablet.Tablet) -> float:
    return float(tab.page.wait_for_function("window.shownAt").json_value()) / 1000


def _measure(browser: Browser, address: str, slowdown: int, quick: bool) -> list[Row]:
    tab = _new_tab(browser, slowdown)
    tab.page.goto(f"{address}bare.html")
    bare_start = _seconds_to_show(tab)
    tab.page.context.close()
    tab = _new_tab(browser, slowdown)
    tab.open(address)
    start = _seconds_to_show(tab)
    tab.start_board("expert", 1)
    tab.tap(centre := tab.point_of(8, 15))
    tab.wait_until("not scene().board.picture.effects.running")
    tab.run(_TIMED)
    frames = 20 if quick else 300 // slowdown
    figures = []
    for frame in ("game_frame", "bare_frame"):
        tab.run(f"app.frame = timed({frame}); costs.clear()")
        interval = tab.page.evaluate(_PAN, [*centre, frames])
        costs = tab.ask(f"costs[:{frames}]")
        figures.append((median(costs), percentile(costs, 0.99), interval))
    tab.page.context.close()
    (middle, worst, interval), (bare_middle, bare_worst, bare_interval) = figures
    cpu, bare = "" if slowdown == 1 else f", CPU slowed {slowdown}×", "a windowful of tiles"
    return [
        Row(
            f"first visit, to the menu{cpu}",
            start,
            "s",
            bare_start,
            "importing pygame_gui, and a blank canvas",
        ),
        Row(f"panning Expert, median frame{cpu}", middle, "ms", bare_middle, bare),
        Row(f"panning Expert, 99th percentile frame{cpu}", worst, "ms", bare_worst, bare),
        Row(f"panning Expert, 99th percentile against 60 Hz{cpu}", worst, "ms", most=round(FRAME_MS, 1)),
        Row(f"panning Expert, frames shown{cpu}", 1000 / interval, "Hz", 1000 / bare_interval, bare),
    ]
