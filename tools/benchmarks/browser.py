"""The game on an emulated 1024×768 tablet at twice the density, with the CPU slowed 4×.

Starting is measured beside a page that only boots Pyodide and imports pygame, and moving a board beside a
page that only slides a finished canvas.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median
from string import Template

from playwright.sync_api import Browser

import tablet
from benchmarks.report import Row
from build_runtime import RUNTIME
from minewise.web.site import Files, build_site

SLOWDOWN = 4
_ZOOMED_IN = 56  # A square's size in CSS pixels, where 30 to 33 fit.

_BARE_PYTHON = Template("""<!doctype html><body data-state="loading"><script type="module">
import { loadPyodide } from "./$runtime/pyodide.mjs";
(await loadPyodide({ packages: ["pygame-ce"] })).runPython("import pygame");
document.body.dataset.state = "running";
</script>""")
_BARE_CANVAS = Template("""<!doctype html><meta name="viewport" content="width=device-width, initial-scale=1">
<body style="margin: 0; position: fixed; inset: 0; overflow: hidden; touch-action: none">
<canvas id="canvas" style="will-change: transform; transform-origin: 0 0"></canvas>
<script>
const side = $size * devicePixelRatio, context = canvas.getContext("2d", { alpha: false });
Object.assign(canvas, { width: 30 * side, height: 16 * side });
for (let square = 0; square < 480; square++) {
  context.fillStyle = "hsl(" + square * 7 + " 60% 50%)";
  context.fillRect((square % 30) * side, Math.floor(square / 30) * side, side - 2, side - 2);
}
canvas.ontouchmove = ({ touches: [one, other] }) => {
  const scale = other ? (other.clientX - one.clientX) / 240 : 1;
  const { clientX: x, clientY: y } = one;
  canvas.style.transform = new DOMMatrix().translate(x, y).scale(scale / devicePixelRatio)
    .translate(-15 * side, -8 * side);
};
</script>""")
_WHEN_RUNNING = """new MutationObserver(() => {
  if (document.body?.dataset.state === "running") setTimeout(() => (window.shownAt ??= performance.now()));
}).observe(document, { subtree: true, attributes: true })"""
# Fingers move from inside the page, since the debugging link cannot keep to one move a frame.
_FINGERS = """window.send = (type, points) => {
  const target = canvas;
  const place = ([clientX, clientY], identifier) => new Touch({ identifier, target, clientX, clientY });
  const changedTouches = points.map(place), touches = type === "touchend" ? [] : changedTouches;
  canvas.dispatchEvent(new TouchEvent(type, { touches, changedTouches, bubbles: true, cancelable: true }));
};
// The milliseconds from `act`, at the start of a frame, until the browser has that frame's pixels.
window.timeToShow = (act) => new Promise((done) => requestAnimationFrame(() => {
  const start = performance.now(), { port1, port2 } = new MessageChannel();
  act();
  port1.onmessage = () => done(performance.now() - start);
  port2.postMessage(0);
}));"""
_MOVE = """async ([gesture, frames]) => {
  const at = (turn) => gesture === "panning"
    ? [[512 + 200 * Math.sin(turn), 400 + 40 * Math.sin(2 * turn)]]
    : [-1, 1].map((side) => [512 + side * (120 + 45 * Math.sin(turn)), 400]);
  send("touchstart", at(0));
  const start = performance.now();
  for (let frame = 1; frame <= frames; frame++) {
    send("touchmove", at((frame * 4 * Math.PI) / frames));
    await new Promise(requestAnimationFrame);
  }
  const stopped = performance.now(), slide = document.getElementById("slide");
  while (slide?.offsetParent) await new Promise(requestAnimationFrame);
  await new Promise(requestAnimationFrame);
  const sharp = performance.now() - stopped;
  send("touchend", at(0));
  return [(stopped - start) / frames, sharp];
}"""
_TAP = """async (point) => {
  await timeToShow(() => send("touchstart", [point]));
  return timeToShow(() => send("touchend", [point]));
}"""
_REDRAW = """() => {
  const expose = minewise.python.runPython("lambda: pygame.event.post(pygame.Event(pygame.WINDOWEXPOSED))");
  return timeToShow(() => (expose(), minewise.game.frame()));
}"""


def run(quick: bool) -> list[Row]:
    if missing := tablet.what_is_missing():
        print(f"The browser is not measured: {missing}", file=sys.stderr)
        return []
    with tablet.serving(_with_bare_pages(build_site(RUNTIME))) as server, tablet.chromium() as browser:
        address, slowdown, frames = server.addresses()[0], 1 if quick else SLOWDOWN, 30 if quick else 240
        # One page is open at a time, so none takes a core from another.
        with _new_tab(browser) as bare, _slowed(bare, slowdown):
            bare.page.goto(f"{address}python.html")
            booting = [_seconds_to_show(bare)]
            bare.page.reload()
            booting.append(_seconds_to_show(bare))
        with _new_tab(browser) as tab:
            rows = _starting(tab, address, slowdown, booting)
            tab.start_board("expert", 1)
            tab.tap(tab.point_of(8, 15))
            with _slowed(tab, slowdown):
                rows += _tapping(tab, 3 if quick else 21)
            tab.run(f"services.change(zooms={{'16x30': {_ZOOMED_IN}}})")
            tab.settle()
            ours = _moving(tab, slowdown, frames)
        with _new_tab(browser) as bare:
            bare.page.goto(f"{address}canvas.html")
            plain = _moving(bare, slowdown, frames)
    for gesture, (interval, sharp) in ours.items():
        rows += [
            # 80% of the frame rate is 1.25 times the interval.
            Row(f"{gesture} Expert, between frames", interval, "ms", plain[gesture][0], "a plain page", 1.25),
            Row(f"{gesture} Expert, from stopping to sharp", sharp, "ms"),
        ]
    return rows


def _with_bare_pages(site: Files) -> Files:
    runtime = next(name.partition("/")[0] for name in site if name.startswith("runtime-"))
    return site | {
        "python.html": _BARE_PYTHON.substitute(runtime=runtime).encode(),
        "canvas.html": _BARE_CANVAS.substitute(size=_ZOOMED_IN).encode(),
    }


@contextmanager
def _new_tab(browser: Browser) -> Iterator[tablet.Tablet]:
    """With nothing cached."""
    with tablet.new_device(browser, tablet.SIDEWAYS, service_workers="block") as device:
        device.add_init_script(f"{_WHEN_RUNNING};\n{_FINGERS}")
        yield tablet.Tablet(device.new_page())


@contextmanager
def _slowed(tab: tablet.Tablet, slowdown: int) -> Iterator[None]:
    tab.devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    yield
    tab.devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})


def _seconds_to_show(tab: tablet.Tablet) -> float:
    return float(tab.page.wait_for_function("window.shownAt").json_value()) / 1000


def _starting(tab: tablet.Tablet, address: str, slowdown: int, baselines: list[float]) -> list[Row]:
    with _slowed(tab, slowdown):
        tab.open(address, cold=True)
        first, booting = _seconds_to_show(tab), "Pyodide and pygame"
    logo = tab.page.evaluate("performance.getEntriesByName('first-contentful-paint')[0].startTime") / 1000
    tab.settle()
    tab.page.evaluate("minewise.bytecode.save()")
    with _slowed(tab, slowdown):
        tab.reload()
        again = _seconds_to_show(tab)
    tab.settle()
    return [
        Row("first visit, to the logo", logo, "s"),
        Row("first visit, to the menu", first, "s", baselines[0], booting, 1.2),
        Row("return visit, to the menu", again, "s", baselines[1], booting, 1.2),
        Row("return visit, compiled again", len(tab.ask(tablet.COMPILED)), "modules", most=0),
    ]


def _tapping(tab: tablet.Tablet, count: int) -> list[Row]:
    taps, redraws = [], []
    for _ in range(count):
        tab.wait_until("not view().picture.effects.running and not services.notices.waiting")
        number = (
            "next(i for i, cell in enumerate(game().cells) if i > 60 and cell == 46 and game().under[i] > 48)"
        )
        taps.append(tab.page.evaluate(_TAP, tab.point_of(*tab.ask(f"divmod({number}, 30)"))))
        tab.wait_until("not view().picture.effects.running")
        redraws.append(tab.page.evaluate(_REDRAW))
    assert tab.ask("game().moves_made") == count + 1
    return [Row("a tap, until it shows", median(taps), "ms", median(redraws), "a full redraw", 0.25)]


def _moving(tab: tablet.Tablet, slowdown: int, frames: int) -> dict[str, list[float]]:
    with _slowed(tab, slowdown):
        return {gesture: tab.page.evaluate(_MOVE, [gesture, frames]) for gesture in ("panning", "pinching")}
