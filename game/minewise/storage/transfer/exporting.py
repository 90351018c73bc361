"""Writing an export: the whole of a player, with what is not yet saved, and a list of what was unreadable."""

import io
import json
import zipfile
from collections.abc import Mapping
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

from minewise.base.errors import InputError
from minewise.base.files import MAX_TOML_BYTES, bytes_if_readable, read_bytes
from minewise.base.i18n import tr, tr_n
from minewise.base.jobs import Job
from minewise.base.text import file_safe
from minewise.storage import ongoing, progress, records
from minewise.storage.codec import BATCH
from minewise.storage.journal import Journal
from minewise.storage.replays import MAX_REPLAY_BYTES
from minewise.storage.saves import dump_save
from minewise.storage.settings import Settings
from minewise.storage.store import Store
from minewise.storage.transfer.archive import (
    BUNDLE_BYTES,
    FORMAT,
    LESSON_MEMBER,
    MAX_LESSONS,
    SLICE_BYTES,
    SUFFIX,
    bundle_line,
)
from minewise.storage.transfer.gauge import Gauge
from minewise.storage.transfer.receipts import cleared_journals, replay_beside


class Exported(NamedTuple):
    data: bytes
    missing: list[str]  # Each thing that the export lacks has a sentence here.


def export_name(store: Store) -> str:
    player = file_safe(store.player.name) or store.player.number
    return f"minewise-{player}-{date.fromtimestamp(store.wall_clock())}{SUFFIX}"


def export_job(store: Store, settings: Settings, gauge: Gauge | None = None) -> Job[Exported]:
    gauge, packed = gauge or Gauge(), io.BytesIO()
    cleared = cleared_journals(store.records)
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("manifest.json", json.dumps({**FORMAT.header, "name": store.player.given_name}))
        archive.writestr("settings.toml", store.settings.stating(settings))
        if (saved := store.saves.load()) and not saved.game.finished:
            archive.writestr("save.jsonl", dump_save(saved))
        work = [(key, json.dumps(store.ongoing.get(key))) for key in store.ongoing.keys("")]
        archive.writestr("ongoing.jsonl", ongoing.CODEC.encode(work))
        lines = list((yield from gauge.stage(store.records.journal.entries_job(), 0.05, 300)))
        events = yield from gauge.stage(store.progress.everything_job(), 0.1, 300)
        for member, job, count, until in (
            ("records.jsonl", records.CODEC.encode_job(lines), len(lines), 0.2),
            ("progress.jsonl", progress.CODEC.encode_job(events), len(events), 0.3),
        ):
            data = yield from gauge.stage(job, until - 0.05, count / BATCH)
            yield from gauge.stage(_write_job(archive, member, data), until, len(data) / SLICE_BYTES)
        games = dict.fromkeys((yield from records.fold_job(lines)), store.records.journal.path)
        for journal in cleared:
            lines = yield from journal.entries_job()
            data = yield from records.CODEC.encode_job(lines)
            yield from _write_job(archive, f"cleared/{journal.path.parent.name}.jsonl", data)
            games = dict.fromkeys((yield from records.fold_job(lines)), journal.path) | games
        missing = yield from gauge.stage(_replays_job(archive, store.records, games), 0.95, len(games))
        missing += yield from gauge.stage(_lessons_job(archive, store.lesson_folder), 1, MAX_LESSONS / 2)
    journals: list[Journal[Any]] = [store.records.journal, store.saves.journal, store.ongoing.journal]
    journals += [*store.progress.journals, *cleared]
    faults = [store.disk.fault(store.settings.path), *(journal.fault for journal in journals)]
    return Exported(packed.getvalue(), [f"{fault}." for fault in faults if fault] + missing)


def _write_job(archive: zipfile.ZipFile, member: str, data: bytes) -> Job[None]:
    with archive.open(member, "w") as file:
        for start in range(0, len(data), SLICE_BYTES):
            file.write(data[start : start + SLICE_BYTES])
            yield


def _replays_job(
    archive: zipfile.ZipFile, stored: records.Records, games: Mapping[str, Path]
) -> Job[list[str]]:
    """Bundle the replays. `games` gives the file of records that each game is in, cleared or not."""
    bundle, lacking = bytearray(), []
    for place, (game_id, journal) in enumerate(games.items(), 1):
        if replay := stored.replay_bytes(game_id) or _cleared_replay(stored, journal, game_id):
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


def _cleared_replay(stored: records.Records, journal: Path, game_id: str) -> bytes:
    replay = bytes_if_readable(replay_beside(journal, game_id), MAX_REPLAY_BYTES)
    if not replay and (cleared := cleared_journals(stored)):  # The player may have just cleared the records.
        return bytes_if_readable(replay_beside(cleared[0].path, game_id), MAX_REPLAY_BYTES)
    return replay


def _lessons_job(archive: zipfile.ZipFile, folder: Path) -> Job[list[str]]:
    paths = [path for path in sorted(folder.glob("[!.]*")) if LESSON_MEMBER.fullmatch(f"lessons/{path.name}")]
    missing = []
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
