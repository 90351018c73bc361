"""What an import added to a player's data.

An import notes each thing on its receipt before it adds it, so even one that was cut short can be undone.
"""

import hashlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from minewise.base.jobs import Job, finish
from minewise.session.session import Session
from minewise.storage import records
from minewise.storage.backups import backups
from minewise.storage.codec import Codec
from minewise.storage.disk import Disk
from minewise.storage.journal import Journal
from minewise.storage.progress import LAST_DATE
from minewise.storage.store import Store
from minewise.storage.versions import Format

Note = list[Any]
RecordsJournal = Journal[records.RecordsEntry]

_FOLDER = "imports"


def _load(note: Any) -> Note:
    match note:
        case ["file", str(), int(at), bool()] if 0 <= at < LAST_DATE:
            pass  # The note holds the fields of a Heading.
        case ["game", str(game_id), str(), int()] if records.GAME_ID.fullmatch(game_id):
            pass  # The note holds a game's id, outcome and time.
        case ["event" | "lesson", str()] | ["work", str(), _]:
            pass  # The note holds an event's id, a lesson's hash, or the key and value of work under way.
        case ["options", str(), str()] | ["save", str(), int()]:
            pass  # The note holds the settings before and after, or a saved game's id and number of turns.
        case _:
            raise ValueError
    return list(note)


CODEC: Codec[Note] = Codec(Format("minewise-import"), list, _load)


class Heading(NamedTuple):
    file: str = "?"
    at: int = 0
    new_player: bool = False


class Receipt:
    """A folder with the notes of one import, and the save, records and replays that it replaced."""

    def __init__(self, disk: Disk, number: int, heading: Note | None = None) -> None:
        self.number = number
        self.journal = Journal(disk, f"{_FOLDER}/{number}/receipt.jsonl", CODEC)
        self.folder = self.journal.path.parent
        self.earlier_games = Journal(disk, f"{_FOLDER}/{number}/records.jsonl", records.CODEC)
        self._unwritten = [heading] if heading else []  # An import that adds nothing leaves no receipt.

    @classmethod
    def begin(cls, store: Store, file: Path, new_player: bool) -> "Receipt":
        number = max((receipt.number for receipt in receipts(store)), default=0) + 1
        receipt = cls(store.disk, number, ["file", file.name, max(int(store.wall_clock()), 0), new_player])
        if new_player:
            receipt._write_heading()
        return receipt

    @property
    def heading(self) -> Heading:
        return next(map(Heading._make, self.noted("file")), Heading())

    def note(self, kind: str, *details: object) -> None:
        """Write one note on the receipt. Raises NotSaved."""
        finish(self.note_job(kind, [details]))

    def note_job(self, kind: str, rows: Iterable[Iterable[object]]) -> Job[None]:
        """Write a note of this kind for each row. Raises NotSaved."""
        if notes := [[kind, *details] for details in rows]:
            self._write_heading()
            yield from self.journal.append_job(notes)

    def noted(self, kind: str) -> list[Note]:
        return [note[1:] for note in self.journal.entries() if note[0] == kind]

    def _write_heading(self) -> None:
        finish(self.journal.append_job(self._unwritten))
        self._unwritten = []


def receipts(store: Store) -> list[Receipt]:
    """The imports that can be undone, newest first."""
    names = (path.parent.name for path in store.disk.home.glob(f"{_FOLDER}/*/receipt.jsonl"))
    numbers = sorted((int(name) for name in names if name.isdecimal()), reverse=True)
    return [Receipt(store.disk, number) for number in numbers]


def cleared_journals(stored: records.Records) -> list[RecordsJournal]:
    """The records that were cleared, newest first."""
    return [cleared_journal(stored, backup.folder.name) for backup in backups(stored)]


def cleared_journal(stored: records.Records, folder: str) -> RecordsJournal:
    return Journal(stored.disk, f"backups/{folder}/{stored.journal.path.name}", records.CODEC)


def replay_beside(journal: Path, game_id: str) -> Path:
    return journal.parent / "replays" / f"{game_id}.json"


def lesson_hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def turns(session: Session) -> list[tuple[str, object]]:
    """What was done in a game, without the times."""
    return [(entry.what, entry.detail) for entry in session.log if entry.what in ("move", "undo", "redo")]
