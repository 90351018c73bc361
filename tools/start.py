"""Set up whatever is missing, then play: `start.py [minewise arguments]`, or test: `start.py test`.

This script needs only Python, and writes nothing outside the clone, so it works where the system's
own Python refuses `pip install`. Once the libraries are installed, playing needs no network.
"""

from __future__ import annotations

import hashlib
import json
import os
import shutil
import signal
import subprocess
import sys
import urllib.request
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urljoin

ROOT = Path(__file__).resolve().parent.parent
TOOLS = ROOT / "build" / "start"
VENV = ROOT / os.environ.get("UV_PROJECT_ENVIRONMENT", ".venv")
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "installed-for"
PIP_RELEASES = "https://pypi.org/pypi/pip/json"
OLDEST_PYTHON = (3, 11)


def find_pip() -> list[str]:
    """Return a command that runs pip. Debian's Python has no pip, but pip's wheel runs uninstalled."""
    if find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    with urllib.request.urlopen(PIP_RELEASES, timeout=60) as answer:
        release = next(file for file in json.load(answer)["urls"] if file["filename"].endswith(".whl"))
    with urllib.request.urlopen(urljoin(PIP_RELEASES, release["url"]), timeout=60) as answer:
        wheel = answer.read()
    if hashlib.sha256(wheel).hexdigest() != release["digests"]["sha256"]:
        raise OSError("the download of pip was damaged")
    TOOLS.mkdir(parents=True, exist_ok=True)
    (TOOLS / "pip.whl").write_bytes(wheel)
    return [sys.executable, str(TOOLS / "pip.whl" / "pip")]


def find_uv() -> str:
    os.environ["PATH"] = os.pathsep.join([os.environ.get("PATH", ""), str(TOOLS / "bin")])
    os.environ.setdefault("UV_CACHE_DIR", str(ROOT / "build" / "uv-cache"))
    os.environ.setdefault("UV_PYTHON_INSTALL_DIR", str(ROOT / "build" / "python"))
    if not shutil.which("uv"):
        into_tools = ["--quiet", "--no-cache-dir", "--upgrade", "--target", str(TOOLS)]
        subprocess.run([*find_pip(), "install", *into_tools, "uv"], check=True)
    return shutil.which("uv") or "uv"


def install(testing: bool) -> None:
    """Install the libraries, unless the last installation was for this same pyproject.toml and Python."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + sys.version.encode()).hexdigest()
    if not testing and PYTHON.exists() and STAMP.exists() and STAMP.read_text() == wanted:
        return
    if not PYTHON.exists():
        print("Setting up Minewise. Only the first start needs the network.", file=sys.stderr)
        if sys.version_info >= OLDEST_PYTHON:  # On an older Python, uv finds or fetches another.
            os.environ.setdefault("UV_PYTHON", sys.executable)
    sync = [find_uv(), "sync", "--project", str(ROOT), "--inexact", "--quiet"]
    sync += [] if testing else ["--no-dev"]
    # Where speech has no wheel, all else is installed.
    if subprocess.run([*sync, "--extra", "speech"], stderr=subprocess.DEVNULL).returncode:
        subprocess.run(sync, check=True)
    STAMP.write_text(wanted)


def game_loads() -> bool:
    check = [str(PYTHON), "-P", "-c", "import minewise.app"]
    return PYTHON.exists() and not subprocess.run(check, capture_output=True).returncode


def main(arguments: list[str]) -> int:
    testing = arguments[:1] == ["test"]
    # The environment remembers where the clone was at installation, and the clone may have moved since.
    os.environ["PYTHONPATH"] = str(ROOT / "game")
    try:
        install(testing)
    except (OSError, subprocess.CalledProcessError) as error:
        if testing or not game_loads():
            print(f"Minewise could not be set up: {error}", file=sys.stderr)
            return 1
        print("The libraries could not be updated, so Minewise uses those it has.", file=sys.stderr)
    except KeyboardInterrupt:
        return 130
    if testing:
        os.chdir(ROOT)
        command = [str(PYTHON), "-P", "-m", "pytest", "--numprocesses=auto", *arguments[1:]]
    else:
        command = [str(PYTHON), "-P", "-m", "minewise", *arguments]
    if os.name == "posix":
        os.execv(PYTHON, command)
    # Windows sends Ctrl+C to the game too, which saves and exits. This script only waits for that.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.run(command).returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
