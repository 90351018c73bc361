"""What is to be imported, read and checked before anything is written."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from minewise.base.errors import InputError
from minewise.base.files import bytes_if_readable, decode, first_bytes, read_bytes
from minewise.base.jobs import Job
from minewise.session.session import Session
from minewise.session.stopwatch import Clock
from minewise.storage import ongoing, progress, records, saves
from minewise.storage.codec import BATCH, Codec
from minewise.storage.digest import Event
from minewise.storage.journal import MAX_JOURNAL_BYTES
from minewise.storage.replays import MAX_REPLAY_BYTES
from minewise.storage.settings import Settings, parse_settings
from minewise.storage.transfer.archive import Archive, looks_like_export
from minewise.storage.transfer.gauge import Gauge
from minewise.storage.transfer.receipts import replay_beside

T = TypeVar("T")

_LINE_BYTES = 120  # A journal's line is roughly this long, which is enough for the progress bar.


@dataclass
class Parcel:
    """An export, or one journal from a data folder or a backup."""

    path: Path
    archive: Archive | None = None
    lines: list[records.RecordsEntry] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    # The keys are backup folders.
    cleared: dict[str, list[records.RecordsEntry]] = field(default_factory=dict)
    work: dict[str, Any] = field(default_factory=dict)  # This holds lessons and other work under way.
    settings: Settings | None = None
    settings_text: str = ""
    saved: Session | None = None
    damage: InputError | None = None  # A damaged journal's other lines are still worth importing.

    @property
    def player(self) -> str:
        return self.archive.player if self.archive else ""

    def replays(self) -> Iterator[tuple[str, bytes]]:
        if self.archive:
            for member in self.archive.replays:
                yield from self.archive.replays_in(member)
            return
        for game in self.lines:
            if isinstance(game, records.GameRecord):
                yield game.id, bytes_if_readable(replay_beside(self.path, game.id), MAX_REPLAY_BYTES)

    def lessons(self) -> Iterator[tuple[str, bytes]]:
        for member in self.archive.lessons if self.archive else ():
            assert self.archive
            yield member.removeprefix("lessons/"), self.archive.read(member)

    def close(self) -> None:
        if self.archive:
            self.archive.close()


def looks_like_data(path: Path) -> bool:
    return looks_like_export(path) or _journal_kind(path) is not None


def _journal_kind(path: Path) -> str | None:
    header = first_bytes(path).partition(b"\n")[0]
    kinds = records.CODEC.format.kind, progress.CODEC.format.kind, saves.FORMAT.kind
    return next((kind for kind in kinds if f'"{kind}"'.encode() in header), None)


def parcel_job(path: Path, clock: Clock, gauge: Gauge | None = None) -> Job[Parcel]:
    """Read and check a file that is to be imported. Raises InputError."""
    gauge = gauge or Gauge()
    if kind := _journal_kind(path):
        return (yield from _journal_job(Parcel(path), kind, clock, gauge))
    parcel = Parcel(path, archive := Archive(path))
    try:
        parcel.lines = yield from entries_job(archive, "records.jsonl", records.CODEC, gauge, 0.3)
        parcel.events = yield from entries_job(archive, "progress.jsonl", progress.CODEC, gauge, 0.6)
        for folder, member in archive.cleared.items():
            parcel.cleared[folder] = yield from entries_job(archive, member, records.CODEC, gauge, 0.7)
        if "ongoing.jsonl" in archive.sizes:
            slots = yield from entries_job(archive, "ongoing.jsonl", ongoing.CODEC, gauge, 0.7)
            parcel.work = {key: json.loads(text) for key, text in slots}
        name = f"{path.name}: settings.toml"
        parcel.settings_text = decode(archive.read("settings.toml"), name)
        parcel.settings, fault = parse_settings(parcel.settings_text, name)
        if "save.jsonl" in archive.sizes and not fault:
            parcel.saved, fault = saves.parse_save(
                archive.read("save.jsonl"), f"{path.name}: save.jsonl", clock
            )
        if fault:
            raise fault
        yield from gauge.stage(_checksums_job(archive), 1, len(archive.sizes))
    except BaseException:
        parcel.close()
        raise
    return parcel


def entries_job(archive: Archive, member: str, codec: Codec[T], gauge: Gauge, until: float) -> Job[list[T]]:
    data = yield from archive.read_job(member)
    job = codec.decode_job(data, f"{archive.name}: {member}")
    entries, damage = yield from gauge.stage(job, until, len(data) / _LINE_BYTES / BATCH)
    if damage:
        del data, entries  # The error keeps this frame alive, and these two can be huge.
        raise damage
    return entries


def _checksums_job(archive: Archive) -> Job[None]:
    for member in (*archive.replays, *archive.lessons):
        yield from archive.read_job(member)


def _journal_job(parcel: Parcel, kind: str, clock: Clock, gauge: Gauge) -> Job[Parcel]:
    name = parcel.path.name
    if kind == saves.FORMAT.kind:
        parcel.saved, parcel.damage = saves.parse_save(
            read_bytes(parcel.path, saves.MAX_SAVE_BYTES), name, clock
        )
        return parcel
    data = read_bytes(parcel.path, MAX_JOURNAL_BYTES)
    steps = len(data) / _LINE_BYTES / BATCH
    if kind == records.CODEC.format.kind:
        parcel.lines, parcel.damage = yield from gauge.stage(records.CODEC.decode_job(data, name), 1, steps)
    else:
        parcel.events, parcel.damage = yield from gauge.stage(progress.CODEC.decode_job(data, name), 1, steps)
    return parcel
