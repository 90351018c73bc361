"""Feed damaged and outsized files to every parser that Minewise has, under a memory cap.

A parser must read a file or refuse it with a reason. Anything else is a fault: the file
is kept in build/fuzz, and the exit status is 1. The same seed gives the same files.
"""

import argparse
import random
import signal
import sys
import tempfile
import time
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from fuzzing.damage import damaged
from fuzzing.targets import Target, targets
from minewise.base.errors import InputError
from minewise.base.text import printable

MEMORY_CAP = 512 * 1024 * 1024
HANG_SECONDS = 20  # Of processor time, so a busy machine does not matter.
KEPT = Path(__file__).resolve().parent.parent / "build" / "fuzz"


@dataclass
class Tally:
    read: int = 0
    refused: int = 0
    faults: int = 0
    times: dict[str, float] = field(default_factory=dict)  # The slowest of each group of cases.


class Hang(BaseException):
    """Not an Exception, so that no parser can swallow it."""


def restrain() -> None:
    def hang(*_: object) -> None:
        raise Hang

    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
        signal.signal(signal.SIGPROF, hang)


def watch(seconds: int) -> None:
    if sys.platform == "linux":
        signal.setitimer(signal.ITIMER_PROF, seconds)


def attempt(target: Target, case: str, group: str, make: Callable[[], bytes], tally: Tally) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, target.file)
        path.write_bytes(make())
        start = time.process_time()
        watch(HANG_SECONDS)
        try:
            try:
                target.read(path)
            except InputError as error:
                assert group != "sample", f"a sound file was refused: {error}"
                assert printable(str(error)) == str(error) and len(str(error)) < 1000, (
                    f"not one short line: {error!r}"
                )
                assert target.file in str(error), f"the file is not named: {error}"
                tally.refused += 1
            else:
                assert group != "past", "a file past the limits was read"
                tally.read += 1
        except (Exception, Hang) as fault:
            traceback.clear_frames(fault.__traceback__)  # They may hold all the memory.
            tally.faults += 1
            kept = KEPT / f"{target.name}-{case}-{target.file}".replace(" ", "-")
            KEPT.mkdir(parents=True, exist_ok=True)
            kept.write_bytes(make())
            print(f"{kept}\n{traceback.format_exc(-3)[-1500:]}", file=sys.stderr)
        watch(0)
        seconds = time.process_time() - start
        if seconds > 1:
            print(f"{target.name}, {case}: {seconds:.1f} s", file=sys.stderr)
        tally.times[group] = max(tally.times.get(group, 0), seconds)


def fuzz(target: Target, seed: int, cases: int, extremes: bool) -> Tally:
    tally = Tally()
    for number, sample in enumerate(target.samples):
        attempt(target, f"sample {number}", "sample", partial(target.reseal, sample), tally)
    for number in range(cases):

        def make(number: int = number) -> bytes:
            rng = random.Random(f"{seed} {target.name} {number}")
            data = damaged(rng.choice(target.samples), target.samples, rng)
            # Most damage must get past a checksum, or the code behind it would never be tried.
            return target.reseal(data) if rng.random() < 0.9 else data

        attempt(target, f"{seed}-{number}", "damaged", make, tally)
    for group, files in (("past", target.past_limits), ("within", target.within_limits if extremes else {})):
        for case, make_file in files.items():
            attempt(target, case, group, make_file, tally)
    return tally


def main() -> int:
    known = {target.name: target for target in targets()}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"{', '.join(known)} (default: all)")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--cases", type=int, default=20_000, help="damaged files for each parser")
    parser.add_argument(
        "--quick", action="store_true", help="leave out the costliest files within the limits"
    )
    args = parser.parse_args()
    if unknown := set(args.names) - set(known):
        parser.error(f"no parser is named {', '.join(sorted(unknown))}")
    restrain()
    print("| parser | read | refused | faults | slowest damaged | slowest past a limit | costliest allowed |")
    print("| --- " * 7 + "|")
    faults = 0
    for name in args.names or known:
        tally = fuzz(known[name], args.seed, args.cases, not args.quick)
        times = (
            f"{tally.times[group]:.2f} s" if group in tally.times else ""
            for group in ("damaged", "past", "within")
        )
        print(
            f"| {name} | {tally.read} | {tally.refused} | {tally.faults} | {' | '.join(times)} |", flush=True
        )
        faults += tally.faults
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
