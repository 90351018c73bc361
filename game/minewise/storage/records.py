"""Every counted game, with its replay."""

import re
import time
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache, partial
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple, get_args

from minewise.base.errors import InputError
from minewise.base.files import bytes_if_readable
from minewise.base.jobs import Job, finish
from minewise.engine.bbbv import bbbv_progress
from minewise.engine.levels import GRADES, Level
from minewise.session.figures import figures_of
from minewise.session.replay import Replay
from minewise.session.session import Session
from minewise.storage.codec import BATCH, MALFORMED, Codec
from minewise.storage.disk import Disk
from minewise.storage.journal import Journal, Stamp, stamp_of
from minewise.storage.ongoing import Ongoing
from minewise.storage.progress import LAST_DATE
from minewise.storage.replays import MAX_MS, MAX_REPLAY_BYTES, dump_replay, parse_replay
from minewise.storage.versions import Format

GAME_ID = re.compile(r"[0-9a-f]{1,32}")
LOGICS = ("ordinary", "no-guess", *GRADES, "fair")
# A game counts once. If it is entered again, only a later outcome in this list replaces the first.
OUTCOMES = ("left", "lost", "won")
_RECENT_BYTES = 16 * 1024
_UNREVIEWED = "review:"


class GameRecord(NamedTuple):
    id: str
    at: int  # The game ended at this Unix time.
    level: str  # The level is stored as its `Level.name`.
    logic: str  # The logic is one of LOGICS.
    outcome: str  # The outcome is one of OUTCOMES. A game that was `left` counts as played.
    assisted: bool
    time_ms: int
    bbbv: int
    bbbv_done: int
    moves: int
    number: int
    rescued: bool = False  # The game was lost, undone and then won. The loss still ended the streak.
    verdict: str = ""  # Only a loss has a verdict.
    order: int = 0  # If the clock had gone back since the last game, this is the time to sort by.
    # These fields are None in a record from before they were stored.
    clicks: int | None = None
    flagged: bool | None = None
    paused: bool | None = None
    opening_move: bool | None = None
    risked: float | None = None  # Nothing reads this now, but stored lines hold it.
    quick_flags: bool = False

    @property
    def won(self) -> bool:
        return self.outcome == "won"

    @property
    def category(self) -> tuple[str, str]:
        """The game's level and logic, which have records of their own."""
        return self.level, self.logic

    @property
    def sets_times(self) -> bool:
        return self.won and not self.assisted


class VerdictEntry(NamedTuple):
    """A loss's verdict, stored as an entry of its own because it takes time to reach."""

    id: str
    verdict: str
    risked: float | None = None  # Nothing reads this now, but stored lines hold it.


class _Summary(NamedTuple):
    """What an ending needs to know, without reading every record. A stored one must match their stamp."""

    stamp: Stamp | None
    times: dict[tuple[str, str], int]  # Each category has its best time.
    latest: int  # This is the sort order of the last game.
    fastest: dict[tuple[str, str], str]  # Each category has the id of the game that set its time.


RecordsEntry = GameRecord | VerdictEntry
_FIELD_TYPES = set(product(*(get_args(kind) or [kind] for kind in GameRecord.__annotations__.values())))
_VERDICT, _RISKED = map(GameRecord._fields.index, ("verdict", "risked"))
_unchecked = tuple.__new__  # Unlike `_make`, this skips counting the fields, which is slow over years.
_JUDGEMENT_TYPES = ((str, str, type(None)), (str, str, float))


@lru_cache(maxsize=256)
def _level_name(text: str) -> str:
    return Level.parse(text).name


def _from_1(fields: Any) -> Any:
    return [*fields, None] if len(fields) == 2 else [*fields, 0, None, None, None, None, None]


def _from_2(fields: Any) -> Any:
    """Version 3 adds Fair games and `quick_flags`. A line of any other length is left as it is."""
    return [*fields, False] if len(fields) == len(GameRecord._fields) - 1 else fields


def _load(fields: Any) -> RecordsEntry:
    """Load a line. It holds its fields without their names, so 50,000 games are read in half the time."""
    types = tuple(map(type, fields)) if type(fields) is list else None
    if types in _JUDGEMENT_TYPES and 0 <= (fields[2] or 0) <= MAX_MS:
        return _unchecked(VerdictEntry, fields)
    name, at, level, logic, outcome, _, ms, bbbv, done, moves, _, _, _, order, clicks, _, _, _, risked, _ = (
        fields
    )
    if not (
        types in _FIELD_TYPES
        and GAME_ID.fullmatch(name)
        and _level_name(level) == level
        and logic in LOGICS
        and outcome in OUTCOMES
        and -LAST_DATE < at < LAST_DATE
        and 0 <= order < LAST_DATE
        and 0 <= ms <= MAX_MS
        and 0 <= done <= bbbv <= MAX_MS
        and 0 <= moves <= MAX_MS
        and 0 <= (clicks or 0) <= MAX_MS
        and 0 <= (risked or 0) <= MAX_MS
    ):
        raise ValueError
    if at < 0:  # Earlier releases stored the time of a clock that was set before 1970.
        fields = [name, 0, *fields[2:]]
    return _unchecked(GameRecord, fields)


def _load_summary(raw: Any) -> _Summary:
    stamp, times, latest = raw
    if not 0 <= latest < LAST_DATE:
        raise ValueError
    best = {(level, logic): int(ms) for level, logic, ms, _ in times}
    fastest = {(level, logic): game_id for level, logic, _, game_id in times if GAME_ID.fullmatch(game_id)}
    return _Summary((stamp[0], stamp[1]), best, int(latest), fastest)


CODEC: Codec[RecordsEntry] = Codec(Format("minewise-records", (_from_1, _from_2)), list, _load)
_SUMMARY_CODEC: Codec[_Summary] = Codec(
    # A summary of version 1 lacks the order, so it is given a stamp that no records have.
    Format("minewise-best-times", (lambda raw: [[0, 0], [], 0],)),
    lambda summary: [
        summary.stamp,
        [[*key, ms, summary.fastest.get(key, "")] for key, ms in summary.times.items()],
        summary.latest,
    ],
    _load_summary,
)


def order_of(game: GameRecord) -> int:
    return game.order or game.at


def improves(outcome: str, counted: str | None) -> bool:
    return counted is None or OUTCOMES.index(outcome) > OUTCOMES.index(counted)


def _combined(earlier: GameRecord, later: GameRecord) -> GameRecord:
    """Join two records of one game. A win is assisted if the other copy showed the player a mine."""
    best, other = (later, earlier) if improves(later.outcome, earlier.outcome) else (earlier, later)
    if best.outcome == other.outcome:
        return best._replace(verdict=best.verdict or other.verdict)
    rescued = best.rescued or other.outcome == "lost"
    return best._replace(assisted=best.assisted or other.assisted or rescued, rescued=rescued)


def _fold(lines: Iterable[RecordsEntry], games: dict[str, GameRecord]) -> dict[str, GameRecord]:
    for line in lines:
        earlier = games.get(line.id)
        if isinstance(line, VerdictEntry):
            # The second release also wrote an empty verdict, for the risks of a game that was not lost.
            if earlier and (earlier.outcome == "lost") == bool(line.verdict):
                fields = list(earlier)  # A list is much quicker than `_replace`.
                fields[_VERDICT], fields[_RISKED] = line.verdict, line.risked
                games[line.id] = _unchecked(GameRecord, fields)
        elif earlier is None:
            games[line.id] = line
        else:
            if improves(line.outcome, earlier.outcome):
                del games[line.id]  # Games of one order keep the order in which they ended.
            games[line.id] = _combined(earlier, line)
    return games


def fold_job(lines: Sequence[RecordsEntry]) -> Job[dict[str, GameRecord]]:
    """Fold the lines into one record for each game, keyed by its id."""
    games: dict[str, GameRecord] = {}
    for start in range(0, len(lines), 4 * BATCH):
        _fold(lines[start : start + 4 * BATCH], games)
        yield
    return games


class Records:
    def __init__(
        self, disk: Disk, wall_clock: Callable[[], float] = time.time, ongoing: Ongoing | None = None
    ) -> None:
        self.journal = Journal(disk, "records.jsonl", CODEC)
        self.replay_folder = disk.home / "replays"
        self.disk, self.wall_clock = disk, wall_clock
        self._ongoing = ongoing or Ongoing(disk)
        self._summaries = Journal(disk, "best-times.jsonl", _SUMMARY_CODEC, cache=True)
        self._summary: _Summary | None = None
        self._unwritten_replays: dict[str, Replay] = {}

    def games(self) -> list[GameRecord]:
        """Every game once, in the order in which they ended. This reads the whole file."""
        return finish(self.games_job())

    def games_job(self) -> Job[list[GameRecord]]:
        games = yield from fold_job((yield from self.journal.entries_job()))
        return sorted(games.values(), key=order_of)

    def best_times(self) -> dict[tuple[str, str], int]:
        return self._summed_up().times

    def best_replay(self, category: tuple[str, str]) -> Replay | None:
        """The replay of the game that holds the best time."""
        game_id = self._summed_up().fastest.get(category)
        return self.replay(game_id) if game_id else None

    def record(self, session: Session) -> GameRecord | None:
        """Record a session as won, lost or left, or return None if that adds nothing."""
        game, board = session.game, session.board
        outcome = game.status if game.finished else "left"
        if not board or not session.started or session.saw_mines:
            return None
        if not improves(outcome, session.counted) and self._still_counted(session):
            return None
        # An import may have brought this game's ending, or a crash kept the session from noting it.
        earlier = _fold(self.journal.latest(_RECENT_BYTES), {}).get(session.id)
        if earlier and not improves(outcome, earlier.outcome):
            session.note_counted(earlier.outcome)
            return None
        rescued = "lost" in (session.counted, earlier and earlier.outcome)
        if (rescued or (earlier and earlier.assisted)) and not session.assisted:
            session.use_help("known")
        done, whole = bbbv_progress(game)
        replay = session.replay()
        figures = figures_of(replay, game) if replay else None
        now, latest = int(self.wall_clock()), self._summed_up().latest
        record = GameRecord(
            id=session.id,
            at=now,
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
            order=latest if latest > now else 0,
            clicks=figures.clicks if figures else None,
            flagged=not figures.no_flag if figures else None,
            paused=session.paused,
            opening_move=board.opening_move,
            quick_flags=session.quick_flags,
        )
        if replay:
            self._unwritten_replays[record.id] = replay
            self.disk.keep(self.replay_path(record.id), partial(self._write_replay, record.id))
            self._ongoing.put(_UNREVIEWED + record.id, record)
        self.add([record])
        session.note_counted(outcome)
        return record

    def on_streak(self, category: tuple[str, str]) -> bool:
        """Whether the last game of that level and logic was a win."""
        lines = reversed(self.journal.entries())
        games = (line for line in lines if isinstance(line, GameRecord) and line.category == category)
        last = max(games, key=order_of, default=None)
        return bool(last and last.won)

    def forget(self) -> None:
        """Read the files again when they are next needed. Call this after moving or replacing them."""
        self.journal.forget()
        self._summary = None

    def unreviewed(self) -> list[GameRecord]:
        """The games that are still owed their verdict, drills or skill figures, oldest first."""
        games = []
        for key in self._ongoing.keys(_UNREVIEWED):
            try:
                game = _load(_from_2(self._ongoing.get(key)))
            except MALFORMED:
                game = None
            if isinstance(game, GameRecord) and key == _UNREVIEWED + game.id:
                games.append(game)
            else:
                self._ongoing.drop(key)
        return games

    def reviewed(self, game_id: str) -> None:
        self._ongoing.drop(_UNREVIEWED + game_id)

    def judge(self, game_id: str, verdict: str) -> None:
        """Store the verdict on a loss, in place of any earlier one."""
        self.add([VerdictEntry(game_id, verdict)])

    def add(self, lines: list[RecordsEntry]) -> bool:
        summary, unread = _extended(self._summed_up(), lines), self.journal.fault
        written = self.journal.add(lines)
        if unread and written:
            finish(self._recount_job())
        else:
            self._note(summary)
        return written

    def merge_job(self, lines: Sequence[RecordsEntry]) -> Job[int]:
        """Add another device's games, and return how many are new or ended better. Raises NotSaved."""
        ours = yield from fold_job((yield from self.journal.entries_job()))
        fresh: list[RecordsEntry] = []
        added = 0
        for place, game in enumerate(sorted((yield from fold_job(lines)).values(), key=order_of)):
            known = ours.get(game.id)
            if known is None or (game != known and _combined(known, game) != known):
                fresh.append(game)
                added += improves(game.outcome, known and known.outcome)
            if place % BATCH == 0:
                yield
        if fresh:
            try:
                yield from self.journal.append_job(fresh)
            finally:
                self._summary = None
            yield from self._recount_job()
        return added

    def replay_path(self, game_id: str) -> Path:
        return self.replay_folder / f"{game_id}.json"

    def replay(self, game_id: str) -> Replay | None:
        """Return a game's replay, or None if it is missing or damaged. The player is told of damage."""
        path = self.replay_path(game_id)
        try:
            return self.read_replay(game_id) if game_id in self._unwritten_replays or stamp_of(path) else None
        except InputError as error:
            self.disk.refuse(path, error)
            return None

    def read_replay(self, game_id: str) -> Replay:
        """Like `replay`, but a missing or damaged file raises InputError and is left as it is."""
        path = self.replay_path(game_id)
        held = self._unwritten_replays.get(game_id)
        return held or parse_replay(self.disk.read(path, MAX_REPLAY_BYTES), path.name)

    def replay_bytes(self, game_id: str) -> bytes | None:
        """A replay as it is stored, unchecked, or None where it cannot be read."""
        if game_id in self._unwritten_replays:
            return dump_replay(self._unwritten_replays[game_id]).encode()
        return bytes_if_readable(self.replay_path(game_id), MAX_REPLAY_BYTES) or None

    def _still_counted(self, session: Session) -> bool:
        """Whether a counted game still has its record, which an undone import may have removed."""
        events = (entry.what for entry in reversed(session.log) if entry.what in ("move", "undo", "counted"))
        if next(events) == "counted":
            return True
        if found := any(line.id == session.id for line in self.journal.entries()):
            session.note_counted(str(session.counted))
        return found

    def _write_replay(self, game_id: str) -> bool:
        replay = dump_replay(self._unwritten_replays[game_id]).encode()
        if written := self.disk.write(self.replay_path(game_id), replay):
            del self._unwritten_replays[game_id]
        return written

    def _summed_up(self) -> _Summary:
        if self._summary is None:
            stamp = None if self.journal.behind else stamp_of(self.journal.path)
            stored = (summary for summary in self._summaries.entries() if summary.stamp == stamp)
            self._summary = next(stored, None) or finish(self._recount_job())
        return self._summary

    def _recount_job(self) -> Job[_Summary]:
        games = yield from self.games_job()
        yield
        return self._note(_extended(_Summary(None, {}, 0, {}), games))

    def _note(self, summary: _Summary) -> _Summary:
        self._summary = summary = summary._replace(stamp=stamp_of(self.journal.path))
        # A summary of records that could not be read or written would be believed at the next start.
        if summary.stamp and not self.journal.fault and not self.journal.behind:
            self._summaries.replace([summary])
        return summary


def _extended(summary: _Summary, lines: Iterable[RecordsEntry]) -> _Summary:
    times, latest, fastest = dict(summary.times), summary.latest, dict(summary.fastest)
    for line in lines:
        if isinstance(line, GameRecord):
            latest = max(latest, order_of(line))
            if line.sets_times and line.time_ms < times.get(line.category, MAX_MS + 1):
                times[line.category], fastest[line.category] = line.time_ms, line.id
    return _Summary(summary.stamp, times, latest, fastest)
