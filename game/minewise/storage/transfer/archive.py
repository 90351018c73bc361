"""The export file: a zip of the stored formats."""

import io
import json
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from minewise.base.errors import InputError
from minewise.base.files import MAX_TOML_BYTES, check_length, first_bytes, unreadable
from minewise.base.i18n import tr
from minewise.base.jobs import Job
from minewise.storage.codec import MALFORMED
from minewise.storage.journal import MAX_JOURNAL_BYTES
from minewise.storage.ongoing import MAX_ONGOING_BYTES
from minewise.storage.players import tidy_name
from minewise.storage.replays import MAX_REPLAY_BYTES
from minewise.storage.saves import MAX_SAVE_BYTES
from minewise.storage.versions import Format

# Version 2 names the player, and bundles the replays: zipfile reads and writes its index in one go.
FORMAT = Format("minewise-data", (lambda manifest: {**manifest, "name": ""},))
SUFFIX = ".minewise"
MAX_UNPACKED_BYTES = 2 * 1024**3
MAX_INDEX_BYTES = 12 * 1024**2  # A list of names this long has room for 150,000 replays of version 1.
MAX_LESSONS = 2000
BUNDLE_BYTES = 256 * 1024
SLICE_BYTES = 64 * 1024

_LIMITS = {
    "manifest.json": 16 * 1024,
    "settings.toml": MAX_TOML_BYTES,
    "save.jsonl": MAX_SAVE_BYTES,
    "records.jsonl": MAX_JOURNAL_BYTES,
    "progress.jsonl": MAX_JOURNAL_BYTES,
    "ongoing.jsonl": MAX_ONGOING_BYTES,
    "cleared": MAX_JOURNAL_BYTES,
    "replays": MAX_REPLAY_BYTES + 2 * BUNDLE_BYTES,
    "lessons": MAX_TOML_BYTES,
}
LESSON_MEMBER = re.compile(r"(?i)lessons/.*\.toml(\.txt)?")
_CLEARED_MEMBER = re.compile(r"cleared/(records-[0-9-]{1,30})\.jsonl")
BAD_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, OSError, *MALFORMED)


def looks_like_export(path: Path) -> bool:
    """Recognise an export by its name, or by its first bytes where a download was renamed."""
    head = first_bytes(path)
    return path.suffix.lower() == SUFFIX or (head.startswith(b"PK\x03\x04") and b"manifest.json" in head)


def bundle_line(game_id: str, replay: bytes) -> bytes:
    """Make a bundle's line for one replay: its game's id, a space, and its JSON."""
    return b"%s %s\n" % (game_id.encode(), replay.strip().replace(b"\n", b" "))


class _Guarded(io.BufferedReader):
    """A file that refuses a huge read, since zipfile reads its whole index in one go before parsing it."""

    def read(self, size: int | None = -1) -> bytes:
        check_length(Path(self.name).name, size or 0, MAX_INDEX_BYTES)
        return super().read(size)


class Archive:
    """An export that is being read. Anything wrong with it raises InputError."""

    def __init__(self, path: Path) -> None:
        self.name = path.name
        if not path.is_file():
            raise InputError(tr("{file}: there is no such file", file=path))
        try:
            self._file = _Guarded(io.FileIO(path))
        except OSError as error:
            raise unreadable(path, error) from None
        with self._reading():
            self._zip = zipfile.ZipFile(self._file)
            self.sizes = {info.filename: info.file_size for info in self._zip.infolist()}
            self.lessons = sorted(filter(LESSON_MEMBER.fullmatch, self.sizes))
            self.replays = [member for member in self.sizes if member.startswith("replays/")]
            # Each set of cleared records is keyed by the name of its backup's folder.
            self.cleared = {
                found[1]: found[0] for found in map(_CLEARED_MEMBER.fullmatch, self.sizes) if found
            }
            records = sum(self.sizes[member] for member in self.cleared.values())
            check_length(self.name, sum(self.sizes.values()), MAX_UNPACKED_BYTES)
            check_length(f"{self.name}: cleared", records, MAX_JOURNAL_BYTES)
            if len(self.lessons) > MAX_LESSONS:
                too_many = tr(
                    "{file}: more than the limit of {limit} lessons", file=self.name, limit=MAX_LESSONS
                )
                raise InputError(too_many)
            manifest = json.loads(self.read("manifest.json"))
            if manifest["kind"] != FORMAT.kind:
                raise ValueError
            version = FORMAT.check(manifest["format"], self.name)
            self.player = tidy_name(FORMAT.upgraded(manifest, version)["name"])

    def close(self) -> None:
        self._file.close()

    def read(self, member: str) -> bytes:
        return b"".join(self._slices(member))

    def read_job(self, member: str) -> Job[bytes]:
        data = io.BytesIO()
        for part in self._slices(member):
            data.write(part)
            yield
        return data.getvalue()

    def replays_in(self, member: str) -> Iterator[tuple[str, bytes]]:
        """Yield each game's id, which is not yet checked, with its replay's file."""
        data = self.read(member)
        if member.endswith(".json"):
            yield member.removeprefix("replays/").removesuffix(".json"), data
            return
        for line in io.BytesIO(data):
            game_id, _, replay = line.partition(b" ")
            yield game_id.decode(errors="replace"), replay

    def _slices(self, member: str) -> Iterator[bytes]:
        with self._reading():
            info = self._zip.getinfo(member)
            check_length(f"{self.name}: {member[:80]}", info.file_size, _LIMITS[member.split("/")[0]])
            if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise ValueError
            with self._zip.open(info) as file:
                yield from iter(lambda: file.read(4 * SLICE_BYTES), b"")

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except BAD_ZIP as error:
            self.close()
            if isinstance(error, InputError):
                raise
            raise InputError(tr("{file}: this is not a whole Minewise data file", file=self.name)) from None
