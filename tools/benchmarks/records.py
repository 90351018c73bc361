"""Opening Records with 50,000 games stored, beside the same with ten."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.report import Row
from minewise.base.jobs import finish
from minewise.engine.rng import Rng
from minewise.scenes.records.rejudging import rejudge_job
from minewise.storage.digest import Event
from minewise.storage.progress import GAME_SKILLS
from minewise.storage.records import GameRecord, RecordsEntry, VerdictEntry
from minewise.storage.store import Store

MANY, FEW = 50_000, 10


def _fill(home: Path, count: int) -> None:
    """Expert games, all judged and two in three of them lost, each with skill figures and a replay's file."""
    store, rng = Store(home), Rng(count)
    lines: list[RecordsEntry] = []
    skills: list[Event] = []
    store.records.replay_folder.mkdir(parents=True)
    for number in range(count):
        name, at, outcome = (
            f"{rng.next():016x}",
            1_700_000_000 + 900 * number,
            ("won", "lost", "lost")[number % 3],
        )
        ms = 60_000 + rng.below(200_000)
        game = GameRecord(name, at, "expert", "ordinary", outcome, False, ms, 170, 170, 260, number)
        lines.append(
            game._replace(clicks=200 + rng.below(200), flagged=True, paused=False, opening_move=True)
        )
        lines += [VerdictEntry(name, "provable_mine")] * (outcome == "lost")
        figures = {"all-safe": [120, 1, 50_000], "all-mines": [60, 0, 30_000], "1-2": [5, 1, 9000]}
        skills.append({"id": name, "kind": GAME_SKILLS, "at": at, "figures": figures})
        store.records.replay_path(name).touch()
    store.records.add(lines)
    finish(rejudge_job(store, store.records.games(), print))  # As after any earlier visit to Records.
    store.progress.merge(skills)


def _one_run(home: Path) -> list[float]:
    """Return the seconds that Records takes to open, and those of its longest frame."""
    from autopilot import Autopilot

    pilot = Autopilot(home)
    pilot.settle()
    frames = _timed_frames(pilot)
    start = time.process_time()
    pilot.press("records")
    pilot.press("level:expert")
    opening = time.process_time() - start
    for key in ("measure:efficiency", "tab:history", "order", "order:speed", "more", "csv"):
        pilot.press(key)
    pilot.close()
    return [opening, max(frames)]


def _timed_frames(pilot: Any) -> list[float]:
    """The game's clock follows the time spent, or a fade would be drawn for as long as a job ran."""
    frames, frame = [], pilot.app.frame

    def timed() -> None:
        start = time.process_time()
        frame()
        frames.append(time.process_time() - start)
        pilot.now += frames[-1]

    pilot.app.frame = timed
    return frames


def _in_a_new_process(home: Path) -> list[float]:
    command = [sys.executable, "-m", __name__, str(home)]
    quiet = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "PYGAME_HIDE_SUPPORT_PROMPT": "1"}
    output = subprocess.check_output(command, cwd=Path(__file__).parents[1], env=os.environ | quiet)
    return [1000 * seconds for seconds in json.loads(output)]


def run(quick: bool) -> list[Row]:
    with tempfile.TemporaryDirectory() as folder:
        homes = Path(folder, "many"), Path(folder, "few")
        for home, count in zip(homes, (MANY, FEW), strict=True):
            _fill(home, count)
        runs = [list(map(_in_a_new_process, homes)) for _ in range(1 if quick else 5)]
    many, few = ([median(step) for step in zip(*side, strict=True)] for side in zip(*runs, strict=True))
    return [
        Row("Opening Records, 50,000 games", many[0], "ms", most=1000),
        Row("Opening Records, ten games", few[0], "ms"),
        Row("Longest frame in Records, History and CSV, 50,000 games", many[1], "ms", few[1], "ten games"),
    ]


if __name__ == "__main__":
    print(json.dumps(_one_run(Path(sys.argv[1]))))
