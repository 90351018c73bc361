"""A save of version 3, as it was first written. Never change the sample."""

import shutil
from pathlib import Path

from playing import position

SAMPLE = Path(__file__).parent.parent / "samples" / "format-3"


def test_a_restarted_game_goes_on_in_its_touch_mode(launch, home):
    shutil.copytree(SAMPLE, home)
    game = launch(device="touch")
    game.press("continue")
    session = game.scene.session
    assert position(game) == ["F.....", "......", "......", "..2111", "..1000", "..1000"]
    assert (game.scene.pane.mode, session.helps, session.ms // 1000) == ("flag", {"restart"}, 2)
    assert session.log[0].laid == session.game.layout and not (home / "damaged").exists()
