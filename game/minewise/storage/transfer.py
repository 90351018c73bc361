"""All of a player's data in one file: a zip of the stored formats. Importing merges, and replaces nothing."""

import io
import json
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

from minewise.base.errors import InputError
from minewise.base.files import MAX_TOML_BYTES, decode
from minewise.base.i18n import tr
from minewise.base.jobs import Job
from minewise.coach.lessons.catalogue import lesson_files
from minewise.session.session import Session
from minewise.storage import progress, records
from minewise.storage.codec import MALFORMED, Codec
from minewise.storage.disk import unused_name
from minewise.storage.journal import MAX_JOURNAL_BYTES, stamp_of
from minewise.storage.replays import MAX_REPLAY_BYTES
from minewise.storage.saves import MAX_SAVE_BYTES, dump_save, parse_save
from minewise.storage.settings import Settings, dump_settings, parse_settings
from minewise.storage.store import Store
from minewise.storage.versions import Format

T = TypeVar("T")

FORMAT = Format("minewise-data")
SUFFIX = ".minewise"
MAX_UNPACKED_BYTES = 2 * 1024**3
MAX_INDEX_BYTES = 12 * 1024**2  # The zip's list of names: room for 150,000 replays.
MAX_LESSONS = 2000

_LIMITS = {
    "manifest.json": 4096,
    "settings.toml": MAX_TOML_BYTES,
    "save.jsonl": MAX_SAVE_BYTES,
    "records.jsonl": MAX_JOURNAL_BYTES,
    "progress.jsonl": MAX_JOURNAL_BYTES,
    "replays": MAX_REPLAY_BYTES,
    "lessons": MAX_TOML_BYTES,
}
_UNSAFE_IN_A_NAME = re.compile(r'[\x00-\x1f<>:"/\\|?*]|^\.')
_BAD_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, OSError, *MALFORMED)


@dataclass(frozen=True)
class Merged:
    games: int
    progress: int
    lessons: int
    settings: Settings | None  # To adopt, since the options here were never changed.
    save: str  # "taken", "kept" where a different game is under way here, or "".


def export_job(store: Store, settings: Settings) -> Job[bytes]:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in _files(store, settings):
            archive.writestr(name, data)
            yield
    return packed.getvalue()


def _files(store: Store, settings: Settings) -> Iterator[tuple[str, bytes]]:
    yield "manifest.json", json.dumps(FORMAT.header).encode()
    yield "settings.toml", dump_settings(settings)
    yield "records.jsonl", records.CODEC.encode(store.records.journal.entries())
    yield "progress.jsonl", progress.CODEC.encode(store.progress.everything())
    if saved := store.game_to_continue():
        yield "save.jsonl", dump_save(saved)
    replays = (store.records.replay_path(game.id) for game in store.records.games())
    for folder, paths in (("replays", replays), ("lessons", lesson_files(store.lesson_folder))):
        for path in paths:
            if (stamp := stamp_of(path)) and stamp[0] <= _LIMITS[folder] and path.is_file():
                yield f"{folder}/{path.name}", path.read_bytes()


class _Guarded(io.BufferedReader):
    """zipfile reads its whole index in one go, so a huge one is caught before it is parsed."""

    def read(self, size: int | None = -1) -> bytes:
        if size and size > MAX_INDEX_BYTES:
            raise InputError(
                tr("{file}: this holds more than a player's data can", file=Path(self.name).name)
            )
        return super().read(size)


def looks_like_export(path: Path) -> bool:
    """By its name, or by its first bytes where a download was renamed."""
    if not path.is_file() or path.suffix.lower() == SUFFIX:
        return path.suffix.lower() == SUFFIX
    try:
        with path.open("rb") as file:
            head = file.read(64)
    except OSError:
        return False
    return head.startswith(b"PK\x03\x04") and b"manifest.json" in head


def import_job(store: Store, path: Path) -> Job[Merged]:
    """Raises InputError, and has then changed nothing."""
    with _opened(path) as export:
        return (yield from _merge_job(store, export))


def check_export(path: Path) -> None:
    """A quick look. Raises InputError."""
    with _opened(path):
        pass


@contextmanager
def _opened(path: Path) -> Iterator["_Export"]:
    if not path.is_file():
        raise InputError(tr("{file}: there is no such file", file=path))
    try:
        with _Guarded(io.FileIO(path)) as file, zipfile.ZipFile(file) as archive:
            yield _Export(archive, path.name)
    except InputError:
        raise
    except _BAD_ZIP:
        raise InputError(tr("{file}: this is not a whole Minewise data file", file=path.name)) from None


class _Export:
    def __init__(self, archive: zipfile.ZipFile, name: str) -> None:
        self.name, self._archive = name, archive
        members = [info for info in archive.infolist() if info.filename.split("/")[0] in _LIMITS]
        self.names = {info.filename for info in members}
        self.lessons = sorted(
            name for name in self.names if re.fullmatch(r"(?i)lessons/.*\.toml(\.txt)?", name)
        )
        if (
            sum(info.file_size for info in members) > MAX_UNPACKED_BYTES
            or any(info.file_size > _LIMITS[info.filename.split("/")[0]] for info in members)
            or len(self.lessons) > MAX_LESSONS
        ):
            raise InputError(tr("{file}: this holds more than a player's data can", file=name))
        manifest = json.loads(self.read("manifest.json"))
        if manifest["kind"] != FORMAT.kind:
            raise ValueError
        FORMAT.check(manifest["format"], name)

    def read(self, member: str) -> bytes:
        info = self._archive.getinfo(member)
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError
        with self._archive.open(info) as file:
            return b"".join(iter(lambda: file.read(1 << 20), b""))

    def entries(self, member: str, codec: Codec[T]) -> list[T]:
        contents = codec.decode(self.read(member), f"{self.name}: {member}")
        if contents.damage:
            raise contents.damage
        return contents.entries


def _merge_job(store: Store, export: _Export) -> Job[Merged]:
    lines = export.entries("records.jsonl", records.CODEC)
    yield
    events = export.entries("progress.jsonl", progress.CODEC)
    settings, fault = parse_settings(decode(export.read("settings.toml")), f"{export.name}: settings.toml")
    saved = None
    if "save.jsonl" in export.names and not fault:
        saved, fault = parse_save(export.read("save.jsonl"), f"{export.name}: save.jsonl", store.clock)
    if fault:
        raise fault
    replays = {
        line.id: f"replays/{line.id}.json" for line in lines if f"replays/{line.id}.json" in export.names
    }
    for member in (*replays.values(), *export.lessons):  # Every checksum, before anything is written.
        export.read(member)
        yield

    # Replays go first, so that an import cut short can simply be run again.
    ours = {game.id: game.outcome for game in store.records.games()}
    for line in lines:
        if isinstance(line, records.GameRecord) and line.id in replays:
            path = store.records.replay_path(line.id)
            if records.improves(line.outcome, ours.get(line.id)) or stamp_of(path) is None:
                store.disk.write(path, export.read(replays[line.id]), flush=False)
                yield
    games = yield from store.records.merge_job(lines)
    added = yield from store.progress.merge_job(events)
    lessons = sum(
        _add_lesson(store, member.removeprefix("lessons/"), export.read(member)) for member in export.lessons
    )
    untouched = replace(store.settings.read(), welcomed=False) == Settings()
    return Merged(games, added, lessons, settings if untouched else None, _merge_save(store, saved))


def _add_lesson(store: Store, name: str, data: bytes) -> bool:
    for path in lesson_files(store.lesson_folder):
        if (
            (stamp := stamp_of(path))
            and stamp[0] == len(data)
            and path.is_file()
            and path.read_bytes() == data
        ):
            return False
    return store.disk.write(unused_name(store.lesson_folder / _UNSAFE_IN_A_NAME.sub("_", name[-100:])), data)


def _merge_save(store: Store, theirs: Session | None) -> str:
    if theirs is None:
        return ""
    recorded = next((game for game in store.records.games() if game.id == theirs.id), None)
    if recorded and recorded.won:
        return ""
    ours = store.saves.load()
    if ours and ours.id == theirs.id:
        if len(ours.log) >= len(theirs.log):
            return ""
    elif recorded and not theirs.counted:
        return ""
    elif ours and ours.under_way:
        return "kept" if theirs.started else ""
    store.saves.save(theirs)
    return "taken"
