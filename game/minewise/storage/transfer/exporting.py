"""Writing an export: all that can be read, and a list of what could not."""

import io
import json
import zipfile
from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from minewise.base.errors import InputError
from minewise.base.files import MAX_TOML_BYTES, read_bytes
from minewise.base.i18n import tr, tr_n
from minewise.base.jobs import Job
from minewise.coach.lessons.catalogue import lesson_files
from minewise.storage import progress, records
from minewise.storage.backups import backups
from minewise.storage.codec import BATCH
from minewise.storage.replays import MAX_REPLAY_BYTES, dump_replay
from minewise.storage.saves import dump_save
from minewise.storage.settings import Settings, dump_settings
from minewise.storage.store import Store
from minewise.storage.transfer.archive import BUNDLE_BYTES, FORMAT, MAX_LESSONS, SLICE_BYTES, bundle_line
from minewise.storage.transfer.gauge import Gauge


class Exported(NamedTuple):
    data: bytes
    missing: list[str]  # What it lacks, and why.


def export_job(store: Store, settings: Settings, gauge: Gauge | None = None) -> Job[Exported]:
    gauge, packed = gauge or Gauge(), io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("manifest.json", json.dumps({**FORMAT.header, "name": store.player.given_name}))
        archive.writestr("settings.toml", dump_settings(settings))
        if (saved := store.saves.load()) and not saved.game.finished:
            archive.writestr("save.jsonl", dump_save(saved))
        lines = list((yield from gauge.stage(store.records.journal.entries_job(), 0.05, 300)))
        events = yield from gauge.stage(store.progress.everything_job(), 0.1, 300)
        for member, job, count, until in (
            ("records.jsonl", records.CODEC.encode_job(lines), len(lines), 0.2),
            ("progress.jsonl", progress.CODEC.encode_job(events), len(events), 0.3),
        ):
            data = yield from gauge.stage(job, until - 0.05, count / BATCH)
            yield from gauge.stage(_write_job(archive, member, data), until, len(data) / SLICE_BYTES)
        games = yield from records.fold_job(lines)
        missing = yield from gauge.stage(_replays_job(archive, store.records, games), 0.95, len(games))
        missing += yield from gauge.stage(_lessons_job(archive, store), 1, MAX_LESSONS / 2)
    journals = store.records.journal, *store.progress.journals, store.saves.journal
    faults = [store.disk.fault(store.settings.path), *(journal.fault for journal in journals)]
    return Exported(packed.getvalue(), [f"{fault}." for fault in faults if fault] + missing)


def _write_job(archive: zipfile.ZipFile, member: str, data: bytes) -> Job[None]:
    with archive.open(member, "w") as file:
        for start in range(0, len(data), SLICE_BYTES):
            file.write(data[start : start + SLICE_BYTES])
            yield


def _replays_job(archive: zipfile.ZipFile, stored: records.Records, games: Collection[str]) -> Job[list[str]]:
    bundle, lacking = bytearray(), []
    for place, game_id in enumerate(games, 1):
        if replay := _replay_file(stored, game_id):
            bundle += bundle_line(game_id, replay)
        else:
            lacking.append(stored.replay_path(game_id).name)
        yield
        if bundle and (len(bundle) > BUNDLE_BYTES or place == len(games)):
            yield from _write_job(archive, f"replays/{place}.txt", bytes(bundle))
            bundle.clear()
    words = tr_n(
        "The replay of {n} game could not be read ({files}).",
        "The replays of {n} games could not be read ({files}).",
        len(lacking),
        files=", ".join(lacking[:2] + ["…"] * (len(lacking) > 2)),
    )
    return [words] if lacking else []


def _replay_file(stored: records.Records, game_id: str) -> bytes | None:
    path = stored.replay_path(game_id)
    with suppress(InputError):
        return read_bytes(path, MAX_REPLAY_BYTES)
    if replay := stored.replay(game_id):  # The disk may have refused it.
        return dump_replay(replay).encode()
    for backup in backups(stored)[:1]:  # Another copy may have just cleared the records.
        with suppress(InputError):
            return read_bytes(backup.folder / path.parent.name / path.name, MAX_REPLAY_BYTES)
    return None


def _lessons_job(archive: zipfile.ZipFile, store: Store) -> Job[list[str]]:
    paths, missing = lesson_files(store.lesson_folder), []
    for path in paths[:MAX_LESSONS]:
        try:
            name = path.name.encode(errors="replace").decode()
            archive.writestr(f"lessons/{name}", read_bytes(path, MAX_TOML_BYTES))
        except InputError as error:
            missing.append(f"{error}.")
        yield
    if paths[MAX_LESSONS:]:
        missing.append(tr("The lessons past the first {n}.", n=MAX_LESSONS))
    return missing
