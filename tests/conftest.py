import os
import random
import shutil
import sys
import tempfile

import pytest

import shared_data
from minewise.base.i18n import set_language

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
# Hundreds of child processes would each compile the game again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False
# Waiting for a disk is slow, so temporary files stay in memory where there is room.
MEMORY = "/dev/shm"
if (
    sys.platform == "linux"
    and os.access(MEMORY, os.W_OK)
    and shutil.disk_usage(MEMORY).free > 2**31
    and not os.statvfs(MEMORY).f_flag & os.ST_NOEXEC
):
    tempfile.tempdir = os.environ.setdefault("TMPDIR", MEMORY)
# Debian installs sgt-mines in a folder that root's PATH leaves out.
os.environ["PATH"] += f"{os.pathsep}/usr/games"


def pytest_report_header():
    return f"shared test data: {shared_data.DATA if shared_data.PRESENT else 'not found, so its tests skip'}"


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch, request):
    """No test sees the real player's data, or another test's language. Fresh boards are seeded."""
    monkeypatch.setattr(os, "urandom", random.Random(request.node.name).randbytes)
    monkeypatch.setenv("MINEWISE_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.setenv("LANG", "en_US.UTF-8")
    monkeypatch.delenv("LANGUAGE", raising=False)
    yield
    set_language("en")


@pytest.fixture(autouse=True)
def windows_closed(monkeypatch):
    """A window that is left open would be collected in a later test, whose game would think itself hidden."""
    from minewise.ui.host import Host

    hosts, open_window = [], Host.open_window
    monkeypatch.setattr(Host, "open_window", lambda host, size: (open_window(host, size), hosts.append(host)))
    yield
    for host in hosts:
        host.close_window()


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"


@pytest.fixture
def launch(home):
    """Start the game: `launch(size=, device=, **options)`. Starting it again closes the copy before."""
    from autopilot import Autopilot

    started = []

    def start(size=(1280, 800), device="mouse", **options):
        for earlier in started:
            earlier.close()
        started.append(Autopilot(home, size, device, **options))
        return started[-1]

    yield start
    for pilot in started:
        pilot.close()


@pytest.fixture
def pilot(launch):
    """A game that neither animates nor draws, for tests that play many boards."""
    pilot = launch(reduced_motion=True)
    pilot.stop_drawing()
    return pilot
