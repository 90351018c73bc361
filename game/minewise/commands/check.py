"""`minewise check`: prove lessons sound, one line a lesson."""

import argparse
from pathlib import Path

from minewise.base.errors import InputError
from minewise.base.jobs import finish
from minewise.base.resources import LESSONS
from minewise.coach.lessons.catalogue import lesson_files
from minewise.coach.lessons.checker import check_job
from minewise.coach.lessons.loader import load_lesson
from minewise.commands.shell import named_paths


def run(args: argparse.Namespace) -> int:
    status = 0
    for given in named_paths(args.files) if args.files else [LESSONS]:
        for path in lesson_files(given) or [given]:
            try:
                line = f"ok    {_check(path, str(path) if args.files else path.name)}"
            except InputError as error:
                line, status = f"FAIL  {error}", 1
            print(line, flush=True)
    return status


def _check(path: Path, name: str) -> str:
    lesson = load_lesson(path)
    remarks = finish(check_job(lesson, name))
    boards = "1 board" if len(lesson.boards) == 1 else f"{len(lesson.boards)} boards"
    return "; ".join([f"{name}: {lesson.id}, {boards}", *remarks])
