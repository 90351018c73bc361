"""The lessons that were added to this device. All its players share them."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from minewise.base.errors import InputError
from minewise.base.files import MAX_TOML_BYTES, decode, read_bytes
from minewise.base.jobs import Job
from minewise.base.text import printable
from minewise.coach.lessons.catalogue import lesson_files, named_like_a_lesson
from minewise.coach.lessons.loader import parse_lesson
from minewise.storage.disk import Disk, unused_name

_UNSAFE_IN_A_NAME = re.compile(r'[<>:"/\\|?*]|^\.')

Files = Iterable[tuple[str, bytes]]  # Each pair is a lesson's file name and its bytes.


class Added(NamedTuple):
    new: int = 0
    replaced: int = 0
    declined: int = 0  # These lessons differed from the device's own version, which was kept.


def add_lessons_job(
    disk: Disk, files: Files, *, replace: bool = True, before_adding: Callable[[bytes], object] | None = None
) -> Job[Added]:
    """Add lessons to the device, replacing any with the same id only if `replace`. Raises NotSaved."""
    folder = disk.home / "lessons"
    here: dict[str | bytes, dict[Path, bytes]] = {}
    for path in lesson_files(folder):
        try:
            data = read_bytes(path, MAX_TOML_BYTES)
        except InputError:
            continue
        here.setdefault(identity_of(data), {})[path] = data
        yield
    new = replaced = declined = 0
    for name, data in files:
        yield
        old = here.setdefault(identity_of(data), {})
        if data in old.values():
            continue
        if old and not replace:
            declined += 1
            continue
        if before_adding:
            before_adding(data)
        path = next(iter(old), None) or _place_for(folder, name, new)
        for outdated, text in old.items():
            _back_up(disk, outdated, text)
        if not disk.write(path, data, flush=False) or not all(map(disk.remove, old.keys() - {path})):
            raise disk.not_saved(path)
        new, replaced = new + (not old), replaced + bool(old)
        old.clear()
        old[path] = data
    return Added(new, replaced, declined)


def remove_lesson(disk: Disk, path: Path) -> None:
    """Move a lesson to `backups/lessons`. Raises NotSaved."""
    if not disk.move(path, _backup_of(disk, path)):
        raise disk.not_saved(path)


def identity_of(data: bytes) -> str | bytes:
    """Return a lesson's id. A broken lesson is known only by its bytes."""
    try:
        return parse_lesson(decode(data, ""), "").id
    except InputError:
        return data


def _place_for(folder: Path, name: str, number: int) -> Path:
    path = folder / _UNSAFE_IN_A_NAME.sub("_", printable(name[-60:]))
    path = path if named_like_a_lesson(path) else path.with_name(f"{path.name}.toml")
    # The number is tried first, so that a thousand files of one name do not each count from 2.
    return unused_name(path.with_name(f"{number + 2}-{path.name}")) if path.exists() else path


def _backup_of(disk: Disk, path: Path) -> Path:
    return unused_name(disk.home / "backups" / "lessons" / path.name)


def _back_up(disk: Disk, path: Path, data: bytes) -> None:
    if not disk.write(_backup_of(disk, path), data, flush=False):
        raise disk.not_saved(path)
