"""The game in progress, saved as it is played: a journal of the session's entries."""

from datetime import date
from typing import Any

from minewise.base.errors import InputError
from minewise.engine.grid import index_of, whole_number
from minewise.engine.levels import Level, NumberedBoard
from minewise.engine.moves import Move
from minewise.session.session import HELPS, Entry, Session
from minewise.session.stopwatch import Clock
from minewise.storage.codec import MALFORMED, Codec, damaged
from minewise.storage.disk import Disk
from minewise.storage.help_taken import share_help
from minewise.storage.journal import Journal
from minewise.storage.ongoing import Ongoing
from minewise.storage.records import GAME_ID, OUTCOMES
from minewise.storage.replays import MAX_MS
from minewise.storage.versions import Format, unchanged

MAX_SAVE_BYTES = 16 * 1024 * 1024
_PLAY = ("move", "undo", "redo", "counted")

FORMAT = Format("minewise-save", (unchanged,))  # Version 2 adds the hand and the pause.
_CODEC: Codec[Any] = Codec(FORMAT, lambda line: line, lambda line: line, chained=True)


def _dump_board(board: NumberedBoard) -> dict[str, object]:
    return {**vars(board), "level": board.level.name}


def _load_board(fields: Any) -> NumberedBoard:
    return NumberedBoard(**{**fields, "level": Level.parse(fields["level"])})


def _dump_entry(entry: Entry) -> list[object]:
    detail = _dump_board(entry.detail) if entry.what == "board" else entry.detail
    return [entry.ms, entry.what, *(part for part in (detail, entry.laid) if part is not None)]


def _load_entry(line: Any) -> Entry:
    ms = whole_number(line[0], "time", 0, MAX_MS)
    match line[1:]:
        case ["move", move, *laid]:
            return Entry(ms, "move", Move(*move), tuple(laid[0]) if laid else None)
        case ["board", board]:
            return Entry(ms, "board", _load_board(board))
        case ["help", kind] if kind in HELPS:
            return Entry(ms, "help", kind)
        case ["counted", outcome] if outcome in OUTCOMES:
            return Entry(ms, "counted", outcome)
        case ["hand", chunk]:
            return Entry(ms, "hand", chunk)
        case ["undo" | "redo" | "clock" | "pause" as what]:
            return Entry(ms, what)
    raise ValueError


def _lines(session: Session) -> list[object]:
    assert isinstance(session.origin, NumberedBoard), "set boards are practice, which is never saved"
    daily = session.daily and session.daily.isoformat()
    head = {"id": session.id, "board": _dump_board(session.origin), "start": session.start, "daily": daily}
    return [head, *map(_dump_entry, session.log)]


def dump_save(session: Session) -> bytes:
    return _CODEC.encode(_lines(session))


def _begin(head: Any, clock: Clock) -> Session:
    board = _load_board(head["board"])
    if not GAME_ID.fullmatch(head["id"]):
        raise ValueError
    start = None
    if head["start"] is not None:
        start = divmod(index_of(head["start"], board.level.rows, board.level.cols), board.level.cols)
    daily = None if head["daily"] is None else date.fromisoformat(head["daily"])
    return Session(board, clock, start=start, daily=daily, game_id=head["id"])


def _played(lines: list[Any], name: object, clock: Clock) -> tuple[Session | None, InputError | None]:
    session = None
    try:
        session = _begin(lines[0], clock)
        level = session.board and session.board.level
        for entry in map(_load_entry, lines[1:]):
            if entry.what == "board" and entry.detail.level != level:
                raise ValueError
            session.restore(entry)
    except MALFORMED:
        return session, damaged(name, len(session.log) + 3 if session else 2)
    return session, None


def parse_save(data: bytes, name: object, clock: Clock) -> tuple[Session | None, InputError | None]:
    """The game up to the first damage, and that damage. Raises NewerFormat."""
    lines, damage = _CODEC.decode(data, name)
    session, unplayable = _played(lines, name, clock)
    return session, damage or unplayable


class Saves:
    def __init__(self, disk: Disk, clock: Clock, ongoing: Ongoing) -> None:
        self.journal = Journal(disk, "save.jsonl", _CODEC, limit=MAX_SAVE_BYTES, flush=False)
        self._disk, self._clock, self._ongoing = disk, clock, ongoing
        self._session: Session | None = None
        self._lines: list[Any] | None = None  # The journal's entries, until another copy saves.
        self._entries_saved = -1  # How much of the session's log the file holds; -1 if it holds another's.

    def load(self) -> Session | None:
        """The saved game. While no other copy has saved since, it is the very session that was saved."""
        lines = self.journal.entries()
        if lines and lines is not self._lines:
            session, damage = _played(lines, self.journal.path.name, self._clock)
            if damage:
                self._disk.refuse(self.journal.path, damage, dump_save(session) if session else None)
                lines = self.journal.entries()
            self._session, self._lines = session, lines
            self._entries_saved = len(session.log) if session else -1
        return self._session

    def save(self, session: Session) -> bool:
        """Write what has happened since the last call. Returns False if the disk refused."""
        if session is self._session and self._entries_saved == len(session.log):
            return True
        with self._disk.locked():
            share_help(session, self._ongoing)
            if session is not self._session or self.journal.entries() is not self._lines:
                if self._is_left_behind(session):
                    return True
                self._entries_saved = -1
            if self._entries_saved < 0:
                written = self.journal.replace(_lines(session))
            else:
                written = self.journal.append(list(map(_dump_entry, session.log[self._entries_saved :])))
            if written:
                self._entries_saved = len(session.log)
            self._session, self._lines = session, self.journal.entries()
            return written

    def _is_left_behind(self, session: Session) -> bool:
        """Another window has played on, while this one has only been looked at."""
        unsaved = session.log[self._entries_saved :]
        if session is not self._session or self._entries_saved < 0 or any(at.what in _PLAY for at in unsaved):
            return False
        match self.journal.entries():
            case [{"id": game}, *lines]:
                starts = [line[:2] for line in lines if isinstance(line, list)]
                theirs = [start for start in starts if any(what in start for what in _PLAY)]
                ours = [[entry.ms, entry.what] for entry in session.log if entry.what in _PLAY]
                return game != session.id or theirs != ours[: len(theirs)]
        return False

    def retry(self) -> None:
        """Write whatever the last game did that a full disk or an error left unwritten."""
        if self._session:
            self.save(self._session)
