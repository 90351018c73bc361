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
from real_window import needs, needs_xvfb, saved_session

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
        window.win_by_keys(LAYOUT)
        (record,) = xvfb.until(lambda: recorded(env), "the record")
    assert (record["level"], record["won"], record["assisted"]) == ("beginner", True, True)
    assert game.returncode == 0 and not (home / "errors.log").exists()


@needs("xprop")
def test_the_game_uses_the_usual_folders_and_leaves_the_compositor_alone(env, tmp_path):
    env = {name: value for name, value in env.items() if not name.startswith(("XDG_", "MINEWISE_"))}
    env["HOME"] = str(tmp_path)
    with xvfb.running([COMMAND, "play", "--board", "7"], env):
        window = xvfb.Window(env)
        xvfb.until(lambda: saved_session(tmp_path / ".local/share/Minewise"), "the board")
        properties = subprocess.check_output(["xprop", "-id", window.id, "-len", "64"], env=env)
    assert b"WM_NAME" in properties and b"BYPASS_COMPOSITOR" not in properties
    downloads = "from minewise.ui.host import Host; print(Host().download_folder())"
    found = subprocess.check_output([sys.executable, "-c", downloads], env=env, text=True)
    assert found.strip() == str(tmp_path / "Downloads")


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
            xvfb.until(lambda: window.size()[0] == 1600, "the full screen")
            window.do("key", "F11")
            xvfb.until(lambda: window.size()[0] == 1280, "the window again")
            window.do("windowsize", window.id, 100, 100)
            xvfb.until(lambda: window.size() == (360, 480), "the least size")
            window.do("windowminimize", "--sync", window.id)
            time.sleep(1)
            before = saved_session(home).ms
            time.sleep(2)
        assert saved_session(home).ms == before > 0
