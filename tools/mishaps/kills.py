"""Kill the game in each kind of work, and see that the next start has all that the player was shown."""

import os
import shutil
import signal
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import count as numbers
from pathlib import Path

from autopilot import Autopilot
from minewise.base.jobs import Job
from minewise.engine.levels import NumberedBoard
from minewise.session.session import Session
from minewise.storage import records
from minewise.storage.store import Store
from mishaps.copies import SIZE, Copy, Report, State, die_in_a_write, expect, killed_again_and_again
from mishaps.games import LEVEL, play_on, progress_of

_RELEASED = Path(__file__).parents[2] / "tests" / "samples" / "format-1" / "data"


@contextmanager
def next_start(home: Path) -> Iterator[Autopilot]:
    """On a copy of the folder, since the next copy to be killed must do its own recovering."""
    with tempfile.TemporaryDirectory() as scratch:
        pilot = Autopilot(shutil.copytree(home, Path(scratch, "home")), SIZE)
        pilot.settle()
        yield pilot
        pilot.close()
        expect(not list(pilot.home.rglob("damaged")), "a file was damaged")


def _each_once(store: Store, states: list[State]) -> int:
    ended = {state["id"]: state["status"] for state in states if state["status"] in ("won", "lost")}
    lines = [line for line in store.records.journal.entries() if isinstance(line, records.GameRecord)]
    counted = {game.id: game.outcome for game in store.records.games()}
    expect(ended.items() <= counted.items(), "a finished game is missing from the records")
    written = Counter(line.id for line in lines if line.outcome != "left")
    expect(max(written.values(), default=1) == 1, "a game was written twice")
    expect(all(store.records.replay(game) for game in list(ended)[-5:]), "a finished game has no replay")
    return len(ended)


def in_a_game(home: Path, seed: int, count: int) -> str:
    states, ahead = list[State](), 0
    play = partial(play_on, home, games=-1)
    for turn, shown in enumerate(killed_again_and_again(play, seed, count, writes=100, states=25)):
        states += shown
        saved = Store(home).saves.load()
        expect(saved, "the saved game is gone")
        if saved and saved.id == shown[-1]["id"]:
            expect(
                progress_of(saved) >= shown[-1]["progress"], "the save is behind what the player was shown"
            )
            ahead += progress_of(saved) > shown[-1]["progress"]
        if turn % 10 == 9 or turn == count - 1:
            with next_start(home) as pilot:
                games = _each_once(pilot.app.store, states)
    expect(games, "no game was finished, so nothing was shown")
    return (
        f"{count} kills in a game: {games} games each there once; the save never behind, {ahead} times ahead"
    )


def _lose_on(home: Path, seed: int, report: Report) -> None:
    """Each report comes in the frame that shows the loss, before there has been time for its verdict."""
    pilot = Autopilot(home, SIZE, reduced_motion=True, welcomed=True)
    for number in numbers(seed):
        pilot.go("play", board=NumberedBoard(LEVEL, number))
        pilot.play("reveal", 0, 0)
        session, tasks = pilot.scene.session, pilot.services.tasks
        if session.game.finished:
            continue
        tasks.start(_held_up_job(session, report))
        pilot.play("reveal", *divmod(session.game.under.index(b"*"), LEVEL.cols))


def _held_up_job(session: Session, report: Report) -> Job[None]:
    while not session.counted:
        yield
    report({"id": session.id})


def before_a_verdict(home: Path, seed: int, count: int) -> str:
    lost, owed = set[str](), 0
    for shown in killed_again_and_again(partial(_lose_on, home), seed, count, writes=30, states=2):
        lost |= {state["id"] for state in shown}
        owed += bool(Store(home).records.unreviewed())
        with next_start(home) as pilot:
            games = pilot.app.store.records.games()
            studied = len(pilot.services.progress.events("game-skills"))
        expect(lost <= {game.id for game in games if game.verdict}, "a loss has no verdict")
        expect(studied == len(games), f"the coach learnt from {len(games)} games {studied} times")
    expect(owed, "no kill came before a verdict, so nothing was shown")
    return f"{count} kills after a loss, {owed} with its review owed: each loss judged, and studied once"


def _upgrade(home: Path, aim: int, report: Report) -> None:
    """All that first writes a newer format over what the first release left."""
    die_in_a_write(aim)
    pilot = Autopilot(home, SIZE, left_handed=True)
    pilot.go("play")
    pilot.keys("y", "y", "z")
    store = pilot.app.store
    store.records.judge(store.records.games()[0].id, "")
    store.playing_as("Ana").progress.add("note")
    report({"survived": True})
    os.kill(os.getpid(), signal.SIGKILL)


def _holdings(store: Store) -> tuple[object, ...]:
    games, saved = store.records.games(), store.saves.load()
    settings = replace(store.settings.read(), left_handed=False, window={})
    replays = [store.records.replay(game.id) for game in games]
    moves = saved and [entry for entry in saved.log if entry.what == "move"]
    return games, replays, store.records.best_times(), settings, moves, store.progress.everything()


def in_an_upgrade(home: Path, seed: int, count: int) -> str:
    """Each kill is at another of its writes, on a fresh copy of the first release's data."""
    whole = _holdings(Store(shutil.copytree(_RELEASED, home.with_name("whole"))))
    stride, kills = max(1, 60 // count), 0
    for aim in numbers(1 + seed % stride, stride):
        shutil.rmtree(home, ignore_errors=True)
        shutil.copytree(_RELEASED, home)
        if Copy(partial(_upgrade, home, aim)).finish(killed=True):
            break
        kills += 1
        store = Store(home)
        first = store.of(store.players.present[0])
        expect(
            _holdings(first) == whole and not store.disk.notices, f"write {aim} cost the first player data"
        )
    expect(kills and b'"format": 3' in (home / "records.jsonl").read_bytes(), "nothing was upgraded")
    return f"{kills} kills in an upgrade: the first release's data was the first player's, whole, each time"
