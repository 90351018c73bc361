"""Try to lose a player's data: kill the game, run two copies, damage each file, and fill the disk.

Each check prints a line, and the exit status is 1 if anything was lost. It needs a POSIX system.
"""

import argparse
import json
import os
import random
import resource
import shutil
import signal
import sys
import tempfile
import time
import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import islice, zip_longest
from pathlib import Path
from typing import Any

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")

from autopilot import Autopilot
from minewise.engine.levels import Level, NumberedBoard
from minewise.session.session import Session
from minewise.storage import records
from minewise.storage.store import Store

SIZE = 480, 640
LEVEL = Level(6, 6, 5)
Report = Callable[[dict[str, Any]], object]


class Lost(AssertionError):
    """A promise about the player's data was broken."""


def expect(holds: object, complaint: str) -> None:
    if not holds:
        raise Lost(complaint)


def progress_of(session: Session) -> int:
    return sum(entry.what in ("move", "undo", "redo") for entry in session.log)


def play_on(home: Path, seed: int, report: Report, games: int, *, resume: bool = True) -> Autopilot:
    """Play through real events, reporting each state that the player has been shown."""
    rng, pilot = random.Random(seed), Autopilot(home, SIZE, reduced_motion=True, welcomed=True)
    if resume and pilot.find("continue"):
        pilot.press("continue")
    else:
        pilot.go("play", board=NumberedBoard(LEVEL, seed))
    while games:
        session = pilot.scene.session
        game = session.game
        report({"id": session.id, "progress": progress_of(session), "status": game.status})
        squares = [(r, c) for r in range(game.rows) for c in range(game.cols) if game.at((r, c)) == "."]
        safe = [(r, c) for r, c in squares if not game.layout or game.layout[r][c] == "."]
        mines = [square for square in squares if square not in safe]
        roll = rng.random()
        if game.finished:
            games -= 1
            pilot.press("face")
        elif roll < 0.05:
            pilot.press("timer")  # This writes the settings.
        elif roll < 0.1:
            pilot.keys("z")
        elif roll < 0.3 and mines:
            pilot.play("flag" if roll > 0.15 else "reveal", *rng.choice(mines))
        elif safe:
            pilot.play("reveal", *rng.choice(safe))
        else:
            pilot.press("face")
    return pilot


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

    def finish(self, *, killed: bool = False) -> list[dict[str, Any]]:
        with self.lines:
            states = [json.loads(line) for line in self.lines]
        code = os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])
        expect(code == (-signal.SIGKILL if killed else 0), f"a copy of the game ended with status {code}")
        return states


def expect_each_once(home: Path, states: list[dict[str, Any]]) -> int:
    store = Store(home)
    store.recover()
    ended = {state["id"]: state["status"] for state in states if state["status"] in ("won", "lost")}
    lines = [line for line in store.records.journal.entries() if isinstance(line, records.GameRecord)]
    counted = {game.id: game.outcome for game in store.records.games()}
    expect(ended.items() <= counted.items(), "a finished game is missing from the records")
    written = Counter(line.id for line in lines if line.outcome != "left")
    expect(max(written.values(), default=1) == 1, "a game was written twice")
    expect(all(store.records.replay(game) for game in list(ended)[-5:]), "a finished game has no replay")
    expect(not store.disk.notices, f"a file was damaged: {store.disk.notices}")
    return len(ended)


def _die_in_a_write(after: int) -> None:
    """Kill this process at the `after`th call that changes a file, just before it or just after."""
    left = [after]

    def watch(frame: object, event: str, called: Any) -> None:
        if event in ("c_call", "c_return") and called.__name__ in ("write", "fsync", "replace", "truncate"):
            left[0] -= 1
            if left[0] == 0:
                os.kill(os.getpid(), signal.SIGKILL)

    sys.setprofile(watch)


def kills(home: Path, seed: int, count: int) -> str:
    """Half come at a random moment, and half are aimed at the calls that write."""
    rng, states, ahead = random.Random(seed), list[dict[str, Any]](), 0
    for turn in range(count):
        aim, own_seed = rng.randint(1, 240) if turn % 2 else 0, rng.getrandbits(32)

        def run(report: Report, aim: int = aim, own_seed: int = own_seed) -> None:
            def arm_then_report(state: dict[str, Any]) -> None:
                report(state)
                if aim and not sys.getprofile():
                    _die_in_a_write(aim)

            play_on(home, own_seed, arm_then_report, -1)

        copy = Copy(run)
        states.append(json.loads(copy.lines.readline()))
        if not aim:
            states += (json.loads(copy.lines.readline()) for _ in range(rng.randrange(25)))
            time.sleep(rng.uniform(0, 0.01))
            os.kill(copy.pid, signal.SIGKILL)
        states += copy.finish(killed=True)
        shown, saved = states[-1], Store(home).saves.load()
        expect(saved, "the saved game is gone")
        if saved and saved.id == shown["id"]:
            expect(progress_of(saved) >= shown["progress"], "the save is behind what the player was shown")
            ahead += progress_of(saved) > shown["progress"]
        # The next copy must do the recovering, so the check reads a copy of the folder.
        if turn % 10 == 9 or turn == count - 1:
            with tempfile.TemporaryDirectory() as scratch:
                games = expect_each_once(shutil.copytree(home, Path(scratch, "home")), states)
    expect(games, "no game was finished, so nothing was shown")
    return (
        f"{count} kills: {games} finished games each there once; the save never behind, {ahead} times ahead"
    )


def two_copies(home: Path, seed: int, count: int) -> str:
    def start(own_seed: int) -> Copy:
        return Copy(lambda report: play_on(home, own_seed, report, count, resume=False).close())

    copies = [start(seed), start(seed + 1)]
    # Their reports are read side by side, or a full pipe would hold one copy back.
    states = [
        json.loads(line) for pair in zip_longest(*(copy.lines for copy in copies)) for line in pair if line
    ]
    for copy in copies:
        copy.finish()
    ended = {state["id"]: state["status"] for state in states if state["status"] in ("won", "lost")}
    store = Store(home)
    counted = {game.id: game.outcome for game in store.records.games()}
    expect(ended.items() <= counted.items(), "a finished game is missing from the records")
    expect(not store.disk.notices and not (home / "damaged").exists(), "a file was damaged")
    return f"two copies at once: all {len(ended)} finished games are in the records"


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
    if name.name == "records.jsonl" and b'"format": 1' in spoilt:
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
        store.recover()
        ended = {state["id"] for state in states if state["status"] in ("won", "lost")}
        expect(
            ended <= {game.id for game in store.records.games()}, "a game was not written once there was room"
        )
        expect(not store.disk.notices, f"a file was damaged: {store.disk.notices}")
    return (
        f"{count} full disks: one notice each, play went on, and every game was recorded once there was room"
    )


CHECKS = {
    "kills": (kills, 500),
    "two-copies": (two_copies, 200),
    "damage": (damage, 100),
    "full-disk": (full_disk, 40),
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
