"""Installed outside the checkout, the game has its lessons and assets."""

import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

import xvfb
from minewise import deal
from real_window import needs, needs_xvfb, saved_session

ROOT = Path(__file__).resolve().parent.parent
pytestmark = [needs("uv", "git"), needs_xvfb]


def run(*command, **options):
    return subprocess.run(
        list(map(str, command)), check=True, capture_output=True, text=True, **options
    ).stdout


def from_wheel(folder):
    run("uv", "build", "--wheel", "--out-dir", folder, ROOT)
    (wheel,) = folder.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        assert {name.split("/")[0].split("-")[0] for name in archive.namelist()} == {"minewise"}
    return wheel


def copy_of_project(repository):
    for name in ("game", "lessons", "assets", "tools"):
        shutil.copytree(ROOT / name, repository / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, repository)
    return repository


def from_git(folder):
    """Make a new repository, since uv cannot fetch from a shallow clone."""
    repository = copy_of_project(folder / "repository")
    author = (
        "-c",
        "user.name=Minewise",
        "-c",
        "user.email=tests@minewise.invalid",
        "-c",
        "commit.gpgsign=false",
    )
    for words in (("init",), ("add", "."), (*author, "commit", "--message", "Add the game")):
        run("git", *words, cwd=repository)
    return f"git+{repository.as_uri()}"


@pytest.mark.parametrize("source", [from_wheel, from_git])
def test_the_installed_game_plays(source, tmp_path, home, monkeypatch):
    run("uv", "venv", "--python", sys.executable, tmp_path / "venv")
    run("uv", "pip", "install", "--python", tmp_path / "venv", source(tmp_path), cwd=tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)  # tools/start.py points it at the checkout.
    command = str(tmp_path / "venv" / "bin" / "minewise")
    folder = run(
        tmp_path / "venv/bin/python",
        "-c",
        "from minewise.base.resources import *; print(LESSONS)",
        cwd=tmp_path,
    )
    lessons = sorted(Path(folder.strip()).glob("*.toml"))
    assert len(lessons) >= 30 and lessons[0].is_relative_to(tmp_path)
    assert run(command, "check", lessons[0], cwd=tmp_path).count(os.linesep) == 1
    with xvfb.screen() as env, xvfb.running([command, "play", "--board", "7"], env, cwd=tmp_path):
        window = xvfb.Window(env)
        xvfb.until(lambda: saved_session(home), "the board")
        window.win_by_keys(deal(9, 9, 10, 7, (4, 4)))
        xvfb.until(lambda: saved_session(home).counted == "won", "the win")
    assert not (home / "errors.log").exists()


def test_the_readmes_first_command_plays_on_the_systems_own_python(tmp_path, home):
    """It starts in a fresh copy with no uv, and with a speech library that has no wheel for this platform.

    The game is then won with no network, after the copy has been moved and its pyproject.toml changed.
    """
    if not Path("/usr/bin/python3").exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("the system has no Python of its own")
    clone = copy_of_project(tmp_path / "clone")
    project = clone / "pyproject.toml"
    project.write_text(re.sub(r"prismatoid>=[^\"]*", "pywin32", project.read_text()))
    command = re.search(r"```sh\n(.*?) +# play", (clone / "README.md").read_text(encoding="utf-8"))[1].split()
    with xvfb.screen() as env:
        fresh = {
            name: value
            for name, value in env.items()
            if not name.startswith(("UV_P", "UV_CACHE", "VIRTUAL_ENV"))
        }
        fresh |= {"PATH": "/usr/bin:/bin", "XDG_CACHE_HOME": str(tmp_path / "users-cache")}
        fresh.pop("PYTHONPATH", None)
        assert run(*command, "--version", cwd=clone, env=fresh).startswith("minewise")
        assert "home = /usr/bin" in (clone / ".venv" / "pyvenv.cfg").read_text()
        assert (clone / "build" / "uv-cache").is_dir() and not (tmp_path / "users-cache").exists()
        clone = clone.rename(tmp_path / "moved")
        shutil.rmtree(clone / "build" / "uv-cache")
        fresh["UV_OFFLINE"] = "1"
        (project := clone / "pyproject.toml").touch()
        assert not subprocess.run([*command, "--version"], cwd=clone, env=fresh, capture_output=True).stderr
        project.write_text(project.read_text().replace('"segno', '"colorama", "segno'))
        with xvfb.running([*command, "play", "--board", "7"], fresh, cwd=clone):
            window = xvfb.Window(env)
            xvfb.until(lambda: saved_session(home), "the board")
            window.do("key", "F3")
            window.win_by_keys(deal(9, 9, 10, 7, (4, 4)))
            xvfb.until(lambda: saved_session(home).counted == "won", "the win")
    assert not (home / "errors.log").exists()
