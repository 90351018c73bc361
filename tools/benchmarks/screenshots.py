"""Reading screenshots, beside ms_toollib's `obr_board`. Times are CPU time.

Other programs' pictures are read where `MINEWISE_TEST_DATA` names a folder that has `screenshots/`.
"""

import json
import os
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median

import pygame

import pictures
from benchmarks.report import Row
from minewise.screenshot.reading import Reading, read_board_job

Labelled = tuple[pygame.Surface, Sequence[str]]

_MODEL = "params.onnx"  # The peer looks for it in the working folder, and its wheel has none.
# The peer aborts on some pictures, so each is read in a process of its own.
_PEER = """
import json, sys, time, ms_toollib
pixels, before = list(sys.stdin.buffer.read()), time.process_time()
board = ms_toollib.obr_board(pixels, int(sys.argv[1]), int(sys.argv[2]))
rows = ["".join({10: ".", 11: "F"}.get(square, str(square)) for square in row) for row in board]
print(json.dumps([rows, time.process_time() - before]))
"""


def _ours(picture: pygame.Surface) -> tuple[Sequence[str], list[float]]:
    """The rows that were read, and the seconds that each slice took."""
    job, slices = read_board_job(picture), list[float]()
    while True:
        before = time.process_time()
        try:
            next(job)
        except StopIteration as stop:
            return stop.value.rows if isinstance(stop.value, Reading) else (), slices
        slices.append(time.process_time() - before)


def _peers(picture: pygame.Surface) -> tuple[Sequence[str], float] | None:
    command = [sys.executable, "-c", _PEER, str(picture.height), str(picture.width)]
    done = subprocess.run(command, input=pygame.image.tobytes(picture, "RGBA"), capture_output=True)
    Path("crash.log").unlink(missing_ok=True)  # The peer leaves this in the working folder when it aborts.
    return None if done.returncode else tuple(json.loads(done.stdout.splitlines()[-1]))


def _compare(name: str, cases: list[Labelled]) -> list[Row]:
    ours, peers = [_ours(picture) for picture, _ in cases], [_peers(picture) for picture, _ in cases]

    def missed(results: Sequence[tuple[Sequence[str], object] | None]) -> int:
        return sum(
            not got or list(got[0]) != list(rows) for got, (_, rows) in zip(results, cases, strict=True)
        )

    answered = [result[1] for result in peers if result]
    # A peer that never answers, as when its model file is missing, gives no figure to compare with.
    note = f"obr_board answered {len(answered)}" if Path(_MODEL).exists() else f"obr_board lacks {_MODEL}"
    misses, seconds = (missed(peers), median(answered)) if answered else (None, None)
    took = median(sum(slices) for _, slices in ours)
    return [
        Row(
            f"{name}: not exact, of {len(cases)} ({note})",
            missed(ours),
            "pictures",
            misses,
            "obr_board",
            misses and 1,
        ),
        Row(f"{name}: median time", took, "s", most=0.5),
        *([Row(f"{name}: median time beside the peer", took, "s", seconds, note)] if answered else []),
        Row(f"{name}: longest slice", max(max(slices) for _, slices in ours) * 1000, "ms", most=16),
    ]


def run(quick: bool) -> list[Row]:
    pygame.font.init()
    boards = {seed: pictures.position(seed, 16, 16) for seed in range(7000, 7002 if quick else 7040)}
    drawn = [(pictures.in_made_up_look(rows, seed, 16 + seed % 25), rows) for seed, rows in boards.items()]
    table = _compare("Made-up looks", list[Labelled](drawn))
    folder = Path(os.environ.get("MINEWISE_TEST_DATA", ""), "screenshots")
    if (labels := folder / "labels.jsonl").exists():
        shared = [json.loads(line) for line in labels.read_text(encoding="utf-8").splitlines()]
        cases = [
            (pygame.image.load(folder / each["file"]), each["rows"])
            for each in shared[: 2 if quick else None]
        ]
        table += _compare("Other programs", cases)
    desktop = pictures.on_desktop(drawn[0][0], 1)
    small = sum(_ours(desktop)[1])
    for times in (2,) if quick else (2, 6):
        large = sum(_ours(pygame.transform.smoothscale_by(desktop, times))[1])
        table.append(
            Row(f"A desktop with {times**2} times the pixels", large, "s", small, "as drawn", times**2)
        )
    return table
