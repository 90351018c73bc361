"""A teacher's folder of lessons, checked, for `minewise serve --lessons`."""

from pathlib import Path
from typing import NamedTuple

from minewise.base.errors import InputError
from minewise.base.files import MAX_TOML_BYTES, decode, read_bytes
from minewise.base.i18n import tr
from minewise.base.jobs import finish
from minewise.coach.lessons.catalogue import lesson_files
from minewise.coach.lessons.checker import check_job
from minewise.coach.lessons.loader import parse_lesson


class _Sound(NamedTuple):
    id: str
    data: bytes


class ClassLessons:
    """A file that a later edit breaks is still given as it last was, so a slip never empties a tablet."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._sound: dict[Path, _Sound] = {}
        self._checked: dict[Path, bytes | str] = {}  # What each file held when last read, or why it was not.
        if not folder.is_dir():
            raise InputError(tr("{file}: there is no such folder", file=folder))
        if not lesson_files(folder):
            raise InputError(tr("{file}: this folder holds no lessons (.toml files)", file=folder))

    @property
    def files(self) -> dict[str, bytes]:
        """By name. A name that is not text cannot go into an archive."""
        return {path.name.encode(errors="replace").decode(): data for path, (_, data) in self._sound.items()}

    def read(self) -> list[str]:
        """Take in what has changed. Returns the faults that are new."""
        paths = lesson_files(self._folder)
        self._sound = {path: self._sound[path] for path in paths if path in self._sound}
        before, self._checked = self._checked, {}
        faults = []
        for path in paths:
            try:
                self._checked[path] = data = read_bytes(path, MAX_TOML_BYTES)
                # One that was refused for its id is tried again, as the other file may have gone.
                if data != before.get(path) or path not in self._sound:
                    self._sound[path] = _Sound(self._check(path, data), data)
            except InputError as error:
                if self._checked.setdefault(path, str(error)) != before.get(path):
                    faults.append(str(error))
        return faults

    def _check(self, path: Path, data: bytes) -> str:
        lesson = parse_lesson(decode(data), str(path))
        for other, sound in self._sound.items():
            if sound.id == lesson.id and other != path:
                raise InputError(tr("{file}: {other} has the same id", file=path, other=other.name))
        finish(check_job(lesson, str(path)))
        return lesson.id
