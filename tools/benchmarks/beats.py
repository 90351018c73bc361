"""A hint with its beats, beside the hint of the last release that had none. Times are CPU time.

That release is taken from the repository's history. The two take turns, each in a process of its own.
"""

import json
import os
import subprocess
import sys
import tarfile
import tempfile
from io import BytesIO
from itertools import compress
from pathlib import Path
from statistics import mean

import minewise
from benchmarks.report import Row
from minewise.engine.levels import LEVELS
from selfplay import start, turns

_RELEASE, _ROOT = "906b51f", Path(__file__).parents[2]
_ROUNDS = 3
# It runs under both versions, so it uses only what both have.
_TIMER = """
import json, sys, time
import minewise
from minewise.base.jobs import finish
from minewise.solver.advice import advice_job

def ms(call, *args):
    before = time.process_time()
    call(*args)
    return (time.process_time() - before) * 1000

def public(position):
    hint = minewise.hint(position, 99)
    return hint.summary, hint.text

def button(position):
    return finish(advice_job(position, 99, (8, 15)))

positions = json.load(sys.stdin)
print(json.dumps([[ms(call, position) for position in positions] for call in (button, public)]))
"""


def _times(folder: Path, positions: list[list[str]]) -> list[list[float]]:
    env = os.environ | {"PYTHONPATH": str(folder / "game")}
    command, asked = [sys.executable, "-c", _TIMER], json.dumps(positions).encode()
    times: list[list[float]] = json.loads(subprocess.check_output(command, input=asked, env=env))
    return times


def run(quick: bool) -> list[Row]:
    games = range(1, 2 if quick else 21)
    played = [
        turn for number in games for turn in turns(*start(LEVELS["expert"], number)) if turn.advice.pattern
    ]
    # Hints alone set no flags. Half of the positions get theirs, as most players' do.
    positions = [turn.position if place % 2 else _flagged(turn.position) for place, turn in enumerate(played)]
    deep = [turn.advice.pattern not in ("all-safe", "all-mines") for turn in played]
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", _RELEASE, "game", "assets"], cwd=_ROOT)
        with tarfile.open(fileobj=BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
        rounds = [[_times(root, positions) for root in (_ROOT, Path(folder))] for _ in range(_ROUNDS)]
    rows = []
    for way, name in enumerate(("The Hint button", "minewise.hint with its words")):
        ours, theirs = ([*map(min, *(each[who][way] for each in rounds))] for who in (0, 1))
        for which, picked in (("all hints", [True] * len(deep)), ("beyond one number", deep)):
            means = (mean(compress(times, picked)) for times in (ours, theirs))
            rows.append(Row(f"{name}, {which}, mean", next(means), "ms", next(means), "before beats", 1.2))
    return rows


def _flagged(position: list[str]) -> list[str]:
    odds = minewise.probabilities(position, LEVELS["expert"].mines)
    return [
        "".join("F" if risk == 1 else shown for shown, risk in zip(line, risks, strict=True))
        for line, risks in zip(position, odds, strict=True)
    ]
