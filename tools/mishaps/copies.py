"""Copies of the game in processes of their own, and ways to kill them."""

import io
import json
import os
import random
import signal
import sys
import time
import traceback
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import Any

SIZE = 480, 640
State = dict[str, Any]
Report = Callable[[State], object]


class Lost(AssertionError):
    """A promise about the player's data was broken."""


def expect(holds: object, complaint: str) -> None:
    if not holds:
        raise Lost(complaint)


class Copy:
    """A running copy of the game, in a process of its own."""

    def __init__(self, run: Callable[[Report], object]) -> None:
        reading, writing = os.pipe()
        self.pid = os.fork()
        if self.pid == 0:
            try:
                run(lambda state: os.write(writing, json.dumps(state).encode() + b"\n"))
            except BaseException:
                traceback.print_exc()
                os._exit(1)
            os._exit(0)
        os.close(writing)
        self.lines = os.fdopen(reading)

    def finish(self, *, killed: bool = False) -> list[State]:
        with self.lines:
            states = [json.loads(line) for line in self.lines]
        code = os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])
        expect(code == (-signal.SIGKILL if killed else 0), f"a copy of the game ended with status {code}")
        return states


def _changes_a_file(called: Any) -> bool:
    if isinstance(getattr(called, "__self__", None), io.FileIO | io.BufferedWriter):
        return called.__name__ in ("write", "truncate")
    return called in (os.fsync, os.replace, os.rename)


def die_in_a_write(after: int) -> None:
    """Kill this process at the `after`th call that changes a file, just before it or just after."""
    left = [after]

    def watch(frame: object, event: str, called: Any) -> None:
        if event in ("c_call", "c_return") and _changes_a_file(called):
            left[0] -= 1
            if left[0] == 0:
                os.kill(os.getpid(), signal.SIGKILL)

    sys.setprofile(watch)


def killed_again_and_again(
    play: Callable[[int, Report], object], seed: int, count: int, *, writes: int, states: int
) -> Iterator[list[State]]:
    """What each of `count` copies showed before it was killed.

    Half die at a random moment within so many `states`, and half at one of so many `writes`.
    """
    rng = random.Random(seed)

    def run(own_seed: int, aim: int, report: Report) -> None:
        def report_then_arm(state: State) -> None:
            report(state)
            if aim and not sys.getprofile():
                die_in_a_write(aim)

        play(own_seed, report_then_arm)

    for turn in range(count):
        aim = rng.randint(1, writes) if turn % 2 else 0
        if turn == 1:  # One kill comes at once, so that a short run never depends on the machine's timing.
            aim = 1
        copy = Copy(partial(run, rng.getrandbits(32), aim))
        shown = []
        if not aim:
            shown = [json.loads(line) for line in islice(copy.lines, rng.randint(1, states))]
            time.sleep(rng.uniform(0, 0.01))
            os.kill(copy.pid, signal.SIGKILL)
        yield shown + copy.finish(killed=True)
