"""Opening the menu with its rank after a year of play, beside the same on the first day."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks.report import Row


def _fill(home: Path, days: int) -> None:
    """Store a keen player's events and games, and the digest that closing the game leaves."""
    from autopilot import NOON
    from benchmarks.learner import simulated_events
    from minewise.base.jobs import finish
    from minewise.career.games import digest_job
    from minewise.storage.records import GameRecord
    from minewise.storage.store import Store

    store, events = Store(home, wall_clock=lambda: NOON), simulated_events(days)
    games = (event for event in events if event["kind"] == "game-skills")
    store.progress.merge(events)
    store.records.add(
        [
            GameRecord(f"{n:x}", at["at"], at["level"], at["logic"], at["outcome"], False, 90_000, 9, 9, 9, n)
            for n, at in enumerate(games)
        ]
    )
    finish(digest_job(store))


def _open_menu(home: Path) -> float:
    """Return the processor milliseconds from the game's first import until the rank is drawn."""
    started = time.process_time()
    from autopilot import Autopilot

    pilot = Autopilot(home)
    while "Your rank" not in pilot.text():
        pilot.frame()
    return 1000 * (time.process_time() - started)


def _in_a_new_process(home: Path) -> float:
    env = os.environ | {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "LANGUAGE": "en"}
    command = [sys.executable, "-m", "benchmarks.menu", str(home)]
    return float(subprocess.check_output(command, env=env, cwd=Path(__file__).parent.parent).split()[-1])


def run(quick: bool) -> list[Row]:
    with tempfile.TemporaryDirectory() as folder:
        homes = [Path(folder, str(days)) for days in (1, 30 if quick else 365)]
        for home in homes:
            _fill(home, int(home.name))
        runs = [[_in_a_new_process(home) for home in homes] for _ in range(2 if quick else 10)][1:]
    day, year = map(median, zip(*runs, strict=True))
    return [Row("a year of events: launch to the menu with its rank", year, "ms", day, "first day", most=1.2)]


if __name__ == "__main__":
    print(_open_menu(Path(sys.argv[1])))
