import os
import subprocess
import sys

import pytest

from minewise.app import App
from minewise.cli import main
from minewise.engine.levels import Level, NumberedBoard


def command(*words, **env):
    clean = {
        name: value
        for name, value in os.environ.items()
        if "DISPLAY" not in name and name != "SDL_VIDEODRIVER"
    }
    return subprocess.run(
        [sys.executable, "-m", "minewise", *words],
        env=clean | env,
        capture_output=True,
        text=True,
        timeout=60,
    )


@pytest.fixture
def opened(monkeypatch):
    """Run a windowed command for one frame, and return its top scene."""
    apps = []
    monkeypatch.setattr(App, "run", lambda app: (app.frame(), apps.append(app), app.lock.release()))

    def run(*words):
        assert main(words) == 0 and apps[-1].last_error is None
        top = apps[-1].scenes.opened[-1]
        return top._replace(route=top.route.name)

    return run


def test_help_and_version(home):
    assert "minewise 1." in command("--version").stdout
    listed = command("--help").stdout
    assert all(
        name in listed
        for name in ("play", "lesson", "open", "check", "analyze", "review", "records", "serve")
    )
    assert not home.exists()


@pytest.mark.parametrize(
    "words",
    [
        ["fly"],
        ["play", "--level", "9x9/81"],
        ["play", "--board", "-1"],
        ["play", "--board", "9" * 5000],
        ["records", "--json", "--csv"],
        ["serve", "--port", "70000"],
        ["open"],
    ],
)
def test_bad_usage_is_status_2(words, capsys):
    with pytest.raises(SystemExit) as stop:
        main(words)
    assert stop.value.code == 2 and "error:" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["open", "lesson", "analyze", "review"])
@pytest.mark.parametrize("file", ["missing.toml", "junk.toml", "junk.minewise"])
def test_a_bad_file_is_one_line_and_status_1(name, file, tmp_path, capsys, home):
    if file.startswith("junk"):
        (tmp_path / file).write_bytes(b"\x1b[2J\xff junk")
    assert main([name, str(tmp_path / file)]) == 1
    out, err = capsys.readouterr()
    assert out == "" and err.count("\n") == 1 and file in err and "\x1b" not in err and not home.exists()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_it_says_so():
    answer = command(XDG_RUNTIME_DIR="/nonexistent")
    assert (
        answer.returncode == 1
        and "window cannot be opened" in answer.stderr
        and "Traceback" not in answer.stderr
    )


def test_play_goes_straight_to_its_board(opened):
    route, scene = opened("play", "--level", "7x12/9", "--board", "0", "--no-guess")
    assert (route, scene.session.board) == ("play", NumberedBoard(Level(7, 12, 9), 0, no_guess=True))
    assert scene.pane.view.square == (3, 6) and scene.session.assisted
    assert not opened("play")[1].session.assisted


def test_play_deals_a_fair_board_but_not_one_that_also_needs_no_guess(opened):
    assert opened("play", "--fair")[1].session.fair
    with pytest.raises(SystemExit, match="2"):
        opened("play", "--fair", "--no-guess")


def test_play_for_practice_stores_no_game(opened, home):
    assert opened("play", "--level", "Expert", "--practice").route == "practice"
    assert [path.name for path in home.iterdir()] == ["settings.toml"]


def test_the_other_windowed_commands(opened, tmp_path):
    (tmp_path / "board.txt").write_text("*..\n...\n")
    assert opened().route == "menu"
    assert opened("lesson", "chords").route == "lesson"
    assert opened("open", str(tmp_path / "board.txt")).scene.session.game.layout == ("*..", "...")
