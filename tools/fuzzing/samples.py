"""Sound files of every kind, written by the game's own code."""

import itertools
import re
from datetime import date
from functools import cache
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from fuzzing.damage import reseal_journal
from minewise.base.jobs import finish
from minewise.coach.lessons import stars
from minewise.coach.training import daily, deck, drills
from minewise.engine.levels import LEVELS, NumberedBoard
from minewise.engine.moves import Move
from minewise.session.replay import Replay
from minewise.session.sitting import Sitting
from minewise.storage.settings import Settings
from minewise.storage.store import Store
from minewise.storage.transfer import export_job

NOW = 1_800_000_000
DAY = date(2027, 1, 15)
BOARD, OPENING = NumberedBoard(LEVELS["beginner"], 7), (4, 4)


def game(number: int = 7) -> Sitting:
    """Every kind of move and entry, then a mine."""
    board = NumberedBoard(BOARD.level, number)
    sitting = Sitting(board, itertools.count().__next__, start=OPENING, daily=DAY, game_id=f"{number:016x}")
    sitting.watch(True)
    sitting.rechoose(opening_move=False)
    sitting.rechoose(opening_move=True)
    sitting.play(Move("reveal", *OPENING), finish(sitting.deal_job(OPENING)))
    mines = [divmod(index, 9) for index, square in enumerate(sitting.game.under) if square == ord("*")]
    sitting.play(Move("cycle", *mines[0]))
    for mine in mines[1:4]:
        sitting.play(Move("flag", *mine))
    for row, col in itertools.product(range(4), range(9)):
        sitting.play(Move("chord", row, col))
    sitting.undo()
    sitting.redo()
    sitting.play(Move("reveal", *mines[-1]))
    return sitting


def replay(number: int = 7) -> Replay:
    played = game(number).replay()
    assert played
    return played


def open_store(home: Path) -> Store:
    return Store(home, wall_clock=lambda: NOW)


def fill(store: Store) -> None:
    for number in (7, 8, 9):
        sitting = game(number)
        store.records.count(sitting)
        store.records.judge(sitting.id, "mistake")
        finish(drills.harvest_job(replay(number), store.progress))
    sitting.undo()
    store.saves.keep(sitting)
    store.disk.write(store.lesson_folder / "mine.toml", b"format = 1\n")
    deck.note_answer(store.progress, deck.drills(store.progress)[0], True, 3000, NOW)
    daily.note_result(store.progress, DAY, True, 61_000, False)
    store.progress.add(stars.EVENT, lesson="flags", stars=2)
    store.progress.add("rush", points=900, solved=7, combo=3, figures={"1-1": [3, 1, 9000]})


@cache
def exported() -> dict[str, bytes]:
    """The members of a player's export, which are the stored files too."""
    with TemporaryDirectory() as home:
        fill(store := open_store(Path(home)))
        with ZipFile(BytesIO(finish(export_job(store, Settings())))) as archive:
            members = {name: archive.read(name) for name in archive.namelist()}
    # Random ids would make each run differ.
    ids = itertools.count()
    progress = re.sub(rb'(?<="id":")\w+', lambda _: b"%d" % next(ids), members["progress.jsonl"])
    return members | {"progress.jsonl": reseal_journal(progress)}
