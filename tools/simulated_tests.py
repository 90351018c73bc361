"""How often each of the course's tests is passed by three simulated learners, through real events."""

import argparse
import os
import random
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from unittest.mock import patch

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")

from autopilot import Autopilot
from minewise.base.jobs import Job
from minewise.coach import outline
from minewise.coach.puzzles import search as puzzles
from simulated_player import Clicker, Player

TESTS = [stop.id for stop in outline.PATH if stop.kind == "test"]
LEARNERS = ("random", "earlier", "knows")


def learner(kind: str, test: str, chance: random.Random) -> Player:
    if kind == "random":
        return Clicker(chance)
    if kind == "knows":
        return Player(outline.taught_by(test), 0.01, chance)
    chapter = outline.STOPS[test].chapter
    return Player(outline.skills_of(stop for stop in outline.PATH if stop.chapter < chapter), 0.0, chance)


def passes(pilot: Autopilot, test: str, kind: str, tries: int, seed: int = 0) -> int:
    """Each try has new boards, and the three learners meet the same ones."""
    passed = 0
    for number in range(tries):
        with patch("os.urandom", random.Random(f"{test} {seed} {number}").randbytes):
            pilot.go("lesson", lesson=test)
            passed += learner(kind, test, random.Random(f"{kind} {seed} {number}")).take(pilot)
            pilot.keys("escape")
    return passed


def dealt_once(deal: Callable[..., Job[object]]) -> Callable[..., Job[object]]:
    """Dealing is most of a try's cost, and the same arguments give the same board."""
    dealt: dict[str, object] = {}

    def job(*args: object, **options: object) -> Job[object]:
        if (key := repr((args, options))) not in dealt:
            dealt[key] = yield from deal(*args, **options)
        return dealt[key]

    return job


def within_limits(random_passes: int, earlier: int, knows: int, tries: int) -> bool:
    return random_passes == 0 and earlier < 0.05 * tries and knows > 0.8 * tries


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tests", nargs="*", default=TESTS, metavar="TEST")
    parser.add_argument("--tries", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    print(f"Passes in {args.tries} tries. The limits are none, under 5% and over 80%.")
    print(f"{'test':18}{'random':>8}{'earlier':>9}{'knows':>7}")
    status = 0
    for test in args.tests:
        counts, deal = [], dealt_once(puzzles.puzzle_job)
        for kind in LEARNERS:
            with (
                tempfile.TemporaryDirectory() as folder,
                patch("minewise.coach.lessons.starting.puzzle_job", deal),
            ):
                pilot = Autopilot(Path(folder, "home"), reduced_motion=True, volume=0)
                pilot.stop_drawing()
                counts.append(passes(pilot, test, kind, args.tries, args.seed))
                pilot.close()
        good = within_limits(counts[0], counts[1], counts[2], args.tries)
        status |= not good
        print(f"{test:18}{counts[0]:8}{counts[1]:9}{counts[2]:7}  {'ok' if good else 'FAIL'}", flush=True)
    return status


if __name__ == "__main__":
    sys.exit(main())
