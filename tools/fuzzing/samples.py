"""Sound files of every kind, written by the game's own code."""

import itertools
import re
from datetime import date
from functools import cache
from io import BytesIO
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch
from zipfile import ZipFile

from fuzzing.damage import reseal_journal
from minewise.base.jobs import finish
from minewise.career.reports import dump_report, report_of
from minewise.coach.analysis.game import analyse_job
from minewise.coach.learner import deck
from minewise.coach.learner.from_game import learn_from_game_job
from minewise.coach.lessons.loader import load_lesson
from minewise.coach.lessons.model import Lesson
from minewise.coach.modes import daily
from minewise.engine.levels import LEVELS, NumberedBoard
from minewise.engine.moves import Move
from minewise.session.replay import Replay
from minewise.session.session import Session
from minewise.storage.settings import Settings
from minewise.storage.store import Store
from minewise.storage.transfer.exporting import export_job

FROZEN = Path(__file__).parents[2] / "tests" / "samples"
WHOLE_PLAYER = FROZEN / "whole-player" / "data"
WITH_PLAYERS = FROZEN / "format-2" / "data"
NOW = 1_800_000_000
DAY = date(2027, 1, 15)
BOARD, OPENING = NumberedBoard(LEVELS["beginner"], 7), (4, 4)


def game(number: int = 7) -> Session:
    """Every kind of move and entry, then a mine."""
    board = NumberedBoard(BOARD.level, number)
    session = Session(board, itertools.count().__next__, start=OPENING, daily=DAY, game_id=f"{number:016x}")
    session.watch(True)
    session.rechoose(opening_move=False)
    session.rechoose(opening_move=True)
    session.play(Move("reveal", *OPENING), finish(session.deal_job(OPENING)))
    mines = [divmod(index, 9) for index, square in enumerate(session.game.under) if square == ord("*")]
    session.play(Move("cycle", *mines[0]))
    for mine in mines[1:4]:
        session.play(Move("flag", *mine))
    for row, col in itertools.product(range(4), range(9)):
        session.play(Move("chord", row, col))
    session.undo()
    session.redo()
    session.play(Move("reveal", *mines[-1]))
    return session


def replay(number: int = 7) -> Replay:
    played = game(number).replay()
    assert played
    return played


@cache
def own_lesson() -> Lesson:
    """The one that the frozen work in progress is part of the way through."""
    return load_lesson(WITH_PLAYERS / "lessons" / "corner.toml")


def open_store(home: Path) -> Store:
    return Store(home, wall_clock=lambda: NOW)


def fill(store: Store) -> None:
    for number in (7, 8, 9):
        session = game(number)
        store.records.record(session)
        store.records.judge(session.id, "mistake")
        finish(learn_from_game_job(finish(analyse_job(replay(number))), store.progress, False))
    session.undo()
    store.saves.save(session)
    store.disk.write(store.lesson_folder / "mine.toml", b"format = 1\n")
    deck.note_answer(store.progress, deck.drills(store.progress)[0], "1-1", True, 3000, NOW)
    daily.note_result(store.progress, DAY, True, 61_000, False)
    store.progress.add("lesson", lesson="flags", stars=2)
    store.progress.add("rush", points=900, solved=7, combo=3, figures={"1-1": [3, 1, 9000]})


@cache
def _written() -> tuple[dict[str, bytes], dict[str, bytes]]:
    # Random ids, and the records' stamp in their summary, would make each run differ.
    with TemporaryDirectory() as home, patch("os.urandom", Random(1).randbytes):
        fill(store := open_store(Path(home)))
        store.players.select(store.players.restore(store.players.remove(store.players.add("Zoë"))))
        files = {path.name: path.read_bytes() for path in Path(home).glob("*.jsonl")}
        summary = re.sub(rb"(?<=,)\d{13}(?=\])", b"1", files["best-times.jsonl"])
        files["best-times.jsonl"] = reseal_journal(summary)
        files["receipt.jsonl"] = (WHOLE_PLAYER / "imports" / "1" / "receipt.jsonl").read_bytes()
        files["report.json"] = dump_report(report_of("Zoë", store.progress, {}, ["corner"], NOW))
        with ZipFile(BytesIO(finish(export_job(store, Settings(zooms={"9x9": 40}))).data)) as archive:
            return files, {name: archive.read(name) for name in archive.namelist()}


def exported() -> dict[str, bytes]:
    """The members of a player's export."""
    return _written()[1]


def stored(name: str) -> list[bytes]:
    """A file as it is written now, and as each earlier version wrote it."""
    files, members = _written()
    frozen = sorted(FROZEN.glob(f"*/data/{name}"))
    return [members.get(name) or files[name], *(path.read_bytes() for path in frozen)]
