"""Loading the game on an emulated 1024×768 tablet at twice the density, with the CPU slowed 4×.

The baseline is a page that only boots Pyodide and imports pygame.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from string import Template

from playwright.sync_api import Browser

import tablet
from benchmarks.report import Row
from build_runtime import RUNTIME
from minewise.web.site import Files, build_site

SLOWDOWN = 4

_BARE_PYTHON = Template("""<!doctype html><body data-state="loading"><script type="module">
import { loadPyodide } from "./$runtime/pyodide.mjs";
(await loadPyodide({ packages: ["pygame-ce"] })).runPython("import pygame");
document.body.dataset.state = "running";
</script>""")
_WHEN_RUNNING = """new MutationObserver(() => {
  if (document.body?.dataset.state === "running") setTimeout(() => (window.shownAt ??= performance.now()));
}).observe(document, { subtree: true, attributes: true })"""


def run(quick: bool) -> list[Row]:
    if missing := tablet.what_is_missing():
        print(f"The browser is not measured: {missing}", file=sys.stderr)
        return []
    with tablet.serving(_with_bare_page(build_site(RUNTIME))) as server, tablet.chromium() as browser:
        address, slowdown = server.addresses()[0], 1 if quick else SLOWDOWN
        # One page is open at a time, so none takes a core from another.
        with _new_tab(browser) as bare, _slowed(bare, slowdown):
            bare.page.goto(f"{address}python.html")
            booting = [_seconds_to_show(bare)]
            bare.page.reload()
            booting.append(_seconds_to_show(bare))
        with _new_tab(browser) as tab:
            return _starting(tab, address, slowdown, booting)


def _with_bare_page(site: Files) -> Files:
    runtime = next(name.partition("/")[0] for name in site if name.startswith("runtime-"))
    return site | {"python.html": _BARE_PYTHON.substitute(runtime=runtime).encode()}


@contextmanager
def _new_tab(browser: Browser) -> Iterator[tablet.Tablet]:
    """A tab of a device that has nothing cached."""
    with tablet.new_device(browser, tablet.SIDEWAYS, service_workers="block") as device:
        device.add_init_script(_WHEN_RUNNING)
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
        Row("first visit, to the menu", first, "s", baselines[0], booting),
        Row("return visit, to the menu", again, "s", baselines[1], booting, 1.2),
        Row("return visit, compiled again", len(tab.ask(tablet.COMPILED)), "modules", most=0),
    ]
