"""Data that a release wrote must open whole in every later one. Never change the samples."""

import shutil
import zipfile
from pathlib import Path

import pygame
import pytest

from minewise.engine.levels import LEVELS, NumberedBoard
from playing import position, records

SAMPLE = Path(__file__).parent.parent / "samples" / "format-1"


@pytest.fixture(params=["as a data folder", "as an export"])
def game(request, launch, home, tmp_path):
    if request.param == "as a data folder":
        shutil.copytree(SAMPLE / "data", home)
        game = launch()
    else:
        with zipfile.ZipFile(tmp_path / "old.minewise", "w") as archive:
            for path in sorted((SAMPLE / "export").rglob("*.*")):
                archive.write(path, path.relative_to(SAMPLE / "export"))
        game = launch()
        game.send(pygame.DROPFILE, file=str(tmp_path / "old.minewise"))
        game.settle()
        game.press("back")
    yield game
    assert game.services.notices.waiting == [] and not (home / "damaged").exists()


def test_settings(game):
    settings = game.services.settings
    assert (settings.theme, settings.volume, settings.text_size, settings.keys["pause"]) == (
        "light",
        30,
        125,
        "k",
    )
    assert (settings.marks, settings.opening_move, settings.custom, settings.logic) == (
        True,
        False,
        "12x34/56",
        "patterns",
    )


def test_records_and_their_replays(game):
    stored = game.app.store.records
    assert [record[1:13] for record in records(game)] == [
        (1798200004, "6x6/5", "ordinary", "won", False, 4167, 9, 9, 11, 1, False, ""),
        (1798200006, "beginner", "easy", "lost", False, 2017, 14, 1, 2, 2, False, "needless_guess"),
        (1798200007, "beginner", "ordinary", "left", False, 1000, 8, 1, 1, 3, False, ""),
        (1798200010, "beginner", "ordinary", "lost", True, 3100, 10, 1, 6, 4, False, "bad_luck"),
    ]
    assert {(game.clicks, game.flagged, game.paused) for game in records(game)} == {(None, None, None)}
    assert stored.best_times() == {("6x6/5", "ordinary"): 4167}
    played = [stored.replay(record.id).played() for record in records(game)]
    assert [(board.status, board.moves_made) for board in played] == [
        ("won", 11),
        ("lost", 2),
        ("playing", 1),
        ("lost", 6),
    ]


def test_the_saved_game(game):
    game.press("continue")
    session = game.scene.session
    assert session.board == NumberedBoard(LEVELS["beginner"], 4, opening_move=False)
    assert position(game)[:5] == ["F........", ".........", ".F....F..", ".........", "....3...."]
    assert (session.ms // 1000, session.helps, session.counted) == (3, {"hint", "undo"}, "lost")
    game.keys("y", "y")
    assert position(game)[3][1] == "*" and len(records(game)) == 4


def test_progress(game):
    assert sum(event["kind"] != "next" for event in game.app.store.progress.everything()) == 4
