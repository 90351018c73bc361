"""Export and import through the window: 50,000 games and 1,000 lessons, beside a tenth as many."""

import os
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")

import pygame

from autopilot import Autopilot
from benchmarks.report import Row
from minewise.base.jobs import finish
from minewise.base.resources import LESSONS
from minewise.engine.levels import LEVELS, NumberedBoard
from minewise.engine.moves import Move
from minewise.engine.rng import Rng
from minewise.session.session import Session
from minewise.storage.progress import GAME_SKILLS
from minewise.storage.records import GameRecord
from minewise.storage.replays import dump_replay
from minewise.storage.store import Store

Timing = tuple[float, float]  # All of it in seconds, and its longest frame in milliseconds.


def _expert_replay(number: int) -> str:
    session = Session(NumberedBoard(LEVELS["expert"], number), time.monotonic)
    session.play(Move("reveal", 3, 3), finish(session.deal_job((3, 3))))
    for index, under in enumerate(session.game.under):
        session.play(Move("flag" if under == ord("*") else "reveal", *divmod(index, 30)))
        if session.game.moves_made == 150:
            break
    replay = session.replay()
    assert replay
    return dump_replay(replay)


def _games(store: Store, count: int) -> None:
    """Each with skill figures and the replay of half an Expert game."""
    rng, replays = Rng(count), [_expert_replay(number) for number in range(50)]
    ids = [f"{rng.next():016x}" for _ in range(count)]
    store.records.replay_folder.mkdir(parents=True)
    for number, name in enumerate(ids):
        store.records.replay_path(name).write_text(replays[number % len(replays)])
    dated = [(name, 1_700_000_000 + 900 * number) for number, name in enumerate(ids)]
    store.records.add(
        [GameRecord(*game, "expert", "ordinary", "left", False, 9000, 170, 80, 150, 1) for game in dated]
    )
    figures = {"all-safe": [120, 1, 50_000], "all-mines": [60, 0, 30_000]}
    store.progress.merge(
        {"id": name, "kind": GAME_SKILLS, "at": at, "figures": figures} for name, at in dated
    )


def _lessons(store: Store, count: int) -> None:
    text = next(LESSONS.rglob("*one-one.toml")).read_text(encoding="utf-8")
    store.lesson_folder.mkdir(parents=True)
    for number in range(count):
        own = text.replace('id = "one-one"', f'id = "own-{number}"')
        (store.lesson_folder / f"{number}.toml").write_text(own, encoding="utf-8")


def _timed(pilot: Autopilot, ended: str) -> Timing:
    frames = []
    while ended not in " ".join(pilot.host.said):
        start = time.perf_counter()
        pilot.frame()
        frames.append(time.perf_counter() - start)
        assert sum(frames) < 200, pilot.text()
    pilot.close()
    return sum(frames), 1000 * max(frames)


def _there_and_back(fill: Callable[[Store, int], None], count: int) -> tuple[Timing, Timing]:
    with tempfile.TemporaryDirectory() as folder:
        fill(Store(Path(folder, "from")), count)
        pilot = Autopilot(Path(folder, "from"))
        pilot.go("options")
        pilot.press("tab:data")
        button = pilot.find("export")
        assert button
        pilot.app.scenes.top.top_form.move_focus(button.key)
        pilot.key_event("return", True)
        pilot.key_event("return", False)
        exported = _timed(pilot, "Saved as")
        pilot = Autopilot(Path(folder, "to"))
        pilot.post(pygame.DROPFILE, file=str(next(pilot.host.download_folder().iterdir())))
        return exported, _timed(pilot, "Your data is merged")


def run(quick: bool) -> list[Row]:
    rows = []
    for what, fill, count in (("games", _games, 50_000), ("lessons", _lessons, 1000)):
        count //= 50 if quick else 1
        few, many = _there_and_back(fill, count // 10), _there_and_back(fill, count)
        for way, (seconds, longest), (tenth, _) in zip(("Export", "Import"), many, few, strict=True):
            rows += [
                Row(f"{way}, {count:,} {what}", seconds, "s", 10 * tenth, "ten times a tenth as many", 1.25),
                Row(f"{way}, {count:,} {what}: longest frame", longest, "ms", most=100),
            ]
    return rows
