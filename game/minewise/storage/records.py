"""Every counted game, with its replay."""

import re
import time
from collections.abc import Callable, Iterable
from functools import lru_cache
from operator import attrgetter
from pathlib import Path
from typing import Any, NamedTuple

from minewise.base.errors import InputError
from minewise.base.files import decode, read_bytes
from minewise.engine.bbbv import bbbv_progress
from minewise.engine.levels import GRADES, Level
from minewise.session.replay import Replay
from minewise.session.session import Session
from minewise.storage.disk import Disk, unused_name
from minewise.storage.journal import MAX_JOURNAL_BYTES, Codec, Journal, Stamp, stamp_of
from minewise.storage.progress import LAST_DATE
from minewise.storage.replays import MAX_MS, MAX_REPLAY_BYTES, dump_replay, parse_replay

GAME_ID = re.compile(r"[0-9a-f]{1,32}")
LOGICS = ("ordinary", "no-guess", *GRADES)
# A game counts once. If it is entered again, only a later outcome in this list replaces the first.
OUTCOMES = ("left", "lost", "won")
_RECENT_BYTES = 16 * 1024


class GameRecord(NamedTuple):
    id: str
    at: int  # When it ended, in Unix seconds.
    level: str  # `Level.name`.
    logic: str  # One of LOGICS.
    outcome: str  # One of OUTCOMES. A game that was `left` for a new one counts as played.
    assisted: bool
    time_ms: int
    bbbv: int
    bbbv_done: int
    moves: int
    number: int
    rescued: bool = False  # Lost, undone, then won. The loss still ended the streak.
    verdict: str = ""  # The coach's word on a loss.

    @property
    def won(self) -> bool:
        return self.outcome == "won"

    @property
    def category(self) -> tuple[str, str]:
        """Records are kept apart by this."""
        return self.level, self.logic

    @property
    def sets_times(self) -> bool:
        return self.won and not self.assisted


class Judgement(NamedTuple):
    """A verdict takes time to reach, so it follows its game as an entry of its own."""

    id: str
    verdict: str


class _BestTimes(NamedTuple):
    """Saves reading every record at each win. It holds only while the records' stamp matches."""

    stamp: Stamp | None
    times: dict[tuple[str, str], int]


Line = GameRecord | Judgement
_FIELD_TYPES = list(GameRecord.__annotations__.values())


@lru_cache(maxsize=256)
def _level_name(text: str) -> str:
    return Level.parse(text).name


def _load(fields: Any) -> Line:
    """A line is its fields in order, without their names: 50,000 games are read in half the time."""
    types = list(map(type, fields)) if type(fields) is list else None
    if types == [str, str]:
        return Judgement._make(fields)
    game_id, at, level, logic, outcome, _, time_ms, bbbv, bbbv_done, moves, _, _, _ = fields
    if not (
        types == _FIELD_TYPES
        and GAME_ID.fullmatch(game_id)
        and _level_name(level) == level
        and logic in LOGICS
        and outcome in OUTCOMES
        and 0 <= at < LAST_DATE
        and 0 <= time_ms <= MAX_MS
        and 0 <= bbbv_done <= bbbv <= MAX_MS
        and 0 <= moves <= MAX_MS
    ):
        raise ValueError
    return GameRecord._make(fields)


CODEC: Codec[Line] = Codec("minewise-records", list, _load)
_BEST_CODEC: Codec[_BestTimes] = Codec(
    "minewise-best-times",
    lambda best: [best.stamp, [[*category, ms] for category, ms in best.times.items()]],
    lambda raw: _BestTimes((raw[0][0], raw[0][1]), {(level, logic): int(ms) for level, logic, ms in raw[1]}),
)


def improves(outcome: str, counted: str | None) -> bool:
    return counted is None or OUTCOMES.index(outcome) > OUTCOMES.index(counted)


def _fold(lines: Iterable[Line]) -> dict[str, GameRecord]:
    games: dict[str, GameRecord] = {}
    for line in lines:
        earlier = games.get(line.id)
        if isinstance(line, Judgement):
            if earlier and earlier.outcome == "lost":
                games[line.id] = GameRecord._make((*earlier[:-1], line.verdict))
        elif earlier is None or improves(line.outcome, earlier.outcome):
            games[line.id] = line
    return games


class Records:
    def __init__(self, disk: Disk, wall_clock: Callable[[], float] = time.time) -> None:
        self.journal = Journal(disk, "records.jsonl", CODEC)
        self.replay_folder = disk.home / "replays"
        self._disk, self._wall_clock = disk, wall_clock
        self._best_path = disk.home / "best-times.jsonl"
        self._best = _BestTimes(None, {})
        self._unwritten_replays: dict[str, Replay] = {}

    def games(self) -> list[GameRecord]:
        """Every game once, oldest first. This reads the whole file."""
        return sorted(_fold(self.journal.entries()).values(), key=attrgetter("at"))

    def best_times(self) -> dict[tuple[str, str], int]:
        stamp = stamp_of(self.journal.path)
        if self._best.stamp != stamp:
            self._best = self._stored_best(stamp) or self._counted_best()
        return self._best.times

    def record(self, session: Session) -> GameRecord | None:
        """Enter a session as it stands: won, lost or left. None where that adds nothing."""
        game, board = session.game, session.board
        outcome = game.status if game.finished else "left"
        if not board or not session.started or session.saw_mines or not improves(outcome, session.counted):
            return None
        # Another copy may have ended the same saved game, or a crash kept the session from noting it.
        earlier = _fold(self.journal.latest(_RECENT_BYTES)).get(session.id)
        if earlier and not improves(outcome, earlier.outcome):
            if not self.journal.behind:
                session.note_counted(earlier.outcome)
            return None
        rescued = "lost" in (session.counted, earlier and earlier.outcome)
        if rescued and not session.assisted:
            session.use_help("known")
        done, whole = bbbv_progress(game)
        record = GameRecord(
            id=session.id,
            at=int(self._wall_clock()),
            level=board.level.name,
            logic=board.logic,
            outcome=outcome,
            assisted=session.assisted,
            time_ms=session.ms,
            bbbv=whole,
            bbbv_done=done,
            moves=game.moves_made,
            number=board.number,
            rescued=rescued,
        )
        if replay := session.replay():
            self._unwritten_replays[record.id] = replay
            self._write_replays()
        if self.add([record]):
            session.note_counted(outcome)
        return record

    def retry(self) -> None:
        """Write whatever the disk has refused so far."""
        self._write_replays()
        if self.journal.behind:
            self.add([])

    def judge(self, game_id: str, verdict: str) -> None:
        self.add([Judgement(game_id, verdict)])

    def add(self, lines: list[Line]) -> bool:
        with self._disk.locked():
            times = _lowered(self.best_times(), lines)
            written = self.journal.add(lines)
            self._best = _BestTimes(stamp_of(self.journal.path), times)
            if written:
                self._disk.write(self._best_path, _BEST_CODEC.encode([self._best]), flush=False)
            return written

    def merge(self, lines: Iterable[Line]) -> list[GameRecord]:
        """Add another device's games. Returns those that are new or ended better."""
        ours = _fold(self.journal.entries())
        fresh: list[Line] = []
        for game in _fold(lines).values():
            if game.id not in ours or improves(game.outcome, ours[game.id].outcome):
                fresh.append(game)
            elif game.verdict and not ours[game.id].verdict and game.outcome == ours[game.id].outcome:
                fresh.append(Judgement(game.id, game.verdict))
        if fresh:
            self.add(fresh)
        return [line for line in fresh if isinstance(line, GameRecord)]

    def replay_path(self, game_id: str) -> Path:
        return self.replay_folder / f"{game_id}.json"

    def replay(self, game_id: str) -> Replay | None:
        """None where the game has no replay, or a damaged one. The player is told of damage."""
        if game_id in self._unwritten_replays:
            return self._unwritten_replays[game_id]
        path = self.replay_path(game_id)
        if stamp_of(path) is None:
            return None
        try:
            return parse_replay(decode(read_bytes(path, MAX_REPLAY_BYTES)), path.name)
        except InputError as error:
            self._disk.refuse(path, error)
            return None

    def clear(self) -> Path | None:
        """Move the records and their replays to a backup folder. None if nothing could be moved."""
        day = time.strftime("%Y-%m-%d", time.localtime(self._wall_clock()))
        backup = unused_name(self._disk.home / "backups" / f"records-{day}")
        with self._disk.locked():
            self.journal.check()
            if not stamp_of(self.journal.path) or not self._disk.move(
                self.journal.path, backup / self.journal.path.name
            ):
                return None
            if stamp_of(self.replay_folder):
                self._disk.move(self.replay_folder, backup / self.replay_folder.name)
        return backup

    def _write_replays(self) -> None:
        for game_id, replay in list(self._unwritten_replays.items()):
            if not self._disk.write(self.replay_path(game_id), dump_replay(replay).encode()):
                return
            del self._unwritten_replays[game_id]

    def _stored_best(self, stamp: Stamp | None) -> _BestTimes | None:
        if stamp_of(self._best_path) is None:
            return None
        try:
            entries, damage, _ = _BEST_CODEC.decode(
                read_bytes(self._best_path, MAX_JOURNAL_BYTES), self._best_path.name
            )
            if damage:
                raise damage
        except InputError as error:
            self._disk.refuse(self._best_path, error)
            return None
        return next((best for best in entries if best.stamp == stamp), None)

    def _counted_best(self) -> _BestTimes:
        times = _lowered({}, self.games())
        return _BestTimes(stamp_of(self.journal.path), times)


def _lowered(times: dict[tuple[str, str], int], lines: Iterable[Line]) -> dict[tuple[str, str], int]:
    lowered = dict(times)
    for line in lines:
        if isinstance(line, GameRecord) and line.sets_times:
            lowered[line.category] = min(line.time_ms, lowered.get(line.category, line.time_ms))
    return lowered
