"""Working out Next from a year of events, beside the first day."""

import tempfile
import time
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from pathlib import Path
from random import Random
from statistics import median

from autopilot import NOON
from benchmarks.report import Row
from minewise.coach.next import next_step
from minewise.coach.outline import PATH
from minewise.skills import TRAINED
from minewise.storage.digest import Event
from minewise.storage.disk import Disk
from minewise.storage.progress import Progress

_DAY = 86_400
_DRILL = {"source": "mistake", "pattern": "1-2-1", "layout": ".*.*./...../.....", "goal": [[0, 1], [0, 2]]}


def simulated_events(days: int, seed: int = 1) -> list[Event]:
    """Return a keen player's events: each day, five games, two rounds of Train, a Rush and a Daily."""
    random = Random(seed)
    made: list[Event] = []
    for day in range(days):
        start = NOON - (days - day) * _DAY + _DAY // 2
        for place, (kind, fields) in enumerate(_one_day(day, start, random)):
            made.append({"id": f"{seed}-{day}-{place}", "kind": kind, "at": start + 30 * place, **fields})
    return made


def _one_day(day: int, start: int, random: Random) -> Iterator[tuple[str, dict[str, object]]]:
    def figures() -> dict[str, list[int]]:
        tried = random.sample(list(TRAINED), 6)
        return {skill: [random.randint(1, 30), int(random.random() < 0.2), 9000] for skill in tried}

    for stop in PATH[2 * day : 2 * day + 2]:
        yield "lesson", {"lesson": stop.id, "stars": 3}
    for game in range(5):
        level, outcome = random.choice(["intermediate", "expert"]), random.choice(["won", "lost", "lost"])
        yield "game-skills", {"figures": figures(), "level": level, "logic": "ordinary", "outcome": outcome}
        yield "speed", {"bbbv": 150, "ms": 90_000, "costs": {"1-2+": random.randint(0, 15_000)}}
        yield "drill", {"key": f"{day}.{game}", "position": "...../11211/00000", **_DRILL}
    lessons = [f"lesson:{stop.id}" for stop in PATH[: 2 * day + 2]]
    for key in [*(f"{day - random.randrange(5)}.{game}" for game in range(5)), *random.choices(lessons, k=4)]:
        memory = [start, start + random.randint(1, 130) * _DAY, 2, None, 9.5, 4.0]
        yield "drill-answer", {"key": key, "pattern": "1-2-1", "right": True, "ms": 3000, "memory": memory}
    for skill in random.choices(list(TRAINED), k=7):
        yield "puzzle", {"pattern": skill, "right": random.random() < 0.85, "ms": 4000}
    yield "timed-round", {"habit": "1-2+", "clean": random.random() < 0.5, "ms": random.randint(9000, 60_000)}
    yield "rush", {"points": 100 * random.randint(1, 900), "solved": 20, "combo": 9, "figures": figures()}
    yield "daily", {"day": datetime.fromtimestamp(start, UTC).date().isoformat(), "won": True, "ms": 80_000}


def _ms(action: Callable[[], object]) -> float:
    started = time.perf_counter()
    action()
    return (time.perf_counter() - started) * 1000


def _measure(home: Path) -> tuple[float, ...]:
    progress = Progress(Disk(home), lambda: NOON)
    return tuple(_ms(lambda: next_step(progress, NOON)) for _ in range(2))


def run(quick: bool) -> list[Row]:
    with tempfile.TemporaryDirectory() as folder:
        homes = [Path(folder, str(days)) for days in (1, 30 if quick else 365, 60 if quick else 5 * 365)]
        for home in homes:
            Progress(Disk(home), lambda: NOON).merge(simulated_events(int(home.name)))
        runs = [[_measure(home) for home in homes] for _ in range(2 if quick else 9)][1:]
    day, year, years = (
        [median(times) for times in zip(*own, strict=True)] for own in zip(*runs, strict=True)
    )
    return [
        Row("a year of events: Next, read from the disk", year[0], "ms", day[0], "first day"),
        Row("a year of events: Next, asked again", year[1], "ms", day[1], "first day"),
        Row("five years of events: Next, read from the disk", years[0], "ms", year[0], "one year"),
    ]
