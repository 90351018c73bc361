"""The game in progress, saved as it is played: a journal of the session's entries."""

from datetime import date
from typing import Any

from minewise.base.errors import InputError
from minewise.base.files import read_bytes
from minewise.base.i18n import tr
from minewise.engine.grid import index_of, whole_number
from minewise.engine.levels import Level, NumberedBoard
from minewise.engine.moves import Move
from minewise.session.session import HELPS, Entry, Session
from minewise.session.stopwatch import Clock
from minewise.storage.disk import Disk
from minewise.storage.journal import MALFORMED, Codec, Stamp, stamp_of
from minewise.storage.records import GAME_ID, OUTCOMES
from minewise.storage.replays import MAX_MS

MAX_SAVE_BYTES = 16 * 1024 * 1024

_CODEC: Codec[Any] = Codec("minewise-save", lambda line: line, lambda line: line)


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
        case ["undo" | "redo" | "clock" as what]:
            return Entry(ms, what)
    raise ValueError


def dump_save(session: Session) -> bytes:
    assert isinstance(session.origin, NumberedBoard), "set boards are practice, which is never saved"
    daily = session.daily and session.daily.isoformat()
    head = {"id": session.id, "board": _dump_board(session.origin), "start": session.start, "daily": daily}
    return _CODEC.encode([head, *map(_dump_entry, session.log)])


def _begin(head: Any, clock: Clock) -> Session:
    board = _load_board(head["board"])
    if not GAME_ID.fullmatch(head["id"]):
        raise ValueError
    start = None
    if head["start"] is not None:
        start = divmod(index_of(head["start"], board.level.rows, board.level.cols), board.level.cols)
    daily = None if head["daily"] is None else date.fromisoformat(head["daily"])
    return Session(board, clock, start=start, daily=daily, game_id=head["id"])


def parse_save(data: bytes, name: object, clock: Clock) -> tuple[Session | None, InputError | None]:
    """The game up to the first damage, and that damage. Raises NewerFormat."""
    lines, damage, intact = _CODEC.decode(data, name)
    session = None
    try:
        session = _begin(lines[:intact][0], clock)
        level = session.board and session.board.level
        for entry in map(_load_entry, lines[1:intact]):
            if entry.what == "board" and entry.detail.level != level:
                raise ValueError
            session.restore(entry)
    except MALFORMED:
        line = len(session.log) + 3 if session else 2
        damage = damage or InputError(tr("{file}: line {line} is damaged", file=name, line=line))
    return session, damage


class Saves:
    def __init__(self, disk: Disk, clock: Clock) -> None:
        self.path = disk.home / "save.jsonl"
        self._disk, self._clock = disk, clock
        self._session: Session | None = None
        self._entries_kept = -1  # How much of the session's log the file holds; -1 if it holds another's.
        self._stamp: Stamp | None = None

    def load(self) -> Session | None:
        """The saved game. While no other copy has saved since, it is the very session that was kept."""
        if stamp_of(self.path) not in (self._stamp, None):
            with self._disk.locked():
                self._session = self._read()
                self._entries_kept = len(self._session.log) if self._session else 0
                self._stamp = stamp_of(self.path)
        return self._session

    def save(self, session: Session) -> None:
        """Write what has happened since the last call."""
        if session is self._session and self._entries_kept == len(session.log):
            return
        with self._disk.locked():
            # A killed program loses nothing unflushed, and a flush at each move would stall the frame.
            if session is self._session and self._entries_kept >= 0 and stamp_of(self.path) == self._stamp:
                news = _CODEC.lines(map(_dump_entry, session.log[self._entries_kept :]))
                written = self._disk.append(self.path, news, flush=False)
            else:
                self._vet_stranger()
                written = self._disk.write(self.path, dump_save(session))
            if written:
                self._entries_kept, self._stamp = len(session.log), stamp_of(self.path)
            elif session is not self._session:
                self._entries_kept = -1
            self._session = session

    def save_again(self) -> None:
        """After an error, write whatever the last game did that was not yet kept."""
        if self._session:
            self.save(self._session)

    def _vet_stranger(self) -> None:
        """A file that changed while the game ran may be damaged, or from a newer version."""
        if stamp_of(self.path) not in (self._stamp, None):
            try:
                if damage := _CODEC.decode(read_bytes(self.path, MAX_SAVE_BYTES), self.path.name).damage:
                    raise damage
            except InputError as error:
                self._disk.refuse(self.path, error)

    def _read(self) -> Session | None:
        try:
            data = read_bytes(self.path, MAX_SAVE_BYTES)
            session, damage = parse_save(data, self.path.name, self._clock)
        except InputError as error:
            session, damage = None, error
        if damage:
            self._disk.refuse(self.path, damage, dump_save(session) if session else None)
        elif session and not data.endswith(b"\n"):
            self._disk.append(self.path, b"\n")
        return session
