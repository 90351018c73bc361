"""An export of a whole player, and a folder that can undo an import of it. Never change the samples."""

import shutil
from pathlib import Path

import pytest

from minewise.base.jobs import finish
from minewise.career.importing import import_job
from minewise.storage import backups
from minewise.storage.store import Store
from minewise.storage.transfer.receipts import receipts
from minewise.storage.transfer.undoing import undo_job

SAMPLE = Path(__file__).parent.parent / "samples" / "whole-player"


def games(store):
    return sorted(
        (game.level, game.outcome) for game in store.records.games() if store.records.replay(game.id)
    )


@pytest.fixture
def store(home):
    store = Store(shutil.copytree(SAMPLE / "data", home))
    yield store
    assert store.disk.notices == []


def test_the_export_holds_cleared_records_and_work_under_way(home, tmp_path):
    store = Store(home)
    finish(import_job(store, Path(shutil.make_archive(tmp_path / "old", "zip", SAMPLE / "export"))))
    assert (games(store), store.ongoing.get("note")) == ([("3x3/1", "won")], {"index": 2})
    assert (store.settings.read().volume, store.saves.load().board.number) == (20, 3)
    finish(backups.restore_job(store.records, *backups.backups(store.records)))
    assert games(store) == [("3x3/1", "won"), ("6x6/8", "lost")]


def test_an_erased_player_is_not_listed_and_keeps_a_number(store):
    assert [(player.name, player.number) for player in store.players.present] == [("Player 1", 1), ("Cy", 3)]
    assert store.players.removed == []


def test_the_receipt_undoes_its_import(store):
    [receipt] = receipts(store)
    assert receipt.heading.file == "zoe.minewise" and len(games(store)) == 2
    finish(undo_job(store, receipt))
    assert (games(store), backups.backups(store.records), store.ongoing.keys()) == (
        [("6x6/8", "lost")],
        [],
        [],
    )
    assert (store.settings.read().volume, store.saves.load().board.number) == (70, 8)
    assert list(store.lesson_folder.iterdir()) == []
