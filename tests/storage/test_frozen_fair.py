"""Fair games and Quick Flags, as they were first stored. Never change the sample or the code."""

import shutil
from pathlib import Path

from minewise.base.jobs import finish
from minewise.engine.levels import Level, NumberedBoard
from minewise.session import fair
from minewise.storage import formats
from minewise.storage.store import Store
from playing import position, records

SAMPLE = Path(__file__).parent.parent / "samples" / "fair"
DEALT = (".....*..", "*.*..*..", "..**...*", "*.......", "**....*.", ".*.....*", "........", "......*.")
MOVED = ("......*.", ".***....", "*.**...*", "......*.", "**......", ".*......", "......**", "........")


def test_a_saved_game_has_its_own_layouts_whatever_the_solver_does(launch, home, monkeypatch):
    shutil.copytree(SAMPLE, home)
    monkeypatch.setattr(fair, "fate_job", None)
    game = launch()
    assert (game.services.settings.logic, game.services.settings.quick_flags) == ("fair", True)
    game.press("continue")
    assert (game.board.game.layout, position(game)[2]) == (DEALT, ".4FF212.")
    game.press("redo")
    assert (game.board.game.layout, position(game)[0]) == (MOVED, ".....1..")
    assert game.scene.session.fair and not (home / "damaged").exists()


def test_a_record_and_its_replay(launch, home):
    shutil.copytree(SAMPLE, home)
    (record,) = records(launch())
    assert (record.category, record.time_ms, record.bbbv, record.quick_flags) == (
        ("8x8/14", "fair"),
        2450,
        18,
        True,
    )
    replay = Store(home).records.replay(record.id)
    assert replay.fair and replay.played().status == "won" and len(replay.presses) == record.clicks == 28


def test_a_share_code():
    found = finish(formats.read_text_job("MW1-GG20W-JR1N6-0DYKN-3P", ""))
    assert (found.fair, found.opening) == (NumberedBoard(Level(8, 8, 14), 41, fair=True), (4, 4))
    assert found.layout == DEALT
