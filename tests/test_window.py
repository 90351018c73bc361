"""The installed command in a real window, driven by xdotool."""

import json
import subprocess
import sys
import time
from pathlib import Path

import pytest

import xvfb
from minewise import deal
from playing import begin
from real_window import needs, needs_xvfb, saved_session, win_by_keys

pytestmark = needs_xvfb
COMMAND = str(Path(sys.executable).with_name("minewise"))
LAYOUT = deal(9, 9, 10, 7, (4, 4))


@pytest.fixture
def env():
    with xvfb.screen() as env:
        yield env


def recorded(env):
    answer = subprocess.run([COMMAND, "records", "--json"], env=env, capture_output=True, check=True)
    return json.loads(answer.stdout)["games"]


def test_a_board_is_won_by_keys(env, home):
    with xvfb.running([COMMAND, "play", "--board", "7"], env) as game:
        window = xvfb.Window(env)
        xvfb.until(lambda: saved_session(home), "the board")
        win_by_keys(window, LAYOUT)
        (record,) = xvfb.until(lambda: recorded(env), "the record")
    assert (record["level"], record["won"], record["assisted"]) == ("beginner", True, True)
    assert game.returncode == 0 and not (home / "errors.log").exists()


@pytest.mark.parametrize("as_fingers", ["0", "1"])
def test_a_board_is_won_by_clicks_or_by_emulated_taps(env, launch, tmp_path, as_fingers):
    twin = begin(launch(), opening=None)  # It has the same layout, and so tells where to click.
    home = tmp_path / "real"
    env |= {"MINEWISE_HOME": str(home), "SDL_MOUSE_TOUCH_EVENTS": as_fingers}
    with xvfb.running([COMMAND, "play", "--board", "7"], env):
        window = xvfb.Window(env)
        xvfb.until(lambda: saved_session(home), "the board")
        window.do("windowfocus", "--sync", window.id)
        time.sleep(0.5)  # SDL drops a click that comes together with the focus.
        window.click(*twin.pos_of(4, 4))
        mine = divmod("".join(LAYOUT).index("*"), 9)
        if as_fingers == "1":
            twin.tap(twin.pos_of(4, 4))
            window.click(*twin.find("mode:flag").rect.center)
            window.click(*twin.pos_of(*mine))
            window.click(*twin.find("mode:reveal").rect.center)
        else:
            window.click(*twin.pos_of(*mine), button=3)
        for index, under in enumerate("".join(LAYOUT)):
            if under == "." and xvfb.until(lambda: saved_session(home), "the save").game.cells[index] == ord(
                "."
            ):
                window.click(*twin.pos_of(*divmod(index, 9)))
        xvfb.until(lambda: recorded(env), "the record")
    game = saved_session(home).game
    assert (game.status, game.at(mine)) == ("won", "F")


@needs("openbox")
def test_minimising_stops_the_clock_and_f11_fills_the_screen(env, home):
    def size():
        return subprocess.run(
            ["xwininfo", "-id", window.id], env=env, capture_output=True, errors="replace"
        ).stdout

    def managed():
        return (
            b"window id"
            in subprocess.run(
                ["xprop", "-root", "_NET_SUPPORTING_WM_CHECK"], env=env, capture_output=True
            ).stdout
        )

    with xvfb.running(["openbox"], env, stderr=subprocess.DEVNULL):
        xvfb.until(managed, "the window manager")
        with xvfb.running([COMMAND, "play", "--board", "7"], env):
            window = xvfb.Window(env)
            xvfb.until(lambda: saved_session(home), "the board")
            window.do("windowactivate", "--sync", window.id, "key", "Return", "key", "F11")
            xvfb.until(lambda: "Width: 1600" in size(), "the full screen")
            window.do("key", "F11")
            xvfb.until(lambda: "Width: 1280" in size(), "the window again")
            window.do("windowsize", window.id, 100, 100)
            xvfb.until(lambda: "Width: 360" in size() and "Height: 480" in size(), "the least size")
            window.do("windowminimize", "--sync", window.id)
            time.sleep(1)
            before = saved_session(home).ms
            time.sleep(2)
        assert saved_session(home).ms == before > 0
