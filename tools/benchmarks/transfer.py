"""Export and import through the window: 50,000 games and 1,000 lessons, beside a tenth as many."""

import os
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")

import pygame

import tablet
from autopilot import Autopilot
from benchmarks.report import Row
from build_runtime import RUNTIME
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
from minewise.web.site import build_site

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
    frames, began = [], time.perf_counter()
    while ended not in " ".join(pilot.host.said):
        start = time.perf_counter()
        pilot.frame()
        frames.append(time.perf_counter() - start)
        assert time.perf_counter() - began < 200, pilot.text()
    pilot.close()
    return sum(frames), 1000 * max(frames)


def _in_a_browser(file: Path) -> float:
    """Seconds of the page's own thread, until the database has it all. Other load does not add to them."""
    with tablet.chromium() as browser, tablet.serving(build_site(RUNTIME)) as server:
        device = tablet.new_device(browser, (400, 640), service_workers="block", device_scale_factor=1)
        tab = tablet.Tablet(device.new_page())
        tab.open(server.addresses()[0])
        tab.run("import minewise.scenes.importing, minewise.scenes.opening")
        tab.settle()
        tab.devtools.send("Performance.enable", {"timeDomain": "threadTicks"})

        def spent() -> float:
            metrics = tab.devtools.send("Performance.getMetrics")["metrics"]
            return float(next(metric["value"] for metric in metrics if metric["name"] == "ThreadTime"))

        with tab.page.expect_file_chooser() as chooser:
            tab.run("services.host.pick_file()")
        start = spent()
        chooser.value.set_files(file)
        tab.page.get_by_text("is now a player here").wait_for(state="attached", timeout=600_000)
        tab.page.evaluate("minewise.folder.saved")
        return spent() - start


def _there_and_back(fill: Callable[[Store, int], None], count: int, browser: bool) -> dict[str, Timing]:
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
        timings = {"Export": _timed(pilot, "Saved as")}
        file = next(pilot.host.download_folder().iterdir())
        if browser:
            return {"Import in Chromium": (_in_a_browser(file), 0)}
        pilot = Autopilot(Path(folder, "to"))
        pilot.post(pygame.DROPFILE, file=str(file))
        timings["Import"] = _timed(pilot, "is now a player here")
        return timings


def _rows(what: str, fill: Callable[[Store, int], None], count: int, browser: bool) -> Iterator[Row]:
    few, many = _there_and_back(fill, count // 10, browser), _there_and_back(fill, count, browser)
    for way, (seconds, longest) in many.items():
        label = f"{way}, {count:,} {what}"
        yield Row(label, seconds, "s", 10 * few[way][0], "ten times a tenth as many")
        if not browser:
            yield Row(f"{label}: longest frame", longest, "ms")


def run(quick: bool) -> list[Row]:
    share = 50 if quick else 1
    rows = [
        *_rows("games", _games, 50_000 // share, False),
        *_rows("lessons", _lessons, 1000 // share, False),
    ]
    return rows if quick or tablet.what_is_missing() else [*rows, *_rows("games", _games, 5000, True)]
