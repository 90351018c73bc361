"""Clearing the records, and bringing them back."""

import time
from pathlib import Path
from typing import NamedTuple

from minewise.base.jobs import Job
from minewise.storage.disk import unused_name
from minewise.storage.journal import MAX_JOURNAL_BYTES, stamp_of
from minewise.storage.records import CODEC, GameRecord, Records

_PREFIX = "records-"


class Backup(NamedTuple):
    folder: Path

    @property
    def label(self) -> str:
        """The day on which the records were cleared, with a number if that was not the day's first time."""
        label = self.folder.name.removeprefix(_PREFIX)
        return f"{label[:10]} ({label[11:]})" if label[11:] else label


def backups(records: Records) -> list[Backup]:
    """List the backups, the latest first."""
    files = (records.disk.home / "backups").glob(f"{_PREFIX}*/{records.journal.path.name}")
    found = [Backup(path.parent) for path in files]
    return sorted(found, key=lambda kept: (kept.label[:10], len(kept.label), kept.label), reverse=True)


def clear(records: Records) -> Backup:
    """Move the records and their replays to a backup. Raises NotSaved, and has then cleared nothing."""
    disk, path = records.disk, records.journal.path
    day = time.strftime("%Y-%m-%d", time.localtime(records.wall_clock()))
    folder = unused_name(disk.home / "backups" / f"{_PREFIX}{day}")
    records.journal.check()
    disk.retry()
    if records.journal.behind or not disk.move(path, folder / path.name):
        raise disk.not_saved(path)
    records.forget()
    if stamp_of(records.replay_folder):
        disk.move(records.replay_folder, folder / records.replay_folder.name)
    return Backup(folder)


def restore_job(records: Records, backup: Backup) -> Job[int]:
    """Merge a backup with the games played since, and return how many came back. Raises InputError.

    The backup goes only once all of it is back, so a restore that is cut short can be run again.
    """
    disk, path = records.disk, backup.folder / records.journal.path.name
    lines, damage = yield from CODEC.decode_job(disk.read(path, MAX_JOURNAL_BYTES), path)
    replays = backup.folder / records.replay_folder.name
    for line in lines:
        if isinstance(line, GameRecord):
            target = records.replay_path(line.id)
            if stamp_of(source := replays / target.name):
                # The same game may have been played on since, and then has a later replay.
                if not (disk.remove(source) if stamp_of(target) else disk.move(source, target)):
                    raise disk.not_saved(target)
                yield
    restored = yield from records.merge_job(lines)
    if damage:
        disk.refuse(path, damage)
    else:
        disk.remove(path)
    for folder in (replays, backup.folder):
        if folder.is_dir() and not any(folder.iterdir()):
            disk.remove(folder)
    return restored
