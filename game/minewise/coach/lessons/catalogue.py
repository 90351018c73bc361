"""The lessons on offer: those that ship, a teacher's, and the device's own."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from minewise.base.errors import InputError
from minewise.base.i18n import tr
from minewise.base.resources import CLASS_LESSONS, LESSONS
from minewise.base.text import natural_order
from minewise.coach.lessons.fields import quoted, suggestion
from minewise.coach.lessons.loader import load_lesson
from minewise.coach.lessons.model import Lesson
from minewise.coach.outline import FILES


@dataclass(frozen=True)
class Listing:
    """A lesson file. A broken one has its `fault` instead of a `lesson`."""

    path: Path
    lesson: Lesson | None
    fault: str = ""

    @cached_property
    def shipped(self) -> bool:
        return Path(os.path.abspath(self.path)).parent == LESSONS

    @property
    def handed_out(self) -> bool:
        """Whether `serve --lessons` sent the lesson, which then comes back at each visit if removed."""
        return self.path.parent == CLASS_LESSONS

    @property
    def key(self) -> str:
        """The lesson's name in the progress file. A teacher's lesson never earns a shipped one's stars."""
        return ("" if self.shipped else "own/") + (self.lesson.id if self.lesson else self.path.name)

    @property
    def title(self) -> str:
        return str(self.lesson.title) if self.lesson else self.path.name


def read_listing(path: Path) -> Listing:
    try:
        return Listing(path, load_lesson(path))
    except InputError as error:
        return Listing(path, None, str(error))


def named_like_a_lesson(path: Path) -> bool:
    """Whether a file is named as a lesson. That includes .toml.txt, because Notepad likes to add .txt."""
    return path.name.lower().endswith((".toml", ".toml.txt"))


def lesson_files(folder: Path) -> list[Path]:
    """The folder's lessons in order of name, without the hidden copies that editors leave."""
    try:
        paths = list(filter(named_like_a_lesson, folder.iterdir()))
    except OSError:
        return []
    return sorted(
        (path for path in paths if not path.name.startswith(".")), key=lambda at: natural_order(at.name)
    )


def shipped() -> Iterator[Listing]:
    """The course, in order. Each file is read only when it is reached, and only once."""
    return map(_read_once, lesson_files(LESSONS))


def listing_of(lesson: str) -> Listing:
    """Find a shipped lesson by its id, without reading any other."""
    return _read_once(FILES.get(lesson, LESSONS / f"{lesson}.toml"))


def own_files(folder: Path) -> list[Path]:
    """List the teacher's lesson files, then the device's. Where two have one id, the first is used."""
    return lesson_files(CLASS_LESSONS) + lesson_files(folder)


def own(folder: Path) -> Iterator[Listing]:
    return map(read_listing, own_files(folder))


def own_ids(folder: Path) -> list[str]:
    return [listing.lesson.id for listing in own(folder) if listing.lesson]


def find(name: str | Path, folder: Path) -> Listing:
    """Find a lesson by its id or its file. Raises InputError if there is neither."""
    ids = list(FILES)
    if isinstance(name, str):
        if name.strip().lower() in ids:
            return listing_of(name.strip().lower())
        for listing in own(folder):
            if listing.lesson and listing.lesson.id == name.strip().lower():
                return listing
            ids += [listing.lesson.id] if listing.lesson else []
    path = Path(name)
    if isinstance(name, Path) or path.suffix or len(path.parts) > 1:
        return read_listing(path)
    advice = suggestion(name, ids)
    raise InputError(tr("There is no lesson {name}. {advice}", name=quoted(name), advice=advice))


_read_once = cache(read_listing)
