"""Set up whatever is missing, then play: `start.py [minewise arguments]`, or test: `start.py test`.

It needs only Python, and installs nothing outside this folder, so it works where the system's own
Python refuses `pip install`.
"""

from __future__ import annotations

import hashlib
import json
import os
import shutil
import subprocess
import sys
import urllib.request
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urljoin

ROOT = Path(__file__).resolve().parent.parent
TOOLS = ROOT / "build" / "start"
PIP_RELEASES = "https://pypi.org/pypi/pip/json"
OLDEST_PYTHON = (3, 11)


def find_pip() -> list[str]:
    """Debian leaves pip out until it is asked for. Its wheel runs as it is."""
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
    if not shutil.which("uv"):
        subprocess.run(
            [*find_pip(), "install", "--quiet", "--upgrade", "--target", str(TOOLS), "uv"], check=True
        )
    return shutil.which("uv") or "uv"


def install(uv: str, testing: bool) -> None:
    sync = [uv, "sync", "--project", str(ROOT), "--inexact", "--quiet", *([] if testing else ["--no-dev"])]
    if not (ROOT / ".venv").exists():
        print("Setting up Minewise. Only the first start needs the network.", file=sys.stderr)
        if sys.version_info >= OLDEST_PYTHON:  # On an older one, uv finds or fetches another.
            os.environ.setdefault("UV_PYTHON", sys.executable)
    # Where speech has no wheel, all else is installed.
    if subprocess.run([*sync, "--extra", "speech"], stderr=subprocess.DEVNULL).returncode:
        subprocess.run(sync, check=True)


def main(arguments: list[str]) -> int:
    testing = arguments[:1] == ["test"]
    try:
        install(uv := find_uv(), testing)
    except (OSError, subprocess.CalledProcessError) as error:
        print(f"Minewise could not be set up: {error}", file=sys.stderr)
        return 1
    run = [uv, "run", "--project", str(ROOT), "--no-sync"]
    if testing:
        command = [*run, "--directory", str(ROOT), "pytest", "--numprocesses=auto", *arguments[1:]]
    else:
        command = [*run, "minewise", *arguments]
    if os.name == "posix":
        os.execv(uv, command)
    return subprocess.run(command).returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
