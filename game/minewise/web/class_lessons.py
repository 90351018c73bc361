"""A teacher's folder of lessons, checked and rewritten, for `minewise serve --lessons`."""

from pathlib import Path
from typing import NamedTuple

import tomli_w

from minewise.base.errors import InputError
from minewise.base.files import MAX_TOML_BYTES, check_length, decode, read_bytes
from minewise.base.i18n import tr
from minewise.base.jobs import finish
from minewise.coach.lessons.catalogue import lesson_files
from minewise.coach.lessons.checker import check_job
from minewise.coach.lessons.diagram import write_diagram
from minewise.coach.lessons.fields import Fields
from minewise.coach.lessons.loader import MAX_BOARDS, lesson_document, parse_lesson
from minewise.coach.lessons.model import Lesson
from minewise.engine.grid import Setup


class _Handout(NamedTuple):
    id: str
    data: bytes


class ClassLessons:
    """The lessons handed out. One that an edit breaks, or whose folder has gone, is given as it last was."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._handouts: dict[Path, _Handout] = {}
        self._sources: dict[Path, bytes] = {}  # Each handout was made from these bytes.

    @property
    def files(self) -> dict[str, bytes]:
        """The lessons, numbered in the folder's order. The teacher's own file names stay private."""
        return {f"{place:05}.toml": data for place, (_, data) in enumerate(self._handouts.values(), 1)}

    def read(self) -> list[str]:
        """Take in what has changed, and return each file's fault. Raises InputError if there is no lesson."""
        if not self._folder.is_dir():
            raise InputError(tr("{file}: there is no such folder", file=self._folder))
        if not (paths := lesson_files(self._folder)):
            raise InputError(tr("{file}: this folder holds no lessons (.toml files)", file=self._folder))
        # A file that has gone is dropped first, so that a renamed one does not clash with its own id.
        handouts = {path: self._handouts[path] for path in paths if path in self._handouts}
        faults = []
        for path in paths:
            try:
                source = read_bytes(path, MAX_TOML_BYTES)
                if path not in handouts or source != self._sources[path]:
                    handouts[path], self._sources[path] = _hand_out(path, source, handouts), source
            except InputError as error:
                faults.append(str(error))
        self._handouts = {path: handouts[path] for path in paths if path in handouts}
        return faults


def _hand_out(path: Path, source: bytes, others: dict[Path, _Handout]) -> _Handout:
    text = decode(source, path)
    lesson = parse_lesson(text, str(path))
    for other, handout in others.items():
        if handout.id == lesson.id and other != path:
            raise InputError(tr("{file}: {other} has the same id", file=path, other=other.name))
    finish(check_job(lesson, str(path)))
    data = _rewritten(text, lesson)
    # A file in a narrower encoding grows as UTF-8, and the tablet would refuse it.
    check_length(path, len(data), MAX_TOML_BYTES)
    return _Handout(lesson.id, data)


def _rewritten(text: str, lesson: Lesson) -> bytes:
    """Rewrite a lesson without the teacher's notes, and in TOML 1.0, which is all that a tablet reads."""
    document = lesson_document(text, lesson.id)
    tables = Fields(document, lesson.id).tables("board", "[[board]]", MAX_BOARDS)
    for table, board in zip(tables, lesson.boards, strict=True):
        if isinstance(table, dict) and isinstance(board.start, Setup):
            # A grid may begin with lines of notes, which the reader passes over.
            table.update({key: write_diagram(board.start) for key in table if key.strip().lower() == "grid"})
    return tomli_w.dumps(document).encode()
