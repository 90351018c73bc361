"""Fair Expert on an emulated 1024×768 tablet, with the CPU slowed 4×."""

import sys
import time
from statistics import median

import tablet
from benchmarks.browser import SLOWDOWN
from benchmarks.report import Row
from build_runtime import RUNTIME
from fair_games import play
from minewise.engine.grid import Square
from minewise.web.site import build_site

TAPS_A_SECOND = 15

# The browser slows the CPU by stopping it in bursts, so only the time of many moves together is true.
_TIMING = """
from time import perf_counter
def each_ms(call, times=40):
    start = perf_counter()
    for _ in range(times):
        call()
    return 1000 * (perf_counter() - start) / times

def guess_times(number, squares):
    game = minewise.FairGame.from_layout(minewise.deal(16, 30, 99, number, tuple(squares[0])))
    odds = lambda: minewise.probabilities(game.position(), 99)
    for row, col in squares:
        if game.status == "playing" and odds()[row][col]:
            yield each_ms(lambda: (game.reveal(row, col), game.undo())), each_ms(odds)
        game.reveal(row, col)
"""
# A tap sent from outside would wait for each slow frame to end. These come on time, or queue up if late.
_TAP_OUT = """async ([points, gap]) => {
  const target = document.getElementById("canvas"), start = performance.now();
  for (const [count, [x, y]] of points.entries()) {
    const wait = start + count * gap - performance.now();
    if (wait > 0) await new Promise((done) => setTimeout(done, wait));
    const place = { clientX: x, clientY: y, pageX: x, pageY: y };
    const changedTouches = [new Touch({ identifier: count, target, ...place })];
    for (const [type, touches] of [["touchstart", changedTouches], ["touchend", []]]) {
      const lists = { touches, targetTouches: touches, changedTouches };
      target.dispatchEvent(new TouchEvent(type, { bubbles: true, cancelable: true, ...lists }));
    }
  }
}"""


def run(quick: bool) -> list[Row]:
    if missing := tablet.what_is_missing():
        print(f"The browser is not measured: {missing}", file=sys.stderr)
        return []
    games = [[step.move.square for step in play(number)[0].history] for number in range(2 if quick else 8)]
    with (
        tablet.serving(build_site(RUNTIME)) as server,
        tablet.chromium() as browser,
        tablet.new_device(browser, tablet.SIDEWAYS, service_workers="block") as device,
    ):
        tab = tablet.Tablet(device.new_page())
        tab.open(server.addresses()[0], cold=True)
        tab.run(_TIMING)
        tab.devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1 if quick else SLOWDOWN})
        times = [pair for game in enumerate(games) for pair in tab.ask(f"list(guess_times(*{game}))")]
        guess, odds = map(median, zip(*times, strict=True))
        squares, layout = games[0], play(0)[0].layout
        classic, _ = _tap_out(tab, f"setup=Setup({layout}, ('.' * 30,) * 16)", squares)
        fair, lost = _tap_out(tab, "NumberedBoard(LEVELS['expert'], 0, fair=True)", squares)
    return [
        Row("A forced guess and its undo, median", guess, "ms", odds, "our exact odds", 2),
        Row(f"{len(squares)} taps, offered at {TAPS_A_SECOND} a second", fair, "s", classic, "Classic", 1.2),
        Row("Taps lost", lost, "taps", most=0),
    ]


def _tap_out(tab: tablet.Tablet, board: str, squares: list[Square]) -> tuple[float, int]:
    """Tap out a whole game, and return the seconds that it took and the taps that made no move."""
    tab.run(f"from minewise.engine.grid import Setup; app.scenes.go(routes.PracticeRoute({board}))")
    tab.settle()
    if tab.ask("camera().scrolls"):
        tab.run("view().fit()")
        tab.frames(30)
    points = tab.ask(f"[in_page(camera().rect_of(square).center) for square in {squares}]")
    start = time.monotonic()
    tab.evaluate(_TAP_OUT, [points, 1000 / TAPS_A_SECOND])
    tab.wait_until("not scene().pane.busy")
    seconds = time.monotonic() - start
    tab.settle()
    return seconds, len(squares) - tab.ask("game().moves_made")
