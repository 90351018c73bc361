"""The game in progress, saved as it is played: a journal of the session's entries."""

from datetime import date
from typing import Any, get_args

from minewise.base.errors import InputError
from minewise.engine.game import Game
from minewise.engine.grid import index_of, whole_number
from minewise.engine.levels import Level, NumberedBoard
from minewise.engine.moves import Move
from minewise.session.interpreter import Mode
from minewise.session.session import HELPS, Entry, Session
from minewise.session.stopwatch import Clock
from minewise.storage.codec import MALFORMED, Codec, damaged
from minewise.storage.disk import Disk
from minewise.storage.journal import Journal
from minewise.storage.records import GAME_ID, OUTCOMES, Records
from minewise.storage.replays import MAX_MS
from minewise.storage.versions import Format, unchanged

MAX_SAVE_BYTES = 16 * 1024 * 1024

# Version 2 adds the hand and the pause. Version 3 adds the touch mode, the mines of a restart,
# Quick Flags, and Fair boards, where any move may hold a new layout.
FORMAT = Format("minewise-save", (unchanged, unchanged))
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
        case ["help", kind, *laid] if kind in HELPS:
            return Entry(ms, "help", kind, tuple(laid[0]) if laid else None)
        case ["mode", mode] if mode in get_args(Mode):
            return Entry(ms, "mode", mode)
        case ["counted", outcome] if outcome in OUTCOMES:
            return Entry(ms, "counted", outcome)
        case ["hand", chunk]:
            return Entry(ms, "hand", chunk)
        case ["undo" | "redo" | "clock" | "pause" | "tangled" as what]:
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
            if entry.what == "help" and entry.laid:
                game = Game.from_layout(entry.laid)
                if Level(game.rows, game.cols, game.mines) != level:
                    raise ValueError
            session.restore(entry)
    except MALFORMED:
        return session, damaged(name, len(session.log) + 3 if session else 2)
    return session, None


def parse_save(data: bytes, name: object, clock: Clock) -> tuple[Session | None, InputError | None]:
    """Return the game as far as the first damage, and that damage. Raises NewerFormat."""
    lines, damage = _CODEC.decode(data, name)
    session, unplayable = _played(lines, name, clock)
    return session, damage or unplayable


def take_on_help(session: Session, helps: list[object]) -> None:
    """Count against a game the help that was taken on another copy of it."""
    for kind in HELPS:
        if kind in helps and kind not in session.helps:
            # Learning Mode would change how this copy deals. Having seen the mines is all that matters.
            session.use_help("peek" if kind == "learning" else kind)


class Saves:
    def __init__(self, disk: Disk, clock: Clock, records: Records) -> None:
        # A game leaves the save only once its record is on the disk, so a kill finds it in one or the other.
        self.journal = Journal(
            disk, "save.jsonl", _CODEC, limit=MAX_SAVE_BYTES, flush=False, after=records.journal
        )
        self._clock = clock
        self._session: Session | None = None
        # A new board replaces a game under way only at its first reveal, and is not stored until then.
        self.waiting: Session | None = None
        self._entries_saved = 0  # The journal holds this many entries of the session's log.

    def load(self) -> Session | None:
        """The saved game. After the first call, it is the very session that was last saved."""
        if self._session is None and (lines := self.journal.entries()):
            self._session, damage = _played(lines, self.journal.path.name, self._clock)
            self._entries_saved = len(self._session.log) if self._session else 0
            if damage:
                self.journal.replace(_lines(self._session) if self._session else [], damage)
        return self._session

    def save(self, session: Session) -> bool:
        """Store what has happened since the last call, and return whether it has reached the disk."""
        if session is not self._session:
            self.waiting = None
            self.journal.replace(_lines(session))
        elif (news := session.log[self._entries_saved :]) or self.journal.behind:
            self.journal.add(list(map(_dump_entry, news)))
        self._session, self._entries_saved = session, len(session.log)
        return not self.journal.behind

    def forget(self) -> None:
        """Read the file again when it is next needed."""
        self._session = None
        self.journal.forget()
