"""Try to lose a player's data: kill the game, damage each file, fill the disk, and all of that together.

Each check prints a line, and the exit status is 1 if anything was lost. It needs a POSIX system.
"""

import argparse
import os
import random
import resource
import shutil
import signal
import sys
import tempfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from minewise.career.games import recover

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")

from autopilot import Autopilot
from minewise.storage import records
from minewise.storage.store import Store
from mishaps import coaching, household, kills
from mishaps.copies import SIZE, Copy, Lost, Report, expect
from mishaps.games import play_on


def _spoilings(data: bytes, rng: random.Random) -> Iterator[bytes]:
    while True:
        at = rng.randrange(len(data))
        yield data[:at]
        yield data[:at] + bytes([data[at] ^ 1 << rng.randrange(8)]) + data[at + 1 :]
        yield data[:at] + bytes(min(64, len(data) - at)) + data[at + 64 :]
        yield data[:at] + rng.randbytes(40) + data[at:]


def damage(home: Path, seed: int, count: int) -> str:
    """The game must start, play and keep the damaged bytes. Records on unharmed lines must survive."""
    rng, whole = random.Random(seed), home.with_name("whole")
    pilot = play_on(whole, seed, lambda state: None, 8)
    pilot.play("reveal", 0, 0)
    pilot.services.progress.add("lesson", lesson="numbers", stars=3)
    pilot.close()
    files = [*sorted(whole.glob("*.jsonl")), whole / "settings.toml", min(whole.glob("replays/*"))]
    told = 0
    for original in files:
        name, data = original.relative_to(whole), original.read_bytes()
        for spoilt in islice(_spoilings(data, rng), count):
            shutil.rmtree(home, ignore_errors=True)
            shutil.copytree(whole, home)
            (home / name).write_bytes(spoilt)
            told += _start_on_damage(home, name, spoilt, Store(whole))
    return (
        f"{count * len(files)} damaged files of {len(files)} kinds: the game always started; {told} reported"
    )


def _start_on_damage(home: Path, name: Path, spoilt: bytes, whole: Store) -> bool:
    """Whether the player was told. Some cuts, at the end of a line, leave a file that is sound."""
    pilot = Autopilot(home, SIZE)
    store = pilot.app.store
    for route in ("records", "train"):
        pilot.go(route)
        pilot.keys("escape")
    store.progress.everything()
    for game in whole.records.games():
        store.records.replay(game.id)
    pilot.go("play")
    pilot.play("flag", 5, 5)
    pilot.frame()
    told = any(name.name in said for said in pilot.host.said)
    pilot.close()
    kept = [path.read_bytes() for path in (home / name, *home.glob("damaged/*")) if path.exists()]
    expect(not told or spoilt in kept, f"{name}: its damaged bytes were overwritten")
    expect(told or not (home / "damaged").exists(), f"{name}: it was set aside with no notice")
    unharmed = records.CODEC.decode(whole.records.journal.path.read_bytes(), "").entries
    if name.name == "records.jsonl" and spoilt.startswith(whole.records.journal.path.read_bytes()[:13]):
        lines = set(spoilt.split(b"\n"))
        unharmed = [line for line in unharmed if records.CODEC.lines([line]).rstrip() in lines]
    elif name.name == "records.jsonl":
        unharmed = []
    expect(
        set(unharmed) <= set(Store(home).records.journal.entries()), f"{name}: an unharmed record was lost"
    )
    return told


def full_disk(home: Path, seed: int, count: int) -> str:
    """A limit on file size makes writes fail part of the way through, as they do on a full disk."""
    for turn in range(count):

        def run(report: Report, turn: int = turn) -> None:
            rng = random.Random(seed + turn)
            signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
            usual = resource.getrlimit(resource.RLIMIT_FSIZE)
            resource.setrlimit(resource.RLIMIT_FSIZE, (rng.randrange(250), usual[1]))
            pilot = play_on(home, seed + turn, report, 3)
            notices = sum(said.count("cannot save") for said in pilot.host.said)
            resource.setrlimit(resource.RLIMIT_FSIZE, usual)
            expect(notices == 1, f"the player got {notices} notices")
            pilot.close()

        states = Copy(run).finish()
        store = Store(home)
        recover(store)
        ended = {state["id"] for state in states if state["status"] in ("won", "lost")}
        expect(
            ended <= {game.id for game in store.records.games()}, "a game was not written once there was room"
        )
        expect(not store.disk.notices, f"a file was damaged: {store.disk.notices}")
    return (
        f"{count} full disks: one notice each, play went on, and every game was recorded once there was room"
    )


CHECKS = {
    "kills": (kills.in_a_game, 500),
    "verdict-kills": (kills.before_a_verdict, 100),
    "lesson-kills": (coaching.in_a_lesson, 100),
    "rush-kills": (coaching.in_rush, 100),
    "upgrade-kills": (kills.in_an_upgrade, 100),
    "damage": (damage, 100),
    "full-disk": (full_disk, 40),
    "household": (household.stories, 2000),
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="CHECK", help=f"{', '.join(CHECKS)} (default: all)")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, help="how many of each (default: the long run)")
    args = parser.parse_args()
    if unknown := set(args.names) - set(CHECKS):
        parser.error(f"no check is named {', '.join(sorted(unknown))}")
    for name in args.names or CHECKS:
        check, usual = CHECKS[name]
        with tempfile.TemporaryDirectory() as folder:
            try:
                print(check(Path(folder, "home"), args.seed, args.count or usual), flush=True)
            except Lost as lost:
                print(f"{name}: {lost}")
                return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
